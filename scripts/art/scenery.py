"""The sprites of the objects that the acts define for themselves, in app/game/SOC."""

import numpy as np

from sculpt import Model, around, blob, box, circle, cone, joined, moved, save_frames, tube, turned

LEAF = [110, 109, 108, 107, 106, 105, 104, 103]
BARK = [238, 235, 232, 229, 226]
CLAY = [63, 61, 59, 57, 55, 53, 51]
GLAZE = [138, 143, 142, 141, 140]
BRASS = [237, 68, 67, 66, 65, 64, 83]
IRON = [29, 26, 23, 20, 16, 12]
FLAME = [53, 51, 64, 72, 81, 80]
FIRE = [57, 55, 54, 53, 51, 73, 72, 81]
ICE = [137, 135, 133, 131, 130, 129, 128, 0]
CAP = [167, 165, 163, 162, 161, 178, 177]
STALK = [173, 171, 170, 160, 144]
ARC = [133, 130, 129, 128, 0, 0]


def cypress() -> Model:
    random = np.random.default_rng(1)
    parts = tube([(0, 0, 0), (0, 0, 40)], (6, 5), BARK) + blob((0, 0, 110), (20, 20, 86), LEAF)
    for share, angle in zip(np.linspace(0, 1, 170), random.uniform(0, 7, 170), strict=True):
        radius = 23 * np.sin(np.pi * (0.12 + 0.88 * share) ** 0.7)
        at = radius * np.cos(angle), radius * np.sin(angle), 30 + 190 * share
        parts += blob(at, (6, 6, 12), LEAF)
    return parts


def urn() -> Model:
    body = blob((0, 0, 26), (19, 19, 22), CLAY) + cone((25, 32), (19.5, 19), GLAZE)
    neck = cone((44, 56), (8, 12), CLAY) + cone((0, 6), (12, 8), CLAY)
    return body + neck + around(tube([(0, 10, 52), (0, 20, 50), (0, 17, 38)], (2, 2), CLAY), "z", 2)


def lamp() -> Model:
    cage = around(tube([(10, 0, 4), (14, 0, 30)], (1.3, 1.3), BRASS), "z", 4, 45)
    lid = cone((30, 42), (17, 3), BRASS) + cone((0, 4), (7, 11), BRASS)
    return blob((0, 0, 17), (11, 11, 14), FLAME) + cage + lid


def lantern() -> Model:
    links = [blob((0, 0, z), (1, 2.4 if z % 16 else 1.2, 5), BRASS) for z in range(48, 720, 8)]
    return lamp() + joined(links)


def beacon() -> Model:
    post = cone((0, 20), (13, 6), IRON) + cone((20, 116), (4, 3), IRON)
    return post + cone((40, 46), (6, 6), BRASS) + moved(lamp(), (0, 0, 114))


def brazier(phase: float) -> Model:
    legs = around(tube([(15, 0, 0), (7, 0, 22), (14, 0, 44)], (2.4, 2), IRON), "z", 3, 60)
    parts = legs + cone((42, 54), (9, 21), IRON) + blob((0, 0, 57), (14, 14, 8), FIRE)
    for tongue, (y, height) in enumerate([(-9, 22), (0, 38), (8, 26)]):
        sway = 4 * np.sin(2 * np.pi * (phase + tongue / 3))
        path = [(0, y, 58), (0, y - sway, 58 + 0.55 * height), (0, y + sway, 58 + height + sway)]
        parts += tube(path, (8, 0.8), FIRE)
    return parts


def crystal() -> Model:
    """Drawn at three times its size, as the acts make some of them very large."""
    parts = []
    for lean, turn, length in [
        (4, 0, 62),
        (26, 80, 44),
        (30, 265, 48),
        (52, 40, 28),
        (56, 310, 26),
    ]:
        radius = 3 + length / 9
        prism = cone((0, length), (0.7 * radius, radius), ICE, 6)
        prism += cone((length, length + 1.8 * radius), (radius, 0.2), ICE, 6)
        parts += turned(turned(turned(prism, "z", 17), "y", lean), "z", turn)
    return parts


def toadstools() -> Model:
    parts = []
    for y, height, width in [(0, 70, 32), (-30, 36, 19), (26, 22, 14)]:
        parts += tube(
            [(9, 0.6 * y, 0), (9, y - 3, height / 2), (0, y, height)], (width / 5, 3), STALK
        )
        spots = joined(blob(at, width / 9, ARC) for at in circle(0.8 * width, steps=9))
        cap = blob((0, 0, 0), (width, width, 0.45 * width), CAP) + moved(spots, (0, 0, width / 4))
        parts += moved(cap, (0, y, height))
    return parts


def spark(seed: int, start: tuple[float, float], end: tuple[float, float], width: float) -> Model:
    """A jagged line between two pairs of y and z."""
    path = np.linspace((0, *start), (0, *end), 2 + round(np.hypot(*np.subtract(end, start)) / 14))
    path[1:-1] += np.random.default_rng(seed).normal(0, 1.6 * width + 1, (len(path) - 2, 3))
    return tube(path, (width, width), ARC)


def stump() -> Model:
    return cone((0, 14), (28, 22), IRON, 8) + cone((14, 26), (9, 8), BRASS)


def coil(frame: int) -> Model:
    rings = joined(moved(tube(circle(22 - z / 6), (3, 3), BRASS), (0, 0, z)) for z in (24, 35, 46))
    sparks = joined(
        spark(frame + n, (0, 70), (y, 62 + 9 * frame), 1) for n, y in enumerate((-34, 34))
    )
    return stump() + cone((26, 60), (6, 5), IRON) + rings + blob((0, 0, 70), 14, ICE) + sparks


def dynamo(phase: float, core: list[int]) -> Model:
    hoop = turned(tube(circle(76, steps=40), (5, 5), BRASS), "x", 62)
    return moved(blob((0, 0, 0), 54, core) + around(hoop, "z", 2, 180 * phase), (0, 0, 80))


def target() -> Model:
    """Lies flat on the floor."""
    ring = turned(tube(circle(44, steps=32), (3, 3), FLAME), "y", 90)
    return ring + around(box((0, 0, 30), (1, 3, 12), FLAME), "x", 4)


def build() -> None:
    for name, frames, scale in [
        ("CYPR", [cypress()], 1),
        ("OURN", [urn()], 1),
        ("LNTN", [lantern()], 1),
        ("BRAZ", [brazier(n / 6) for n in range(6)], 1),
        ("BCON", [beacon()], 1),
        ("XTAL", [crystal()], 3),
        ("TDST", [toadstools()], 1),
        ("COIL", [*map(coil, range(3)), stump()], 1),
        ("DYNA", [*(dynamo(n / 6, ICE) for n in range(6)), dynamo(0.3, IRON)], 1),
        ("ZAPP", [target(), *(spark(n, (0, 0), (0, 640), 4) for n in range(2))], 1),
    ]:
        save_frames(f"Sprites/acts/{name}", frames, scale)

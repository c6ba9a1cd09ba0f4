"""The clockwork pests that few levels have. They always face the viewer."""

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    cone,
    joined,
    moved,
    paired,
    save_frames,
    scaled,
    tube,
    turned,
)

from .enemies import beetle, crab, gyro, lancer, lens, pike, sentry, turret
from .gadgets import spring
from .ink import (
    BLACK,
    BLUE,
    BRASS,
    FIRE,
    FOAM,
    GREEN,
    IRON,
    LAMP,
    LEAF,
    MINT,
    ORANGE,
    RED,
    SKY,
    STEEL,
    STRAW,
    VIOLET,
    WHITE,
    YELLOW,
)
from .shapes import clumps, facing, flame, hoop, spiked, wave


def pincushion(turn: float, lean: float = 0) -> Model:
    ball = spiked(13, GREEN, STEEL, turn) + paired(lens((12, 5, 2), 2.6))
    return moved(turned(ball, "x", lean), (0, 0, 16))


def claw(gape: float) -> Model:
    finger = turned(tube([(0, 5, 0), (0, 13, 10), (0, 4, 24)], (6, 1.5), RED), "x", -gape)
    return moved(blob((0, 0, 0), 9, IRON) + paired(finger), (0, 0, 9))


def flier(beat: float, ramp: Ramp, span: float) -> Model:
    """A bird of prey round the origin, whose wings beat from -1 to 1."""
    wing = turned(blob((0, 0.55 * span, 0), (7, 0.5 * span, 3), ramp), "x", 30 * beat)
    beak = moved(turned(cone((0, 13), (4, 0.2), BRASS), "y", 125), (9, 0, 3))
    return blob((0, 0, 0), (13, 9, 10), ramp) + paired(wing + lens((10, 4, 5), 2.4)) + beak


def snail() -> Model:
    shell = blob((-6, 0, 26), (20, 16, 20), RED) + moved(facing(hoop(10, 2, BRASS)), (12, 0, 28))
    stalks = paired(tube([(18, 4, 10), (22, 9, 22)], (2, 1.5), IRON) + lens((22, 9, 24), 3))
    return blob((6, 0, 7), (24, 12, 7), STEEL) + shell + stalks


def flytrap(gape: float) -> Model:
    teeth = joined(moved(cone((0, 6), (2, 0.1), WHITE, 4), (10, y, 0)) for y in (-8, 0, 8))
    jaw = turned(blob((4, 0, -3), (14, 15, 6), VIOLET) + teeth, "y", gape, (-10, 0, 0))
    return cone((34, 80), (3, 5), LEAF) + moved(jaw + scaled(jaw, (1, 1, -1)), (0, 0, 20))


def firefly(beat: float, burning: bool) -> Model:
    glow = moved(flame(beat, 1.8), (-6, 0, -14)) if burning else blob((-6, 0, -9), 8, LAMP)
    return moved(flier(wave(beat), ORANGE, 20) + glow, (0, 0, 18))


def penguin(waddle: float, sliding: bool = False) -> Model:
    parts = blob((0, 0, 16), (12, 12, 16), BLUE) + blob((5, 0, 13), (8, 8, 11), WHITE)
    parts += paired(lens((9, 4, 25), 2.2) + blob((4, 6, 1.5), (6, 4, 2), ORANGE))
    parts += blob((13, 0, 21), (5, 3, 2), ORANGE)
    return turned(parts, "y", 70, (0, 0, 11)) if sliding else turned(parts, "x", 10 * waddle)


def snow_cannon(raised: float) -> Model:
    hat = moved(cone((0, 3), (15, 15), IRON) + cone((3, 18), (9, 10), IRON), (0, 0, 44 + raised))
    body = blob((0, 0, 15), 17, WHITE) + blob((0, 0, 36), 12, WHITE)
    return body + paired(lens((10, 4, 38), 2.2, RED)) + hat


def hive(swell: float, ramp: Ramp = STRAW) -> Model:
    coils = joined(
        blob((0, 0, 12 + 14 * n), (radius * swell, radius * swell, 10), ramp)
        for n, radius in enumerate((22, 28, 27, 21, 12))
    )
    return coils + blob((26 * swell, 0, 28), 7, BLACK) + paired(lens((23, 9, 46), 3))


def wasp(beat: float, ramp: Ramp, tilt: float = 0) -> Model:
    sting = cone((-22, -8), (0.2, 6), STEEL)
    return moved(turned(flier(beat, ramp, 14) + sting, "y", tilt), (0, 0, 22))


def lantern_head(glow: Ramp, gape: float = 0) -> Model:
    lobes = around(blob((13, 0, 0), (17, 14, 24), ORANGE), "z", 7)
    face = lens((28, 0, 8), 6, glow) + blob((26, 0, -10), (4, 14, 2 + 6 * gape), glow)
    return moved(lobes + face + cone((20, 32), (4, 2), LEAF), (0, 0, 24))


def dragon_parts() -> list[Model]:
    segment = blob((0, 0, 14), 13, GREEN) + cone((24, 34), (4, 0.2), BRASS)
    mines = [
        moved(spiked(9, IRON, RED) + lens((9, 0, 0), 3, lit), (0, 0, 12))
        for lit in (GREEN, LAMP, RED, IRON)
    ]
    wings = [turned(blob((0, 22, 0), (1, 24, 10), MINT), "x", 24 * wave(n / 4)) for n in range(4)]
    head = moved(scaled(turned(pike(20, GREEN), "z", 25), 2), (0, 0, 24))
    return [head, segment + blob((0, 0, 0), 8, IRON), segment, *mines, *wings]


def build(folder: str) -> None:
    roll = [pincushion(n / 4) for n in range(4)] + [pincushion(0, 15 * n) for n in range(5)]
    hovering = [
        moved(beetle(0, ramp), (0, 0, 2)) + moved(flame(n / 2, 0.5), (0, 0, -4))
        for ramp in (STEEL, RED)
        for n in range(2)
    ]
    sheep = [
        moved(
            clumps(n, (17, 10), 26, 8, WHITE)
            + blob((20, 0, 0), 8, IRON)
            + paired(lens((26, 3, 2), 2)),
            (0, 0, 17),
        )
        for n in range(4)
    ]
    shards = [turned(cone((0, 14), (4, 0.2), ORANGE, 4), "x", 45 * n) for n in range(4)]
    spinner = [
        moved(turned(spiked(15, VIOLET, FIRE) + lens((15, 0, 0), 5), "x", 30 * n), (0, 0, 20))
        for n in range(3)
    ]
    hanging = moved(turned(flier(-2.6, VIOLET, 20), "x", 180), (0, 0, 12))
    stills = {
        "JETB": [gyro(n / 2, VIOLET) + blob((0, 0, 2), 7, IRON) for n in range(2)],
        "CCOM": hovering,
        "TRET": [scaled(turret(1), 1.2 + 0.05 * (n % 2)) for n in range(5)],
        "SHRP": roll,
        "CRAB": [*(crab(n / 3, 8, RED) for n in range(3)), claw(15), blob((0, 0, 5), 5, IRON)],
        "CR2B": [crab(n / 3, 8, VIOLET) for n in range(3)],
        "CSPR": [turned(spring(height, VIOLET), "x", 40) for height in (16, 30, 26, 22, 19)],
        "SNLR": [snail()],
        "VLTR": [moved(flier(beat, IRON, 26), (0, 0, 12)) for beat in (0, 1, 0, -1, -2.4)],
        "STAB": [moved(turned(cone((0, 60), (14, 0.2), FOAM, 4), "x", -90), (0, -30, 14))],
        "GSNP": [
            blob((0, 0, 12), (24, 24, 14), GREEN)
            + moved(spiked(12, GREEN, STEEL, n / 4), (0, 0, 18))
            for n in range(4)
        ],
        "GSNL": [blob((0, 0, 5 + lift), (7, 6, 5), STRAW) for lift in (0, 4)],
        "GSNH": [blob((0, 0, 8), (10, 8, 7), STRAW) + paired(lens((7, 4, 11), 2))],
        "UNID": [
            blob((0, 0, 13), 13, ORANGE) + paired(lens((11, 5, 15), 3)),
            moved(spiked(9, IRON, STEEL), (0, 0, 13)),
        ],
        "CANA": [flytrap(gape) for gape in (2, 20, 42)],
        "PYRE": [firefly(n / 4, burning) for burning in (False, True) for n in range(4)],
        "PTER": [
            moved(scaled(flier(beat, VIOLET, 30), 1.5), (0, 0, 24)) for beat in (0, 1, 0, -1, 2)
        ],
        "DRAB": dragon_parts(),
        "PENG": [*map(penguin, (0, -1, 1)), *(penguin(0, sliding=True) for _ in range(2))],
        "POPH": [*map(snow_cannon, (0, 5, 12)), blob((0, 0, 8), 8, WHITE)],
        "HIVE": [hive(1), hive(1.1), hive(0.9), hive(1, RED)],
        "BUMB": [wasp(beat, YELLOW, tilt) for tilt in (0, -25, 8) for beat in (-1, 1)],
        "BBUZ": [moved(flier(beat, SKY, 16), (0, 0, 12)) for beat in (-1, 1)],
        "FMCE": [
            moved(scaled(spiked(13, IRON, RED), (1, 1, squash)), (0, 0, 16))
            for squash in (1, 0.8, 0.6)
        ],
        "HMCE": [moved(spiked(13, IRON, ORANGE), (0, 0, 16))],
        "CACO": [
            lantern_head(BLACK),
            *(lantern_head(LAMP, n / 4) for n in range(5)),
            *shards,
            lantern_head(RED, 1),
        ],
        "SBOB": spinner,
        "SBSK": [blob((0, 0, 9), 9, WHITE) + paired(blob((8, 3.5, 10), 2.6, BLACK))],
        "HBAT": [hanging, *(moved(flier(beat, VIOLET, 24), (0, 0, 12)) for beat in (2, 1, -1))],
        "SHLP": sheep,
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    save_frames(f"{folder}/PNTY", [moved(spiked(4, IRON, STEEL), (0, 0, 4))], first=1)
    save_frames(
        f"{folder}/CBFS", [turned(lancer(n / 2, VIOLET), "y", 25) for n in range(2)], first=6
    )
    save_frames(f"{folder}/KOOP", [sentry(0.25, ORANGE, 0.5)], first=1)

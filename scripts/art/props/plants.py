"""Trees, bushes, flowers and corals."""

import numpy as np

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    circle,
    cone,
    joined,
    moved,
    paired,
    save_frames,
    save_swaying,
    scaled,
    tube,
    turned,
)

from .ink import (
    BARK,
    BLUE,
    GREEN,
    LEAF,
    MINT,
    MOSS,
    NEEDLES,
    ORANGE,
    PINK,
    RED,
    SKY,
    STEEL,
    STRAW,
    VIOLET,
    WHITE,
    YELLOW,
)
from .shapes import clumps, wave


def tree(fruit: Ramp | None) -> Model:
    parts = tube([(0, 0, 4), (0, 4, 30), (0, -2, 60), (0, 2, 90), (0, 0, 130)], (10, 5), BARK)
    for seed, (y, z, width) in enumerate([(-42, 118, 30), (44, 128, 32), (0, 164, 44)]):
        parts += tube([(0, 0, 66), (0, 0.6 * y, 88), (0, y, z)], (5, 3), BARK)
        crown = blob((0, 0, 0), (width, width, 20), LEAF) + clumps(seed, (width, 20), 60, 11, LEAF)
        if fruit:
            crown += clumps(seed + 9, (width + 9, 26), 16, 3.5, fruit)
        parts += moved(crown, (0, y, z))
    return parts


def palm(lean: float) -> Model:
    along = np.linspace(0, 1, 26)
    trunk = joined(
        moved(cone((0, 11), (8 - 3 * t, 10 - 3 * t), STRAW), (0, lean * t**2, 230 * t))
        for t in along
    )
    spine = [(0, 84 * t, 60 * t - 84 * t**2) for t in along[2:]]
    frond = joined(
        turned(blob(at, (12 - n / 3, 2.6, 8 - n / 4), LEAF), "x", -20, at)
        for n, at in enumerate(spine)
    )
    crown = (
        around(frond, "z", 7, 10)
        + around(turned(scaled(frond, 0.7), "x", 35), "z", 5)
        + clumps(1, (10, 3), 6, 6, BARK)
    )
    return trunk + moved(crown, (0, lean, 240))


def pine() -> Model:
    boughs = (
        turned(
            cone((120 + 44 * n, 232 + 40 * n), (128 - 11 * n, 24 - 2.3 * n), NEEDLES, 11),
            "z",
            17 * n,
        )
        for n in range(11)
    )
    return cone((0, 140), (18, 13), BARK) + joined(boughs)


def cactus() -> Model:
    def stem(path: list[tuple[float, float, float]], width: float) -> Model:
        return joined(
            moved(tube(path, (width, 0.85 * width), MOSS), rib)
            for rib in circle(0.7 * width, steps=7)
        )

    arms = stem([(0, 0, 100), (0, 40, 108), (0, 48, 140), (0, 48, 180)], 8) + stem(
        [(0, 0, 140), (0, -38, 148), (0, -44, 180), (0, -44, 210)], 7
    )
    return stem([(0, 0, z) for z in range(6, 250, 30)], 12) + arms + blob((0, 0, 254), 8, PINK)


def bush(berries: Ramp | None, leaves: Ramp = LEAF) -> Model:
    parts = blob((0, 0, 0), (22, 22, 10), leaves) + clumps(4, (22, 9), 50, 8, leaves)
    return moved(parts + (clumps(5, (28, 13), 22, 2.4, berries) if berries else []), (0, 0, 13))


def flower(
    sway: float, height: float, size: float, petals: Ramp, count: int, stem: Ramp = LEAF
) -> Model:
    petal = blob((0, 0, 0.62 * size), (0.2 * size, 2.1 * size / count, 0.42 * size), petals)
    bloom = moved(
        around(petal, "x", count) + blob((2, 0, 0), 0.33 * size, YELLOW), (2, 0, height - size)
    )
    leaves = joined(
        paired(
            turned(blob((0, 0.5 * size, z), (2, 0.5 * size, 0.18 * size), stem), "x", 30, (0, 0, z))
        )
        for z in range(5, int(height - 2 * size), 22)
    )
    stalk = tube(
        [(0, 0, z) for z in np.linspace(0, height - size, 9)], (0.14 * size, 0.1 * size), stem
    )
    return turned(bloom + leaves + stalk, "x", 200 / height * wave(sway))


def tuft(sway: float) -> Model:
    return joined(
        turned(flower(sway, height, 6, ramp, 5), "x", lean)
        for height, lean, ramp in [(24, -25, SKY), (32, 0, WHITE), (24, 25, SKY)]
    )


def kelp(phase: float) -> Model:
    def blade(y: float, height: float) -> Model:
        path = [
            (0, y * (1 + t) + 5 * t * wave(phase - t), height * t) for t in np.linspace(0, 1, 9)
        ]
        return tube(path, (3.2, 1.2), MINT)

    return blade(-7, 42) + blade(0, 56) + blade(7, 42)


def branches(seed: int, length: float, width: float, depth: int, ramp: Ramp) -> Model:
    """A stem that forks `depth` times."""
    stem = tube([(0, 0, 0), (0, 0, length)], (width, 0.8 * width), ramp)
    if depth == 0:
        return stem
    angles = np.random.default_rng(seed).uniform(22, 42, 2) * (-1, 1)
    forks = (
        turned(branches(2 * seed + n, 0.8 * length, 0.8 * width, depth - 1, ramp), "x", angle)
        for n, angle in enumerate(angles)
    )
    return stem + moved(turned(joined(forks), "z", 25), (0, 0, length))


def tangle(seed: int, radius: float, ramp: Ramp) -> Model:
    """Loops of twig round the origin."""
    loops = np.random.default_rng(seed).uniform((0.55, 0, 0), (1, 180, 180), (11, 3))
    return joined(
        turned(turned(tube(circle(radius * size, steps=9), (1, 1), ramp), "x", tilt), "z", turn)
        for size, tilt, turn in loops
    )


def toadstool() -> Model:
    return (
        cone((0, 20), (6, 4), WHITE)
        + cone((19, 33), (14, 2), VIOLET)
        + moved(clumps(2, (9, 3), 14, 1.8, MINT), (0, 0, 24))
    )


def build(folder: str) -> None:
    stills = {
        "TRE1": [tree(None), tree(RED), tree(PINK)],
        "SNTT": [palm(20)],
        "SSTT": [palm(-44)],
        "PINE": [pine()],
        "THZT": [branches(5, 24, 4, 3, VIOLET)],
        "BUS1": [bush(RED)],
        "BUS2": [bush(None)],
        "BUS3": [bush(BLUE)],
        "MUS1": [bush(WHITE, GREEN)],
        "MUS2": [bush(None, GREEN)],
        "CEZB": [scaled(bush(None, NEEDLES), 0.75), scaled(bush(None, NEEDLES), (0.5, 0.5, 1.7))],
        "CORL": [
            branches(n + 1, size, 4, 3, ramp)
            for n, (size, ramp) in enumerate([(15, PINK), (19, ORANGE), (15, VIOLET)])
        ],
        "CABR": [joined(moved(tangle(y + 30, 20, BARK), (0, y, 15)) for y in (-28, 0, 28))],
        "TOAD": [toadstool()],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    save_frames(f"{folder}/CACT", [cactus()], first=7)
    save_swaying(f"{folder}/FWR1", lambda sway: flower(sway, 40, 11, PINK, 6), 8)
    save_swaying(f"{folder}/FWR2", lambda sway: flower(sway, 96, 19, ORANGE, 9), 20)
    save_swaying(f"{folder}/FWR3", tuft, 12)
    save_swaying(f"{folder}/THZP", lambda sway: flower(sway, 32, 9, VIOLET, 5, STEEL), 8)
    save_swaying(f"{folder}/FWR5", lambda sway: flower(sway, 64, 15, MINT, 7, STEEL), 20)
    save_swaying(f"{folder}/FWR6", lambda sway: flower(sway, 64, 15, RED, 7, STEEL), 20)
    save_swaying(f"{folder}/SEWE", kelp, 27)
    for name, radius in {"BTBL": 24, "STBL": 12}.items():
        weed = tangle(radius, radius, STRAW)
        save_frames(
            f"{folder}/{name}", [moved(turned(weed, "x", 45 * n), (0, 0, radius)) for n in range(8)]
        )

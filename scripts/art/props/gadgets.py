"""Springs, posts, spikes, maces and the rest of what acts on a player."""

from functools import partial

import numpy as np

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    box,
    circle,
    cone,
    joined,
    moved,
    paired,
    save_frames,
    save_rotations,
    save_swaying,
    scaled,
    tube,
    turned,
)

from .ink import (
    BLUE,
    BRASS,
    DUST,
    EMBER,
    FIRE,
    FOAM,
    GLASS,
    GOLD,
    IRON,
    LAMP,
    MINT,
    RECOLOURED,
    RED,
    SANDSTONE,
    SPARK,
    STEEL,
    WHITE,
    YELLOW,
)
from .shapes import clumps, facing, flame, hoop, panel, spiked, star

SPRING_HEIGHTS = [9, 14, 20, 26, 32]


def spring(height: float, ramp: Ramp) -> Model:
    coil = circle(10, turns=2.5, steps=12)
    coil[:, 2] = np.linspace(3, height, len(coil))
    pad = blob((0, 0, height + 3), (19, 19, 5), ramp) + blob((0, 0, height + 6), (9, 9, 3), DUST)
    return blob((0, 0, 2), (17, 17, 3), STEEL) + tube(coil, (1.6, 1.6), STEEL) + pad


def tilted_spring(height: float, ramp: Ramp) -> Model:
    foot = blob((-6, 0, 3), (13, 13, 8), STEEL)
    return foot + moved(turned(spring(height, ramp), "y", 45), (-5, 0, 10))


def beacon(turn: float, light: float) -> Model:
    """The checkpoint: a lantern that a player lights, under a vane that spins."""
    post = (
        cone((0, 8), (14, 10), SANDSTONE, 8)
        + cone((8, 62), (4, 2.6), IRON)
        + cone((58, 66), (3, 11), BRASS)
    )
    post += joined(moved(hoop(4, 1.5, BRASS), (0, 0, z)) for z in (12, 40))
    glass = blob((0, 0, 77), (10, 10, 12), LAMP if light else GLASS)
    cage = around(tube([(9, 0, 66), (12, 0, 77), (9, 0, 88)], (1, 1), BRASS), "z", 4, 45)
    cups = around(
        tube([(0, 0, 101), (0, 13, 101)], (1, 1), IRON)
        + blob((0, 15, 101), 4, MINT if light else RED),
        "z",
        3,
        120 * turn,
    )
    rays = (
        moved(around(cone((17, 17 + 9 * light), (1.8, 0.2), SPARK, 4), "x", 6, 30), (-8, 0, 77))
        if light
        else []
    )
    return (
        post
        + glass
        + cage
        + cone((87, 96), (13, 2), BRASS)
        + cone((96, 107), (1.4, 1), IRON)
        + cups
        + rays
    )


def gong(emblem: Model) -> Model:
    """The goal, in its frame."""
    uprights = paired(
        moved(cone((0, 6), (8, 6), SANDSTONE, 8) + cone((6, 74), (3, 3), RED), (0, 31, 0))
    )
    beam = box((0, 0, 75), (4, 38, 3), RED) + paired(
        blob((0, 39, 77), 4, GOLD) + tube([(0, 11, 73), (0, 9, 62)], (1, 1), IRON)
    )
    disc = (
        blob((0, 0, 0), (4, 23, 23), GOLD) + facing(hoop(23, 2, BRASS)) + moved(emblem, (5, 0, 0))
    )
    return uprights + beam + moved(disc, (0, 0, 41))


def spike(height: float) -> Model:
    return cone((0, 4), (9, 8), IRON) + cone((3, 4 + height), (1 + height / 5, 0.2), STEEL, 8)


def fan(turn: float) -> Model:
    blade = turned(blob((0, 10, 0), (5.5, 9, 1), WHITE), "y", 35)
    return (
        cone((0, 5), (19, 20), IRON)
        + moved(around(blade, "z", 4, 90 * turn), (0, 0, 8))
        + blob((0, 0, 9), 4, RED)
    )


def steam(age: float) -> Model:
    puffs = (
        moved(
            clumps(n, (2 + 2 * n, 3), 5, (4 + n) * (1.15 - age), DUST),
            (0, 0, (6 + 11 * n) * (0.5 + age)),
        )
        for n in range(5)
    )
    return joined(puffs)


def link(size: float, ramp: Ramp) -> Model:
    return moved(scaled(facing(hoop(9, 2.8, ramp)), (size, size, 1.3 * size)), (0, 0, 17 * size))


def fireball(phase: float, size: float) -> Model:
    tongues = around(moved(flame(2 * phase, 0.6, EMBER), (-4, 0, 4)), "x", 5, 72 * phase)
    return scaled(moved(tongues + blob((0, 0, 0), 11, FIRE), (0, 0, 17)), size)


def bumper(size: float) -> Model:
    disc = blob((0, 0, 0), (14, 28, 28), RED) + facing(hoop(28, 3, WHITE))
    return moved(scaled(disc + moved(star(16, YELLOW), (14, 0, 0)), size), (0, 0, 32))


def balloon(swell: float) -> Model:
    return blob((0, 0, 38), (22 + swell, 22 + swell, 26 - swell), RECOLOURED) + cone(
        (0, 14), (0.6, 2.5), WHITE
    )


def build(folder: str) -> None:
    for letter, ramp in {"Y": YELLOW, "R": RED, "B": BLUE}.items():
        save_frames(f"{folder}/SPR{letter}", [spring(h, ramp) for h in SPRING_HEIGHTS])
        save_rotations(f"{folder}/{letter}SPR", [tilted_spring(h, ramp) for h in SPRING_HEIGHTS])
        sideways = [moved(facing(spring(h, ramp)), (-10, 0, 17)) for h in SPRING_HEIGHTS]
        save_rotations(f"{folder}/SSW{letter}", sideways)
    for name, ramp in {"BSPB": BLUE, "YSPB": YELLOW, "RSPB": RED}.items():
        ball = blob((0, 0, 0), 15, ramp) + hoop(15, 2.4, WHITE)
        save_frames(
            f"{folder}/{name}", [moved(scaled(ball, 1 + n / 12), (0, 0, 17)) for n in range(5)]
        )
    spinning = [beacon(n / 4, 0.3 + 0.2 * (n % 4)) for n in range(16)]
    save_frames(f"{folder}/STPT", [beacon(0, 0), *spinning, *(beacon(n / 6, 1) for n in range(6))])
    save_frames(f"{folder}/SIGN", [gong(star(18, BLUE, 8)), gong(spiked(8, IRON, IRON)), gong([])])
    save_frames(f"{folder}/SIGN", [gong(star(18, MINT, 8))], first=18)
    shards = [cone((0, 14), (3, 0.2), STEEL, 4), cone((0, 9), (6, 4), STEEL, 6)]
    save_frames(f"{folder}/USPK", [*map(spike, (29, 19, 9, 1)), *shards])
    save_frames(
        f"{folder}/SPIK", [moved(spiked(9, IRON, STEEL, n / 8), (0, 0, 9)) for n in range(8)]
    )
    lever = cone((0, 22), (1.5, 1.5), STEEL) + blob((0, 0, 23), 4, RED)
    levers = [blob((0, 0, 2), 8, BRASS) + turned(lever, "x", lean) for lean in (20, 24, 28)]
    save_frames(f"{folder}/MAXE", levers)
    save_frames(f"{folder}/FANS", [fan(n / 5) for n in range(5)])
    save_frames(f"{folder}/STEM", [steam(n / 7) for n in range(7)])
    vents = [
        moved(clumps(n, (8, 3), 6, 2.4, FOAM), (0, 0, 7)) + cone((0, 3), (10, 6), IRON)
        for n in range(4)
    ]
    save_frames(f"{folder}/BBLS", vents)
    for letter, size in {"S": 1, "B": 2}.items():
        save_frames(f"{folder}/{letter}MCH", [link(size, STEEL), link(size, GOLD)])
        save_frames(
            f"{folder}/{letter}MCE", [moved(spiked(14 * size, IRON, STEEL), (0, 0, 17 * size))]
        )
        save_swaying(f"{folder}/{letter}FBR", partial(fireball, size=size), 16)
    dome = (
        cone((0, 24), (72, 66), IRON)
        + blob((0, 0, 72), (58, 58, 58), GLASS)
        + cone((120, 144), (34, 10), BRASS)
    )
    save_frames(
        f"{folder}/CAPS",
        [dome + around(tube([(58, 0, 24), (62, 0, 72), (32, 0, 122)], (4, 4), BRASS), "z", 8, 22)],
    )
    spikes = [moved(turned(spike(length), "x", -90), (0, -16, 7)) for length in (29, 19, 9, 1)]
    save_frames(f"{folder}/WSPK", [*spikes, *shards])
    save_frames(f"{folder}/WSPB", [moved(facing(cone((0, 2), (7, 7), IRON)), (0, 0, 7))])
    save_frames(f"{folder}/BUMP", [bumper(size) for size in (1, 1.03, 1.06, 1.03, 1.25, 1.12)])
    popped = [
        moved(around(blob((0, 0, reach), 4, RECOLOURED), "x", 7), (0, 0, 36)) for reach in (24, 34)
    ]
    save_frames(f"{folder}/BLON", [*map(balloon, (0, 1, -1)), *popped])
    for name, ramp in {"BSTY": YELLOW, "BSTR": RED}.items():
        rollers = [
            cone((0, 14), (7, 7), IRON) + around(blob((6, 0, 7), (2, 2, 6), ramp), "z", 3, 40 * n)
            for n in range(3)
        ]
        sides = [
            panel(56, 14, IRON)
            + joined(moved(panel(6, 10, ramp, 2), (1, y + 4 * n, 0)) for y in (-20, -4, 12))
            for n in range(3)
        ]
        save_frames(f"{folder}/{name}", [*rollers, *sides, *sides, panel(56, 14, ramp)])

"""Statues, lamps, rocks and signs."""

from dataclasses import replace

import numpy as np

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    box,
    cone,
    joined,
    moved,
    paired,
    save_frames,
    save_rotations,
    scaled,
    tube,
    turned,
)

from .enemies import beetle, lancer, sentry
from .ink import (
    BARK,
    BLACK,
    BLUE,
    BRASS,
    GOLD,
    IRON,
    LAMP,
    MINT,
    PINK,
    RED,
    SANDSTONE,
    SKY,
    STEEL,
    STONE,
    WHITE,
    YELLOW,
)
from .shapes import clumps, facing, flame, hoop, star


def statue(model: Model, radius: float, plinth: float) -> Model:
    carved = [replace(part, ramp=STONE) for part in model]
    return box((0, 0, plinth / 2), (radius, radius, plinth / 2), SANDSTONE) + moved(
        carved, (0, 0, plinth)
    )


def owl() -> Model:
    face = paired(
        moved(facing(hoop(3.6, 1.3, STONE)), (8, 4.4, 26))
        + moved(cone((30, 39), (3, 0.2), STONE), (2, 7, 0))
    )
    wings = paired(blob((-2, 9, 13), (8, 4, 12), STONE) + blob((8, 4, 1.5), (4, 3, 2), STONE))
    return (
        blob((0, 0, 12), (10, 10, 13), STONE)
        + blob((1, 0, 26), (8, 10, 8), STONE)
        + blob((10, 0, 23), (2, 1.5, 3), STONE)
        + face
        + wings
    )


def torch(phase: float) -> Model:
    stand = (
        cone((0, 6), (11, 6), IRON)
        + cone((6, 56), (2.8, 2), IRON)
        + moved(hoop(3, 1.4, BRASS), (0, 0, 32))
    )
    return stand + cone((54, 64), (3, 11), BRASS) + moved(flame(phase, 1.15), (0, 0, 61))


def candle(height: float) -> Model:
    wax = cone((0, 3), (8, 7), BRASS) + cone((3, height), (3.4, 3), WHITE)
    return wax + moved(flame(0, 0.4), (0, 0, height))


def candelabrum() -> Model:
    arms = paired(tube([(0, 0, 118), (0, 16, 122), (0, 20, 136)], (1.6, 1.6), BRASS))
    candles = moved(candle(20), (0, 0, 144)) + paired(moved(candle(18), (0, 20, 134)))
    return cone((0, 8), (13, 4), BRASS) + cone((8, 144), (2.6, 2), BRASS) + arms + candles


def fire_bowl() -> Model:
    stand = cone((0, 10), (20, 12), STONE, 8) + cone((10, 58), (9, 8), STONE, 8)
    return stand + cone((58, 76), (10, 24), IRON) + blob((0, 0, 76), (19, 19, 4), LAMP)


def torch_flower() -> Model:
    petals = around(turned(blob((11, 0, 0), (10, 5, 2), RED), "y", -35), "z", 6)
    leaves = paired(turned(blob((0, 12, 0), (2, 12, 4), MINT), "x", 30))
    bloom = moved(petals + flame(0, 0.8), (0, 0, 88))
    return cone((0, 88), (3.4, 2.2), MINT) + moved(leaves, (0, 0, 22)) + bloom


def street_lamp(cap: Ramp) -> Model:
    post = cone((0, 12), (8, 4), IRON) + cone((12, 94), (2.6, 2), IRON)
    return post + cone((94, 112), (6, 9), LAMP) + cone((112, 121), (12, 1), cap)


def chain(bottom: int, top: int) -> Model:
    link = scaled(facing(hoop(3, 1.2, STEEL)), (1, 1, 1.7))
    heights = range(bottom + 5, top, 8)
    return joined(moved(turned(link, "z", 80 * (n % 2)), (0, 0, z)) for n, z in enumerate(heights))


def lantern() -> Model:
    cage = around(tube([(8, 0, 4), (11, 0, 26)], (1, 1), IRON), "z", 4, 45)
    return (
        cone((0, 4), (5, 9), BRASS)
        + cone((4, 26), (7, 10), LAMP)
        + cage
        + cone((26, 35), (13, 2), BRASS)
        + chain(33, 64)
    )


def crystals(ramp: Ramp) -> Model:
    shard = cone((0, 15), (2.6, 3.6), ramp, 6) + cone((15, 21), (3.6, 0.2), ramp, 6)
    return shard + paired(turned(scaled(shard, 0.7), "x", 35))


def stalagmite(seed: int) -> Model:
    random = np.random.default_rng(seed)
    ramp = (STONE, SANDSTONE, BARK)[seed % 3]
    spires = [
        (0, 15, random.uniform(40, 64)),
        (11, 9, random.uniform(16, 34)),
        (-11, 8, random.uniform(12, 28)),
    ]
    return joined(
        moved(turned(cone((0, height), (width, 1), ramp, 7), "z", 9 * seed), (abs(y) / 2, y, 0))
        for y, width, height in spires
    )


def pole(height: float, ramp: Ramp) -> Model:
    return (
        cone((0, 10), (11, 7), STONE, 8)
        + cone((10, height), (3.4, 2.6), ramp)
        + blob((0, 0, height), 6, GOLD)
    )


def banner(ramp: Ramp) -> Model:
    cloth = box((5, 0, 150), (1, 30, 54), ramp) + moved(star(22, GOLD), (7, 0, 156))
    return pole(220, BARK) + cloth + box((5, 0, 206), (2, 38, 2), BRASS)


def glitter_ball(turn: float) -> Model:
    tiles = joined(
        around(turned(blob((15, 0, 0), 2.6, ramp), "y", tilt), "z", 8, 45 * turn)
        for tilt, ramp in [(-40, PINK), (0, WHITE), (40, MINT)]
    )
    return moved(blob((0, 0, 0), 16, STEEL) + tiles, (0, 0, 16)) + chain(30, 54)


def build(folder: str) -> None:
    save_rotations(f"{folder}/GARG", [statue(owl(), 14, 6)])
    save_rotations(f"{folder}/CSTA", [statue(scaled(beetle(0, STONE), 0.75), 16, 14)])
    warning = moved(
        turned(box((0, 0, 0), (1.5, 15, 15), YELLOW), "x", 45)
        + blob((2, 0, 4), (1, 2.4, 8), BLACK)
        + blob((2, 0, -9), 2.4, BLACK),
        (2, 0, 43),
    )
    stripes = joined(cone((z, z + 5), (3, 3), RED if z % 10 else WHITE) for z in range(0, 40, 5))
    stills = {
        "ESTA": [
            statue(scaled(sentry(0, STONE, 1), 3.6), 32, 60),
            statue(scaled(owl(), 1.9), 20, 22),
        ],
        "CBBS": [
            turned(statue(lancer(0, STONE), 24, 4), "x", 2 * (-1) ** n * (n > 0)) for n in range(7)
        ],
        "CTRC": [torch(n / 4) for n in range(4)],
        "CNDL": [candle(36), candelabrum()],
        "FLMH": [fire_bowl()],
        "TFLO": [torch_flower()],
        "XMS4": [street_lamp(IRON), street_lamp(WHITE)],
        "CFLM": [flame(n / 8, 1.2, MINT) for n in range(8)],
        "CHAN": [chain(0, 128)],
        "OILL": [lantern()],
        "ALRM": [cone((12, 16), (9, 9), IRON) + blob((0, 0, 9), (7, 7, 9), RED)],
        "BCRY": [crystals(SKY)],
        "STLG": [stalagmite(n) for n in range(10)],
        "BANR": [banner(BLUE)],
        "CFLG": [pole(208, STEEL)],
        "WWSG": [cone((0, 40), (2, 2), BARK) + warning],
        "XMS1": [stripes + blob((0, 0, 42), 5, GOLD)],
        "DBAL": [glitter_ball(n / 6) for n in range(6)],
        "PUMI": [moved(blob((0, 0, 0), 27, STONE) + clumps(1, (21, 21), 30, 9, STONE), (0, 0, 30))],
        "SHLL": [blob((0, 0, 9), (15, 15, 10), MINT) + moved(hoop(15, 2.4, BRASS), (0, 0, 5))],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)

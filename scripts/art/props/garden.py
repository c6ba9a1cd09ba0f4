"""The plants and ornaments of the botanic, winter, haunted and underwater levels."""

from functools import partial

import numpy as np

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    cone,
    joined,
    moved,
    paired,
    save_cycle,
    save_frames,
    save_swaying,
    scaled,
    tube,
    turned,
)

from .enemies import sentry
from .ink import (
    BARK,
    BLACK,
    BLUE,
    FIRE,
    FOAM,
    GLASS,
    GOLD,
    GREEN,
    IRON,
    LAMP,
    LEAF,
    MINT,
    MOSS,
    NEEDLES,
    ORANGE,
    PINK,
    RED,
    SKY,
    STEEL,
    STONE,
    STRAW,
    VIOLET,
    WHITE,
    YELLOW,
)
from .ornaments import owl, statue
from .plants import branches, bush, flower, palm, tuft
from .shapes import gem, panel, star, wave

BLOOMS = [RED, VIOLET, BLUE, SKY, YELLOW, ORANGE]


def round_tree(leaves: Ramp, sides: int = 20) -> Model:
    crown = cone((70, 130), (30, 62), leaves, sides) + cone((130, 200), (62, 14), leaves, sides)
    return cone((0, 80), (11, 8), BARK, sides) + crown


def frond(length: float, ramp: Ramp = LEAF) -> Model:
    """Arches away to the viewer's right."""
    steps = np.linspace(0.1, 1, 12)
    return joined(
        blob(
            (0, length * t, length * (t - 0.9 * t * t)),
            (1, length / 14, length / 7 * (1.2 - t)),
            ramp,
        )
        for t in steps
    )


def vine(height: float, bloom: Ramp | None, sway: float = 0) -> Model:
    path = [(0, 5 * wave(z / 60 + sway), z) for z in np.arange(0, height + 1, 10)]
    leaves = joined(
        blob((0, y + 6 * (-1) ** n, z), (2, 7, 3), LEAF) for n, (_, y, z) in enumerate(path)
    )
    buds = joined(blob((3, y, z), 4, bloom) for _, y, z in path[1::3]) if bloom else []
    return tube(path, (2, 1.5), NEEDLES) + leaves + buds


def tulip(sway: float, ramp: Ramp) -> Model:
    cup = around(blob((3, 0, 34), (4, 4, 8), ramp), "z", 5)
    leaves = paired(turned(blob((0, 0, 10), (1.5, 3, 11), LEAF), "x", 22))
    return turned(cone((0, 28), (1.4, 1.2), LEAF) + cup, "x", 6 * wave(sway)) + leaves


def pumpkin(squash: float, glow: Ramp | None = None) -> Model:
    face = paired(blob((21, 7, 20), 3.6, glow or BLACK)) + blob(
        (21, 0, 10), (2, 10, 2.6), glow or BLACK
    )
    lobes = around(blob((9, 0, 15), (12, 10, 15), ORANGE), "z", 7) + cone((28, 35), (3, 2), LEAF)
    return scaled(face if glow else lobes + face, (1, 1, squash))


def snowman() -> Model:
    balls = blob((0, 0, 16), 18, WHITE) + blob((0, 0, 42), 13, WHITE)
    return balls + paired(blob((11, 4, 46), 1.8, BLACK)) + blob((15, 0, 42), (6, 2, 2), ORANGE)


def spire(height: float, radius: float, ramp: Ramp) -> Model:
    return cone((0, height), (radius, 1), ramp, 7) + moved(
        cone((0, 0.4 * height), (0.6 * radius, 1), ramp, 5), (4, 0.7 * radius, 0)
    )


def save_botanic(folder: str) -> None:
    for name, height in {"BSZ1": 72, "BSZ2": 48, "BSZ3": 26}.items():
        save_frames(f"{folder}/{name}", [flower(0, height, 11, ramp, 6) for ramp in BLOOMS])
    for number, ramp in enumerate(BLOOMS, 1):
        save_swaying(f"{folder}/BST{number}", partial(tulip, ramp=ramp), 12)
    clusters = [
        joined(moved(flower(0, 22 - abs(y) / 2, 6, ramp, 5), (0, y, 0)) for y in (-12, 0, 12))
        for ramp in BLOOMS
    ]
    save_frames(f"{folder}/BSZ5", clusters)
    save_frames(f"{folder}/BSZ6", [bush(ramp) for ramp in BLOOMS])
    save_frames(f"{folder}/BSZ7", [vine(70, ramp) for ramp in BLOOMS])
    crown = around(frond(70), "z", 7)
    trunks = [
        cone((0, 160), (12, 8), STRAW),
        scaled(crown, 1.4),
        cone((0, 80), (8, 6), STRAW),
        crown,
    ]
    save_frames(
        f"{folder}/BSZ8", [scaled(bush(None, GREEN), 0.7), flower(0, 14, 7, LEAF, 3), *trunks]
    )


def build(folder: str) -> None:
    save_botanic(folder)
    cane = [(0, 0, z) for z in range(0, 30, 4)] + [(0, 2, 33), (0, 6, 35), (0, 10, 33), (0, 11, 29)]
    hat = moved(cone((0, 2), (13, 13), IRON) + cone((2, 14), (8, 9), IRON), (0, 0, 52))
    tentacles = [
        tube([(0, 0, 0), (0, 8 * n, 20), (0, -6 * n, 44)], (6, 1), VIOLET) for n in (-1, 0.4, 1)
    ]
    squashes = (1, 0.8, 1.25)
    glaring = [
        statue(owl(), 14, 6) + paired(blob((13, 5, 34), 3, ramp)) for ramp in (ORANGE, STONE, RED)
    ]
    stills = {
        "TRE2": [round_tree(ramp, 8) for ramp in (GREEN, ORANGE)],
        "TRE3": [round_tree(ramp) for ramp in (FOAM, PINK)],
        "TRE4": [round_tree(LEAF, 5)],
        "TRE5": [
            cone((0, 90), (11, 8), BARK)
            + moved(scaled(bush(None, ramp), (2.2, 2.2, 4)), (0, 0, 80))
            for ramp in (LEAF, RED)
        ],
        "TRE6": [scaled(round_tree(MINT), 0.8)],
        "FWR4": [flower(0, 40, 10, WHITE, 8, MOSS)],
        "KELP": [scaled(vine(140, None), 2)],
        "DSTG": [spire(116, 22, ramp) for ramp in (STONE, GLASS)],
        "LIBE": [cone((0, 200), (14, 8), FOAM, 4)],
        "JPLA": [frond(60), blob((0, 0, 8), 10, LEAF), palm(10)],
        "WVIN": [scaled(vine(height, None), 2) for height in (140, 70)],
        "GINE": [scaled(round_tree(NEEDLES), (2, 2, 3.1))],
        "PPAL": [cone((0, 626), (16, 10), STRAW), frond(160)],
        "XMS2": [joined(blob(at, 3, RED if n % 2 else WHITE) for n, at in enumerate(cane))],
        "XMS3": [snowman(), snowman() + hat],
        "XMS5": [cone((26, 80), (0.8, 0.8), STEEL) + moved(star(16, GOLD), (0, 0, 16))],
        "XMS6": [cone((40, 106), (1, 1), RED) + moved(bush(WHITE, NEEDLES), (0, 0, 10))],
        "FHZI": [spire(height, 10, SKY) for height in (32, 48)],
        "PUMK": [
            *map(pumpkin, squashes),
            *(pumpkin(squash, glow) for squash in squashes for glow in (LAMP, ORANGE, FIRE)),
        ],
        "HHPL": [frond(60, VIOLET), cone((0, 40), (9, 8), IRON), branches(3, 16, 4, 2, IRON)],
        "SHRM": [
            cone((0, 14), (4, 3), WHITE) + blob((0, 0, 16), (13, 13, 7 + wave(n / 8)), VIOLET)
            for n in range(8)
        ],
        "HHZM": [tuft(0), *tentacles, spire(96, 18, IRON), spire(48, 14, IRON)],
        "BGAR": [*glaring, statue(owl(), 14, 6) + paired(blob((13, 5, 34), 3, BLUE))],
        "RCRY": [gem(16, 32, ramp) for ramp in (RED, GREEN)],
        "LETR": [panel(14, 10, WHITE, 2) + blob((1, 0, 7), 2, RED)],
        "ROSY": [sentry(0, PINK)],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    further = {
        ("BUS1", 1): [bush(RED, FOAM)],
        ("BUS2", 1): [bush(None, FOAM)],
        ("BUS3", 1): [bush(BLUE, FOAM)],
        ("SNTT", 1): [frond(90)],
        ("SSTT", 1): [frond(70)],
        ("THZT", 1): [turned(frond(44, VIOLET), "x", 5 * wave(n / 13)) for n in range(13)],
        ("CORL", 3): [branches(n + 7, 18, 4, 3, ramp) for n, ramp in enumerate((RED, MINT))],
        ("GARG", 1): [scaled(statue(owl(), 14, 6), 2)],
        ("BANR", 1): [
            panel(60, 108, ramp, 96) + moved(star(22, GOLD), (2, 0, 156)) for ramp in (BLUE, RED)
        ],
        ("CFLG", 1): [panel(10, 40, ramp) for ramp in (BLUE, RED)],
    }
    for (name, first), frames in further.items():
        save_frames(f"{folder}/{name}", frames, first=first)
    save_swaying(f"{folder}/ALGA", lambda sway: vine(120, MINT, sway), 12)
    save_swaying(f"{folder}/ALGB", lambda sway: vine(120, None, sway), 12)
    save_cycle(f"{folder}/TUPL", lambda phase: turned(frond(40), "x", 6 * wave(phase)), 8)
    save_swaying(f"{folder}/TUPF", lambda sway: flower(sway, 32, 14, SKY, 6), 8)

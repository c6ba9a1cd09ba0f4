"""Minecarts, the train, explosives and the rest of the mining country."""

from paint import Ramp
from sculpt import Model, blob, box, cone, joined, moved, paired, save_frames, scaled, turned

from .effects import puff
from .enemies import lens
from .ink import (
    BARK,
    BLACK,
    DUST,
    EMBER,
    FIRE,
    GLASS,
    GREEN,
    IRON,
    LAMP,
    RED,
    SMOKE,
    SPARK,
    STONE,
    STRAW,
    YELLOW,
)
from .plants import cactus
from .shapes import clumps, hoop, panel, star, wheel


def cart_side(turn: float) -> Model:
    wheels = paired(moved(wheel(8, turn), (2, 14, 8)))
    return panel(48, 26, BARK, 10) + panel(52, 4, IRON, 34) + wheels


def carriage(ramp: Ramp) -> Model:
    windows = joined(moved(panel(30, 30, GLASS, 84), (2, y, 0)) for y in (-80, -28, 28, 80))
    wheels = joined(moved(wheel(20), (3, y, 20)) for y in (-88, -44, 44, 88))
    return panel(232, 100, ramp, 30) + panel(244, 8, IRON, 130) + windows + wheels


def barrel() -> Model:
    bands = joined(moved(hoop(23, 1.8, IRON), (0, 0, z)) for z in (10, 52))
    return cone((0, 62), (23, 23), RED) + bands + moved(star(13, YELLOW, 8), (24, 0, 31))


def signpost(height: float, emblem: Model) -> Model:
    plate = turned(box((0, 0, 0), (1.5, 15, 15), YELLOW), "x", 45) + moved(emblem, (3, 0, 0))
    return cone((0, height), (2, 2), BARK) + moved(plate, (2, 0, height))


def lava(phase: float, height: float) -> Model:
    stream = cone((0, height), (22, 24), EMBER)
    return stream + moved(
        clumps(round(10 * phase), (22, height / 2), 14, 6, FIRE), (0, 0, height / 2)
    )


def build(folder: str) -> None:
    end = panel(40, 26, BARK, 10) + panel(44, 4, IRON, 34)
    buffer = panel(64, 14, RED, 26) + paired(moved(panel(8, 30, BARK), (-2, 24, 0)))
    sticks = joined(moved(cone((0, 30), (5, 5), RED), (0, y, 0)) for y in (-10, 0, 10))
    slats = joined(panel(88, 10, BARK, z) for z in range(40, 130, 14))
    vent = cone((16, 32), (22, 30), STONE, 8)
    stills = {
        "MCRT": [end + lens((2, 0, 24), 4), end, *(cart_side(n / 3) for n in range(6)), buffer],
        "MCSP": [star(4, SPARK, 4)],
        "SALD": [slats + paired(moved(panel(8, 104, STRAW, 32), (2, 44, 0)))],
        "TRAE": [carriage(IRON)] * 6,
        "TRAI": [carriage(RED)] * 6,
        "STEA": [puff(0.3, 22, DUST)],
        "BARR": [barrel(), turned(barrel(), "x", 40, (0, 0, 31))],
        "BARD": [puff(0.3, 22, SMOKE)],
        "REMT": [sticks + lens((7, 0, 16), 3.5, lit) for lit in (GREEN, RED)],
        "WWS2": [signpost(43, moved(scaled(cactus(), 0.09), (0, 0, -11)))],
        "WWS3": [signpost(170, turned(cone((-8, 10), (9, 0.2), BLACK, 4), "x", 90))],
        "OILF": [star(26, LAMP, 8)],
        "TAZD": [
            joined(blob((0, y, 32 + lift * y / 40), (1, 26, 12), STRAW) for y in (-36, 0, 36))
            for lift in (-10, 10)
        ],
        "LFAL": [
            *(lava(n / 5, 64) for n in range(5)),
            *(vent + blob((0, 0, 16), (20, 20, 2 + 3 * n), EMBER if n else IRON) for n in range(6)),
            *(turned(clumps(2, (4, 4), 6, 4, STONE), "x", 45 * n) for n in range(4)),
        ],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    heights = (24, 52, 24, 52, 96, 128, 224, None, 96, 64, 32, 28, 60)
    for frame, height in enumerate(heights):
        if height:
            width = min(1, 0.4 + height / 250)
            save_frames(
                f"{folder}/CACT", [scaled(cactus(), (width, width, height / 260))], first=frame
            )

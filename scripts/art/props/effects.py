"""Fire, water, smoke, sparks, debris and shields."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from paint import HOLE, Ramp, save
from sculpt import (
    FRAME_LETTERS,
    Model,
    around,
    blob,
    box,
    circle,
    cone,
    joined,
    moved,
    save_cycle,
    save_frames,
    save_swaying,
    scaled,
    tube,
    turned,
)

from .ink import (
    BARK,
    BLUE,
    DUST,
    EMBER,
    FIRE,
    FOAM,
    GOLD,
    GREEN,
    MINT,
    MOSS,
    ORANGE,
    PINK,
    RECOLOURED,
    RED,
    SANDSTONE,
    SKY,
    SMOKE,
    SPARK,
    STONE,
    STRAW,
    VIOLET,
    WHITE,
    YELLOW,
)
from .shapes import clumps, facing, flame, hoop, star, wave

SCORES = ["100", "200", "500", "1000", "10000", "400", "800", "2000", "4000", "8000", "1UP", "10"]
SHIELDS = {
    "PITY": (GREEN, 12),
    "MAGN": (YELLOW, 12),
    "ELEM": (BLUE, 21),
    "FORC": (VIOLET, 21),
    "ARMA": (RED, 16),
    "ARMF": (EMBER, 16),
    "ARMB": (EMBER, 16),
    "WIND": (WHITE, 8),
    "FIRS": (ORANGE, 19),
    "BUBS": (SKY, 14),
    "ZAPS": (GOLD, 12),
}
ROCKS = [STONE, SANDSTONE, BARK, MOSS]


def sparkle(age: float) -> Model:
    """Stars that fly apart and shrink as `age` goes from 0 to 1."""
    return moved(
        around(moved(star(2.5 + 4 * (1 - age), SPARK, 4), (0, 0, 7 + 14 * age)), "x", 5), (0, 0, 14)
    )


def glint(age: float) -> Model:
    """A collected ring's small stars, which drop as they shrink."""
    stars = around(moved(star(4.5 - 3 * age, SPARK, 4), (0, 0, 7 + 5 * age)), "x", 5)
    return moved(stars, (0, 0, 12 - 14 * age * age))


def splash(age: float) -> Model:
    """A crown of drops that rise and fall."""
    rim = circle(10 + 20 * age, steps=9)[1:]
    height, size = 2 + 90 * age * (1 - age), 3.5 - 2 * age
    drops = (
        blob((x, y, height * (0.6 + 0.2 * (n % 3))), size, FOAM) for n, (x, y, _) in enumerate(rim)
    )
    return hoop(8 + 18 * age, size / 2, FOAM) + joined(drops)


def bubble(radius: float) -> Model:
    return blob((0, 0, radius), radius, FOAM)


def burst(age: float, size: float, ramps: tuple[Ramp, Ramp, Ramp] = (FIRE, EMBER, SMOKE)) -> Model:
    """A flash that swells into a cloud, and breaks up."""
    reach, puff = size * (0.2 + 0.8 * age**0.6), size * 0.5 * np.sin(np.pi * (0.22 + 0.68 * age))
    cloud = clumps(3, (reach, reach), 16, puff, ramps[int(age * 2.9)])
    core = moved(star(size * (1 + age), SPARK, 7), (size, 0, 0)) if age < 0.3 else []
    return moved(cloud + core, (0, 0, 16))


def puff(age: float, size: float, ramp: Ramp) -> Model:
    return moved(
        clumps(2, (size * (0.4 + age),) * 2, 7, size * (1 - 0.7 * age), ramp), (0, 0, size)
    )


def shield(phase: float, ramp: Ramp) -> Model:
    """A ring round the wearer, with three comets in orbit."""
    comet = tube(circle(30, turns=0.25, steps=32), (0.8, 4), ramp)
    orbit = hoop(34, 1.2, ramp) + around(comet, "z", 3, 120 * phase)
    return moved(facing(orbit), (0, 0, 25))


def rock(kind: int, turn: float) -> Model:
    lump = cone((-6, 2), (4, 8), ROCKS[kind % 4], 5) + cone((2, 7), (8, 3), ROCKS[kind % 4], 5)
    return moved(turned(turned(lump, "z", 23 * kind), "x", 360 * turn), (0, 0, 8))


def brick(turn: float, ramp: Ramp) -> Model:
    return turned(box((0, 0, 0), (6, 12, 6), ramp), "x", 180 * turn + 20)


def save_score(path: str, text: str) -> None:
    canvas = Image.new("L", (6 * len(text) + 2, 12), HOLE)
    pen, font = ImageDraw.Draw(canvas), ImageFont.load_default_imagefont()
    for x, y, colour in [*((x, y, 31) for x in range(3) for y in (-1, 0, 1)), (1, 0, 0)]:
        pen.text((x, y), text, fill=colour, font=font)
    save(path, np.asarray(canvas), (canvas.width // 2, 8))


def build(folder: str) -> None:
    def ages(name: str, count: int, model: Callable[[float], Model], first: int = 0) -> None:
        save_cycle(f"{folder}/{name}", model, count, first)

    for first in (0, 9):
        # The chase camera reaches a collected ring about 8 tics later, so the rest is blank.
        ages("SPRK", 4, glint, first)
        for letter in FRAME_LETTERS[first + 4 : first + 9]:
            save(f"{folder}/SPRK{letter}0", np.full((1, 1), HOLE, dtype=np.uint8), (0, 0))
    ages("CPRK", 4, sparkle)
    ages("SPLH", 9, splash)
    ages("BOM1", 6, lambda age: burst(age, 22))
    ages("BOM2", 7, lambda age: burst(age, 30))
    ages("BOM3", 6, lambda age: burst(age, 26))
    ages("BOM4", 6, lambda age: burst(age, 22, (FOAM, FOAM, SKY)))
    ages("BMNB", 4, lambda age: burst(age, 44))
    ages("DUST", 4, lambda age: puff(age, 5, DUST))
    ages("ADST", 10, lambda age: puff(age, 12, STRAW))
    ages("SMOK", 5, lambda age: puff(age, 9, SMOKE))
    ages("CANG", 1, lambda age: puff(age, 16, VIOLET))
    ages("NSPK", 4, lambda age: star(6 - 4 * age, SPARK, 4))
    ages("SSPK", 3, lambda age: star(4 + 9 * age, SPARK, 4))
    ages("SEED", 3, lambda age: turned(star(5, WHITE, 6), "x", 60 * age))
    ages("FLME", 9, lambda age: flame(age, 0.8 + 1.4 * age))
    ages("SFLM", 6, lambda phase: flame(phase, 0.9))
    ages("FLAM", 8, lambda phase: flame(phase, 1.3))
    ages("FLAM", 4, lambda age: flame(age, 0.3 - 0.16 * age), first=8)
    ages("FBLL", 1, lambda phase: flame(phase, 0.6))
    ages("PUMA", 3, lambda phase: moved(turned(flame(phase, 1.6, EMBER), "x", 180), (0, 0, 30)))
    ages("PUMA", 3, lambda phase: flame(phase, 1.6, EMBER), first=3)
    ages("PUMA", 3, lambda age: puff(age, 6, EMBER), first=6)
    save_frames(f"{folder}/THOK", [blob((0, 0, 16), 16, RECOLOURED)])
    save_frames(f"{folder}/PRTL", [blob((0, 0, 3), 3, WHITE)])
    save_frames(f"{folder}/LHRT", [moved(star(9, PINK), (0, 0, 8))])
    save_frames(f"{folder}/LCKN", [cone((0, 14), (0.2, 9), MINT, 4)])
    save_frames(f"{folder}/FBUB", [moved(facing(hoop(14, 1, FOAM)), (0, 0, 11))])
    popped = moved(around(blob((0, 0, 16), 2, FOAM), "x", 8), (0, 0, 16))
    save_frames(f"{folder}/BUBL", [*map(bubble, (2.5, 4.5, 7, 11, 16)), popped])
    hanging = [blob((0, 0, 15 - size), (2, 2, size), FOAM) for size in (2, 3.5, 5)]
    save_frames(
        f"{folder}/DRIP",
        [*hanging, blob((0, 0, 4), (2, 2, 4), FOAM), hoop(4, 1, FOAM), hoop(8, 0.8, FOAM)],
    )
    save_swaying(
        f"{folder}/WDDB",
        lambda turn: turned(box((0, 0, 0), (1, 3, 12), BARK), "x", 180 * turn + 20),
        8,
    )
    for kind, letter in enumerate(FRAME_LETTERS[:16]):
        save_swaying(f"{folder}/ROI{letter}", partial(rock, kind), 8)
    for name, (ramp, count) in SHIELDS.items():
        ages(name, count, partial(shield, ramp=ramp))
    save_frames(f"{folder}/MAGN", [shield(0, SPARK)], first=12)
    twinkle = [(5, 24, 0), (4, 30, 130), (3, 18, 250)]
    save_swaying(
        f"{folder}/IVSP",
        lambda phase: moved(
            joined(
                turned(
                    moved(star(size + 2 * wave(4 * phase) + 2, SPARK, 4), (0, 0, reach)),
                    "x",
                    start + 360 * phase,
                )
                for size, reach, start in twinkle
            ),
            (0, 0, 24),
        ),
        32,
    )
    for letter, text in zip(FRAME_LETTERS, SCORES, strict=False):
        save_score(f"{folder}/SCOR{letter}0", text)
    ages("LSPL", 8, lambda age: puff(age, 10, EMBER))
    ages("SPLA", 3, lambda age: hoop(3 + 8 * age, 0.8, FOAM))
    ages("WZAP", 4, lambda age: turned(star(7, SPARK, 3), "x", 120 * age))
    ages("FPRT", 1, lambda age: puff(age, 4, FIRE))
    ages("TFOG", 14, lambda age: scaled(sparkle(age), 2))
    bricks = {
        "BRIC": (STONE, 8),
        "GFZD": (BARK, 32),
        "BRIR": (RED, 32),
        "BRIB": (BLUE, 32),
        "BRIY": (YELLOW, 32),
    }
    for name, (ramp, count) in bricks.items():
        save_swaying(f"{folder}/{name}", partial(brick, ramp=ramp), count)

"""The walls and floors of act 2."""

from functools import partial

import numpy as np

from paint import Pixels, Ramp, cells, grid, noise, shade

from .patterns import CLAY, EARTH, FIRE, FRAMES, GOLD, SLATE, boulders, courses

ROCKS = {
    "UMBER": [251, 250, 249, 248, 247, 246, 245, 244, 243, 242, 241],
    "SLATE": [175, 174, 174, 173, 173, 172, 172, 171, 170],
    "MAUVE": [199, 198, 197, 196, 195, 194, 193],
}
"""Each keeps to one ramp of the palette, so that it stays its own colour as the light fades."""


def rock(ramp: Ramp) -> Pixels:
    return shade(ramp, 0.08 + 0.9 * boulders(60, (256, 256), (2, 4)))


def gravel(ramp: Ramp) -> Pixels:
    size = (256, 256)
    return shade(ramp, 0.3 + 0.55 * boulders(62, size, (7, 8)) + 0.03 * noise(64, size, 16))


def flagstones() -> Pixels:
    size = (256, 256)
    x, y = grid(*size)
    chequer = 0.08 * ((x // 64 + y // 64) % 2)
    return shade(EARTH, 0.42 + chequer + courses(65, size, (64, 64), 0) + 0.02 * noise(66, size, 2))


def path() -> Pixels:
    size = (256, 256)
    return shade(ROCKS["MAUVE"], 0.9 + courses(63, size, (64, 64), 32) + 0.03 * noise(66, size, 2))


def ashlar() -> Pixels:
    size = (256, 256)
    return shade(EARTH, 0.46 + courses(67, size, (128, 64), 64) + 0.03 * noise(68, size, 2, 9))


def glyphs() -> Pixels:
    """Ashlar with a painted course of signs, each its own mirror image."""
    x, y = grid(256, 256)
    marks = np.random.default_rng(69).random((8, 6, 3)) > 0.45
    column, row = np.abs(x % 32 - 15.5) // 4, (y - 84) // 4
    mark = marks[(x // 32).astype(int), row.astype(int) % 6, column.astype(int) % 3]
    mark &= (column < 3) & (row >= 0) & (row < 6)
    band = np.where(
        mark,
        shade(GOLD, 0.85 - 0.08 * (y % 4)),
        shade(CLAY, 0.15 + 0.06 * noise(70, (256, 256), 2)),
    )
    from_middle = np.abs(y - 95.5)
    return np.select(
        [from_middle < 22, from_middle < 27], [band, shade(GOLD, 0.8 - 0.1 * (y % 5))], ashlar()
    )


def pillar() -> Pixels:
    size = (64, 128)
    x, y = grid(*size)
    flutes = shade(CLAY, 0.36 + 0.14 * np.sin(x * np.pi / 8) + 0.03 * noise(71, size, 2, 9))
    return np.where(y < 16, shade(GOLD, 0.55 + 0.25 * np.sin(y * np.pi / 4)), flutes)


def band() -> Pixels:
    """A moulding of gold lozenges."""
    x, y = grid(32, 32)
    lozenge = np.abs(x - 15.5) + 1.4 * np.abs(y - 15.5)
    inlay = np.where(lozenge < 12, shade(GOLD, 0.8 - lozenge / 40), np.uint8(62))
    return np.where(np.abs(y - 15.5) > 10, shade(GOLD, 0.8 - 0.07 * (y % 26)), inlay)


def runner() -> Pixels:
    """A mosaic path, 256 wide."""
    size = (256, 256)
    x, y = grid(*size)
    x, y = np.abs(x // 8 * 8 - 124), np.abs(y // 8 * 8 - 124)
    tesserae = 0.35 * courses(72, size, (8, 8), 0)
    is_gold = (np.abs(x - 112) < 8) | (np.abs(x + y - 88) < 4) | (x + y < 28)
    field = np.where(
        (x + y < 88) | (x > 116), shade(CLAY, 0.38 + tesserae), shade(CLAY, 0.14 + tesserae)
    )
    return np.where(is_gold, shade(GOLD, 0.75 + tesserae), field)


def stars() -> Pixels:
    """A painted vault."""
    size = (128, 128)
    x, y = grid(*size)
    dx, dy = np.abs((x + 32 * (y // 64)) % 64 - 31.5), np.abs(y % 64 - 31.5)
    star = np.sqrt(dx) + np.sqrt(dy) < 4.2
    return np.where(star, np.uint8(64), shade(SLATE, 0.65 + 0.06 * noise(73, size, 5)))


def beam() -> Pixels:
    return shade([8, 5, 2, 0], 0.6 + 0.2 * noise(74, (128, 8), 4, 99))


def mist() -> Pixels:
    size = (512, 512)
    return shade([139, 138, 137, 136, 135], 0.5 + 0.17 * noise(75, size, 30, 18))


def lava(frame: int) -> Pixels:
    size = (128, 128)
    tone, edge, _ = cells(76, size, (3, 3), frame / FRAMES)
    edge += 0.04 * noise(77, size, 3)
    return shade(
        FIRE, 0.34 + 0.2 * tone + 0.04 * noise(78, size, 2) + 0.6 * np.exp(-7 * np.abs(edge))
    )


FLATS = {"FLAGS": flagstones, "RUNNER": runner, "STARS": stars, "MIST": mist}
FLATS |= {"PATH": path}
WALLS = {"ASHLAR": ashlar, "GLYPHS": glyphs, "PILLAR": pillar, "BEAM": beam, "BAND": band}
for name, colours in ROCKS.items():
    WALLS[name], FLATS[f"{name}F"] = partial(rock, colours), partial(gravel, colours)

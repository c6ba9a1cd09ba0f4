"""The walls and floors of act 1."""

import numpy as np

from paint import HOLE, Pixels, Ramp, cells, grid, noise, shade

from .patterns import (
    CLAY,
    EARTH,
    FRAMES,
    GLAZE,
    GOLD,
    GRASS,
    MARBLE,
    MOSS,
    SAND,
    SLATE,
    STONE,
    WATER,
    boulders,
    courses,
)


def grass() -> Pixels:
    size = (256, 256)
    blades = noise(1, size, 0.7, 1.3)
    relief = blades - np.roll(blades, 2, axis=0)
    pixels = shade(GRASS, 0.52 + 0.045 * noise(2, size, 14) + 0.05 * relief)
    daisies = (noise(3, size, 0.9) > 3.1) & (noise(4, size, 16) > 0.2)
    return np.where(daisies, np.uint8(81), pixels)


def sand() -> Pixels:
    size = (128, 128)
    ripples = np.sin(grid(*size)[1] * np.pi / 8 + 1.5 * noise(5, size, 9))
    return shade(SAND, 0.62 + 0.08 * ripples + 0.04 * noise(6, size, 0.6))


def paving() -> Pixels:
    size = (256, 256)
    stones = courses(7, size, (64, 64), 32)
    pixels = shade(STONE, 0.8 + stones + 0.02 * noise(8, size, 7) + 0.015 * noise(9, size, 0.6))
    weeds = noise(10, size, 9) + 0.6 * noise(11, size, 1) - 5 * stones > 2.5
    return np.where(weeds, shade(GRASS, 0.4 + 0.15 * noise(12, size, 0.8)), pixels)


def masonry() -> Pixels:
    size = (256, 256)
    stones = courses(13, size, (64, 32), 32)
    stains = 0.03 * noise(14, size, 3, 14) + 0.025 * noise(15, size, 0.6)
    moss = noise(16, size, 13) + 0.4 * noise(17, size, 1.2) - 1.5 * stones > 2
    moss_pixels = shade(MOSS, 0.7 + stones + 0.12 * noise(18, size, 0.8))
    is_brick = grid(*size)[1] // 32 == 5
    brick = shade(CLAY, 0.42 + 0.7 * courses(14, size, (32, 16), 16) + stains)
    return np.select([moss, is_brick], [moss_pixels, brick], shade(STONE, 0.68 + stones + stains))


def cliff() -> Pixels:
    """Rock strata under a lip of turf, tall enough that the turf never repeats."""
    size = (256, 1024)
    x, y = grid(*size)
    tone, edge, facing = cells(19, size, (3, 24))
    strata = 0.05 * noise(20, size, 60, 10) + 0.02 * noise(21, size, 3, 0.7)
    rock = (0.66 + 0.2 * tone + 0.2 * facing + strata) * np.minimum(1, 0.5 + 5 * edge)
    lip = 16 + 9 * np.abs(np.sin(x * np.pi / 32)) + 3 * noise(22, size, 1.2, 200)
    rock -= 0.35 * np.exp(-np.abs(y - lip) / 9)
    turf = 0.68 - 0.45 * (y / lip) ** 2 + 0.07 * noise(23, size, 0.7, 3)
    return np.where(y < lip, shade(GRASS, turf), shade(EARTH, rock))


def column() -> Pixels:
    size = (64, 128)
    x, y = grid(*size)
    flutes = 0.14 * np.sin(x * np.pi / 4) - 0.3 * (y % 64 == 63)
    return shade(MARBLE, 0.72 + flutes + 0.04 * noise(24, size, 2, 9))


def marble() -> Pixels:
    size = (128, 128)
    return shade(MARBLE, 0.78 + courses(25, size, (64, 64), 0) + 0.03 * noise(26, size, 5))


def frieze() -> Pixels:
    """A glazed band of golden waves, between two mouldings."""
    size = (64, 32)
    x, y = grid(*size)
    wave = y - 15.5 - 4.5 * np.sin(x * np.pi / 16)
    band = shade(GLAZE, 0.5 - 0.3 * (y < 8) + 0.06 * noise(27, size, 1))
    band = np.where(np.abs(wave) < 2.2, shade(GOLD, 0.72 - 0.1 * wave), band)
    moulding = shade(MARBLE, 0.95 - 0.1 * (y % 26))
    return np.where((y < 6) | (y >= 26), moulding, band)


def roof() -> Pixels:
    size = (128, 128)
    x, y = grid(*size)
    barrels = 0.2 + 0.4 * np.abs(np.sin(y * np.pi / 16)) + 0.25 * (x % 32) / 32
    return shade(CLAY, barrels + 0.04 * noise(28, size, 4))


def sun_mosaic() -> Pixels:
    """The floor of the exit."""
    size = (256, 256)
    x, y = grid(*size)
    radius, angle = np.hypot(x - 127.5, y - 127.5), np.arctan2(y - 127.5, x - 127.5)
    ray = 52 + 48 * np.abs(angle * 6 / np.pi % 1 * 2 - 1)
    tesserae = 0.4 * courses(29, size, (8, 8), 4)
    is_gold = (radius < 44) | ((radius > 50) & (radius < ray)) | (radius > 108)
    return np.where(is_gold, shade(GOLD, 0.85 + tesserae), shade(GLAZE, 0.6 + tesserae))


def water(frame: int) -> Pixels:
    size = (128, 128)
    _, edge, _ = cells(30, size, (3, 4), frame / FRAMES)
    edge += 0.03 * noise(31, size, 4)
    return shade(WATER, 0.36 + 0.03 * noise(32, size, 9) + 0.42 * np.exp(-11 * np.abs(edge)))


def waterfall(frame: int) -> Pixels:
    size = (128, 128)
    streaks = 0.62 + 0.15 * noise(33, size, 1.3, 14) + 0.08 * noise(34, size, 6, 30)
    return shade(WATER, np.roll(streaks, frame * size[1] // FRAMES, axis=0))


def rock() -> Pixels:
    return shade(EARTH, boulders(40, (256, 256), (3, 5)))


def tiles() -> Pixels:
    size = (64, 64)
    x, y = grid(*size)
    diamond = np.abs(x % 32 - 15.5) + np.abs(y % 32 - 15.5)
    wear = 0.06 * noise(42, size, 1.5)
    glaze = shade(GLAZE, 0.55 + wear - 0.3 * (diamond < 14))
    return np.where(diamond < 10, shade(GOLD, 0.8 + wear - 0.2 * (diamond < 4)), glaze)


def planks() -> Pixels:
    size = (128, 128)
    boards = courses(43, size, (32, 128), 0)
    return shade(EARTH, 0.55 + boards + 0.05 * noise(44, size, 0.6, 14))


def rope() -> Pixels:
    """Posts with two ropes slung between them."""
    x, y = grid(64, 48)
    sag = 5 * np.sin((x - 3) % 64 * np.pi / 64)
    off = np.minimum(np.abs(y - 7 - sag), np.abs(y - 25 - sag))
    ropes = np.where(off < 1.8, shade(SAND, 0.7 - 0.4 * ((x + y) % 4 < 1)), np.uint8(HOLE))
    return np.where(x < 7, shade(EARTH, 0.7 - 0.07 * x + 0.2 * (y < 2)), ropes)


def door() -> Pixels:
    """The way into the grotto."""
    size = (256, 320)
    x, y = grid(*size)
    outside = np.hypot(x - 127.5, np.maximum(130 - y, 0)) - 88
    frame = np.where(
        outside < 14,
        shade(GOLD, 0.9 - 0.03 * outside),
        shade(MARBLE, 0.7 + courses(45, size, (64, 64), 0)),
    )
    return np.where(outside < 0, shade(SLATE, 0.45 + outside / 90), frame)


def haze(ramp: Ramp) -> Pixels:
    """Far-off land, for the skybox."""
    return shade(ramp, 0.5 + 0.16 * noise(46, (128, 128), 3) + 0.1 * noise(47, (128, 128), 0.8))


FLATS = {"GRASS": grass, "SAND": sand, "PAVING": paving, "ROOF": roof, "SUN": sun_mosaic}
FLATS |= {"TILES": tiles, "PLANKS": planks}
FLATS |= {"WOODS": lambda: haze([142, 141, 141]), "CRAGS": lambda: haze([146, 145, 145])}
FLATS |= {"SNOW": lambda: haze([128, 0, 0])}
WALLS = {"CLIFF": cliff, "BLOCKS": masonry, "COLUMN": column, "MARBLE": marble, "WAVES": frieze}
WALLS |= {"ROCK": rock, "ROPE": rope, "DOOR": door}

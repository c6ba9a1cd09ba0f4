"""The walls, floors and sky of the built-in level."""

import numpy as np

from paint import GAME, Field, Pixels, cells, grid, noise, save, shade

GRASS = [107, 106, 105, 104, 103, 102, 101, 100, 99, 190, 189]
EARTH = [237, 235, 233, 231, 229, 227, 225, 224, 223, 222, 221, 220, 219]
STONE = [250, 248, 246, 244, 243, 242, 241, 240, 86, 85, 85, 84]
MARBLE = [247, 245, 243, 241, 240, 8, 6, 5, 4, 3, 2, 1]
SAND = [243, 87, 241, 86, 85, 84, 83]
MOSS = [95, 94, 93, 92, 191, 190]
GLAZE = [138, 143, 142, 141, 140, 120]
GOLD = [69, 68, 67, 66, 65, 64, 83, 81]
CLAY = [63, 61, 60, 59, 58, 57, 56, 55, 53, 52]
WATER = [136, 135, 134, 133, 132, 131, 130, 129, 128, 0]
FRAMES = 8


def courses(seed: int, size: tuple[int, int], block: tuple[int, int], stagger: int) -> Field:
    """The brightness of dressed blocks, about 0: worn joints, and edges lit from the top left."""
    x, y = grid(*size)
    row = y // block[1]
    x = (x + stagger * (row % 2)) % size[0]
    tones = np.random.default_rng(seed).normal(0, 0.05, (size[1], size[0]))
    wear = 0.6 * noise(seed, size, 2)
    before = np.minimum(x % block[0], y % block[1]) + wear
    after = np.minimum(-x % block[0], -y % block[1]) + wear
    bevel = np.select([after < 1, after < 3, before < 3], [-0.42, -0.15, 0.16], 0)
    return np.asarray(tones[row.astype(int), (x // block[0]).astype(int)] + bevel)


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
    return np.where(moss, moss_pixels, shade(STONE, 0.74 + stones + stains))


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


def sky() -> Pixels:
    """One full turn: cumulus over far ridges, and the sea below the horizon."""
    width, height = 1024, 768
    x, y = grid(width, height)
    up = height / 2 - y
    weave = (y % 2 - 0.5) * 0.016
    pixels = shade([135, 134, 133, 132, 131, 130, 129, 128], 1 - np.abs(up / 260) ** 0.6 + weave)

    random = np.random.default_rng(35)
    for number in range(16):
        middle, base = 64 * number + random.uniform(-20, 20), random.uniform(26, 120)
        spread = 14 + 0.22 * base
        for along in random.permutation(np.linspace(-1, 1, 13)):
            radius = spread * (0.42 - 0.27 * abs(along)) * random.uniform(0.7, 1.2)
            dx = ((x - middle - along * spread + width / 2) % width - width / 2) / radius / 1.25
            dy = (up - base - radius * random.uniform(0, 0.9)) / radius
            puff = (dx**2 + dy**2 < 1) & (up > base)
            light = 0.45 + 0.25 * dy - 0.15 * dx + (up - base) / spread
            pixels = np.where(puff, shade([145, 144, 128, 0, 0], light), pixels)

    for seed, peak, ramp in [(36, 30, [133, 132]), (37, 13, [135, 134])]:
        line = peak * (1.2 - 0.7 * np.abs(noise(seed, (width, 1), 26)))
        line += 0.9 * noise(seed, (width, 1), 2)
        facing = noise(seed, (width, height), 4, 6) + 2 * (up / line - 0.6)
        pixels = np.where(up < line, shade(ramp, 0.5 + facing), pixels)
    sea = 0.55 - np.sqrt(np.abs(up)) / 30 + 0.04 * noise(38, (width, height), 7, 0.6)
    return np.where(up < -2, shade(WATER, np.maximum(sea, 0.15)), pixels)


def build() -> None:
    flats = {"GRASS": grass, "SAND": sand, "PAVING": paving, "ROOF": roof, "SUN": sun_mosaic}
    walls = {"CLIFF": cliff, "BLOCKS": masonry, "COLUMN": column, "MARBLE": marble, "WAVES": frieze}
    for folder, makers in [("Flats", flats), ("Textures", walls)]:
        for name, make in makers.items():
            save(f"{folder}/OH{name}", make())
    for frame in range(FRAMES):
        save(f"Flats/OHWATER{frame + 1}", water(frame))
        save(f"Textures/OHFALL{frame + 1}", waterfall(frame))
    save("Textures/SKY1", sky())
    (GAME / "ANIMDEFS").write_text(
        f"Flat OHWATER1 Range OHWATER{FRAMES} Tics 5\nTexture OHFALL1 Range OHFALL{FRAMES} Tics 2\n"
    )

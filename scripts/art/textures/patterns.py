"""Ramps and patterns that several textures share."""

import numpy as np

from paint import Field, cells, grid, noise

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
SLATE = [254, 175, 174, 173, 172, 171]
STEEL = [28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 7]
FIRE = [46, 44, 41, 60, 57, 54, 53, 51, 64, 72, 81]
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


def boulders(seed: int, size: tuple[int, int], counts: tuple[int, int]) -> Field:
    """The brightness of cracked rock, about 0.6."""
    tone, edge, facing = cells(seed, size, counts)
    grain = 0.04 * noise(seed, size, 9, 3) + 0.025 * noise(seed + 1, size, 0.7)
    return np.asarray((0.64 + 0.2 * tone + 0.24 * facing + grain) * np.minimum(1, 0.5 + 6 * edge))


def polar_grid(size: int) -> tuple[Field, Field]:
    """Each pixel's distance and angle from the middle of a square."""
    x, y = (axis - (size - 1) / 2 for axis in grid(size, size))
    return np.hypot(x, y), np.arctan2(y, x)

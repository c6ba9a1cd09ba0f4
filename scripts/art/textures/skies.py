"""Skies. Each is one full turn, with the horizon across its middle."""

import numpy as np

from paint import Field, Pixels, Ramp, grid, noise, shade

from .patterns import WATER

SIZE = (1024, 768)


def day() -> Pixels:
    """Cumulus over far ridges, and the sea below the horizon."""
    width, height = SIZE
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


def banks(seed: int, ramp: Ramp, glow: Field) -> Pixels:
    """Banks of cloud, lit from below, over a brightness for each pixel."""
    _, y = grid(*SIZE)
    cloud = noise(seed, SIZE, 34, 7) + 0.35 * noise(seed + 1, SIZE, 7, 2.5)
    lining = cloud - np.roll(cloud, -4, axis=0)
    above = np.clip((SIZE[1] / 2 - y) / 30, 0, 1)
    return shade(ramp, glow + above * (0.13 * lining - 0.05 * cloud) + (y % 2 - 0.5) * 0.02)


def altitude() -> Field:
    return np.abs(SIZE[1] / 2 - grid(*SIZE)[1]) / 260


def night() -> Pixels:
    stars = noise(50, SIZE, 0.4) > 3.1
    return np.where(stars, np.uint8(144), shade([175, 174, 173], 1 - altitude()))


def storm() -> Pixels:
    return banks(51, [254, 175, 175, 174, 173, 172, 171, 170], 0.72 - 0.6 * altitude() ** 0.6)


def dawn() -> Pixels:
    ramp = [172, 171, 170, 193, 192, 202, 210, 209, 50, 49, 83, 81]
    return banks(51, ramp, 1 - 0.95 * altitude() ** 0.7)


SKIES = [day, night, storm, dawn]

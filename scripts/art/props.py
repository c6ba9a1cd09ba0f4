"""Rings, sparkles, springs and plants, under the sprite names that maps expect."""

import numpy as np

from paint import Ramp
from sculpt import Model, blob, circle, moved, save_frames, save_rotations, tube, turned

GOLD = [69, 67, 66, 65, 64, 73, 72, 80]
STEEL = [26, 20, 15, 11, 7, 3]
SPARK = [64, 72, 81, 0, 0]
LEAF = [109, 108, 107, 106, 105, 103, 102, 190, 189]
BARK = [238, 235, 232, 229, 226, 223]
YELLOW = [70, 67, 65, 74, 73, 72, 82]
RED = [47, 43, 40, 37, 35, 34, 32]
BLUE = [159, 156, 153, 150, 148, 147, 146]
PINK = [207, 205, 203, 202, 201, 200]
FOAM = [133, 130, 129, 128, 0]
DUST = [8, 6, 4, 2, 0]
FIRE = [54, 52, 50, 64, 73, 72, 81]
RECOLOURED = [108, 106, 104, 102, 100, 98, 96]
SPRING_HEIGHTS = [9, 14, 20, 26, 32]


def ring(turn: float) -> Model:
    band = turned(tube(circle(11), (3, 3), GOLD), "y", 90)
    return moved(turned(band, "z", 360 * turn), (0, 0, 14))


def coin(turn: float) -> Model:
    face = blob((0, 0, 0), (2, 11, 11), GOLD) + blob((0, 0, 0), (3.5, 4, 4), GOLD)
    return ring(turn) + moved(turned(face, "z", 360 * turn), (0, 0, 14))


def sparkle(age: float) -> Model:
    """Stars that fly apart and shrink as `age` goes from 0 to 1."""
    size = 1.5 + 3 * (1 - age)
    star = blob((0, 0, 0), (1, size, 0.8), SPARK) + blob((0, 0, 0), (1, 0.8, size), SPARK)
    places = circle(9 + 12 * age, steps=5)[1:]
    return [part for y, z, _ in places for part in moved(star, (0, z, 14 + y))]


def splash(age: float) -> Model:
    """A crown of drops that rise and fall as `age` goes from 0 to 1."""
    rim = circle(10 + 20 * age, steps=9)[1:]
    height, size = 2 + 90 * age * (1 - age), 3.5 - 2 * age
    drops = [
        blob((x, y, height * (0.6 + 0.2 * (n % 3))), size, FOAM) for n, (x, y, _) in enumerate(rim)
    ]
    return tube(circle(8 + 18 * age), (size / 2, size / 2), FOAM) + [p for d in drops for p in d]


def bubble(radius: float) -> Model:
    return blob((0, 0, radius), radius, FOAM)


def spring(height: float, ramp: Ramp) -> Model:
    coil = circle(10, turns=2.5, steps=12)
    coil[:, 2] = np.linspace(3, height, len(coil))
    pad = blob((0, 0, height + 3), (19, 19, 5), ramp) + blob((0, 0, height + 6), (9, 9, 3), DUST)
    return blob((0, 0, 2), (17, 17, 3), STEEL) + tube(coil, (1.6, 1.6), STEEL) + pad


def tilted_spring(height: float, ramp: Ramp) -> Model:
    foot = blob((-6, 0, 3), (13, 13, 8), STEEL)
    return foot + moved(turned(spring(height, ramp), "y", 45), (-5, 0, 10))


def clumps(seed: int, radii: tuple[float, float], count: int, size: float, ramp: Ramp) -> Model:
    """Round tufts, scattered over an ellipsoid of this width and height."""
    directions = np.random.default_rng(seed).normal(size=(count, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    places = directions * (radii[0], radii[0], radii[1])
    return [part for at in places for part in blob(at, (size, size, 0.75 * size), ramp)]


def tree(fruit: Ramp | None) -> Model:
    parts = tube([(0, 0, 4), (0, 4, 30), (0, -2, 60), (0, 2, 90), (0, 0, 130)], (10, 5), BARK)
    for seed, (y, z, width) in enumerate([(-42, 118, 30), (44, 128, 32), (0, 164, 44)]):
        parts += tube([(0, 0, 66), (0, 0.6 * y, 88), (0, y, z)], (5, 3), BARK)
        crown = blob((0, 0, 0), (width, width, 20), LEAF) + clumps(seed, (width, 20), 60, 11, LEAF)
        if fruit:
            crown += clumps(seed + 9, (width + 9, 26), 16, 3.5, fruit)
        parts += moved(crown, (0, y, z))
    return parts


def bush(berries: Ramp | None) -> Model:
    parts = blob((0, 0, 0), (22, 22, 10), LEAF) + clumps(4, (22, 9), 50, 8, LEAF)
    return moved(parts + (clumps(5, (28, 13), 22, 2.4, berries) if berries else []), (0, 0, 13))


def flower(sway: float) -> Model:
    petals = [part for y, z, _ in circle(6.5, steps=6) for part in blob((0, y, z), 4, PINK)]
    bloom = moved(petals + blob((3, 0, 0), 3.5, YELLOW), (2, 0, 30))
    leaves = blob((0, 5, 9), (2, 5, 2), LEAF) + blob((0, -5, 14), (2, 5, 2), LEAF)
    stalk = tube([(0, 0, 0), (0, 1, 10), (0, -1, 20), (0, 0, 30)], (1.2, 1), LEAF)
    return turned(bloom + leaves + stalk, "x", 7 * np.sin(2 * np.pi * sway))


def flame(phase: float, size: float = 1) -> Model:
    """Tongues of fire, which lick to and fro once as `phase` goes from 0 to 1."""
    parts = blob((0, 0, 6 * size), 6 * size, FIRE)
    for tongue, (y, height) in enumerate([(-3, 15), (0, 24), (3, 17)]):
        sway = 2.5 * np.sin(2 * np.pi * (phase + tongue / 3))
        path = np.array([(0, y, 6), (0, y - sway, 0.65 * height), (0, y + sway, height + sway)])
        parts += tube(path * size, (4 * size, 0.6), FIRE)
    return parts


def torch(phase: float) -> Model:
    pole = tube([(0, 0, z) for z in range(5, 60, 6)], (3, 2), STEEL)
    stand = blob((0, 0, 5), (10, 10, 4), STEEL) + pole
    return stand + blob((0, 0, 61), (10, 10, 5), STEEL) + moved(flame(phase), (0, 0, 63))


def build() -> None:
    save_frames("Sprites/fire/CTRC", [torch(n / 4) for n in range(4)])
    embers = [flame(n / 4, 0.3 - 0.04 * n) for n in range(4)]
    save_frames("Sprites/fire/FLAM", [*(flame(n / 8, 1.3) for n in range(8)), *embers])
    save_frames("Sprites/ring/RING", [ring(n / 48) for n in range(24)])
    save_frames("Sprites/ring/COIN", [coin(n / 6) for n in range(3)])
    save_frames("Sprites/effects/SPRK", [sparkle(n % 9 / 9) for n in range(18)])
    save_frames("Sprites/effects/THOK", [blob((0, 0, 16), 16, RECOLOURED)])
    save_frames("Sprites/effects/SPLH", [splash(n / 9) for n in range(9)])
    burst = [
        part for y, z, _ in circle(16, steps=8)[1:] for part in moved(bubble(2), (0, y, z + 14))
    ]
    save_frames("Sprites/effects/BUBL", [*map(bubble, (2.5, 4.5, 7, 11, 16)), burst])
    puffs = [moved(clumps(n, (2 + n, 2 + n), 6, 5 - n, DUST), (0, 0, 6)) for n in range(4)]
    save_frames("Sprites/effects/DUST", puffs)
    for letter, ramp in {"Y": YELLOW, "R": RED, "B": BLUE}.items():
        save_frames(f"Sprites/springs/SPR{letter}", [spring(h, ramp) for h in SPRING_HEIGHTS])
        tilted = [tilted_spring(h, ramp) for h in SPRING_HEIGHTS]
        save_rotations(f"Sprites/springs/{letter}SPR", tilted)
    save_frames("Sprites/plants/TRE1", [tree(None), tree(RED), tree(PINK)])
    save_frames("Sprites/plants/BUS1", [bush(RED)])
    save_frames("Sprites/plants/BUS2", [bush(None)])
    save_frames("Sprites/plants/FWR1", [flower(n / 8) for n in range(8)])

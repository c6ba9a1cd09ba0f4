"""Parts that many objects share."""

import numpy as np

from paint import Ramp
from sculpt import Model, around, blob, box, circle, cone, joined, moved, paired, tube, turned

from .ink import BLACK, FIRE, IRON, STEEL, WHITE


def wave(phase: float) -> float:
    return float(np.sin(2 * np.pi * phase))


def hoop(radius: float, thickness: float, ramp: Ramp) -> Model:
    """Lies flat, round the z axis."""
    return tube(circle(radius), (thickness, thickness), ramp)


def facing(model: Model) -> Model:
    """Tips a model over, so that its top is its front."""
    return turned(model, "y", 90)


def star(radius: float, ramp: Ramp, points: int = 5) -> Model:
    return around(cone((0, radius), (radius * 0.36, 0.1), ramp, 4), "x", points)


def gem(radius: float, height: float, ramp: Ramp) -> Model:
    waist = 0.65 * height
    crown = cone((waist, height), (radius, 0.5 * radius), ramp, 6)
    return turned(cone((0, waist), (0.1, radius), ramp, 6) + crown, "z", 15)


def eyes(at: tuple[float, float, float], size: float) -> Model:
    return paired(
        moved(blob((0, 0, 0), size, WHITE) + blob((0.6 * size, 0, 0), 0.6 * size, BLACK), at)
    )


def clumps(seed: int, radii: tuple[float, float], count: int, size: float, ramp: Ramp) -> Model:
    """Round tufts, scattered over an ellipsoid of this width and height."""
    directions = np.random.default_rng(seed).normal(size=(count, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    places = directions * (radii[0], radii[0], radii[1])
    return joined(blob(at, (size, size, 0.75 * size), ramp) for at in places)


def flame(phase: float, size: float = 1, ramp: Ramp = FIRE) -> Model:
    """Tongues of fire, which lick to and fro once as `phase` goes from 0 to 1."""
    parts = blob((0, 0, 6 * size), 6 * size, ramp)
    for tongue, (y, height) in enumerate([(-3, 15), (0, 24), (3, 17)]):
        sway = 2.5 * wave(phase + tongue / 3)
        path = np.array([(0, y, 6), (0, y - sway, 0.65 * height), (0, y + sway, height + sway)])
        parts += tube(path * size, (4 * size, 0.6), ramp)
    return parts


def spiked(radius: float, ramp: Ramp, spikes: Ramp, turn: float = 0) -> Model:
    """A ball round the origin, whose spikes reach half as far again."""
    spike = cone((0.8 * radius, 1.5 * radius), (0.32 * radius, 0.1), spikes, 8)
    crown = around(spike, "x", 8, 45 * turn) + around(
        turned(spike, "y", 50), "x", 4, 90 * turn + 22
    )
    return blob((0, 0, 0), radius, ramp) + crown


def panel(width: float, height: float, ramp: Ramp, bottom: float = 0) -> Model:
    """A thin sheet that faces the viewer."""
    return box((0, 0, bottom + height / 2), (1, width / 2, height / 2), ramp)


def wheel(radius: float, turn: float = 0) -> Model:
    """Round the origin, with its axle towards the viewer."""
    spoke = box((0, 0, radius / 2), (1, radius / 9, radius / 2), STEEL)
    return facing(hoop(radius, radius / 5, IRON)) + around(spoke, "x", 4, 90 * turn)

"""Draws models made of ellipsoids as cel-shaded sprites.

A model faces +x, with +y to its left and +z up, in map units.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from paint import HOLE, Field, Pixels, Ramp, save, shade

Point = Sequence[float] | Field
LIGHT = np.array([0.62, -0.42, 0.66])
"""Towards the light, as the camera sees it: nearer, to the right, up."""
SPRITE_LIFT = 4
"""The engine draws every sprite this many pixels above its origin."""


@dataclass(frozen=True)
class Blob:
    """An ellipsoid: the unit sphere, multiplied by `axes` and moved to `centre`."""

    centre: Field
    axes: Field
    ramp: Ramp


Model = list[Blob]


def blob(centre: Point, radii: float | Point, ramp: Ramp) -> Model:
    return [Blob(np.array(centre, dtype=float), np.eye(3) * radii, ramp)]


def tube(points: Iterable[Point], radii: tuple[float, float], ramp: Ramp) -> Model:
    """A limb through the points, tapering from one radius to the other."""
    path = [at for a, b in pairwise(points) for at in np.linspace(a, b, 8)]
    sizes = np.linspace(*radii, len(path))
    return [Blob(at, np.eye(3) * size, ramp) for at, size in zip(path, sizes, strict=True)]


def circle(radius: float, turns: float = 1, steps: int = 24) -> Field:
    """Points round the z axis."""
    angles = np.linspace(0, 2 * np.pi * turns, round(steps * turns) + 1)
    return np.asarray(radius * np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1))


def moved(model: Model, by: Point) -> Model:
    return [Blob(part.centre + by, part.axes, part.ramp) for part in model]


def turned(model: Model, axis: str, degrees: float, about: Point = (0, 0, 0)) -> Model:
    """Anticlockwise about the axis: a positive turn about y leans the model forwards."""
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    turn = np.eye(3)
    turn[[first, second], [first, second]] = cosine
    turn[first, second], turn[second, first] = -sine, sine
    return [Blob(turn @ (p.centre - about) + about, turn @ p.axes, p.ramp) for p in model]


def draw(model: Model, scale: float) -> tuple[Pixels, tuple[int, int]]:
    """The model from the front and slightly above, and where its origin is in the picture."""
    model = turned(model, "y", 8)
    reach = np.array([np.linalg.norm(part.axes, axis=1) for part in model])
    centres = np.array([part.centre for part in model])
    starts = np.floor((centres - reach) * scale).astype(int) - 1
    ends = np.ceil((centres + reach) * scale).astype(int) + 1
    left, top = starts[:, 1].min(), ends[:, 2].max()
    depth = np.full((top - starts[:, 2].min(), ends[:, 1].max() - left), -1e9)
    pixels = np.full(depth.shape, HOLE, dtype=np.uint8)
    ink = pixels.copy()

    for part, start, end in zip(model, starts, ends, strict=True):
        window = np.s_[top - end[2] : top - start[2], start[1] - left : end[1] - left]
        y, z = np.meshgrid(np.arange(start[1], end[1]) + 0.5, np.arange(end[2], start[2], -1) - 0.5)
        near, light = trace(part, y / scale, z / scale)
        wins = near > depth[window]
        depth[window][wins] = near[wins]
        pixels[window][wins] = shade(part.ramp[1:], light)[wins]
        ink[window][wins] = part.ramp[0]

    # Outline whatever stands clear of its background, in its own darkest colour.
    for shift in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
        edge = np.roll(depth, shift, axis=(0, 1)) > depth + 3.5 + 3 / scale
        pixels[edge] = np.roll(ink, shift, axis=(0, 1))[edge]
    return pixels, (int(-left), int(top) - SPRITE_LIFT)


def trace(part: Blob, y: Field, z: Field) -> tuple[Field, Field]:
    """For rays along x: where each meets the near side of the blob, and the light there."""
    inverse = np.linalg.inv(part.axes)
    start = (np.stack([0 * y, y, z], axis=-1) - part.centre) @ inverse.T
    ray = inverse[:, 0]
    half = start @ ray
    room = half**2 - (ray @ ray) * ((start**2).sum(axis=-1) - 1)
    x = (np.sqrt(np.maximum(room, 0)) - half) / (ray @ ray)
    normal = (start + x[..., None] * ray) @ inverse
    light = normal @ LIGHT / np.linalg.norm(normal, axis=-1)
    return np.where(room > 0, x, -np.inf), 0.34 + 0.58 * light


def frame_letter(frame: int) -> str:
    return chr(ord("A") + frame)


def save_frames(path: str, frames: Iterable[Model], scale: float = 1) -> None:
    """Frames that look the same from every side."""
    for number, model in enumerate(frames):
        save(f"{path}{frame_letter(number)}0", *draw(model, scale))


def save_rotations(path: str, frames: Iterable[Model], scale: float = 1) -> None:
    """Frames from eight sides, three of them mirror images."""
    for number, model in enumerate(frames):
        letter = frame_letter(number)
        for side in range(1, 6):
            mirror = f"{letter}{10 - side}" if 1 < side < 5 else ""
            view = turned(model, "z", -45 * (side - 1))
            save(f"{path}{letter}{side}{mirror}", *draw(view, scale))

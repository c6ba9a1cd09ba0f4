"""Draws models made of ellipsoids, boxes and cones as cel-shaded sprites.

A model faces +x, with +y to its left and +z up, in map units.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from paint import HOLE, Field, Pixels, Ramp, save, shade

Point = Sequence[float] | Field
LIGHT = np.array([0.62, -0.42, 0.66])
"""Towards the light, as the camera sees it: nearer, to the right, up."""
EVEN_LIGHT = np.array([0.68, 0, 0.73])
FRAME_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
SPRITE_LIFT = 4
"""The engine draws every sprite this many pixels above its origin."""


@dataclass(frozen=True)
class Blob:
    """A unit shape, multiplied by `axes` and moved to `centre`."""

    centre: Field
    axes: Field
    ramp: Ramp
    faces: Field | None = None
    """The shape is all `p` with `face @ p <= 1` for each face, or else a sphere."""


Model = list[Blob]


def blob(centre: Point, radii: float | Point, ramp: Ramp) -> Model:
    return [Blob(np.array(centre, dtype=float), np.eye(3) * radii, ramp)]


def box(centre: Point, radii: float | Point, ramp: Ramp) -> Model:
    faces = np.concatenate([np.eye(3), -np.eye(3)])
    return [Blob(np.array(centre, dtype=float), np.eye(3) * radii, ramp, faces)]


def cone(
    heights: tuple[float, float], radii: tuple[float, float], ramp: Ramp, sides: int = 20
) -> Model:
    """Stands on the z axis, with one radius at each of two heights."""
    (low, high), widest = heights, max(radii)
    walls = circle(1, steps=sides)[1:] + (0, 0, (radii[0] - radii[1]) / 2 / widest)
    faces = np.concatenate([walls * widest / np.mean(radii), [(0, 0, 1), (0, 0, -1)]])
    axes = np.diag([widest, widest, (high - low) / 2]).astype(float)
    return [Blob(np.array([0, 0, (low + high) / 2]), axes, ramp, faces)]


def tube(points: Iterable[Point], radii: tuple[float, float], ramp: Ramp) -> Model:
    """A limb through the points, tapering from one radius to the other."""
    path = []
    for a, b in pairwise(points):
        steps = 2.5 * np.linalg.norm(np.subtract(a, b)) / np.mean(radii)
        path += list(np.linspace(a, b, 2 + int(steps)))
    sizes = np.linspace(*radii, len(path))
    return [Blob(at, np.eye(3) * size, ramp) for at, size in zip(path, sizes, strict=True)]


def circle(radius: float, turns: float = 1, steps: int = 24) -> Field:
    """Points round the z axis."""
    angles = np.linspace(0, 2 * np.pi * turns, round(steps * turns) + 1)
    return np.asarray(radius * np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1))


def moved(model: Model, by: Point) -> Model:
    return [replace(part, centre=part.centre + by) for part in model]


def scaled(model: Model, by: float | Point) -> Model:
    stretch = np.eye(3) * by
    return [replace(p, centre=stretch @ p.centre, axes=stretch @ p.axes) for p in model]


def joined(models: Iterable[Model]) -> Model:
    return [part for model in models for part in model]


def paired(model: Model) -> Model:
    """The model and its mirror image on the other side."""
    return model + scaled(model, (1, -1, 1))


def around(model: Model, axis: str, count: int, start: float = 0) -> Model:
    """Copies spaced evenly about an axis, from an angle in degrees."""
    return joined(turned(model, axis, start + 360 * n / count) for n in range(count))


def turned(model: Model, axis: str, degrees: float, about: Point = (0, 0, 0)) -> Model:
    """Anticlockwise about the axis: a positive turn about y leans the model forwards."""
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    turn = np.eye(3)
    turn[[first, second], [first, second]] = cosine
    turn[first, second], turn[second, first] = -sine, sine
    return [replace(p, centre=turn @ (p.centre - about) + about, axes=turn @ p.axes) for p in model]


def draw(model: Model, scale: float, lamp: Field = LIGHT) -> tuple[Pixels, tuple[int, int]]:
    """The model from the front and slightly above, and where its origin is in the picture."""
    model = turned(model, "y", 8)
    reach = np.array([reach_of(part) for part in model])
    centres = np.array([part.centre for part in model])
    starts = np.floor((centres - reach) * scale).astype(int) - 1
    ends = np.ceil((centres + reach) * scale).astype(int) + 1
    left, top = starts[:, 1].min(), ends[:, 2].max()
    depth = np.full((top - starts[:, 2].min(), ends[:, 1].max() - left), -1e9)
    pixels = np.full(depth.shape, HOLE, dtype=np.uint8)
    ink, owner = pixels.copy(), np.full(depth.shape, -1)

    for number, (part, start, end) in enumerate(zip(model, starts, ends, strict=True)):
        window = np.s_[top - end[2] : top - start[2], start[1] - left : end[1] - left]
        y, z = np.meshgrid(np.arange(start[1], end[1]) + 0.5, np.arange(end[2], start[2], -1) - 0.5)
        near, normal = trace(part, y / scale, z / scale)
        light = 0.34 + 0.58 * normal @ lamp / np.linalg.norm(normal, axis=-1)
        wins = near > depth[window]
        depth[window][wins] = near[wins]
        pixels[window][wins] = shade(part.ramp[1:], light)[wins]
        ink[window][wins], owner[window][wins] = part.ramp[0], number

    # Outline whatever stands clear of its background, in its own darkest colour.
    for shift in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
        edge = np.roll(depth, shift, axis=(0, 1)) > depth + 3.5 + 3 / scale
        edge &= np.roll(owner, shift, axis=(0, 1)) != owner
        pixels[edge] = np.roll(ink, shift, axis=(0, 1))[edge]
    rows, columns = (np.flatnonzero((pixels != HOLE).any(axis=axis)) for axis in (1, 0))
    pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return pixels, (int(-left - columns[0]), int(top - rows[0]) - SPRITE_LIFT)


def reach_of(part: Blob) -> Field:
    """How far the part may extend along each axis."""
    if part.faces is None:
        return np.asarray(np.linalg.norm(part.axes, axis=1))
    return np.asarray(1.2 * np.abs(part.axes).sum(axis=1))


def trace(part: Blob, y: Field, z: Field) -> tuple[Field, Field]:
    """For rays along x: where each meets the near side of the part, and the normal there."""
    inverse = np.linalg.inv(part.axes)
    start = (np.stack([0 * y, y, z], axis=-1) - part.centre) @ inverse.T
    ray = inverse[:, 0]
    if part.faces is None:
        half = start @ ray
        room = half**2 - (ray @ ray) * ((start**2).sum(axis=-1) - 1)
        x = (np.sqrt(np.maximum(room, 0)) - half) / (ray @ ray)
        return np.where(room > 0, x, -np.inf), (start + x[..., None] * ray) @ inverse
    rate = part.faces @ ray + 1e-9
    meets = (1 - start @ part.faces.T) / rate
    fronts = np.where(rate > 0, meets, np.inf)
    x, back = fronts.min(axis=-1), np.where(rate > 0, -np.inf, meets).max(axis=-1)
    return np.where(x > back, x, -np.inf), part.faces[fronts.argmin(axis=-1)] @ inverse


def save_frames(path: str, frames: Iterable[Model], scale: float = 1, first: int = 0) -> None:
    """Frames that look the same from every side."""
    for number, model in enumerate(frames, first):
        save(f"{path}{FRAME_LETTERS[number]}0", *draw(model, scale))


def save_cycle(path: str, pose: Callable[[float], Model], count: int, first: int = 0) -> None:
    """Frames that look the same from every side, for phases from 0 up to 1."""
    save_frames(path, (pose(number / count) for number in range(count)), first=first)


def save_swaying(path: str, pose: Callable[[float], Model], count: int, first: int = 0) -> None:
    """A cycle from phase 0 to 1 whose second half is the mirror image of its first."""
    letters = FRAME_LETTERS[first : first + count]
    half = (count + 1) // 2
    for number, letter in enumerate(letters[:half]):
        mirror = "".join(f"{other}0" for other in letters[number + half :][:1])
        save(f"{path}{letter}0{mirror}", *draw(pose(number / count), 1, EVEN_LIGHT))


def save_rotations(path: str, frames: Iterable[Model], scale: float = 1) -> None:
    """Frames from eight sides, three of them mirror images."""
    for letter, model in zip(FRAME_LETTERS, frames, strict=False):
        for side in range(1, 6):
            mirror = f"{letter}{10 - side}" if 1 < side < 5 else ""
            view = turned(model, "z", -45 * (side - 1))
            save(f"{path}{letter}{side}{mirror}", *draw(view, scale))

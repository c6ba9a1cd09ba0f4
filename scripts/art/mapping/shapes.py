"""Outlines and sloping planes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Polygon, box

Spot = tuple[float, float]
Place = tuple[float, float, float]


@dataclass(frozen=True)
class Slope:
    """A plane: how much it rises for each unit east and north, and its height at the origin."""

    east: float
    north: float
    base: float

    def at(self, spot: Spot) -> float:
        return self.east * spot[0] + self.north * spot[1] + self.base

    def __add__(self, rise: float) -> "Slope":
        return Slope(self.east, self.north, self.base + rise)


Height = int | Slope
Facets = Iterable[tuple[Polygon, Slope]]


def height_at(height: Height, spot: Spot) -> float:
    return height.at(spot) if isinstance(height, Slope) else height


def ramp(start: Place, end: Place) -> Slope:
    """The plane that is steepest straight from one place to the other."""
    dx, dy, dz = (b - a for a, b in zip(start, end, strict=True))
    east, north = (dz * d / (dx**2 + dy**2) for d in (dx, dy))
    return Slope(east, north, start[2] - east * start[0] - north * start[1])


def facet(*corners: Place) -> tuple[Polygon, Slope]:
    flat = [(round(x), round(y)) for x, y, _ in corners]
    terms = np.linalg.solve([(*at, 1) for at in flat], [z for _, _, z in corners])
    return Polygon(flat), Slope(*(round(float(term), 5) for term in terms))


def polar(at: Spot, distance: float, degrees: float) -> Spot:
    angle = math.radians(degrees)
    return round(at[0] + distance * math.cos(angle)), round(at[1] + distance * math.sin(angle))


def square(at: Spot, half: float, half_y: float | None = None) -> Polygon:
    half_y = half_y or half
    return box(at[0] - half, at[1] - half_y, at[0] + half, at[1] + half_y)


def disc(at: Spot, radius: float, sides: int = 8) -> Polygon:
    return Polygon([polar(at, radius, (n + 0.5) * 360 / sides) for n in range(sides)])


def strip(path: Sequence[Spot], width: float) -> Polygon:
    return LineString(path).buffer(width / 2, cap_style="flat", join_style="mitre")


def dice(at: Spot) -> np.random.Generator:
    """Random numbers that are always the same for the same place."""
    return np.random.default_rng(abs(int(at[0] * 7 + at[1])))


def crag(at: Spot, radii: Spot, sides: int = 11) -> Polygon:
    """An uneven oval."""
    random = dice(at)
    angles = (np.arange(sides) + random.uniform(-0.25, 0.25, sides)) * 2 * np.pi / sides
    rim = np.stack([np.cos(angles), np.sin(angles)], axis=1) * random.uniform(0.9, 1.1, (sides, 1))
    return Polygon(np.round(rim * radii + at))


def rough(shape: Polygon, step: float = 300, depth: float = 50) -> Polygon:
    """The shape with a ragged edge."""
    edge = shape.exterior
    along = np.linspace(0, edge.length, round(edge.length / step), endpoint=False)
    rim = shapely.get_coordinates(edge.interpolate(along))
    return Polygon(np.round(rim + dice(rim[0]).uniform(-depth, depth, rim.shape)))


def smooth(path: Sequence[Sequence[float]]) -> list[tuple[float, ...]]:
    """The path with its corners cut off."""
    cuts = [a + (b - a) * share for a, b in pairwise(np.array(path)) for share in (0.25, 0.75)]
    return [tuple(path[0]), *map(tuple, cuts[1:-1]), tuple(path[-1])]


def cone(base: Polygon, foot: float, tip: Place) -> Facets:
    for a, b in pairwise(base.exterior.coords):
        yield facet((*a, foot), (*b, foot), tip)


def ribbon(path: Sequence[Place], width: float) -> Facets:
    """A road that bends and climbs."""
    middle = np.array(path, dtype=float)
    heading = np.gradient(middle[:, :2], axis=0)
    heading *= width / 2 / np.linalg.norm(heading, axis=1, keepdims=True)
    across = np.stack([-heading[:, 1], heading[:, 0], 0 * heading[:, 0]], axis=1)
    for (left, right), (next_left, next_right) in pairwise(
        zip(middle + across, middle - across, strict=True)
    ):
        yield facet(left, right, next_right)
        yield facet(left, next_right, next_left)


def terrain(area: Polygon, step: int, height: Callable[[float, float], float]) -> Facets:
    """Triangles about `step` across that fill the area."""
    west, south, east, north = area.bounds
    grid = np.mgrid[west:east:step, south:north:step].reshape(2, -1).T
    grid += dice((west, south)).uniform(-step / 4, step / 4, grid.shape)
    inside = grid[shapely.contains_xy(area.buffer(-step / 3), grid)]
    rim = shapely.get_coordinates(area.segmentize(1.5 * step))
    points = shapely.MultiPoint(np.round(np.concatenate([inside, rim])))
    for triangle in shapely.delaunay_triangles(points).geoms:
        # Rounding leaves slivers along a straight edge.
        if triangle.area > triangle.length and area.contains(triangle.centroid):
            yield facet(*((x, y, round(height(x, y))) for x, y in triangle.exterior.coords[:3]))

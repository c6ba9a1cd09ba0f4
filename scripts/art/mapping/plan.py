"""Turns overlapping shapes, painted in order, into sectors."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
import shapely
from shapely import LineString, Point, Polygon, affinity

from . import udmf
from .controls import Controls, special
from .lights import Lights
from .shapes import Facets, Height, Slope, Spot, height_at
from .udmf import Fields, Material, Plane, Sector, Value

T = TypeVar("T")

NO_PLANES, NO_SIDES, INSIDES, NO_SHADE, HOLED = 1, 2, 4, 16, 32
"""The bits of a FOF's look."""
FIRST_FREE_TAG = 100
"""An act names its own tags, for its scripts, below this."""


def colormap(tint: int, strength: int, fog: int = 0) -> Fields:
    """Light of a colour, out of a strength of 25, that fades into black or a fog.

    Baked light keeps a fog, whose depth goes by sector light, so keep fog away from pools.
    """
    return {"lightcolor": tint, "lightalpha": strength} | ({"fadecolor": fog} if fog else {})


@dataclass
class Layers(Generic[T]):
    shapes: list[Polygon] = field(default_factory=list)
    values: list[T] = field(default_factory=list)

    def add(self, shape: Polygon, value: T) -> None:
        self.shapes.append(shape)
        self.values.append(value)

    def at(self, spot: Spot) -> list[T]:
        """All that cover a spot, the earliest first."""
        covers = shapely.intersects_xy(np.array(self.shapes, dtype=object), *spot)
        return [self.values[index] for index in np.flatnonzero(covers)]


class Plan:
    """A map in the making. Later floors, ceilings and paint cover earlier ones; FOFs pile up."""

    def __init__(self, lights: Lights, controls_at: Spot, sun: float, contrast: int) -> None:
        self.lights = lights
        self.controls = Controls(controls_at)
        self.sun = math.cos(math.radians(sun)), math.sin(math.radians(sun))
        """The way that daylight travels. Walls and slopes that face away are `contrast` darker."""
        self.contrast = contrast
        self.floors = Layers[tuple[Plane, Fields]]()
        self.ceilings = Layers[Plane]()
        self.paints = Layers[Fields]()
        self.shadows = Layers[float]()
        self.pools = Layers[int]()
        self.tags = Layers[int]()
        self.things: list[Fields] = []
        self.last_tag = FIRST_FREE_TAG

    def new_tag(self) -> int:
        self.last_tag += 1
        return self.last_tag

    def tag(self, shape: Polygon, tag: int | None = None) -> int:
        self.tags.add(shape, tag := tag or self.new_tag())
        return tag

    def ground(self, shape: Polygon, height: Height, material: Material, **more: Value) -> None:
        self.floors.add(shape, (Plane(height, material), more))

    def land(self, facets: Facets, material: Material, relief: int = 0, **more: Value) -> None:
        """Sloping ground, which is up to `relief` darker where it turns from the sun."""
        for shape, slope in facets:
            facing = math.tanh(2 * (slope.east * self.sun[0] + slope.north * self.sun[1]))
            shade = 8 * round(relief * min(0, facing - 0.3) / 8)
            self.ground(shape, slope, material, **({"lightfloor": shade} if shade else {}), **more)

    def roof(self, shape: Polygon, height: Height, material: Material) -> None:
        self.ceilings.add(shape, Plane(height, material))

    def paint(self, shape: Polygon, **fields: Value) -> None:
        """Sets fields of whatever sectors end up here."""
        self.paints.add(shape, fields)

    def shadow(self, shape: Polygon, floor: float, bottom: float, top: float) -> None:
        """The sun's shadow of a prism, in sector light, on ground no higher than `floor`."""
        ends = [affinity.translate(shape, *np.multiply(self.sun, z - floor)) for z in (bottom, top)]
        self.shadows.add(shapely.union_all(ends).convex_hull, floor)

    def pool(self, shape: Polygon, light: int) -> None:
        """Raises the sector light to at least this."""
        self.pools.add(shape, light)

    def fof(
        self,
        shape: Polygon,
        span: tuple[Height, Height],
        material: Material,
        kind: tuple[int, ...],
        under: str | None = None,
        **fields: Value,
    ) -> None:
        """`kind` is the special's number, and then its arguments after the tag."""
        line = special(kind[0], self.tag(shape), *kind[1:])
        centre = shape.centroid.coords[0]
        bottom, top = (round(height_at(z, centre)) for z in span)
        fields = {"heightfloor": bottom, "heightceiling": top} | fields
        if isinstance(span[1], Slope) and not material.coursed:
            line["skewtd"] = True
        self.controls.room(
            Plane(span[0], Material(under or material.flat, "-")),
            Plane(span[1], material),
            [line],
            fields,
            {"offsety": -top % udmf.WRAP if material.coursed else 0},
        )

    def block(
        self,
        shape: Polygon,
        span: tuple[Height, Height],
        material: Material,
        shade: int | None = None,
        **more: Value,
    ) -> None:
        """A solid FOF, with the light that it leaves below it if it casts a shadow."""
        light: Fields = {"lightlevel": shade} if shade else {}
        self.fof(shape, span, material, (100, 255, 0, 0 if shade else NO_SHADE), **light, **more)

    def fence(self, shape: Polygon, foot: Height, height: int, texture: str) -> None:
        look = NO_PLANES | NO_SHADE | HOLED
        self.fof(shape, (foot, foot + height), Material(texture, texture), (100, 255, 0, look))

    def water(self, shape: Polygon, span: tuple[int, int], flat: str, **fields: Value) -> None:
        self.fof(shape, span, Material(flat, flat), (120, 150, 0, 1), **fields)

    def shuttle(self, tag: int, spans: list[tuple[int, int]], speed: int, planes: int) -> None:
        """Keeps a floor (0), or a floor and a ceiling (2), moving between two spans."""
        self.controls.between(special(53, tag, planes, speed, speed, 0, 12), *spans)

    def piston(self, shape: Polygon, start: int, end: int, material: Material, speed: int) -> None:
        self.floors.add(shape, (Plane(start, material, moves=True), {}))
        self.shuttle(self.tag(shape), [(end, end), (start, start)], speed, planes=0)

    def polyobject(
        self, shape: Polygon, pivot: Spot, span: tuple[int, int], material: Material, **more: Value
    ) -> int:
        tag = self.new_tag()
        by, fields = self.controls.polyobject(shape, span, material, special(20, tag, 0, 0, 1))
        fields |= more
        self.thing(760, (pivot[0] + by[0], pivot[1] + by[1]), id=tag)
        self.thing(761, pivot, id=tag)
        return tag

    def thing(self, kind: int, at: Spot, z: float | None = None, **more: Value) -> None:
        """A thing on the floor, or at a height."""
        height: Fields = {} if z is None else {"height": round(z), "absolutez": True}
        self.things.append({"x": round(at[0]), "y": round(at[1]), "type": kind} | height | more)

    def floor_at(self, spot: Spot) -> int:
        return round(height_at(self.floors.at(spot)[-1][0].height, spot))

    def contents(self, spot: Spot) -> tuple[Plane, Plane, Fields] | None:
        floors, ceilings = self.floors.at(spot), self.ceilings.at(spot)
        if not floors or not ceilings:
            return None
        floor, own = floors[-1]
        fields = {
            key: value for paint in self.paints.at(spot) for key, value in paint.items()
        } | own
        light = max([int(fields["lightlevel"]), *self.pools.at(spot)])
        if any(height_at(floor.height, spot) <= foot + 1 for foot in self.shadows.at(spot)):
            light -= self.contrast
        fields["lightlevel"] = light
        if tags := sorted(set(self.tags.at(spot)), reverse=True):
            fields["id"] = tags[0]
        if tags[1:]:
            fields["moreids"] = " ".join(map(str, tags[1:]))
        return floor, ceilings[-1], fields

    def sectors(self) -> list[Sector]:
        """Cuts the map along every outline, and joins the neighbours that came out alike."""
        layers = [self.floors, self.ceilings, self.paints, self.shadows, self.pools, self.tags]
        outlines = [shape.boundary for layer in layers for shape in layer.shapes]
        alike: dict[str, tuple[list[Polygon], tuple[Plane, Plane, Fields]]] = {}
        for face in shapely.polygonize([shapely.union_all(outlines, grid_size=1)]).geoms:
            if contents := self.contents(face.representative_point().coords[0]):
                alike.setdefault(repr(contents), ([], contents))[0].append(face)
        sectors = [
            Sector(part, *contents)
            for faces, contents in alike.values()
            for part in shapely.get_parts(shapely.union_all(faces))
        ]
        straighten(sectors)
        return sectors

    def wall_light(self, normal: Spot) -> Fields:
        away = (1 + normal[0] * self.sun[0] + normal[1] * self.sun[1]) / 2
        shade = 8 * round(self.contrast * away**2 / 8)
        return {"light": -shade} if shade else {}

    def wad(self, name: str) -> bytes:
        text = udmf.text(self.sectors() + self.controls.sectors, self.things, self.wall_light)
        return udmf.wad({name: b"", "TEXTMAP": text.encode(), "ENDMAP": b""})


def straighten(sectors: list[Sector]) -> None:
    """Drops the vertices that buried outlines left in the middle of straight edges."""
    neighbours = defaultdict[Spot, set[Spot]](set)
    for start, end in (edge for sector in sectors for edge in sector.edges()):
        neighbours[start].add(end)
        neighbours[end].add(start)
    idle = set()
    for at, pair in neighbours.items():
        if len(pair) == 2 and LineString(pair).distance(Point(at)) < 0.9:
            a, b = pair
            if b not in neighbours[a]:
                neighbours[a] ^= {at, b}
                neighbours[b] ^= {at, a}
                idle.add(at)
    for sector in sectors:
        rings = [sector.shape.exterior, *sector.shape.interiors]
        outer, *holes = ([at for at in ring.coords[:-1] if at not in idle] for ring in rings)
        sector.shape = Polygon(outer, holes)

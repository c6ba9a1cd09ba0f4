"""Writes sectors, given as polygons, as a UDMF map in a WAD."""

import json
import math
import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import Polygon

from .shapes import Height, Slope, Spot, height_at

Value = bool | int | float | str
Fields = dict[str, Value]
Edge = tuple[Spot, Spot]

HORIZON = 41
"""The special of a line at which the floor and the sky go on for ever."""
WRAP = 512
"""A multiple of the width of every wall texture."""


class Material(NamedTuple):
    flat: str
    wall: str
    coursed: bool = False
    """The wall's rows lie at fixed heights. Otherwise it hangs from its edge, even on a slope."""
    light: int | None = None
    """The wall's own light, if it glows."""
    middle: Spot | None = None
    """Where the middle of the wall's picture goes, if that is 256 wide."""


SKY = Material("F_SKY1", "-")
OPEN_SKY = Material("F_SKY1", "-", coursed=True)
"""A sky under which the floor goes on past the edge of the map, to the horizon."""


class Plane(NamedTuple):
    """A floor or a ceiling, and the wall at its edge."""

    height: Height
    material: Material
    moves: bool = False


@dataclass
class Sector:
    shape: Polygon
    floor: Plane
    ceiling: Plane
    fields: Fields = field(default_factory=dict)
    lines: list[Fields] = field(default_factory=list)
    """More fields for its first lines, clockwise."""
    sides: Fields = field(default_factory=dict)
    """More fields for all of its sides."""

    def edges(self) -> list[Edge]:
        shape = shapely.orient_polygons(self.shape, exterior_cw=True)
        return [e for ring in [shape.exterior, *shape.interiors] for e in pairwise(ring.coords)]

    def tags(self) -> list[Value | None]:
        return [self.fields.get("id"), self.fields.get("moreids")]

    def level(self, plane: Plane) -> int:
        """The one height that the format stores, even for a slope."""
        return round(height_at(plane.height, self.shape.centroid.coords[0]))

    def record(self) -> Fields:
        record: Fields = {}
        for name, plane in [("floor", self.floor), ("ceiling", self.ceiling)]:
            record |= {f"height{name}": self.level(plane), f"texture{name}": plane.material.flat}
            if isinstance(slope := plane.height, Slope):
                assert abs(slope.base) < 32768, f"too steep, so far out: {self.shape.centroid}"
                terms = {"a": -slope.east, "b": -slope.north, "c": 1, "d": round(-slope.base, 2)}
                record |= {f"{name}plane_{key}": round(term, 6) for key, term in terms.items()}
        return record | self.fields


def direction(start: Spot, end: Spot) -> Spot:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def along(start: Spot, end: Spot, origin: Spot) -> int:
    """How far past the origin an edge starts, so that textures line up along a straight run."""
    dx, dy = direction(start, end)
    return round((start[0] - origin[0]) * dx + (start[1] - origin[1]) * dy)


def side(edge: Edge, sector: Sector, beyond: Sector | None) -> tuple[Fields, list[Material]]:
    """The side's textures, and the materials that they come from."""
    if beyond is None:
        rows = -sector.level(sector.ceiling) % WRAP
        material = sector.ceiling.material
        return {"texturemiddle": material.wall, "offsety": rows}, [material]
    fields: Fields = {}
    shown = []
    for part, own, other, up in [
        ("bottom", sector.floor, beyond.floor, 1),
        ("top", sector.ceiling, beyond.ceiling, -1),
    ]:
        step = max(up * (height_at(other.height, at) - height_at(own.height, at)) for at in edge)
        is_open = part == "top" and own.material.flat == other.material.flat == SKY.flat
        if not is_open and (step > 0.01 or own.moves or other.moves):
            fields[f"texture{part}"] = other.material.wall
            if other.material.coursed:
                fields[f"offsety_{part}"] = -beyond.level(other) % WRAP
            shown.append(other.material)
    if len(shown) == 1:
        fields = {key.partition("_")[0]: value for key, value in fields.items()}
    return fields, shown


def text(sectors: list[Sector], things: Iterable[Fields], light: Callable[[Spot], Fields]) -> str:
    """Pairs up the sectors' edges as lines. `light` shades a wall by the way that it faces."""
    owners = {edge: number for number, sector in enumerate(sectors) for edge in sector.edges()}
    extras = {e: line for s in sectors for e, line in zip(s.edges(), s.lines, strict=False)}
    vertices: dict[Spot, int] = {}
    lines: list[Fields] = []
    sides: list[Fields] = []

    def add_side(line: Fields, key: str, start: Spot, end: Spot) -> None:
        number, other = owners[start, end], owners.get((end, start))
        sector, beyond = sectors[number], None if other is None else sectors[other]
        fields, shown = side((start, end), sector, beyond)
        if shown or beyond and beyond.tags() != sector.tags():
            dx, dy = direction(start, end)
            fields |= {"offsetx": along(start, end, (0, 0)) % WRAP, **light((dy, -dx))}
        for material in shown:
            if material.light:
                fields |= {"light": material.light, "lightabsolute": True}
            if material.middle:
                fields["offsetx"] = (128 + along(start, end, material.middle)) % WRAP
            if beyond and not material.coursed and isinstance(beyond.floor.height, Slope):
                line["skewtd"] = True
        line[key] = len(sides)
        sides.append({"sector": number} | fields | sector.sides)

    for (start, end), number in owners.items():
        other = owners.get((end, start))
        if other is None or other > number:
            v1, v2 = (vertices.setdefault(at, len(vertices)) for at in (start, end))
            line: Fields = {"v1": v1, "v2": v2, "blocking" if other is None else "twosided": True}
            add_side(line, "sidefront", start, end)
            if other is not None:
                add_side(line, "sideback", end, start)
            elif sectors[number].ceiling.material is OPEN_SKY:
                line["special"] = HORIZON
            lines.append(line | extras.get((start, end), {}) | extras.get((end, start), {}))

    kinds = {
        "vertex": [{"x": round(x), "y": round(y)} for x, y in vertices],
        "linedef": lines,
        "sidedef": sides,
        "sector": [sector.record() for sector in sectors],
        "thing": things,
    }
    blocks = [block(kind, fields) for kind, records in kinds.items() for fields in records]
    return "\n".join(['namespace = "srb2";', *blocks, ""])


def block(kind: str, fields: Fields) -> str:
    kept = {k: v for k, v in fields.items() if v or not k.startswith("offset")}
    return f"{kind}{{{''.join(f'{key}={json.dumps(value)};' for key, value in kept.items())}}}"


def wad(lumps: Mapping[str, bytes]) -> bytes:
    data, directory = b"", b""
    for name, content in lumps.items():
        directory += struct.pack("<ii8s", 12 + len(data), len(content), name.encode())
        data += content
    return struct.pack("<4sii", b"PWAD", len(lumps), 12 + len(data)) + data + directory

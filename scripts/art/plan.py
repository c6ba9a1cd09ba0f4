"""Turns overlapping shapes, painted in order, into a UDMF map."""

import json
import math
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import shapely
from shapely import Polygon, affinity, box

Value = bool | int | float | str
Fields = dict[str, Value]
Spot = tuple[float, float]

SKY_HEIGHT = 1536
SUNLIGHT = 255
SHADOW = 192
SHADOW_PER_UNIT = (0.42, 0.34)
"""How far a shadow reaches for each unit of height: the sun is in the south-west."""
SOLID_FOF, WATER_FOF = 100, 120


@dataclass(frozen=True)
class Slope:
    """A plane that runs from one height to another along the x or y axis."""

    axis: str
    start: Spot
    """A position on the axis, and the height there."""
    end: Spot

    def fields(self, plane: str) -> Fields:
        rise = (self.end[1] - self.start[1]) / (self.end[0] - self.start[0])
        a, b = (-rise, 0.0) if self.axis == "x" else (0.0, -rise)
        terms = {"a": a, "b": b, "c": 1.0, "d": rise * self.start[0] - self.start[1]}
        return {f"{plane}plane_{name}": round(value, 6) for name, value in terms.items()}


Height = int | Slope


def height_fields(plane: str, height: Height) -> Fields:
    if isinstance(height, Slope):
        return {
            f"height{plane}": round(max(height.start[1], height.end[1])),
            **height.fields(plane),
        }
    return {f"height{plane}": height}


@dataclass
class Ground:
    """What a piece of the map is like."""

    fields: Fields
    wall: str
    """The texture of the drop at its edge."""
    tags: list[int] = field(default_factory=list)


@dataclass
class Control:
    """The sector outside the map that describes a FOF, and its line."""

    sector: Fields
    line: Fields
    wall: str


class Plan:
    """A map in the making. Later ground covers earlier ground; FOFs pile up."""

    def __init__(self) -> None:
        self.grounds: list[tuple[Polygon, Ground]] = []
        self.shadows: list[tuple[Polygon, int]] = []
        self.fofs: list[tuple[Polygon, Control]] = []
        self.things: list[Fields] = []

    def ground(self, shape: Polygon, height: Height, flat: str, wall: str, **more: Value) -> None:
        fields: Fields = {"heightceiling": SKY_HEIGHT, "textureceiling": "F_SKY1"}
        fields |= {**height_fields("floor", height), "texturefloor": flat, **more}
        self.grounds.append((shape, Ground(fields, wall)))

    def shadow(self, shape: Polygon, floor: int, height: float) -> None:
        """The shadow of an upright, on any ground that is no higher than its foot."""
        tip = affinity.translate(shape, *(height * reach for reach in SHADOW_PER_UNIT))
        self.shadows.append((shape.union(tip).convex_hull, floor))

    def block(self, shape: Polygon, bottom: Height, top: Height, flat: str, wall: str) -> None:
        """A solid FOF, which shades everything below it."""
        sector = height_fields("floor", bottom) | height_fields("ceiling", top)
        sector |= {"texturefloor": "OHBLOCKS", "textureceiling": flat, "lightlevel": SHADOW}
        self.fofs.append((shape, Control(sector, {"special": SOLID_FOF, "arg1": 255}, wall)))

    def water(self, shape: Polygon, bottom: int, top: int, flat: str, light: int) -> None:
        sector = height_fields("floor", bottom) | height_fields("ceiling", top)
        sector |= {"texturefloor": flat, "textureceiling": flat, "lightlevel": light}
        sector |= {"lightcolor": 0x1C84B8, "lightalpha": 22, "fadecolor": 0x061830}
        self.fofs.append((shape, Control(sector, {"special": WATER_FOF, "arg1": 128}, flat)))

    def thing(self, kind: int, at: Spot, **more: Value) -> None:
        self.things.append({"x": round(at[0]), "y": round(at[1]), "type": kind, **more})

    def ground_at(self, point: shapely.Point) -> Ground | None:
        top = next((g for shape, g in reversed(self.grounds) if shape.contains(point)), None)
        if top is None:
            return None
        height = int(top.fields["heightfloor"])
        is_shaded = any(height <= floor and area.contains(point) for area, floor in self.shadows)
        tags = [tag for tag, (shape, _) in enumerate(self.fofs, 1) if shape.contains(point)]
        return Ground(
            top.fields | {"lightlevel": SHADOW if is_shaded else SUNLIGHT}, top.wall, tags
        )

    def sectors(self) -> list[tuple[Polygon, Ground]]:
        """Cuts the map along every outline, and joins the neighbours that came out alike."""
        outlines = [shape.boundary for shape, _ in [*self.grounds, *self.shadows, *self.fofs]]
        alike: dict[str, tuple[list[Polygon], Ground]] = {}
        for face in shapely.polygonize([shapely.union_all(outlines, grid_size=1)]).geoms:
            if ground := self.ground_at(face.representative_point()):
                alike.setdefault(repr(ground), ([], ground))[0].append(face)
        joined = [(shapely.union_all(faces), ground) for faces, ground in alike.values()]
        return [(part, ground) for area, ground in joined for part in shapely.get_parts(area)]

    def wad(self) -> bytes:
        writer = Writer()
        for shape, ground in self.sectors():
            tags = {"id": ground.tags[0]} if ground.tags else {}
            more = {"moreids": " ".join(map(str, ground.tags[1:]))} if ground.tags[1:] else {}
            writer.sector(shape, {**ground.fields, **tags, **more}, ground.wall)
        west, south, _, _ = self.grounds[0][0].bounds
        for tag, (_, control) in enumerate(self.fofs, 1):
            room = box(west + 64 * tag, south - 128, west + 64 * tag + 32, south - 96)
            writer.sector(room, control.sector, control.wall, control.line | {"arg0": tag})
        return pack({"MAP01": b"", "TEXTMAP": writer.text(self.things).encode(), "ENDMAP": b""})


class Writer:
    """Collects sectors, and pairs up their edges as lines."""

    def __init__(self) -> None:
        self.sectors: list[Fields] = []
        self.walls: list[str] = []
        self.edges: dict[tuple[Spot, Spot], int] = {}
        """The sector to the right of each edge."""
        self.specials: dict[tuple[Spot, Spot], Fields] = {}

    def sector(self, shape: Polygon, fields: Fields, wall: str, line: Fields | None = None) -> None:
        shape = shapely.orient_polygons(shape, exterior_cw=True)
        edges = [e for ring in [shape.exterior, *shape.interiors] for e in pairwise(ring.coords)]
        self.edges |= dict.fromkeys(edges, len(self.sectors))
        self.specials[edges[0]] = line or {}
        self.sectors.append(fields)
        self.walls.append(wall)

    def side(self, start: Spot, end: Spot) -> Fields:
        """Textures line up along any straight run, and walls darken as they turn from the sun."""
        sector, beyond = self.edges[start, end], self.edges.get((end, start))
        dx, dy = ((b - a) / math.dist(start, end) for a, b in zip(start, end, strict=True))
        away = (dy * SHADOW_PER_UNIT[0] - dx * SHADOW_PER_UNIT[1]) / math.hypot(*SHADOW_PER_UNIT)
        side: Fields = {"sector": sector, "offsetx": round(start[0] * dx + start[1] * dy) % 256}
        side |= {"light": SUNLIGHT - 8 * round(2.4 * (1 + away) ** 1.3), "lightabsolute": True}
        if beyond is None:
            return side | {"texturemiddle": self.walls[sector]}
        return side | {"texturebottom": self.walls[beyond]}

    def text(self, things: Iterable[Fields]) -> str:
        vertices: dict[Spot, int] = {}
        lines: list[Fields] = []
        sides: list[Fields] = []
        for (start, end), sector in self.edges.items():
            beyond = self.edges.get((end, start))
            if beyond is not None and beyond < sector:
                continue
            v1, v2 = (vertices.setdefault(at, len(vertices)) for at in (start, end))
            line: Fields = {"v1": v1, "v2": v2, "sidefront": len(sides)}
            sides.append(self.side(start, end))
            if beyond is None:
                line["blocking"] = True
            else:
                line |= {"sideback": len(sides), "twosided": True}
                sides.append(self.side(end, start))
            lines.append(line | self.specials.get((start, end), {}))
        points: list[Fields] = [{"x": x, "y": y} for x, y in vertices]
        kinds = {"vertex": points, "linedef": lines, "sidedef": sides, "sector": self.sectors}
        blocks = [
            block(kind, f) for kind, all_ in (kinds | {"thing": things}).items() for f in all_
        ]
        return "\n".join(['namespace = "srb2";', *blocks, ""])


def block(kind: str, fields: Fields) -> str:
    return f"{kind} {{ {' '.join(f'{key} = {json.dumps(v)};' for key, v in fields.items())} }}"


def pack(lumps: Mapping[str, bytes]) -> bytes:
    data, directory = b"", b""
    for name, content in lumps.items():
        directory += struct.pack("<ii8s", 12 + len(data), len(content), name.encode())
        data += content
    return struct.pack("<4sii", b"PWAD", len(lumps), 12 + len(data)) + data + directory

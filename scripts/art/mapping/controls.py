"""The sectors outside a map that describe its FOFs, movers, executors and polyobjects."""

from shapely import Polygon, affinity, box

from .shapes import Height, Spot, disc
from .udmf import Fields, Material, Plane, Sector, Value

CELL, ROW = 64, 48
NOTHING = Material("OHPAVING", "-")


def special(number: int, *arguments: int, **more: Value) -> Fields:
    """A line's special. docs/specials.md lists the numbers."""
    return {"special": number} | {f"arg{n}": a for n, a in enumerate(arguments) if a} | more


class Controls:
    """Rows of little rooms that run south from a corner, and a row of polyobjects to its west."""

    def __init__(self, corner: Spot) -> None:
        self.corner = corner
        self.sectors: list[Sector] = []
        self.cells = 0
        self.shelved = 0

    def cell(self) -> Spot:
        row, column = divmod(self.cells, ROW)
        self.cells += 1
        return self.corner[0] + CELL * (column + 1), self.corner[1] - CELL * row

    def room(
        self, floor: Plane, ceiling: Plane, lines: list[Fields], fields: Fields, sides: Fields
    ) -> None:
        shape = disc(self.cell(), 28, max(4, len(lines)))
        self.sectors.append(Sector(shape, floor, ceiling, fields, lines, sides))

    def lines(self, *lines: Fields, **fields: Value) -> None:
        """Specials that need no heights. A trigger and the actions after it are an executor."""
        self.room(Plane(0, NOTHING), Plane(0, NOTHING), list(lines), fields, {})

    def between(self, line: Fields, first: tuple[int, int], second: tuple[int, int]) -> None:
        """A special whose line has these floors and ceilings in front of it and behind."""
        x, y = self.cell()
        for half, heights, lines in [(16, first, [line]), (-16, second, [])]:
            shape = Polygon([(x, y - 16), (x, y + 16), (x + half, y)])
            self.sectors.append(Sector(shape, *(Plane(z, NOTHING) for z in heights), {}, lines))

    def heading(self, line: Fields, towards: Spot) -> None:
        """A special that acts along its line."""
        (x, y), (dx, dy) = self.cell(), (16 * part for part in towards)
        shape = Polygon([(x, y), (x + dx, y + dy), (x + dy, y - dx)])
        self.sectors.append(Sector(shape, Plane(0, NOTHING), Plane(0, NOTHING), {}, [line]))

    def polyobject(
        self, shape: Polygon, span: tuple[Height, Height], material: Material, line: Fields
    ) -> tuple[Spot, Fields]:
        """Shelves an outline. Returns how far it was moved, and its inner sector's fields."""
        west, _, east, north = shape.bounds
        self.shelved += east - west + 2 * CELL
        by = self.corner[0] - self.shelved + CELL - west, self.corner[1] - CELL - north
        inner = affinity.translate(shape, *by)
        outer = box(*inner.buffer(CELL / 4, join_style="mitre").bounds).difference(inner)
        planes = [Plane(z, material) for z in span]
        fields: Fields = {}
        self.sectors += [
            Sector(outer, *planes, {"_lightmapscale": 16}, [], {"texturemiddle": material.wall}),
            Sector(inner, *planes, fields, [line]),
        ]
        return by, fields

"""What all the acts use: the numbers of things, ways to lay them out, and the steps of a route."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from shapely import LineString

from mapping.plan import Plan
from mapping.shapes import Place, Spot, dice, polar, ramp, strip
from mapping.udmf import Fields, Material, Value

PLAYER, CRAWLA, RED_CRAWLA, FISH, RING = 1, 100, 101, 102, 300
RING_BOX, MAGNET_BOX, FORCE_BOX, WIND_BOX, ELEMENTAL_BOX = 400, 402, 403, 405, 406
SHOES_BOX, LIFE_BOX = 407, 409
BUBBLES, SIGN, STAR_POST, SPIKE = 500, 501, 502, 523
YELLOW_SPRING, RED_SPRING, YELLOW_DIAGONAL = 550, 551, 555
SKYBOX, FLOWER, BERRY_BUSH, BUSH, TREE = 780, 800, 804, 805, 806
# The game's own, from SOC/scenery.soc and Lua/finale.lua.
CYPRESS, URN, LANTERN, CRYSTAL, TOADSTOOL, BEACON, BRAZIER = range(3000, 3007)
COIL, DYNAMO = 3010, 3011


class Step(NamedTuple):
    """A waypoint for the pilot that records the replays. pilot.lua explains the moves."""

    x: int
    y: int
    move: str = "run"
    speed: int = 36
    z: int | None = None
    """The step is not over until the player stands at least this high."""


def actor(plan: Plan, kind: int, at: Spot, z: float | None = None, **more: Value) -> None:
    """A thing that casts a shadow in baked light."""
    plan.thing(kind, at, z, _shadow=1, **more)


def rings(plan: Plan, path: Sequence[Spot], count: int, z: float | None = None) -> None:
    for share in np.linspace(0, 1, count):
        plan.thing(RING, LineString(path).interpolate(share, normalized=True).coords[0], z)


def ring_arc(plan: Plan, start: Place, end: Place, rise: int, count: int) -> None:
    """Rings along the path of a jump."""
    for share in np.linspace(0, 1, count + 2)[1:-1]:
        x, y, z = np.add(start, share * np.subtract(end, start))
        plan.thing(RING, (x, y), z + 4 * rise * share * (1 - share))


def ring_circle(plan: Plan, at: Spot, radius: int, count: int, z: float | None = None) -> None:
    for number in range(count):
        plan.thing(RING, polar(at, radius, 360 * number / count), z)


def checkpoint(plan: Plan, at: Spot, angle: int, number: int) -> None:
    actor(plan, STAR_POST, at, angle=angle, arg0=number)


def scatter(at: Spot, spread: int, count: int) -> list[Spot]:
    return [(x, y) for x, y in dice(at).uniform(-spread, spread, (count, 2)) + at]


def centred(at: Spot, size: int, turn: int = 0) -> Fields:
    """Puts the middle of a flat on a spot, and turns it by a multiple of 90 degrees."""
    x, y = round(size / 2 - at[0]), round(size / 2 + at[1])
    return {"xpanningfloor": x % size, "ypanningfloor": y % size, "rotationfloor": -turn % 360}


def arch(
    plan: Plan,
    ends: tuple[Spot, Spot],
    depth: int,
    heights: Place,
    material: Material,
    shade: int | None = None,
) -> None:
    """Masonry over an opening. `heights` are where the curve starts, its crown, and the top."""
    springing, crown, top = heights
    start, end = np.array(ends)
    curve = [
        (*np.round(start + (end - start) * (1 - math.cos(a)) / 2), math.sin(a))
        for a in np.linspace(0.25, math.pi - 0.25, 8)
    ]
    curve[0], curve[-1] = (*start, 0), (*end, 0)
    places = [(x, y, springing + (crown - springing) * rise) for x, y, rise in curve]
    for a, b in pairwise(places):
        piece = strip([a[:2], b[:2]], depth)
        plan.block(piece, (ramp(a, b), round(top)), material, shade, under=material.wall)


def bridge(
    plan: Plan, ends: tuple[Place, Place], bow: int, width: int, deck: Material, rail: str
) -> None:
    """A railed bridge, whose middle is `bow` higher than a straight one's."""
    start, end = np.array(ends, dtype=float)
    path = [start + (end - start) * s + (0, 0, 4 * bow * s * (1 - s)) for s in np.linspace(0, 1, 6)]
    for a, b in pairwise(np.round(path)):
        top, middle = ramp(a, b), LineString([a[:2], b[:2]])
        plan.block(strip(middle.coords, width), (top + -16, top), deck)
        for side in (-1, 1):
            plan.fence(strip(middle.offset_curve(side * (width / 2 - 1)).coords, 2), top, 48, rail)

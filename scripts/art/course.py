"""Sunstone Ruins, the built-in level.

From a terrace in the south, the way leads through a gate, over the lake on stepping stones, up
a ramp and a tower in the west, and along the aqueduct to the temple on the eastern mesa.
No jump on it is higher than 72 units.
"""

import math
from itertools import pairwise

import numpy as np
from shapely import Polygon, box

from lights import AMBER, FLICKER, OTHER_FLICKER, PULSE, ROSE, TEAL, VIOLET, Lights
from paint import GAME
from plan import Plan, Slope, Spot

PLAYER, RING, YELLOW_SPRING, RED_SPRING = 1, 300, 550, 551
FLOWER, BERRY_BUSH, BUSH, TREE = 800, 804, 805, 806

TERRACE, LAWN, WATER, LAKE_BED, PLATEAU, DECK, RIM = 96, 0, -16, -128, 192, 408, 256
AQUEDUCT_Y = 128
TEMPLE = (1408, 128)

HEADER = """\
Level 1
LevelName = Sunstone Ruins
NoZone = true
TypeOfLevel = Singleplayer
SkyNum = 1
NextLevel = 1
"""


def square(at: Spot, half: float) -> Polygon:
    return box(at[0] - half, at[1] - half, at[0] + half, at[1] + half)


def disc(at: Spot, radius: float, sides: int = 8) -> Polygon:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return Polygon(np.round(np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius + at))


def crag(at: Spot, radii: Spot, sides: int = 11) -> Polygon:
    """An uneven oval, always the same for the same place."""
    random = np.random.default_rng(abs(int(at[0] * 7 + at[1])))
    angles = (np.arange(sides) + random.uniform(-0.25, 0.25, sides)) * 2 * np.pi / sides
    rim = np.stack([np.cos(angles), np.sin(angles)], axis=1) * random.uniform(0.88, 1.1, (sides, 1))
    return Polygon(np.round(rim * radii + at))


def hill(plan: Plan, shape: Polygon, height: int) -> None:
    plan.ground(shape, height, "OHGRASS", "OHCLIFF")


def column(plan: Plan, at: Spot, floor: int, height: int) -> None:
    plan.shadow(disc(at, 26), floor, height)
    plan.ground(square(at, 36), floor + 16, "OHMARBLE", "OHMARBLE")
    plan.ground(disc(at, 26), floor + height, "OHMARBLE", "OHCOLUMN")


def rings(plan: Plan, start: Spot, end: Spot, count: int, above_floor: int = 0) -> None:
    for x, y in np.linspace(start, end, count):
        plan.thing(RING, (x, y), height=above_floor)


def valley(plan: Plan) -> None:
    # The thok barrier: its sky comes down to its floor, so nothing shows or passes above it.
    plan.ground(box(-2816, -2816, 2816, 2816), RIM, "OHGRASS", "OHCLIFF", heightceiling=RIM)
    hill(plan, crag((0, 0), (2500, 2500), 22), RIM)
    hill(plan, crag((0, -250), (1750, 2000), 20), LAWN)

    west = [(-420, -640), (-700, -420), (-800, 0), (-740, 420), (-620, 900), (-480, 1560)]
    lake = Polygon([*west, (520, 1560), (860, 900), (940, 100), (760, -400), (420, -640)])
    plan.ground(lake, LAKE_BED, "OHSAND", "OHCLIFF")
    beach = Slope("y", (-640, LAWN), (-256, LAKE_BED))
    plan.ground(lake.intersection(box(-999, -640, 999, -256)), beach, "OHSAND", "OHCLIFF")
    # Water lights its own bed, so the stretch in the aqueduct's shadow is a darker block.
    for (south, north), light in zip(pairwise([-592, 16, 320, 1560]), [240, 144, 240], strict=True):
        stretch = lake.intersection(box(-999, south, 999, north))
        plan.water(stretch, LAKE_BED - 16, WATER, "OHWATER1", light)

    hill(plan, crag((-900, 1800), (620, 380)), 448)
    hill(plan, crag((950, 1650), (700, 480)), 544)
    hill(plan, crag((0, 1780), (640, 400), 14), 624)
    plan.ground(box(-144, 1340, 144, 1900), 600, "OHWATER1", "OHFALL1")
    hill(plan, crag((-270, 1420), (150, 170), 7), 680)
    hill(plan, crag((280, 1430), (160, 180), 7), 720)
    for at, radii, height in [
        ((-1350, -1300), (380, 460), 72),
        ((-1600, -1250), (300, 380), 144),
        ((1300, -1150), (420, 380), 64),
        ((1550, -950), (330, 360), 136),
        ((-1950, 700), (300, 460), 400),
    ]:
        hill(plan, crag(at, radii), height)


def approach(plan: Plan) -> None:
    plan.ground(box(-320, -2240, 320, -1600), TERRACE, "OHGRASS", "OHBLOCKS")
    plan.ground(box(-128, -2240, 128, -1600), TERRACE, "OHPAVING", "OHBLOCKS")
    plan.ground(box(-128, -1216, 128, -640), LAWN, "OHPAVING", "OHBLOCKS")
    descent = Slope("y", (-1600, TERRACE), (-1216, LAWN))
    plan.ground(box(-128, -1600, 128, -1216), descent, "OHPAVING", "OHBLOCKS")
    plan.thing(PLAYER, (0, -1700), angle=90)
    rings(plan, (0, -1480), (0, -760), 7)

    for x, heights in [(-224, (176, 72)), (224, (104, 200))]:
        for y, height in zip((-1300, -1060), heights, strict=True):
            column(plan, (x, y), LAWN, height)
        column(plan, (x, -800), LAWN, 224)
    plan.block(box(-280, -840, 280, -760), 224, 256, "OHMARBLE", "OHWAVES")
    for shape, height in [(box(-832, -1088, -512, -1024), 64), (box(-832, -1088, -704, -896), 128)]:
        plan.shadow(shape, LAWN, height)
        plan.ground(shape, height, "OHPAVING", "OHBLOCKS")

    for at in [(0, -400), (90, -130), (0, 150), (-130, 400), (-350, 580), (-580, 700)]:
        plan.ground(disc(at, 100), 16, "OHPAVING", "OHBLOCKS")
        plan.thing(RING, at)
    plan.ground(disc((0, 1080), 130), 16, "OHPAVING", "OHBLOCKS")
    plan.thing(RED_SPRING, (0, 1080))
    for height in range(200, 900, 128):
        plan.thing(RING, (0, 1080), height=height)
    rings(plan, (420, -100), (420, 700), 6)


def tower(plan: Plan) -> None:
    north = [(-960, 448), (-1024, 512), (-1900, 512), (-2100, 0), (-1800, -560)]
    hill(plan, Polygon([*north, (-1300, -620), (-980, -420), (-900, -100)]), PLATEAU)
    ramp = Slope("y", (512, PLATEAU), (1024, LAWN))
    plan.ground(box(-1280, 512, -1024, 1024), ramp, "OHPAVING", "OHBLOCKS")
    rings(plan, (-1152, 960), (-1152, 560), 4)
    plan.thing(YELLOW_SPRING, (-960, -620))

    plan.ground(box(-1600, -192, -1024, 448), PLATEAU, "OHPAVING", "OHBLOCKS")
    # Three landings, each over part of the one below.
    plan.block(box(-1536, 192, -1280, 384), 248, 264, "OHPAVING", "OHMARBLE")
    plan.block(box(-1536, -128, -1344, 256), 320, 336, "OHPAVING", "OHMARBLE")
    plan.block(box(-1408, -128, -1088, 224), DECK - 16, DECK, "OHPAVING", "OHMARBLE")
    for x in (-1536, -1088):
        for y in (-128, 384):
            column(plan, (x, y), PLATEAU, 392)
    plan.block(box(-1584, -176, -1040, 432), 584, 616, "OHPAVING", "OHWAVES")
    rings(plan, (-1340, 320), (-1460, 320), 2, 72)
    rings(plan, (-1470, 120), (-1470, -40), 2, 144)


def aqueduct(plan: Plan) -> None:
    south, north, underside, springing = AQUEDUCT_Y - 96, AQUEDUCT_Y + 96, DECK - 32, 150
    piers = [-896, -352, 352, 896]
    for x in piers:
        plan.ground(box(x - 48, south, x + 48, north), underside, "OHPAVING", "OHBLOCKS")
    for left, right in pairwise(piers):
        middle, half = (left + right) / 2, (right - left) / 2 - 48
        rise = underside - 24 - springing
        angles = np.linspace(math.pi, 0, 9)
        curve = [
            (round(middle + half * math.cos(a)), springing + rise * math.sin(a)) for a in angles
        ]
        for start, end in pairwise(curve):
            arch = Slope("x", start, end)
            plan.block(box(start[0], south, end[0], north), arch, underside, "OHPAVING", "OHBLOCKS")
    plan.block(box(-1088, south - 16, 1024, north + 16), underside, DECK, "OHPAVING", "OHWAVES")
    for x in range(-960, 900, 180):
        plan.thing(RING, (x, AQUEDUCT_Y), height=DECK, absolutez=True)


def temple(plan: Plan) -> None:
    west = [(1150, -420), (980, -250), (944, 0), (944, 300), (1020, 700), (1300, 1000)]
    hill(plan, Polygon([*west, (1900, 900), (2150, 200), (1950, -380), (1550, -500)]), DECK - 8)
    x, y = TEMPLE
    floor, eaves = DECK + 24, DECK + 280
    plan.ground(box(1024, y - 96, x, y + 96), DECK, "OHPAVING", "OHBLOCKS")
    plan.ground(box(x - 304, y - 368, x + 304, y + 368), DECK + 8, "OHMARBLE", "OHMARBLE")
    plan.ground(box(x - 272, y - 336, x + 272, y + 336), floor, "OHMARBLE", "OHMARBLE")
    plan.ground(disc(TEMPLE, 124, 16), floor + 8, "OHSUN", "OHMARBLE", exit=True)
    for dy in (-288, -128, 128, 288):
        for dx in (-224, -80, 80, 224) if abs(dy) > 200 else (-224, 224):
            column(plan, (x + dx, y + dy), floor, eaves - 32 - floor)
    plan.block(box(x - 264, y - 328, x + 264, y + 328), eaves - 32, eaves, "OHMARBLE", "OHWAVES")
    for side in (-1, 1):
        pitch = Slope("x", (x, eaves + 128), (x + 288 * side, eaves + 8))
        plan.block(box(x, y - 344, x + 288 * side, y + 344), eaves, pitch, "OHROOF", "OHMARBLE")


def plants(plan: Plan) -> None:
    trees = [(-520, -1340), (560, -1180), (820, -760), (-1250, -1150), (1250, -1200), (-760, 1250)]
    trees += [(-1650, -400), (1750, -330), (1200, 700), (-800, 1650), (760, 1500), (-420, 1750)]
    trees += [(700, -1800), (-760, -1850), (-1480, 800), (420, 1720), (1600, -950)]
    for at in trees:
        plan.thing(TREE, at, _shadow=1)
    random = np.random.default_rng(1)
    beds = [(-380, -1180), (380, -1360), (440, -860), (-460, -780), (-880, 800), (900, -1000)]
    for bed in [*beds, (-1100, -420), (1150, -300), (-700, -1500), (620, -1520)]:
        for kind in (BUSH, BERRY_BUSH, FLOWER, FLOWER, FLOWER):
            x, y = bed + random.uniform(-70, 70, 2)
            plan.thing(kind, (x, y), _shadow=int(kind != FLOWER))


def lamps(plan: Plan) -> None:
    lights = Lights()
    for side, style in [(-1, FLICKER), (1, OTHER_FLICKER)]:
        lights.torch(plan, (224 * side, -1624), TERRACE, AMBER, style)
        lights.torch(plan, (160 * side, -872), LAWN, ROSE if side < 0 else VIOLET, style)
        lights.torch(plan, (TEMPLE[0] - 150, TEMPLE[1] + 200 * side), DECK + 24, AMBER, style)
    lights.torch(plan, (-1312, -60), PLATEAU, AMBER, FLICKER)
    for x in (-624, 0, 624):
        lights.lamp((x, AQUEDUCT_Y), 170, 520, TEAL, PULSE)
    lights.save()


def build() -> None:
    plan = Plan()
    for part in (valley, approach, tower, aqueduct, temple, plants, lamps):
        part(plan)
    for path, content in [("Maps/MAP01.wad", plan.wad()), ("SOC/levels.soc", HEADER.encode())]:
        (GAME / path).parent.mkdir(parents=True, exist_ok=True)
        (GAME / path).write_bytes(content)

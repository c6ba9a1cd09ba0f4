"""Act 1, Sunstone Ruins.

From a terrace in the south, the way leads through a gate and over the lake, round the watchtower
and along the aqueduct, down a meadow to the bay, and by bridge and spring to the temple.
Nothing here kills: every fall ends in water, near a beach or a spring.
"""

import math

import numpy as np
from shapely import LineString, Point, Polygon, box

from mapping.lights import FLICKER, OTHER_FLICKER, PULSE, Lights
from mapping.plan import Plan, colormap
from mapping.shapes import (
    Spot,
    cone,
    crag,
    disc,
    polar,
    ramp,
    ribbon,
    rough,
    smooth,
    square,
    strip,
    terrain,
)
from mapping.udmf import SKY, Material

from . import kit
from .kit import Step, actor, arch, bridge, checkpoint, ring_arc, ring_circle, rings

TURF = Material("OHGRASS", "OHCLIFF")
SAND = Material("OHSAND", "OHROCK", coursed=True)
ROCK = Material("OHROCK", "OHROCK", coursed=True)
PAVING = Material("OHPAVING", "OHBLOCKS", coursed=True)
GARDEN = Material("OHGRASS", "OHBLOCKS", coursed=True)
MARBLE = Material("OHMARBLE", "OHMARBLE")
FRIEZE = Material("OHPAVING", "OHWAVES")
BORDER = Material("OHTILES", "OHBLOCKS", coursed=True)
PLANKS = Material("OHPLANKS", "OHPLANKS")

BED, WATER, TERRACE, SHORE, LANDING, HEADLAND, DECK = -112, -24, 128, 192, 304, 320, 640
SHADE = 208
TOWER, ISLAND, STACK, TEMPLE = (-1500, 448), (0, 1216), (7000, -900), (7040, 2048)
AQUEDUCT = 448
MEADOW = smooth([(1900, 448), (2700, 448), (3500, 0), (4200, -700), (5000, -900), (5700, -900)])
AMBER, TEAL = "255 150 60", "60 230 255"
UNDERWATER = {"lightlevel": 240, **colormap(0x1C94B8, 18, 0x061830)}

ROUTE = [
    Step(0, -1300),
    Step(0, -470, "run", 22),
    Step(0, 100, "jump", 18),
    Step(0, 560, "run", 22),
    Step(-30, 1130, "jump", 16),
    Step(-330, 1216, "run", 24),
    Step(-1300, 1200),
    *(Step(*polar(TOWER, 720, angle), "run", 32) for angle in range(105, 271, 22)),
    Step(-1130, -130, "run", 24),
    Step(-1060, 180, "run", 16),
    Step(-1060, 430, "run", 8, DECK),
    Step(-700, 448),
    Step(860, 448),
    Step(2150, 448, "jump"),
    *(Step(round(x), round(y)) for x, y in MEADOW[1:-2]),
    Step(5000, -890),
    Step(6500, -900),
    Step(6950, -900, "run", 24),
    Step(7040, -680, "run", 16),
    Step(7040, 1000, "run", 20, HEADLAND),
    Step(7040, 1700, "run", 28),
    Step(7040, 2048, "stop", 16),
]


def swell(x: float, y: float) -> float:
    """Rolling hills, from about -1 to 1."""
    return (math.sin(x / 310 + y / 530) + math.sin(y / 270 - x / 710 + 1)) / 2


def column(plan: Plan, at: Spot, height: int, whole: bool = True) -> None:
    floor = plan.floor_at(at)
    plan.shadow(disc(at, 28), floor, floor, floor + height)
    plan.ground(square(at, 40), floor + 24, MARBLE)
    shaft = Material("OHMARBLE", "OHCOLUMN", coursed=True)
    if whole:
        plan.ground(disc(at, 28), floor + height - 16, shaft)
        plan.block(square(at, 40), (floor + height - 16, floor + height), MARBLE)
    else:
        plan.ground(
            disc(at, 28),
            ramp((*at, floor + height), (at[0] + 9, at[1] + 30, floor + height + 14)),
            shaft,
        )


def wall(plan: Plan, start: Spot, end: Spot, floor: int, heights: list[int]) -> None:
    """A wall that has fallen into steps."""
    corners = np.linspace(start, end, len(heights) + 1)
    for number, height in enumerate(heights):
        piece = strip(corners[number : number + 2], 64)
        plan.shadow(piece, floor, floor, floor + height)
        plan.ground(piece, floor + height, PAVING)


def brazier(plan: Plan, at: Spot, style: int) -> None:
    actor(plan, kit.BRAZIER, at, _glow=0, _corona=56, _glow_color=AMBER, _glow_offset="0 24")
    plan.lights.lamp((*at, plan.floor_at(at) + 90), 320, AMBER, 260, style=style)


def highlands(plan: Plan) -> None:
    def height(x: float, y: float) -> float:
        # Low in the south-west, to let the evening sun in.
        east = np.interp(x, [-3300, 0, 2400, 3600, 5700], [300, 480, 860, 800, 400])
        return float(east + np.interp(y, [600, 2400], [0, 420]) + 90 * swell(x, y))

    # The thok barrier: its sky comes down to its floor, so nothing shows or passes above it.
    plan.ground(box(-3400, -3100, 9300, 3300), WATER, SAND)
    plan.roof(box(-3400, -3100, 9300, 3300), WATER, SKY)
    inside = box(-3300, -3000, 9200, 3200)
    plan.roof(inside, 2400, SKY)
    plan.ground(inside, BED, SAND, _lightmapscale=2)
    coast = [(5300, -3000), (5560, -2300), (5480, -1700), (5700, -1400), (5700, -400), (5500, 100)]
    coast += [(5640, 800), (5480, 1500), (5900, 2200), (6000, 3200)]
    mainland = Polygon([(-3300, -3000), *coast, (-3300, 3200)])
    plan.land(terrain(mainland, 900, height), TURF, 24, _lightmapscale=4)


def valley(plan: Plan) -> None:
    floor = [(-900, -2600), (900, -2600), (1750, -1900), (1900, -700), (1560, 0), (1560, 900)]
    floor += [(1200, 1800), (0, 2100), (-1300, 1900), (-2300, 1500), (-2750, 450), (-2400, -700)]
    plan.ground(rough(Polygon([*floor, (-1900, -1900)]), 380, 70), 0, TURF)
    for at, radii, tip in [((-1250, -1600), (620, 560), 150), ((1150, -1450), (600, 640), 190)]:
        plan.land(cone(crag(at, radii, 9), 0, (*at, tip)), TURF, 32)
    for at, radii, height in [
        ((-1900, -1250), (330, 480), 190),
        ((1750, -1000), (330, 420), 330),
        ((1500, -2000), (420, 330), 260),
        ((-1150, 1900), (520, 300), 420),
        ((1150, 1650), (480, 420), 520),
    ]:
        plan.ground(
            crag(at, radii), ramp((*at, height), (at[0] + 200, at[1] + 300, height + 40)), TURF
        )

    west = [(-460, -640), (-760, -440), (-850, 0), (-840, 700), (-1000, 1000), (-1000, 1400)]
    lake = Polygon(
        [*west, (-560, 1900), (520, 1900), (900, 1100), (960, 100), (800, -420), (460, -640)]
    )
    plan.ground(lake, BED, SAND)
    beach = ramp((0, -640, 0), (0, -256, BED))
    plan.ground(lake.intersection(box(-999, -640, 999, -256)), beach, SAND)
    plan.water(lake, (BED - 16, WATER), "OHWATER1", **UNDERWATER)
    plan.ground(box(-192, 1760, 192, 2900), 1000, Material("OHWATER1", "OHFALL1", light=255))
    for at, radii, height in [((-360, 1900), (240, 300), 1100), ((370, 1920), (250, 310), 1180)]:
        plan.ground(crag(at, radii, 8), height, TURF, _lightmapscale=2)
    for at, height in [((-300, 1660), 120), ((310, 1680), 200)]:
        plan.land(cone(crag(at, (130, 120), 6), height - 60, (*at, height)), ROCK, 40)


def road(plan: Plan, south: tuple[int, int], north: tuple[int, int]) -> None:
    """A stretch of the paved way, between two pairs of y and height."""
    height = south[1] if south[1] == north[1] else ramp((0, *south), (0, *north))
    plan.ground(box(-160, south[0], 160, north[0]), height, BORDER)
    plan.ground(box(-128, south[0], 128, north[0]), height, PAVING)


def approach(plan: Plan) -> None:
    plan.ground(box(-512, -2560, 512, -1664), TERRACE, GARDEN)
    road(plan, (-2560, TERRACE), (-1664, TERRACE))
    road(plan, (-1664, TERRACE), (-1152, 0))
    road(plan, (-1152, 0), (-640, 0))
    plan.thing(kit.PLAYER, (0, -2016), angle=90)
    rings(plan, [(0, -1800), (0, -760)], 9)

    plan.lights.note("Braziers at the edge of the terrace.")
    for side, style in [(-1, FLICKER), (1, OTHER_FLICKER)]:
        brazier(plan, (208 * side, -1712), style)
        plan.ground(strip([(256 * side, -1680), (512 * side, -1680)], 32), TERRACE + 32, FRIEZE)
        actor(plan, kit.URN, (200 * side, -1040))
        plan.ground(square((288 * side, -864), 64), 384, PAVING)
        plan.shadow(square((288 * side, -864), 64), 0, 0, 416)
    column(plan, (-300, -1860), 104, whole=False)
    for x, y, height, whole in [
        (-288, -1480, 300, True),
        (-288, -1200, 130, False),
        (288, -1480, 170, False),
        (288, -1200, 300, True),
    ]:
        column(plan, (x, y), height, whole)
    arch(plan, ((-224, -864), (224, -864)), 128, (190, 340, 384), PAVING, SHADE)
    plan.block(box(-376, -944, 376, -784), (384, 416), FRIEZE, under="OHMARBLE")
    for side in (-1, 1):
        pitch = ramp((0, 0, 504), (352 * side, 0, 420))
        plan.block(box(0, -928, 352 * side, -800), (416, pitch), Material("OHROOF", "OHMARBLE"))
    wall(plan, (-352, -864), (-864, -864), 0, [224, 160, 160, 64])
    wall(plan, (352, -864), (736, -864), 0, [192, 96, 32])
    actor(plan, kit.RING_BOX, (-600, -770))
    actor(plan, kit.FORCE_BOX, (1150, -1450))
    ring_circle(plan, (-1250, -1600), 130, 6)
    for at in [(-560, -1180), (640, -1080)]:
        actor(plan, kit.CRAWLA, at, angle=90)


def causeway(plan: Plan) -> None:
    road(plan, (-640, 0), (-320, 16))
    road(plan, (-128, 16), (704, 16))
    plan.ground(disc(ISLAND, 352, 12), 16, BORDER)
    plan.ground(disc(ISLAND, 320, 12), 16, PAVING)
    ring_arc(plan, (0, -480, 16), (0, 160, 16), 90, 3)
    ring_arc(plan, (0, 540, 16), (0, 1140, 16), 90, 3)
    for angle, height in [(0, 200), (45, 120), (90, 260), (315, 90)]:
        column(plan, polar(ISLAND, 270, angle), height, whole=height >= 200)
    plan.lights.note("Braziers on the island, where the bridge starts.")
    for angle, style in [(145, FLICKER), (215, OTHER_FLICKER)]:
        brazier(plan, polar(ISLAND, 280, angle), style)
    # A secret: the red spring reaches the top of the falls only with a push towards them.
    plan.ground(disc((0, 1660), 72), 16, PAVING)
    actor(plan, kit.RED_SPRING, (0, 1660))
    actor(plan, kit.LIFE_BOX, (0, 2100))
    for at in [(-420, -60), (480, 820)]:
        plan.thing(kit.FISH, at)
    plan.thing(kit.BUBBLES, (500, 100))
    rings(plan, [(600, -150), (600, 900)], 6)
    bridge(plan, ((-340, 1216, 16), (-1040, 1216, 4)), 44, 256, PLANKS, "OHROPE")
    rings(plan, [(-480, 1216), (-900, 1216)], 4, 56)


def watchtower(plan: Plan) -> None:
    turn = [(*polar(TOWER, 720, 90 + 18 * n), LANDING * n / 10) for n in range(11)]
    turn = [(-1400, 1168, 0), *turn, (-1400, -272, LANDING)]
    plan.ground(box(-1500, -592, -816, 448), LANDING, GARDEN)
    plan.ground(box(-1220, -300, -900, 288), LANDING, BORDER)
    plan.ground(box(-1500, -572, -932, -20).union(box(-1188, -300, -932, 288)), LANDING, PAVING)
    plan.land(
        ribbon([(x, y, z + 40) for x, y, z in turn[2:-1]], 660), MARBLE._replace(wall="OHBLOCKS")
    )
    plan.land(ribbon(turn, 600), PAVING)
    rings(plan, [place[:2] for place in turn[2:-1]], 12)
    actor(plan, kit.CRAWLA, polar(TOWER, 920, 180), angle=270)
    wall(plan, (-848, -592), (-848, 288), LANDING, [64, 96, 160, 224, 288])
    wall(plan, (-1500, -592), (-880, -592), LANDING, [40, 72, 40, 96])
    for x in (-1140, -1060, -980):
        actor(plan, kit.YELLOW_SPRING, (x, 200))
    for z in (440, 540, 640):
        plan.thing(kit.RING, (-1060, 220), z)

    for shape in (disc(TOWER, 450, 12), box(-1300, 288, -816, 608)):
        plan.ground(shape, DECK, PAVING)
    plan.ground(disc(TOWER, 330, 12), DECK + 16, MARBLE)
    for angle in range(30, 360, 60):
        column(plan, polar(TOWER, 250, angle), 272)
    plan.block(disc(TOWER, 330, 12), (DECK + 288, DECK + 320), FRIEZE, SHADE, under="OHMARBLE")
    for shape, pitch in cone(disc(TOWER, 330, 12), DECK + 322, (*TOWER, DECK + 520)):
        plan.block(shape, (DECK + 320, pitch), Material("OHROOF", "OHROOF"))
    actor(plan, kit.SHOES_BOX, TOWER)
    ring_circle(plan, TOWER, 130, 6)


def aqueduct(plan: Plan) -> None:
    south, north, underside = AQUEDUCT - 144, AQUEDUCT + 144, DECK - 32
    for west, east in [(-384, -256), (256, 384), (816, 1056), (1312, 1800)]:
        plan.ground(box(west, south, east, north), underside, PAVING)
    for west, east in [(-816, -384), (-256, 256), (384, 816)]:
        arch(plan, ((west, AQUEDUCT), (east, AQUEDUCT)), 288, (330, 560, underside), PAVING, SHADE)
    # The span from 1056 to 1312 has fallen, and a spring lies where it was.
    for west, east in [(-816, 1056), (1312, 1700)]:
        deck = box(west, south - 16, east, north + 16)
        plan.block(deck, (underside, DECK), FRIEZE, under="OHBLOCKS")
        for y in (south - 4, north + 4):
            plan.block(strip([(west, y), (east - 96, y)], 24), (DECK, DECK + 32), MARBLE)
    actor(plan, kit.RED_SPRING, (1184, AQUEDUCT))
    rings(plan, [(-640, AQUEDUCT), (700, AQUEDUCT)], 8, DECK)
    ring_arc(plan, (860, AQUEDUCT, DECK), (2100, AQUEDUCT, DECK), 90, 5)
    plan.lights.note("Light off the water, under the arches.")
    for x in (-600, 0, 600):
        plan.lights.lamp((x, AQUEDUCT, 300), 520, TEAL, 170, style=PULSE)


def meadow(plan: Plan) -> None:
    def height(x: float, y: float) -> float:
        fall = np.interp(x, [2400, 3300, 3800, 4700, 5300], [DECK, 470, 440, SHORE + 10, SHORE])
        off_path = LineString(MEADOW).distance(Point(x, y))
        return float(fall + np.interp(off_path, [300, 700], [0, 70]) * (x > 2400 and x < 5400))

    vale = rough(LineString(MEADOW).buffer(680), 420, 60).intersection(box(1700, -2000, 5700, 2000))
    plan.land(terrain(vale, 420, height), TURF, 40)
    plan.ground(box(1700, AQUEDUCT - 160, 2400, AQUEDUCT + 160), DECK + 1, BORDER)
    plan.ground(box(1700, AQUEDUCT - 128, 2400, AQUEDUCT + 128), DECK + 1, PAVING)
    plan.paint(
        rough(strip([(2400, AQUEDUCT), *MEADOW[1:-1], (5440, -900)], 220), 260, 24),
        texturefloor="OHSAND",
    )
    for x, y in [(2700, 400), (4700, -830)]:
        floor = plan.floor_at((x, y))
        for side in (-1, 1):
            plan.ground(square((x, y + 320 * side), 48, 64), floor + 400, PAVING)
        arch(
            plan, ((x, y - 256), (x, y + 256)), 96, (floor + 200, floor + 360, floor + 400), PAVING
        )
        plan.block(square((x, y), 64, 400), (floor + 400, floor + 432), FRIEZE, under="OHMARBLE")
    checkpoint(plan, (2300, AQUEDUCT), 0, 0)
    rings(plan, MEADOW[1:], 18)
    for number, share in enumerate(np.linspace(0.32, 0.96, 7)):
        for side in (-1, 1):
            at = LineString(MEADOW).offset_curve(380 * side).interpolate(share, True).coords[0]
            at = round(at[0]), round(at[1])
            if number % 2:
                actor(plan, kit.CYPRESS, at)
            else:
                whole = (number // 2 + side // 2) % 2 == 0
                column(plan, at, 280 if whole else 120, whole)
    for kind, at in [
        (kit.CRAWLA, (3300, -130)),
        (kit.CRAWLA, (4150, -330)),
        (kit.RED_CRAWLA, (4700, -1120)),
    ]:
        actor(plan, kind, at, angle=150)
    actor(plan, kit.RING_BOX, (3800, 260))
    actor(plan, kit.MAGNET_BOX, (4200, -1200))


def bay(plan: Plan) -> None:
    plan.water(
        box(5400, -3000, 9200, 3200), (BED - 16, WATER), "OHWATER1", **UNDERWATER, _lightmapscale=4
    )
    for at, radii in [
        ((6300, -100), (760, 620)),
        ((7700, -1300), (900, 800)),
        ((6200, -1800), (620, 620)),
    ]:
        plan.land(cone(crag(at, radii, 8), BED, (*at, 70)), SAND, 16)
        actor(plan, kit.YELLOW_SPRING, at)
    plan.ground(box(5440, -1060, 5760, -740), SHORE + 8, PAVING)
    plan.ground(crag(STACK, (430, 430)), SHORE, TURF)
    bridge(plan, ((5760, -900, SHORE + 8), (6640, -900, SHORE + 8)), -48, 256, PLANKS, "OHROPE")
    rings(plan, [(5950, -900), (6450, -900)], 4, SHORE - 28)
    plan.paint(strip([(6640, -900), (7040, -900), (7040, -580)], 220), texturefloor="OHPAVING")
    checkpoint(plan, (6850, -900), 0, 1)
    wall(plan, (7280, -1120), (7280, -740), SHORE, [64, 128, 96])
    for x in (6976, 7040, 7104):
        actor(plan, kit.YELLOW_DIAGONAL, (x, -640), angle=90)
    ring_arc(plan, (7040, -660, SHORE), (7040, 940, SHORE), 400, 7)
    for at, radius, height in [
        ((8500, -300), 230, 420),
        ((8300, -2300), 260, 260),
        ((8750, 900), 200, 560),
    ]:
        plan.ground(crag(at, (radius, radius), 8), height, TURF, _lightmapscale=2)
        actor(plan, kit.TREE, at)
    actor(plan, kit.RING_BOX, (7900, -1300))


def temple(plan: Plan) -> None:
    x, y = TEMPLE
    for at, radii, height in [((6450, 520), (420, 330), 110), ((7600, 420), (260, 260), 190)]:
        plan.ground(crag(at, radii, 8), height, TURF)
    plan.ground(rough(crag((x, 1650), (1150, 1400), 15), 330, 45), HEADLAND, TURF)
    plan.ground(box(7900, 100, 8200, 1300), ramp((0, 100, BED), (0, 1300, HEADLAND)), PAVING)
    plan.ground(box(7700, 1300, 8200, 1560), HEADLAND, PAVING)
    mount = Polygon(
        [(5900, 2300), (6500, 2440), (7600, 2440), (8300, 2300), (8500, 3160), (5900, 3160)]
    )
    peak = terrain(
        rough(mount, 330, 30),
        400,
        lambda a, b: 1300 - 0.4 * abs(a - x - 300) + 170 * swell(2 * a, b),
    )
    plan.land(peak, TURF, 24, _lightmapscale=4)
    plan.ground(box(x - 160, 500, x + 160, y), HEADLAND, BORDER)
    plan.ground(box(x - 128, 500, x + 128, y), HEADLAND, PAVING)
    rings(plan, [(x, 1050), (x, 1500)], 4)
    for step, margin in enumerate([96, 64, 32], 1):
        plan.ground(
            box(x - 400 - margin, y - 330 - margin, x + 400 + margin, 2480),
            HEADLAND + 16 * step,
            MARBLE,
        )
    floor = HEADLAND + 48
    eaves = floor + 352
    plan.ground(
        disc(TEMPLE, 128, 16), floor + 4, Material("OHSUN", "OHMARBLE"), **kit.centred(TEMPLE, 256)
    )
    plan.paint(box(x - 320, y - 128, x + 320, 2440), exit=True)
    actor(plan, kit.SIGN, (x, y + 160), angle=270)
    for dx, dy in [
        (-170, -280),
        (170, -280),
        *((dx, dy) for dx in (-360, 360) for dy in (-280, 0, 280)),
    ]:
        column(plan, (x + dx, y + dy), 320)
    plan.ground(
        box(x - 128, 2440, x + 128, 2480),
        floor + 320,
        Material("OHMARBLE", "OHDOOR", middle=TEMPLE),
    )
    plan.block(
        box(x - 416, y - 336, x + 416, 2480), (eaves - 32, eaves), FRIEZE, SHADE, under="OHMARBLE"
    )
    for side in (-1, 1):
        pitch = ramp((x, 0, eaves + 160), (x + 440 * side, 0, eaves + 8))
        half = box(x, y - 352, x + 440 * side, 2480)
        plan.block(
            half, (eaves, pitch), Material("OHROOF", "OHMARBLE", coursed=True), under="OHMARBLE"
        )
    plan.lights.note("Braziers in the temple.")
    for side, style in [(-1, FLICKER), (1, OTHER_FLICKER)]:
        brazier(plan, (x + 230 * side, y + 200), style)
        actor(plan, kit.CRAWLA, (x + 520 * side, 1150), angle=90)
        for along in (700, 1000, 1300):
            actor(plan, kit.CYPRESS, (x + 300 * side, along))
        actor(plan, kit.URN, (x + 210 * side, 1560))


def plants(plan: Plan) -> None:
    trees = [(-640, -1440), (700, -1560), (900, -760), (-1000, -1050), (1750, -1000), (-1150, 1850)]
    trees += [(-1900, -1250), (1150, 1600), (-370, 1900), (380, 1920), (1250, -200), (-760, -2200)]
    trees += [(2100, 900), (2050, -50), (3100, 800), (3600, -700), (4700, -350), (5350, -1350)]
    trees += [(6400, 1300), (7650, 900), (6900, -1200), (1500, -2000), (-1300, 1600)]
    trees += [(-1900, 1560), (-2500, 900), (-2620, 200), (-2250, -560), (-1400, -60)]
    for at in trees:
        actor(plan, kit.TREE, at)
    for at in [
        (-440, -1760),
        (440, -1760),
        (-470, -1000),
        (470, -1000),
        (-430, -2300),
        (430, -2300),
    ]:
        actor(plan, kit.CYPRESS, at)
    beds = [(-250, -1900), (290, -1850), (-430, -1330), (440, -1340), (560, -740), (-1150, 950)]
    beds += [(900, -1200), (-900, -1400), (2100, 720), (2700, 120), (3500, 330), (3900, -820)]
    for bed in [*beds, (4900, -600), (5300, -1150), (6800, -680), (6620, 850), (7480, 1400)]:
        kinds = [kit.BUSH, kit.FLOWER, kit.FLOWER, kit.BERRY_BUSH, kit.FLOWER]
        for kind, at in zip(kinds, kit.scatter(bed, 80, len(kinds)), strict=True):
            plan.thing(kind, at, _shadow=int(kind != kit.FLOWER))


def mountain(plan: Plan, at: Spot, radius: int, top: int) -> None:
    foot = crag(at, (radius, radius), 9)

    def height(x: float, y: float) -> float:
        inward = foot.exterior.distance(Point(x, y)) / radius
        return top * inward * (1.2 + 0.35 * swell(5 * x, 5 * y))

    for shape, slope in terrain(foot, 110 + radius // 5, height):
        z = slope.at(shape.centroid.coords[0])
        flat = "OHWOODS" if z < 190 else "OHCRAGS" if z < 430 else "OHSNOW"
        plan.land([(shape, slope)], Material(flat, flat), 56)


def skybox(plan: Plan) -> None:
    """Mountains and islands in miniature, and far out at sea the tower of act 3."""
    eye = (0, -6400)
    sea = square(eye, 3000)
    plan.roof(sea, 0, SKY)
    plan.roof(square(eye, 2950), 2400, SKY)
    plan.ground(sea, 0, SKY)
    plan.paint(sea, lightlevel=255, _lightmapscale=4, **colormap(0, 0, 0x2060C0))
    plan.thing(kit.SKYBOX, eye, 24)
    for angle, distance, radius, top in [
        (62, 2100, 650, 700),
        (112, 2000, 900, 880),
        (160, 2100, 650, 560),
        (325, 2200, 300, 130),
        (22, 2200, 380, 200),
    ]:
        mountain(plan, polar(eye, distance, angle), radius, top)
    for radius, height in [(120, 40), (84, 90), (52, 150), (14, 290)]:
        plan.ground(
            disc(polar(eye, 2000, 352), radius), height, Material("OHCRAGS", "OHCRAGS", light=176)
        )


def draw() -> Plan:
    evening = {
        "_sunlight": 200,
        "_sunlight_color": "255 195 120",
        "_sun_mangle": "24 -26 0",
        "_anglescale": 0.5,
        "light": 165,
        "_minlight_color": "195 210 255",
        "_addmin": 1,
        "_dirt": 1,
        "_extra": 2,
        "_soft": 1,
        "_gate": 1,
        "_shadow_distance": 400,
    }
    lights = Lights(
        "A low sun in the west-south-west, with the blue of the sky in the shadows.", evening
    )
    plan = Plan(lights, controls_at=(3600, -3400), sun=24, contrast=48)
    plan.paint(box(-3400, -3100, 9300, 3300), lightlevel=255)
    for part in (highlands, valley, approach, causeway, watchtower, meadow, aqueduct, bay, temple):
        part(plan)
    plants(plan)
    skybox(plan)
    return plan

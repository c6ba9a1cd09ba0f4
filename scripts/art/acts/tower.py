"""Act 3, Tempest Tower.

A pier leads to the tower, and the way winds anticlockwise up its three tiers: conveyors and
pistons in the east, crumbling grates in the north, gears in the west, and lifts in the south.
On the roof stands the dynamo that makes the storm. Lua/finale.lua takes over from there.
"""

import numpy as np
from shapely import Point, Polygon, affinity, box

from mapping.controls import special
from mapping.lights import FLICKER, PULSE, STEADY, Lights
from mapping.plan import NO_SHADE, Plan, colormap
from mapping.shapes import Height, Spot, disc, polar, ramp, square, strip
from mapping.udmf import OPEN_SKY, Material

from . import kit
from .kit import Step, actor, checkpoint, ring_arc, ring_circle, rings

DECK = Material("OHPLATE", "OHHULL", coursed=True)
LANE = Material("OHTREAD", "OHHULL", coursed=True)
EDGE = Material("OHHAZARD", "OHHULL", coursed=True)
BRASS = Material("OHBRASS", "OHPIPES", coursed=True)
WINDOWS = Material("OHPLATE", "OHWINDOW", light=255)
COGS = Material("OHPLATE", "OHCOGS1", light=232)
GIRDER = Material("OHTREAD", "OHHAZARD")
PISTON = Material("OHBRASS", "OHPISTON")

SEA, FIRST, SECOND, LANDING, ROOF = -256, 576, 1152, 1408, 1728
"""Heights. The pier and the yard are at 0."""
YARD, TIER_1, TIER_2, TOP = 2688, 1984, 1280, 768
"""How far each level reaches from the middle."""
GEARS = [(-1632, 660), (-1632, 0), (-1632, -660)]
COILS = [(480, 480), (-480, 480), (-480, -480), (480, -480)]
OUTDOORS, DAWN, GATE, DAWN_COLOURS = 1, 2, 3, 4
"""Tags. The finale's script knows the first two."""
NIGHT = 208
SODIUM, ARC = "255 185 90", "150 225 255"

ROUTE = [
    Step(0, -3700, "run", 30),
    Step(0, -2800, "run", 28),
    Step(300, -2340, "run", 26),
    Step(1900, -2336),
    Step(2336, -1900, "run", 26),
    Step(2336, -200, "run", 30),
    Step(2336, 1400, "climb", 16, FIRST),
    Step(2050, 1632, "run", 22),
    Step(1000, 1632, "run", 30),
    Step(-1200, 1632, "run", 30),
    Step(-1600, 1330, "run", 20),
    Step(-1632, 1060, "run", 17),
    Step(-1632, 440, "jump", 17),
    Step(-1632, -220, "jump", 17),
    Step(-1632, -1050, "jump", 22),
    Step(-1560, -1560, "run", 22),
    Step(-1000, -1632, "run", 30),
    Step(600, -1480, "run", 30),
    Step(1120, -1440, "stop", 16, SECOND - 24),
    Step(1040, -1050, "run", 20),
    Step(1024, 700, "run", 30),
    Step(900, 1024, "run", 16),
    Step(480, 1024, "run", 16),
    Step(480, 860, "run", 10),
    Step(480, 680, "run", 10, ROOF),
    *(Step(x, y, "strike", 14) for x, y in COILS),
    Step(0, -420, "stop", 16),
]


def rail(plan: Plan, path: list[Spot], floor: Height, height: int = 48) -> None:
    plan.fence(strip(path, 4), floor, height, "OHRAIL")


def beacon(plan: Plan, at: Spot, colour: str = SODIUM, style: int = STEADY) -> None:
    plan.thing(kit.BEACON, at, _glow=0, _corona=64, _glow_color=colour, _glow_offset="0 56")
    plan.lights.lamp((*at, plan.floor_at(at) + 150), 700, colour, 300, style=style)
    for radius, light in [(250, NIGHT + 24), (150, NIGHT + 47)]:
        plan.pool(disc(at, radius, 10), light)


def chimney(plan: Plan, at: Spot, radius: int, top: int) -> None:
    plan.ground(disc(at, radius, 10), top, BRASS, _lightmapscale=2)
    plan.block(disc(at, radius + 20, 10), (top - 64, top - 32), GIRDER)


def conveyor(plan: Plan, shape: Polygon, floor: int, heading: Spot) -> None:
    turn = round(np.degrees(np.arctan2(heading[1], heading[0])))
    plan.ground(shape.buffer(24, join_style="mitre"), floor + 8, GIRDER._replace(flat="OHHAZARD"))
    plan.ground(
        shape,
        floor + 8,
        Material("OHBELT", "OHHULL"),
        **kit.centred(shape.centroid.coords[0], 128, turn),
    )
    plan.controls.heading(special(510, plan.tag(shape), 0, 0, 192), heading)


def arrow(plan: Plan, at: Spot, turn: int) -> None:
    plan.paint(square(at, 128), texturefloor="OHARROW", **kit.centred(at, 256, turn))


def sea(plan: Plan) -> None:
    world = box(-4200, -6400, 4200, 4200)
    plan.roof(world, 4200, OPEN_SKY)
    plan.ground(
        world, SEA, Material("OHSEA1", "OHHULL"), damagetype="DeathPitTilt", _lightmapscale=16
    )
    plan.paint(world, lightlevel=NIGHT)
    plan.tag(world, OUTDOORS)


def shell(plan: Plan) -> None:
    """The tiers, and what is set into their walls."""
    plan.lights.note("A small lamp makes each window glow.")
    for half, floor, top in [
        (YARD, SEA, 0),
        (TIER_1, 0, FIRST),
        (TIER_2, FIRST, SECOND),
        (TOP, SECOND, ROOF),
    ]:
        plan.ground(square((0, 0), half), top, EDGE, _lightmapscale=2)
        plan.ground(square((0, 0), half - 32), top, DECK, _lightmapscale=2)
        if half == YARD:
            continue
        # Cogs and windows by turns, each in a panel of its own.
        for along in range(-((half - 256) // 384) * 384, half - 255, 384):
            material = WINDOWS if along % 768 else COGS
            for turn in range(0, 360, 90):
                panel = affinity.rotate(box(along - 128, half, along + 128, half + 8), turn, (0, 0))
                plan.ground(panel, floor + 448, material._replace(middle=panel.centroid.coords[0]))
                if material is WINDOWS:
                    before = affinity.rotate(Point(along, half + 90), turn, (0, 0))
                    plan.lights.lamp((before.x, before.y, floor + 310), 260, SODIUM, 400)
    for x in (-1, 1):
        for y in (-1, 1):
            chimney(plan, (2600 * x, 2600 * y), 150, 900 if y < 0 else 1300)
    chimney(plan, (-1130, -1130), 130, 2000)
    chimney(plan, (-1130, 1130), 130, 2200)


def pier(plan: Plan) -> None:
    plan.lights.note("Lamps along the pier.")
    plan.ground(box(-320, -5760, 320, -YARD + 32), 0, DECK)
    plan.ground(box(-128, -5760, 128, -2208), 0, LANE)
    rail(plan, [(-316, -YARD), (-316, -5756), (316, -5756), (316, -YARD)], 0)
    edge = YARD - 4
    rail(plan, [(-320, -edge), (-edge, -edge), (-edge, edge), (1984, edge)], 0)
    rail(plan, [(320, -edge), (edge, -edge), (edge, -900)], 0)
    plan.thing(kit.PLAYER, (0, -5400), angle=90)
    rings(plan, [(0, -5150), (0, -3800)], 10)
    for number, y in enumerate(range(-5150, -3400, 500)):
        beacon(plan, (260 if number % 2 else -260, y))

    # The gate's two leaves swing open as the player comes near.
    leaves = []
    for side in (-1, 1):
        plan.ground(square((352 * side, -3136), 96), 448, BRASS)
        leaf = box(256 * side, -3148, 0, -3124)
        leaves.append(
            plan.polyobject(leaf, (256 * side, -3136), (0, 256), Material("OHBRASS", "OHGATE"))
        )
    plan.lights.lamp((0, -3400, 300), 700, SODIUM, 280)
    plan.block(box(-480, -3200, 480, -3072), (384, 416), GIRDER)
    plan.paint(box(-320, -4400, 320, -3200), triggertag=GATE)
    plan.controls.lines(
        special(300, 1, id=GATE),
        special(484, leaves[0], 28, 90),
        special(484, leaves[1], 28, -90),
    )


def yard(plan: Plan) -> None:
    plan.lights.note("The yard and the pistons.")
    plan.ground(strip([(0, -2336), (2336, -2336), (2336, -900)], 256), 0, LANE)
    conveyor(plan, box(512, -2464, 1792, -2208), 0, (1, 0))
    rings(plan, [(560, -2336), (1750, -2336)], 8)
    rings(plan, [(2336, -1800), (2336, -200)], 9)
    for at in [(-400, -2080), (900, -2600), (2080, -2080), (2600, -1300)]:
        beacon(plan, at)
    for at in [(1300, -2090), (2560, -1700), (-900, -2336)]:
        actor(plan, kit.CRAWLA, at, angle=180)
    actor(plan, kit.FORCE_BOX, (-1500, -2336))
    actor(plan, kit.RING_BOX, (-2336, -2200))
    # Whoever falls from the first tier finds a spring back up.
    for at in [(-2100, 1400), (-2100, -1400), (1400, 2100), (-1400, 2100)]:
        actor(plan, kit.RED_SPRING, at)

    climb = ramp((0, -900, 0), (0, -128, 192))
    for south, north, height in [(-900, -128, climb), (-128, 0, 192), (1152, YARD, FIRST)]:
        plan.ground(box(TIER_1, south, YARD, north), height, DECK)
        plan.ground(box(2208, south, 2464, min(north, 1760)), height, LANE)
        rail(plan, [(YARD - 4, south), (YARD - 4, north)], height)
    plan.ground(box(YARD - 64, 0, YARD, 1152), FIRST + 48, BRASS)
    for south, start, end in [(0, 192, 320), (384, 448, 320), (768, 448, FIRST)]:
        plan.piston(box(TIER_1, south, YARD - 64, south + 384), start, end, PISTON, 20)
        plan.thing(kit.RING, (2336, south + 192), max(start, end))
    # The boiler house keeps the way from doubling back to the lifts.
    plan.ground(box(TIER_2, 640, TIER_1, 1152), 1024, DECK._replace(flat="OHBRASS"))
    chimney(plan, (1632, 896), 170, 1700)
    plan.lights.lamp((2336, 576, 760), 900, SODIUM, 240)
    chimney(plan, (2600, 2600), 150, 1300)
    rail(plan, [(TIER_1, YARD - 4), (2480, YARD - 4)], FIRST)
    actor(plan, kit.RING_BOX, (2336, 2300))


def grates(plan: Plan) -> None:
    plan.lights.note("The crumbling grates.")
    plan.ground(strip([(2464, 1632), (-1632, 1632), (-1632, 1000)], 256), FIRST, LANE)
    checkpoint(plan, (1900, 1632), 180, 0)
    pit = box(-896, TIER_2 + 8, 896, TIER_1 - 32)
    plan.ground(pit, FIRST - 320, BRASS)
    for west in range(-896, 896, 256):
        grate = box(west + 4, 1472, west + 252, 1792)
        plan.fof(
            grate, (FIRST - 16, FIRST), Material("OHGRATE", "OHHAZARD"), (170, 255, 0, 2, 1 | 16)
        )
        plan.thing(kit.RING, (west + 128, 1632), FIRST)
    for x in (-840, 840):
        for y in (1380, 1880):
            actor(plan, kit.YELLOW_SPRING, (x, y))
    actor(plan, kit.RING_BOX, (0, 1632))
    for x in (-450, 450):
        plan.lights.lamp((x, 1632, FIRST - 160), 700, "255 110 50", 320, style=FLICKER)
    for at in [(2560, 1400), (1100, 1880), (-1100, 1880), (-1880, 1200)]:
        beacon(plan, at)
    actor(plan, kit.CRAWLA, (-1850, 1850), angle=0)


def gears(plan: Plan) -> None:
    plan.lights.note("The gears, over a live floor.")
    pit = box(-TIER_1 + 32, -992, -TIER_2 - 8, 992)
    plan.ground(
        pit,
        FIRST - 64,
        Material("OHLIVE1", "OHHULL"),
        damagetype="Electric",
        lightfloor=255,
        lightfloorabsolute=True,
    )
    turning = []
    for number, at in enumerate(GEARS):
        wheel = Material("OHGEAR", "OHTEETH")
        tag = plan.polyobject(
            disc(at, 304, 16),
            at,
            (FIRST - 64, FIRST),
            wheel,
            xscaleceiling=0.42,
            yscaleceiling=0.42,
        )
        turning.append(special(484, tag, 8, 360 if number % 2 else -360, 4))
        ring_circle(plan, at, 170, 6, FIRST)
        plan.lights.lamp((*at, FIRST + 200), 620, ARC, 220, style=PULSE)
    # A rotor turns above the dynamo.
    for blade, z in [(square((0, 0), 900, 48), 2400), (square((0, 0), 48, 900), 2432)]:
        tag = plan.polyobject(blade, (0, 0), (z, z + 32), GIRDER._replace(flat="OHBRASS"))
        turning.append(special(484, tag, 16, 360, 4))
    plan.controls.lines(special(399), *turning)


def lifts(plan: Plan) -> None:
    plan.lights.note("The lifts, and the last ramp.")
    plan.ground(strip([(-1632, -1000), (-1632, -1632), (768, -1632)], 256), FIRST, LANE)
    checkpoint(plan, (-1632, -1300), 270, 1)
    conveyor(plan, box(-896, -1760, 384, -1504), FIRST, (-1, 0))
    rings(plan, [(-850, -1632), (340, -1632)], 8)
    rail(plan, [(-TIER_1 + 4, TIER_1 - 4), (-TIER_1 + 4, 1600)], FIRST)
    rail(plan, [(-TIER_1 + 4, -1600), (-TIER_1 + 4, -TIER_1 + 4), (-1600, -TIER_1 + 4)], FIRST)
    rail(plan, [(400, -TIER_1 + 4), (TIER_1 - 4, -TIER_1 + 4), (TIER_1 - 4, -1000)], FIRST)
    low, high = (FIRST - 28, FIRST + 4), (SECOND - 28, SECOND + 4)
    for shape, spans in [
        (box(960, -1600, 1280, -1288), [high, low]),
        (box(1288, -1280, 1600, -960), [low, high]),
    ]:
        # They can be passed from below, so they crush nobody.
        plan.ground(shape, FIRST, EDGE)
        for corner in shape.exterior.coords[:4]:
            plan.ground(disc(corner, 14, 4), SECOND + 64, BRASS)
        plan.fof(
            shape,
            spans[1],
            GIRDER._replace(flat="OHBRASS"),
            (100, 255, 0, NO_SHADE, 2),
            id=(lift := plan.new_tag()),
        )
        plan.shuttle(lift, spans, 14, planes=2)
    for at in [(-1880, -1500), (-300, -1880), (800, -1880), (1800, -1400)]:
        beacon(plan, at)
    for at in [(-200, -1400), (1700, -300)]:
        actor(plan, kit.CRAWLA, at, angle=180)
    actor(plan, kit.MAGNET_BOX, (1632, 400))

    climb = ramp((0, -640, SECOND), (0, 640, LANDING))
    plan.ground(box(896, -TIER_2 + 32, 1152, -640), SECOND, LANE)
    for shape, height in [
        (box(TOP + 8, -640, TIER_2, 640), climb),
        (box(256, 640, TIER_2, TIER_2).difference(square((0, 0), TOP)), LANDING),
    ]:
        plan.ground(shape, height, DECK)
    plan.ground(box(896, -640, 1152, 640), climb, LANE)
    rail(plan, [(TIER_2 - 4, -640), (TIER_2 - 4, 640)], climb)
    rail(
        plan, [(TIER_2 - 4, 640), (TIER_2 - 4, TIER_2 - 4), (260, TIER_2 - 4), (260, TOP)], LANDING
    )
    rings(plan, [(1024, -800), (1024, 600)], 9)
    checkpoint(plan, (1024, 800), 90, 2)
    for x in (410, 480, 550):
        actor(plan, kit.YELLOW_SPRING, (x, 850))
    ring_arc(plan, (480, 830, LANDING + 40), (480, 830, ROOF + 80), 0, 3)
    for at in [(1200, -760), (1190, 1190)]:
        beacon(plan, at)
    actor(plan, kit.LIFE_BOX, (-1024, 0))
    actor(plan, kit.RED_CRAWLA, (-1024, -500), angle=270)


def roof(plan: Plan) -> None:
    plan.lights.note("The dynamo.")
    edge = TOP - 4
    rail(
        plan,
        [(320, edge), (-edge, edge), (-edge, -edge), (edge, -edge), (edge, edge), (640, edge)],
        ROOF,
        144,
    )
    plan.ground(disc((0, 0), 300, 16), ROOF, EDGE)
    plan.ground(disc((0, 0), 268, 16), ROOF + 16, BRASS)
    for angle in range(0, 360, 90):
        plan.ground(disc(polar((0, 0), 190, angle), 24), 2240, BRASS)
    plan.block(disc((0, 0), 240, 12), (2240, 2304), Material("OHBRASS", "OHHAZARD"))
    for radius, span, material in [
        (160, (2304, 2560), BRASS),
        (320, (2560, 2592), GIRDER),
        (260, (2592, 3200), DECK),
        (320, (3200, 3232), GIRDER),
        (150, (3232, 3488), Material("OHPLATE", "OHWINDOW")),
        (200, (3488, 3520), GIRDER),
        (20, (3520, 4000), BRASS),
    ]:
        plan.block(disc((0, 0), radius), span, material, under="OHBRASS")
    plan.thing(kit.DYNAMO, (0, 0), ROOF + 120, _glow=0, _corona=260, _glow_color=ARC)
    plan.lights.lamp((0, 0, ROOF + 220), 1300, ARC, 330, style=PULSE, targetname="dynamo")
    plan.pool(disc((0, 0), 440, 16), NIGHT + 40)
    for at in COILS:
        plan.ground(disc(at, 96), ROOF + 8, Material("OHBRASS", "OHHAZARD"))
        actor(plan, kit.COIL, at)
    ring_circle(plan, (0, 0), 380, 12)
    plan.controls.lines(id=DAWN_COLOURS, **colormap(0xE09050, 3))
    plan.controls.lines(
        special(300, 1, id=DAWN),
        special(499, 2, stringarg0="dynamo"),
        special(447, OUTDOORS, DAWN_COLOURS),
        special(420, OUTDOORS, 255, 1),
    )


def draw() -> Plan:
    storm = {
        "_sunlight": 115,
        "_sunlight_color": "170 190 255",
        "_sun_mangle": "60 -40 0",
        "light": 125,
        "_minlight_color": "200 200 255",
        "_addmin": 1,
        "_dirt": 1,
        "_soft": 1,
        "_gate": 1,
        "_shadow_distance": 300,
    }
    lights = Lights("The moon, behind the storm.", storm)
    plan = Plan(lights, controls_at=(0, -6600), sun=60, contrast=24)
    for part in (sea, shell, pier, yard, grates, gears, lifts, roof):
        part(plan)
    for at, turn in [
        ((0, -2336), 0),
        ((2336, -2336), 90),
        ((2336, 1632), 180),
        ((-1632, 1632), 270),
        ((-1632, -1632), 0),
        ((1024, -1024), 90),
        ((1024, 1024), 180),
    ]:
        arrow(plan, at, turn)
    return plan

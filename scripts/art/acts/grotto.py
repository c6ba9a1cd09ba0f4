"""Act 2, Lantern Grotto.

Behind the temple, a hall of braziers leads north to a misty lake. A tunnel winds down from there
to a chasm of lava, and springs lead up to the sanctum, whose lanterns light as the player enters.

Each lamp is there twice: in the sidecar for baked light, and as a pool of sector light. Each room's
colormap leans towards the colour of its lamps. Fog lies in bands that FOFs make.
"""

import math

import numpy as np
from shapely import LineString, Point, Polygon, box

from mapping.controls import special
from mapping.lights import FLICKER, PULSE, STEADY, Lights
from mapping.plan import NO_PLANES, NO_SHADE, NO_SIDES, Plan, colormap
from mapping.shapes import (
    Place,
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
    terrain,
)
from mapping.udmf import SKY, Fields, Material

from . import kit
from .kit import Step, actor, arch, bridge, checkpoint, ring_arc, ring_circle, rings

UMBER, SLATE, MAUVE = (Material(f"OH{n}F", f"OH{n}", True) for n in ("UMBER", "SLATE", "MAUVE"))
FLAGS = Material("OHFLAGS", "OHGLYPHS", coursed=True)
STONE = Material("OHFLAGS", "OHASHLAR", coursed=True)
RUNNER = Material("OHRUNNER", "OHASHLAR", coursed=True)
TRIM = Material("OHFLAGS", "OHBAND")
PILLAR = Material("OHFLAGS", "OHPILLAR", coursed=True)
VAULT = Material("OHSTARS", "OHGLYPHS", coursed=True)
PATH = MAUVE._replace(flat="OHPATH")
PLANKS = Material("OHPLANKS", "OHPLANKS")

AMBER, TEAL, VIOLET, EMBER, MOON = (
    "255 200 130",
    "120 235 255",
    "225 160 255",
    "255 150 85",
    "190 215 255",
)
FIRELIGHT = colormap(0xC07830, 4)
LAKELIGHT = colormap(0x2090E0, 4)
SPORELIGHT = colormap(0xB060B0, 3)
LAVALIGHT = colormap(0xD06030, 4)
GLOOM = 184

CRYPT, LAKE, DEPTHS, LAVA, SANCTUM = -128, -176, -640, -696, -320
ISLANDS = [(400, 5050), (1400, 5650), (2400, 5250)]
TUNNEL = smooth(
    [
        (3300, 5000, CRYPT),
        (4250, 4950, -170),
        (4900, 4300, -360),
        (4950, 3350, -560),
        (4352, 2700, DEPTHS),
        (4352, 2100, DEPTHS),
    ]
)
CHASM_X, ALTAR = 4352, (4352, -2560)
LANTERNS, LANTERN_TRIGGER = 1, 2

ROUTE = [
    Step(0, 700),
    Step(0, 3000),
    Step(0, 4150, "run", 26),
    Step(110, 4400, "run", 22),
    Step(380, 5000, "run", 24),
    Step(620, 5190, "run", 20),
    Step(1330, 5610, "jump", 19),
    Step(1640, 5560, "run", 20),
    Step(2350, 5270, "jump", 19),
    Step(2650, 5150, "run", 26),
    *(Step(round(x), round(y), "run", 34) for x, y, _ in TUNNEL[:-1]),
    Step(CHASM_X, 1720, "run", 22),
    Step(CHASM_X, 1050, "jump", 19),
    Step(CHASM_X, 760, "run", 20),
    Step(CHASM_X, 100, "jump", 19),
    Step(CHASM_X, -700, "run", 26),
    Step(CHASM_X, -1000, "run", 14),
    Step(CHASM_X, -1300, "run", 10, SANCTUM),
    Step(CHASM_X, -2000, "run", 24),
    Step(*ALTAR, "stop", 16),
]


def glow(plan: Plan, at: Place, reach: int, colour: str, style: int, steps: int = 2) -> Polygon:
    """A lamp and its pool of light. Returns the pool's bright middle."""
    plan.lights.lamp(at, reach, colour, 300, style=style)
    for share in np.linspace(0, 1, steps):
        pool = disc(at[:2], reach * (0.42 - 0.2 * share), 8)
        plan.pool(pool, round(208 + 40 * share))
    return pool


def halo(colour: str, radius: int, rise: int = 0) -> Fields:
    return {"_glow": 0, "_corona": radius, "_glow_color": colour, "_glow_offset": f"0 {rise}"}


def brazier(plan: Plan, at: Spot, reach: int = 760) -> None:
    """All flames share one style, as each that reaches a wall costs a sample there."""
    floor = plan.floor_at(at)
    plan.ground(disc(at, 40), floor + 32, TRIM)
    plan.thing(kit.BRAZIER, at, **halo(AMBER, 72, 24))
    flames = plan.tag(glow(plan, (*at, floor + 140), reach, AMBER, FLICKER, steps=3))
    plan.controls.lines(special(603, flames, 12, 224, 1))


def lantern(plan: Plan, at: Spot, floor: int) -> None:
    plan.thing(kit.LANTERN, at, floor + 200, **halo(AMBER, 64, -50))
    glow(plan, (*at, floor + 200), 720, AMBER, FLICKER)


def crystal(plan: Plan, at: Spot, scale: float = 1.5, reach: int = 680) -> None:
    plan.thing(kit.CRYSTAL, at, mobjscale=scale, scale=0.333, **halo(TEAL, round(55 * scale)))
    glow(
        plan,
        (*at, plan.floor_at(at) + 50 * scale + 40),
        reach,
        TEAL,
        PULSE if scale > 2 else STEADY,
    )


def toadstools(plan: Plan, at: Spot) -> None:
    plan.thing(kit.TOADSTOOL, at, **halo(VIOLET, 60, 16))
    glow(plan, (*at, plan.floor_at(at) + 130), 780, VIOLET, STEADY)


def cavern(plan: Plan, shape: Polygon, eaves: int, rise: int, rock: Material) -> None:
    """A roof of rock that climbs from its edge."""

    def height(x: float, y: float) -> float:
        inward = shape.exterior.distance(Point(x, y))
        return eaves + rise * math.tanh(inward / 500) + 50 * math.sin(x / 170 + y / 230)

    for triangle, slope in terrain(shape, 1000, height):
        plan.roof(triangle, slope, rock._replace(flat=rock.wall))


def stalactite(plan: Plan, at: Spot, radius: int, tip: int, rock: Material) -> None:
    for share, rise in [(1, 260), (0.62, 110), (0.28, 0)]:
        plan.roof(crag(at, (radius * share, radius * share), 6), tip + rise, rock)


def stalagmite(plan: Plan, at: Spot, radius: int, height: int, rock: Material) -> None:
    floor = plan.floor_at(at)
    for share, part in [(1, 0.3), (0.62, 0.65), (0.28, 1)]:
        plan.ground(
            crag(at, (radius * share, radius * share), 6), round(floor + height * part), rock
        )


def skylight(plan: Plan, at: Spot, radius: int, roof: int) -> None:
    """A hole in the roof, and the shaft of light below it."""
    floor, hole = plan.floor_at(at), disc(at, radius, 10)
    plan.roof(hole, roof + 200, SKY._replace(wall="OHSLATE"))
    plan.pool(hole, 255)
    plan.pool(disc(at, radius * 1.8, 8), 216)
    beam = (220, 52, 1, NO_PLANES | NO_SHADE)
    plan.fof(hole, (floor, roof + 200), Material("OHBEAM", "OHBEAM"), beam)
    plan.lights.lamp(
        (*at, roof),
        4 * (roof - floor),
        MOON,
        330,
        mangle="0 -90 0",
        angle=round(2.4 * math.degrees(math.atan2(radius, roof - floor))),
    )
    plan.lights.lamp((*at, floor + 200), 800, MOON, 70)


def mouth(plan: Plan) -> None:
    plan.lights.note("The mouth of the cave: moonlight, and braziers at the door.")
    cave = rough(Polygon([(-700, 768), (-860, 0), (-500, -760), (500, -760), (860, 0), (700, 768)]))
    cave = cave.intersection(box(-999, -999, 999, 640)).union(box(-640, 560, 640, 640))
    plan.paint(cave, **FIRELIGHT)
    plan.ground(cave, 0, UMBER)
    cavern(plan, cave, 460, 200, UMBER)
    plan.ground(box(-128, -512, 128, 640), 4, RUNNER, xpanningfloor=128)
    plan.thing(kit.PLAYER, (0, -330), angle=90)
    rings(plan, [(0, -60), (0, 560)], 5)
    skylight(plan, (-430, 60), 130, 660)
    actor(plan, kit.RING_BOX, (-430, 60))
    for at, radius, height in [
        ((560, 150), 110, 260),
        ((-620, -330), 100, 200),
        ((430, -430), 80, 150),
    ]:
        stalagmite(plan, at, radius, height, UMBER)
    stalactite(plan, (380, 120), 90, 300, UMBER)
    for side in (-1, 1):
        brazier(plan, (230 * side, -170 - 60 * side), 500)

    plan.ground(box(-576, 608, 576, 768), 700, FLAGS)
    plan.roof(box(-576, 640, 576, 768), 700, FLAGS)
    plan.paint(box(-576, 608, 576, 768), **FIRELIGHT)
    plan.ground(box(-192, 608, 192, 768), 4, STONE)
    plan.roof(box(-192, 608, 192, 768), 320, FLAGS)
    plan.block(box(-288, 576, 288, 608), (320, 352), TRIM)
    for side in (-1, 1):
        plan.ground(disc((236 * side, 592), 44), 320, PILLAR)
        brazier(plan, (250 * side, 400), 560)


def nave(plan: Plan) -> None:
    plan.lights.note(
        "The hall. Its braziers stand on alternate sides, so shadows swing to and fro."
    )
    hall = box(-640, 768, 640, 3840)
    plan.paint(hall, **FIRELIGHT)
    for south, north, height in [
        (768, 2048, 4),
        (2048, 2560, ramp((0, 2048, 4), (0, 2560, CRYPT))),
        (2560, 3840, CRYPT),
    ]:
        plan.ground(box(-640, south, 640, north), height, STONE)
        plan.ground(box(-128, south, 128, north), height, RUNNER, xpanningfloor=128)
    plan.roof(hall, 320, FLAGS)
    for side in (-1, 1):
        plan.roof(box(0, 768, 352 * side, 3840), ramp((0, 0, 640), (352 * side, 0, 448)), VAULT)
    for bay, y in enumerate(range(1024, 3840, 512)):
        for x in (-384, 384):
            plan.ground(square((x, y), 64), plan.floor_at((x, y - 64)) + 32, TRIM)
            plan.ground(disc((x, y), 48), 320, PILLAR)
            plan.roof(square((x, y), 64), 288, TRIM)
        plan.roof(box(-320, y - 32, 320, y + 32), 416, TRIM._replace(wall="OHGLYPHS", coursed=True))
        if bay < 5:
            side = 1 if bay % 2 else -1
            brazier(plan, (240 * side, y + 256))
            actor(plan, kit.URN, (-560 * side, y + 200))
            if bay % 2:
                actor(plan, kit.CRAWLA, (-300 * side, y + 256), angle=270)
            else:
                rings(plan, [(500 * side, y + 130), (500 * side, y + 380)], 3)
    for south in (900, 1900, 2900):
        rings(plan, [(0, south), (0, south + 480)], 5)
    actor(plan, kit.ELEMENTAL_BOX, (540, 3700))
    actor(plan, kit.RING_BOX, (-540, 3700))
    for x in (-600, -560, -520, -480, 480, 520, 560, 600):
        plan.thing(kit.SPIKE, (x, 3500))


def lake(plan: Plan) -> None:
    plan.lights.note("The lake: crystals, the largest of which pulse.")
    shore = [(-500, 3968), (-900, 4800), (-500, 6100), (900, 6750), (2500, 6500), (3400, 5600)]
    cave = rough(Polygon([*shore, (3450, 4500), (2500, 3950), (1200, 3900)]), 420, 70)
    cave = cave.union(box(-320, 3968, 320, 4200)).intersection(box(-2000, 3968, 4000, 7000))
    door = box(-256, 3840, 256, 3968)
    plan.paint(cave.union(door), **LAKELIGHT)
    plan.ground(cave, LAKE - 24, SLATE, _lightmapscale=2)
    cavern(plan, cave, 330, 560, SLATE)
    plan.ground(door, CRYPT, STONE)
    plan.roof(door, 192, FLAGS)
    plan.water(
        cave, (LAKE - 56, LAKE), "OHSEA1", lightlevel=208, **colormap(0x2080D0, 18, 0x081E32)
    )
    # The mist is a faint sheet over a band of light that fades to pale blue instead of black.
    mist = colormap(0x2090E0, 9, 0x228CE2) | {"lightlevel": 200}
    plan.fof(cave, (LAKE, LAKE + 36), Material("OHMIST", "OHMIST"), (220, 80, 1, NO_SIDES), **mist)
    haze = colormap(0x2090E0, 4, 0x102850)
    plan.fof(cave, (160, 1400), SLATE, (200,), lightlevel=GLOOM, **haze)

    plan.ground(crag((0, 4100), (520, 380)).intersection(cave), CRYPT, SLATE)
    plan.ground(crag((3250, 5020), (330, 520)).intersection(cave), CRYPT, SLATE)
    for at in ISLANDS:
        plan.ground(crag(at, (400, 380)), CRYPT, SLATE)
        plan.ground(disc(at, 200, 12), CRYPT + 4, STONE)
    checkpoint(plan, (0, 4100), 90, 0)
    bridge(plan, ((110, 4390, CRYPT + 2), (270, 4740, CRYPT + 2)), 28, 256, PLANKS, "OHROPE")
    bridge(plan, ((2720, 5130, CRYPT + 2), (3040, 5040, CRYPT + 2)), 28, 256, PLANKS, "OHROPE")
    ring_arc(plan, (620, 5190, CRYPT), (1330, 5610, CRYPT), 90, 5)
    ring_arc(plan, (1640, 5560, CRYPT), (2350, 5270, CRYPT), 90, 5)
    ring_circle(plan, ISLANDS[0], 110, 6)
    actor(plan, kit.CRAWLA, (1400, 5880), angle=270)
    for at in [(950, 5050), (2000, 5800)]:
        plan.thing(kit.FISH, at)

    for at, scale in [((1500, 4600), 6), ((700, 6250), 5), ((2450, 6100), 5)]:
        plan.land(cone(crag(at, (330, 330), 7), LAKE - 24, (*at, LAKE + 90)), SLATE, 24)
        crystal(plan, at, scale, 1400)
    for at in [(-300, 4230), (1180, 5850), (3200, 5340)]:
        crystal(plan, at)
    for at in [(260, 4330), (330, 5130), (2480, 5330)]:
        lantern(plan, at, CRYPT)
    skylight(plan, ISLANDS[1], 150, 880)
    actor(plan, kit.WIND_BOX, (1560, 5850))
    for at in [(-450, 5300), (1700, 6350), (2350, 4350)]:
        stalagmite(plan, at, 170, 560, SLATE)
        stalactite(plan, at, 190, 330, SLATE)
    for at, tip in [
        ((800, 4550), 330),
        ((1000, 6150), 380),
        ((2050, 4950), 420),
        ((2850, 5650), 260),
    ]:
        stalactite(plan, at, 120, tip, SLATE)


def tunnel(plan: Plan) -> None:
    plan.lights.note("The tunnel: toadstools.")
    middle = LineString([place[:2] for place in TUNNEL])
    for width, rise, headroom, floor in [(860, 56, 250, MAUVE), (560, 0, 380, PATH)]:
        for shape, slope in ribbon(TUNNEL, width):
            plan.ground(shape, slope + rise, floor)
            plan.roof(shape, slope + headroom, MAUVE._replace(flat=MAUVE.wall))
    plan.paint(middle.buffer(520, cap_style="flat", quad_segs=2), **SPORELIGHT)
    rings(plan, middle.coords[1:-1], 16)
    for number, share in enumerate(np.linspace(0.12, 0.88, 6)):
        x, y = middle.offset_curve(340 if number % 2 else -340).interpolate(share, True).coords[0]
        toadstools(plan, (round(x), round(y)))
    actor(plan, kit.CRAWLA, (5080, 3800), angle=90)


def chasm(plan: Plan) -> None:
    plan.lights.note("The chasm: lava.")
    x = CHASM_X
    cave = rough(
        Polygon(
            [
                (x - 500, 2100),
                (x - 1200, 1300),
                (x - 1150, -400),
                (x - 600, -1120),
                (x + 600, -1120),
                (x + 1150, -400),
                (x + 1200, 1300),
                (x + 500, 2100),
            ]
        ),
        400,
        60,
    )
    cave = cave.union(box(x - 440, -1152, x + 440, 2100)).intersection(box(0, -1152, 9000, 2100))
    plan.paint(cave, **LAVALIGHT)
    lava = Material("OHLAVA1", "OHUMBER")
    plan.ground(
        cave,
        LAVA,
        lava,
        damagetype="Fire",
        lightfloor=255,
        lightfloorabsolute=True,
        _lightmapscale=4,
    )
    cavern(plan, cave, 60, 300, UMBER)
    # Bands of light, brightest just above the lava.
    for top, light in [(LAVA + 330, 200), (LAVA + 170, 232)]:
        plan.fof(
            cave, (LAVA, top), lava, (200, 1), lightlevel=light, **colormap(0xE07028, 6, 0x380000)
        )
    plan.lights.surface("OHLAVA1", 800, EMBER, 20)
    for y in (1500, 700, -100, -700):
        plan.lights.lamp((x - 620, y, LAVA + 150), 900, EMBER, 200, style=PULSE)

    for south, north in [(1664, 2100), (704, 1408), (-1152, 448)]:
        plan.ground(box(x - 224, south, x + 224, north), DEPTHS, STONE)
        plan.ground(box(x - 128, south, x + 128, north), DEPTHS, RUNNER, xpanningfloor=128)
    plan.ground(crag((x, 2080), (520, 260)).intersection(cave), DEPTHS, UMBER)
    plan.ground(box(x - 448, -1152, x + 448, -704), DEPTHS, STONE)
    checkpoint(plan, (x, 2200), 270, 1)
    ring_arc(plan, (x, 1760, DEPTHS), (x, 1060, DEPTHS), 90, 4)
    ring_arc(plan, (x, 800, DEPTHS), (x, 100, DEPTHS), 90, 4)
    rings(plan, [(x, -100), (x, -700)], 5)
    for y in (1056, -256):
        for side in (-1, 1):
            plan.ground(square((x + 288 * side, y), 64), DEPTHS + 448, FLAGS)
        arch(
            plan,
            ((x - 224, y), (x + 224, y)),
            128,
            (DEPTHS + 260, DEPTHS + 400, DEPTHS + 448),
            STONE,
        )
    for side, prize in [(-1, kit.RING_BOX), (1, kit.LIFE_BOX)]:
        at = (x + 780 * side, 420)
        plan.ground(crag(at, (170, 190), 7), DEPTHS + 16, UMBER)
        actor(plan, prize, at)
        stalagmite(plan, (x + 760 * side, 1200), 150, 480, UMBER)
        stalagmite(plan, (x + 720 * side, -420), 130, 380, UMBER)
        stalactite(plan, (x + 520 * side, 700), 130, -160, UMBER)
        fall = square((x + 1060 * side, 450), 64, 128)
        plan.ground(fall, 420, Material("OHLAVA1", "OHLAVA1", light=255))
        actor(plan, kit.RED_CRAWLA if side > 0 else kit.CRAWLA, (x + 370 * side, -1050), angle=270)
    for dx in (-72, 0, 72):
        actor(plan, kit.YELLOW_SPRING, (x + dx, -1040))
    for z in (-540, -440, -340):
        plan.thing(kit.RING, (x, -1090), z)


def sanctum(plan: Plan) -> None:
    plan.lights.note("The sanctum. Linedef executor 499 switches on the lamps named 'lanterns'.")
    x, y = ALTAR
    passage, room = box(x - 256, y + 600, x + 256, -1152), disc(ALTAR, 832, 16)
    plan.paint(passage.union(room), **FIRELIGHT)
    plan.ground(passage, SANCTUM, FLAGS)
    plan.roof(passage, 40, FLAGS)
    plan.ground(room, SANCTUM, STONE)
    plan.roof(room, 64, FLAGS)
    for shape, slope in cone(disc(ALTAR, 640, 16), 160, (x, y, 480)):
        plan.roof(shape, slope, VAULT)
    plan.ground(box(x - 128, y, x + 128, -1152), SANCTUM, RUNNER, xpanningfloor=128)
    rings(plan, [(x, -1350), (x, -2100)], 6)
    lantern(plan, (x, -1400), SANCTUM)
    for step, radius in enumerate([320, 272], 1):
        plan.ground(disc(ALTAR, radius, 16), SANCTUM + 16 * step, TRIM)
    plan.ground(
        disc(ALTAR, 128, 16), SANCTUM + 36, Material("OHSUN", "OHBAND"), **kit.centred(ALTAR, 256)
    )
    plan.paint(disc(ALTAR, 272, 16), exit=True)
    actor(plan, kit.SIGN, (x, y - 60), angle=90)
    skylight(plan, ALTAR, 128, 420)
    for number in range(8):
        angle = 22.5 + 45 * number
        plan.ground(disc(polar(ALTAR, 690, angle), 48), 64, PILLAR)
        at = polar(ALTAR, 520, angle)
        plan.thing(kit.LANTERN, at, SANCTUM + 190, **halo(AMBER, 64, -50))
        plan.lights.lamp((*at, SANCTUM + 190), 800, AMBER, 200, targetname="lanterns", spawnflags=1)
    plan.tag(room.difference(disc(ALTAR, 128, 10)), LANTERNS)
    plan.paint(box(x - 256, y + 830, x + 256, y + 1000), triggertag=LANTERN_TRIGGER)
    plan.controls.lines(
        special(300, 1, id=LANTERN_TRIGGER),
        special(499, 1, stringarg0="lanterns"),
        special(420, LANTERNS, 240, 2),
    )


def draw() -> Plan:
    night = {
        "light": 84,
        "_minlight_color": "190 190 255",
        "_addmin": 1,
        "_dirt": 1,
        "_soft": 1,
        "_gate": 1,
        "_shadow_distance": 300,
    }
    lights = Lights("No sun: only a little cold light, wherever the lamps do not reach.", night)
    plan = Plan(lights, controls_at=(-1200, -1400), sun=60, contrast=0)
    plan.paint(box(-2000, -4000, 7000, 8000), lightlevel=GLOOM)
    for part in (mouth, nave, lake, tunnel, chasm, sanctum):
        part(plan)
    return plan

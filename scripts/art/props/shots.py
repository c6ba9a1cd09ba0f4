"""What enemies, bosses and players throw, and the rings that are weapons."""

from functools import partial

from paint import Ramp
from sculpt import (
    Model,
    blob,
    box,
    cone,
    moved,
    save_cycle,
    save_frames,
    save_rotations,
    save_swaying,
    scaled,
    turned,
)

from .effects import burst
from .ink import (
    BARK,
    BLUE,
    EMBER,
    FIRE,
    GREEN,
    IRON,
    LAMP,
    MOSS,
    ORANGE,
    PINK,
    RECOLOURED,
    RED,
    SKY,
    SPARK,
    STEEL,
    STRAW,
    VIOLET,
    YELLOW,
)
from .pickups import medal, spun
from .shapes import facing, flame, hoop

WEAPONS = {"A": GREEN, "B": ORANGE, "E": IRON, "G": MOSS, "R": SKY, "S": YELLOW}
"""By the last letter of the sprites' names."""


def rocket(size: float, ramp: Ramp) -> Model:
    body = (
        cone((-10, 5), (3, 4), STEEL) + cone((5, 12), (4, 0.2), ramp) + blob((0, 0, -13), 4, LAMP)
    )
    return scaled(moved(facing(body), (0, 0, 4)), size)


def bomb(radius: float, lit: Ramp) -> Model:
    return blob((0, 0, radius), radius, IRON) + blob((0, 0, 2.1 * radius), radius / 4, lit)


def arrow() -> Model:
    tip = cone((10, 17), (3, 0.1), STEEL, 4) + cone((-16, -9), (3.4, 1), RED, 4)
    return cone((-14, 10), (1, 1), BARK) + tip


def hammer(turn: float) -> Model:
    return turned(
        cone((-9, 6), (1.5, 1.5), BARK) + box((0, 0, 7), (4, 7, 4), IRON), "x", 360 * turn
    )


def save_weapons(folder: str) -> None:
    def save_ring(name: str, ramp: Ramp, count: int) -> None:
        ring = facing(hoop(11, 3, ramp))
        save_swaying(f"{folder}/{name}", lambda turn: spun(ring, turn), count)

    for letter, ramp in WEAPONS.items():
        save_ring(f"RNG{letter}", ramp, 35)
        plate = scaled(medal(STEEL, moved(facing(hoop(6, 2, ramp)), (2, 0, 0))), 1.5)
        save_swaying(f"{folder}/PIK{letter}", partial(spun, plate), 16)
    for name, ramp, count in [
        ("RNGI", VIOLET, 35),
        ("RRNG", RED, 7),
        ("TAUT", GREEN, 7),
        ("TGRE", MOSS, 18),
        ("TSCR", YELLOW, 1),
    ]:
        save_ring(name, ramp, count)


def build(folder: str) -> None:
    save_weapons(folder)
    for name, size, ramp in [("BMSL", 2.4, RED), ("RCKT", 1.4, ORANGE), ("TORP", 1.2, BLUE)]:
        save_rotations(f"{folder}/{name}", [rocket(size, ramp)])
    save_rotations(f"{folder}/AROW", [moved(facing(arrow()), (0, 0, 4))])
    drops = [blob((0, 0, z), (r, r, z), VIOLET) for r, z in [(6, 6), (5, 7), (13, 2)]]
    stills = {
        "GOOP": [*drops, *(blob((0, 0, 3), r, VIOLET) for r in (4, 3, 2))],
        "BGOO": [scaled(drop, 2) for drop in drops],
        "FBOM": [bomb(20, lit) for lit in (LAMP, RED)],
        "NPLM": [bomb(14, lit) for lit in (LAMP, ORANGE, RED, ORANGE)],
        "MNPL": [bomb(7, RED)],
        "LASR": [blob((0, 0, 5), size, ramp) for size, ramp in [(6, RED), (7, PINK), (12, SPARK)]],
        "CORK": [cone((2, 14), (5, 7), STRAW)],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    save_cycle(f"{folder}/AROW", lambda turn: turned(arrow(), "x", 360 * turn), 7, first=1)
    save_cycle(f"{folder}/HAMM", hammer, 4)
    save_cycle(f"{folder}/RCKT", lambda age: burst(age, 30), 3, first=1)
    save_cycle(f"{folder}/MINE", lambda age: burst(age, 20), 4, first=1)
    save_cycle(f"{folder}/BARX", lambda age: burst(age, 64), 4)
    save_cycle(f"{folder}/BAL2", lambda age: burst(age, 14), 4, first=2)
    save_frames(f"{folder}/FBLL", [flame(0, 0.35)], first=1)
    fires = [
        ("BAL2", 2, 0.9, EMBER),
        ("CFIR", 6, 0.9, VIOLET),
        ("BFLM", 3, 0.9, FIRE),
        ("SBFL", 3, 0.7, SKY),
        ("LASF", 7, 1.6, EMBER),
        ("JETF", 5, 0.8, SKY),
        ("EFIR", 3, 1.6, FIRE),
        ("DFLM", 8, 1.3, EMBER),
        ("TFLM", 6, 0.9, RECOLOURED),
    ]
    for name, count, size, ramp in fires:
        save_cycle(f"{folder}/{name}", partial(flame, size=size, ramp=ramp), count)

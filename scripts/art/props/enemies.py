"""Clockwork pests of brass and enamel. The rarer ones always face the viewer."""

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    box,
    cone,
    joined,
    moved,
    paired,
    save_frames,
    save_rotations,
    scaled,
    tube,
    turned,
)

from .gadgets import spring
from .ink import (
    BARK,
    BLUE,
    BRASS,
    FOAM,
    GREEN,
    IRON,
    LAMP,
    MINT,
    ORANGE,
    RED,
    STEEL,
    VIOLET,
    WHITE,
    YELLOW,
)
from .shapes import clumps, facing, hoop, spiked, wave


def lens(at: tuple[float, float, float], size: float, ramp: Ramp = LAMP) -> Model:
    rim = facing(cone((-size, 0.4 * size), (1.35 * size, 1.35 * size), IRON))
    return moved(rim + blob((0.2 * size, 0, 0), size, ramp), at)


def key(turn: float) -> Model:
    """What winds them up."""
    wings = paired(moved(facing(hoop(2.6, 1.2, BRASS)), (0, 3.6, 7)))
    return turned(cone((0, 7), (1.3, 1.3), BRASS) + wings, "z", 180 * turn)


def beetle(phase: float, ramp: Ramp) -> Model:
    parts = blob((-3, 0, 12), (17, 12, 6), IRON) + paired(blob((-4, 4.5, 16), (18, 11, 11), ramp))
    parts += paired(blob((-1, 11, 21), (4, 3, 3), WHITE)) + moved(key(phase), (-6, 0, 25))
    parts += blob((14, 0, 14), (8, 9, 7), BRASS) + paired(lens((20, 4.6, 16), 2.8))
    parts += paired(tube([(18, 6, 10), (26, 8, 8), (30, 3, 8)], (2.4, 0.9), STEEL))
    for leg, (x, side) in enumerate((x, side) for side in (-1, 1) for x in (-13, -2, 9)):
        step, lift = 4 * wave(phase + leg / 2), max(0, 3 * wave(phase + leg / 2 + 0.25))
        path = [
            (x, 10 * side, 11),
            (x + step, 19 * side, 12 + lift),
            (x + step, 22 * side, 1 + lift),
        ]
        parts += tube(path, (2.2, 1.3), IRON)
    return parts


def pike(gape: float, ramp: Ramp) -> Model:
    """A fish round the origin, with its jaws open by this many degrees."""
    parts = blob((-2, 0, 0), (13, 6, 8), ramp) + paired(blob((5, 4.4, 3), 2.6, LAMP))
    for side in (-1, 1):
        teeth = joined(
            moved(cone((0, 4), (1.3, 0.1), WHITE, 4), (x, y, 0)) for x in (11, 15) for y in (-2, 2)
        )
        jaw = blob((10, 0, -1), (9, 4.6, 2.6), BRASS) + teeth
        parts += scaled(turned(jaw, "y", gape, (3, 0, 0)), (1, 1, side))
        parts += turned(blob((-19, 0, 0), (7, 1.2, 3), BRASS), "y", 40 * side, (-13, 0, 0))
    return parts + blob((-4, 0, 8), (6, 1, 4), BRASS)


def rotor(turn: float, radius: float) -> Model:
    blades = around(blob((0, radius / 2, 5), (3.4, radius / 2, 1.1), FOAM), "z", 3, 120 * turn + 10)
    return cone((0, 7), (2, 1.4), STEEL) + blades


def gyro(turn: float, ramp: Ramp) -> Model:
    """A spinning top that flies."""
    body = cone((2, 16), (1, 12), IRON) + blob((0, 0, 21), (15, 15, 11), ramp)
    body += moved(hoop(15, 1.8, BRASS), (0, 0, 18)) + lens((13, 0, 23), 4.6)
    claws = paired(tube([(0, 13, 16), (7, 21, 11), (14, 17, 6)], (2, 0.9), STEEL))
    return body + claws + moved(rotor(turn, 28), (0, 0, 31))


def gunner(turn: float, firing: bool) -> Model:
    gun = moved(facing(cone((0, 20), (4, 3), STEEL)), (0, 0, 9))
    flash = blob((23, 0, 9), 6, LAMP) if firing else []
    return moved(gyro(turn, VIOLET), (0, 0, 6)) + gun + flash


def strider() -> Model:
    leg = tube([(0, 6, 12), (0, 13, 17), (0, 18, 3)], (1.6, 1.2), IRON) + blob(
        (0, 18, 2), (5, 5, 2.5), YELLOW
    )
    return (
        blob((0, 0, 14), (13, 9, 7), MINT)
        + lens((11, 0, 15), 3.4)
        + around(leg, "z", 4, 45)
        + moved(key(0), (0, 0, 19))
    )


def turret(raised: float) -> Model:
    head = (
        cone((-44 * raised - 1, 0), (4, 4), STEEL)
        + blob((0, 0, 6), (10, 10, 9), RED)
        + lens((9, 0, 6), 3.6)
    )
    return cone((0, 9), (15, 12), IRON) + moved(head, (0, 0, 5 + 44 * raised))


def crab(phase: float, height: float, ramp: Ramp) -> Model:
    """It carries a spring on its back."""
    parts = blob((0, 0, 14), (20, 22, 10), ORANGE) + paired(lens((18, 7, 15), 3.2))
    for leg in range(6):
        lift = max(0, 4 * wave(phase + leg / 2))
        limb = tube([(0, 18, 12), (0, 27, 13 + lift), (0, 29, 1 + lift)], (2.6, 1.4), IRON)
        parts += turned(limb, "z", 180 * (leg // 3) + 35 * (leg % 3 - 1))
    return parts + moved(spring(height, ramp), (0, 0, 20))


def kettle(phase: float, ramp: Ramp) -> Model:
    parts = (
        cone((7, 22), (17, 13), ramp)
        + blob((0, 0, 22), (13, 13, 7), BRASS)
        + blob((0, 0, 30), 3, IRON)
    )
    parts += paired(lens((14, 6, 17), 3)) + tube(
        [(-14, 0, 12), (-22, 0, 17), (-24, 0, 26)], (4, 2), BRASS
    )
    feet = (blob((3 + 5 * side * wave(phase), 9 * side, 4), (8, 5, 4), IRON) for side in (-1, 1))
    return parts + joined(feet)


def sentry(phase: float, ramp: Ramp, arms: float = 0) -> Model:
    """A boiler on legs, 48 units tall."""
    parts = cone((14, 34), (9, 13), ramp) + moved(hoop(9.5, 1.6, BRASS), (0, 0, 15))
    parts += (
        blob((0, 0, 37), (9, 9, 8), BRASS)
        + lens((8, 0, 38), 3.4)
        + cone((43, 50), (2.4, 3.4), IRON)
    )
    for side in (-1, 1):
        lift = max(0, 4 * side * wave(phase))
        parts += tube([(0, 5 * side, 15), (0, 7 * side, 4 + lift)], (2.6, 2.2), IRON)
        parts += blob((2, 7 * side, 3 + lift), (6, 4, 3), STEEL)
        hand = (4, 18 * side, 17 + 24 * arms - lift)
        parts += tube([(0, 12 * side, 31), (0, 18 * side, 26), hand], (3, 2), IRON) + blob(
            hand, 3.6, STEEL
        )
    return parts


def lancer(phase: float, ramp: Ramp) -> Model:
    lance = moved(cone((4, 66), (1.2, 1.2), BARK) + cone((62, 78), (4, 0.1), STEEL, 4), (6, 27, 0))
    return scaled(sentry(phase, ramp), 1.45) + lance


def drill(turn: float) -> Model:
    flutes = around(
        tube([(9, 0, 17), (0, 6, 25), (-1, 0, 35)], (1.8, 1), BRASS), "z", 3, 120 * turn
    )
    return (
        cone((0, 16), (9, 13), ORANGE)
        + cone((16, 37), (11, 0.2), STEEL)
        + flutes
        + paired(lens((10, 5, 10), 2.4))
    )


def build(folder: str) -> None:
    for name, ramp in {"POSS": BLUE, "SPOS": RED}.items():
        save_rotations(f"{folder}/{name}", [beetle(n / 6, ramp) for n in range(6)])
    for name, ramp in {"BUZZ": YELLOW, "RBUZ": RED}.items():
        save_rotations(f"{folder}/{name}", [gyro(n / 2, ramp) for n in range(2)])
    for name, ramp in {"GOOM": ORANGE, "BGOM": BLUE}.items():
        save_rotations(f"{folder}/{name}", [kettle(0.25, ramp), kettle(0.75, ramp)])
        save_frames(f"{folder}/{name}", [scaled(kettle(0, ramp), (1.2, 1.2, 0.35))], first=2)
    leaps = [
        turned(turned(pike(gape, RED), "y", pitch), "z", 80) for gape, pitch in [(5, 65), (30, -70)]
    ]
    save_frames(f"{folder}/FISH", [moved(leap, (0, 0, 18)) for leap in leaps])
    save_rotations(
        f"{folder}/JJAW", [moved(pike(gape, MINT), (0, 0, 10)) for gape in (4, 12, 34, 20)]
    )
    save_rotations(f"{folder}/SKIM", [strider()])
    save_frames(f"{folder}/JETG", [gunner(n / 2, n == 2) for n in range(4)])
    save_frames(f"{folder}/TURR", [turret(n / 8) for n in range(9)])
    bombs = [spiked(12, RED, STEEL, n / 8) + lens((11, 0, 0), 4) for n in range(8)]
    save_frames(f"{folder}/DETN", [moved(bomb, (0, 0, 17)) for bomb in bombs])
    mines = [
        spiked(19, IRON, BRASS) + lens((18, 0, 0), 6, lit) for lit in (GREEN, LAMP, ORANGE, RED)
    ]
    save_frames(f"{folder}/BMNE", [moved(mine, (0, 0, 28)) for mine in mines])
    save_frames(f"{folder}/PNTY", [moved(spiked(7, VIOLET, BRASS) + lens((7, 0, 0), 3), (0, 0, 8))])
    poses = [(n / 4, 5) for n in range(4)] + [(0, height) for height in (10, 15, 20, 26)]
    save_frames(f"{folder}/SSHL", [crab(*pose, ramp) for ramp in (BLUE, YELLOW) for pose in poses])
    save_frames(f"{folder}/ARCH", [scaled(sentry(0, GREEN, arms), 0.75) for arms in (0, 1, 0.5)])
    save_frames(f"{folder}/CBFS", [lancer(n / 6, VIOLET) for n in range(6)])
    calm = [sentry(n / 4, BLUE) for n in (0, 0, 1, 2, 3)]
    angry = [sentry(0, RED, n / 2) for n in range(3)] + [sentry(n / 4, RED, 1) for n in range(4)]
    save_frames(f"{folder}/SPSH", calm + angry)
    save_frames(
        f"{folder}/ESHI", [box((0, 0, 26), (2, 20, 26), STEEL) + blob((2, 0, 26), (4, 8, 8), BRASS)]
    )
    save_frames(f"{folder}/MNUS", [drill(n / 4) for n in range(4)])
    save_frames(
        f"{folder}/MNUD",
        [moved(clumps(n, (5 + 3 * n, 2 + n), 18, 5, BARK), (0, 0, 4)) for n in range(6)],
    )
    save_frames(f"{folder}/JBUL", [blob((0, 0, 4), 4, ramp) for ramp in (LAMP, ORANGE)])
    save_frames(f"{folder}/TRLS", [blob((0, 0, 12), size, RED) for size in (7, 9, 11)])
    save_frames(f"{folder}/MINE", [moved(spiked(6, IRON, RED), (0, 0, 8))])
    rocket = (
        cone((-10, 5), (3, 4), STEEL) + cone((5, 12), (4, 0.2), RED) + blob((0, 0, -13), 4, LAMP)
    )
    save_rotations(f"{folder}/MISL", [moved(facing(rocket), (0, 0, 4))])
    save_frames(f"{folder}/KOOP", [sentry(0, ORANGE, 1)])
    save_frames(f"{folder}/CBLL", [blob((0, 0, 16), 16, IRON)])

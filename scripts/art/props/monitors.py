"""Monitors are jars, each with a charm that shows what it gives."""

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
    scaled,
    tube,
    turned,
)

from .ink import (
    BLACK,
    BLUE,
    BRASS,
    FIRE,
    FOAM,
    GLASS,
    GOLD,
    GREEN,
    IRON,
    MINT,
    ORANGE,
    PINK,
    RED,
    SKY,
    SPARK,
    STEEL,
    VIOLET,
    WHITE,
    YELLOW,
)
from .shapes import eyes, facing, flame, gem, hoop, spiked, star


def stroke(points: list[tuple[float, float]], ramp: Ramp, width: float = 1.8) -> Model:
    return tube([(0, y, z) for y, z in points], (width, width), ramp)


def drop(ramp: Ramp) -> Model:
    return blob((0, 0, -3), 6.5, ramp) + cone((0, 10), (5.6, 0.2), ramp)


def buckler(ramp: Ramp) -> Model:
    plate = box((0, 0, 4), (2, 8, 4), ramp) + blob((0, 0, 0), (2, 8, 10), ramp)
    return plate + blob((2, 0, 1), 3, WHITE)


MAGNET: list[tuple[float, float]] = [(-6, 5), (-6, -3), (-3, -7), (3, -7), (6, -3), (6, 5)]
CHARMS: dict[str, Model] = {
    "RI": facing(hoop(7.5, 2.3, GOLD)),
    "PI": buckler(GREEN),
    "AT": stroke(MAGNET, RED, 2.6) + paired(box((1, 6, 7), (2.6, 2.6, 2), WHITE)),
    "FO": buckler(VIOLET),
    "AR": star(11, RED, 8) + blob((2, 0, 0), 4, FIRE),
    "WW": joined(blob((0, n % 2, 7 - 4.6 * n), (3, 9 - 2 * n, 1.8), WHITE) for n in range(4)),
    "EL": drop(SKY) + moved(flame(0, 0.45), (6, 0, -7)),
    "SS": joined(stroke([(y - 3, 7), (y + 3, 0), (y - 3, -7)], MINT, 2) for y in (-4, 4)),
    "IV": star(11.5, SPARK),
    "1U": blob((0, 0, -2), (6, 9.5, 6), ORANGE) + eyes((3, 5.4, 4), 4),
    "EG": spiked(7, STEEL, RED) + paired(blob((7, 3, 1), 2, BLACK)),
    "MY": stroke([(-5, 4), (-2, 8), (3, 8), (5, 4), (0, 0), (0, -3)], PINK)
    + blob((0, 0, -8), 2, PINK),
    "GV": box((0, 0, -4), (2, 2.6, 5), VIOLET) + cone((0, 10), (8, 0.2), VIOLET),
    "MX": joined(turned(box((0, 0, 0), (2, 2, 10), BLUE), "x", lean) for lean in (-45, 45)),
    "RC": around(moved(cone((0, 7), (4, 0.2), GREEN, 4), (0, 6, -3)), "x", 3),
    "1P": [],
    "1K": moved(gem(7, 13, MINT), (0, 0, -7)),
    "TK": moved(gem(9, 18, PINK), (0, 0, -10)),
    "FL": moved(flame(0.2, 0.85), (0, 0, -10)),
    "BB": blob((0, -2, -2), 7, FOAM) + blob((0, 6, 6), 3.4, FOAM),
    "ZP": stroke([(4, 9), (-4, 0), (4, 0), (-4, -9)], YELLOW, 2.1),
}
"""By the last letters of the monitor's sprite."""

GLINT = star(8, FOAM, 4)
"""Takes the charm's place on every third tic."""

WITH_GOLD_JAR = {"EG", "PI", "AT", "FO", "AR", "WW", "EL", "SS", "IV", "GV", "FL", "BB", "ZP"}


def base(metal: Ramp) -> Model:
    return cone((0, 7), (19, 17), metal) + around(blob((17.5, 0, 3.5), 1.5, IRON), "z", 10, 18)


def jar(charm: Model, metal: Ramp, height: float = 28) -> Model:
    lid = moved(
        cone((0, 4), (18, 17), metal)
        + cone((4, 7), (14, 6), metal)
        + blob((0, 0, 7), (4, 4, 2.6), RED),
        (0, 0, 7 + height),
    )
    glass = scaled(cone((7, 7 + height), (16, 16), GLASS), (0.6, 1, 1))
    return base(metal) + glass + lid + moved(charm, (12, 0, 22))


def broken(metal: Ramp) -> Model:
    shards = (
        turned(moved(cone((6, 11 + 3 * (n % 3)), (4, 0.2), SKY, 4), (13, 0, 0)), "z", 51 * n)
        for n in range(7)
    )
    return base(metal) + joined(shards)


def build(folder: str) -> None:
    save_frames(f"{folder}/MSTV", [jar(GLINT, STEEL), broken(STEEL)])
    save_frames(
        f"{folder}/XLTV", [jar(GLINT, GOLD), *(jar([], GOLD, h) for h in (1, 6, 12, 18, 24, 28))]
    )
    for name, metal in {"TRRI": RED, "TBRI": BLUE}.items():
        save_frames(
            f"{folder}/{name}", [jar(CHARMS["RI"], metal), jar(GLINT, metal), broken(metal)]
        )
    for letters, charm in CHARMS.items():
        path = f"{folder}/TV{letters}"
        metals = [STEEL, GOLD] if letters in WITH_GOLD_JAR else [STEEL]
        save_frames(path, [jar(charm, metal) for metal in metals])
        medal = (
            blob((0, 0, 0), (2, 13, 13), GLASS)
            + facing(hoop(13, 1.3, BRASS))
            + moved(charm, (3, 0, 0))
        )
        rocking = [turned(medal, "z", degrees) for degrees in (0, 25, 0, -25)]
        save_frames(path, [moved(pose, (0, 0, 13)) for pose in rocking], first=2)

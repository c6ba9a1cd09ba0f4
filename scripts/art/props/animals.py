"""The small animals that enemies release. They face the viewer, and hop or flap."""

from paint import Ramp
from sculpt import Model, blob, cone, moved, paired, save_frames, tube, turned

from .ink import (
    BARK,
    BLUE,
    GREEN,
    IRON,
    MINT,
    ORANGE,
    PINK,
    RED,
    SKY,
    STONE,
    STRAW,
    VIOLET,
    WHITE,
    YELLOW,
)
from .shapes import eyes, facing, wave


def bird(beat: float, ramp: Ramp) -> Model:
    wing = turned(blob((0, 11, 10), (3, 6, 2.2), ramp), "x", 45 * beat, (0, 5, 10))
    beak = moved(facing(cone((0, 4), (2, 0.2), YELLOW)), (6, 0, 10))
    crest = tube([(0, 0, 15), (0, 1, 20)], (1.6, 0.8), ramp)
    body = blob((0, 0, 9), 7, ramp) + blob((3, 0, 6), 4.6, WHITE) + eyes((5, 3, 12), 2)
    return body + beak + crest + paired(wing + blob((2, 3, 1), (2, 2, 1), ORANGE))


def frog(beat: float, ramp: Ramp) -> Model:
    leg = tube([(0, 5, 4), (0, 10, 6 - 2 * beat), (2, 8, -beat)], (2.4, 1.4), ramp)
    body = (
        blob((0, 0, 6), (7, 8, 5.5), ramp)
        + blob((3, 0, 4), (5, 5.5, 3), STRAW)
        + eyes((2, 4, 11), 3)
    )
    return moved(body + paired(leg), (0, 0, 2 + 2 * beat))


def jerboa(beat: float, ramp: Ramp) -> Model:
    ear = turned(
        blob((0, 3, 18), (1.4, 2.8, 5), ramp) + blob((1, 3, 18), (1, 1.6, 3.4), PINK),
        "x",
        -25 - 14 * beat,
        (0, 2, 13),
    )
    body = (
        blob((0, 0, 5), 5, ramp) + blob((1, 0, 11), (5, 5.5, 4.6), ramp) + eyes((4.6, 2.4, 12), 1.7)
    )
    tail = tube([(-3, 2, 3), (-3, 9, 4), (-3, 11, 10 + 2 * beat)], (1, 1.6), ramp)
    return (
        body
        + blob((6, 0, 10), 1, PINK)
        + tail
        + paired(ear + blob((3, 3, 1), (3, 1.8, 1.2), WHITE))
    )


def minnow(beat: float, ramp: Ramp) -> Model:
    fin = turned(blob((0, -10, 8), (1, 4, 5), WHITE), "x", 15 * beat, (0, -6, 8))
    return (
        blob((0, 1, 8), (4, 8, 6), ramp)
        + fin
        + blob((3.4, 5, 9.5), 1.4, IRON)
        + blob((0, 0, 14), (1, 4, 2), WHITE)
    )


SPECIES = {
    "FL01": (bird, YELLOW, 4),
    "FL02": (jerboa, STRAW, 4),
    "FL03": (bird, RED, 5),
    "FL04": (frog, GREEN, 6),
    "FL05": (jerboa, PINK, 4),
    "FL06": (jerboa, BARK, 4),
    "FL07": (frog, SKY, 7),
    "FL08": (minnow, ORANGE, 3),
    "FL09": (jerboa, WHITE, 4),
    "FL10": (bird, SKY, 3),
    "FL11": (frog, RED, 4),
    "FL12": (jerboa, STONE, 4),
    "FL13": (frog, YELLOW, 4),
    "FL14": (bird, WHITE, 4),
    "FL15": (jerboa, ORANGE, 4),
    "FL16": (bird, VIOLET, 4),
    "FS01": (frog, BLUE, 4),
    "FS02": (bird, MINT, 4),
}
"""The shape, the colour and the number of frames."""


def build(folder: str) -> None:
    for name, (shape, ramp, count) in SPECIES.items():
        save_frames(f"{folder}/{name}", [shape(wave(n / 3), ramp) for n in range(count)])

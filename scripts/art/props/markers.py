"""Flags, pointers, numbers and weather."""

from paint import Ramp
from sculpt import FRAME_LETTERS, Model, blob, box, cone, joined, moved, save_frames, scaled, turned

from .effects import save_score
from .ink import BLUE, FOAM, GREEN, IRON, ORANGE, RED, STEEL, WHITE, YELLOW
from .shapes import hoop, panel, star, wave


def flag(ramp: Ramp) -> Model:
    return cone((0, 64), (1.5, 1.5), STEEL) + moved(panel(30, 20, ramp, 42), (0, 16, 0))


def pointer(ramp: Ramp, size: float = 1) -> Model:
    return scaled(cone((0, 14), (0.2, 9), ramp, 4), size)


def build(folder: str) -> None:
    squares = joined(
        moved(panel(6, 6, WHITE if (y + z) % 2 else IRON, 6 * z), (0, 6 * y - 6, 0))
        for y in range(3)
        for z in range(2)
    )
    stills = {
        "UNKN": [
            moved(turned(box((0, 0, 0), (2, 11, 11), RED), "x", 45), (0, 0, 16))
            + blob((3, 0, 19), (1, 2, 6), WHITE)
            + blob((3, 0, 9), 2, WHITE)
        ],
        "RFLG": [flag(RED)],
        "BFLG": [flag(BLUE)],
        "GFLG": [scaled(flag(ramp), 0.4) for ramp in (WHITE, RED, BLUE)],
        "FNSF": [squares],
        "TTAG": [pointer(RED, 1.4)],
        "FLII": [moved(pointer(YELLOW), (0, 0, 2 * wave(n / 5))) for n in range(5)],
        "RAIN": [cone((0, 16), (0.8, 0.5), FOAM)],
        "SNO1": [star(size, WHITE, 6) for size in (2, 3, 4)],
        "GWLG": [hoop(8 + 5 * n, 1.5, GREEN) for n in range(3)],
        "GWLR": [hoop(8 + 5 * n, 1.5, RED) for n in range(3)],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    save_frames(f"{folder}/LCKN", [pointer(ramp) for ramp in (YELLOW, ORANGE, RED)], first=1)
    for number, letter in enumerate(FRAME_LETTERS[:12]):
        save_score(f"{folder}/DRWN{letter}0", str(number % 6))

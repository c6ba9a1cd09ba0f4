"""The things of NiGHTS levels."""

from functools import partial

from sculpt import (
    FRAME_LETTERS,
    Model,
    around,
    blob,
    cone,
    moved,
    paired,
    save_cycle,
    save_frames,
    save_swaying,
    scaled,
    turned,
)

from .effects import save_score
from .ink import BLACK, BLUE, GOLD, GREEN, MINT, ORANGE, PINK, RED, SPARK, STRAW, WHITE, YELLOW
from .pickups import medal, spun
from .shapes import eyes, facing, hoop, star, wave


def cherub(beat: float, singing: bool = False) -> Model:
    wings = paired(turned(blob((-4, 13, 20), (2, 9, 4), WHITE), "x", 25 * beat, (0, 0, 20)))
    mouth = blob((9, 0, 26), 2.2, BLACK) if singing else []
    body = cone((2, 22), (9, 4), PINK) + blob((0, 0, 29), 9, STRAW) + eyes((7, 3.5, 31), 2.2)
    return body + wings + mouth + moved(hoop(7, 1, GOLD), (0, 0, 42))


def bumper(turn: float) -> Model:
    ball = blob((0, 0, 0), 24, BLUE) + around(blob((0, 0, 24), 9, GOLD), "x", 3)
    return moved(turned(ball + moved(star(15, WHITE), (24, 0, 0)), "x", 360 * turn), (0, 0, 32))


def build(folder: str) -> None:
    for first, ramp in {0: BLUE, 16: GOLD}.items():
        chip = medal(ramp, star(6, WHITE, 4))
        save_swaying(f"{folder}/NCHP", partial(spun, chip), 16, first)
    save_cycle(f"{folder}/NBMP", bumper, 12)
    save_cycle(f"{folder}/NSPK", lambda age: star(8 - 5 * age, GOLD, 4), 4, first=4)
    save_cycle(
        f"{folder}/GOAL",
        lambda turn: moved(
            facing(hoop(18, 2, GOLD)) + turned(star(15, MINT), "x", 72 * turn), (0, 0, 18)
        ),
        4,
    )
    stills = {
        "NDRN": [scaled(cherub(1), 1.3)],
        "NTPN": [cherub(wave(n / 3), singing) for singing in (False, True) for n in range(3)],
        "HOOP": [blob((0, 0, 8), 7, ramp) for ramp in (ORANGE, RED, GREEN)],
        "IDYA": [
            blob((0, 0, 9), 8, ramp) + moved(star(13, SPARK, 4), (0, 0, 9))
            for ramp in (RED, GREEN, BLUE, YELLOW, WHITE)
        ],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    for number, letter in enumerate(FRAME_LETTERS[:20]):
        save_score(f"{folder}/NSCR{letter}0", str(10 * (number % 10 + 1) * (number // 10 + 1)))

"""Rings and other things to collect."""

from paint import Ramp
from sculpt import Model, blob, cone, moved, save_frames, save_swaying, turned

from .ink import (
    BLUE,
    BRASS,
    GOLD,
    GREEN,
    IRON,
    MINT,
    ORANGE,
    PINK,
    RECOLOURED,
    RED,
    SKY,
    STEEL,
    VIOLET,
    WHITE,
    YELLOW,
)
from .monitors import CHARMS
from .shapes import facing, flame, gem, hoop, spiked, star


def spun(model: Model, turn: float) -> Model:
    """Half a revolution brings a flat thing back to how it looked."""
    return moved(turned(model, "z", 180 * turn), (0, 0, 14))


def medal(ramp: Ramp, emblem: Model) -> Model:
    face = blob((0, 0, 0), (2, 11, 11), ramp) + facing(hoop(11, 2.4, ramp))
    return face + moved(emblem, (2, 0, 0)) + moved(emblem, (-2, 0, 0))


def build(folder: str) -> None:
    for name, ramp in {"RING": GOLD, "TRNG": RECOLOURED}.items():
        ring = facing(hoop(11, 3, ramp))
        save_frames(f"{folder}/{name}", [spun(ring, n / 24) for n in range(24)])
    save_frames(
        f"{folder}/COIN",
        [spun(medal(GOLD, blob((0, 0, 0), (2, 4, 4), BRASS)), n / 3) for n in range(3)],
    )
    save_frames(f"{folder}/TOKE", [spun(medal(STEEL, star(9, MINT)), n / 20) for n in range(20)])
    save_frames(
        f"{folder}/EMBM", [spun(medal(RECOLOURED, star(9, WHITE, 3 + n % 6)), 0) for n in range(26)]
    )
    save_frames(f"{folder}/SPHR", [blob((0, 0, 12), 12, BLUE)])
    bombs = [moved(spiked(9, RED, IRON, n / 3), (0, 0, 12)) for n in range(3)]
    save_frames(f"{folder}/SPHR", bombs, first=3)
    gems = (GREEN, VIOLET, BLUE, SKY, ORANGE, RED, WHITE, GOLD)
    save_frames(f"{folder}/CEMG", [gem(11, 22, ramp) for ramp in gems])
    shard = cone((0, 14), (0.2, 8), MINT, 5) + cone((14, 40), (8, 0.2), MINT, 5)
    save_frames(f"{folder}/SHRD", [turned(shard, "x", lean, (0, 0, 20)) for lean in (0, -20, 20)])
    boons = [CHARMS[name] for name in ("WW", "SS", "1U", "RI", "BB")]
    save_frames(
        f"{folder}/NPRU", [spun(medal(VIOLET, moved(boon, (2, 0, 0))), 0) for boon in boons]
    )
    save_swaying(f"{folder}/NSTR", lambda turn: spun(star(14, YELLOW), turn), 16)
    save_frames(
        f"{folder}/FFWR",
        [cone((0, 12), (6, 9), PINK) + moved(flame(n / 4, 0.85), (0, 0, 11)) for n in range(4)],
    )

"""The bosses: a brass boiler with an owl at the controls, and its inventions."""

import numpy as np

from paint import Ramp
from sculpt import (
    Model,
    around,
    blob,
    box,
    cone,
    moved,
    paired,
    save_cycle,
    save_frames,
    scaled,
    tube,
    turned,
)

from .effects import puff, shield
from .enemies import key, lens, sentry
from .gadgets import spring
from .ink import (
    BARK,
    BLUE,
    BRASS,
    FOAM,
    GLASS,
    GOLD,
    IRON,
    LAMP,
    MINT,
    ORANGE,
    RED,
    SKY,
    SMOKE,
    SPARK,
    STEEL,
    VIOLET,
    WHITE,
    YELLOW,
)
from .ornaments import owl
from .shapes import facing, flame, hoop, panel, star, wheel


def boiler(ramp: Ramp, arms: tuple[float, float] = (0, 0), mood: Ramp = LAMP) -> Model:
    """The flying cabin that most bosses share. Each arm is raised from 0 to 1."""
    parts = blob((0, 0, 30), (34, 36, 28), ramp) + moved(hoop(35, 3, BRASS), (0, 0, 36))
    parts += cone((0, 10), (8, 18), IRON) + paired(lens((30, 15, 24), 5, mood))
    parts += moved(scaled(owl(), 1.05), (0, 0, 46))
    for side, raised in zip((1, -1), arms, strict=True):
        muzzle = (14 + 16 * raised, 46 * side, 16 + 26 * raised)
        parts += tube([(0, 34 * side, 34), muzzle], (7, 6), IRON) + lens(muzzle, 5, mood)
    return parts


def wrecked(model: Model, turn: float = 0) -> Model:
    smoke = moved(puff(0.4, 16, SMOKE), (20, 22, 52)) + moved(flame(turn, 1.1), (30, -16, 30))
    return turned(model, "x", 10, (0, 0, 30)) + smoke


def hurt(ramp: Ramp) -> list[Model]:
    return [turned(boiler(ramp, (1, 1), RED), "x", lean, (0, 0, 30)) for lean in (-12, 12)]


def fleeing(ramp: Ramp) -> list[Model]:
    return [wrecked(boiler(ramp, mood=IRON), turn) for turn in (0, 0.5)]


def swings(ramp: Ramp, count: int) -> list[Model]:
    """An attack with one arm, and then with the other."""
    heights = [min(1, 2 * (n + 1) / count) for n in range(count)]
    return [boiler(ramp, (h, 0)) for h in heights] + [boiler(ramp, (0, h)) for h in heights]


def gunship() -> list[Model]:
    gloating = [boiler(RED, (1, 1), mood) for mood in (LAMP, ORANGE)]
    return [
        boiler(RED),
        *swings(RED, 8),
        *gloating,
        hurt(RED)[0],
        wrecked(boiler(RED)),
        *fleeing(RED),
    ]


def sprayer() -> list[Model]:
    tanks = paired(moved(cone((30, 76), (11, 11), VIOLET), (-12, 34, 0)))
    body = boiler(MINT) + tanks
    pogo = [body + moved(spring(height, YELLOW), (0, 0, -height)) for height in (14, 30)]
    return [body, *pogo, *hurt(MINT), wrecked(body), *fleeing(MINT)]


def diver(charge: float = 0, ramp: Ramp = BLUE) -> Model:
    mast = cone((84, 112), (3, 2), STEEL) + blob((0, 0, 112), 6 + 8 * charge, SPARK)
    return boiler(ramp, (charge, charge)) + mast


def giant(stride: float = 0, arms: float = 0, ramp: Ramp = IRON) -> Model:
    horns = paired(tube([(0, 22, 132), (0, 40, 146), (0, 38, 166)], (7, 1.5), RED))
    return scaled(sentry(stride, ramp, arms), 3.1) + horns


def giant_frames() -> list[Model]:
    walk = [giant(n / 6) for n in range(6)]
    struck = [turned(giant(0, 1, RED), "x", lean) for lean in (0, -6, 6, -3, 3)]
    falling = [turned(giant(0, 1), "x", 18 * n) for n in range(1, 6)]
    attacks = [giant(0, arms) for arms in (0.3, 0.7, 1, 0.5, 0, 0.6, 1, 0.4, 0.8)]
    return [giant(), *walk, giant(0, 0.5), *struck, *falling, *attacks]


def arc(phase: float, height: float) -> Model:
    dice = np.random.default_rng(round(100 * phase))
    path = [(0, dice.uniform(-12, 12), z) for z in np.linspace(0, height, 9)]
    return tube(path, (2, 2), SPARK)


def reticle(age: float) -> Model:
    radius = 34 - 12 * age
    ticks = around(box((0, 0, radius), (1, 1.5, 7), RED), "x", 4, 90 * age)
    return moved(facing(hoop(radius, 1.5, RED)) + ticks, (0, 0, 32))


def build(folder: str) -> None:
    scrap = [key(0), lens((0, 0, 0), 5), wheel(7), facing(hoop(6, 2, BRASS)), spring(12, IRON)]
    target = panel(8, 60, BARK) + moved(facing(cone((0, 3), (40, 40), WHITE)), (0, 0, 84))
    stills = {
        "EGGM": gunship(),
        "EGGN": sprayer(),
        "EGGO": [
            *(diver(n / 7) for n in range(8)),
            hurt(BLUE)[0],
            wrecked(diver()),
            *fleeing(BLUE),
        ],
        "FAKE": [diver(0, SKY), wrecked(diver(0, SKY))],
        "EGGP": [boiler(VIOLET), *swings(VIOLET, 6), *hurt(VIOLET), *fleeing(VIOLET)],
        "BRAK": giant_frames(),
        "EGR1": [scaled(sentry(0, RED, n % 4 / 3), 1.45) for n in range(8)],
        "EGGR": [scaled(owl(), 1.6)],
        "EGGT": [cone((0, 20), (30, 26), IRON) + blob((0, 0, 20), (18, 18, 8), RED)],
        "FANG": [sentry(0, VIOLET)],
        "METL": [sentry(0, BLUE)],
        "OLDK": [scaled(sentry(n / 2, RED, n / 2), 1.3) for n in range(3)],
        "EGLZ": [tube([(0, 0, 6), (0, y, 30)], (7, 6), IRON) for y in (-14, 14)],
        "SEBH": [blob((0, y, 20), (18, 18, 20), BLUE) for y in (-8, 8)],
        "TANK": [cone((0, 46), (11, 11), VIOLET)] * 2 + [cone((0, 18), (4, 9), BRASS)],
        "BRKN": [turned(part, "x", 45 * n) for part in [*scrap, key(0.5)] for n in range(4)],
        "WHAT": [moved(star(size, YELLOW, 8), (0, 0, 12)) for size in (6, 10, 14, 12)],
        "VWRE": [hoop(42, 2, ramp) for ramp in (SKY, GLASS)],
        "PROJ": [cone((0, 52), (8, 30 + 3 * n), FOAM) for n in range(5)],
        "FSGN": [target + moved(star(30, ramp), (5, 0, 84)) for ramp in (RED, BLUE, GOLD, MINT)],
        "MSCB": [moved(facing(hoop(30, 2, SKY)), (0, 0, 26))],
        "ENRG": [moved(blob((0, 0, 0), 50, SKY) + star(64, SPARK, 12), (0, 0, 60))],
    }
    for name, frames in stills.items():
        save_frames(f"{folder}/{name}", frames)
    save_cycle(f"{folder}/ELEC", lambda phase: arc(phase, 80), 12)
    save_cycle(
        f"{folder}/SHCK", lambda phase: turned(moved(arc(phase, 96), (0, -8, -48)), "x", 90), 8
    )
    save_cycle(f"{folder}/TARG", reticle, 7)
    save_cycle(f"{folder}/MSCF", lambda phase: shield(phase, SKY), 21)

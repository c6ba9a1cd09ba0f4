"""Each instrument gives one note, of a pitch and a length. It may ring on past that."""

from collections.abc import Callable

import numpy as np

from paint import Field

from .synth import clock, fade, fm, harmonics, mix, noise, phase

Instrument = Callable[[float, float], Field]


def dying(seconds: float, half_life: float) -> Field:
    return np.asarray(0.5 ** (clock(seconds) / half_life))


def flute(pitch: float, seconds: float) -> Field:
    tone = harmonics(phase(pitch, seconds + 0.05, (5.4, 0.005)), [1, 0.35, 0.2, 0.06])
    breath = 0.12 * noise(seconds + 0.05, 1500, 5000) * dying(seconds + 0.05, 0.04)
    return fade(tone + breath, 1.6, 0.018, 0.07)


def reed(pitch: float, seconds: float) -> Field:
    levels = [np.sin(np.pi * n * 0.3) / n for n in range(1, 13)]
    return fade(harmonics(phase(pitch, seconds + 0.03, (6, 0.005)), levels), 1.2, 0.006, 0.05)


def brass(pitch: float, seconds: float) -> Field:
    length = seconds + 0.04
    depth = np.minimum(clock(length) / 0.04, 1) * (1.7 + dying(length, 0.15))
    voices = (fm(phase(pitch * detune, length), 1, depth) for detune in (0.998, 1.002))
    return fade(0.7 * mix(*voices), 1.5, 0.012, 0.06)


def marimba(pitch: float, seconds: float) -> Field:
    angle = phase(pitch, 0.6)
    return fade(np.sin(angle) + 0.45 * np.sin(4 * angle) * dying(0.6, 0.025), 0.1)


def bell(pitch: float, seconds: float) -> Field:
    length = seconds + 0.7
    tone = fm(phase(pitch, length), 3.5, 1.1 * min(1, 900 / pitch) * dying(length, 0.12))
    return fade(tone, length / 4, release=0.2)


def harp(pitch: float, seconds: float) -> Field:
    return fade(fm(phase(pitch, 0.9), 2, 1.5 * dying(0.9, 0.09)), 0.17, release=0.1)


def pad(pitch: float, seconds: float) -> Field:
    levels = [n**-1.5 for n in range(1, 7)]
    voices = (harmonics(phase(pitch * detune, seconds + 0.25), levels) for detune in (0.996, 1.004))
    return fade(0.5 * mix(*voices), attack=0.15, release=0.35)


def bass(pitch: float, seconds: float) -> Field:
    angle = phase(pitch, seconds)
    return fade(
        0.6 * np.sin(angle) + 0.6 * fm(angle, 1, 0.8 + 2.6 * dying(seconds, 0.06)), 0.6, 0.004, 0.03
    )


def thump(high: float, low: float, seconds: float) -> Field:
    return fade(np.sin(phase([high, *[low * 1.15] * 2, low, low, low], seconds)), seconds / 5)


def clang(pitch: float, seconds: float) -> Field:
    """Struck metal, whose partials are out of tune with each other."""
    ratios = (1, 1.59, 2.14, 2.65, 3.5, 4.7)
    partials = (
        fade(np.sin(phase(pitch * ratio, seconds)) / ratio, seconds / (4 + ratio))
        for ratio in ratios
    )
    return 0.5 * mix(*partials)


DRUMS = {
    "kick": thump(150, 52, 0.24),
    "snare": mix(0.45 * thump(260, 175, 0.12), fade(noise(0.2, 1200, 7000), 0.035)),
    "hat": 0.35 * fade(noise(0.07, 6500, 12_000), 0.012),
    "shaker": 0.25 * fade(noise(0.09, 4000, 9000), 0.02, 0.012),
    "tom": 0.7 * thump(190, 110, 0.3),
    "block": 0.4 * thump(900, 800, 0.07),
    "anvil": 0.45 * clang(880, 0.3),
    "crash": 0.45 * fade(noise(1.6, 3000, 11_000), 0.25),
}

"""Oscillators, envelopes, filters and Ogg files. Times are in seconds, and pitches in hertz."""

import io
from collections.abc import Sequence

import numpy as np
import soundfile

from paint import GAME, Field

RATE = 32_000
Contour = float | Sequence[float] | Field
"""One value, or values spread evenly over a sound."""


def clock(seconds: float) -> Field:
    return np.arange(round(seconds * RATE)) / RATE


def contour(values: Contour, seconds: float) -> Field:
    values = np.atleast_1d(np.array(values, dtype=float))
    return np.asarray(np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values))


def phase(pitch: Contour, seconds: float, vibrato: tuple[float, float] = (0, 0)) -> Field:
    """The vibrato has a rate, and a depth as a share of the pitch."""
    wobble = 1 + vibrato[1] * np.sin(2 * np.pi * vibrato[0] * clock(seconds))
    return 2 * np.pi * np.cumsum(np.exp(contour(np.log(pitch), seconds)) * wobble) / RATE


def harmonics(angle: Field, levels: Sequence[float]) -> Field:
    """A wave with these levels of each harmonic, less those that the rate cannot carry."""
    most = int(0.9 * np.pi / np.diff(angle).max())
    return np.asarray(
        sum(level * np.sin(n * angle) for n, level in enumerate(levels[:most], 1) if level)
    )


def fm(angle: Field, ratio: float, depth: float | Field) -> Field:
    return np.asarray(np.sin(angle + depth * np.sin(ratio * angle)))


def fade(
    wave: Field, half_life: float = np.inf, attack: float = 0.002, release: float = 0.01
) -> Field:
    """It starts and ends at nothing, so that it does not click."""
    time = np.arange(len(wave)) / RATE
    edges = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return np.asarray(wave * edges * 0.5 ** (time / half_life))


def band(wave: Field, low: float, high: float) -> Field:
    """Rolls off what is below and above, treating the wave as a loop."""
    pitch = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-6
    gain = ((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 4)) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Field:
    wave = band(np.random.default_rng(seed).normal(size=len(clock(seconds))), low, high)
    return np.asarray(0.4 * wave / wave.std())


def mix(*sounds: Field | tuple[float, Field]) -> Field:
    """Adds sounds, each of which may have a time to start at."""
    timed = [sound if isinstance(sound, tuple) else (0, sound) for sound in sounds]
    total = np.zeros(max(round(at * RATE) + len(wave) for at, wave in timed))
    for at, wave in timed:
        total[round(at * RATE) :][: len(wave)] += wave
    return total


def hertz(note: float) -> float:
    """Of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))


def save(path: str, wave: Field, peak: float, rate: int = RATE) -> None:
    """Leaves a file alone if it would sound the same, since each new Ogg has a random serial."""
    target = GAME / f"{path}.ogg"
    target.parent.mkdir(parents=True, exist_ok=True)
    length = round(len(wave) * rate / RATE)
    wave = np.fft.irfft(np.fft.rfft(wave, axis=0), length, axis=0)
    wave, encoded = wave * peak / np.abs(wave).max(), io.BytesIO()
    channels = wave.size // len(wave)
    with soundfile.SoundFile(
        encoded, "w", rate, channels, format="OGG", compression_level=0.97
    ) as ogg:
        for block in np.array_split(wave, 1 + len(wave) // RATE):
            ogg.write(block)
    encoded.seek(0)
    if not (
        target.exists() and np.array_equal(soundfile.read(target)[0], soundfile.read(encoded)[0])
    ):
        target.write_bytes(encoded.getvalue())

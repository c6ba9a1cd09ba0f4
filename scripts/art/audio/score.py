"""Turns written music into sound.

A melody is words such as `F#5:3` (a note and its length in sixteenths) and `-:2` (a rest), with `|`
between bars. A word with no length keeps the last. Chords are named one to a bar, or as `C/D` for
half a bar each. A figure or a rhythm has one character for each sixteenth of a bar.
"""

import re
from functools import cache

import numpy as np

from paint import Field

from .instruments import DRUMS, Instrument
from .synth import RATE, fade, hertz, noise, save

BAR = 16
RING_OUT = 2.5
"""Seconds that the last notes and their echoes may take to die away."""
SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus": (0, 5, 7),
}


def split_note(word: str) -> tuple[int, str]:
    """The semitones above C of the note that starts a word, and the rest of the word."""
    shift = {"#": 1, "b": -1}.get(word[1:2], 0)
    return SEMITONES[word[0]] + shift, word[1 + abs(shift) :]


@cache
def sounded(instrument: Instrument, note: int, seconds: float) -> Field:
    return instrument(hertz(note), seconds)


class Score:
    """Each part is added from a bar, with a level and a place from -1 (left) to 1 (right)."""

    def __init__(self, tempo: float, chords: str) -> None:
        self.step = 15 / tempo
        self.chords = [bar.split("/") for bar in chords.split()]
        self.length = round(len(self.chords) * BAR * self.step * RATE)
        self.dry, self.wet = np.zeros((2, self.length + round(RING_OUT * RATE), 2))

    def put(self, step: int, wave: Field, level: float, place: float, echo: float) -> None:
        stereo = wave[:, None] * level * np.sqrt([1 - place, 1 + place])
        start = round(step * self.step * RATE)
        self.dry[start : start + len(wave)] += stereo
        self.wet[start : start + len(wave)] += stereo * echo

    def melody(
        self,
        bar: int,
        text: str,
        instrument: Instrument,
        level: float,
        place: float = 0,
        octave: int = 0,
    ) -> None:
        length = 4
        for number, words in enumerate(text.split("|"), bar):
            step = number * BAR
            for word in words.split():
                name, _, written = word.partition(":")
                length = int(written or length)
                if name != "-":
                    semitone, written_octave = split_note(name)
                    note = semitone + 12 * (int(written_octave) + 1 + octave)
                    self.put(
                        step, sounded(instrument, note, 0.92 * length * self.step), level, place, 1
                    )
                step += length
            assert step == (number + 1) * BAR, f"{words} does not fill its bar"

    def chord_at(self, step: int, lowest: int) -> list[int]:
        """Its notes upwards from a root that is no lower than `lowest`, and then an octave up."""
        names = self.chords[step // BAR]
        semitone, quality = split_note(names[step % BAR * len(names) // BAR])
        root = lowest + (semitone - lowest) % 12
        return [
            root + octave + interval for octave in (0, 12, 24) for interval in QUALITIES[quality]
        ]

    def figure(
        self,
        bars: range,
        text: str,
        instrument: Instrument,
        lowest: int,
        level: float,
        place: float = 0,
    ) -> None:
        """A digit counts up the chord from its root, `o` is the octave, and `x` is the whole
        chord. `-` holds a note, and `.` is a rest."""
        for bar in bars:
            for hit in re.finditer(r"[^-.]-*", text):
                step, mark = bar * BAR + hit.start(), hit[0][0]
                chord = self.chord_at(step, lowest)
                if mark == "x":
                    notes = sorted({lowest + (note - lowest) % 12 for note in chord})
                else:
                    notes = [chord[0] + 12 if mark == "o" else chord[int(mark)]]
                for note in notes:
                    wave = sounded(instrument, note, 0.9 * len(hit[0]) * self.step)
                    self.put(step, wave, level, place, echo=lowest > 45)

    def drums(self, bars: range, level: float, **rhythms: str) -> None:
        """`X` is a hard hit, and `x` a soft one."""
        for name, rhythm in rhythms.items():
            place = {"hat": 0.4, "shaker": -0.4, "block": 0.5, "anvil": -0.3}.get(name, 0)
            for bar in bars:
                for hit in re.finditer("[Xx]", rhythm):
                    force = level * (1 if hit[0] == "X" else 0.55)
                    self.put(
                        bar * BAR + hit.start(), DRUMS[name], force, place, 0.3 * (name != "kick")
                    )

    def save(self, name: str, loops: bool, room: float = 0.25) -> None:
        """In a loop, whatever rings on past the end is heard at the start."""
        size = 1 << (len(self.dry) + 2 * RATE).bit_length()
        sound = self.dry.copy()
        for side in range(2):
            hall = fade(noise(1.8, 250, 4000, side), 0.08 + 0.4 * room, attack=0.03)
            response = np.fft.rfft(room * hall / np.linalg.norm(hall), size)
            sound[:, side] += np.fft.irfft(np.fft.rfft(self.wet[:, side], size) * response)[
                : len(sound)
            ]
        if loops:
            sound, tail = sound[: self.length], sound[self.length :]
            sound[: len(tail)] += tail
        else:
            sound = sound[: np.flatnonzero(np.abs(sound).max(axis=1) > 0.002)[-1]]
        # Rounding off the few tallest peaks lets every tune be about as loud as the next.
        sound = np.tanh(0.24 * sound / sound.std())
        save(f"Music/O_{name}", sound, 0.5 * np.abs(sound).max())

"""Sound effects, under the names that SRB2's objects and maps ask for."""

from collections.abc import Sequence

import numpy as np

from paint import Field

from .instruments import Instrument, bell, brass, clang, harp, marimba, reed, thump
from .synth import (
    Contour,
    band,
    clock,
    contour,
    fade,
    fm,
    harmonics,
    hertz,
    mix,
    noise,
    phase,
    save,
)

HOLLOW = [1, 0, 0.3, 0, 0.12, 0, 0.05]
BUZZY = [1 / n for n in range(1, 15)]


def slide(
    pitch: Contour,
    seconds: float,
    levels: Sequence[float] = HOLLOW,
    vibrato: tuple[float, float] = (0, 0),
) -> Field:
    return fade(
        harmonics(phase(pitch, seconds, vibrato), levels), seconds / 2.5, release=seconds / 4
    )


def notes(instrument: Instrument, step: float, *numbers: int) -> Field:
    return mix(*((n * step, instrument(hertz(note), step)) for n, note in enumerate(numbers)))


def whoosh(pitch: Contour, seconds: float, swell: Contour = (0, 1, 0.6, 0.2, 0)) -> Field:
    """Noise that is centred on a moving pitch."""
    return (
        noise(seconds, 20, 0.5 * np.min(pitch))
        * np.sin(phase(pitch, seconds))
        * contour(swell, seconds)
        * 2
    )


def hiss(seconds: float, low: float, high: float, seed: int = 0) -> Field:
    return fade(noise(seconds, low, high, seed), seconds / 5, release=seconds / 4)


def blast(seconds: float, pitch: float) -> Field:
    return mix(
        thump(2.5 * pitch, pitch, seconds),
        hiss(seconds, 60, 10 * pitch),
        hiss(seconds / 3, 800, 6000),
    )


def bubbles(seed: int, seconds: float, count: int) -> Field:
    random = np.random.default_rng(seed)
    drops = zip(
        np.linspace(0, seconds, count),
        random.uniform(350, 1100, count),
        random.uniform(0.3, 1, count),
        strict=True,
    )
    return mix(
        *(
            (at + random.uniform(0, 0.03), level * slide([pitch, 2 * pitch], 0.07, [1]))
            for at, pitch, level in drops
        )
    )


def rubble(seed: int, seconds: float, count: int) -> Field:
    knocks = np.random.default_rng(seed).uniform((0, 400), (1, 2400), (count, 2))
    stones = (
        (seconds * at**2, (1.1 - at) * hiss(0.1, top / 3, top, n))
        for n, (at, top) in enumerate(knocks)
    )
    return mix(hiss(seconds + 0.3, 40, 220), *stones)


def steady(wave: Field, overlap: float = 0.1) -> Field:
    """For a sound that is started again and again."""
    return fade(wave, attack=overlap, release=overlap)


def stream(seed: int, top: float) -> Field:
    return mix(steady(noise(1.1, 250, top, seed), 0.02), 0.25 * bubbles(seed, 0.9, 14))


def motor(pitch: float, seconds: float, throb: float) -> Field:
    beat = 0.7 + 0.3 * np.sin(2 * np.pi * throb * clock(seconds))
    return steady(
        (harmonics(phase(pitch, seconds), BUZZY) + noise(seconds, 200, 1500)) * beat, 0.03
    )


def zap(seconds: float, *pitch: float) -> Field:
    return fade(fm(phase(pitch, seconds), 1.41, 2), seconds / 4)


def thunder(seed: int) -> Field:
    roll = contour(np.random.default_rng(seed).uniform(0.3, 1, 14), 3)
    return mix(
        0.6 * hiss(0.6, 300, 3000, seed), fade(noise(3, 35, 220, seed) * roll, 0.9, 0.05, 0.8)
    )


def shield(*numbers: int) -> Field:
    return mix(0.5 * whoosh([500, 2600], 0.5), 0.6 * notes(harp, 0.06, *numbers))


def voice() -> dict[str, Field]:
    """The player's own sounds."""
    return {
        "jump mario6": slide([260, 430, 560, 620], 0.19),
        "thok": mix(thump(420, 120, 0.14), whoosh([2600, 700], 0.24, (1, 0.7, 0.2, 0))),
        "spin": mix(
            whoosh([900, 2400, 1300], 0.36), 0.4 * slide([330, 660, 520], 0.36, [1], (28, 0.1))
        ),
        "spndsh": mix(
            0.6 * slide([140, 380, 620, 760], 0.75, BUZZY, (30, 0.12)), whoosh([600, 2800], 0.75)
        ),
        "zoom": mix(whoosh([3200, 1500, 500], 0.5, (1, 0.8, 0.3, 0)), 0.5 * slide([700, 160], 0.3)),
        "skid": mix(hiss(0.3, 1400, 4200), 0.25 * slide([1250, 1050], 0.26, [1], (45, 0.04))),
        "gasp": mix(whoosh([700, 1700], 0.25), (0.16, bubbles(1, 0.1, 3))),
        "wdjump": mix(whoosh([500, 2200], 0.4), 0.4 * slide([400, 900], 0.25)),
        "altow1": mix(
            slide([620, 310], 0.18, BUZZY), (0.05, 0.45 * notes(bell, 0.05, 93, 88, 91, 84, 86, 81))
        ),
        "altdi1": mix(
            thump(200, 60, 0.2), 0.6 * slide([520, 600, 380, 220, 110], 0.85, HOLLOW, (9, 0.04))
        ),
        "drown": mix(bubbles(2, 0.9, 16), 0.6 * slide([300, 70], 1.1, [1, 0.3], (7, 0.08))),
        "shldls lose": mix(clang(1150, 0.4), 0.6 * slide([900, 220], 0.35)),
        "oneup": mix(
            notes(brass, 0.11, 67, 72, 76, 74, 77, 81),
            *((0.66, 0.5 * brass(hertz(n), 0.7)) for n in (72, 76, 79, 84)),
        ),
    }


def rewards() -> dict[str, Field]:
    return {
        "itemup mario4": notes(bell, 0.045, 86, 93)[:16_000],
        "s3k65 ncchip": notes(marimba, 0.04, 81, 88),
        "ncitem nxitem token": notes(bell, 0.07, 79, 83, 86, 91),
        "cgot ideya xideya ncspec": notes(bell, 0.1, 74, 78, 81, 85, 88, 93),
        "chchng": mix(hiss(0.05, 2000, 8000), (0.06, notes(bell, 0.07, 91, 96))),
        "strpst": mix(notes(bell, 0.09, 76, 83, 88), 0.5 * whoosh([400, 1500], 0.4)),
        "lvpass": mix(
            clang(147, 2.4),
            0.6 * clang(221, 2),
            (0.15, 0.3 * notes(harp, 0.06, 74, 78, 81, 86, 90)),
        ),
        "shield forcsg": shield(62, 69, 74, 78),
        "attrsg s3k41": mix(shield(64, 71, 76, 83), 0.3 * zap(0.4, 300, 1500)),
        "armasg s3k3e": mix(shield(55, 62, 67, 70), hiss(0.6, 150, 1200)),
        "elemsg s3k3f": mix(shield(60, 67, 72, 76), 0.4 * bubbles(3, 0.4, 6)),
        "wirlsg": mix(shield(67, 74, 79), whoosh([600, 1800, 900], 0.8)),
        "gravch monton": slide([220, 880, 440], 0.5, HOLLOW, (12, 0.05)),
    }


def machines() -> dict[str, Field]:
    return {
        "spring boingf pogo nbmper nxbump": slide(
            [130, 300, 370, 400, 410], 0.5, [1, 0.5, 0.3, 0.15], (19, 0.13)
        ),
        "pop mario5": mix(blast(0.32, 95), 0.5 * clang(1300, 0.22)),
        "bkpoof cybdth s3kb4": blast(1.1, 48),
        "cannon rlaunc s3k51 s3k4b": blast(0.5, 65),
        "thwomp pstop s3k49": mix(thump(120, 45, 0.45), hiss(0.3, 80, 700), 0.2 * clang(190, 0.3)),
        "crumbl s3k6f": rubble(1, 0.9, 22),
        "wbreak mspogo": mix(rubble(2, 0.25, 7), thump(420, 260, 0.1)),
        "dmpain behurt turhit s3k7b s3k90": mix(clang(410, 0.4), thump(240, 90, 0.15)),
        "spdpad cdfm62": mix(whoosh([700, 3600], 0.45), 0.5 * slide([300, 1400], 0.35, BUZZY)),
        "mixup telept mswarp": slide([300, 2000, 500], 0.7, [1, 0.3], (22, 0.25)),
        "trfire wepfir s3k4d s3k54 s3k5e s3ka0 bsnipe laser": zap(0.22, 1500, 260),
        "deton bechrg bewar1 s3kc5s s3k9e": slide([200, 900], 0.6, BUZZY, (16, 0.06)),
        "ngjump bnce1 bnce2 s3k33 mario1": slide([180, 420], 0.14),
        "doord1 doord2 eleva1 eleva2 eleva3 pstart": motor(73, 0.7, 13),
    }


def rarities() -> dict[str, Field]:
    """For the bosses and the rarer enemies, a sound for each kind of event."""
    return {
        "bexpld bgxpld brakrx s3k4e lntdie": blast(0.9, 55),
        "s3k57 s3k70 s3k77 s3k81 s3k82 pumpkn corkp kc4c": blast(0.22, 140),
        "brakrl beshot befire begoop shrpgo peww mario7": zap(0.3, 900, 180),
        "bedeen befall bestep bestp2 begrnd spsmsh s3k96": mix(
            thump(100, 40, 0.4), 0.4 * clang(160, 0.35)
        ),
        "s3k4c s3k6b s3k6e s3k8b s3k52 corkh ghit bowl mario2 s3k74": mix(
            clang(520, 0.25), thump(260, 110, 0.12)
        ),
        "beelec fizzle s3k45 s3k79 s3ka6 s3k40": zap(0.4, 240, 2000),
        "trpowr s3k53 s3k60 s3k8e s3ka3 s3kd8s s3k8c kc4d cdfm40 shrpsp": slide(
            [160, 700], 0.5, BUZZY, (22, 0.08)
        ),
        "antiri kc65 s3k66 nghurt s3k35 spkdth mario8 bedie1 bedie2": slide(
            [640, 200], 0.4, HOLLOW
        ),
        "beflap belnch cdfm02 cdfm08 s3k44 s3k8a s3k99 s3kaa sprong": slide([170, 460, 430], 0.25),
        "s3k5a s3k69 s3k76 s3k89 s3k91 s3k9d s3k48 wepchg dwnind alart timeup": notes(
            reed, 0.05, 84, 91
        ),
        "jet drill1 drill2 s3k55 s3k72 s3kd2l s3kd7s pudpud putput": motor(95, 0.35, 24),
        "s3k42 s3k43 s3k47 s3k7e s3k93 s3k97 s3kc9s s3kcel prloop ngskid": whoosh(
            [400, 1500, 500], 0.4
        ),
        "s3k59 s3k95 s3kc2l s3kd5l lvfal1 koopfr": rubble(5, 0.6, 14),
        "bewar2 bewar3 bewar4 ghosty s3k92 lntsit pscree cdpcm6 cdpcm7 vwre s3k8d": slide(
            [420, 620, 380, 560, 300], 0.5, HOLLOW, (11, 0.08)
        ),
        "hoop1 hoop2 hoop3 hidden mario3 mario9 s3k73 s3kb3": notes(bell, 0.05, 84, 88, 91),
        "ngdone nxdone supert marioa s3k6a s3kac victr1": notes(brass, 0.09, 72, 76, 79, 84),
    }


def surroundings() -> dict[str, Field]:
    return {
        "splish wslap": mix(hiss(0.4, 700, 5000), 0.5 * bubbles(4, 0.25, 5)),
        "splash floush": mix(hiss(0.8, 300, 4000), 0.5 * bubbles(5, 0.5, 10)),
        "steam1 steam2 gspray s3k5d": hiss(0.6, 2000, 7000),
        "fire s3kc2s": mix(whoosh([300, 500], 0.7), 0.4 * rubble(3, 0.5, 6)),
        "mswing s3k4a s3kb8": whoosh([250, 700, 220], 0.5, (0, 0.4, 1, 0.3, 0)),
        "s3k64 s1ab tink": mix(0.6 * clang(1500, 0.15), hiss(0.1, 2500, 8000)),
        "rocks1 rocks2 statu2 s3kccs s3kd3s": rubble(4, 0.3, 6),
        "alarm": slide([660, 880, 880, 660], 0.6),
        "gbeep s3k86 s3k5c": notes(reed, 0.06, 88, 88),
        "appear": slide([500, 1000], 0.16, [1], (30, 0.08)),
        "wtrdng ding": bell(hertz(81), 0.1),
        "athun1 litng1 litng3": thunder(1),
        "athun2 litng2 litng4": thunder(2),
        "menu1": marimba(hertz(81), 0)[:4000],
        "ptally": marimba(hertz(91), 0)[:2000],
    }


def ambience() -> dict[str, Field]:
    """Each lasts about as long as the period of the thing that plays it."""
    wind = whoosh([220, 420, 260, 500, 240], 7, (0, 0.8, 0.4, 1, 0.5, 0))
    return {
        **{f"amwtr{n + 1}": stream(n, 3600 - 330 * n) for n in range(8)},
        **{f"bubbl{n + 1}": bubbles(10 + n, 0.15, 3) for n in range(5)},
        "wdrip1": slide([900, 1900], 0.08, [1]),
        "lavbub": band(bubbles(9, 0.6, 5), 60, 500),
        "ambint": wind,
        "ambin2": mix(wind[::-1], (2, 0.2 * bell(hertz(52), 2))),
        "ambmac": mix(motor(58, 0.72, 5.8), 0.5 * clang(330, 0.3)),
        "buzz1 buzz2 buzz3 buzz4": motor(110, 0.5, 30),
        "rainin": steady(noise(2.4, 900, 6000)),
    }


def build() -> None:
    """One sound may go by several names."""
    groups = [(voice, 0.5), (rewards, 0.42), (machines, 0.6), (rarities, 0.5)]
    groups += [(surroundings, 0.4), (ambience, 0.2)]
    for group, peak in groups:
        for names, wave in group().items():
            for name in names.split():
                save(f"Sounds/DS{name.upper()}", fade(wave, release=0.03), peak, 22_050)

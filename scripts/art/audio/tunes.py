"""The music. The title and the act-clear fanfare quote the first act's opening phrase."""

from .instruments import bass, bell, brass, flute, harp, marimba, pad, reed
from .score import Score

FILL = {"snare": "........x.x.XxXX", "tom": "............X.x."}


def ruins() -> None:
    """D major, with a calypso bass."""
    verse, chorus = "D A Bm G D A G/A D ", "G A F#m Bm Em7 A7 G Asus/A "
    song = Score(132, 2 * verse + chorus + "Bm G D A Bm G Em7 A7")
    call = """A4:3 D5 E5:2 F#5:4 A5 | E5:3 F#5 E5:2 C#5:4 A4 | B4:3 D5 F#5:2 B5:4 A5:2 F#5 |
        G5:6 F#5:2 E5 D5 B4:4 | A4:3 D5 E5:2 F#5:4 A5 |"""
    first = call + "C#6:3 B5 A5:2 E5:6 F#5:2 | G5:3 F#5 D5:2 E5:3 C#5 A4:2 | D5:12 -:4"
    second = call + "C#6:3 D6 E6:2 A5:6 C#6:2 | B5:3 G5 B5:2 A5:3 G5 E5:2 | D5:8 -:2 D5 E5 F#5"
    soaring = """B5:6 A5:2 G5:4 D5 | C#5:2 E5 A5:8 B5:2 C#6 | C#6:6 A5:2 F#5:4 E5 |
        D5:2 F#5 B5:8 A5:2 F#5 |
        G5:6 F#5:2 E5:4 B4 | C#5:3 E5 G5:2 A5:6 G5:2 | B5:3 A5 G5:2 D6:4 B5 | D6:8 C#6:6 -:2"""
    playful = """F#5:2 D5:1 F#5:3 B5:2 -:2 A5 F#5 D5 | G5:2 D5:1 G5:3 B5:2 -:2 D6 B5 G5 |
        A5:3 F#5 D5:2 E5 F#5 A5:4 |
        E5:6 C#5:2 E5 A5 C#6:4 | D6:2 B5:1 F#5:3 B5:2 -:2 D6 C#6 B5 |
        B5:2 G5:1 D5:3 G5:2 -:2 B5 A5 G5 |
        E5:3 G5 B5:2 D6:4 B5 | A5:2 G5 E5 C#5 A4:4 -:4"""
    song.melody(0, first, flute, 0.3)
    song.melody(8, second, flute, 0.3)
    song.melody(8, second, marimba, 0.2, 0.4, octave=-1)
    song.melody(16, soaring, flute, 0.26, -0.2)
    song.melody(16, soaring, brass, 0.2, 0.2, octave=-1)
    song.melody(24, playful, marimba, 0.42)
    song.figure(range(32), "0--0--2-o--o2-1-", bass, 36, 0.3)
    song.figure(range(16), "..x..x....x..x..", harp, 57, 0.085, -0.5)
    song.figure(range(16, 24), "0123212301232123", harp, 55, 0.09, -0.5)
    song.figure(range(8, 32), "x-------x-------", pad, 55, 0.05, 0.5)
    song.drums(range(32), 0.42, kick="X.....x.X.......", shaker="X.xxX.xxX.xxX.xx")
    song.drums(range(8), 0.42, block="...X..X....X..X.")
    song.drums(range(8, 32), 0.36, snare="....X.......X..x", hat="..X...X...X...X.")
    song.drums(range(7, 32, 8), 0.3, **FILL)
    song.drums(range(8, 32, 8), 0.35, crash="X")
    song.save("RUINS", loops=True)


def cavern() -> None:
    """E minor, slow, in a long echo."""
    verse = "Em Cmaj7 Am7 Bm Em Cmaj7 Am7/B7 Em "
    song = Score(100, 2 * verse + "Cmaj7 D Bm Em Am7 D Cmaj7 Bsus/B7")
    call = "B4:4 E5:2 F#5 G5:6 F#5:2 | E5:6 B4:2 G4:8 | A4:4 C5:2 E5 G5:4 E5 | F#5:6 D5:2 B4:8 |"
    first = call + "B4:4 E5:2 F#5 G5:4 B5 | C6:6 B5:2 G5:4 E5 | A5:4 G5:2 E5 F#5:4 D#5 | E5:12 -:4"
    second = call + "G5:4 F#5:2 G5 B5:4 E6 | E6:6 D6:2 B5:4 G5 | C6:4 A5 B5:2 A5 F#5:4 | E5:12 -:4"
    bridge = """G5:6 E5:2 G5:4 B5 | A5:6 F#5:2 D5:8 | F#5:6 D5:2 F#5:4 A5 | G5:6 F#5:2 E5:8 |
        E5:4 A5:2 B5 C6:6 A5:2 | D6:6 A5:2 F#5:4 A5 | B5:4 G5 E5 G5 | F#5:8 D#5:6 -:2"""
    song.melody(0, first, bell, 0.3, 0.15)
    song.melody(8, second, flute, 0.23, -0.1, octave=-1)
    song.melody(8, second, bell, 0.15, 0.4)
    song.melody(16, bridge, flute, 0.24)
    song.figure(range(24), "0.2.3.4.2.3.4.3.", harp, 48, 0.12, -0.5)
    song.figure(range(16, 24), ".4...5...4...6..", marimba, 60, 0.08, 0.6)
    song.figure(range(24), "x-------x-------", pad, 52, 0.05, 0.3)
    song.figure(range(24), "0-----0-0---2---", bass, 35, 0.24)
    song.drums(
        range(24), 0.3, kick="X.....x.........", tom="........X..x..x.", block="....x.......x..."
    )
    song.drums(range(8, 24), 0.3, shaker="x.X.x.Xxx.X.x.Xx")
    song.save("CAVERN", loops=True, room=0.55)


def tower() -> None:
    """C minor, driven by a bass that never rests."""
    verse = "Cm Cm Ab Bb Cm Cm Ab G "
    song = Score(152, 2 * verse + "Fm Cm Ab Eb Fm Cm Db G7 " + "Ab Bb Gm Cm Ab Bb Gsus G")
    call = """C5:2 C5:1 Eb5:3 G5:2 -:2 F5 Eb5 F5 | G5:6 Bb5:2 G5:4 -:4 | Ab5:3 G5 Eb5:2 C5:4 Eb5 |
        F5:3 Eb5 D5:2 Bb4:6 -:2 | C5:2 C5:1 Eb5:3 G5:2 -:2 F5 G5 Bb5 |"""
    first = call + "C6:6 Bb5:2 G5:4 Eb5 | F5:3 Eb5 C5:2 Ab5:4 G5:2 F5 | G5:8 D5:4 B4"
    second = call + "C6:6 D6:2 Eb6:4 C6 | Eb6:3 C6 Ab5:2 C6:4 Ab5 | B5:8 G5:6 -:2"
    climb = """F4:6 Ab4:2 C5:8 | Eb5:6 D5:2 C5:4 G4 | Ab4:6 C5:2 Eb5:8 | G5:6 F5:2 Eb5:4 Bb4 |
        C5:6 F5:2 Ab5:8 | G5:6 Eb5:2 C5:4 G5 | Ab5:6 F5:2 Db5:4 F5 | G5:4 F5 D5 B4"""
    summit = """C6:6 Bb5:2 Ab5:4 Eb5 | D5:2 F5 Bb5:8 C6:2 D6 | D6:6 Bb5:2 G5:4 D5 |
        Eb5:2 G5 C6:8 Bb5:2 G5 |
        Ab5:3 Bb5 C6:2 Eb6:8 | D6:3 C6 Bb5:2 F5:8 | G5:4 C6 D6:8 | B5:4 G5:2 F5 D5 B4 G4:4"""
    song.melody(0, first, reed, 0.3)
    song.melody(8, second, reed, 0.28, -0.2)
    song.melody(8, second, brass, 0.17, 0.3, octave=-1)
    song.melody(16, climb, brass, 0.32)
    song.melody(24, summit, reed, 0.28, -0.2)
    song.melody(24, summit, brass, 0.2, 0.3, octave=-1)
    song.figure(range(32), "0-00o-0-0-00o-2-", bass, 34, 0.33)
    song.figure(range(16), "x..x..x...x..x..", brass, 53, 0.07, -0.5)
    song.figure(range(8, 32), "0234023402340432", harp, 55, 0.075, 0.6)
    song.figure(range(16, 32), "x-------x-------", pad, 55, 0.055, -0.5)
    song.drums(
        range(32), 0.42, kick="X...X...X...X...", hat="x.Xxx.Xxx.Xxx.Xx", anvil="......X.......x."
    )
    song.drums(range(4, 32), 0.42, snare="....X.......X...")
    song.drums(range(7, 32, 8), 0.32, **FILL)
    song.drums(range(0, 32, 8), 0.35, crash="X")
    song.save("TOWER", loops=True, room=0.2)


def title() -> None:
    song = Score(116, "D G D A Bm G Em7/A D G A F#m Bm G D Em7 Asus/A")
    theme = """A4:3 D5 E5:2 F#5:4 A5 | B5:6 A5:2 G5:4 D5 | F#5:3 G5 A5:2 D6:4 A5 | E5:12 -:2 E5 |
        F#5:3 B5 C#6:2 D6:4 B5 | D6:3 B5 G5:2 D5:6 F#5:2 | G5:4 B5 A5:2 G5 E5:4 | D5:12 -:4"""
    answer = """D5:6 G5:2 B5:8 | C#6:6 B5:2 A5:4 E5 | F#5:6 A5:2 C#6:8 | D6:6 C#6:2 B5:4 F#5 |
        G5:4 B5 D6 B5 | A5:6 F#5:2 D5:8 | E5:4 G5 B5 G5 | E5:12 -:4"""
    song.melody(0, theme, brass, 0.33, octave=-1)
    song.melody(0, theme, bell, 0.14, 0.4)
    song.melody(8, answer, flute, 0.28)
    song.figure(range(16), "0.2.3.4.5.4.3.2.", harp, 50, 0.11, -0.5)
    song.figure(range(16), "x-------x-------", pad, 55, 0.06, 0.4)
    song.figure(range(16), "0-----0-2---0---", bass, 36, 0.27)
    song.drums(
        range(16),
        0.33,
        kick="X.....x.X.......",
        snare="....x.......X...",
        shaker="x.X.x.X.x.X.x.Xx",
    )
    song.drums(range(7, 16, 8), 0.25, **FILL)
    song.drums(range(0, 16, 8), 0.35, crash="X")
    song.save("_TITLE", loops=True, room=0.35)


def hurry(name: str, tempo: int, chords: str, melody: str, times: int = 1) -> None:
    """A tune for a power that runs out. Played once, it is a loop."""
    song = Score(tempo, " ".join([chords] * times))
    bars = range(len(song.chords))
    song.melody(0, " | ".join([melody] * times), reed, 0.28)
    song.figure(bars, "0-o-0-o-0-o-0-o-", bass, 36, 0.3)
    song.figure(bars, "0123432101234321", marimba, 60, 0.13, 0.5)
    song.figure(bars, "..x...x...x...x.", brass, 55, 0.08, -0.5)
    song.drums(
        bars, 0.38, kick="X...X...X...X...", snare="....X.......X.x.", hat="xxXxxxXxxxXxxxXx"
    )
    song.save(name, loops=times == 1)


def act_clear() -> None:
    song = Score(140, "D G/A D")
    fanfare = "A4:3 D5 E5:2 F#5:4 A5 | B5:3 G5 B5:2 C#6:3 A5 C#6:2 | D6:12 -:4"
    song.melody(0, fanfare, brass, 0.32, octave=-1)
    song.melody(0, fanfare, bell, 0.2, 0.3)
    song.figure(range(2), "x--x--x-x--x--x-", brass, 55, 0.09, -0.4)
    song.figure(range(2), "0--0--0-0--0--0-", bass, 36, 0.3)
    song.figure(range(2, 3), "x-----------", pad, 57, 0.12)
    song.figure(range(2, 3), "0-----------", bass, 36, 0.3)
    song.figure(range(2, 3), "0123456", harp, 62, 0.14, 0.5)
    song.drums(range(2), 0.35, kick="X.......X.......", snare="...x..x....x.xXX")
    song.drums(range(2, 3), 0.4, kick="X", crash="X")
    song.save("_CLEAR", loops=False)


def drowning() -> None:
    """Eleven seconds of a heartbeat that quickens, under chords that creep upwards."""
    song = Score(131, "Dm Ebm Em Fm F#m Gm")
    for bar, pulse in enumerate(["X.x.............", "X.x.....X.x.....", "X.x.X.x.X.x.X.x."]):
        bars = range(2 * bar, 2 * bar + 2)
        song.drums(bars, 0.5, kick=pulse, block=pulse)
        song.figure(
            bars, ["3---2---1---0---", "3-2-1-0-3-2-1-0-", "3210321032103210"][bar], harp, 62, 0.2
        )
        song.figure(bars, "x---------------", pad, 50, 0.08 + 0.03 * bar)
    song.save("_DROWN", loops=False, room=0.5)


def game_over() -> None:
    song = Score(108, "Gm/A7 Dm")
    song.melody(0, "Bb5:3 A5 G5:2 E5:3 F5 C#5:2 | D5:12 -:4", flute, 0.3, octave=-1)
    song.figure(range(2), "x-------x-------", pad, 53, 0.1)
    song.figure(range(2), "0-------0-------", bass, 36, 0.22)
    song.save("_GOVER", loops=False, room=0.45)


def build() -> None:
    for tune in (ruins, cavern, tower, title, act_clear, drowning, game_over):
        tune()
    shining = """E5:2 G#5 B5:3 G#5:1 B5:2 E6:4 B5:2 | A5:2 F#5 D5:3 F#5:1 A5:2 D6:4 A5:2 |
        C#6:3 B5 A5:2 E5 A5 C#6:4 | B5:3 D#6 F#6:2 D#6 B5 F#5:4"""
    # The game does not loop this jingle, so it has to outlast the power.
    hurry("_INV", 168, "E D A B", shining, times=4)
    racing = """A5:1 A5 -:1 A5 C6:2 A5 E5 G5 A5:4 | F5:1 F5 -:1 F5 A5:2 C6 F6 E6 C6:4 |
        D6:1 D6 -:1 D6 B5:2 G5 D5 G5 B5:4 | G#5:2 B5 E6 D6 B5 G#5 E5:4"""
    hurry("_SHOES", 184, "Am F G E7", racing)

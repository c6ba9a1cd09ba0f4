"""The walls and floors of act 3."""

import numpy as np

from paint import HOLE, Field, Pixels, cells, grid, noise, shade

from .patterns import CLAY, FIRE, FRAMES, GOLD, STEEL, courses, polar_grid

BRASS = [237, 234, 231, 68, 67, 66, 65, 64, 83]
PAINT = [139, 138, 137, 136, 135]
RUST = [239, 238, 237, 71, 70, 63, 62, 61, 60, 59]
ARC = [254, 139, 138, 137, 135, 133, 130, 128, 0]


def plates(seed: int, size: tuple[int, int], plate: tuple[int, int]) -> Field:
    """The brightness of riveted plates, about 0."""
    x, y = grid(*size)
    dx, dy = (
        np.abs(at % span - span / 2) - span / 2 + 8 for at, span in [(x, plate[0]), (y, plate[1])]
    )
    rivets = 0.25 * (np.hypot(dx, dy) < 2.2) - 0.15 * (np.hypot(dx, np.roll(dy, 2, axis=0)) < 2.2)
    return np.asarray(0.8 * courses(seed, size, plate, 0) + rivets + 0.012 * noise(seed, size, 1.5))


def deck() -> Pixels:
    return shade(STEEL, 0.66 + plates(80, (256, 256), (128, 128)))


def tread() -> Pixels:
    x, y = grid(64, 64)
    lean = np.where((x // 16 + y // 16) % 2, x % 16 - y % 16, x % 16 + y % 16 - 15)
    stud = (np.abs(lean) < 2) & (np.hypot(x % 16 - 7.5, y % 16 - 7.5) < 6.5)
    return shade(PAINT, 0.45 + 0.25 * stud - 0.2 * (np.roll(stud, 1, axis=0) & ~stud))


def arrow() -> Pixels:
    x, y = grid(256, 256)
    off = np.abs(y - 127.5)
    is_arrow = ((x > 120) & (x + off < 224)) | ((x > 36) & (x <= 120) & (off < 36))
    return np.where(
        is_arrow, shade(GOLD, 0.75 + 0.05 * noise(79, (256, 256), 2)), np.tile(tread(), (4, 4))
    )


def hull() -> Pixels:
    """Red iron between bands of brass."""
    size = (256, 256)
    _, y = grid(*size)
    iron = shade(RUST, 0.68 + plates(81, size, (128, 64)) + 0.03 * noise(82, size, 2, 24))
    return np.where(y >= 224, shade(BRASS, 0.6 + plates(83, size, (32, 32))), iron)


def brass() -> Pixels:
    return shade(BRASS, 0.62 + plates(84, (128, 128), (64, 64)))


def pipes() -> Pixels:
    x, y = grid(64, 128)
    round_ = np.sin((x % 32 + 0.5) * np.pi / 32) ** 0.7 - 0.008 * (x % 32)
    collar = shade(STEEL, 0.75 * round_ + 0.25 - 0.03 * y)
    return np.where(y < 14, collar, shade(BRASS, 0.85 * round_ - 0.2 * (y < 18)))


def hazard() -> Pixels:
    x, y = grid(64, 64)
    wear = 0.06 * noise(85, (64, 64), 2)
    return np.where((x + y) % 32 < 16, shade(GOLD, 0.68 + wear), shade(STEEL, 0.15 + wear))


def piston() -> Pixels:
    x, y = grid(128, 512)
    rod = shade(STEEL, 0.15 + 0.85 * np.sin((x % 64 + 0.5) * np.pi / 64) ** 2)
    return np.where(y < 32, np.tile(hazard(), (8, 2)), rod)


def belt() -> Pixels:
    x, y = grid(128, 128)
    chevron = (x + np.abs(y - 63.5)) % 128 < 24
    return np.where(
        chevron, shade(CLAY, 0.8 - 0.2 * (x % 16 < 2)), shade(STEEL, 0.3 - 0.015 * (x % 16))
    )


def grate() -> Pixels:
    x, y = grid(64, 64)
    bar = np.minimum(x % 32, y % 32)
    return np.where(
        bar < 12, shade(STEEL, 1 - 0.04 * bar + 0.08 * noise(86, (64, 64), 2)), np.uint8(HOLE)
    )


def rail() -> Pixels:
    x, y = grid(64, 48)
    bars = np.where(y % 24 < 5, shade(BRASS, 0.95 - 0.12 * (y % 24)), np.uint8(HOLE))
    return np.where((x < 5) & (y > 4), shade(STEEL, 0.7 - 0.1 * x), bars)


def framed(inside: Pixels) -> Pixels:
    """A picture of 256 by 256 at the top of a panel that is 448 high."""
    size = (256, 448)
    x, y = grid(*size)
    vents = shade(
        STEEL,
        np.where((np.abs(x - 127.5) < 96) & (np.abs(y - 344) < 56), 0.5 - 0.04 * (y % 14), 0.45),
    )
    vents[:256] = inside
    border = np.minimum.reduce([x, 255 - x, y, np.abs(y - 255)])
    return np.where(border < 10, shade(BRASS, 0.4 + 0.4 * np.sin(border * np.pi / 10)), vents)


def window() -> Pixels:
    x, y = grid(256, 256)
    outside = np.hypot(x - 127.5, np.maximum(120 - y, 0)) - 84
    panes = shade(FIRE, 0.72 + y / 1100 + 0.5 * courses(87, (256, 256), (32, 48), 0))
    panes = np.where((x % 32 < 3) | (y % 48 < 3), np.uint8(237), panes)
    surround = np.where(outside < 10, shade(BRASS, 0.8 - 0.05 * outside), shade(STEEL, 0.4 + 0 * x))
    return framed(np.where(outside < 0, panes, surround))


def cog(x: Field, y: Field, radius: int, teeth: int, turn: float) -> Field:
    """A wheel's brightness, or -1 where it is not. It looks the same after a `turn` of 1."""
    distance, phase = np.hypot(x, y), np.arctan2(y, x) * teeth - 2 * np.pi * turn
    rim = radius + 7 * np.clip(2 * np.sin(phase), -1, 1)
    hole = (np.abs(distance / radius - 0.56) < 0.16) & (np.sin(phase) > 0)
    light = (
        0.66
        - 0.1 * (x + y) / radius
        - 0.25 * (rim - distance < 3)
        - 0.3 * (np.abs(distance / radius - 0.2) < 0.04)
    )
    return np.where((distance < rim) & ~hole, light, -1)


def cogs(frame: int) -> Pixels:
    x, y = grid(256, 256)
    turn, pixels = frame / FRAMES, shade(PAINT, y / 600)
    for wheel, ramp in [
        (cog(x - 100, y - 104, 76, 12, turn), BRASS),
        (cog(x - 190, y - 186, 44, 7, 0.2 - turn), STEEL),
        (cog(x - 204, y - 56, 36, 6, 0.6 - turn), STEEL),
    ]:
        pixels = np.where(wheel > -1, shade(ramp, wheel), pixels)
    return framed(pixels)


def gear() -> Pixels:
    """A wheel from above, with its hub at the corners, where a polyobject's pivot is."""
    distance, angle = polar_grid(256)
    sunk = np.where(
        distance > 108,
        np.sin(24 * angle) > 0,
        (np.abs(distance - 62) < 30) & (np.sin(6 * angle) > -0.3),
    )
    face = shade(BRASS, 0.7 + 0.08 * np.sin(distance / 2.5) - 0.3 * (np.abs(distance - 16) < 3))
    return np.roll(np.where(sunk, shade(STEEL, 0.3 + 0.05 * np.sin(distance)), face), 128, (0, 1))


def teeth() -> Pixels:
    x, y = grid(64, 64)
    return shade(BRASS, np.where(x < 36, 0.8, 0.25) - 0.005 * y)


def gate() -> Pixels:
    size = (256, 256)
    x, y = grid(*size)
    brace = (np.abs(np.abs(x - 127.5) - np.abs(y - 127.5)) < 14) | (
        np.maximum(np.abs(x - 127.5), np.abs(y - 127.5)) > 108
    )
    return np.where(
        brace,
        shade(BRASS, 0.68 + 0.04 * noise(88, size, 2)),
        shade(CLAY, 0.25 + plates(89, size, (64, 256))),
    )


def live_floor(frame: int) -> Pixels:
    size = (128, 128)
    x, y = grid(*size)
    wires = 0.25 * (np.minimum(x % 32, y % 32) < 3)
    return shade(ARC, 0.15 + wires + 0.85 * np.exp(-9 * np.abs(noise(90 + frame, size, 9))))


def sea(frame: int) -> Pixels:
    size = (256, 256)
    _, edge, facing = cells(99, size, (2, 4), frame / FRAMES)
    crest = 0.3 * np.exp(-12 * np.abs(edge + 0.05 * noise(100, size, 4)))
    return shade([175, 138, 174, 137, 136, 170], 0.35 + 0.25 * facing + crest)


FLATS = {"PLATE": deck, "TREAD": tread, "BRASS": brass, "BELT": belt, "GRATE": grate, "GEAR": gear}
FLATS |= {"ARROW": arrow}
WALLS = {"HULL": hull, "PIPES": pipes, "HAZARD": hazard, "PISTON": piston, "RAIL": rail}
WALLS |= {"WINDOW": window, "TEETH": teeth, "GATE": gate}

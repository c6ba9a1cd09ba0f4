"""Tokay, a gecko with a scarf, drawn at twice the size and shown at half."""

from dataclasses import dataclass

import numpy as np

from paint import GAME, HOLE, save
from sculpt import Model, blob, draw, moved, save_frames, save_rotations, scaled, tube, turned

HIDE = [63, 60, 58, 56, 54, 53, 52, 51]
BELLY = [68, 66, 65, 84, 83, 81, 80]
SPOTS = [47, 43, 41, 39, 38]
SCARF = [110, 106, 104, 102, 100, 98, 97]
"""The player's colour replaces these."""
EYE = [63, 145, 144, 0, 0]
PUPIL = [31, 31, 254]
SCALE = 2
HIPS = (0, 0, 17)

SKIN = f"""\
name = tokay
realname = Tokay
prefcolor = Teal
flags = SF_HIRES
highresscale = {1 / SCALE}
ability = CA_THOK
actionspd = 60
ability2 = CA2_SPINDASH
"""


@dataclass(frozen=True)
class Pose:
    """Angles are in degrees."""

    phase: float = 0
    """How far through a pair of steps, from 0 to 1."""
    stride: float = 0
    lean: float = 0
    arms_out: float = 18
    legs_out: float = 6
    wind: float = 0
    """How far the scarf and tail stream out: 0 hangs, 1 is level, 2 is upwards."""
    eyes_shut: bool = False
    reach: float = 0
    """How far both arms swing forwards."""
    kick: float = 0
    """How far both legs do."""
    glance: float = 0
    """How far the head turns to the left."""
    nod: float = 0.7
    """How much of the lean the head takes back."""


def head(eyes_shut: bool) -> Model:
    parts = blob((1, 0, 38.5), (9, 10, 7.5), HIDE) + blob((6, 0, 37), (8, 8, 4.6), HIDE)
    parts += blob((5.4, 0, 35.5), (8.4, 8.4, 3.6), BELLY)
    for side in (-1, 1):
        parts += blob((2.5, 6.2 * side, 44), 4.9, HIDE)
        if eyes_shut:
            parts += blob((5.4, 7 * side, 44), (2.4, 3.2, 0.7), PUPIL)
        else:
            parts += blob((4.2, 6.8 * side, 44), (3.9, 3.9, 4.1), EYE)
            parts += blob((6.7, 7.2 * side, 44), (1.7, 1.8, 2.6), PUPIL)
        parts += blob((12.6, 2 * side, 39), 0.6, SPOTS)
    crest = [(0, 0, 45), (-4, 0, 43.6), (-6.6, 0, 40.4), (-7, 0, 36.6)]
    return parts + [part for at in crest for part in blob(at, (2.4, 1.8, 2.4), SPOTS)]


def paw(ramp: list[int]) -> Model:
    """Three round toes, pointing forwards."""
    toes = [blob((4.4 - 0.5 * abs(y), y, -0.2), 1.7, ramp) for y in (-2.7, 0, 2.7)]
    return blob((1, 0, 0), (3.4, 2.8, 1.9), HIDE) + [part for toe in toes for part in toe]


def limbs(pose: Pose, side: int) -> Model:
    angle = 2 * np.pi * pose.phase + (np.pi if side < 0 else 0)
    swing, knee = pose.stride * np.sin(angle), 1.3 * pose.stride * max(0, np.cos(angle))
    shin = tube([(1, 0, -7), (0, 0, -14)], (2.5, 2), HIDE) + moved(paw(BELLY), (0, 0, -15))
    leg = tube([(0, 0, 0), (1, 0, -7)], (3.6, 2.5), HIDE) + turned(shin, "y", knee, (1, 0, -7))
    leg = turned(turned(leg, "y", -swing - pose.kick), "x", pose.legs_out * side)
    hand = moved(turned(paw(BELLY), "y", 70), (1.5, 0, -9))
    arm = tube([(0, 0, 0), (-1, 0, -5), (1.5, 0, -9)], (2.3, 1.8), HIDE) + hand
    arm = turned(turned(arm, "y", 1.1 * swing - pose.reach), "x", pose.arms_out * side)
    return moved(leg, (0, 3.8 * side, HIPS[2])) + moved(arm, (0, 6 * side, 27.5))


def tail(pose: Pose) -> Model:
    """It ends in a curl, which the wind pulls straighter."""
    heading = np.radians(215 - 20 * pose.wind - (300 - 90 * pose.wind) * np.linspace(0, 1, 12) ** 2)
    sway = 0.5 * np.sin(2 * np.pi * pose.phase) + 0 * heading
    steps = np.stack([np.cos(heading), sway, np.sin(heading)], axis=1)
    path = np.cumsum(steps * np.linspace(3.4, 2, 12)[:, None], axis=0) + (-1, 0, 18)
    bands = [blob(path[at], 4.3 - 0.235 * at, SPOTS) for at in (3, 5, 7, 9)]
    return tube(path, (4, 1.3), HIDE) + [part for band in bands for part in band]


def scarf(pose: Pose) -> Model:
    parts = blob((0, 0, 30.5), (7, 7.6, 2.8), SCARF) + blob((-6.5, 0, 30), 2.8, SCARF)
    for side in (-1, 1):
        flutter = [1.2 * np.sin(4 * np.pi * pose.phase + 1.5 * n + side) for n in range(4)]
        end = tube(
            [(f, 1.5 * n * side, -3.2 * n) for n, f in enumerate(flutter)], (1.6, 2.3), SCARF
        )
        parts += moved(turned(end, "y", 18 + 70 * pose.wind), (-7, 0, 30))
    return parts


def gecko(pose: Pose) -> Model:
    body = blob((0, 0, 22.5), (6, 6.6, 9.5), HIDE) + blob((2, 0, 22), (4.8, 4.9, 7.8), BELLY)
    face = turned(head(pose.eyes_shut), "z", pose.glance)
    body += turned(face, "y", -pose.nod * pose.lean, (0, 0, 32))
    body += scarf(pose) + tail(pose) + limbs(pose, 1) + limbs(pose, -1)
    bob = -0.03 * pose.stride * np.sin(2 * np.pi * pose.phase) ** 2
    return moved(turned(body, "y", pose.lean, HIPS), (0, 0, bob))


def curled(turn: float) -> Model:
    """A ball with its tail wrapped round it."""
    ball = blob((0, 0, 0), (13.5, 12, 13.5), HIDE)
    rim = [(12 * np.cos(a), 0, 12 * np.sin(a)) for a in np.linspace(0, 1.7 * np.pi, 20)]
    ball += tube(rim, (5, 2.5), HIDE) + blob((11, 0, -6), (4.5, 8, 4.5), SCARF)
    for at in range(2, 20, 3):
        ball += blob(rim[at], 5.5 - 0.13 * at, SPOTS)
    for side in (-1, 1):
        ball += blob((0, 8 * side, 0), (7, 5, 7), BELLY) + blob((4, 9 * side, -4), 4, SCARF)
    return moved(turned(ball, "y", 360 * turn), (0, 0, 16))


def save_icon(path: str, portrait: Model) -> None:
    """The face beside the lives, which HUDs expect to be 32 pixels square with no offset."""
    pixels, _ = draw(portrait, SCALE * 30 / max(draw(portrait, SCALE)[0].shape))
    margins = [((32 - side) // 2, (33 - side) // 2) for side in pixels.shape]
    save(path, np.pad(pixels, margins, constant_values=HOLE), (0, 0))


def build() -> None:
    animations = {
        "STND": [Pose()],
        "WALK": [Pose(n / 8, stride=36, lean=7, wind=0.35) for n in range(8)],
        "RUN_": [Pose(n / 4 + 0.1, stride=62, lean=26, arms_out=30, wind=0.8) for n in range(4)],
        "WAIT": [
            Pose(n / 4, glance=glance, wind=0.1, eyes_shut=n == 3)
            for n, glance in enumerate((35, 0, -35, 0))
        ],
        "SKID": [Pose(0.25, 12, lean=-24, kick=18, arms_out=60, wind=1.3)],
        "EDGE": [
            Pose(n / 2 + 0.25, 28, lean=12 + 14 * n, arms_out=100, wind=0.9, nod=-0.4)
            for n in range(2)
        ],
        "GASP": [Pose(lean=-12, arms_out=55, wind=1.4, eyes_shut=True, nod=-1.6)],
        "RIDE": [Pose(arms_out=168, legs_out=2, kick=-14, wind=0.7)],
        "LAND": [Pose(lean=48, kick=70, reach=50, legs_out=28, wind=0.2)],
        "FLY_": [Pose(n / 2, 8, lean=24, arms_out=60 + 65 * n, wind=0.9) for n in range(2)],
        "TIRE": [Pose(lean=20, arms_out=40, reach=20, kick=20, eyes_shut=True, nod=-0.8)],
        "SWIM": [
            Pose(n / 2 + 0.25, 22, lean=62, arms_out=150 - 80 * n, wind=0.2) for n in range(2)
        ],
        "GLID": [Pose(lean=78, arms_out=105, legs_out=30, wind=0.1)],
        "CLNG": [Pose(reach=105, kick=45, legs_out=35, arms_out=-20)],
        "CLMB": [
            Pose(n / 2 + 0.25, 26, reach=105, kick=45, legs_out=35, arms_out=-20) for n in range(2)
        ],
        "SPNG": [Pose(arms_out=150, legs_out=0, lean=-6, wind=-0.1)],
        "FALL": [Pose(n / 2 + 0.2, 16, arms_out=110, legs_out=24, wind=1.7) for n in range(2)],
        "PAIN": [Pose(0.25, 30, lean=-35, arms_out=80, legs_out=20, wind=1, eyes_shut=True)],
    }
    folder = "Skins/Tokay/frames"
    for name, poses in animations.items():
        save_rotations(f"{folder}/{name}", map(gecko, poses), SCALE)
    save_rotations(f"{folder}/ROLL", [curled(n / 5) for n in range(5)], SCALE)
    revving = [turned(scaled(curled(n / 4), (1.15, 1, 0.82)), "y", 18) for n in range(4)]
    save_rotations(f"{folder}/SPIN", [moved(ball, (-4, 0, 1)) for ball in revving], SCALE)
    drowned = Pose(lean=-20, arms_out=140, legs_out=14, wind=2, eyes_shut=True, nod=-1)
    save_frames(f"{folder}/DRWN", [gecko(drowned)], SCALE)
    portrait = moved(head(eyes_shut=False), (0, 0, -32))
    save_frames(f"{folder}/LIFE", [portrait], SCALE)
    save_frames(f"{folder}/SIGN", [scaled(portrait, 1.6)], SCALE)
    save_icon(f"{folder}/XTRAA0", portrait)
    dead = Pose(arms_out=125, legs_out=40, wind=1.8, eyes_shut=True)
    save_frames(f"{folder}/DEAD", [gecko(dead)], SCALE)
    (GAME / "Skins/Tokay/S_SKIN").write_text(SKIN)

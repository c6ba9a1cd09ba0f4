#!/usr/bin/env python3
"""Has SRB2 and Overhang read generated SOC, and says where the tables that scripts see differ.

The SOC is sloppy on purpose: it has odd spaces, comments, letter cases, escapes and faulty values.
SRB2 is started as compare_with_srb2.py starts it.
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from compare_with_srb2 import ROOT, WORLD, lines_of

NUMBERS = ["0", "1", "2", "7", "35", "99", "100", "300", "70000", "-1", "+4", "10.25", "3x", "0x10"]
CONSTANTS = [
    *["FU", "TICRATE", "fracbits", "MF_SOLID", "FF_ANIMATE", "A", "Z", "S_RING", "MT_RING"],
    *["sfx_pop", "DSJUMP", "pw_shield", "SKINCOLOR_RED", "SPR2_WALK", "SPR_RING", "GRADE_A"],
    *["ANGLE_90", "ANGLE_22h", "PRECIP_SNOW", "GT_RACE", "GT_ONE", "TOL_ONE", "TOL_2D"],
    *["S_ONE", "MT_ONE", "SFX_ONE", "SPR2_ONE_", "SKINCOLOR_ONE", "NOTHING", "S_NOTHING"],
]
OPERATORS = ["+", "-", "*", "/", "%", "|", "&", "<<", ">>", "^^", "^", ",", " + ", "==", "|~"]
SWITCHES = ["true", "True", "yes", "Y", "false", "No", "on", "off", "0", "1", "2", "default"]
MAPS = ["2", "07", "A0", "g8", "ZZ", "A", "MAP03", "1035", "Title", "credits", "Ending", "1101"]
TEXTS = ["Mill", "Old Mill", "^2Red^0", "a\\41\\\\b", "a=b", "none", "Quite a long name " * 3, ""]
LEVEL_TYPES = ["Solo", "SP", "Co-op", "coop", "Race", "2D", "NiGHTS", "Xmas", "One", "Odd", "5"]
CARDS = ["First", "Respawn", "RecordAttack", "All", "None", "Odd"]
STATES = ["S_ONE", "ONE", "s_ring", "S_NULL", "12", "S_ONE+1", "S_NOTHING"]

Value = Callable[[random.Random], str]


def one_of(choices: list[str]) -> Value:
    return lambda dice: dice.choice(choices)


def list_of(choices: list[str], most: int = 3) -> Value:
    def value(dice: random.Random) -> str:
        separator = dice.choice([",", ",", ", ", ",,"])
        return separator.join(dice.choices(choices, k=dice.randint(1, most)))

    return value


def expression(dice: random.Random) -> str:
    text = dice.choice(NUMBERS + CONSTANTS)
    while dice.random() < 0.4:
        text = dice.choice(["{}", "({})", "-{}"]).format(text)
        text += dice.choice(OPERATORS) + dice.choice(NUMBERS[1:5] + CONSTANTS[1:4])
    return text + dice.choice([""] * 12 + [";", ")", "+", "--x"])


def keys(value: Value, names: str) -> dict[str, Value]:
    return dict.fromkeys(names.split(), value)


LEVEL = (
    keys(one_of(TEXTS), "LevelName Subtitle SelectHeading Keywords Lua.Note lua.B Lua.1 Music")
    | keys(one_of(TEXTS), "MusicInter MusicPostBoss ForceCharacter InterScreen RunSOC ScriptName")
    | keys(one_of(TEXTS), "TitleCardZigZag TitleCardZigZagText TitleCardActDiamond")
    | keys(one_of(NUMBERS), "Act SkyNum SkyboxScale SkyboxScaleZ PreCutsceneNum CutsceneNum")
    | keys(one_of(NUMBERS), "Countdown Palette NumLaps Unlockable LevelSelect MaxBonusLives")
    | keys(one_of(NUMBERS), "LevelFlags MenuFlags StartRings SpecialStageTime SpecialStageSpheres")
    | keys(one_of(NUMBERS), "MusicTrack MusicPostBossTrack")
    | keys(one_of(SWITCHES), "NoZone NoReload SaveGame NoTitleCard SpeedMusic ForceResetMusic")
    | keys(one_of(SWITCHES), "Hidden TimeAttack NightsAttack WideIcon NoVisitNeeded WarningTitle")
    | keys(expression, "Weather MusicPos MusicInterFadeOut MusicPostBossPos MusicPostBossFadeIn")
    | keys(one_of(MAPS), "NextLevel MarathonNext")
    | keys(one_of(["0.25", "1", "-.5", "1e-1", "0.5f", "low"]), "Gravity")
    | keys(one_of(["None", "boss", "NightsLink", "3", "9", "Odd"]), "BonusType")
    | keys(list_of(LEVEL_TYPES), "TypeOfLevel")
    | keys(list_of(CARDS), "ShowTitleCardFor")
)
CONFIG = (
    keys(expression, "InvulnTics SneakerTics FlashingTics TailsFlyTics UnderwaterTics RedTeam")
    | keys(expression, "SpaceTimeTics ExtraLifeTics NightsLinkTics GameOverTics AmmoRemovalTics")
    | keys(expression, "MaxXtraLife BlueRing")
    | keys(one_of(SWITCHES), "Use1upSound UseContinues ShareEmblems")
    | keys(one_of(MAPS), "SPStage_Start SPMarathon_Start SStage_Start SMPStage_Start TutorialMap")
)
OBJECT = keys(expression, "SpawnState SeeSound Speed Radius Flags Mass XDeathState DispOffset") | {
    "MapThingNum": one_of(["-1", "7", "4000", "3x"])
}
STATE = keys(expression, "Duration Var1 Var2 SpriteFrame") | {
    "Next": one_of(STATES),
    "SpriteName": one_of(["RING", "spr_one_", "SPR_NOTHING", "7"]),
    "Action": one_of(["A_Look", "a_chase", "None", "Look", "A_Nothing"]),
}
SOUND = keys(one_of(NUMBERS), "Singular Priority Flags") | keys(one_of(TEXTS), "Caption")
COLOUR = keys(expression, "InvColor InvShade ChatColor") | {
    "Name": one_of(["Moss", "Red", "moss", "None", "4 Hue", "x" * 40]),
    "Ramp": list_of(["0", "31", "96+1", "255", "300", "TICRATE", "fu"], 18),
    "Accessible": one_of(SWITCHES),
}
GAME_TYPE = {
    "Identifier": one_of(["One", "two", "T.w-o"]),
    "Rules": expression,
    "Lives": one_of(SWITCHES),
    "Description": one_of(["One line\n#", "Two\n\nObject MT_ONE\nMass = 5\n#\nRace = 1"]),
}
PART = keys(one_of(["\n#", "Text\n\nLevel 2\nAct = 3\n#"]), "SceneText PageText PlayerText") | keys(
    one_of(NUMBERS), "Pic1Duration Status Lines"
)
BLOCKS: list[tuple[list[str], dict[str, Value]]] = [
    (["Level 2", "LEVEL A0", "level g8", "Level 07", "Level 0", "Level"], LEVEL),
    (["Level 2", "Level A0"], LEVEL),
    (["MainCfg"], CONFIG),
    (["Object MT_ONE", "Thing ONE", "Mobj 661", "Object MT_NOTHING"], OBJECT),
    (["State S_ONE", "Frame one", "State 2655", "State 99999"], STATE),
    (["Sound sfx_one", "Sound DSONE", "Sound 737", "Sound 0"], SOUND),
    (["Skincolor SKINCOLOR_ONE", "Color ONE", "Color TWO", "Color NOTHING"], COLOUR),
    (["Sprite2 SPR2_ONE_", "Sprite2 WALK"], {"Default": one_of(["SPR2_WALK", "4", "SPR2_ODD"])}),
    (["Gametype One", "Gametype Two Words!"], GAME_TYPE),
    (["Cutscene 1\nNumScenes 1\nScene 1", "Prompt 1\nPage 1", "Character"], PART),
    (["MainCfg\nGameData = made.dat\n\nClear Levels", "Clear Levels", "Widget 1"], SOUND),
]
SLOTS = "MT_ONE S_ONE SPR_ONE_ SPR2_ONE_ sfx_one SKINCOLOR_ONE SKINCOLOR_TWO TOL_ONE"
MORE_SLOTS = ["MT_TWO # x", " MT_TWO", "SPR2_ONE_X", "TOL_Race", "sfx_LongerName", "ODD_ONE", "S"]


def line(key: str, value: str, dice: random.Random) -> str:
    key = dice.choice([key, key, key.upper(), key.lower()])
    if dice.random() < 0.85 or "#" in value:
        return f"{key} = {value}"
    forms = ["{}={}", "{} ={}", "{}= {}", "{}  =  {}", "{} {}", " {} = {}", "{}\t= {}", "{} = {} "]
    forms += ["{} = {} # note", "{} = {}# note", "# note\n{} = {}", " \n{} = {}", "{} = {}\r"]
    return dice.choice(forms).format(key, value)


def generate(seed: int) -> str:
    dice = random.Random(seed)
    text = "\n".join(["Freeslot", *SLOTS.split(), *dice.sample(MORE_SLOTS, 3)]) + "\n\n"
    for headings, fields in dice.choices(BLOCKS, k=30):
        chosen = dice.choices(list(fields), k=dice.randint(1, 12))
        lines = [line(key, fields[key](dice), dice) for key in chosen]
        text += "\n".join([dice.choice(headings), *lines]) + "\n" * dice.choice([1, 2, 2, 3, 3, 3])
    return text


def compare(seed: int, launcher: Path, program: Path) -> list[str] | None:
    """The lines that differ, or nothing at all if SRB2 itself does not reach the end."""
    with tempfile.TemporaryDirectory() as home:
        soc, script = Path(home, "made.soc"), ROOT / "scripts/compare_soc.lua"
        soc.write_text(generate(seed), newline="")
        files = [WORLD / "arenas.pk3", soc, script]
        theirs = lines_of([launcher, home, "-file", *files, "-warp", "MAP01"])
        if theirs[-1:] != ["@END"]:
            return None
        base = ROOT / "conformance/base.pk3"
        ours = lines_of([program, "run", base, *files, "--map", "MAP01", "--tics", "0"])
    return [f"  SRB2: {a}\n  ours: {b}" for a, b in zip_longest(theirs, ours) if a != b]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher", type=Path)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/overhang")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1, help="of the first text")
    parser.add_argument("--show", action="store_true", help="print the first text, and stop")
    options = parser.parse_args()
    if options.show:
        print(generate(options.seed), end="")
        return 0
    compared = exact = 0
    for seed in range(options.seed, options.seed + options.count):
        differences = compare(seed, options.launcher.resolve(), options.program)
        if differences != []:
            print(f"text {seed}", *(differences or ["  stops SRB2"])[:3], sep="\n", flush=True)
        compared += differences is not None
        exact += differences == []
    print(f"{exact} of {compared} texts give the same tables")
    return 0 if exact == compared > 0 else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Plays generated cases in SRB2 and in Overhang, and says where each first differs.

Each case is one of conformance/world with other thing arguments, action arguments, skin and input,
and perhaps at another scale, under reversed gravity or in water. SRB2 is started as
`LAUNCHER HOME ARGS...`, and must have the data of conformance/base.pk3 and the seed 0xBADE4404.
Its console must go to standard output.
"""

import argparse
import csv
import random
import re
import struct
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORLD = ROOT / "conformance/world"
SKINS = ["sonic", "tails", "knuckles", "amy", "fang", "metalsonic"]
ARGUMENTS = [0, 1, 1, 2, 3, 4, 8, 16, 35, 64]
PLAYER_START = "1"
WATER_TAG = "900"
TIME_LIMIT = 60

Fields = dict[str, str]


@dataclass
class Case:
    name: str
    files: list[Path]
    map: str
    skin: str
    tics: int
    script: str
    """A Lua expression for the table that probe.lua reads."""


class Arena:
    """A UDMF map whose things, sectors and specials can change. Its nodes stay as they are."""

    def __init__(self, wad: bytes) -> None:
        count, start = struct.unpack_from("<ii", wad, 4)
        entries = struct.iter_unpack("<ii8s", wad[start : start + 16 * count])
        self.lumps = {name.rstrip(b"\0"): wad[at : at + size] for at, size, name in entries}
        blocks = re.findall(r"(\w+)\s*\{([^}]*)\}", self.lumps[b"TEXTMAP"].decode())
        self.blocks = [(kind, dict(re.findall(r"(\w+) = ([^;]*);", body))) for kind, body in blocks]

    def all(self, wanted: str) -> list[Fields]:
        return [fields for kind, fields in self.blocks if kind == wanted]

    def reverse_gravity(self) -> None:
        for sector in self.all("sector"):
            sector |= {"gravity": "-1.0", "gravityflip": "true"}

    def flip_things(self) -> None:
        for thing in self.all("thing"):
            thing["flip"] = "true"

    def flood(self, depth: int) -> None:
        """Makes the last sector control water in the first, if it has no other use."""
        line, (room, *_, control) = self.all("linedef")[-1], self.all("sector")
        is_spare = int(self.all("sidedef")[-1]["sector"]) > 0 and "sideback" not in line
        if is_spare and "id" not in room and not any("special" in it for it in self.all("linedef")):
            line |= {"special": "120", "arg0": WATER_TAG, "arg1": "128"}
            room["id"] = WATER_TAG
            control |= {"heightfloor": "-64", "heightceiling": str(depth)}

    def wad(self) -> bytes:
        text = 'namespace = "srb2";\n'
        for kind, fields in self.blocks:
            settings = " ".join(f"{key} = {value};" for key, value in fields.items())
            text += f"{kind} {{ {settings} }}\n"
        body, directory = b"", b""
        for name, lump in (self.lumps | {b"TEXTMAP": text.encode()}).items():
            directory += struct.pack("<ii8s", 12 + len(body), len(lump), name)
            body += lump
        return struct.pack("<4sii", b"PWAD", len(self.lumps), 12 + len(body)) + body + directory


def vary_arena(arena: Arena, dice: random.Random) -> None:
    scale = dice.choice([1, 1, 1, 0.5, 0.75, 1.5, 2])
    for thing in arena.all("thing"):
        if thing["type"] == PLAYER_START:
            continue
        thing["mobjscale"] = str(float(scale))
        if dice.random() < 0.3:
            thing["angle"] = str(dice.randrange(360))
        if dice.random() < 0.5:
            thing |= {f"arg{n}": str(dice.choice(ARGUMENTS)) for n in dice.sample(range(6), 2)}
    if dice.random() < 0.25:
        dice.choice([arena.flip_things, arena.flip_things, arena.reverse_gravity])()
    if dice.random() < 0.25:
        arena.flood(dice.choice([24, 96, 400]))


def vary_number(number: re.Match[str], dice: random.Random) -> str:
    """Another value for a plain argument of an action. Those that name something stay."""
    low, high = dice.choice(ARGUMENTS), dice.choice([0, 0, 1, 2, 16])
    return str(high << 16 | low) if dice.random() < 0.4 else number[0]


def vary_script(script: str, dice: random.Random) -> str:
    def vary_arguments(found: re.Match[str]) -> str:
        return re.sub(r"(?<=[{,])\d+(?=[,}])", partial(vary_number, dice=dice), found[0])

    script = re.sub(r"vars=\{\{.*?\}\}", vary_arguments, script)
    wait = dice.randrange(5, 60)
    keys = f"burn={dice.randrange(50)}, pace={dice.randrange(12)}, turn={dice.randrange(900)}"
    keys += f", wait={wait}, walk={wait + dice.randrange(30, 110)}, full=true, brief=nil"
    if script.startswith(("KIT.hunt", "KIT.moves")) and dice.random() < 0.25:
        script = re.sub(r"^KIT\.\w+", "KIT.play", script)
        keys += f", seed={dice.randrange(1, 1000)}"
    return f"{script.removesuffix('}')}, {keys}}}"


def generate(base: Fields, seed: int, folder: Path) -> Case:
    dice = random.Random(f"{base['id']} {seed}")
    files = [ROOT / name for name in base["files"].split()]
    pack = next(file for file in files if file.name in ("arenas.pk3", "courses.pk3"))
    with zipfile.ZipFile(pack) as maps:
        arena = Arena(maps.read(f"Maps/{base['map']}.wad"))
    vary_arena(arena, dice)
    name = f"{base['id']}@{seed}"
    wad = folder / f"{name}.wad"
    wad.write_bytes(arena.wad())
    skins = ROOT / "conformance/skins.pk3"
    files = [files[0], skins, *(file for file in files[1:] if file != skins), wad]
    skin = dice.choice([base["skin"], dice.choice(SKINS)])
    return Case(name, files, base["map"], skin, int(base["tics"]), vary_script(base["case"], dice))


def lines_of(command: list[str | Path]) -> list[str]:
    """What the probe printed, up to its end. A crash or a hang leaves that out."""
    try:
        printed = subprocess.run(command, capture_output=True, timeout=TIME_LIMIT).stdout
    except subprocess.TimeoutExpired:
        return []
    lines = [line for line in printed.decode(errors="replace").splitlines() if line.startswith("@")]
    return lines[: lines.index("@END") + 1] if "@END" in lines else lines


def compare(base: Fields, seed: int, launcher: Path, program: Path) -> tuple[str, str | None]:
    """The case's name and its first difference, which is empty if there is none.

    If SRB2 itself does not reach the end, there is nothing to compare with.
    """
    with tempfile.TemporaryDirectory() as home:
        case, script = generate(base, seed, Path(home)), Path(home, "case.lua")
        script.write_text(f'rawset(_G, "CASE", {case.script})\n')
        files = [*case.files, script, WORLD / "probe.lua"]
        start = ["-warp", case.map, "+skin", case.skin]
        theirs = lines_of([launcher, home, "-file", *files[1:], *start])
        if theirs[-1:] != ["@END"]:
            return case.name, None
        start = ["--map", case.map, "--skin", case.skin, "--tics", str(case.tics + 5)]
        ours = lines_of([program, "run", *files, *start])
    tic = 0
    for want, got in zip_longest(theirs, ours):
        if want != got:
            return case.name, f"tic {tic}\n  SRB2:     {want}\n  Overhang: {got}"
        tic += want.startswith("@T")
    return case.name, ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher", type=Path)
    parser.add_argument("prefixes", nargs="*", metavar="ID-PREFIX", help="of the cases to vary")
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/overhang")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="of the first case")
    parser.add_argument("--share", type=float, default=0.95, help="that must be exact")
    options = parser.parse_args()
    with open(WORLD / "cases.csv", newline="") as file:
        prefixes = tuple(options.prefixes or [""])
        bases = [row for row in csv.DictReader(file) if row["id"].startswith(prefixes)]

    def run(seed: int) -> tuple[str, str | None]:
        base = random.Random(seed).choice(bases)
        return compare(base, seed, options.launcher.resolve(), options.program)

    compared = exact = 0
    with ThreadPoolExecutor(2) as pool:
        for name, difference in pool.map(run, range(options.seed, options.seed + options.count)):
            if difference != "":
                print(name, difference or "stops SRB2, and is left out", flush=True)
            compared += difference is not None
            exact += difference == ""
    print(f"{exact} of {compared} cases are exact")
    return 0 if compared > 0 and exact >= options.share * compared else 1


if __name__ == "__main__":
    sys.exit(main())

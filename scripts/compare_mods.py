#!/usr/bin/env python3
"""Plays the reference material's public mods, and writes their table in docs/compatibility.md.

The grades are those of tools/mod-case, which needs the mods' repositories in MIRROR. With --srb2,
each mod's hooks are also timed in both engines. SRB2 is started as `LAUNCHER HOME ARGS...`.
"""

import argparse
import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("OVERHANG_SHARED", ROOT.parent / "shared")).resolve()
PAGE = ROOT / "docs/compatibility.md"
CACHE = Path(tempfile.gettempdir(), "mod-case")
HEADING = "| mod | kind | cases | load | clean | exact | hooks' time, beside SRB2 |"
TICS = 1050
RUNS = 3

# Below this many milliseconds in a case, the clocks' own cost outweighs the hooks'.
LEAST_TIME = 5.0

# Adds up the time in the hooks that are added after it. One inside another counts once.
SRB2_TIMER = """
local add, clock, total, depth = addHook, getTimeMicros, 0, 0
local function leave(start, ...)
    depth = 0
    total = total + clock() - start
    return ...
end
add("PostThinkFrame", do if leveltime % 10 == 0 print("#TIME " .. total) end end)
add("PreThinkFrame", do depth = 0 end)
rawset(_G, "addHook", function(name, hook, ...)
    return add(name, function(...)
        if depth return hook(...) end
        depth = 1
        return leave(clock(), hook(...))
    end, ...)
end)
"""


@dataclass
class Case:
    row: dict[str, str]
    loads: bool
    clean: bool
    exact: bool | None
    milliseconds: tuple[float, float] = (0, 0)


def grade(program: Path) -> list[Case]:
    command = [f"{SHARED}/tools/mod-case", f"--binary={program}", "--json", f"--cache={CACHE}"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    table = (SHARED / "conformance/mods/mods.csv").read_text().splitlines()
    rows = {row["id"]: row for row in csv.DictReader(table)}
    results = json.loads(output)["cases"]
    for result in results:
        if not result["clean"] or result["exact"] is False:
            print(result["id"], "differs after", result["same_rows"], "tics", *result["problems"])
    return [Case(rows[it["id"]], it["loads"], it["clean"], it["exact"]) for it in results]


def output_of(command: list[str]) -> str:
    run = subprocess.run(command, capture_output=True, check=False, timeout=300)
    return (run.stdout + run.stderr).decode("latin-1")


def time_hooks(row: dict[str, str], program: Path, launcher: str) -> tuple[float, float]:
    """The milliseconds in the mod's hooks: ours, and SRB2's, whose actions cannot be timed."""
    graded = json.loads((CACHE / f"{row['id']}.overhang.command").read_text())
    base, *files = graded[2 : graded.index("--map") - 1]
    with tempfile.TemporaryDirectory() as home:
        case, timer = Path(home, "case.lua"), Path(home, "timer.lua")
        settings = f"tics = {TICS}, seed = {row['seed']}, extra = true"
        case.write_text(f'rawset(_G, "CASE", {{{settings}}})')
        timer.write_text(SRB2_TIMER)
        first_mod = next(place for place, it in enumerate(files) if it.endswith("probe.lua")) + 1
        files[first_mod - 2] = str(case)
        start = ["--map", row["map"], "--skin", row["skin"], "--tics", str(TICS + 50)]
        profile = output_of([str(program), "run", base, *files, *start, "--profile-hooks"])
        files.insert(first_mod, str(timer))
        gaps = str(SHARED / "conformance/mods/gaps.pk3")
        start = ["-warp", row["map"], "+skin", row["skin"]]
        log = output_of([launcher, home, "-file", gaps, *files, *start])
    rows = re.findall(r"^ *([\d.]+) +\d+ +[\d.]+  (?!A_)\S+  (.*)", profile, re.MULTILINE)
    ours = sum(float(time) for time, place in rows if not place.startswith("probe.lua:"))
    return ours, int(re.findall(r"^#TIME (\d+)", log, re.MULTILINE)[-1]) / 1000


def ratio(cases: list[Case]) -> float | None:
    ours, theirs = (sum(case.milliseconds[side] for case in cases) for side in (0, 1))
    return ours / theirs if theirs >= LEAST_TIME * len(cases) else None


def table_row(cases: list[Case]) -> str:
    row = cases[0].row
    name = row["id"].rsplit("-", 1)[0] if len(cases) > 1 else row["id"]
    judged = [case.exact for case in cases if case.exact is not None]
    counts = [len(cases), sum(it.loads for it in cases), sum(it.clean for it in cases)]
    exact = f"{sum(judged)} of {len(judged)}" if len(judged) < len(cases) else str(sum(judged))
    share = ratio(cases)
    link = f"[{name}](https://github.com/{row['repo']})"
    cells = [link, row["kind"], *map(str, counts), exact, f"{share:.2f}" if share else ""]
    return f"| {' | '.join(cells)} |\n"


def write_table(rows: list[str]) -> None:
    before, after = PAGE.read_text().split(HEADING)
    rest = after.split("\n\n", 1)[1]
    PAGE.write_text(f"{before}{HEADING}\n|---|---|--:|--:|--:|--:|--:|\n{''.join(rows)}\n{rest}")


def check_table(rows: list[str]) -> None:
    page = PAGE.read_text()
    grades = [row.rsplit("|", 2)[0] for row in rows]
    if changed := [row for row in grades if row not in page]:
        sys.exit("\n".join([f"{PAGE.name} has other grades than these:", *changed]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/overhang")
    parser.add_argument("--check", action="store_true", help="fail if the table's grades differ")
    parser.add_argument("--srb2", metavar="LAUNCHER")
    args = parser.parse_args()
    cases = grade(args.program)
    mods: dict[tuple[str, str], list[Case]] = {}
    for case in cases:
        if args.srb2:
            runs = [time_hooks(case.row, args.program, args.srb2) for _ in range(RUNS)]
            case.milliseconds = min(it[0] for it in runs), min(it[1] for it in runs)
        mods.setdefault((case.row["repo"], case.row["root"]), []).append(case)

    rows = list(map(table_row, mods.values()))
    (check_table if args.check else write_table)(rows)
    counts = [sum(bool(getattr(it, name)) for it in cases) for name in ("loads", "clean", "exact")]
    print("{} mods, {} cases: {} load, {} clean, {} exact".format(len(mods), len(cases), *counts))
    if shares := [share for mod in mods.values() if (share := ratio(mod))]:
        print(f"hooks' time: median {statistics.median(shares):.2f}, worst {max(shares):.2f}")


if __name__ == "__main__":
    main()

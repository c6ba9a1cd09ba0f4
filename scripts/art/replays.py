"""Records each act's replay, by letting pilot.lua follow the act's route.

$OVERHANG names a program to use. It must have been built since the acts last changed.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from acts import ACTS
from acts.kit import Step
from paint import GAME, ROOT

OVERHANG = os.environ.get("OVERHANG", "cargo run --quiet --bin overhang --").split()
LIMIT = 120 * 35
"""In tics."""


def run(name: str, *more: str | Path) -> list[str]:
    """Plays a map to its exit, and returns what its scripts printed."""
    command = [*OVERHANG, "run", *more, "--map", name, "--tics", str(LIMIT), "--json"]
    result = json.loads(
        subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    )
    if not result["exited"]:
        raise SystemExit(f"{name}: the pilot did not reach the exit")
    return list(result["printed"])


def as_lua(route: list[Step]) -> str:
    rows = [
        ", ".join(
            f"{key} = {value!r}" for key, value in step._asdict().items() if value is not None
        )
        for step in route
    ]
    return 'rawset(_G, "ROUTE", {' + ", ".join(f"{{{row}}}" for row in rows) + "})"


def build() -> None:
    with tempfile.TemporaryDirectory() as folder:
        route, inputs, replays = (Path(folder, name) for name in ("route.lua", "in.csv", "out"))
        replays.mkdir()
        for name, act in ACTS.items():
            route.write_text(as_lua(act.ROUTE))
            rows = run(name, route, Path(__file__).with_name("pilot.lua"))
            inputs.write_text("\n".join(["tic,forward,side,angle,buttons", *rows]))
            run(name, "--inputs", inputs, "--record", replays / f"{name}.replay")
        # Only now, since any change to the game has cargo build the program again.
        shutil.copytree(replays, GAME / "Replays", dirs_exist_ok=True)

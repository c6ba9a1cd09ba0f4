#!/usr/bin/env python3
"""Writes the licence notices of all that is linked into the program, for a release archive."""

import argparse
import json
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
NOTICE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MINGW_NOTICE = Path("/usr/share/doc/mingw-w64-common/copyright")
RULE = "=" * 100

INTRODUCTION = """\
Overhang contains the libraries below, unchanged. The source of each, including those under the
Mozilla Public License, is at https://crates.io/crates/NAME/VERSION. Their notices follow the list.
The notices of Rust's standard library are in THIRD-PARTY-RUST.html.
"""

Package = dict[str, Any]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.decode()


def linked_packages(target: str) -> list[Package]:
    """`cargo metadata` alone would also list what only tests and other features use."""
    options = ["--package=app", f"--target={target}", "--edges=normal,no-proc-macro"]
    tree = output_of("cargo", "tree", "--locked", "--prefix=none", *options)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output_of(
        "cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}"
    )
    packages = json.loads(metadata)["packages"]
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in linked]


def notices_of(package: Package, standard_texts: Path) -> list[str]:
    """The package's own files, and a standard text if it has none at its top."""
    folder = Path(package["manifest_path"]).parent
    files = [it for it in sorted(folder.rglob("*")) if it.is_file() and NOTICE_FILE.match(it.name)]
    texts = [it.read_text(errors="replace") for it in files]
    if not any(it.parent == folder for it in files):
        licence = next((it for it in ("MIT", "Apache-2.0") if it in package["license"]), None)
        if licence is None:
            raise SystemExit(f"{package['name']} has no licence file")
        authors = ", ".join(package["authors"]) or f"the authors of {package['name']}"
        text = (standard_texts / f"{licence}.txt").read_text()
        texts.append(f"Copyright (c) {authors}\n\n" + re.sub(r"Copyright \(c\) <.*\n", "", text))
    return texts


def write_notices(target: str, folder: Path) -> None:
    rust = Path(output_of("rustc", "--print=sysroot").strip(), "share/doc/rust")
    shutil.copy(rust / "COPYRIGHT-library.html", folder / "THIRD-PARTY-RUST.html")

    lines, owners = [INTRODUCTION], defaultdict(list)
    for package in linked_packages(target):
        name = f"{package['name']} {package['version']}"
        lines.append(f"{name}: {package['license']}")
        for text in notices_of(package, rust / "licenses"):
            owners[text.strip()].append(name)
    if target.endswith("windows-gnu"):
        owners[MINGW_NOTICE.read_text().strip()].append("The MinGW-w64 runtime")
    for text, names in owners.items():
        lines += ["", RULE, *names, RULE, "", text]
    (folder / "THIRD-PARTY.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="a Rust target, such as x86_64-pc-windows-gnu")
    parser.add_argument("folder", type=Path, help="where to write them")
    arguments = parser.parse_args()
    write_notices(arguments.target, arguments.folder)

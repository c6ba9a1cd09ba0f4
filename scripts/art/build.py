"""Makes the pictures, sounds and maps of app/game. It needs the packages of requirements.txt."""

import argparse
import importlib

PARTS = [
    "hero",
    "props",
    "audio",
    # The scenes, and what they are made of.
    "textures",
    "scenery",
    "acts",
    "replays",
]
"""Modules with a function `build`, which writes that module's files and no others."""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: {' '.join(PARTS)}")
    for part in parser.parse_args().parts or PARTS:
        importlib.import_module(part).build()

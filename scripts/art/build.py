"""Makes everything in app/game afresh. Run it with the packages of requirements.txt."""

import shutil

import course
import hero
import props
import textures
from paint import GAME

if __name__ == "__main__":
    shutil.rmtree(GAME, ignore_errors=True)
    for part in (textures, hero, props, course):
        part.build()

"""The stock objects, under the sprite names that maps expect."""

import shutil

from paint import GAME

from . import animals, effects, enemies, gadgets, monitors, ornaments, pickups, plants


def build() -> None:
    shutil.rmtree(GAME / "Sprites" / "stock", ignore_errors=True)
    for part in (animals, effects, enemies, gadgets, monitors, ornaments, pickups, plants):
        part.build(f"Sprites/stock/{part.__name__.removeprefix('props.')}")

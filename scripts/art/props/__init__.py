"""The stock objects, under the sprite names that maps expect."""

import importlib
import shutil

from paint import GAME

PARTS = [
    *("animals", "bosses", "effects", "enemies", "gadgets", "garden", "markers", "monitors"),
    *("nights", "ornaments", "pickups", "plants", "railway", "rare_enemies", "shots"),
]


def build() -> None:
    shutil.rmtree(GAME / "Sprites" / "stock", ignore_errors=True)
    for part in PARTS:
        importlib.import_module(f"props.{part}").build(f"Sprites/stock/{part}")

"""The walls, floors and skies of the acts."""

from paint import GAME, save

from . import grotto, ruins, skies, tower
from .patterns import FRAMES

ANIMATED = [
    ("Flat", "WATER", ruins.water, 5),
    ("Texture", "FALL", ruins.waterfall, 2),
    ("Texture", "LAVA", grotto.lava, 7),
    ("Flat", "SEA", tower.sea, 4),
    ("Flat", "LIVE", tower.live_floor, 2),
    ("Texture", "COGS", tower.cogs, 3),
]


def build() -> None:
    for act in (ruins, grotto, tower):
        for folder, makers in [("Flats", act.FLATS), ("Textures", act.WALLS)]:
            for name, make in makers.items():
                save(f"{folder}/OH{name}", make())
    for number, sky in enumerate(skies.SKIES, 1):
        save(f"Textures/SKY{number}", sky())
    ranges = []
    for kind, name, make, tics in ANIMATED:
        for frame in range(FRAMES):
            save(f"{kind}s/OH{name}{frame + 1}", make(frame))
        ranges.append(f"{kind} OH{name}1 Range OH{name}{FRAMES} Tics {tics}\n")
    (GAME / "ANIMDEFS").write_text("".join(ranges))

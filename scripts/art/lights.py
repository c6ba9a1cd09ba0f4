"""The built-in level's baked light: an evening sun, and the torches that the course puts up."""

from paint import GAME
from plan import Plan, Spot

Entity = dict[str, str | float]

TORCH = 1122
FLAME_HEIGHT = 74
AMBER, ROSE, TEAL, VIOLET = "255 150 60", "255 90 130", "60 230 255", "170 110 255"
FLICKER, PULSE, OTHER_FLICKER = 1, 5, 6

WORLD: Entity = {
    "classname": "worldspawn",
    "_sunlight": 235,
    "_sunlight_color": "255 200 135",
    "_sun_mangle": "24 -26 0",
    "_anglescale": 0.55,
    "light": 122,
    "_minlight_color": "195 210 255",
    "_addmin": 1,
    "_dirt": 1,
    "_extra": 2,
    "_soft": 1,
    "_gate": 1,
    "_shadow_distance": 400,
}


class Lights:
    """The entities of a sidecar."""

    def __init__(self) -> None:
        self.entities = [WORLD]

    def lamp(self, at: Spot, z: int, reach: int, colour: str, style: int = 0) -> None:
        brightness = 290
        self.entities.append(
            {
                "classname": "light",
                "origin": f"{at[0]:g} {at[1]:g} {z}",
                "light": brightness,
                "wait": round(brightness / reach, 3),
                "_color": colour,
                "_anglescale": 0.7,
                "style": style,
            }
        )

    def torch(self, plan: Plan, at: Spot, floor: int, colour: str, style: int) -> None:
        """A torch, the halo that it carries, and the lamp that stands for its flame."""
        plan.thing(
            TORCH, at, _shadow=1, _glow=0, _corona=56, _glow_color=colour, _glow_offset="0 34"
        )
        self.lamp(at, floor + FLAME_HEIGHT, 300, colour, style)

    def save(self) -> None:
        blocks = ["".join(f'"{k}" "{v}"\n' for k, v in keys.items()) for keys in self.entities]
        path = GAME / "Lightmaps/MAP01.ent"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{{\n{block}}}\n" for block in blocks))

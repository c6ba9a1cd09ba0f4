"""A map's sidecar of baked lights. docs/lighting.md explains the keys."""

from .shapes import Place

Entity = dict[str, str | float]

STEADY, FLICKER, PULSE, OTHER_FLICKER = 0, 1, 5, 6


class Lights:
    def __init__(self, note: str, world: Entity) -> None:
        self.blocks: list[str] = []
        self.note(note)
        self.add({"classname": "worldspawn"} | world)

    def note(self, text: str) -> None:
        """A comment on the entities that follow."""
        self.blocks.append(f"\n// {text}\n")

    def add(self, entity: Entity) -> None:
        self.blocks.append("{\n" + "".join(f'"{k}" "{v}"\n' for k, v in entity.items()) + "}\n")

    def lamp(self, at: Place, reach: int, colour: str, light: int = 300, **more: str | int) -> None:
        """A lamp that fades evenly to nothing at `reach`."""
        origin = " ".join(str(round(part)) for part in at)
        keys: Entity = {"origin": origin, "light": light, "wait": round(light / reach, 3)}
        self.add({"classname": "light"} | keys | {"_color": colour} | more)

    def surface(self, texture: str, reach: int, colour: str, light: int) -> None:
        """Makes a texture glow: a lamp for each square of 128 units that has it."""
        copies: Entity = {"_surface": texture, "_surface_area": 1, "_surface_offset": 32}
        keys: Entity = {"light": light, "_falloff": reach, "_color": colour}
        self.add({"classname": "light"} | copies | keys)

    def text(self) -> str:
        return "".join(self.blocks).lstrip()

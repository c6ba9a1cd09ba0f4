"""The three acts. Each module draws a plan, and gives the route that its replay follows."""

from paint import GAME

from . import grotto, ruins, tower

ACTS = {"MAP01": ruins, "MAP02": grotto, "MAP03": tower}


def build() -> None:
    for name, act in ACTS.items():
        plan = act.draw()
        (GAME / f"Maps/{name}.wad").write_bytes(plan.wad(name))
        (GAME / f"Lightmaps/{name}.ent").write_text(plan.lights.text())

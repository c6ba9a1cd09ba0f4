"""Every sound and tune, synthesised from nothing."""

from . import effects, tunes


def build() -> None:
    effects.build()
    tunes.build()

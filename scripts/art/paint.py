"""The built-in palette, tiling noise, and writing pictures."""

import os
import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

Field = NDArray[np.float64]
Pixels = NDArray[np.uint8]
Ramp = Sequence[int]
"""Palette indices, from dark to light."""

ROOT = Path(__file__).resolve().parents[2]
GAME = Path(os.environ.get("OVERHANG_GAME", ROOT / "app" / "game"))
"""Where the files are written."""
HOLE = 255


def read_palette() -> bytes:
    """The engine's own palette, from the ramps that it is generated from."""
    colours = []
    for line in (ROOT / "engine-core/src/graphics/colour/ramps.txt").read_text().splitlines():
        if not line.startswith("#"):
            _, length, *words = line.split()
            keys = np.array([list(bytes.fromhex(word)) for word in words])
            along = np.linspace(0, len(keys) - 1, int(length))
            channels = [np.interp(along, range(len(keys)), channel) for channel in keys.T]
            colours.append(np.stack(channels, axis=1))
    return (np.concatenate(colours) + 0.5).astype(np.uint8).tobytes()


PALETTE = read_palette()


def shade(ramp: Ramp, brightness: Field) -> Pixels:
    """The ramp's entry for each brightness from 0 to 1."""
    steps = np.clip(brightness * len(ramp), 0, len(ramp) - 1).astype(int)
    return np.asarray(np.array(ramp, dtype=np.uint8)[steps])


def grid(width: int, height: int) -> tuple[Field, Field]:
    """The x and y of every pixel."""
    x, y = np.meshgrid(np.arange(width, dtype=float), np.arange(height, dtype=float))
    return x, y


def noise(seed: int, size: tuple[int, int], blur_x: float, blur_y: float | None = None) -> Field:
    """Blurred noise that tiles, with mean 0 and deviation 1. The blur is in pixels."""
    width, height = size
    white = np.random.default_rng(seed).normal(size=(height, width))
    across = np.fft.fftfreq(width)[None, :] * blur_x
    down = np.fft.fftfreq(height)[:, None] * (blur_y or blur_x)
    field = np.fft.ifft2(np.fft.fft2(white) * np.exp(-20 * (across**2 + down**2))).real
    return np.asarray((field - field.mean()) / field.std())


def cells(
    seed: int, size: tuple[int, int], counts: tuple[int, int], drift: float = 0
) -> tuple[Field, Field, Field]:
    """A tiling mosaic. For each pixel: its cell's tone, the distance to the cell's edge, and how
    far it lies towards the cell's top left. `drift` moves the cells in circles, once per 1."""
    random = np.random.default_rng(seed)
    x, y = grid(*size)
    columns, rows = (axis.ravel() for axis in grid(*counts))
    phase = 2 * np.pi * (random.random(columns.size) + drift)
    centre_x = columns + 0.5 * (rows % 2) + 0.4 * random.random(columns.size) + 0.13 * np.cos(phase)
    centre_y = rows + 0.4 * random.random(rows.size) + 0.13 * np.sin(phase)

    def offset(at: Field, centre: Field, axis: int) -> Field:
        span = counts[axis]
        return (at[..., None] * span / size[axis] - centre + span / 2) % span - span / 2

    dx, dy = offset(x, centre_x, 0), offset(y, centre_y, 1)
    distance = np.hypot(dx, dy)
    nearest, closest = distance.argmin(axis=-1), np.sort(distance, axis=-1)
    facing = -np.take_along_axis(0.5 * dx + dy, nearest[..., None], axis=-1)[..., 0]
    return random.random(columns.size)[nearest] - 0.5, closest[..., 1] - closest[..., 0], facing


def save(path: str, pixels: Pixels, origin: tuple[int, int] | None = None) -> None:
    """Writes a PNG into the game's folder. A sprite has an origin, and holes."""
    target = GAME / f"{path}.png"
    target.parent.mkdir(parents=True, exist_ok=True)
    used, packed = np.unique(pixels, return_inverse=True)
    image = Image.fromarray(packed.reshape(pixels.shape).astype(np.uint8))
    image.putpalette(b"".join(PALETTE[3 * index : 3 * index + 3] for index in used.tolist()))
    chunks = PngImagePlugin.PngInfo()
    if origin:
        chunks.add(b"grAb", struct.pack(">ii", *origin))
    if HOLE in used:
        image.info["transparency"] = len(used) - 1
    image.save(target, optimize=True, pnginfo=chunks)

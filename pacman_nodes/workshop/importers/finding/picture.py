"""A maze in a PNG, with a pixel or a block of one colour for each tile."""

from __future__ import annotations

import struct
from collections.abc import Callable
from math import gcd

from pacman_nodes.files.problems import LevelError
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.workshop.importers.finding.found import Found, grid_of_symbols

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PixelReader = Callable[[bytes], bytes]  # from a PNG to its red, green, blue and alpha bytes; raises ValueError
_MOST_PIXELS = 4096
_MOST_COLORS = 64
_NEEDS = "a maze needs a pixel, or a block of one colour, for each tile"


def picture_grid(file: str, data: bytes, read_pixels: PixelReader) -> Found:
    width, height = struct.unpack(">II", data[16:24].ljust(8, b"\0"))
    if max(width, height) > _MOST_PIXELS:
        raise LevelError.about(file, f"the picture is {width} x {height}; the limit is {_MOST_PIXELS} pixels each way")
    try:
        pixels = read_pixels(data)
    except ValueError as error:
        raise LevelError.about(file, f"cannot read this picture: {error}") from None
    lines = [pixels[start : start + width * 4] for start in range(0, len(pixels), width * 4)]
    down = gcd(height, *(y for y in range(1, height) if lines[y] != lines[y - 1]))
    if height // down > MOST_TILES:
        raise LevelError.about(file, f"the picture is too fine; {_NEEDS}")
    rows = [memoryview(line).cast("I") for line in lines[::down]]
    across = gcd(width, *{x for row in rows for x in range(1, width) if row[x] != row[x - 1]})
    if width // across > MOST_TILES:
        raise LevelError.about(file, f"the picture is too fine; {_NEEDS}")
    colors = [[_color(line[x * 4 : x * 4 + 4]) for x in range(0, width, across)] for line in lines[::down]]
    if len({color for row in colors for color in row}) > _MOST_COLORS:
        raise LevelError.about(file, f"the picture has more than {_MOST_COLORS} colours; {_NEEDS}")
    return Found("a picture", "", [grid_of_symbols(file, colors)])


def _color(pixel: bytes) -> str:
    return f"#{pixel[:3].hex()}" if pixel[3] else "clear"

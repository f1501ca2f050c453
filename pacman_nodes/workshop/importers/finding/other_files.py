"""Mazes in pictures, in JSON that has a record for each tile, and in `.world` files."""

from __future__ import annotations

import json
import re
import struct
from collections import Counter
from collections.abc import Callable, Iterator
from math import gcd

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES, Box, Tile
from pacman_nodes.workshop.importers.finding.found import BLANK, Found, Symbols, check_size, grid_of_symbols
from pacman_nodes.workshop.importers.words import keys_of, word_symbol

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PixelReader = Callable[[bytes], bytes]  # from a PNG to its red, green, blue and alpha bytes; raises ValueError
_MOST_PIXELS = 4096
_MOST_COLORS = 64
_NEEDS = "a maze needs a pixel, or a block of one colour, for each tile"
_COLUMN, _ROW = ("x", "col", "column"), ("y", "row")
_PLACE = ("at", "pos", "position", "coords", "coordinates", "location", "xy")
_KIND = ("type", "kind", "tile", "value", "class", "name")
_FEWEST_RECORDS = 25
_Record = dict[str, object]
_WORLD_ROW = re.compile(r"^[ \t]*#?[0-9a-fA-F]{1,2}[ \t]*,.*", re.MULTILINE)
_START = re.compile(r"^pos_(pac|ghost)\w*\s*=\s*\((\d{1,3}),\s*(\d{1,3})\)", re.MULTILINE)
# Open ground, a tunnel, and four ways that only ghosts must keep to. Any other terrain is a piece of wall.
_TERRAIN = dict.fromkeys(("00", "07", "14", "15", "16", "17"), "floor") | {"0e": "door"}
_FOOD = {"01": "pellet", "02": "power"}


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


def parsed_json(text: Text) -> object:
    """Return the list or the object that the text holds, or None if it is not JSON."""
    try:
        return json.loads(text.content) if text.content.lstrip().startswith(("[", "{")) else None
    except (ValueError, RecursionError):
        return None


def record_grids(file: str, document: object) -> list[Found]:
    """Lists of records lie on each other, until one repeats a tile of the maze so far and so begins the next."""
    mazes: list[dict[tuple[Tile, str], None]] = [{}]
    for records in _record_lists(document):
        if records[0] in mazes[-1] and len(records) > 2:
            mazes.append({})
        mazes[-1] |= dict.fromkeys(records)
    return [_grid_of_records(file, list(maze)) for maze in mazes[:MOST_TILES] if len(maze) >= _FEWEST_RECORDS]


def _grid_of_records(file: str, records: list[tuple[Tile, str]]) -> Found:
    """Places may be in pixels. Where two records share a tile, the rarer kind lies on top."""
    box, counts = Box.around([tile for tile, _ in records]), Counter(symbol for _, symbol in records)
    pitch = gcd(*(offset for (col, row), _ in records for offset in (col - box.left, row - box.top))) or 1
    check_size(file, (box.width - 1) // pitch + 1, (box.height - 1) // pitch + 1)
    symbols = dict(sorted(records, key=lambda record: ("floor" not in keys_of(record[1]), -counts[record[1]])))
    columns, rows = range(box.left, box.right + 1, pitch), range(box.top, box.bottom + 1, pitch)
    return Found("JSON", "", [grid_of_symbols(file, [[symbols.get((x, y), BLANK) for x in columns] for y in rows])])


def _record_lists(document: object) -> Iterator[list[tuple[Tile, str]]]:
    """Yield the tiles of each list of records. One without a place of its own has its place in a list of lists."""
    waiting: list[tuple[object, str, int | None]] = [(document, "", None)]
    while waiting:
        value, name, row = waiting.pop()
        inside: list[tuple[object, str, int | None]] = []
        if isinstance(value, dict):
            if tile := _place(value, None, None):
                yield [(tile, _symbol(value) or name)]
            inside = [(item, word_symbol(key), _number(value, _ROW, row)) for key, item in value.items() if not tile]
        elif isinstance(value, list):
            items = [item for item in value if isinstance(item, dict) and not _holds_records(item)]
            is_row = len(items) == len(value) and all(map(_symbol, items))
            places = [_place(item, col if is_row else None, row) for col, item in enumerate(items)]
            if tiles := [(tile, _symbol(item) or name) for tile, item in zip(places, items, strict=True) if tile]:
                yield tiles
            else:
                inside = [(item, name, index) for index, item in enumerate(value)]
        waiting += [entry for entry in reversed(inside) if isinstance(entry[0], list | dict)]


def _holds_records(record: _Record) -> bool:
    return any(isinstance(value, list) and value and isinstance(value[0], dict | list) for value in record.values())


def _place(record: _Record, col: int | None, row: int | None) -> Tile | None:
    match next((record[key] for key in _PLACE if key in record), record):
        case [int(x), int(y)]:
            return x, y
        case dict() as fields if not _holds_records(record):
            col, row = _number(fields, _COLUMN, col), _number(fields, _ROW, row)
    return None if col is None or row is None else (col, row)


def _number(record: _Record, keys: tuple[str, ...], default: int | None) -> int | None:
    values = (record.get(key) for key in keys)
    return next((round(value) for value in values if isinstance(value, int | float) and abs(value) < 1e9), default)


def _symbol(record: _Record) -> str:
    """Name a record by its kind, which may be a record too, and by those of its flags that are named for a key."""
    kind: object = record
    while isinstance(kind, dict):
        kind = next((kind[key] for key in (*_KIND, *(("id",) if kind is not record else ())) if key in kind), None)
    flags = {key: value for key, value in record.items() if isinstance(value, bool) and keys_of(key)}
    words: list[object] = [key for key, value in flags.items() if value] or [
        kind if isinstance(kind, str | int) else None
    ]
    return word_symbol(" ".join(map(str, words))) if words != [None] else BLANK if flags else ""


def is_world(content: str) -> bool:
    return "!terrain" in content[:4000] and "!data" in content


def world_grid(text: Text) -> Found:
    terrain_text, _, food_text = text.content.partition("!food")
    terrain, food = _rows(text.name, terrain_text), _rows(text.name, food_text)
    if not terrain or (food and list(map(len, food)) != list(map(len, terrain))):
        raise LevelError.about(text.name, "cannot read this world: it needs terrain, and food of the same size")
    for row, cells in zip(terrain, food, strict=False):
        row[:] = [_FOOD.get(cell, below) for below, cell in zip(row, cells, strict=True)]
    for who, col, row_number in _START.findall(terrain_text):
        cells = terrain[int(row_number)] if int(row_number) < len(terrain) else []
        if int(col) < len(cells) and _TERRAIN.get(cells[int(col)]) == "floor":
            cells[int(col)] = "player" if who == "pac" else "ghost"
    words = {word: word for word in ("player", "ghost", *_FOOD.values())}
    legend = {symbol: (_TERRAIN | words).get(symbol, "wall") for row in terrain for symbol in row}
    lines = [terrain_text.count("\n", 0, match.start()) + 1 for match in _WORLD_ROW.finditer(terrain_text)]
    return Found("a world map", "", [grid_of_symbols(text.name, terrain, lines)], legend=legend)


def _rows(file: str, section: str) -> Symbols:
    lines = _WORLD_ROW.findall(section)
    check_size(file, max((line.rstrip(", ").count(",") + 1 for line in lines), default=0), len(lines))
    return [[cell.zfill(2) for cell in re.findall(r"\w+", line.lower())[:MOST_TILES]] for line in lines]

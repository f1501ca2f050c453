"""A maze in JSON that has a record for each tile, such as `{"x": 3, "y": 1, "type": "wall"}`."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from math import gcd

from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES, Box, Tile
from pacman_nodes.workshop.importers.finding.found import BLANK, Found, check_size, grid_of_symbols
from pacman_nodes.workshop.importers.words import keys_of, word_symbol

_COLUMN, _ROW = ("x", "col", "column"), ("y", "row")
_PLACE = ("at", "pos", "position", "coords", "coordinates", "location", "xy")
_KIND = ("type", "kind", "tile", "value", "class", "name")
_FEWEST_RECORDS = 25
_Record = dict[str, object]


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

"""A maze in JSON that has a record for each tile, such as `{"x": 3, "y": 1, "type": "wall"}`."""

from __future__ import annotations

import json

from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES, Box, Tile
from pacman_nodes.workshop.importers.finding.found import BLANK, Found, grid_of_symbols

_COLUMN, _ROW, _SYMBOL = ("x", "col", "column"), ("y", "row"), ("type", "kind", "tile", "value")
_FEWEST_RECORDS = 25


def record_grids(text: Text) -> list[Found]:
    try:
        waiting: list[tuple[object, int | None]] = [(json.loads(text.content), None)]
    except (ValueError, RecursionError):
        return []
    symbols: dict[Tile, str] = {}
    for value, row in waiting:  # a row's number may stand on the record that holds its tiles
        if isinstance(value, list):
            waiting += [(item, row) for item in value if isinstance(item, list | dict)]
        elif isinstance(value, dict):
            col, row = _coordinate(value, _COLUMN, None), _coordinate(value, _ROW, row)
            symbol = next((value[key] for key in _SYMBOL if isinstance(value.get(key), str | int)), None)
            if col is not None and row is not None and symbol is not None:
                symbols.setdefault((col, row), "_".join(str(symbol).split()) or BLANK)
            waiting.append((list(value.values()), row))
    if len(symbols) < _FEWEST_RECORDS:
        return []
    box = Box.around(symbols)
    columns, lines = range(box.left, box.right + 1), range(box.top, box.bottom + 1)
    rows = [[symbols.get((col, line), BLANK) for col in columns] for line in lines]
    return [Found("JSON", "", [grid_of_symbols(text.name, rows)])]


def _coordinate(record: dict[str, object], keys: tuple[str, ...], default: int | None) -> int | None:
    values = (record.get(key) for key in keys)
    return next((value for value in values if isinstance(value, int) and 0 <= value < MOST_TILES), default)

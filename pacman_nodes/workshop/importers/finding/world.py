"""`.world` files: a layer of terrain and one of food, under settings that say who starts where."""

from __future__ import annotations

import re

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.workshop.importers.finding.found import Found, Symbols, check_size, grid_of_symbols

_ROW = re.compile(r"^[ \t]*#?[0-9a-fA-F]{1,2}[ \t]*,.*", re.MULTILINE)
_START = re.compile(r"^pos_(pac|ghost)\w*\s*=\s*\((\d{1,3}),\s*(\d{1,3})\)", re.MULTILINE)
# Open ground, a tunnel, and four ways that only ghosts must keep to. Any other terrain is a piece of wall.
_TERRAIN = dict.fromkeys(("00", "07", "14", "15", "16", "17"), "floor") | {"0e": "door"}
_FOOD = {"01": "pellet", "02": "power"}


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
    lines = [terrain_text.count("\n", 0, match.start()) + 1 for match in _ROW.finditer(terrain_text)]
    return Found("a world map", "", [grid_of_symbols(text.name, terrain, lines)], legend=legend)


def _rows(file: str, section: str) -> Symbols:
    lines = _ROW.findall(section)
    check_size(file, max((line.rstrip(", ").count(",") + 1 for line in lines), default=0), len(lines))
    return [[cell.zfill(2) for cell in re.findall(r"\w+", line.lower())[:MOST_TILES]] for line in lines]

"""The user's word on what symbols mean, and how we ask for it."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import replace

from pacman_nodes.files.problems import LevelError, Problem, brief, did_you_mean
from pacman_nodes.maze.geometry import Box, Tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.formats import DOOR, WALL, Meaning, Role, node, path

Legend = Mapping[str, str]  # a symbol's key
Places = Mapping[str, list[Tile]]  # a symbol's tiles, in reading order

MEANINGS: dict[str, Meaning] = {
    "power": path(Role.POWER),
    "player": node(Role.PLAYER),
    "ghost": node(Role.GHOST),
    "wall": WALL,
    "floor": path(),
    "pellet": path(Role.PELLET),
    "door": DOOR,
    "portal": node(Role.PORTAL),
    "spawn": node(Role.SPAWN),
    "node": node(),
}
LEGEND_KEYS = tuple(MEANINGS)
_SYNONYMS = {
    "power": "powerpellet powerup powerpill energizer energiser capsule",
    "player": "pacman pac start hero",
    "ghost": f"enemy enemies monster caged cagedghost {' '.join(CLASSIC_GHOSTS)}",
    "wall": "block nothing",
    "floor": "empty space path blank fruit other",
    "pellet": "dot food pill",
    "door": "gate ghostdoor",
    "portal": "teleport teleporter tunnel warp",
    "spawn": "ghostspawn respawn",
}
_KEYS = {key: key for key in MEANINGS} | {word: key for key, words in _SYNONYMS.items() for word in words.split()}
_SEPARATORS = ",; "
_BETWEEN_ENTRIES = re.compile(r"(?:[,;]\s*|(?<=[^=\s])\s+)(?=[A-Za-z][\w-]+\s*=)")

# What the symbols that games disagree on stand for, likeliest first, and how many of each a maze can hold.
_READINGS = {
    "p": ("player", "power", "pellet"),
    "P@": ("player", "power"),
    "o": ("player", "power", "pellet"),
    "O*+": ("power", "pellet"),
    "Xx": ("power", "wall"),
    "0": ("power", "floor"),
    "$": ("power", "pellet"),
    "%": ("ghost", "wall"),
    "tT": ("portal", "wall"),
    "S": ("player", "spawn"),
    "·•": ("pellet", "power"),
    "|": ("door", "wall"),
}
_OTHER_READINGS = ("ghost", "floor", "wall")
_MOST = {"player": 2, "ghost": 8, "door": 8, "portal": 16, "power": 16}
_MOST_ASKED = 24


def parse_legend(*texts: str) -> dict[str, str]:
    """Read entries such as `power=X,ghost=cmyr`. Raises `ValueError` with a message for the user."""
    legend: dict[str, str] = {}
    for entry in (entry for text in texts for entry in _BETWEEN_ENTRIES.split(text)):
        word, _, value = entry.partition("=")
        if not value:
            raise ValueError(f"{brief(entry)} names no symbol; write KEY=SYMBOLS, such as 'power=X,player=@'")
        word = re.sub(r"[\s_-]", "", word.lower())
        key = _KEYS.get(word) or _KEYS.get(word.removesuffix("s"))
        if not key:
            hint = did_you_mean(word, _KEYS)
            raise ValueError(f"{brief(word)} is not a key{hint}; write KEY=SYMBOLS with {', '.join(LEGEND_KEYS)}")
        # A separator is a symbol only when it stands alone.
        for symbol in [symbol for symbol in value if symbol not in _SEPARATORS] or value[0]:
            if legend.setdefault(symbol, key) != key:
                raise ValueError(f"{symbol!r} is given as both {legend[symbol]} and {key}; keep one")
    return legend


def legend_option(legend: Legend) -> str:
    """The option that gives this legend, quoted for the user's shell."""
    entries = []
    for key in MEANINGS:
        symbols = [symbol for symbol in legend if legend[symbol] == key]
        groups = ["".join(symbol for symbol in symbols if symbol not in _SEPARATORS)]
        entries += [f"{key}={group}" for group in groups + [one for one in symbols if one in _SEPARATORS] if group]
    text = ",".join(entries)
    if os.name == "nt":
        return '--legend "{}"'.format(text.replace('"', '\\"'))
    return f"--legend {shlex.quote(text)}" if "'" in text else f"--legend '{text}'"


def infer_from_places(unknown: Places, grid: Grid, given: Legend) -> dict[str, str]:
    """Symbols of `#` mazes whose number or place leaves them one meaning."""
    legend = {}
    lone = [symbol for symbol, tiles in unknown.items() if len(tiles) == 1]
    players = [symbol for symbol in lone if symbol in "P@"]
    if len(players) == 1 and "player" not in given.values():
        legend[players[0]] = "player"
    inside = Box(1, 1, grid.width - 2, grid.height - 2)
    legend |= {
        symbol: "portal" for symbol, tiles in unknown.items() if symbol in "tT" and not any(map(inside.holds, tiles))
    }
    # A cage: its ghosts and the one place where they come out, in a maze whose walls are something else.
    if "$" in lone and (len(unknown.get("%", ())) in range(1, 5) or given.get("%") == "ghost"):
        legend |= {"$": "spawn"} | ({"%": "ghost"} if "%" in unknown else {})
    return legend


def ambiguity_error(unknown: Places, grid: Grid, known: Legend, has_player: bool) -> LevelError:
    """Name each symbol that could mean two things, and end with the likeliest legend."""
    problems = []
    likeliest = dict(known)
    # A p is likelier the player than an o is, so it gets the first claim.
    for symbol in sorted(unknown, key=lambda symbol: symbol == "o")[:_MOST_ASKED]:
        tiles = unknown[symbol]
        if len(symbol) > 1 or not symbol.isprintable():
            advice = "write one visible symbol a cell, and set all the cells apart in the same way"
            return LevelError([grid.problem(tiles[0], f"{brief(symbol)} is not a maze symbol; {advice}")])
        readings = next((keys for symbols, keys in _READINGS.items() if symbol in symbols), _OTHER_READINGS)
        crowded = has_player or "player" in likeliest.values() or (symbol != "p" and len(tiles) > 1)
        fitting = [key for key in readings if len(tiles) <= _MOST.get(key, len(tiles))]
        likeliest[symbol] = next((key for key in fitting if key != "player" or not crowded), readings[-1])
        times = "once" if len(tiles) == 1 else f"{len(tiles)} times"
        message = f"{symbol!r} ({times}) is ambiguous: it could mean {' or '.join(readings)}"
        problems.append(grid.problem(tiles[0], message))
    problems.sort(key=Problem.place)
    advice = f"if this reading is right, run the command again with {legend_option(likeliest)}"
    return LevelError([*problems, replace(problems[0], message=advice)])

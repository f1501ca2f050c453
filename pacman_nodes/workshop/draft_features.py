"""A level's gates and ghosts as a draft holds them: by tiles, like all else in it. Recovery files store them too."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from pacman_nodes.maze.geometry import Position, Tile

TileEdge = tuple[Tile, Tile]


class DraftGate(Struct, frozen=True):
    edges: tuple[TileEdge, ...]
    keys: tuple[Position, ...] = ()
    switches: tuple[Position, ...] = ()
    options: dict[str, Any] = {}  # its other arguments, as far as they are plain data


class DraftGhost(Struct, frozen=True):
    start: Tile | None = None
    patrol: tuple[Tile, ...] = ()
    options: dict[str, Any] = {}

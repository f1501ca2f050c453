"""A draft as JSON, for recovery files and for other processes. That is far quicker than a pickle."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DIRECTIONS, Position, Tile
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.draft_features import DraftGate, DraftGhost
from pacman_nodes.workshop.floor import Floor, SpotTiles

_WAYS = {way.word: way for way in DIRECTIONS}
_ITEMS_AT_ONCE = 2000
_REST_SECONDS = 0.002


class Drawing(msgspec.Struct):
    """What the editor can change of a draft. It is a record of its own, so that `Draft` is free to change."""

    width: int
    height: int
    floor: list[tuple[Tile, str]]
    numbers: list[tuple[Tile, int]]
    pellets: set[Tile]
    power_pellets: set[Tile]
    portals: list[tuple[Tile, str, Tile, str]]
    pacman_start: SpotTiles
    home_entrance: SpotTiles
    ghost_one_way: list[tuple[Tile, Tile]]
    ghost_starts: dict[str, Tile]
    # Recovery files of version 1 have none of these.
    fills_paths: bool = False
    gates: dict[str, DraftGate] = {}
    own_ghosts: dict[str, DraftGhost] = {}
    exit: Position | None = None
    # Nor have those of version 2 any of these.
    title: str | None = None
    wall_color: Color | None = None
    shift: Tile = (0, 0)

    def draft(self) -> Draft:
        fields = msgspec.structs.asdict(self)
        fields["floor"], fields["numbers"] = Floor(self.floor), dict(self.numbers)
        fields["portals"] = [
            (Mouth(one, _WAYS[one_way]), Mouth(other, _WAYS[other_way]))
            for one, one_way, other, other_way in self.portals
        ]
        return Draft(**fields)


def encoded(draft: Draft) -> bytes:
    """A `Drawing`, made on a thread beside the window's.

    No other thread runs while the encoder does, so what can be long is encoded in pieces. A long `join` stops nobody.
    """
    arrays = {"floor": draft.floor.items(), "numbers": draft.numbers.items(), "pellets": draft.pellets}
    fields = {name: getattr(draft, name) for name in Drawing.__struct_fields__ if name not in arrays}
    fields["portals"] = [(one.tile, one.way.word, other.tile, other.way.word) for one, other in draft.portals]
    pieces = [msgspec.json.encode(fields).removesuffix(b"}")]
    for name, items in arrays.items():
        pieces += [f',"{name}":['.encode(), *_pieces_of(items), b"]"]
    return b"".join([*pieces, b"}"])


def decoded(drawing: bytes) -> Draft:
    return msgspec.json.decode(drawing, type=Drawing).draft()


def _pieces_of(items: Iterable[object]) -> Iterator[bytes]:
    """An array without its brackets."""
    rest, comma = iter(items), b""
    while piece := list(islice(rest, _ITEMS_AT_ONCE)):
        if comma:
            time.sleep(_REST_SECONDS)
        yield comma + msgspec.json.encode(piece)[1:-1]
        comma = b","

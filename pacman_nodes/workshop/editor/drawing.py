"""A draft as JSON, for recovery files and for other processes. That is far quicker than a pickle."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec

from pacman_nodes.features.feature import Feature
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DIRECTIONS, Tile
from pacman_nodes.workshop.draft import EXIT, Draft, Mouth
from pacman_nodes.workshop.floor import Floor, SpotTiles
from pacman_nodes.workshop.literals import value_in
from pacman_nodes.workshop.writer import literal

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
    fills_paths: bool
    title: str | None
    wall_color: Color | None
    shift: Tile
    features: dict[str, tuple[str, dict[str, str]]]  # Each has the name of its kind, and its arguments as source.
    letters: list[tuple[Tile, str]] = []
    is_one_file: bool = False

    def draft(self) -> Draft:
        fields = msgspec.structs.asdict(self)
        fields["floor"], fields["numbers"] = Floor(self.floor), dict(self.numbers)
        fields["letters"] = dict(self.letters)
        fields["portals"] = [
            (Mouth(one, _WAYS[one_way]), Mouth(other, _WAYS[other_way]))
            for one, one_way, other, other_way in self.portals
        ]
        fields["features"] = {
            name: Feature.kinds[kind](**{keyword: value_in(text) for keyword, text in arguments.items()})
            for name, (kind, arguments) in self.features.items()
        }
        return Draft(**fields)


def encoded(draft: Draft) -> bytes:
    """Return a `Drawing`, made on a thread beside the window's.

    No other thread runs while the encoder does, so what can be long is encoded in pieces. A long `join` stops nobody.
    """
    arrays = {
        "floor": draft.floor.items(),
        "numbers": draft.numbers.items(),
        "pellets": draft.pellets,
        "letters": draft.letters.items(),
    }
    fields = {name: getattr(draft, name) for name in Drawing.__struct_fields__ if name not in arrays}
    fields["portals"] = [(one.tile, one.way.word, other.tile, other.way.word) for one, other in draft.portals]
    fields["features"] = {
        name: (feature.kind.__name__, _as_source(feature.arguments)) for name, feature in draft.features.items()
    }
    pieces = [msgspec.json.encode(fields).removesuffix(b"}")]
    for name, items in arrays.items():
        pieces += [f',"{name}":['.encode(), *_pieces_of(items), b"]"]
    return b"".join([*pieces, b"}"])


def decoded(drawing: bytes) -> Draft:
    return msgspec.json.decode(drawing, type=Drawing).draft()


def from_version_3(drawing: dict[str, Any]) -> dict[str, Any]:
    """Give a drawing of that version, which had a field for each kind of feature, today's shape."""

    def given(arguments: dict[str, Any]) -> dict[str, Any]:
        return _as_source({keyword: value for keyword, value in arguments.items() if value not in (None, [])})

    features = {name: ("Gate", given(gate | gate.pop("options"))) for name, gate in drawing["gates"].items()}
    features |= {name: ("Ghost", given(ghost.pop("options") | ghost)) for name, ghost in drawing["own_ghosts"].items()}
    if drawing["exit"]:
        features[EXIT] = "Goal", given({"exit": drawing["exit"]})
    return drawing | {"features": features}


def _as_source(arguments: dict[str, Any]) -> dict[str, str]:
    return {keyword: literal(value) for keyword, value in arguments.items()}


def _pieces_of(items: Iterable[object]) -> Iterator[bytes]:
    """Yield an array without its brackets."""
    rest, comma = iter(items), b""
    while piece := list(islice(rest, _ITEMS_AT_ONCE)):
        if comma:
            time.sleep(_REST_SECONDS)
        yield comma + msgspec.json.encode(piece)[1:-1]
        comma = b","

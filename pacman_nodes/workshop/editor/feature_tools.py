"""The clicks that place a gate with its key or switch, a thing, a one-way path for Pac-Man or a level's own ghost."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Literal

from pacman_nodes import do
from pacman_nodes.features.fields import LOOK_COLORS
from pacman_nodes.features.gate import Gate
from pacman_nodes.features.ghost import Ghost
from pacman_nodes.features.one_way import OneWay
from pacman_nodes.features.thing import Thing
from pacman_nodes.maze.colors import GHOST_COLORS, Color, parse_color
from pacman_nodes.maze.geometry import Position, Tile, nearest_tile, step
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import Draft, TileEdge
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.feature_edit import GHOST_NAMES
from pacman_nodes.workshop.floor import tiles_under

Opener = Literal["keys", "switches"]
OPENER_NOUNS: dict[Opener, str] = {"keys": "key", "switches": "switch"}
_MODELS = ("pinky", "inky", "clyde", "blinky")


class GateTool:
    """The `positions` of a click are its own and, with a mirror, its image's."""

    def __init__(self) -> None:
        self.first_click: list[Position] = []
        self.edges: list[TileEdge] = []  # those that it chose
        self.gate: str | None = None  # that it chose, if they have one already

    def hint(self, opener: Opener) -> str:
        noun = OPENER_NOUNS[opener]
        if self.gate:
            return f"Click where one more {noun} of {self.gate} is to lie. Esc cancels."
        return f"Now click where its {noun} is to lie, or on a {noun} that is there. Esc cancels."

    def cancel(self) -> None:
        self.first_click, self.edges, self.gate = [], [], None

    def click(self, edit: Edit, positions: list[Position], opener: Opener, apart: bool) -> None:
        # The edges are looked up again, since the maze may have changed between the clicks.
        draft, first_click = edit.draft, self.first_click
        edges = list(dict.fromkeys(filter(None, (edge_at(draft, position) for position in first_click or positions))))
        gate = gate_on(draft, edges[0]) if edges else None
        edges = edges[:1] if gate else [edge for edge in edges if not gate_on(draft, edge)]
        tile = nearest_tile(positions[0])
        if not edges:
            self.cancel()
            edit.messages.append("Click the corridor that the gate is to shut.")
        elif gate and not getattr(draft.features[gate], opener):
            self.cancel()
            edit.messages.append(f"{gate} is here already, and no {OPENER_NOUNS[opener]} works it.")
        elif not first_click:
            self.first_click, self.edges, self.gate = positions, edges, gate
        else:
            if gate:
                add_opener(edit, gate, opener, tile)
            else:
                add_gate(edit, edges, opener, tile, apart)
            if not edit.messages:  # after a slip, he need not choose the edge again
                self.cancel()

    def remove(self, edit: Edit, positions: list[Position]) -> None:
        """Take away the key or switch that is clicked, or else the gate's edge."""
        if self.first_click:
            self.cancel()
        elif not remove_opener(edit, nearest_tile(positions[0])):
            for edge in filter(None, (edge_at(edit.draft, position) for position in positions)):
                remove_gate_edge(edit, edge)


def add_gate(edit: Edit, edges: Sequence[TileEdge], opener: Opener, spot: Tile, apart: bool = False) -> None:
    """Where a key or a switch is already, the edges join its gate; with `apart`, they are a second gate on it."""
    gates, noun = edit.draft.every(Gate), OPENER_NOUNS[opener]
    owner = next((name for name, gate in gates.items() if spot in getattr(gate, opener)), None)
    if owner and not apart:
        edit.features.change(owner, edges=(*gates[owner].edges, *edges))
    elif owner or edit.features.is_free(spot, noun):
        takes_turns = owner and opener == "switches" and not gates[owner].open
        gate = Gate().but(edges=tuple(edges), **{opener: (spot,)}, open=True if takes_turns else None)
        edit.features.put(edit.features.free_name([f"{noun}_gate"], f"{noun}_gate"), gate)


def add_opener(edit: Edit, name: str, opener: Opener, spot: Tile) -> None:
    """Give one more key, or switch, to a gate that has some."""
    spots = getattr(edit.draft.features[name], opener)
    is_shared = any(spot in getattr(other, opener) for other in edit.draft.every(Gate).values())
    if spot not in spots and (is_shared or edit.features.is_free(spot, OPENER_NOUNS[opener])):
        edit.features.change(name, **{opener: (*spots, spot)})


def remove_opener(edit: Edit, tile: Tile) -> bool:
    """Remove the key or the switch on a tile, and return whether there was one."""
    found = False
    for (name, gate), opener in product(edit.draft.every(Gate).items(), OPENER_NOUNS):
        left = tuple(spot for spot in getattr(gate, opener) if tile not in tiles_under(spot))
        if left != getattr(gate, opener):
            found = True
            edit.features.change(name, **{opener: left})
    return found


def remove_gate_edge(edit: Edit, edge: TileEdge) -> None:
    if name := gate_on(edit.draft, edge):
        edit.features.change(name, edges=tuple(one for one in edit.draft.every(Gate)[name].edges if {*one} != {*edge}))


def gate_on(draft: Draft, edge: TileEdge) -> str | None:
    return next((name for name, gate in draft.every(Gate).items() if {edge, edge[::-1]} & {*gate.edges}), None)


def edge_at(draft: Draft, position: Position) -> TileEdge | None:
    """Return what a gate could shut at a point: an edge or, just outside its mouth, a portal."""
    tile = nearest_tile(position)
    for first, second in draft.portals:
        if tile not in draft.floor and tile in (step(*first), step(*second)):
            return first.tile, second.tile
    return draft.floor.edge_near(position)


def add_ghost(edit: Edit, tile: Tile) -> None:
    """On a corridor he starts there, and on the home he waits in it."""
    draft = edit.draft
    start = _start_at(draft, tile)
    if start and (start not in draft.floor or draft.floor.is_bridge(start)):
        edit.messages.append("Click a corridor to start a new ghost there, or the home to have him wait in it.")
        return
    if start and start in (*draft.ghost_starts.values(), *(ghost.start for ghost in draft.every(Ghost).values())):
        edit.messages.append("A ghost starts there already.")
        return
    taken = _colors(draft).values()
    name, model = edit.features.free_name(GHOST_NAMES, "ghost"), _MODELS[len(_added_ghosts(draft)) % len(_MODELS)]
    edit.features.put(name, Ghost(like=model).but(start=start))
    if name in draft.features and _colors(draft)[name] in taken:
        edit.features.change(name, color=next(color for color in GHOST_COLORS if color not in taken))
    if start and name in draft.features:
        draft.floor.add_nodes([start])


def remove_ghost(edit: Edit, tile: Tile, on_view: str | None) -> None:
    """Of several in one place, the one on view goes, or else the last."""
    if there := [
        name for name, ghost in _added_ghosts(edit.draft).items() if ghost.start == _start_at(edit.draft, tile)
    ]:
        colors = _colors(edit.draft)
        edit.features.remove(on_view if on_view and on_view in there else there[-1])
        for name, color in _colors(edit.draft).items():
            if color != colors[name]:  # The usual colours go by their order, and each is to keep his.
                edit.features.change(name, color=colors[name])


def _colors(draft: Draft) -> dict[str, Color]:
    return {
        name: parse_color(ghost.color) or LOOK_COLORS.get(str(ghost.looks)) or GHOST_COLORS[index % len(GHOST_COLORS)]
        for index, (name, ghost) in enumerate(_added_ghosts(draft).items())
    }


def _added_ghosts(draft: Draft) -> dict[str, Ghost]:
    """Leave out the classic ones, whom the level only changes."""
    return {name: ghost for name, ghost in draft.every(Ghost).items() if name not in CLASSIC_GHOSTS}


def _start_at(draft: Draft, tile: Tile) -> Tile | None:
    return None if draft.home and draft.home.block.holds(tile) else tile


def thing_at(draft: Draft, tile: Tile) -> str | None:
    return next((name for name, thing in draft.every(Thing).items() if tile in thing.at), None)


def add_thing(edit: Edit, tile: Tile, like: str | None) -> str | None:
    """Add a copy of the thing `like`, or else a new kind of thing, and return its name.

    A click on one only chooses it.
    """
    things = edit.draft.every(Thing)
    if (there := thing_at(edit.draft, tile)) or not edit.features.is_free(tile, "thing"):
        return there or like
    edit.remove_pellets({tile})
    if like and like in things:
        edit.features.change(like, at=(*things[like].at, tile))
        return like
    name = edit.features.free_name(LOOK_COLORS, "thing")
    looks = name if name in LOOK_COLORS else "gem"
    edit.features.put(name, Thing().but(at=(tile,), looks=looks, on_touch=(do.Score(100), do.Hide())))
    return name


def remove_thing(edit: Edit, tile: Tile) -> None:
    if name := thing_at(edit.draft, tile):
        edit.features.change(name, at=tuple(spot for spot in edit.draft.every(Thing)[name].at if spot != tile))


def turn_pacmans_way(edit: Edit, position: Position, removing: bool = False) -> None:
    """An edge goes from both ways to one, to the other, and back."""
    if (edge := edit.draft.floor.edge_near(position)) is None:
        return
    features = edit.draft.every(OneWay)
    having = (name for name, one_way in features.items() if {edge, edge[::-1]} & {*one_way.edges})
    name = next(having, None) or next(iter(features), None)
    edges = features[name].edges if name else ()
    turned = () if removing or edge[::-1] in edges else (edge[::-1],) if edge in edges else (edge,)
    if name:
        edit.features.change(name, edges=(*(other for other in edges if {*other} != {*edge}), *turned))
    elif turned:
        edit.features.put(edit.features.free_name(["one_way"], "one_way"), OneWay().but(edges=turned))

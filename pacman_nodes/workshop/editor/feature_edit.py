"""Changing a draft's gates, own ghosts and exit, and keeping them right as its paths change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Literal

from msgspec.structs import replace

from pacman_nodes.maze.features.specs import MOST_GATES, MOST_GHOSTS, MOST_KEYS_AND_SWITCHED_GATES
from pacman_nodes.maze.geometry import Position, Tile, direction_between, step
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.draft_features import DraftGate, DraftGhost, TileEdge
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.floor import nearest_tile, tiles_under

Opener = Literal["keys", "switches"]
OPENER_NOUNS: dict[Opener, str] = {"keys": "key", "switches": "switch"}
_GHOST_NAMES = "sue otto mabel rex ivy gus nell ziggy fay hugo opal bert wanda milo tess olaf".split()  # noqa: SIM905
_MODELS = ("pinky", "inky", "clyde", "blinky")


class FeatureEdit:
    """Changes `draft`, which began as a copy of `before`."""

    def __init__(self, before: Draft, draft: Draft, protection: Protection, messages: list[str]) -> None:
        self.before, self.draft, self.protection, self.messages = before, draft, protection, messages

    def add_gate(self, edges: Sequence[TileEdge], opener: Opener, spot: Tile, apart: bool = False) -> None:
        """Where a key or switch is already, the edges join its gate; with `apart`, they are a second gate on it."""
        gates = self.draft.gates
        owner = next((name for name, gate in gates.items() if spot in getattr(gate, opener)), None)
        if owner and not apart:
            gates[owner] = replace(gates[owner], edges=(*gates[owner].edges, *edges))
            return
        if not owner and not self._is_free(spot, OPENER_NOUNS[opener]):
            return
        takes_turns = owner and opener == "switches" and not gates[owner].options.get("open")
        gate = DraftGate(tuple(edges), options={"open": True} if takes_turns else {})
        self._set_within_limits(self._gate_name(opener), replace(gate, **{opener: (spot,)}))

    def add_opener(self, name: str, opener: Opener, spot: Tile) -> None:
        """One more key, or switch, for a gate that has some."""
        gate = self.draft.gates[name]
        spots = getattr(gate, opener)
        shared = any(spot in getattr(other, opener) for other in self.draft.gates.values())
        if spot not in spots and (shared or self._is_free(spot, OPENER_NOUNS[opener])):
            self._set_within_limits(name, replace(gate, **{opener: (*spots, spot)}))

    def remove_opener(self, tile: Tile) -> bool:
        """Returns whether a key or a switch was there."""
        found = False
        for name, gate in list(self.draft.gates.items()):
            keys, switches = (tuple(_not_on(spots, tile)) for spots in (gate.keys, gate.switches))
            if (keys, switches) != (gate.keys, gate.switches):
                found = True
                self._set_or_remove(name, replace(gate, keys=keys, switches=switches))
        return found

    def remove_gate_edge(self, edge: TileEdge) -> None:
        if name := gate_on(self.draft, edge):
            gate = self.draft.gates[name]
            self._set_or_remove(name, replace(gate, edges=tuple(one for one in gate.edges if set(one) != set(edge))))

    def add_ghost(self, tile: Tile) -> None:
        """On a corridor he starts there, and on the home he waits in it."""
        draft = self.draft
        in_home = _is_in_home(draft, tile)
        if not in_home and (tile not in draft.floor or draft.floor.is_bridge(tile)):
            self.messages.append("Click a corridor to start a new ghost there, or the home to have him wait in it.")
        elif self._has_room_for_ghost():
            name = self._ghost_name()
            draft.floor.add_nodes([] if in_home else [tile])
            model = _MODELS[len(_added_ghosts(draft)) % len(_MODELS)]
            draft.own_ghosts[name] = DraftGhost(None if in_home else tile, (), {"like": model})

    def paste_ghost(self, name: str, ghost: DraftGhost) -> None:
        """One who has lost his start, as by a cut, gets it back. Any other is a new ghost."""
        ghosts = self.draft.own_ghosts
        if name in ghosts and ghosts[name].start is None:
            ghosts[name] = ghost
        elif ghost not in ghosts.values() and self._has_room_for_ghost():
            ghosts[self._ghost_name()] = ghost

    def paste_gate(self, name: str, gate: DraftGate) -> None:
        """Under its own name if no gate has it, as after a cut."""
        works = gate.keys or gate.switches or gate.options.keys() & {"cycle", "pellets_left"}
        if not works:
            self.messages.append(f"{name} is not pasted, because the level's code works it.")
        elif not any(gate_on(self.draft, edge) for edge in gate.edges):
            is_free = name in self.protection.gate_names and name not in self.draft.gates
            names = chain([name], _numbered(name.rstrip("_0123456789"), 2))
            self._set_within_limits(name if is_free else self._free_name(names), gate)

    def remove_ghost(self, tile: Tile, on_view: str | None) -> None:
        """Of several in one place, the one on view goes, or else the last."""
        draft = self.draft
        start = None if _is_in_home(draft, tile) else tile
        there = [name for name in _added_ghosts(draft) if draft.own_ghosts[name].start == start]
        if there:
            name = on_view if on_view in there else there[-1]
            if self._may_remove(name):
                del draft.own_ghosts[name]
                draft.ghost_starts.pop(name, None)

    def place_exit(self, tile: Tile) -> None:
        if tile != self.draft.exit and self._is_free(tile, "exit"):
            self.draft.exit = tile

    def fix(self, touched: set[Tile], needed: set[Tile]) -> None:
        """Follow the paths where they have changed. `needed` are the nodes that stay for another reason."""
        draft = self.draft
        for name, gate in list(draft.gates.items()):
            edges = _joined_up(draft, self._fixed_edges(name, gate), touched - needed - self._other_ends(name))
            keys = self._spots_left(gate.keys, f"A key of {name}")
            switches = self._spots_left(gate.switches, f"A switch of {name}")
            draft.gates[name] = replace(gate, edges=edges, keys=keys, switches=switches)
            if _is_useless(draft.gates[name], gate):
                del draft.gates[name]
                self.messages.append(f"So {name} is gone; Undo brings it back.")
        for name, ghost in list(draft.own_ghosts.items()):
            if ghost.start and ghost.start not in draft.floor:
                self.messages.append(f"{name.title()}'s start went with its corridor.")
            patrol = tuple(stop for stop in ghost.patrol if stop in draft.floor)
            if patrol != ghost.patrol:
                self.messages.append(f"A stop of {name.title()}'s patrol went with its corridor.")
            start = ghost.start if ghost.start in draft.floor else None
            draft.own_ghosts[name] = replace(ghost, start=start, patrol=patrol)
        if draft.exit and not self._spots_left([draft.exit], "The exit"):
            draft.exit = None

    def _fixed_edges(self, name: str, gate: DraftGate) -> list[TileEdge]:
        edges: list[TileEdge] = []
        for edge in gate.edges:
            pieces = self._portal_now(edge) or self.draft.floor.edges_between(*edge)
            drawn = self.before.floor.edges_between(*edge) or is_portal(self.before, edge)
            if not pieces and not drawn and all(map(self.draft.floor.is_node, edge)):
                pieces = [edge]  # a hook links them
            if len(pieces) > 1:
                self.messages.append(f"The junction splits an edge of {name}, which shuts each piece.")
            elif not pieces:
                self.messages.append(f"An edge of {name} went with its corridor.")
            edges += pieces
        return list(dict.fromkeys(edges))

    def _portal_now(self, edge: TileEdge) -> list[TileEdge]:
        """A portal's mouths move along as its tunnel is made longer."""
        if len(self.before.floor.edges_between(*edge)) == 1:
            return []  # where a path joins the same two nodes, the gate is on the path
        for portal in self.before.portals:
            if {mouth.tile for mouth in portal} == set(edge):
                moved = {mouth.tile: self.draft.floor.end_of_path(*mouth) for mouth in portal}
                first, second = moved[edge[0]], moved[edge[1]]
                return [(first, second)] if is_portal(self.draft, (first, second)) else []
        return [edge] if is_portal(self.draft, edge) else []

    def _other_ends(self, name: str) -> set[Tile]:
        return {end for other, gate in self.draft.gates.items() if other != name for edge in gate.edges for end in edge}

    def _spots_left(self, spots: Iterable[Position], what: str) -> tuple[Position, ...]:
        """One that was off the floor before lies on a path that a hook makes."""
        left = []
        for spot in spots:
            if all(tile in self.draft.floor or tile not in self.before.floor for tile in tiles_under(spot)):
                left.append(spot)
            else:
                self.messages.append(f"{what} went with its corridor.")
        return tuple(left)

    def _is_free(self, tile: Tile, noun: str) -> bool:
        if tile not in self.draft.floor:
            self.messages.append(f"The {noun} must lie on a corridor.")
        elif tile in self.draft.feature_spots():
            self.messages.append(f"A key, a switch or the exit is there already. Put the {noun} on another tile.")
        else:
            return True
        return False

    def _set_within_limits(self, name: str, gate: DraftGate) -> None:
        gates = (self.draft.gates | {name: gate}).values()
        states = len({key for gate in gates for key in gate.keys}) + sum(bool(gate.switches) for gate in gates)
        if len(gates) > MOST_GATES:
            self.messages.append(f"A level may have {MOST_GATES} gates, but a gate can have many edges.")
        elif states > MOST_KEYS_AND_SWITCHED_GATES:
            self.messages.append(f"Keys and the gates that switches work may number {MOST_KEYS_AND_SWITCHED_GATES}.")
        else:
            self.draft.gates[name] = gate

    def _set_or_remove(self, name: str, gate: DraftGate) -> None:
        if not _is_useless(gate, self.draft.gates[name]):
            self.draft.gates[name] = gate
        elif self._may_remove(name):
            del self.draft.gates[name]

    def _may_remove(self, name: str) -> bool:
        if name in self.protection.features:
            self.messages.append(f"{name} stays, because it is tied to the level's code. Remove it in the class.")
        return name not in self.protection.features

    def _has_room_for_ghost(self) -> bool:
        draft = self.draft
        classic = len(draft.ghosts) if draft.home_entrance else len(draft.ghost_starts.keys() & CLASSIC_GHOSTS.keys())
        has_room = len(_added_ghosts(draft)) + classic < MOST_GHOSTS
        if not has_room:
            self.messages.append(f"A level may have {MOST_GHOSTS} ghosts.")
        return has_room

    def _ghost_name(self) -> str:
        return self._free_name(chain(_GHOST_NAMES, _numbered("ghost", 1)))

    def _gate_name(self, opener: Opener) -> str:
        stem = f"{OPENER_NOUNS[opener]}_gate"
        return self._free_name(chain([stem], _numbered(stem, 2)))

    def _free_name(self, names: Iterable[str]) -> str:
        taken = {*self.protection.names, *self.draft.gates, *self.draft.own_ghosts}
        return next(name for name in names if name not in taken)


def gate_on(draft: Draft, edge: TileEdge) -> str | None:
    return next((name for name, gate in draft.gates.items() if edge in gate.edges or edge[::-1] in gate.edges), None)


def edge_at(draft: Draft, position: Position) -> TileEdge | None:
    """What a gate could shut at a point: an edge or, just outside its mouth, a portal."""
    tile = nearest_tile(position)
    for first, second in draft.portals:
        if tile not in draft.floor and tile in (step(*first), step(*second)):
            return first.tile, second.tile
    return draft.floor.edge_near(position)


def is_portal(draft: Draft, edge: TileEdge) -> bool:
    return any({first.tile, second.tile} == set(edge) for first, second in draft.portals)


def _added_ghosts(draft: Draft) -> list[str]:
    """Without the classic ones whom the level only changes."""
    return [name for name in draft.own_ghosts if name not in CLASSIC_GHOSTS]


def _is_in_home(draft: Draft, tile: Tile) -> bool:
    return draft.home is not None and draft.home.block.holds(tile)


def _numbered(stem: str, first: int) -> Iterable[str]:
    return (f"{stem}_{number}" for number in count(first))


def _not_on(spots: Iterable[Position], tile: Tile) -> Iterable[Position]:
    return (spot for spot in spots if tile not in tiles_under(spot))


def _is_useless(gate: DraftGate, before: DraftGate) -> bool:
    """Whether it has lost its last edge, or the last thing that worked it."""
    return not gate.edges or (bool(before.keys or before.switches) and not gate.keys and not gate.switches)


def _joined_up(draft: Draft, edges: list[TileEdge], spare: set[Tile]) -> tuple[TileEdge, ...]:
    """Two edges become one again where the junction between them has lost its branch."""
    for node in spare.intersection(chain(*edges)):
        meeting = [edge for edge in edges if node in edge]
        ends = [end for edge in meeting for end in edge if end != node]
        if len(meeting) == 2 and len(draft.floor.edges_between(*ends)) == 2 and len(draft.floor.ways_from(node)) == 2:
            is_in_order = direction_between(*meeting[0]) is direction_between(*ends)
            whole = (ends[0], ends[1]) if is_in_order else (ends[1], ends[0])
            edges = [whole if edge == meeting[0] else edge for edge in edges if edge != meeting[1]]
    return tuple(edges)

"""Changing a draft's features of any kind, and keeping them right as its paths change."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import get_args

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.gate import Gate, GateKind, beyond_limits
from pacman_nodes.features.ghost import MOST_GHOSTS, Ghost
from pacman_nodes.features.goal import Goal
from pacman_nodes.maze.geometry import Position, Tile, direction_between
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import EXIT, Draft, TileEdge, edge_lists
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.floor import tiles_under

GHOST_NAMES = "sue otto mabel rex ivy gus nell ziggy fay hugo opal bert wanda milo tess olaf".split()  # noqa: SIM905


class FeatureEdit:
    """It changes `draft`, which began as a copy of `before`."""

    def __init__(self, before: Draft, draft: Draft, protection: Protection, messages: list[str]) -> None:
        self.before, self.draft, self.protection, self.messages = before, draft, protection, messages

    def put(self, name: str, feature: Feature) -> None:
        """Add or replace a feature, unless that would pass a limit."""
        draft = dataclasses.replace(self.draft, features=self.draft.features | {name: feature})
        classic = draft.ghosts if draft.home_entrance else draft.ghost_starts.keys() & CLASSIC_GHOSTS.keys()
        if isinstance(feature, Ghost) and len({*classic, *draft.every(Ghost)}) > MOST_GHOSTS:
            self.messages.append(f"A level may have {MOST_GHOSTS} ghosts.")
        elif isinstance(feature, Gate) and (excess := beyond_limits(list(draft.every(Gate).values()))):
            self.messages.append(f"{excess.capitalize()}.")
        else:
            self.draft.features[name] = feature

    def change(self, name: str, **arguments: object) -> None:
        """Change some of a feature's arguments. It is removed if that takes the last of the places that it needs."""
        feature = self.draft.features[name].but(**arguments)
        if _has_lost_its_places(feature, self.draft.features[name]):
            self.remove(name)
        else:
            self.put(name, feature)

    def remove(self, name: str) -> None:
        if name in self.protection.features:
            self.messages.append(f"{name} stays, because it is tied to the level's code. Remove it in the class.")
        else:
            self.draft.features.pop(name, None)
            self.draft.ghost_starts.pop(name, None)

    def place_exit(self, tile: Tile) -> None:
        goal = self.draft.features.get(EXIT, Goal())
        if goal.places() != [tile] and self.is_free(tile, "exit"):
            self.draft.features[EXIT] = goal.but(exit=tile)

    def move_spot(self, start: Tile, end: Tile) -> None:
        """Move whatever lies on a tile, for every feature that has it."""
        if self.is_free(end, "place"):
            for name, feature in list(self.draft.features.items()):
                spots = {
                    key: field
                    for key, field in feature.place_fields.items()
                    if not field.on_nodes and key in feature.arguments
                }
                moved = {
                    key: field.changed(feature.arguments[key], lambda at: end if at == start else at)
                    for key, field in spots.items()
                }
                self.draft.features[name] = feature.but(**moved)

    def paste(self, name: str, feature: Feature) -> None:
        """Put in a copy. It gets its own name back if it has gone or lost its places, as after a cut."""
        features = self.draft.features
        edges = {frozenset(edge) for other in features.values() for edge in chain(*edge_lists(other).values())}
        is_there = feature in features.values() or any(
            frozenset(edge) in edges for edge in chain(*edge_lists(feature).values())
        )
        if is_there or name in CLASSIC_GHOSTS or (name == EXIT and name in features and features[name].places()):
            return
        if name == EXIT:
            feature = features.get(EXIT, Goal()).but(exit=feature.places()[0])
        if isinstance(feature, Gate) and feature.arguments.keys().isdisjoint(get_args(GateKind)):
            self.messages.append(f"{name} is not pasted, because the level's code works it.")
        elif name == EXIT or (
            not features[name].places() if name in features else name in self.protection.reusable_names
        ):
            self.put(name, feature)
        else:
            names = GHOST_NAMES if isinstance(feature, Ghost) else [name]
            self.put(self.free_name(names, name.rstrip("_0123456789")), feature)

    def free_name(self, names: Iterable[str], stem: str) -> str:
        """Return the first of these names that is free, or else `stem` with a number."""
        taken = {*self.protection.names, *self.draft.features}
        return next(name for name in chain(names, (f"{stem}_{number}" for number in count(2))) if name not in taken)

    def is_free(self, tile: Tile, noun: str) -> bool:
        if tile not in self.draft.floor:
            self.messages.append(f"The {noun} must lie on a corridor.")
        elif tile in self.draft.feature_spots():
            self.messages.append(f"Something is there already. Put the {noun} on another tile.")
        else:
            return True
        return False

    def fix(self, touched: set[Tile], needed: set[Tile]) -> None:
        """Follow the paths where they have changed. `needed` are the nodes that stay for another reason."""
        draft = self.draft
        for name, feature in list(draft.features.items()):
            changes: dict[str, object] = {}
            for key, field in feature.place_fields.items():
                value = getattr(feature, key)
                if field.depth == 2:
                    others = dataclasses.replace(draft, features=draft.features | {name: feature.but(**{key: None})})
                    changes[key] = _joined_up(
                        draft, self._fixed_edges(name, value), touched - needed - others.named_tiles()
                    )
                elif len(left := list(filter(self._is_left, field.each(value)))) < len(field.each(value)):
                    what = EXIT if name == EXIT else f"{'a' if field.depth else 'the'} {field.noun} of {name}"
                    self.messages.append(f"{what[0].upper()}{what[1:]} went with its corridor.")
                    changes[key] = tuple(left)
            draft.features[name] = feature.but(**changes)
            if _has_lost_its_places(draft.features[name], feature):
                del draft.features[name]
                if name != EXIT:
                    self.messages.append(f"So {name} is gone; Undo brings it back.")

    def _is_left(self, place: Position) -> bool:
        """A place that was off the floor before lies on a path that a hook makes, and so it stays."""
        return all(tile in self.draft.floor or tile not in self.before.floor for tile in tiles_under(place))

    def _fixed_edges(self, name: str, old_edges: Sequence[TileEdge]) -> list[TileEdge]:
        edges: list[TileEdge] = []
        for edge in old_edges:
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


def is_portal(draft: Draft, edge: TileEdge) -> bool:
    return any({first.tile, second.tile} == set(edge) for first, second in draft.portals)


def _has_lost_its_places(feature: Feature, before: Feature) -> bool:
    needed = (key for key, field in feature.place_fields.items() if field.needed)
    return (isinstance(feature, Goal) and not feature.arguments) or any(
        key in before.arguments and key not in feature.arguments for key in needed
    )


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

"""A level's features as its class has them, and the changes that would make them those of a draft."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from pacman_nodes.maze.features.records import Feature, Gate, Ghost, Goal, features_of
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.level.values import is_collection
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.draft_features import DraftGate, DraftGhost
from pacman_nodes.workshop.editor.place_names import NoSuchPlaceError, Places, items_of
from pacman_nodes.workshop.editor.shift import NO_SHIFT
from pacman_nodes.workshop.editor.shift_source import shifted_value

NODE_ARGUMENTS = ("edges", "start", "patrol")
PLACE_ARGUMENTS = (*NODE_ARGUMENTS, "keys", "switches", "exit")
_DEFAULTS = {"open": False, "speed": 100}
_WRITTEN_AS_TUPLES = ("cycle", "color")


class FeatureChange(NamedTuple):
    """It holds no function of the level's, so it can be sent to another process."""

    kind: type[Feature]
    arguments: dict[str, Any]  # those that change; None takes one away

    def arguments_over(self, old: object) -> dict[str, Any]:
        """All that the feature has after this change to `old`, which may be no feature."""
        merged = (given_arguments(old) if isinstance(old, self.kind) else {}) | self.arguments
        return {keyword: value for keyword, value in merged.items() if value is not None}


FeatureChanges = dict[str, FeatureChange | None]  # by attribute; None removes the feature


class StoredFeatures:
    """A feature that names a place which the maze text lacks is in no draft, and so is never changed."""

    def __init__(self, level: type, places: Places) -> None:
        self.records = features_of(level)
        self.gates: dict[str, DraftGate] = {}
        self.ghosts: dict[str, DraftGhost] = {}
        self.exit: Position | None = None
        self.left_behind: dict[str, FeatureChange] = {}  # places that shifting the source did not reach
        goals = [name for name, record in self.records.items() if isinstance(record, Goal)]
        self.goal_name = goals[0] if goals else next(name for name in _goal_names() if not getattr(level, name, None))
        for name, record in self.records.items():
            with suppress(NoSuchPlaceError):
                self._read(name, record, places)

    def given(self, name: str) -> dict[str, Any]:
        return given_arguments(self.records[name]) if name in self.records else {}

    def shifted(self, level: type, by: Tile) -> StoredFeatures:
        """As they should be after a shift. `level` is the class with the positions in its own source shifted."""
        features, actual = copy(self), features_of(level)
        features.records, features.left_behind = dict(actual), {}
        for name, record in self.records.items():
            given, now = given_arguments(record), given_arguments(actual.get(name, record))
            wanted = {key: shifted_value(key, given[key], by) for key in PLACE_ARGUMENTS if key in given}
            wrong = {key: value for key, value in wanted.items() if value != shifted_value(key, now.get(key), NO_SHIFT)}
            if wrong:
                behind = features.left_behind[name] = FeatureChange(type(record), wrong)
                features.records[name] = type(record)(**behind.arguments_over(actual.get(name)))
        return features

    def changes(self, old: Draft, new: Draft, prefers_at: bool) -> FeatureChanges:
        before, after = self._described(old, prefers_at), self._described(new, prefers_at)
        changes: FeatureChanges = {name: None for name in before if name not in after}
        for name, (kind, arguments) in after.items():
            known = before[name].arguments if name in before else {}
            differing = {key: arguments.get(key) for key in arguments | known if arguments.get(key) != known.get(key)}
            if differing or name not in before:
                changes[name] = FeatureChange(kind, differing)
        for name, behind in self.left_behind.items():
            if change := changes.get(name, behind):
                changes[name] = FeatureChange(change.kind, behind.arguments | change.arguments)
        return changes

    def _read(self, name: str, record: Feature, places: Places) -> None:
        given = given_arguments(record)
        options = {key: _plain(value) for key, value in given.items() if key not in PLACE_ARGUMENTS and is_data(value)}
        if isinstance(record, Gate):
            edges = tuple(map(places.pair, items_of(given.get("edges"))))
            keys, switches = (tuple(map(places.spot, items_of(given.get(key)))) for key in ("keys", "switches"))
            if edges:
                self.gates[name] = DraftGate(edges, keys, switches, options)
        elif isinstance(record, Ghost):
            start = places.node(given["start"]) if "start" in given else None
            self.ghosts[name] = DraftGhost(start, tuple(map(places.node, items_of(given.get("patrol")))), options)
        elif name == self.goal_name and "exit" in given:
            self.exit = places.spot(given["exit"])

    def _described(self, draft: Draft, prefers_at: bool) -> dict[str, FeatureChange]:
        """Each of a draft's features with the arguments that the draft decides."""
        places, described = Places(draft.numbers), {}
        for name, gate in draft.gates.items():
            given = self.given(name)
            edges = [
                tuple(places.node_name(end, given.get("edges"), prefers_at) for end in edge) for edge in gate.edges
            ]
            keys = [places.spot_name(key, given.get("keys"), draft.floor) for key in gate.keys]
            switches = [places.spot_name(switch, given.get("switches"), draft.floor) for switch in gate.switches]
            arguments = {"edges": edges, "keys": keys or None, "switches": switches or None}
            described[name] = FeatureChange(Gate, arguments | _as_written(gate.options))
        for name, ghost in draft.own_ghosts.items():
            given = self.given(name)
            start = places.node_name(ghost.start, given.get("start"), prefers_at) if ghost.start else None
            patrol = [places.node_name(stop, given.get("patrol"), prefers_at) for stop in ghost.patrol]
            described[name] = FeatureChange(
                Ghost, _as_written(ghost.options) | {"start": start, "patrol": patrol or None}
            )
        goal = self.given(self.goal_name)
        if draft.exit or goal.keys() - {"exit"}:
            exit_name = places.spot_name(draft.exit, [goal.get("exit")], draft.floor) if draft.exit else None
            described[self.goal_name] = FeatureChange(Goal, {"exit": exit_name})
        return described


def changed_features(level: type, changes: FeatureChanges) -> dict[str, Feature | None]:
    """The attributes that give a subclass of `level` these changes."""
    return {
        name: change.kind(**change.arguments_over(getattr(level, name, None))) if change else None
        for name, change in changes.items()
    }


def given_arguments(record: Feature) -> dict[str, Any]:
    """Without those that only repeat a default."""
    return {key: value for key, value in record._arguments.items() if _DEFAULTS.get(key) is not value}


def is_data(value: object) -> bool:
    """Whether a draft can hold it, and write it again."""
    return all(map(is_data, value)) if is_collection(value) else isinstance(value, str | int | float)


def _plain(value: object) -> object:
    """As a recovery file would give it back."""
    return list(map(_plain, items_of(value))) if is_collection(value) else value


def _as_written(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(value) if key in _WRITTEN_AS_TUPLES and isinstance(value, list) else value
        for key, value in options.items()
    }


def _goal_names() -> list[str]:
    return ["goal", "level_goal", *(f"goal_{number}" for number in range(2, 100))]

"""A level's features as its class has them, and the changes that would make them those of a draft."""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from pacman_nodes.features.effects import Effect
from pacman_nodes.features.feature import Feature, written_features
from pacman_nodes.features.goal import Goal
from pacman_nodes.features.maze import Maze
from pacman_nodes.features.when import EventClass
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.modes import Mode
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.values import frozen, is_collection
from pacman_nodes.workshop.draft import EXIT, Draft
from pacman_nodes.workshop.editor.place_names import NoSuchPlaceError, PlaceNames
from pacman_nodes.workshop.editor.shift import NO_SHIFT
from pacman_nodes.workshop.editor.shift_source import shifted_value


class FeatureChange(NamedTuple):
    """It holds no function of the level's, so it can be sent to another process."""

    kind: type[Feature]
    arguments: dict[str, Any]  # those that change; None takes one away

    def arguments_over(self, old: object) -> dict[str, Any]:
        """Return all that the feature has after this change to `old`, which may be no feature."""
        merged = (old.arguments if isinstance(old, self.kind) else {}) | self.arguments
        return {keyword: value for keyword, value in merged.items() if value is not None}


FeatureChanges = dict[str, FeatureChange | None]  # by attribute; None removes the feature


class StoredFeatures:
    """A feature that names a place which the maze text lacks is in no draft, and so is never changed."""

    def __init__(self, level: type, places: PlaceNames) -> None:
        self.records = written_features(level)
        self.in_draft: dict[str, Feature] = {}
        self.left_behind: dict[str, FeatureChange] = {}  # places that shifting the source did not reach
        goals = [name for name, record in self.records.items() if isinstance(record, Goal)]
        self.goal_name = goals[0] if goals else next(name for name in _goal_names() if not getattr(level, name, None))
        for name, record in self.records.items():
            with suppress(NoSuchPlaceError):
                self._read(name, record, places)

    def given(self, name: str) -> dict[str, Any]:
        return self.records[name].arguments if name in self.records else {}

    def shifted(self, level: type, by: Tile) -> StoredFeatures:
        """Return the features as they should be after a shift.

        `level` is the class with the positions in its own source shifted.
        """
        features, actual = copy(self), written_features(level)
        features.records, features.left_behind = dict(actual), {}
        for name, record in self.records.items():
            given, now = record.arguments, actual.get(name, record).arguments
            wanted = {key: shifted_value(key, given[key], by) for key in record.place_fields if key in given}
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

    def _read(self, name: str, record: Feature, places: PlaceNames) -> None:
        arguments = {key: frozen(value) for key, value in record.arguments.items() if is_data(value)}
        for key, field in record.place_fields.items():
            if key in record.arguments:
                arguments[key] = places.places(field, record.arguments[key])
        arguments = {key: arguments[key] for key in record.arguments if key in arguments}
        if isinstance(record, Goal):
            if name == self.goal_name and arguments:
                self.in_draft[EXIT] = Goal().but(**arguments)
        elif record.fields and not isinstance(record, Maze):
            self.in_draft[name] = record.kind().but(**arguments)

    def _described(self, draft: Draft, prefers_at: bool) -> dict[str, FeatureChange]:
        """Return each of a draft's features with the arguments that the draft decides, as they would be written."""
        places, described = PlaceNames(draft), {}
        for key_in_draft, feature in draft.features.items():
            name = self.goal_name if key_in_draft == EXIT else key_in_draft
            arguments = {}
            for key, value in feature.arguments.items():
                if place := feature.place_fields.get(key):
                    value = places.named(place, value, self.given(name).get(key), prefers_at)
                arguments[key] = feature.fields[key].written(value) if key in feature.fields else value
            described[name] = FeatureChange(feature.kind, arguments)
        return described


def changed_features(level: type, changes: FeatureChanges) -> dict[str, Feature | None]:
    """Return the attributes that give a subclass of `level` these changes."""
    return {
        name: change.kind(**change.arguments_over(getattr(level, name, None))) if change else None
        for name, change in changes.items()
    }


def is_data(value: object) -> bool:
    """Tell whether a draft can hold it, and write it again."""
    if isinstance(value, Effect):
        return all(item is None or isinstance(item, At) or is_data(item) for item in value.arguments.values())
    if is_collection(value):
        return all(map(is_data, value))
    return isinstance(value, str | int | float | Mode) or value in EventClass.choices


def _goal_names() -> list[str]:
    return ["goal", "level_goal", *(f"goal_{number}" for number in range(2, 100))]

"""The rules for each level: a difficulty's rule file, a level's own rules over it, and the player's over both."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import msgspec

from pacman_nodes.files.problems import Problem, RulesError, ValueProblem, brief
from pacman_nodes.files.records import KeyPath, check_mapping, laid_over, missing_keys
from pacman_nodes.files.text import data_folder, read_text
from pacman_nodes.files.yaml_text import YamlReader
from pacman_nodes.rules.schema import RuleSet

DEFAULT_DIFFICULTY = "medium"
UserRules = str | PathLike[str] | Mapping[str, Any]
LevelNumber = Annotated[int, msgspec.Meta(ge=1, le=256, title="level numbers")]

# One source's checked values, each with the level from which it holds, in rising order. Those for all levels have 0.
_Layer = list[tuple[int, dict[str, Any]]]
_EMPTY_LAYER = "[]"


class RuleFile(RuleSet, frozen=True, kw_only=True):
    """The keys of a rule file, or of a dictionary of rules."""

    from_level: dict[LevelNumber, RuleSet]


class Rulebook:
    """Made by `open_rulebook`. It never changes, so games, their copies and their pickles share one."""

    def __init__(self, difficulty: str, level_json: str, player_json: str) -> None:
        """The upper layers come as JSON, which serves as a key for the cache and makes a small pickle."""
        self.difficulty = difficulty
        self._level_json, self._player_json = level_json, player_json
        self._layers: list[_Layer] = [_difficulty_layer(difficulty), json.loads(level_json), json.loads(player_json)]
        self._first_levels = _first_levels(self._layers)[::-1]
        self._rules: dict[int, RuleSet] = {}

    def __reduce__(self) -> tuple[Callable[..., Rulebook], tuple[str, str, str]]:
        return _shared_rulebook, (self.difficulty, self._level_json, self._player_json)

    def for_level(self, number: int) -> RuleSet:
        first = next((level for level in self._first_levels if level <= number), 1)
        if first not in self._rules:
            self._rules[first] = self._combine(first)
        return self._rules[first]

    def table(self) -> dict[int, RuleSet]:
        """Return the rules at level 1 and wherever they change."""
        table = {1: self.for_level(1)}
        for level in reversed(self._first_levels):
            if level > 1 and self.for_level(level) != self.for_level(level - 1):
                table[level] = self.for_level(level)
        return table

    def with_level_rules(self, rules: Mapping[str, Any]) -> Rulebook:
        """Return the rulebook with a level's own rules, in place of any earlier level's.

        It raises `RulesError` with their mistakes.
        """
        values, mistakes = check_mapping(rules, RuleFile)
        if mistakes:
            raise RulesError(ValueProblem("level rules", 1, 1, message) for _, message in mistakes)
        return _shared_rulebook(self.difficulty, json.dumps(_layer_of(values)), self._player_json)

    def _combine(self, number: int) -> RuleSet:
        values: dict[str, Any] = {}
        for layer in self._layers:
            lower, values = values, _values_at(number, [layer], values)
            # A part that is off stays off where a layer only adjusts it, as a level's cherry does on `arcade`.
            for mistake in list(missing_keys(values, RuleSet)):
                values = laid_over(values, _turned_off(lower, mistake.path))
        return msgspec.convert(values, RuleSet)


def level_rule_mistakes(rules: Mapping[str, Any]) -> list[tuple[KeyPath, str]]:
    """Return what is wrong with a level's own rules. A part is incomplete only if it is so on every difficulty."""
    values, mistakes = check_mapping(rules, RuleFile)
    if mistakes:
        return [(path, message) for path, message in mistakes]
    first, *others = (_incomplete_parts(values, _difficulty_layer(name)) for name in difficulty_names())
    return [(path, message) for path, message in first if all(path in dict(other) for other in others)]


def open_rulebook(difficulty: str = DEFAULT_DIFFICULTY, rules: UserRules | None = None) -> Rulebook:
    """It raises `RulesError` for an unknown difficulty, or with every mistake in the user's rules."""
    if difficulty not in difficulty_names():
        raise RulesError.about("difficulty", f"{brief(difficulty)} is not one of {', '.join(difficulties())}")
    if rules is None:
        player_json = _EMPTY_LAYER
    elif isinstance(rules, Mapping):
        player_json = _read_mapping(difficulty, rules)
    else:
        reader = YamlReader(read_text(Path(rules), RulesError))
        player_json = json.dumps(_yaml_layer(reader, _difficulty_layer(difficulty)))
    return _shared_rulebook(difficulty, _EMPTY_LAYER, player_json)


@cache
def difficulty_names() -> tuple[str, ...]:
    """List the difficulties in no order, which spares reading their files."""
    return tuple(sorted(file.stem for file in (data_folder() / "rules").glob("[!._]*.yaml")))


def difficulties() -> list[str]:
    """List the difficulties in the order of their ranks."""
    return sorted(difficulty_names(), key=lambda name: open_rulebook(name).for_level(1).rank)


@lru_cache(maxsize=256)
def _shared_rulebook(difficulty: str, level_json: str, player_json: str) -> Rulebook:
    return Rulebook(difficulty, level_json, player_json)


@cache
def _difficulty_layer(difficulty: str) -> _Layer:
    text = read_text(data_folder() / "rules" / f"{difficulty}.yaml", RulesError)
    return _yaml_layer(YamlReader(text, ours=True), below=[])


def _yaml_layer(reader: YamlReader, below: _Layer) -> _Layer:
    values = reader.fields(reader.root, RuleFile)
    if reader.problems:
        raise RulesError(sorted(reader.problems, key=Problem.place))
    return _complete_layer(values, below, reader.problem_at)


def _read_mapping(difficulty: str, rules: Mapping[str, Any]) -> str:
    def problem_at(path: KeyPath, message: str) -> Problem:
        return ValueProblem("rules", 1, 1, message)

    values, mistakes = check_mapping(rules, RuleFile)
    if mistakes:
        raise RulesError(problem_at(*mistake) for mistake in mistakes)
    return json.dumps(_complete_layer(values, _difficulty_layer(difficulty), problem_at))


def _complete_layer(values: dict[str, Any], below: _Layer, problem_at: Callable[[KeyPath, str], Problem]) -> _Layer:
    """Return the layer of these values.

    It raises `RulesError` if it leaves a part incomplete on any level, however late.
    """
    if mistakes := _incomplete_parts(values, below):
        raise RulesError(problem_at(*mistake) for mistake in mistakes)
    return _layer_of(values)


def _layer_of(values: dict[str, Any]) -> _Layer:
    always = {key: value for key, value in values.items() if key != "from_level"}
    return [
        (level, changes) for level, changes in [(0, always), *sorted(values.get("from_level", {}).items())] if changes
    ]


def _incomplete_parts(values: dict[str, Any], below: _Layer) -> list[tuple[KeyPath, str]]:
    """Return the incomplete parts of the first level that has any."""
    layer, later = _layer_of(values), values.get("from_level", {})
    mistakes: list[tuple[KeyPath, str]] = []
    for number in _first_levels([below, layer]):
        for path, message in missing_keys(_values_at(number, [below, layer], {}), RuleSet):
            advice = f"{message}; a part that is off until here needs all its keys"
            if written := [level for level in later if level <= number and _has_key(later[level], path)]:
                mistakes.append((("from_level", max(written), *path), f"from_level.{max(written)}.{advice}"))
            else:
                mistakes.append((path, advice))
        if mistakes:
            break
    return mistakes


def _first_levels(layers: Iterable[_Layer]) -> list[int]:
    """Return level 1, and each level from which some value changes."""
    return sorted({1} | {level for layer in layers for level, _ in layer if level > 1})


def _values_at(number: int, layers: Iterable[_Layer], values: dict[str, Any]) -> dict[str, Any]:
    # Layer by layer, so that a user's value also holds on levels where the difficulty has its own.
    for layer in layers:
        for level, changes in layer:
            if level <= number:
                values = laid_over(values, changes)
    return values


def _has_key(values: Any, path: KeyPath) -> bool:
    return not path or (isinstance(values, dict) and path[0] in values and _has_key(values[path[0]], path[1:]))


def _turned_off(values: dict[Any, Any], path: KeyPath) -> dict[Any, Any]:
    """Return the change that sets to None the first part along `path` that is off in `values`."""
    part = values.get(path[0])
    return {path[0]: None if part is None else _turned_off(part, path[1:])}

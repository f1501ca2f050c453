"""A difficulty's rule file, with a user's laid over it, giving the rules for each level."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml

from pacman_nodes.files.problems import Problem, RulesError, brief
from pacman_nodes.files.records import RecordReader, laid_over, missing_keys
from pacman_nodes.files.text import Text, read_text
from pacman_nodes.game.rules.schema import RuleSet
from pacman_nodes.maze.level.source import data_folder

DEFAULT_DIFFICULTY = "medium"
UserRules = str | PathLike[str] | Mapping[str, Any]
_LAST_LEVEL = 256


class _Layer(NamedTuple):
    """One rule file: its values from level 0 on, and its changes from later levels on."""

    by_level: dict[int, dict[str, Any]]
    reader: RecordReader


class Rulebook:
    def __init__(self, difficulty: str, *layers: _Layer) -> None:
        self.difficulty = difficulty
        self._layers = layers
        self._firsts = sorted({level for layer in layers for level in layer.by_level}, reverse=True)
        self._rules: dict[int, RuleSet] = {}

    def for_level(self, number: int) -> RuleSet:
        first = next(level for level in self._firsts if level <= number)
        if first not in self._rules:
            self._rules[first] = self._combine(first)
        return self._rules[first]

    def table(self) -> dict[int, RuleSet]:
        """The rules at level 1 and wherever they change."""
        table = {1: self.for_level(1)}
        for level in reversed(self._firsts):
            if level > 1 and self.for_level(level) != self.for_level(level - 1):
                table[level] = self.for_level(level)
        return table

    def _combine(self, number: int) -> RuleSet:
        values: dict[str, Any] = {}
        # Sheet by sheet, so that a user's value also holds on levels where the difficulty has its own.
        for layer in self._layers:
            for level in sorted(layer.by_level):
                if level <= number:
                    values = laid_over(values, layer.by_level[level])
        if problems := [self._incomplete(path, keys, number) for path, keys in missing_keys(values, RuleSet)]:
            raise RulesError(problems)
        return msgspec.convert(values, RuleSet)

    def _incomplete(self, path: str, keys: str, number: int) -> Problem:
        reader = self._layers[-1].reader
        spellings = [*(f"from_level.{level}.{path}" for level in range(number, 0, -1)), path]
        mark = next((reader.keys[key].start_mark for key in spellings if key in reader.keys), None)
        message = f"{path or 'the file'} lacks {keys}; a part that is off until here needs all its keys"
        return Problem(reader.name, mark.line + 1 if mark else 1, mark.column + 1 if mark else 1, message)


def open_rulebook(difficulty: str = DEFAULT_DIFFICULTY, rules: UserRules | None = None) -> Rulebook:
    """Raises `RulesError` for an unknown difficulty, or with every mistake in the user's rules."""
    if difficulty not in difficulty_names():
        raise RulesError.about("difficulty", f"{brief(difficulty)} is not one of {', '.join(difficulties())}")
    builtin = _builtin(difficulty)
    if rules is None:
        return builtin
    book = Rulebook(difficulty, *builtin._layers, _read_layer(_text_of(rules)))
    book.table()  # so that a fault on a late level shows now
    return book


@cache
def difficulty_names() -> tuple[str, ...]:
    """In no order, which spares reading the files."""
    return tuple(sorted(file.stem for file in (data_folder() / "rules").glob("[!._]*.yaml")))


def difficulties() -> list[str]:
    """In the order of their ranks."""
    return sorted(difficulty_names(), key=lambda name: _builtin(name).for_level(1).rank)


@cache
def _builtin(difficulty: str) -> Rulebook:
    text = read_text(data_folder() / "rules" / f"{difficulty}.yaml", RulesError)
    return Rulebook(difficulty, _read_layer(text, ours=True))


def _text_of(rules: UserRules) -> Text:
    if not isinstance(rules, Mapping):
        return read_text(Path(rules), RulesError)
    try:
        return Text("rules", yaml.safe_dump(msgspec.to_builtins(dict(rules)), sort_keys=False))
    except (TypeError, RecursionError, yaml.YAMLError) as error:
        raise RulesError.about("rules", f"use only dictionaries, lists, numbers and text: {error}") from None


def _read_layer(text: Text, ours: bool = False) -> _Layer:
    reader = RecordReader(text, ours)
    by_level = {0: reader.fields(reader.root, RuleSet, skip=["from_level"])}
    for name, _, changes in reader.entries(reader.root, ""):
        for level, key, node in reader.entries(changes, name) if name == "from_level" else ():
            if not (level.isdecimal() and len(level) < 4 and 1 <= int(level) <= _LAST_LEVEL):
                reader.refuse(key, f"from_level takes level numbers from 1 to {_LAST_LEVEL}, not {brief(level)}")
            elif int(level) in by_level:
                reader.refuse(key, f"duplicate key from_level.{int(level)}; keep one")
            else:
                by_level[int(level)] = reader.fields(node, RuleSet, f"{name}.{int(level)}")
    if reader.problems:
        raise RulesError(sorted(reader.problems, key=lambda problem: problem.line))
    return _Layer(by_level, reader)

"""`Maze`: a level's texts, written in its own class. It also tells which of a maze's letters a class uses."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping
from types import CodeType

from pacman_nodes.features.feature import Feature, written_features
from pacman_nodes.features.fields import Record, Words, required
from pacman_nodes.files.problems import Problem, brief
from pacman_nodes.files.text import MOST_BYTES, Text
from pacman_nodes.maze.board import Attributes
from pacman_nodes.maze.nodes import is_letter
from pacman_nodes.maze.source import Source, is_ours, owner_of
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.maze.values import ValueReader, is_collection

POWER_LETTER = "P"


class Maze(Feature):
    """It stands in for `maze_file` and `pellet_file`, so that a level can be one file."""

    text: Words = required(Words(MOST_BYTES))
    pellets: Words = Words(MOST_BYTES)

    positional = 2

    def load(self, name: str, values: ValueReader, attributes: Attributes) -> None:
        """It has been read before the other features, and plays no further part."""

    def texts(self, name: str, source: Source, problems: list[Problem]) -> tuple[Text | None, Text | None]:
        """Return the maze and the pellets, with each cell at the line and column that it has in the level's file."""
        faults = list(self.misnamed())
        for key, field in self.fields.items():
            if key in self.arguments and not field.allows(self.arguments[key]):
                faults.append((key, f"{key} must be a drawing in triple quotes, not {brief(self.arguments[key])}"))
        owner = vars(owner_of(source.level, name))
        for other in {*filter(owner.get, ("maze_file", "pellet_file")), *_mazes_in(owner)} - {name}:
            faults.append(("text", f"{other} gives a maze too; keep one"))
        if faults:
            problems += [source.problem(name, f"{name}: {message}", key) for key, message in faults]
            return None, None
        maze = _placed(self.text, source.problem(name, "", "text"))
        return maze, _placed(self.pellets, source.problem(name, "", "pellets")) if self.pellets else None


def drawing_in(written: str) -> str:
    """Return a text without its common indent, and its first and last blank lines."""
    return textwrap.dedent(written).strip("\n") + "\n"


def _placed(written: str, start: Problem) -> Text:
    drawing = drawing_in(written)
    blank_lines, first = next(((at, line) for at, line in enumerate(written.split("\n")) if line.strip()), (0, ""))
    margin = len(first) - len(drawing.partition("\n")[0])
    return Text(start.file, "#\n" * (start.line - 1 + blank_lines) + drawing, margin)


def _mazes_in(members: Mapping[str, object]) -> list[str]:
    return [name for name, value in members.items() if isinstance(value, Maze)]


def maze_name(level: type) -> str | None:
    """Return the attribute that holds a level's `Maze`, unless it has none or a subclass names a file instead."""
    features = written_features(level)
    for base in level.__mro__:
        if names := [name for name in _mazes_in(vars(base)) if isinstance(features.get(name), Maze)]:
            return names[0]
        if vars(base).get("maze_file") is not None:
            break
    return None


def unused_letters(level: type, layout: Layout) -> Iterator[Problem]:
    """Yield a problem for each letter that neither the class nor any of its bases names."""
    if not layout.letters:
        return
    members = [value for base in level.__mro__ if not is_ours(base) for value in vars(base).values()]
    used = {POWER_LETTER, *letters_in(members)}
    for letter, tiles in layout.lettered.items():
        if letter not in used:
            advice = f'name it there, as in gem = Thing("{letter}", looks="gem"), or write + - or | here'
            if letter == "p":
                advice = "paths fill with pellets by themselves, or from a pellet text"
            yield layout.grid.problem(tiles[0], f"unknown symbol {letter!r}: the class does not use it; {advice}")


def members_of(level: type) -> dict[str, object]:
    """Return all that a level's own classes give it, less what a subclass has replaced."""
    return {name: value for base in reversed(level.__mro__) if not is_ours(base) for name, value in vars(base).items()}


def letters_in(value: object) -> Iterator[str]:
    """Yield every one-letter text in a value, however deep, and in the code of a function."""
    if is_letter(value):
        yield value
    elif isinstance(value, Record):
        yield from letters_in(value.arguments)
    elif isinstance(value, Mapping) or is_collection(value):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from letters_in(item)
    elif isinstance(value, CodeType):
        yield from letters_in(value.co_consts)
    elif code := getattr(getattr(value, "fget", value), "__code__", None):
        nearby = getattr(value, "__globals__", {})
        yield from letters_in([code, *(nearby[name] for name in code.co_names if not callable(nearby.get(name, len)))])

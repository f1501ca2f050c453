"""Finding and parsing a level's maze file and pellet file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from pacman_nodes.files.problems import InputError, LevelError, Problem, brief
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.text import Text, is_file, read_text
from pacman_nodes.maze.level.load_state import LoadState
from pacman_nodes.maze.source import Source, leaves_its_pack, text_path
from pacman_nodes.maze.text.layout import parse_level_texts, parse_maze

_DRAWING = re.compile(r"\n|^(?!\d+$)[\s\d+|=.pP-]{3,}$")


def read_texts(level: object, source: Source, problems: list[Problem]) -> LoadState:
    """Adds to `problems`, and raises them as a `LevelError` only if there is no maze to go on with."""
    maze_text = _read(level, "maze_file", source, problems)
    fills_paths = getattr(level, "pellet_file", None) is None
    pellet_text = None if fills_paths else _read(level, "pellet_file", source, problems)
    layout = pellets = None
    unreadable: Sequence[Problem] = ()
    try:
        if maze_text:
            layout = parse_maze(maze_text)
        if maze_text and pellet_text:
            layout, pellets = parse_level_texts(maze_text, pellet_text)
    except InputError as error:
        unreadable = error.problems
    problems += [*(layout.problems if layout else ()), *(pellets.problems if pellets else ()), *unreadable]
    if layout is None or not layout.nodes:
        raise LevelError(problems)
    return LoadState(source, problems, layout, pellets, pellet_text.name if pellet_text else None, fills_paths)


def _read(level: object, attribute: str, source: Source, problems: list[Problem]) -> Text | None:
    name = getattr(level, attribute)
    if isinstance(name, Text):
        return name
    if not name or not isinstance(name, str | PathLike):
        example = f"my_{attribute.removesuffix('_file')}.txt"
        message = f'{attribute} must name a text file, such as "{example}", not {brief(name)}'
        problems.append(source.problem(attribute, message))
        return None
    if isinstance(name, str) and _DRAWING.search(name):
        message = f"{attribute} is the name of a file, and not the drawing itself; save the drawing as a text file"
        problems.append(source.problem(attribute, f"{message} beside this class, and write its name here"))
        return None
    if leaves_its_pack(type(level), attribute, Path(name)):
        problems.append(source.problem(attribute, f"{attribute}: a level in a pack reads no file outside it"))
        return None
    path = Path(shown_path(text_path(type(level), attribute, Path(name))))
    try:
        return read_text(path)
    except InputError as error:
        missing = f"{attribute}: there is no file {path}; it is looked for beside this class"
        problems += error.problems if is_file(path) else [source.problem(attribute, missing)]
        return None

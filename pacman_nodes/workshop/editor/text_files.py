"""A level's maze file and pellet file: where they are, and putting another grid into one."""

from __future__ import annotations

from itertools import chain, count, islice
from os import PathLike
from pathlib import Path

from pacman_nodes.features.maze import maze_name
from pacman_nodes.files.text import StoredFile
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.source import text_path
from pacman_nodes.maze.text.grid import read_grid
from pacman_nodes.workshop.writer import free_name, level_paths

TEXTS = ("maze_file", "pellet_file")


def text_files(level: type[LevelNodes]) -> dict[str, Path]:
    names = {attribute: getattr(level, attribute) for attribute in TEXTS}
    return {
        attribute: text_path(level, attribute, Path(name))
        for attribute, name in names.items()
        if isinstance(name, str | PathLike) and not maze_name(level)
    }


def new_pellet_file(script: Path) -> StoredFile:
    """Make an empty pellet file for a level that has none yet, under a name that is free."""
    stems = chain([script.stem], (f"{script.stem}_{number}" for number in count(2)))
    paths = (level_paths(stem, script.parent)[-1] for stem in stems)
    return StoredFile(next(path for path in paths if not path.exists() and not path.is_symlink()), b"")


def own_text_path(script: Path, attribute: str) -> Path:
    """Return a free path for a text that the level has inherited so far."""
    _, maze, pellets = level_paths(free_name(f"{script.stem}_own", script.parent), script.parent)
    return maze if attribute == "maze_file" else pellets


def with_grid(file: StoredFile, grid: str, header: str) -> bytes:
    """Return another grid in a file's place, keeping its comments and its delimiter."""
    rows = grid.splitlines()
    if not file.data:
        return file.encode_lines([*header.splitlines(), *rows])
    old = read_grid(file.text)
    if old.spelling.kind == "delimited":
        cells = "".join(file.lines[number - 1] for number in old.line_numbers[:3])
        rows = [max(",;\t", key=cells.count).join(row.split()) for row in rows]
    elif all(
        len(cell) == 1 for row in rows for cell in row.split()
    ):  # Without long numbers, it can stay as it was typed.
        gap, nothing = "" if old.spelling.kind == "compact" else " ", "." if old.is_dotted else " "
        if old.is_dotted or (
            all(row.strip(". ") for row in (rows[0], rows[-1])) and any(row[0] != "." for row in rows)
        ):
            rows = [gap.join(row.split()).replace(".", nothing).rstrip() for row in rows]
    lines: list[str] = []
    new_rows, row_lines = iter(rows), set(old.line_numbers)
    for number, line in enumerate(file.lines, 1):
        if number in row_lines:
            lines += islice(new_rows, None if number == old.line_numbers[-1] else 1)
        elif line.strip():
            lines.append(line if line.lstrip(' \t"').startswith("#") else f"# {line}")
    return file.encode_lines(lines)

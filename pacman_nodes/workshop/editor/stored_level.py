"""A level's three files as they are on disk, and the bytes that would put a draft into them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from os import PathLike
from pathlib import Path

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.stored import StoredFile
from pacman_nodes.files.text import Text
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.builder import BuildResult, build_bare_maze, build_level
from pacman_nodes.maze.discovery import level_from_text
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.level.source import module_file, owner_of, text_path
from pacman_nodes.maze.text.grid import read_grid
from pacman_nodes.maze.text.layout import Pellets, parse_pellets
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.floor import SYMBOL_WAYS, Floor, SpotTiles
from pacman_nodes.workshop.writer import MAZE_HEADER, PELLET_HEADER, free_name, level_paths, literal

ATTRIBUTES = ("portals", "pacman_start", "home_entrance", "ghost_one_way", "ghost_starts")
TEXTS = ("maze_file", "pellet_file")


class StoredLevel:
    """Raises `LevelError` unless the files hold at least a class and a maze to show."""

    def __init__(self, path: Path, level: type[LevelNodes]) -> None:
        self.script = StoredFile.read(path)
        self.level = level
        self.texts = {name: StoredFile.read(file) for name, file in text_files(self.level).items()}
        self.built = build_level(self.level)
        if self.built.board is None:
            raise LevelError(self.built.problems)
        if len(self.texts) < len(TEXTS):
            message = "to be designed, a level must set maze_file and pellet_file to the names of its text files"
            raise LevelError(self.built.problems) if self.built.problems else LevelError.about(path, message)
        self.source = ClassSource(self.script.exact_text, self.level)
        attributes, layout = self.built.board.attributes, self.built.board.layout
        pellets = parse_pellets(self.texts["pellet_file"].text, layout)
        self.draft = _draft_of(self.built.board, pellets)
        faulty = {problem.tile for problem in pellets.problems}
        self.typos = {tile: symbol for tile, symbol in pellets.grid.cells() if tile in faulty}
        self.has_typos = bool(layout.problems or self.typos)  # in a way that drawing never causes
        named = {
            "portals": [number for portal in attributes.portals for number in portal[:2]],
            "pacman_start": attributes.pacman_start,
            "home_entrance": attributes.home_entrance,
            "ghost_one_way": [number for pair in attributes.ghost_one_way for number in pair],
            "ghost_starts": attributes.ghost_starts.values(),
        }
        # A value that names a node which a hook adds cannot be written from a draft either.
        self.computed = {
            name for name in ATTRIBUTES if self.source.is_computed(name) or set(named[name]) - layout.nodes.keys()
        }
        self.protected = {
            *self.source.numbers_in_code([name for name in ATTRIBUTES if name not in self.computed]),
            *(number for name in self.computed for number in named[name]),
            *attributes.fruit_spot,
            *(number for pair in attributes.slow_edges or () for number in pair),
        }

    def changed_attributes(self, draft: Draft) -> dict[str, object]:
        old, new = self.draft.attributes(), draft.attributes()
        return {name: new[name] for name in ATTRIBUTES if _unordered(name, new[name]) != _unordered(name, old[name])}

    def text_bytes(self, draft: Draft) -> dict[str, bytes]:
        """A pellet file is read in its maze's spelling, so a maze that is rewritten takes it along."""
        maze, pellets = (self.texts[name] for name in TEXTS)
        old = self.draft
        same_maze = (draft.floor, draft.numbers, draft.width, draft.height) == (
            old.floor,
            old.numbers,
            old.width,
            old.height,
        )
        same_pellets = same_maze and (draft.pellets, draft.power_pellets) == (old.pellets, old.power_pellets)
        return {
            "maze_file": maze.data if same_maze else _with_grid(maze, draft.maze_text(), MAZE_HEADER),
            "pellet_file": pellets.data
            if same_pellets
            else _with_grid(pellets, draft.pellet_text(self.typos), PELLET_HEADER),
        }

    def level_arguments(self, draft: Draft) -> tuple[Text, Text, dict[str, object]]:
        """What `level_from_text` needs, beside this level's class, to make the level as a draft has it."""
        maze, pellets = (StoredFile(self.texts[name].path, data).text for name, data in self.text_bytes(draft).items())
        return maze, pellets, self.changed_attributes(draft)

    def preview(self, draft: Draft) -> tuple[type[LevelNodes], BuildResult]:
        if draft == self.draft:
            return self.level, self.built
        maze, pellets, attributes = self.level_arguments(draft)
        level = level_from_text(maze, pellets, attributes, self.level)
        try:
            with level_time_limit(self.script.path):
                return level, build_level(level)
        except LevelError as error:
            return level, BuildResult(build_bare_maze(maze).board, error.problems)

    def writes_for(self, draft: Draft) -> tuple[dict[Path, bytes], list[str]]:
        """The files to write, and what its author must change by hand."""
        writes: dict[Path, bytes] = {}
        changes = self.changed_attributes(draft)
        folder = self.script.path.parent
        spare = level_paths(free_name(f"{self.script.path.stem}_own", folder), folder)[1:]
        for (name, data), own in zip(self.text_bytes(draft).items(), spare, strict=True):
            if data == self.texts[name].data:
                continue
            if module_file(owner_of(self.level, name)) == module_file(self.level):
                writes[self.texts[name].path] = data
            else:
                # The file belongs to a level that this one extends, and that level must stay as it is.
                writes[own], changes[name] = data, own.name
        source, manual_changes = self.source, []
        for name, value in changes.items():
            if name in self.computed or source.is_computed(name):
                manual_changes.append(f"Your code computes {name}. Change it to give: {name} = {literal(value)}")
            else:
                source = source.with_value(name, value)
        if source is not self.source:
            writes[self.script.path] = self.script.encode(source.text)
        return writes, manual_changes


def text_files(level: type[LevelNodes]) -> dict[str, Path]:
    names = {attribute: getattr(level, attribute) for attribute in TEXTS}
    return {
        attribute: text_path(level, attribute, Path(name))
        for attribute, name in names.items()
        if isinstance(name, str | PathLike)
    }


def _with_grid(file: StoredFile, grid: str, header: str) -> bytes:
    """Another grid in a file's place, keeping its comments and its delimiter."""
    rows = grid.splitlines()
    if not file.data:
        return file.encode_lines([*header.splitlines(), *rows])
    old = read_grid(file.text)
    if old.spelling.kind == "delimited":
        cells = "".join(file.lines[number - 1] for number in old.line_numbers[:3])
        rows = [max(",;\t", key=cells.count).join(row.split()) for row in rows]
    lines: list[str] = []
    new_rows, row_lines = iter(rows), set(old.line_numbers)
    for number, line in enumerate(file.lines, 1):
        if number in row_lines:
            lines += islice(new_rows, None if number == old.line_numbers[-1] else 1)
        elif line.strip():
            lines.append(line if line.lstrip(' \t"').startswith("#") else f"# {line}")
    return file.encode_lines(lines)


def _unordered(name: str, value: object) -> object:
    return sorted(map(repr, value)) if name in ("portals", "ghost_one_way") and isinstance(value, tuple) else value


def _draft_of(board: Board, pellets: Pellets) -> Draft:
    layout, attributes = board.layout, board.attributes
    tiles: Mapping[int, tuple[int, int]] = layout.nodes
    symbols = dict(layout.grid.cells())

    def known(*numbers: int) -> bool:
        return all(number in tiles for number in numbers)

    def spot(numbers: tuple[int, ...]) -> SpotTiles:
        return tuple(tiles[number] for number in numbers) if known(*numbers) else ()

    return Draft(
        layout.grid.width,
        layout.grid.height,
        # A wrong symbol is kept as it was typed, for its author to fix or paint over.
        floor=Floor(
            (tile, symbol if symbol in SYMBOL_WAYS else symbols[tile]) for tile, symbol in layout.floor.items()
        ),
        numbers={tile: number for number, tile in tiles.items()},
        pellets=set(pellets.plain),
        power_pellets=set(pellets.power),
        portals=[
            (Mouth(tiles[first], first_way), Mouth(tiles[second], second_way))
            for first, second, first_way, second_way in attributes.portals
            if known(first, second)
        ],
        pacman_start=spot(attributes.pacman_start),
        home_entrance=spot(attributes.home_entrance),
        ghost_one_way=[(tiles[start], tiles[end]) for start, end in attributes.ghost_one_way if known(start, end)],
        ghost_starts={name: tiles[number] for name, number in attributes.ghost_starts.items() if known(number)},
    )

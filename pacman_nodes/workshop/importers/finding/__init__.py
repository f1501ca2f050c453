"""Finding the grids in a file, before anything is known of what their cells mean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.text.lines import TOO_LARGE, Line
from pacman_nodes.workshop.importers.cells import filled_lines
from pacman_nodes.workshop.importers.finding.found import Found, with_pellet_layers
from pacman_nodes.workshop.importers.finding.other_files import is_world, parsed_json, record_grids, world_grid
from pacman_nodes.workshop.importers.finding.plain import plain_grids
from pacman_nodes.workshop.importers.finding.source import source_grids
from pacman_nodes.workshop.importers.finding.tiled import is_tiled, tiled_grid
from pacman_nodes.workshop.importers.words import hints_in

_FENCE_LINE = re.compile(r"^ {0,8}```[\w+-]*[ \t]*$", re.MULTILINE)
_MOST_GRIDS = 500
_MOST_LINES = 20_000


def find_grids(text: Text) -> Iterator[list[Found]]:
    """Yield the grids that each way of looking at the text finds, the surest way first."""
    if is_tiled(text.content):
        yield [tiled_grid(text)]
    elif is_world(text.content):
        yield [world_grid(text)]
    else:
        if any(mark in text.content for mark in "[{(\"'"):
            code = Text(text.name, _FENCE_LINE.sub("", text.content))  # else a fence would begin a long string
            in_code = _with_hints(with_pellet_layers(source_grids(code)[:_MOST_GRIDS]), code.content)
            yield in_code + record_grids(text.name, parsed_json(code))
        if parsed_json(text) is not None:
            return
        lines = _numbered_lines(text)
        found = list(islice(plain_grids(text.name, lines), _MOST_GRIDS))
        rows = {number for one in found for number in one.grids[0].line_numbers}
        yield _with_hints(found, "\n".join(line.text for line in lines if line.text and line.number not in rows))


def _numbered_lines(text: Text) -> list[Line]:
    last = max((line.number for line in filled_lines(text) if line.text.strip()), default=0)
    if last > _MOST_LINES:
        raise LevelError.about(text.name, f"there are too many rows; {TOO_LARGE}", last)
    return [Line(number, line) for number, line in enumerate(text.content.split("\n", last)[:last], 1)]


def _with_hints(found: list[Found], remarks: str) -> list[Found]:
    hints = hints_in(remarks) if found else {}
    for one in found:
        one.hints = hints | one.hints
    return found

"""Maze and pellet files that were pasted from a page or a chat."""

import pytest

from pacman_nodes.files.text import Text
from pacman_nodes.maze.text.layout import parse_maze, parse_pellets

MAZE = ["# a ring", ".......", ".+---+.", ".|...|.", ".+---+."]
PELLETS = ["# its pellets", ".......", ".Ppp-+.", ".|...p.", ".+---+."]
PASTED = {
    "fenced": lambda text: f"Here it is:\n\n```text\n{text}```\n\nHave fun!\n",
    "quoted": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "quoted twice and fenced": lambda text: "".join(f">> {line}\n" for line in f"```\n{text}```".splitlines()),
    "en dashes": lambda text: text.replace("-", "\u2013"),
    "minus signs": lambda text: text.replace("-", "\u2212"),
    "typing aids": lambda text: text.replace("--", "\u2014").replace("...", "\u2026"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "widely spaced": lambda text: text.replace(" ", "    "),
}


def read(gap, paste=str):
    maze, pellets = (paste("".join(gap.join(row) + "\n" for row in rows)) for rows in (MAZE, PELLETS))
    layout = parse_maze(Text("maze", maze))
    food = parse_pellets(Text("pellets", pellets), layout)
    return layout.nodes, layout.links, food.plain, food.power, layout.problems + food.problems


@pytest.mark.parametrize("gap", ["", " ", ","])
@pytest.mark.parametrize("way", PASTED)
def test_pasted_text_gives_the_same_level(way, gap):
    assert read(gap, PASTED[way]) == read("")


def test_an_indent_before_spaced_cells_is_a_margin():
    assert read(" ", lambda text: "".join(f"    {line}\n" for line in text.splitlines())) == read("")


def test_an_indent_before_compact_cells_keeps_counting_as_columns():
    assert sorted(parse_maze(Text("maze", "  .+-+\n")).nodes.values()) == [(3, 0), (5, 0)]


def test_a_mistake_in_quoted_text_has_the_files_own_place():
    (problem,) = parse_maze(Text("maze", "> ```\n> +--+?\n> ```\n")).problems
    assert (problem.line, problem.column) == (2, 7)

"""Maze and pellet files that were pasted from a page or a chat."""

import pytest

from pacman_nodes import LevelError, LevelNodes
from pacman_nodes.cli import main
from pacman_nodes.files.text import Text, decode
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import level_from_text
from pacman_nodes.maze.text.layout import parse_level_texts, parse_maze
from pacman_nodes.saves.keys import levels_key

MAZE = ["+---+--+", "|...|..|", "|...+--+", "|...|...", "+---+..."]
PELLETS = ["Pppppppp", "p...p..p", "p...+--+", "p...p...", "ppppP..."]


def before_each_line(start):
    return lambda text: "".join(f"{start}{line}\n" for line in text.splitlines())


PASTED = {
    "fenced": lambda text: f"Here it is:\n\n```text\n{text}```\n\nHave fun!\n",
    "quoted": before_each_line("> "),
    "quoted without a space": before_each_line(">"),
    "quoted twice and fenced": lambda text: before_each_line(">> ")(f"```\n{text}```"),
    "en dashes": lambda text: text.replace("-", "\u2013"),
    "minus signs": lambda text: text.replace("-", "\u2212"),
    "typing aids": lambda text: text.replace("--", "\u2014").replace("...", "\u2026"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}
every_spelling = pytest.mark.parametrize(("gap", "nothing"), [(gap, no) for gap in ("", " ", ",") for no in ". "])


def written(rows, gap="", nothing="."):
    return "".join(gap.join(row.replace(".", nothing)).rstrip(" ") + "\n" for row in rows)


def key(maze, pellets):
    level = level_from_text(Text("maze", maze), Text("pellets", pellets), {"pacman_start": 1, "ghosts": ()})
    return levels_key([board_of(level)])


CLEAN = key(written(MAZE), written(PELLETS))


@every_spelling
@pytest.mark.parametrize("way", PASTED)
def test_pasted_text_gives_the_same_level(way, gap, nothing):
    maze, pellets, paste = written(MAZE, gap, nothing), written(PELLETS, gap, nothing), PASTED[way]
    assert {key(paste(maze), paste(pellets)), key(paste(maze), pellets), key(maze, paste(pellets))} == {CLEAN}


@pytest.mark.parametrize(("maze_gap", "pellet_gap"), [("    ", "    "), ("    ", ""), ("", "    ")])
def test_widely_spaced_text_gives_the_same_level(maze_gap, pellet_gap):
    assert key(written(MAZE, maze_gap), written(PELLETS, pellet_gap)) == CLEAN


@every_spelling
@pytest.mark.parametrize("indent", ["    ", "   ", "\t"])
def test_an_indent_in_one_file_is_dropped(indent, gap, nothing):
    maze, pellets, paste = written(MAZE, gap, nothing), written(PELLETS, gap, nothing), before_each_line(indent)
    assert {key(paste(maze), pellets), key(maze, paste(pellets))} == {CLEAN}


def test_two_different_indents_are_both_dropped():
    assert key(before_each_line("    ")(written(MAZE)), before_each_line("  ")(written(PELLETS))) == CLEAN


def test_an_indent_before_spaced_cells_is_a_margin():
    assert key(*(before_each_line("    ")(written(rows, " ")) for rows in (MAZE, PELLETS))) == CLEAN


def test_the_same_indent_before_compact_cells_keeps_counting_as_columns():
    indented = key(*(before_each_line("  ")(written(rows)) for rows in (MAZE, PELLETS)))
    assert indented == key(*(before_each_line("..")(written(rows)) for rows in (MAZE, PELLETS))) != CLEAN


def test_a_few_pellets_among_blanks_are_not_moved_onto_a_path():
    _, pellets = parse_level_texts(Text("maze", "+\n|\n+\n"), Text("pellets", "\n  p\n"))
    assert pellets.plain == {(1, 1)}


def test_a_bare_quote_mark_leaves_a_leading_blank_in_its_row():
    assert sorted(parse_maze(Text("maze", ">+-+\n>  |\n>+-+\n")).floor) == sorted(
        parse_maze(Text("maze", "+-+\n  |\n+-+\n")).floor
    )


def test_a_mistake_in_quoted_text_has_the_files_own_place():
    (problem,) = parse_maze(Text("maze", "> ```\n> +--+?\n> ```\n")).problems
    assert (problem.line, problem.column) == (2, 7)


def test_widely_spaced_pellets_with_blanks_fit_a_compact_maze():
    assert key(written(MAZE, "", " "), written(PELLETS, "   ", " ")) == CLEAN


@pytest.mark.parametrize(
    ("maze", "margin"),
    [
        ("    +--+\n    |  |\n    +--+\n", "4 blank columns"),
        ("# Mine,,,\n,,,\n+,-,-,+\n|,,,|\n+,-,-,+\n", "1 blank row"),
    ],
)
@pytest.mark.parametrize("spots", ["pacman_start = At(0, 0)", "pacman_start = 1\n    goal = Goal(exit=At(1, 0))"])
def test_a_margin_that_moves_every_at_is_named(tmp_path, capsys, maze, margin, spots):
    (tmp_path / "maze.txt").write_text(maze)
    level = tmp_path / "mine.py"
    level.write_text(f"from pacman_nodes import *\nclass Mine(LevelNodes):\n    maze_file = 'maze.txt'\n    {spots}\n")
    assert main(["check", str(level)]) == 1
    assert f"the maze has a margin of {margin}," in capsys.readouterr().err.splitlines()[0]


def test_a_drawing_in_the_place_of_a_files_name():
    with pytest.raises(LevelError, match="maze_file is the name of a file, and not the drawing"):
        type("Mine", (LevelNodes,), {"maze_file": "+ - +", "pacman_start": 1})()


def test_utf_16_without_its_mark_is_refused_with_the_cure():
    with pytest.raises(LevelError, match="save it as UTF-8"):
        decode("+ - +".encode("utf-16-le"), "maze", LevelError)

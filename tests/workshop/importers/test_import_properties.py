"""What holds for any input: a sound level or a `LevelError`, and the source's own pellets and paths."""

import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_import_samples import read

from pacman_nodes import LevelError
from pacman_nodes.files.text import MOST_BYTES, Text, decode
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.geometry import DIRECTIONS, manhattan, step
from pacman_nodes.workshop.importers import FORMAT_NAMES, import_maze

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
ALPHABETS = ["XXX++..nPp-|=", "..++--||nNpPYHF12", "00++-| 37", "%%%.. oPG123", "###.. abxy", "###.. P-Gt_$%"]


@st.composite
def grids(draw, alphabet, ragged=False):
    """Rows of these symbols, often with a block of the first in which a home could fit."""
    random = draw(st.randoms(use_true_random=True))
    width, height = random.randint(2, 14), random.randint(2, 11)
    rows = [random.choices(alphabet, k=random.randint(0, width) if ragged else width) for _ in range(height)]
    if random.random() < 0.5:
        for row in rows[2:7]:
            row[2:10] = alphabet[0] * len(row[2:10])
    return ["".join(row) for row in rows]


@st.composite
def near_mazes(draw):
    rows = draw(grids(draw(st.sampled_from(ALPHABETS)), ragged=draw(st.booleans())))
    gap = draw(st.sampled_from(["", "", " ", ",", "\t"]))
    return "\n".join(gap.join(row) for row in rows).encode()


@seeded
@given(
    st.binary() | near_mazes(), st.none() | st.binary() | st.just(b"ppp\npPp"), st.sampled_from([None, *FORMAT_NAMES])
)
def test_any_bytes_give_a_sound_level_or_a_level_error(maze, pellets, format_name):
    try:
        texts = decode(maze, "maze", LevelError), decode(pellets, "pellets", LevelError) if pellets else None
        draft = import_maze(*texts, format_name).draft
    except LevelError as error:
        assert error.problems
    else:
        assert board_of(draft.level()).pellets == draft.pellets


@seeded
@given(grids("#....  G"))
def test_every_pellet_that_a_flood_reaches_is_kept_in_its_place(rows):
    rows[0] = "P" + rows[0][1:]
    rows = [row[:-1] + row[-1].replace(" ", ".") for row in rows]
    symbols = {(col, row): symbol for row, line in enumerate(rows) for col, symbol in enumerate(line)}
    flood = [(0, 0)]
    for tile in flood:
        around = ((col % len(rows[0]), row % len(rows)) for col, row in (step(tile, way) for way in DIRECTIONS))
        flood += {other for other in around if symbols[other] != "#" and other not in flood}
    reached = {tile for tile in flood if symbols[tile] == "."}
    if reached:
        assert read("\n".join(rows), format_name="ascii").draft.pellets == reached


@seeded
@given(grids("X+++...."))
def test_an_import_joins_only_what_the_tutorial_joins_and_starts_pacman_clear_of_ghosts(rows):
    try:
        draft = import_maze(Text("maze", "\n".join(map(" ".join, rows))), format_name="pacmancode").draft
    except LevelError:
        return
    layout = draft.layout()

    def meets_node(tile, way):
        while 0 <= tile[1] < len(rows) and 0 <= tile[0] < len(rows[0]) and rows[tile[1]][tile[0]] != "X":
            if rows[tile[1]][tile[0]] == "+":
                return True
            tile = step(tile, way)
        return False

    for first, second, way in layout.links:
        assert meets_node(layout.nodes[first], way.opposite)
        assert meets_node(layout.nodes[second], way)
    board = board_of(draft.level())
    assert all(manhattan(ghost.start.position, board.start.position) > 1 for ghost in board.ghosts.values())


@pytest.mark.parametrize("unit", ["#", "#.\n", "\n", " ", "+ ", "a", "1 ", "%,", "word #\n", "#" * 4000 + "\n"])
def test_the_largest_files_are_answered_quickly(unit):
    text = Text("maze", unit * (MOST_BYTES // len(unit)))
    started = time.process_time()
    for format_name in (None, *FORMAT_NAMES):
        with suppress(LevelError):
            import_maze(text, format_name=format_name)
    assert time.process_time() - started < 10


def test_the_largest_maze_is_read():
    rows = ["%" * 256, *["%" + "." * 254 + "%", "%." + "%" * 253 + "%"] * 127, "%" * 256]
    assert len(import_maze(Text("maze", "\n".join(rows))).draft.pellets) == 127 * 255

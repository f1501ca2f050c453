"""Where an imported maze gets its home, its ghosts and Pac-Man."""

import pytest
from test_import_samples import drawn, notes, read

from pacman_nodes import Direction
from pacman_nodes.loading.builder import board_of


def framed(inside):
    """A corridor around these rows, and a second below, where a start is far from a home."""
    width = len(inside[0])
    rows = ["." * (width + 2), *(f".{row}." for row in inside), "." * (width + 2), "." + "#" * width + "."]
    return "".join(f"#{row}#\n" for row in ["#" * (width + 2), *rows, "." * (width + 2), "#" * (width + 2)])


def with_symbol(maze, tile, symbol):
    rows = [list(row) for row in maze.splitlines()]
    rows[tile[1]][tile[0]] = symbol
    return "".join("".join(row) + "\n" for row in rows)


PEN = framed(["###--###", "#      #", "# GG   #", "#      #", "########"])


def test_a_pen_of_the_right_size_becomes_the_home_of_as_many_ghosts_as_it_held():
    imported = read(with_symbol(PEN, (5, 9), "P"))
    board = board_of(imported.draft.level())
    assert (board.home.entrance, list(board.ghosts)) == ((5.5, 1), ["blinky", "pinky"])
    assert "left out" not in notes(imported)


def test_no_home_is_built_where_blinky_would_start_beside_pacman():
    draft = read(with_symbol(PEN, (5, 1), "P")).draft
    assert (draft.home_entrance, set(draft.ghost_starts.values())) == ((), {(4, 4), (5, 4)})


def test_ghosts_in_a_pen_too_small_for_a_home_start_in_it():
    imported = read(framed(["#-#", "#G#", "###"]))
    assert imported.draft.ghost_starts == {"blinky": (3, 3)}
    assert "maze.txt:3:4: opened this door" in notes(imported)


def test_a_free_block_seven_wide_becomes_the_home():
    imported = read(with_symbol(framed(["#" * 7] * 5), (1, 1), "G"))
    assert board_of(imported.draft.level()).home.entrance == (5, 1)
    assert "put the ghosts' home in the free block" in notes(imported)


def test_a_file_that_could_mark_ghosts_and_has_none_gets_none():
    assert not board_of(read(framed(["#" * 8] * 5)).draft.level()).ghosts


def test_ghosts_are_not_moved_to_a_block_outside_the_maze():
    draft = read("#P.........G#\n" + "#############\n" * 6).draft
    assert (draft.home_entrance, draft.ghost_starts) == ((), {"blinky": (11, 0)})


@pytest.mark.parametrize(
    ("top", "wall", "entrance"), [("+...........+", "XXXXX==XXXX", (7.5, 1)), ("npppppppppHpn", "." * 11, (6, 1))]
)
def test_the_home_is_where_the_tutorials_put_it(top, wall, entrance):
    nothing, side, corner = ("X", ".", "+") if "=" in wall else (".", "p", "n")
    rows = [nothing * 13, top, side + wall + side, *[side + nothing * 11 + side] * 4, corner + side * 11 + corner]
    imported = read(drawn("/".join(nothing + row + nothing for row in [*rows, nothing * 13]), " "))
    board = board_of(imported.draft.level())
    assert (board.home.entrance, len(board.ghosts)) == (entrance, 4)
    assert "free block" not in notes(imported)


def test_a_node_added_for_the_home_joins_nothing_that_the_file_kept_apart():
    rows = ["+--+.......", "|..|.......", "|..++++....", "+----------+", *["|..........|"] * 5, "+----------+"]
    draft = read(drawn("/".join(rows)), "pp").draft
    assert draft.home_entrance
    assert all(draft.floor[col, 3] == "-" for col in range(3, 7))


def test_ghosts_that_are_walled_in_or_too_many_are_reported():
    imported = read(drawn("%%%%%%%%%%%%/%G%P..GGGGG%/%%%%%%%%%%%%"))
    assert sorted(imported.draft.ghost_starts.values()) == [(col, 1) for col in range(6, 10)]
    assert "maze.txt:2:2: left out 1 ghost that Pac-Man cannot reach" in notes(imported)
    assert "maze.txt:2:11: left out 1 ghost; a level has four at most" in notes(imported)


def test_a_format_without_ghosts_gets_some_far_from_pacman():
    imported = read(drawn("Y" + "p" * 20 + "n", " "))
    assert imported.draft.ghost_starts == {"blinky": (21, 0)}
    assert "invented" in notes(imported)


def test_a_missing_start_is_put_far_from_the_ghosts():
    imported = read(drawn("%%%%%%%%%%%/%G.......G%/%%%%%%%%%%%"))
    assert imported.draft.pacman_start == ((5, 1),)
    assert "no start for Pac-Man" in notes(imported)


def test_an_invented_start_is_never_beside_a_ghost():
    imported = read(drawn("%%%%%/%G.G%/%%%%%"))
    assert (imported.draft.pacman_start, imported.draft.ghost_starts) == (((1, 1),), {"blinky": (3, 1)})


def test_the_home_is_not_entered_from_a_portal_that_leads_down():
    maze = drawn("/".join([".....+.....", "Ypppp1ppppn", *["p.........p"] * 5, "npppp1ppppn"]), " ")
    imported = read(maze)
    assert imported.draft.portals[0][0] == ((5, 1), Direction.DOWN)
    assert imported.draft.home_entrance not in [(), ((5, 1),)]


def test_a_house_gets_ghosts_though_none_are_marked():
    draft = read(with_symbol(PEN.replace("G", " "), (5, 9), "P")).draft
    assert (bool(draft.home_entrance), len(draft.ghosts)) == (True, 4)


def test_ghosts_start_in_a_house_that_has_no_door():
    draft = read(with_symbol(framed(["### ####", "#      #", "#      #", "#      #", "########"]), (5, 9), "P")).draft
    assert len(draft.ghost_starts) == 4
    assert all(2 < col < 9 and 2 < row < 6 for col, row in draft.ghost_starts.values())

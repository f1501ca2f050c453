"""Every spelling of maze and pellet text gives the same level."""

import contextlib

import pytest
from helpers import draw_level
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacman_nodes import LevelError, load_level
from pacman_nodes.files.text import MOST_BYTES, Text, data_folder, decode
from pacman_nodes.loading.builder import board_of, build_level
from pacman_nodes.loading.discovery import level_from_text
from pacman_nodes.maze.text.layout import numbering_text, parse_maze, parse_pellets
from pacman_nodes.workshop.floor import Floor

# What sets cells apart, and what stands for nothing.
SPELLINGS = [
    *((between, nothing) for between in ("", " ") for nothing in ".0 "),
    *((between, nothing) for between in ("\t", ",", ";", ", ") for nothing in (".", "0", " ", "")),
    ("  ", "."),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
LINE_ENDS = ["\n", "\r\n", "\r"]
MAZE, PELLETS = (
    [line.split() for line in (data_folder() / name).read_text().splitlines()] for name in ("maze.txt", "pellets.txt")
)
CLASSIC = board_of(load_level(1))


def spell(rows, between, nothing, ragged=False, line_end="\n", encoding="utf-8", comments=False):
    lines = []
    for row in rows:
        cells = list(row)
        while ragged and cells and cells[-1] == ".":
            cells.pop()
        lines.append(between.join(nothing if cell == "." else cell for cell in cells))
        if comments:
            lines.append("# café, +-+; p\tp")
    return decode("".join(line + line_end for line in lines).encode(encoding), "text", LevelError)


def maze_of(content):
    layout = parse_maze(Text("maze", content))
    assert not layout.problems
    return layout


def assert_classic(maze, pellets):
    layout = parse_maze(maze)
    found = parse_pellets(pellets, layout)
    assert layout.problems + found.problems == ()
    assert (layout.nodes, layout.links) == (CLASSIC.layout.nodes, CLASSIC.layout.links)
    assert (found.plain, found.power) == (CLASSIC.pellets, CLASSIC.power_pellets)


@pytest.mark.parametrize("ragged", [False, True])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_level_one_in_each_spelling(spelling, ragged):
    assert_classic(spell(MAZE, *spelling, ragged), spell(PELLETS, *spelling, ragged))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_two_files_may_differ_in_spelling(spelling):
    numbered = Text("maze", numbering_text(CLASSIC.layout))
    assert_classic(numbered, spell(PELLETS, *spelling))
    assert_classic(spell(MAZE, *spelling), spell(PELLETS, " ", "."))


@pytest.mark.parametrize("line_end", LINE_ENDS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_line_ends_and_comments(encoding, line_end):
    assert_classic(*(spell(rows, " ", ".", False, line_end, encoding, comments=True) for rows in (MAZE, PELLETS)))


@st.composite
def drawings(draw):
    """A maze's floor and its pellets. One path runs sideways, without which two spellings can look alike."""
    tiles = draw(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=40))
    col, row = draw(st.tuples(st.integers(0, 5), st.integers(0, 7)))
    tiles |= {(col, row), (col + 1, row), (col + 2, row)}
    return Floor.of_tiles(tiles), draw(st.sets(st.sampled_from(sorted(tiles)), min_size=1))


def rows_of(symbols):
    return [[symbols.get((col, row), ".") for col in range(8)] for row in range(8)]


@settings(max_examples=200)
@given(drawings(), st.sampled_from(SPELLINGS), st.booleans(), st.sampled_from(LINE_ENDS), st.booleans())
def test_any_maze_in_any_spelling(drawing, spelling, ragged, line_end, on_a_copy):
    floor, pellets = drawing
    layout = parse_maze(spell(rows_of(floor), *spelling, ragged, line_end))
    symbols = (floor if on_a_copy else {}) | dict.fromkeys(pellets, "p")
    found = parse_pellets(spell(rows_of(symbols), *spelling, ragged, line_end), layout)
    assert (layout.floor, found.plain, layout.problems + found.problems) == (floor, pellets, ())


@settings(max_examples=200)
@given(drawings(), st.sampled_from(SPELLINGS[3:]), st.booleans(), st.sampled_from([1, 5, 95, 995]))
def test_numbers_stay_pinned_however_long_they_are(drawing, spelling, ragged, first):
    floor, _ = drawing
    nodes = dict(enumerate(sorted(tile for tile in floor if floor[tile] == "+"), first))
    layout = parse_maze(spell(rows_of(floor | {tile: str(n) for n, tile in nodes.items()}), *spelling, ragged))
    assert (layout.nodes, layout.floor, layout.problems) == (nodes, floor, ())
    again = maze_of(numbering_text(layout))
    assert (again.nodes, again.links) == (nodes, layout.links)


@pytest.mark.parametrize(
    ("content", "nodes"),
    [
        ("+,-,+\n|\n|\n|\n|\n+\n", {1: (0, 0), 2: (2, 0), 3: (0, 5)}),  # most rows need no comma
        ("\t\t+\n\t\t|\n\t\t+\n", {1: (2, 0), 2: (2, 2)}),
        ("100 - 101\n. . |\n. . 102", {100: (0, 0), 101: (2, 0), 102: (2, 2)}),  # in line by chance
        ("10   11\n|   |\n12   13\n", {10: (0, 0), 11: (2, 0), 12: (0, 2), 13: (2, 2)}),
        ('"+","-","+"\n"","","+"\n', {1: (0, 0), 2: (2, 0), 3: (2, 1)}),
        ("\n\n+ +\n", {1: (0, 2), 2: (1, 2)}),
        ("    . + - +\n    . . . +\n", {1: (1, 0), 2: (3, 0), 3: (3, 1)}),
        ("7 - + - 3\n| . . . |\n+ . . . +\n", {7: (0, 0), 8: (2, 0), 9: (0, 2), 3: (4, 0), 10: (4, 2)}),
    ],
)
def test_awkward_texts(content, nodes):
    assert maze_of(content).nodes == nodes


def test_nodes_that_touch_are_neighbours():
    assert [link[:2] for link in maze_of("++\n+.\n").links] == [(1, 2), (1, 3)]


@pytest.mark.parametrize(("maze", "pellets"), [("+---+", {(0, 0), (2, 0)}), ("+ - - - +", {(0, 0), (1, 0)})])
def test_pellets_that_fit_two_spellings_follow_their_maze(maze, pellets):
    assert parse_pellets(Text("pellets", "p p"), maze_of(maze)).plain == pellets


@pytest.mark.parametrize("title", ["My maze", "Level 10,,,", "--- Maze ---", "sep=,", "Map", "maze.txt"])
def test_a_title_is_skipped(title):
    assert maze_of(f"{title}\n+,-,+\n").nodes == {1: (0, 0), 2: (2, 0)}


def test_a_title_beside_a_blank_line_is_named():
    (problem,) = parse_maze(Text("maze", "My maze\n\n+ - +\n")).problems
    assert (problem.line, problem.message[:23]) == (1, "this looks like a title")


@pytest.mark.parametrize("row", [". . ab . .", "+ + ab + +", "1 - ab - 2", "0 0 ab 0 0", "+ + about"])
def test_a_slip_in_the_first_row_is_no_title(row):
    (problem,) = parse_maze(Text("maze", f"{row}\n+ - - - +\n")).problems
    assert (problem.line, problem.column, problem.message[:18]) == (1, 5, "unknown symbol 'ab")


@pytest.mark.parametrize("nothing", ". ")
def test_room_for_the_home_does_not_depend_on_padding(nothing):
    rows = [list("+--+...."), *[list("........")] * 5]
    texts = spell(rows, " ", nothing, ragged=nothing == " "), Text("pellets", "p")
    assert board_of(level_from_text(*texts, {"pacman_start": 1, "home_entrance": 2})).home.centre == (3, 3)


@pytest.mark.parametrize("between", ["", " ", ",", "\t"])
def test_the_limits(between):
    assert len(maze_of(between.join("+" * 256)).nodes) == len(maze_of("+\n" * 256 + "\n" * 9).nodes) == 256
    with pytest.raises(LevelError, match=rf"^maze:1:{256 * (1 + len(between)) + 1}: this row is too long.* 256 x 256"):
        maze_of(between.join("+" * 257))
    for rows in (257, 1000):
        with pytest.raises(LevelError, match=r"^maze:257:1: there are too many rows"):
            maze_of(f"+{between}+\n" * rows)


def test_input_past_the_limits_gets_one_message_and_no_more_reading():
    (problem,) = build_level(draw_level("x " * 300 + "\n" + "x x\n" * 100, "y", pacman_start=99)).problems
    assert "too long" in problem.message
    with pytest.raises(LevelError, match="larger than 2 MB"):
        decode(b"#" * (MOST_BYTES + 1), "maze", LevelError)


def test_a_number_that_could_not_be_read_back_is_not_given_out():
    (problem,) = parse_maze(Text("maze", "999999999 - +")).problems
    assert (problem.column, problem.message[:17]) == (13, "no number is left")


LOOKALIKES = st.text('+++--||..0129pP  \t,;"#\n\n\rxé\ufeff\x85\xa0²', max_size=60).map(str.encode)


@settings(max_examples=300)
@given(st.binary(max_size=40) | LOOKALIKES, st.binary(max_size=40) | LOOKALIKES)
@example(b"\xff\xfe+", b"\xfe\xff\xd8\x00")
@example(b"", b"")
@example(b"+ - " + b"9" * 5000, b"p")
def test_any_bytes_give_a_level_or_a_level_error(maze, pellets):
    # Not through build_level(), which would turn a crash of ours into a problem of the level's.
    with contextlib.suppress(LevelError):
        texts = decode(maze, "maze", LevelError), decode(pellets, "pellets", LevelError)
        parse_pellets(texts[1], parse_maze(texts[0]))
        level = level_from_text(*texts, {"pacman_start": 1, "ghost_starts": {"inky": 2}})
        assert not [problem for problem in build_level(level).problems if "Error" in problem.message]


BRIDGES = [row.split() for row in (". + + . . + .", "+ = = - - = +", ". | | . . | .", ". + + - - + .")]


@pytest.mark.parametrize("title", ["", "=== My maze ===\n", "= Level 2 =\n", "My maze\n=======\n", "====\nMy maze\n"])
@pytest.mark.parametrize("ragged", [False, True])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_bridges_in_each_spelling(spelling, ragged, title):
    pellets = [["p" if cell in "-|" else cell for cell in row] for row in BRIDGES]
    layout = maze_of(title + spell(BRIDGES, *spelling, ragged).content)
    found = parse_pellets(Text("pellets", title + spell(pellets, *spelling, ragged).content), layout)
    assert layout.bridges == {(1, 1), (2, 1), (5, 1)}
    assert (found.plain, found.problems) == ({(3, 1), (4, 1), (1, 2), (2, 2), (5, 2), (3, 3), (4, 3)}, ())


@pytest.mark.parametrize("spelling", [*SPELLINGS, ("   ", " ")])
def test_a_maze_whose_only_path_is_a_bridge(spelling):
    layout = maze_of(spell([".+.", "+=+", ".+."], *spelling).content)
    assert (layout.bridges, len(layout.links)) == ({(1, 1)}, 2)

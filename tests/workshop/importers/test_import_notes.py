"""Notes miss no uneven row, and point at the very symbol that they are about."""

import pytest
from test_import_grids import cells
from test_import_samples import read


def lines(rows, between, before="", after=""):
    return "".join(f"{before}{between.join(row)}{after}\n" for row in rows)


NUMBERS, WORDS = "123456", ("WALL", "DOT", "POWER", "EMPTY", "PACMAN", "GHOST")
# Each has one line before its rows.
FORMS = {
    "lists": lambda rows: f"map = [\n{lines(rows, ',', '  [', '],')}]",
    "flat": lambda rows: f"map = [\n{lines(rows, ', ', '  ', ',')}]",
    "strings": lambda rows: "map = [\n" + lines(rows, "", '  "', '",') + "]",
    "csv": lambda rows: f"\n{lines(rows, ', ', ' ')}",
    "spaced": lambda rows: f"\n{lines(rows, ' ')}",
    "compact": lambda rows: f"\n{lines(rows, '')}",
}
CASES = [(form, NUMBERS) for form in FORMS] + [(form, WORDS) for form in ("lists", "flat", "csv", "spaced")]


def uneven(text):
    return [(note.line, note.message.split(" where")[0]) for note in read(text).notes if "most have 17" in note.message]


@pytest.mark.parametrize(("form", "symbols"), CASES)
@pytest.mark.parametrize("length", [14, 16, 18])
def test_an_uneven_row_gets_a_note(form, symbols, length):
    rows = cells(*symbols)
    assert uneven(FORMS[form](rows)) == []
    rows[3] = [symbols[0], *[symbols[1]] * (length - 2), symbols[0]]
    assert uneven(FORMS[form](rows)) == [(5, f"this row has {length} cells")]


def test_a_long_row_does_not_hide_a_short_one_in_a_flat_list():
    rows = cells(*NUMBERS)
    rows[9].insert(1, rows[3].pop(1))
    assert uneven(FORMS["flat"](rows)) == [(5, "this row has 16 cells"), (11, "this row has 18 cells")]


def rewrapped(rows):
    flat = [symbol for row in rows for symbol in row]
    return FORMS["flat"]([flat[start : start + 26] for start in range(0, len(flat), 26)])


def one_string(rows):
    return f'\nmap = "{"".join(map("".join, rows))}"'


@pytest.mark.parametrize("write", [*FORMS.values(), rewrapped, one_string])
def test_a_note_points_at_its_symbol(write):
    rows = cells(*NUMBERS)
    rows[9][3] = "7"
    text = write(rows)
    note = next(note for note in read(text, legend="player=5 7").notes if "more player" in note.message)
    assert text.split("\n")[note.line - 1][note.column - 1] == "7"


LAIR = [
    "11111111111111111",
    "13000000100000031",
    "10110110101101101",
    "10000000000000001",
    "10110111211101101",
    "10000112221100001",
    "10110111111101101",
    "10000000000000001",
    "10111011111011101",
    "13000000000000031",
    "11111111111111111",
]


@pytest.mark.parametrize(
    "remark", ["// 1 - wall, 2 - ghost-lair", "const GHOST_HOUSE = 2;", "# 2: pen", "# 2: ghost corridor"]
)
def test_ghosts_start_in_what_the_file_calls_their_house(remark):
    imported = read(f"{remark}\n{FORMS['flat'](LAIR)}")
    assert set(imported.draft.ghost_starts.values()) == {(8, 4), (7, 5), (8, 5), (9, 5)}
    assert "spawn=2" in imported.options


def test_numbers_in_a_legend_are_spaced():
    assert "floor=4 6" in read(FORMS["lists"](cells(*NUMBERS)), legend="floor=4 6").options


def test_a_short_row_of_nodes_is_named_and_costs_only_its_paths():
    maze = "+ - + - +\n| . | . |\n+ - + - +\n| | . |\n+ - + - +\n"
    assert any(note.line == 4 and "a cell short" in note.message for note in read(maze, ". p").notes)

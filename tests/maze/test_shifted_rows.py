"""A row that has lost or gained a cell is named before the loose ends that it causes."""

import pytest

from pacman_nodes import LevelError, load_level

ROWS = [
    "+ - - - + - - - + - - - +",
    "| . . . | . . . | . . . |",
    "| . . . | . . . | . . . |",
    "+ - - - = - - - + - - - +",
    "| . . . | . . . | . . . |",
    "| . . . | . . . | . . . |",
    "+ - - - + - - - + - - - +",
]


def problems(tmp_path, changes, respell=str):
    rows = [changes.get(line, row) for line, row in enumerate(ROWS, 1)]
    (tmp_path / "m.txt").write_text(respell("\n".join(rows)))
    (tmp_path / "mine.py").write_text(
        'from pacman_nodes import LevelNodes\nclass Mine(LevelNodes):\n    maze_file = "m.txt"\n    pacman_start = 1\n'
    )
    with pytest.raises(LevelError) as error:
        load_level(tmp_path / "mine.py")
    return [(problem.line, problem.message.partition(";")[0]) for problem in error.value.problems]


@pytest.mark.parametrize(("old", "new"), [("", ""), (" ", ""), (" ", ","), (".", " ")])
@pytest.mark.parametrize(
    ("line", "row", "length"),
    [
        (2, "| . . | . . . | . . . |", "short"),
        (3, "| . . . | . . . . | . . . |", "long"),
        (1, "+ - - + - - - + - - - +", "short"),
        (4, "+ - - = - - - + - - - +", "short"),
        (7, "+ - - - - + - - - + - - - +", "long"),
    ],
)
def test_the_row_is_named_first(tmp_path, line, row, length, old, new):
    found = problems(tmp_path, {line: row}, lambda text: text.replace(old, new))
    assert found[0] == (line, f"this row seems a cell {length}")
    assert not any("seems" in message for _, message in found[1:])


def test_two_such_rows_are_both_named(tmp_path):
    found = problems(tmp_path, {2: "| . . | . . . | . . . |", 6: "| . . . . | . . . | . . . |"})
    assert found[:2] == [(2, "this row seems a cell short"), (6, "this row seems a cell long")]


@pytest.mark.parametrize("row", ["| . . . . . . . | . . . |", "| . . . | . . . | . . .", "| . . | . . . . | . . . |"])
def test_other_mistakes_are_not_blamed_on_a_rows_length(tmp_path, row):
    assert not any("seems" in message for _, message in problems(tmp_path, {2: row}))

"""The `new` command."""

import re

import pytest

from pacman_nodes import load_level
from pacman_nodes.cli import main
from pacman_nodes.loading.builder import board_of


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_starter_has_one_of_everything(capsys):
    assert main(["new", "first"]) == 0
    out, err = capsys.readouterr()
    assert out.split() == ["first.py", "first_maze.txt", "first_pellets.txt"]
    assert "pacman-nodes play first.py" in err
    board = board_of(load_level("first.py"))
    assert board.home
    assert (len(board.attributes.portals), len(board.power_pellets), len(board.attributes.ghost_one_way)) == (1, 4, 2)


@pytest.mark.parametrize(
    ("name", "file", "class_name"),
    [
        ("my-level", "my-level.py", "MyLevelNodes"),
        ("2nd", "2nd.py", "Maze2ndNodes"),
        ("class", "class.py", "ClassNodes"),
        ("café", "café.py", "CaféNodes"),
        ("cafe\N{COMBINING ACUTE ACCENT}", "café.py", "CaféNodes"),
        ("हिन्दी", "हिन्दी.py", "हिन्दीNodes"),
        ("level", "level.py", "MazeLevelNodes"),
        ("two words.py", "two words.py", "TwoWordsNodes"),
    ],
)
def test_awkward_names_give_a_valid_class(name, file, class_name):
    assert main(["new", name]) == 0
    assert load_level(file).__name__ == class_name


@pytest.mark.parametrize(
    ("name", "advice"),
    [("", "letters"), ("../up", "-o chooses"), ("_hidden", "beginning"), ("x" * 61, "60"), ("NUL", "Windows")],
)
def test_impossible_names_get_advice(name, advice, tmp_path, capsys):
    assert main(["new", name]) == 1
    assert advice in capsys.readouterr().err
    assert not contents(tmp_path)


def test_nothing_is_overwritten_without_force(tmp_path, capsys):
    (tmp_path / "mine_pellets.txt").write_text("precious")
    assert main(["new", "mine"]) == 1
    assert "--force" in capsys.readouterr().err
    assert contents(tmp_path) == {"mine_pellets.txt": b"precious"}
    assert main(["new", "mine", "--force"]) == 0
    load_level("mine.py")


def test_the_output_must_be_a_folder(tmp_path, capsys):
    (tmp_path / "notes").touch()
    assert main(["new", "mine", "-o", "notes/levels"]) == 1
    assert "choose a folder" in capsys.readouterr().err


def test_a_chosen_seed_is_told_and_makes_the_maze_again(tmp_path, capsys):
    assert main(["new", "maze", "--generate", "-o", "one"]) == 0
    seed = re.search(r"seed (\d+)", capsys.readouterr().err)[1]
    assert f"--seed {seed} --size 28x31" in (tmp_path / "one" / "maze.py").read_text()
    assert main(["new", "maze", "--generate", "--seed", seed, "-o", "other"]) == 0
    assert contents(tmp_path / "one") == contents(tmp_path / "other")


@pytest.mark.parametrize("seed", ["0", "-3"])
def test_the_seed_and_size_are_obeyed(seed, tmp_path):
    assert main(["new", "maze", "--generate", "--seed", seed, "--size", "33x20"]) == 0
    level = load_level("maze.py")
    grid = board_of(level).layout.grid
    assert (grid.width, grid.height) == (33, 20)
    assert f"--seed {seed} " in (tmp_path / "maze.py").read_text()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--size 28x31", "add --generate"),
        ("--seed 0", "add --generate"),
        ("--generate --size 28", "such as 28x31"),
        ("--generate --size 5x31", "from 18 to 256"),
        ("--generate --size 28x257", "from 18 to 256"),
    ],
)
def test_a_wrong_call_exits_with_2(options, advice, tmp_path, capsys):
    with pytest.raises(SystemExit) as stop:
        main(["new", "maze", *options.split()])
    assert stop.value.code == 2
    assert advice in capsys.readouterr().err
    assert not contents(tmp_path)

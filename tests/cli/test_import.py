"""`pacman-nodes import` as a user runs it."""

import shlex
from pathlib import Path

import pytest

from pacman_nodes import load_level
from pacman_nodes.cli import main

MAZE = "%%%%%%%%\n%P..oG%.\n%%%%%%%%\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return sorted(path.name for path in Path().iterdir())


def test_it_writes_a_level_and_reports_on_stderr(capsys):
    Path("tiny.lay").write_text(MAZE)
    assert main(["import", "tiny.lay", "-o", "out"]) == 0
    out, err = capsys.readouterr()
    assert [Path(line).name for line in out.splitlines()] == ["tiny.py", "tiny_maze.txt", "tiny_pellets.txt"]
    assert "tiny.lay:2:8: left out 1 pellet" in err
    assert "pacman-nodes play" in err
    level = load_level("out/tiny.py")()
    assert (level.pellets, level.power_pellets, level.ghosts) == ({(2, 1), (3, 1)}, {(4, 1)}, ("blinky",))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("my maze (2).v1.txt", "my_maze_2_v1"),
        ("_.lay", "imported"),
        ("-2nd-.lay", "2nd"),
        ("(aux).lay", "aux_level"),
        ("x" * 90, "x" * 50),
    ],
)
def test_any_file_name_gives_a_valid_name(source, name):
    Path(source).write_text(MAZE)
    assert main(["import", f"./{source}"]) == 0
    assert load_level(f"{name}.py")().pellets


def test_a_level_is_overwritten_only_with_force():
    Path("tiny.lay").write_text(MAZE)
    Path("tiny.py").write_text("mine")
    assert main(["import", "tiny.lay"]) == 1
    assert Path("tiny.py").read_text() == "mine"
    assert main(["import", "tiny.lay", "--force"]) == 0


def test_a_source_is_not_overwritten_even_with_force(capsys):
    Path("a.txt").write_text("+--+\n")
    Path("a_pellets.txt").write_text("pppp\n")
    command = ["import", "a.txt", "--pellets", "a_pellets.txt", "--force"]
    assert main([*command, "--name", "a"]) == 1
    assert "would overwrite this source" in capsys.readouterr().err
    assert files() == ["a.txt", "a_pellets.txt"]
    assert main(command) == 0
    assert "a_level.py" in files()
    assert Path("a_pellets.txt").read_text() == "pppp\n"


@pytest.mark.parametrize(
    "content", [b"%%%%%\n%P%.%\n%%%%%\n", b"Shopping list\n", bytes(range(256)), b"\x89PNG\r\n\x1a\n"]
)
def test_a_refused_file_writes_nothing(content, capsys):
    Path("in.txt").write_bytes(content)
    assert main(["import", "in.txt", "-o", "out"]) == 1
    assert capsys.readouterr().err.startswith("in.txt:")
    assert files() == ["in.txt"]


def test_legends_add_up():
    Path("in.txt").write_text("#####\n#o.X#\n#####\n")
    assert main(["import", "in.txt", "--legend", "player=o", "--legend", "power=X"]) == 0
    assert load_level("in.py")().power_pellets == {(3, 1)}


@pytest.mark.parametrize("option", [["--legend", "colour=X"], ["--format", "tiled"]])
def test_a_wrong_call_exits_with_2(option):
    with pytest.raises(SystemExit) as caught:
        main(["import", "in.txt", *option])
    assert caught.value.code == 2


ROOM = ["1111111", "1322231", "1212121", "1222221", "1212121", "1322231", "1111111"]
HALL = ["111111111", "132222231", "121121121", "122222221", "121121121", "132222231", "111111111"]
TWO = "".join(f"{name} = {[list(map(int, row)) for row in rows]}\n" for name, rows in (("room", ROOM), ("hall", HALL)))


def test_the_first_of_several_mazes_is_taken_and_all_are_listed(capsys):
    Path("game.js").write_text(TWO)
    assert main(["import", "game.js"]) == 0
    err = capsys.readouterr().err
    assert "1  room: 7x7, at line 1 (taken)\n   2  hall: 9x7, at line 2\n" in err
    assert "##o . . . o ##\n" in err
    assert len(load_level("game.py")().pellets) == 17


@pytest.mark.parametrize("which", ["2", "Hall"])
def test_which_takes_a_number_or_a_name(which):
    Path("game.js").write_text(TWO)
    assert main(["import", "game.js", "--which", which]) == 0
    assert len(load_level("game_2.py")().pellets) == 23


def test_a_wrong_which_lists_the_mazes(capsys):
    Path("game.js").write_text(TWO)
    assert main(["import", "game.js", "--which", "3"]) == 1
    assert "no maze '3'; the file has 2 mazes:\n   1  room" in capsys.readouterr().err


def test_all_goes_on_past_a_maze_that_cannot_be_written():
    Path("game.js").write_text(TWO)
    Path("game_1.py").write_text("mine")
    assert main(["import", "game.js", "--all"]) == 1
    assert Path("game_1.py").read_text() == "mine"
    assert len(load_level("game_2.py")().pellets) == 23


def test_the_source_of_a_python_game_is_neither_run_nor_overwritten():
    source = f"open('ran', 'w')\n{TWO}"
    Path("game.py").write_text(source)
    assert main(["import", "game.py", "--force"]) == 0
    assert files() == ["game.py", "game_level.py", "game_level_maze.txt", "game_level_pellets.txt"]
    assert Path("game.py").read_text() == source


@pytest.mark.parametrize("options", [[], ["--legend", "power=o"], ["--name", "mine", "-o", "my levels"], ["--all"]])
def test_the_advice_on_a_misread_symbol_is_a_whole_command(options, capsys, monkeypatch):
    monkeypatch.setattr("pacman_nodes.cli.import_.quote", shlex.quote)
    monkeypatch.setattr("pacman_nodes.workshop.importers.legend.quote", shlex.quote)
    Path("-two.lay").write_text(f"{MAZE}\n\n{MAZE}")
    assert main(["import", "./-two.lay", *options]) == 0
    out, err = capsys.readouterr()
    advice = [line for line in err.splitlines() if "pacman-nodes import" in line][-1]
    assert main(shlex.split(advice.replace("power=o", "pellet=o"))[1:]) == 0
    written = capsys.readouterr().out.splitlines()
    assert written == out.splitlines()[-3:]
    assert not load_level(written[0])().power_pellets

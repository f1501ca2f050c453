"""A bot works as any script does, and no game depends on an earlier one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import dedent, run_command

from pacman_nodes.cli import main

LEVEL = "from pacman_nodes import *\nclass Line(LevelNodes):\n    maze_file = 'line.txt'\n    pacman_start = 1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bots").mkdir()
    Path("line.txt").write_text("1 - - 2 - - 3\n")
    Path("line.py").write_text(LEVEL)


def cleared_by(source, jobs):
    Path("bots/mine.py").write_text(dedent(source))
    subprocess.run([sys.executable, "bots/mine.py"], check=True)
    result = run_command("playtest", "line.py", "--bot", "bots/mine.py:play", "--games", 2, "--jobs", jobs, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["cleared"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_imports_while_it_plays_and_unpickles_its_own_class(jobs):
    Path("bots/ways.py").write_text("from pacman_nodes import Direction\nWAY = Direction.RIGHT\n")
    source = """
        import pickle

        class Policy:
            def way(self):
                import ways
                return ways.WAY

        def play(game):
            with open("policy.pickle", "rb") as file:
                return pickle.load(file).way()

        if __name__ == "__main__":
            with open("policy.pickle", "wb") as file:
                pickle.dump(Policy(), file)
        """
    assert cleared_by(source, jobs) == 2


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("method", ["spawn", None])
def test_a_bot_starts_a_process_pool(method, jobs):
    source = f"""
        import multiprocessing
        from pacman_nodes import Direction

        def think(name):
            return Direction[name]

        def play(game):
            if game.tick == 0:
                with multiprocessing.get_context({method!r}).Pool(1) as pool:
                    play.way = pool.apply(think, ["RIGHT"])
            return play.way
        """
    assert cleared_by(source, jobs) == 2


def test_a_library_installed_for_the_user_is_not_blamed():
    library = Path(".local/lib/site-packages").absolute()
    library.mkdir(parents=True)
    (library / "brain.py").write_text("def think():\n    return 1 / 0\n")
    Path("bots/mine.py").write_text("import brain\ndef play(game):\n    return brain.think()\n")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(library), *sys.path])}
    result = run_command("playtest", "line.py", "--bot", "bots/mine.py:play", "--games", 1, env=environment)
    assert result.stderr.startswith(f"{Path('bots/mine.py')}:3:")


def rows_of(level):
    assert main(["playtest", level, "--games", "4", "--jobs", "1", "--rows", "rows.jsonl"]) == 0
    return [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]


def test_each_game_runs_the_levels_file_anew():
    counting = "door = Gate([(2, 3)], open_when=lambda game, calls=[]: calls.append(1) or len(calls) > 200)"
    Path("line.py").write_text(f"{LEVEL}    {counting}\n")
    assert all(row["seconds"] > 200 / 60 for row in rows_of("line.py"))


def test_the_good_bot_knows_who_can_meet_him_beyond_a_portal():
    rows = ["+ - - + - - + . . + - - + - - +", "| . . | . . | . . | . . | . . |"]
    Path("line.txt").write_text("\n".join([*rows, *rows, rows[0]]))
    more = "    portals = ((At(6, 2), At(9, 2)),)\n    sue = Ghost(start=At(15, 0), speed=70)\n"
    Path("line.py").write_text(LEVEL.replace("= 1", "= At(3, 4)") + more)
    assert [row["outcome"] for row in rows_of("line.py")] == ["cleared"] * 4

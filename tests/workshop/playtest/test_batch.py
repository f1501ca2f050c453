import re
from pathlib import Path

import pytest

from pacman_nodes import Direction, Game
from pacman_nodes.files.problems import InputError
from pacman_nodes.workshop.playtest.batch import PlaytestSetup, run_playtest

MANUAL = Path(__file__).parents[3] / "docs" / "bots.md"


@pytest.fixture
def play(tmp_path):
    def play(source, games, jobs=1, level="1", **options):
        (tmp_path / "bot.py").write_text(source)
        setup = PlaytestSetup(str(level), bots=(f"{tmp_path / 'bot.py'}:play",), **options)
        return list(run_playtest(setup, range(games), jobs))

    return play


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("code", ["while True: pass", "time.sleep(600)", "while True: game.copy().step()"])
def test_a_bot_that_never_returns_is_stopped_at_its_line(play, code, jobs):
    with pytest.raises(InputError, match=r"bot.py:4:\d+: stopped here after 0.3 s.* \(seed 0, tick 70\)"):
        play(f"import time\ndef play(game):\n    if game.tick == 70:\n        {code}", 2, jobs, bot_seconds=0.3)


def test_so_is_a_bots_file_that_never_finishes(play, monkeypatch):
    monkeypatch.setattr("pacman_nodes.workshop.playtest.user_bots.LOAD_SECONDS", 0.3)
    with pytest.raises(InputError, match=r"bot.py:2:\d+: stopped here"):
        play("\nwhile True: pass", 1, bot_seconds=0.3)


def test_the_limit_is_for_one_call_and_not_for_the_game(play):
    source = "import time\ndef play(game):\n    if game.tick < 10: time.sleep(0.06)"
    assert play(source, 1, bot_seconds=0.3)[0].ending == "lost"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "arcade"])
def test_the_games_of_a_bot_without_chance_differ_by_seed(play, difficulty, tmp_path):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "short.yaml").write_text("lives: 1")
    outcomes = play(source, 6, difficulty=difficulty, rules=str(tmp_path / "short.yaml"))
    assert len({(outcome.score, outcome.ticks) for outcome in outcomes}) >= 5
    assert len({outcome.score for outcome in outcomes}) >= 3


def test_without_ghosts_a_bot_plays_exactly_the_keys_that_it_says(play, tmp_path):
    level = tmp_path / "ring.py"
    (tmp_path / "maze.txt").write_text("1 - - 2\n| . . |\n3 - - 4\n")
    level.write_text(
        "from pacman_nodes import LevelNodes\nclass Ring(LevelNodes):\n"
        "    maze_file = 'maze.txt'\n    pacman_start = 3\n    ghosts = ()"
    )
    game, ticks = Game(levels=[level]), 0
    while game.pellets_left:
        ticks += game.playing
        game.step(list(Direction)[-(game.tick // 25) % 4])
    source = "from pacman_nodes import Direction\ndef play(game): return list(Direction)[-(game.tick // 25) % 4]"
    assert {(outcome.ending, outcome.ticks) for outcome in play(source, 5, level=level)} == {("cleared", ticks)}

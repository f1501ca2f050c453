import re
from pathlib import Path

import pytest

from pacman_nodes.files.problems import InputError
from pacman_nodes.workshop.playtest.batch import PlaytestSetup, run_playtest

MANUAL = Path(__file__).parents[3] / "docs" / "bots.md"


@pytest.fixture
def play(tmp_path):
    def play(source, games, jobs=1, **options):
        (tmp_path / "bot.py").write_text(source)
        return list(run_playtest(PlaytestSetup("1", bot=f"{tmp_path / 'bot.py'}:play", **options), range(games), jobs))

    return play


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("code", ["while True: pass", "time.sleep(600)", "while True: game.copy().step()"])
def test_a_bot_that_never_returns_is_stopped_at_its_line(play, code, jobs):
    with pytest.raises(InputError, match=r"bot.py:4:\d+: stopped here after 0.3 s.* \(seed 0, tick 70\)"):
        play(f"import time\ndef play(game):\n    if game.tick == 70:\n        {code}", 2, jobs, bot_seconds=0.3)


def test_so_is_a_bots_file_that_never_finishes(play):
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

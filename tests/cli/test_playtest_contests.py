import json
import re
from pathlib import Path

import pytest
from helpers import dedent

from pacman_nodes.cli import main
from pacman_nodes.workshop.playtest.reports import mean_interval, share_interval

MANUAL = Path(__file__).parents[2] / "docs" / "bots.md"
LEVEL = """
    from pacman_nodes import LevelNodes
    class Small(LevelNodes):
        maze_file = "maze.txt"
        pacman_start = 5
        ghost_starts = {"blinky": 3}
        ghosts = ("blinky",)
    """
BOTS = """
    import os, time
    from pacman_nodes import Direction
    def idle(game): pass
    def left(game): return Direction.LEFT
    def raises(game): return 1 / 0 if game.score >= 30 else Direction.LEFT
    def loops(game):
        while True: pass
    def slow(game):
        began = time.thread_time()
        while time.thread_time() < began + 0.04: pass
    def exits(game): os._exit(3)
    def babbles(game): return "up"
    """


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text("1 - - 2 - - 3\n| . . | . . |\n| . . | . . |\n4 - - 5 - - 6\n")
    Path("small.py").write_text(dedent(LEVEL))
    Path("bots.py").write_text(dedent(BOTS))


@pytest.fixture
def contest(capfd):
    def contest(bots, options="--json"):
        named = [f"--bot={bot}" for bot in bots.split()]
        assert (
            main(["playtest", "small.py", "--games=3", "--jobs=1", "--difficulty=easy", *named, *options.split()]) == 0
        )
        out = capfd.readouterr().out
        return json.loads(out) if "--json" in options else out

    return contest


def read_rows():
    return [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]


def test_bots_are_ranked_and_equals_share_a_place(contest):
    standings = contest("bots.py:babbles bots.py:left good bots.py:left")["bots"]
    assert [(one["rank"], one["bot"]) for one in standings] == [
        (1, "good"),
        (2, "bots.py:left"),
        (2, "bots.py:left"),
        (4, "bots.py:babbles"),
    ]
    page = MANUAL.read_text("utf-8")
    assert [key for key in standings[0] if f"`{key}`" not in page] == []


def test_a_users_bot_plays_the_same_games_alone_and_in_a_contest_whatever_the_jobs(contest):
    alone = contest("bots.py:left")
    together = contest("good bots.py:left")
    assert together == contest("good bots.py:left", "--json --jobs=2")
    assert alone.items() < together["bots"][1].items()


def test_the_table(contest):
    title, headings, first, second, note = contest("bots.py:raises good", "").splitlines()
    assert title == "3 games each of level small.py on easy, with the same seeds"
    assert re.fullmatch(r" +1  good +100% +44% to 100% +\d+ +\d+ to \d+ +[\d.]+ +0", first)
    assert " ".join(second.split()) == "2 bots.py:raises 0% 0% to 56% 30 30 to 30 0.00 3"
    assert len(headings) == len(first) == len(second)
    assert re.match(r"bots.py:raises lost 3 games by an error, first: bots.py:5:\d+: ZeroDivisionError", note)


def test_rows_have_each_game_and_add_up_to_the_summary(contest):
    summary = contest("random", "--json --rows=rows.jsonl --seed=7")
    rows = read_rows()
    assert [row["seed"] for row in rows] == [7, 8, 9]
    assert sum(row["deaths"] for row in rows) == summary["deaths"]
    assert sum(row["outcome"] == "lost" for row in rows) == summary["lost"]
    assert sum(row["score"] for row in rows) / 3 == pytest.approx(summary["mean_score"], abs=0.1)
    assert sum(row["seconds"] for row in rows) / 3 == pytest.approx(summary["mean_seconds"], abs=0.1)


@pytest.mark.parametrize(
    ("bot", "error"),
    [
        ("bots.py:raises", "ZeroDivisionError"),
        ("bots.py:loops", "stopped here after 0.02 s"),
        ("bots.py:slow", "slow took over 0.02 s|stopped here after 0.02 s"),
        ("bots.py:exits", "its process ended"),
        ("bots.py:babbles", "returned 'up'"),
        ("bots.py:absent", "there is no function"),
        ("broken.py:play", "SyntaxError"),
    ],
)
def test_a_bot_that_fails_loses_that_game_and_the_others_go_on(contest, bot, error):
    Path("broken.py").write_text("def play(")
    contest(f"{bot} good", "--games=2 --bot-seconds=0.02 --rows=rows.jsonl")
    rows = read_rows()
    expected = [(bot, 0, "lost"), ("good", 0, "cleared"), (bot, 1, "lost"), ("good", 1, "cleared")]
    assert [(row["bot"], row["seed"], row["outcome"]) for row in rows] == expected
    assert all(re.search(error, row["error"]) for row in rows[::2])


def test_a_short_limit_spares_quick_calls_and_the_loading_of_the_file(contest):
    Path("busy.py").write_text("import time\ntime.sleep(0.2)\ndef play(game): sum(range(20_000))")
    assert contest("busy.py:play", "--json --games=1 --bot-seconds=0.05")["lost"] == 1


def test_a_levels_own_mistake_ends_a_contest(capfd):
    source = (
        dedent(LEVEL).replace("import LevelNodes", "import *") + "    door = Gate([(1, 2)], open_when=lambda g: 1 / 0)"
    )
    Path("small.py").write_text(source)
    assert main(["playtest", "small.py", "--jobs=1", "--bot=bots.py:idle", "--bot=good"]) == 1
    assert "small.py:7" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--bot=godo", "is not good, human, random"),
        ("--bot=no.py:play", "no such file"),
        ("--rows=no/rows", "no folder no"),
    ],
)
def test_a_slip_in_the_command_is_refused_before_any_game(capsys, option, message):
    assert main(["playtest", "1", "--bot=good", "--bot=random", option]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_limit_must_be_a_time(seconds):
    with pytest.raises(SystemExit, match="2"):
        main(["playtest", "1", f"--bot-seconds={seconds}"])


def test_the_heat_map_has_a_panel_for_each_bot_in_the_order_of_the_table(contest):
    import pygame

    contest("random good", "--heatmap=both.png")
    both = pygame.image.load("both.png")
    for column, bot in enumerate(["good", "random"]):
        contest(bot, "--heatmap=one.png")
        one = pygame.image.load("one.png")
        panel = both.subsurface((column * one.width, both.height - one.height), one.size)
        assert pygame.image.tobytes(panel, "RGB") == pygame.image.tobytes(one, "RGB")


def test_intervals_have_the_textbook_values():
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert mean_interval([5]) is None
    for count, students_t in ((2, 12.706), (8, 2.365), (30, 2.045)):
        assert mean_interval([-1, 1] * (count // 2))[1] * (count - 1) ** 0.5 == pytest.approx(students_t, abs=0.01)

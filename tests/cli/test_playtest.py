import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import dedent

from pacman_nodes.cli import main

DOCS = Path(__file__).parents[2] / "docs"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text("1 - - 2 - - 3\n| . . | . . |\n| . . | . . |\n4 - - 5 - - 6\n")
    Path("pellets.txt").write_text("p p p p p p p\np . . p . . p\np . . p . . p\nP p p . p p p\n")
    write_level("small.py", 'ghost_starts = {"blinky": 3}\n    ghosts = ("blinky",)')


def write_level(name, ghosts):
    Path(name).write_text(
        "from pacman_nodes import LevelNodes\nprint('loading')\nclass Small(LevelNodes):\n"
        f"    maze_file = 'maze.txt'\n    pellet_file = 'pellets.txt'\n    pacman_start = 5\n    {ghosts}\n"
    )


def write_bot(source):
    Path("bot.py").write_text(dedent(source))
    return "--bot", "bot.py:play"


@pytest.fixture
def playtest(capfd):
    def playtest(*arguments, level="small.py"):
        assert main(["playtest", level, "--json", "--jobs", "1", "--games", "3", *arguments]) == 0
        return json.loads(capfd.readouterr().out)

    return playtest


def test_the_json_accounts_for_every_game_and_the_docs_for_every_key(playtest):
    result = playtest("--difficulty", "easy")
    assert [result[key] for key in ("games", "cleared", "lost", "timed_out", "stuck")] == [3, 3, 0, 0, 0]
    assert result["mean_score"] >= 220
    page = (DOCS / "bots.md").read_text("utf-8")
    assert [key for key in result if f"`{key}`" not in page] == []


def test_the_report_for_people(capsys):
    assert main(["playtest", "small.py", "--games", "2", "--jobs", "1", "--difficulty", "easy"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["games       2 of level small.py on easy, by the bot good", "cleared     2 (100%)"]


def test_the_result_depends_on_the_seed_but_not_on_jobs_even_for_a_bot_with_memory_and_dice(playtest):
    bot = write_bot(
        """
        import random
        from pacman_nodes import Direction
        calls = []
        def play(game):
            calls.append(random.random())
            if len(calls) == 1:
                print("a print is no part of the result")
            return list(Direction)[int(calls[len(calls) // 20] * 4)]
        """
    )
    alone = playtest(*bot, "--games", "6")
    assert playtest(*bot, "--games", "6", "--jobs", "2") == alone
    assert playtest(*bot, "--games", "6", "--seed", "50") != alone


def test_a_game_ends_when_the_lives_are_gone_and_rules_are_laid_over(playtest):
    Path("rules.yaml").write_text("lives: 2")
    result = playtest(*write_bot("def play(game): pass"), "--rules", "rules.yaml")
    assert (result["lost"], result["deaths"], result["mean_seconds_to_clear"]) == (3, 6, None)


def test_a_game_in_which_nothing_happens_times_out(playtest):
    write_level("empty.py", "ghosts = ()")
    result = playtest(*write_bot("def play(game): pass"), "--games", "1", level="empty.py")
    assert (result["timed_out"], result["mean_seconds"]) == (1, 300)


def test_the_bot_in_the_docs_plays(playtest):
    source = re.search(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.DOTALL)[1]
    Path("my_bot.py").write_text(source)
    idle = playtest(*write_bot("def play(game): pass"), "--games", "1", level="1")
    assert playtest("--bot", "my_bot.py:play", "--games", "1", level="1")["mean_score"] > 5 * idle["mean_score"]


@pytest.mark.parametrize(
    ("source", "jobs", "message"),
    [
        ("def play(game):\n    1 / 0", 1, r"bot.py:2:\d+: ZeroDivisionError: division by zero \(seed 0, tick 0\)"),
        ("def play(game):\n    1 / 0", 2, r"bot.py:2:\d+: ZeroDivisionError"),
        ("def play(game):\n    raise SystemExit", 1, r"bot.py:2:\d+: SystemExit"),
        ("def play(game:", 1, r"bot.py:1:\d+: SyntaxError"),
        ("x = 1\ndef play(): pass", 1, "bot.py:2:1: TypeError"),
        ("def go(game): pass", 1, "bot.py:1:1: there is no function 'play'"),
        ("def play(game): return 'up'", 1, "bot.py:1:1: play returned 'up'; return a Direction or None"),
        ("def play(game): game.step()", 1, r"bot.py:1:1: play stepped the game itself; step a game.copy\(\)"),
        ("import os\ndef play(game): os._exit(3)", 2, "ended without a result"),
    ],
)
def test_a_bots_mistake_is_shown_at_its_line(capfd, source, jobs, message):
    assert main(["playtest", "small.py", "--jobs", str(jobs), *write_bot(source)]) == 1
    out, err = capfd.readouterr()
    assert re.search(message, err)
    assert (out, "Traceback" in err) == ("", False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.py"], "absent.py"),
        (["1", "--bot", "clever"], "'clever' is not good, human, random or FILE.py:function"),
        (["1", "--bot", "absent.py:play"], "no such file"),
        (["1", "--rules", "maze.txt"], "maze.txt:1:1:"),
        (["1", "--heatmap", "nowhere/map.png"], "there is no folder nowhere"),
    ],
)
def test_bad_input_is_refused_before_any_game(capsys, arguments, message):
    assert main(["playtest", *arguments]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--games=0", "--jobs=0", "--difficulty=brutal"])
def test_a_wrong_call_exits_with_2(option):
    with pytest.raises(SystemExit, match="2"):
        main(["playtest", "1", option])


def test_the_heatmap_shows_the_deaths(playtest):
    playtest("--difficulty", "easy", "--games", "1", "--heatmap", "few.png")
    playtest("--bot", "random", "--heatmap", "many.png")
    assert Path("many.png").read_bytes().startswith(b"\x89PNG")
    assert Path("many.png").read_bytes() != Path("few.png").read_bytes()


def test_there_is_no_progress_bar_in_a_file(capfd):
    bot = write_bot("import time\ntime.sleep(0.3)\ndef play(game): pass")
    assert main(["playtest", "small.py", "--games", "3", "--jobs", "1", *bot]) == 0
    assert capfd.readouterr().err == "loading\n"


# A test run in the background inherits an ignored SIGINT.
LAUNCHER = """
    import signal, sys
    from pacman_nodes.cli import main
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.exit(main())
    """
# Python runs this first of all, which gives the test a hold on a worker that is still starting.
SLOW_START = """
    import os, sys
    if sys.argv[0] == "-c":
        os.write(2, b"starting\\n")
        sys.stdin.buffer.read()
        os._exit(1)
    """
SLEEPING_BOT = """
    import os, time
    def play(game):
        if game.tick == 5:
            os.write(2, b"playing\\n"); time.sleep(600)
    """


def stop_playtest(jobs, moment, stop):
    """Returns stderr and the status. The pipe closes only when the last process has gone."""
    Path("launch.py").write_text(dedent(LAUNCHER))
    Path("sitecustomize.py").write_text(dedent(SLOW_START) if moment == "starting" else "")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(Path.cwd()), *sys.path])}
    command = [sys.executable, "launch.py", "playtest", "small.py", "--jobs", str(jobs), *write_bot(SLEEPING_BOT)]
    # Unbuffered, or `communicate` would miss what the reading of lines had already taken from the pipe.
    with subprocess.Popen(command, 0, stderr=subprocess.PIPE, env=environment, start_new_session=True) as process:
        try:
            for _ in range(jobs):
                assert any(moment.encode() in line for line in process.stderr)
            stop(process)
            return process.communicate(timeout=60)[1].decode(), process.returncode
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


@posix_only
@pytest.mark.parametrize(
    ("jobs", "moment", "where"),
    [
        (1, "playing", "bot.py:4: the playtest was here (seed 0, tick 5)"),
        (2, "playing", "bot.py:4: the playtest was here (seed 0, tick 5)"),
        (2, "starting", "The playtest was starting."),
    ],
)
def test_ctrl_c_says_where_it_was_and_stops_every_process_without_a_traceback(jobs, moment, where):
    err, status = stop_playtest(jobs, moment, lambda process: os.killpg(process.pid, signal.SIGINT))
    assert (status, err.splitlines()) == (130, [where, "Stopped."])


@posix_only
def test_workers_do_not_outlive_a_killed_playtest():
    assert stop_playtest(2, "playing", subprocess.Popen.kill)[1] == -signal.SIGKILL


def test_a_levels_function_that_raises_is_reported_at_its_line_with_the_seed(tmp_path, capsys):
    (tmp_path / "maze.txt").write_text("1 - - 2 - - 3\n")
    (tmp_path / "broken.py").write_text(
        "from pacman_nodes import Gate, LevelNodes\n"
        "class Broken(LevelNodes):\n"
        "    maze_file, pacman_start, ghosts = 'maze.txt', 1, ()\n"
        "    door = Gate([(2, 3)], open_when=lambda game: 1 / 0)\n"
    )
    assert main(["playtest", str(tmp_path / "broken.py"), "--seed", "7", "--games", "1"]) == 1
    message = capsys.readouterr().err
    assert "broken.py:4:" in message
    assert "(seed 7, tick " in message

import signal
import sys
import time

import pytest

from pacman_nodes.files import scripts, time_limit
from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import TimeLimitError, run_script
from pacman_nodes.files.time_limit import TimeLimit, level_time_limit
from pacman_nodes.loading.discovery import load_level
from pacman_nodes.maze.text import layout

LEVEL = """\
import re, time
from pacman_nodes import LevelNodes
class Small(LevelNodes):
    maze_file, pellet_file, pacman_start, ghost_starts = "maze.txt", "pellets.txt", 1, {{"blinky": 2}}
    def set_portal(self):
        print("hook")
        {}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(time_limit, "LEVEL_SECONDS", 0.2)
    (tmp_path / "maze.txt").write_text("+ - - +")
    (tmp_path / "pellets.txt").write_text(". p")

    def load(source):
        path = tmp_path / "level.py"
        path.write_text(source)
        with level_time_limit(path):
            return load_level(path)

    return load


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("while True: pass", [7]),
        ("time.sleep(600)", [7]),
        ("while True: super().set_portal()", [7]),
        ("while True:\n            try: time.sleep(600)\n            except: pass", [8, 9]),
        ("try: time.sleep(600)\n        except BaseException: raise GeneratorExit", [7]),
        pytest.param(
            "re.match('(a+)+b', 'a' * 99)",
            [7],
            marks=pytest.mark.skipif(sys.platform == "win32", reason="the watching thread gets no turn"),
        ),
    ],
)
def test_a_hook_that_never_ends_is_stopped_once_at_its_line(load, capsys, code, lines):
    with pytest.raises(LevelError, match=r"level\.py:\d+:\d+: stopped here after 0.2 s") as caught:
        load(LEVEL.format(code))
    assert caught.value.problems[0].line in lines
    assert capsys.readouterr().out == "hook\n"


@pytest.mark.parametrize(("code", "message"), [("while True: pass", "stopped here"), ("input()", "nobody can type")])
def test_so_is_the_top_of_a_file(load, code, message):
    with pytest.raises(LevelError, match=rf"level\.py:2:\d+: {message}"):
        load(f"\n{code}")


def test_our_own_time_is_not_counted_even_under_a_users_method(load, monkeypatch):
    slow = {"time": time}
    exec(compile("def wait(): time.sleep(0.6)", layout.__file__, "exec"), slow)
    monkeypatch.setattr(scripts, "wait", slow["wait"], raising=False)
    code = "from pacman_nodes.files.scripts import wait\n        if self.entity == 'pacman': wait()"
    assert load(LEVEL.format(code)).__name__ == "Small"


def test_each_restart_allows_the_whole_time_again(tmp_path):
    (tmp_path / "bot.py").write_text("import time\ndef think(seconds): time.sleep(seconds)")
    think = run_script(tmp_path / "bot.py").think
    with TimeLimit(0.3) as limit:
        for _ in range(10):
            limit.restart()
            think(0.05)
    with pytest.raises(TimeLimitError), TimeLimit(0.3):
        think(600)


def test_the_keyboard_and_the_signals_are_given_back(load):
    def state():
        return sys.stdin, sys.gettrace(), [signal.getsignal(number) for number in signal.valid_signals()]

    before = state()
    with pytest.raises(LevelError):
        load("while True: pass")
    assert state() == before

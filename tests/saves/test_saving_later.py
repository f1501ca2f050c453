"""What the disk refuses at first is saved once it can be."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from driver import Driver

from pacman_nodes.saves.progress import Clear, ProgressKey
from pacman_nodes.saves.scores import Leaderboard, Score

KEY = ProgressKey("campaign", "medium", "")
RUN = Clear(level="7", maze_key="first", speed=100, ticks=3000, deaths=0, par_ticks=3000)
RUSH = Leaderboard("medium", "rush", "", 100, "Rush", "")
SCORE = Score("AL", 10, 1, "2026-01-01")

SAVES = {
    "medal": (lambda app: app.progress.add(KEY, RUN), lambda app: "7" in app.progress.records(KEY)),
    "score": (lambda app: app.scores.add(RUSH, SCORE), lambda app: SCORE in app.scores.top(RUSH)),
    "rush": (lambda app: app.rushes.keep_if_best(RUSH, [5]), lambda app: app.rushes.best(RUSH) == [5]),
    "setting": (lambda app: app.change(volume=5), lambda app: app.settings.volume == 5),
}


@contextmanager
def unwritable(folder):
    shutil.rmtree(folder)
    folder.write_text("a file stands where the folder should be")
    yield
    folder.unlink()


def next_run_has(is_there):
    later = Driver()
    try:
        return is_there(later.app)
    finally:
        later.close()


@pytest.mark.parametrize("kind", SAVES)
def test_it_is_saved_on_quitting(home, kind):
    save, is_there = SAVES[kind]
    ui = Driver()
    with unwritable(home):
        save(ui.app)
        assert is_there(ui.app)
    ui.close()
    assert next_run_has(is_there)


def test_a_medal_is_saved_with_a_run_that_wins_nothing_new(ui, home):
    with unwritable(home):
        ui.app.progress.add(KEY, RUN)
    ui.app.progress.add(KEY, RUN._replace(ticks=9000))
    with closing(sqlite3.connect(home / "progress.sqlite3")) as database:
        assert database.execute("SELECT ticks FROM clears").fetchall() == [(3000,)]


def test_a_setting_is_saved_with_the_next(ui, home):
    with unwritable(home):
        ui.app.change(volume=5)
    ui.app.change(hints=False)
    assert {"volume: 5", "hints: false"} <= set((home / "settings.yaml").read_text().splitlines())


def test_a_locked_leaderboard_is_not_waited_for_and_loses_nothing(home, monkeypatch):
    ui = Driver()
    ui.app.scores.add(RUSH, SCORE)
    connect, waits = sqlite3.connect, []
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: waits.append(options["timeout"]) or connect(path, **options)
    )
    with closing(connect(home / "scores.sqlite3", isolation_level=None)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        ui.play(1)
        assert 0 < sum(waits) < 0.5
        ui.app.scores.add(RUSH, SCORE._replace(score=20))
        assert [score.score for score in ui.app.scores.top(RUSH)] == [20, 10]
    ui.close()
    assert next_run_has(lambda app: len(app.scores.top(RUSH)) == 2)

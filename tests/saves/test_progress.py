import shutil
from pathlib import Path

import pytest

from pacman_nodes.saves.progress import Clear, LevelRecord, Medal, ProgressKey, ProgressStore

KEY = ProgressKey("campaign", "medium", "")
RUN = Clear(level="7", maze_key="first", speed=100, ticks=3000, deaths=0, par_ticks=3000)


@pytest.fixture
def store(home):
    return ProgressStore(home / "progress.sqlite3", pytest.fail)


def test_medals_add_up_over_runs(store):
    assert store.add(KEY, RUN._replace(ticks=3001))[1].medals == {Medal.CLEARED, Medal.NO_LIFE_LOST}
    store.add(KEY, RUN._replace(deaths=2))
    assert store.records(KEY) == {"7": LevelRecord(set(Medal), 3000, "first")}


def test_a_run_that_wins_nothing_new_is_not_kept(store):
    for ticks in (2000, 2500, 2000):
        store.add(KEY, RUN._replace(ticks=ticks))
    assert len(store.file.rows()) == 1


def test_a_changed_maze_keeps_its_medals_and_is_timed_anew(store):
    store.add(KEY, RUN)
    store.add(KEY, RUN._replace(maze_key="longer", ticks=5000, deaths=1))
    assert store.records(KEY)["7"] == LevelRecord(set(Medal), 5000, "longer")


def test_the_sample_of_version_1_opens_whole(store):
    shutil.copy(Path(__file__).parent / "samples" / "progress-1.sqlite3", store.file.path)
    assert store.records(KEY) == {
        "1": LevelRecord(set(Medal), 900, "a"),
        "2": LevelRecord({Medal.CLEARED, Medal.NO_LIFE_LOST}),
    }
    assert store.records(ProgressKey("pack:café", "easy", "")) == {"vault": LevelRecord({Medal.CLEARED}, 4000, "c")}


def test_a_damaged_file_is_kept_aside_and_progress_goes_on(home):
    (home / "progress.sqlite3").write_bytes(b"not a database" * 100)
    reports = []
    store = ProgressStore(home / "progress.sqlite3", reports.append)
    store.add(KEY, RUN)
    assert (list(store.records(KEY)), len(reports), (home / "progress.sqlite3.damaged").exists()) == (["7"], 1, True)

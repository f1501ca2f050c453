import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import draw_level, run_command

from pacman_nodes import load_level
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.saves.keys import levels_key, rules_key
from pacman_nodes.saves.scores import Leaderboard, Score, ScoreStore
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.play.match import Match

SAMPLE = Path(__file__).parent / "samples" / "scores-1.sqlite3"
USUAL = Leaderboard("medium", "abc", "", 100, "All levels", "")
WRITER = """
import sys
from pathlib import Path
from pacman_nodes.saves.scores import *
store = ScoreStore(Path(sys.argv[1]), lambda message: None)
for number in range(int(sys.argv[3])):
    store.add(Leaderboard("medium", "abc", "", 100, "", ""), Score(sys.argv[2], number, 1, "2026-01-01"))
    print(number, flush=True)
store.file.close()
"""


@pytest.fixture
def path(home):
    return home / "scores.sqlite3"


def score(points, name="AL"):
    return Score(name, points, 1, "2026-01-01")


def store_at(path):
    reports = []
    return ScoreStore(path, reports.append), reports


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def test_format_1_opens_whole_and_its_keys_still_match(path):
    shutil.copy(SAMPLE, path)
    store, reports = store_at(path)
    usual = Leaderboard("medium", levels_key(LevelSequence([1, 2, 3]).boards), "", 100, "", "")
    changed = Leaderboard("easy", "endless", rules_key(open_rulebook("easy", {"lives": 9})), 50, "", "")
    assert store.top(usual) == [("Zoë", 12340, 3, "2026-12-24"), ("007", 560, 1, "2026-12-25")]
    assert store.top(changed) == [("NO", 99990, 12, "2026-12-25")]
    assert reports == []


def test_the_scores_command(path):
    assert json.loads(run_command("scores", "--json").stdout) == []
    assert not path.exists()
    shutil.copy(SAMPLE, path)
    printed = run_command("scores").stdout
    assert "Endless (easy, rules from cat.yaml, 50% speed)" in printed
    assert printed.split("All levels (medium)\n")[1].split()[:6] == ["1.", "Zoë", "12340", "level", "3", "2026-12-24"]


@pytest.mark.parametrize("name", ["NO", "007", "Zoë", "1e3", "'); --", '"', "名前"])
def test_names_come_back_as_typed(path, name):
    store_at(path)[0].add(USUAL, score(10, name))
    assert store_at(path)[0].top(USUAL) == [score(10, name)]


def test_the_top_ten_puts_the_earlier_of_equals_first(path):
    store, _ = store_at(path)
    assert not store.makes_the_list(USUAL, 0)
    for points in range(10, 130, 10):
        store.add(USUAL, score(points))
    store.add(USUAL, score(120, "LATE"))
    assert store.top(USUAL)[:3] == [score(120), score(120, "LATE"), score(110)]
    assert len(store.top(USUAL)) == 10
    assert (store.makes_the_list(USUAL, 40), store.makes_the_list(USUAL, 41)) == (False, True)


@pytest.mark.parametrize("change", [{"difficulty": "hard"}, {"levels_key": "x"}, {"rules_key": "x"}, {"speed": 90}])
def test_contests_do_not_mix(path, change):
    store, _ = store_at(path)
    store.add(USUAL, score(10))
    assert store.top(USUAL._replace(**change)) == []


def test_a_contest_goes_by_how_levels_play_and_rules_read():
    def key(maze="+ - +", pellets="p . p", start=1, **attributes):
        return levels_key(LevelSequence([draw_level(maze, pellets, pacman_start=start, **attributes)]).boards)

    assert key() == key(title="Other") == key("7 - 3", start=7)
    assert len({key(), key(pellets="p p p"), key(start=2), key(ghost_starts={"inky": 2})}) == 4
    assert rules_key(open_rulebook("medium", {"lives": 3})) == ""
    changes = [{"lives": 4}, {"lives": 5}, {"from_level": {9: {"lives": 4}}}, {"fruit": {"cherry": None}}, {}]
    assert len({rules_key(open_rulebook("medium", rules)) for rules in changes}) == 5


@pytest.mark.parametrize("content", [None, b""])
def test_a_missing_folder_or_an_empty_file_is_a_fresh_start(tmp_path, content):
    path = tmp_path / "not yet" / "scores.sqlite3"
    if content is not None:
        path.parent.mkdir()
        path.write_bytes(content)
    store, reports = store_at(path)
    assert store.tables() == {}
    store.add(USUAL, score(10))
    assert (store_at(path)[0].top(USUAL), reports) == ([score(10)], [])


@pytest.mark.parametrize(
    "damage", [b"not a database at all" * 20, SAMPLE.read_bytes()[:5000], SAMPLE.read_bytes()[:60]], ids=len
)
def test_a_damaged_file_is_kept_aside_each_time(path, damage):
    for kept in ("scores.sqlite3.damaged", "scores.sqlite3.damaged-1"):
        path.write_bytes(damage)
        store, reports = store_at(path)
        store.add(USUAL, score(10))
        assert (path.parent / kept).read_bytes() == damage
        assert len(reports) == 1
        assert kept in reports[0]
        assert store_at(path)[0].top(USUAL) == [score(10)]


def test_a_row_edited_into_nonsense_is_reported_and_costs_only_itself(path):
    shutil.copy(SAMPLE, path)
    query(path, "UPDATE scores SET score = '1,200' WHERE name = 'NO'")
    store, reports = store_at(path)
    assert [len(table) for table in store.tables().values()] == [2]
    assert "1 score" in reports[0]


def test_a_newer_format_is_left_alone(path):
    shutil.copy(SAMPLE, path)
    query(path, "PRAGMA user_version = 2")
    before = path.read_bytes()
    store, reports = store_at(path)
    store.add(USUAL, score(10))
    assert store.top(USUAL) == [score(10)]
    assert path.read_bytes() == before
    assert "newer version" in reports[0]


def test_a_full_disk_loses_nothing_and_the_score_is_saved_later(path, monkeypatch):
    store, reports = store_at(path)
    store.add(USUAL, score(10))
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 2")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        store.add(USUAL._replace(levels="x" * 9000), score(20))
    assert "full" in reports[0]
    assert store_at(path)[0].top(USUAL) == [score(10)]
    store.add(USUAL, score(30))
    assert store_at(path)[0].top(USUAL) == [score(30), score(20), score(10)]


def test_an_unwritable_place_is_reported_once(tmp_path):
    (tmp_path / "file").write_text("")
    store, reports = store_at(tmp_path / "file" / "scores.sqlite3")
    store.add(USUAL, score(10))
    store.add(USUAL, score(20))
    assert (len(reports), store.top(USUAL)) == (1, [score(20), score(10)])


def test_games_running_at_once_lose_nothing(path):
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, path, name, "25"], stdout=subprocess.DEVNULL) for name in "ABC"
    ]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert query(path, "SELECT count(*) FROM scores") == [(75,)]


def test_a_kill_loses_no_saved_score(path):
    with subprocess.Popen([sys.executable, "-c", WRITER, path, "A", "100000"], stdout=subprocess.PIPE) as writer:
        for _ in range(20):
            saved = int(writer.stdout.readline())
        writer.kill()
    store, reports = store_at(path)
    assert store.top(USUAL)[0].score >= saved
    assert reports == []


def test_no_damaged_byte_stops_scores_from_being_saved(tmp_path):
    sample = SAMPLE.read_bytes()
    schema = sample.index(b"tablescores")
    version = range(60, 64)  # a higher one is taken for a newer game's, and left alone
    for index in [*range(108), *range(schema - 8, schema + 90), *range(len(sample) - 20, len(sample))]:
        if index in version:
            continue
        damaged = bytearray(sample)
        damaged[index] ^= 0x80
        path = tmp_path / f"{index}.sqlite3"
        path.write_bytes(damaged)
        store, reports = store_at(path)
        store.tables()
        store.add(USUAL, score(5))
        assert store_at(path)[0].top(USUAL) == [score(5)], (index, reports)
        if any("is damaged" in report for report in reports):
            assert path.with_name(f"{path.name}.damaged").read_bytes() == damaged


def test_a_schema_that_is_not_utf_8_is_kept_aside(path):
    path.write_bytes(SAMPLE.read_bytes().replace(b"CREATE TABLE", b"CREATE T\xffBLE"))
    result = run_command("scores")
    assert "It is kept as scores.sqlite3.damaged" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("words", [{"summary": "Mine"}, {"rank": 9}, {"from_level": {5: {"summary": "Later"}}}])
@pytest.mark.parametrize("values", [{}, {"lives": 5}])
def test_words_make_no_new_leaderboard(words, values):
    assert rules_key(open_rulebook("medium", values | words)) == rules_key(open_rulebook("medium", values))


def test_a_fruits_looks_alone_make_no_new_leaderboard():
    assert rules_key(open_rulebook("medium", {"fruit": {"cherry": {"looks": "bell"}}})) == ""


@pytest.mark.parametrize(("values", "stored_key"), [({}, "a3660a803a42e6ea"), ({"lives": 5}, "f1193bf11e7fb161")])
def test_scores_that_the_first_release_kept_apart_for_a_summary_join_their_table(path, values, stored_key):
    store, reports = store_at(path)
    app = SimpleNamespace(scores=store, settings=Settings())
    match = Match.of([load_level(1)])
    contest = match.under(open_rulebook("medium", values), "plain.yaml", 0).start(app).leaderboard
    store.add(contest, score(10))
    store.add(contest._replace(rules_key=stored_key, rules="mine.yaml"), score(20))
    store.add(contest._replace(rules_key=stored_key, difficulty="hard"), score(30))
    assert len(store.tables()) == 3
    same = match.under(open_rulebook("medium", values | {"summary": "Mine"}), "mine.yaml", 0).start(app).leaderboard
    assert same.key == contest.key
    assert store_at(path)[0].top(contest) == [score(20), score(10)]
    assert (len(store.tables()), reports) == (2, [])


def test_every_detail_of_play_has_a_table_of_its_own(tmp_path):
    (tmp_path / "maze.txt").write_text("1 - 2 - 3\n| . | . |\n4 - 5 - 6\n")

    def key(line, helper="return True"):
        body = f"    maze_file = 'maze.txt'\n    pacman_start = 5\n    ghost_starts = {{'blinky': 1}}\n    {line}\n"
        source = f"from pacman_nodes import *\ndef helper():\n    {helper}\nclass Mine(LevelNodes):\n{body}"
        (tmp_path / "mine.py").write_text(source)
        return levels_key(LevelSequence([tmp_path / "mine.py"]).boards)

    door = "door = Gate([(1, 2)], open_when=lambda game: helper() and game.score > 10)"
    lines = ["pass", "slow_edges = [(1, 2)]", "slow_edges = [(2, 3)]", "scatter_targets = {'blinky': 4}"]
    lines += ["fruit_spot = 3", "fruit_spot = 6", "pacman_direction = Direction.UP", door, door.replace("10", "20")]
    assert len({*map(key, lines), key(door, "return False")}) == len(lines) + 1
    assert key(door) == key(f"{door}  # a remark\n    title = 'Other'", "'''Say so.'''; return (True)")

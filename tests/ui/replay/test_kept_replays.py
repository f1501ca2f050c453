"""Games in the window are recorded, kept and found again."""

import pygame
import pytest
from arena import NO_PAUSES, RIGHT, level, row

from pacman_nodes import Ghost
from pacman_nodes.cli import main
from pacman_nodes.game import rush
from pacman_nodes.replays.file import SIGNATURE, read_replay
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.saves.replays import ReplayLibrary
from pacman_nodes.ui.play.bots import BotScene
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.rush import RushMode
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.play.versus import VersusMode
from pacman_nodes.workshop.playtest import recording

QUICK = {"lives": 1, "pauses": NO_PAUSES, "pacman": {"shield": 0}, "fruit": {"cherry": None, "blue_cherry": None}}
DOOMED = level(row(0, 14), [(1, 0), (2, 0), (13, 0)], pacman_start=1, pacman_direction=RIGHT, sue=Ghost(start=2))


def quick(match):
    return match.under(open_rulebook("medium", QUICK), "quick.yaml", 5)


def on_disk(ui, home):
    ui.app.replays.wait()
    return ReplayLibrary(home / "replays", pytest.fail)


def play_and_lose(ui):
    game = ui.play(DOOMED, rules=QUICK)
    ui.until(lambda: ui.showing != "Play", rate=5)
    ui.wait(1)
    ui.tap("return")
    assert ui.showing == "Summary"
    return game


def test_a_game_opens_from_the_summary_the_leaderboard_and_the_list(ui, home):
    game = play_and_lose(ui)
    for labels in (["Watch the replay"], ["Leaderboard", "Watch the best"], ["Last games", ""]):
        for label in labels:
            ui.choose(label)
        ui.until(lambda: ui.scene.is_at_end, rate=5)
        assert (ui.scene.playback.stage.snapshot.tick, ui.scene.playback.stage.snapshot.score) == (game.tick, 20)
        ui.tap("escape")
    (kept,) = on_disk(ui, home).recent()
    assert (kept.summary.outcome, kept.summary.deaths, kept.summary.seed) == ("lost", 1, 0)


def test_the_last_ten_are_kept_and_the_best_outlasts_them(ui, home):
    play_and_lose(ui)
    contest = ui.scene.mode.leaderboard
    ui.choose("Play again")
    for ticks in range(2, 14):
        ui.until(lambda wanted=ticks: ui.scene.statistics.ticks == wanted)
        ui.scene.restart()
    ui.app.quit()  # a game that has not begun is none to keep
    library = on_disk(ui, home)
    assert [(kept.summary.ticks, kept.summary.outcome) for kept in library.recent()] == [
        (n, "quit") for n in range(13, 3, -1)
    ]
    assert (len(list((home / "replays" / "recent").iterdir())), library.best(contest).summary.score) == (10, 20)


def test_a_game_that_the_disk_refuses_can_be_watched_and_is_written_later(ui, home, capsys):
    (home / "replays").write_text("in the way")
    play_and_lose(ui)
    ui.app.replays.wait()
    assert capsys.readouterr().err.count("Replays can be watched until the window closes") == 1
    ui.choose("Leaderboard")
    ui.choose("Watch the best")
    assert ui.showing == "Viewer"
    (home / "replays").unlink()
    assert len(on_disk(ui, home).recent()) == 1


@pytest.mark.parametrize(("content", "is_replaced"), [(b"junk", True), (SIGNATURE + b"\0\2" + bytes(20), False)])
def test_a_best_replay_that_cannot_be_read_is_not_lost(ui, home, content, is_replaced):
    play_and_lose(ui)
    contest, replay = ui.scene.mode.leaderboard, ui.scene.mode.play.replay
    path = on_disk(ui, home).best(contest).path
    path.write_bytes(content)
    ui.app.replays.offer_as_best(contest, replay)
    assert (on_disk(ui, home).best(contest) is not None) == is_replaced
    assert content in [file.read_bytes() for file in path.parent.iterdir()]


def test_a_round_for_two_shows_whom_the_second_player_steered(ui):
    ui.app.push(PlayScene(VersusMode(ui.app, [quick(Match.of([DOOMED]))])))
    ui.until(lambda: ui.showing == "Round", rate=5)
    (kept,) = ui.app.replays.recent()
    assert (kept.summary.conditions, ui.app.replays.open(kept).at(9)[1].marked_ghost) == ("two players, round 1", "sue")


def test_a_rush_that_runs_out_is_finished(ui, monkeypatch):
    monkeypatch.setattr(rush, "RUSH_TICKS", 60)
    ui.app.push(PlayScene(RushMode(ui.app, quick(Match.rush()))))
    ui.until(lambda: ui.showing != "Rush", rate=5)
    assert [(kept.summary.levels, kept.summary.outcome) for kept in ui.app.replays.recent()] == [
        ("Rush with trains", "finished")
    ]


def test_each_game_of_a_run_has_a_file_of_its_own(ui, tmp_path):
    ui.app.replays.record_to = tmp_path / "run.replay"
    (tmp_path / "run-2.replay").write_text("somebody else's")
    play_and_lose(ui)
    ui.choose("Play again")
    ui.wait(0.2)
    ui.app.close()
    assert [read_replay(tmp_path / name).summary.outcome for name in ("run.replay", "run-3.replay")] == ["lost", "quit"]


@pytest.mark.parametrize("options", [[], ["--bot", "good"], ["--bot", "random", "--rush"], ["--versus"]])
def test_play_records_to_a_file(options, tmp_path, monkeypatch):
    frames = iter([[], [], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    assert main(["play", "--seed", "4", "--record", str(tmp_path / "a.replay"), *options]) == 0
    summary = read_replay(tmp_path / "a.replay").summary
    assert (summary.seed, summary.outcome, summary.bot) == (4, "quit", "".join(options[1:2]))


def test_play_refuses_at_once_what_cannot_work(tmp_path, capsys):
    assert main(["play", "--record", str(tmp_path / "no" / "a.replay")]) == 1
    assert main(["play", "--bot", "best"]) == 1
    assert main(["play", "--bot", f"{tmp_path}/gone.py:bot"]) == 1
    errors = capsys.readouterr().err
    assert "there is no folder" in errors and "is not good, human, random or" in errors and "gone.py" in errors


def test_a_bots_game_can_be_gone_back_over_and_goes_on_no_leaderboard(ui):
    ui.app.push(BotScene(ui.app, quick(Match.of([DOOMED])), "random"))
    ui.wait(0.5)
    ui.tap("p", "left", "left")
    assert (ui.scene.playback.index, ui.scene.watched.game.tick) == (28, 30)
    ui.tap("p", "up", "up")
    ui.until(lambda: ui.scene.is_at_end, rate=5)
    (kept,) = ui.app.replays.recent()
    assert (kept.summary.bot, kept.summary.score > 0) == ("random", True)
    assert (ui.app.scores.tables(), ui.app.replays.best(ui.scene.leaderboard)) == ({}, None)


@pytest.mark.parametrize("mistake", ["1 / 0", "while True: pass", "raise SystemExit"])
def test_a_bots_mistake_is_shown_at_its_line_and_the_fixed_file_plays(ui, tmp_path, monkeypatch, mistake):
    monkeypatch.setattr(recording, "_WATCHED_BOT_SECONDS", 0.2)
    (path := tmp_path / "mine.py").write_text(f"def bot(game):\n    if game.tick == 20:\n        {mistake}\n")
    ui.app.push(BotScene(ui.app, quick(Match.of([DOOMED])), f"{path}:bot"))
    ui.until(lambda: ui.showing == "Dialog", rate=10)
    assert ui.scene.text.startswith("mine.py:3:") and "(seed 5, tick 20)" in ui.scene.text
    path.write_text("def bot(game:\n")
    ui.choose("Try again")
    assert ui.scene.text.startswith("mine.py:1:")
    path.write_text("def bot(game): pass\n")
    ui.choose("Try again")
    ui.wait(0.5)
    assert (ui.showing, ui.scene.playback.index, ui.app.replays.recent()[0].summary.outcome) == ("Bot", 30, "error")

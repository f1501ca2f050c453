"""The rush, two players, and the screens around a game."""

import shutil
from pathlib import Path

import pygame
import pytest
from arena import DOWN, LEFT, NO_PAUSES, RIGHT, UP, level, row

from pacman_nodes import Ghost, Goal
from pacman_nodes.cli import main
from pacman_nodes.game import rush
from pacman_nodes.maze.modes import Phase
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.saves.folders import rushes_path
from pacman_nodes.saves.scores import Leaderboard, RushStore
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import GOOD
from pacman_nodes.ui.controls import CODES
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.rush import RushMode
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.play.versus import VersusMode
from pacman_nodes.workshop.generated_games import todays_seed

SAMPLE = Path(__file__).parents[2] / "saves" / "samples" / "rushes-1.sqlite3"
QUICK = {"pauses": NO_PAUSES, "pacman": {"shield": 0}, "fruit": {"cherry": None, "blue_cherry": None}}
# Pac-Man has the top row to himself.
YARD = """
    20 - - - 21 - - - 22
    . . . . . . . . .
    1 - - - 2 - - - 3
    | . . . | . . . |
    4 - - - 5 - - - 6
    | . . . | . . . |
    7 - - - 8 - - - 9
"""


def quick(match, rules=QUICK):
    return match.under(open_rulebook("medium", rules), "quick.yaml", None)


def start_versus(ui, rules=QUICK, **attributes):
    ghosts = {"sue": Ghost(start=4, speed=50), "tim": Ghost(start=9)}
    stage = level(YARD, [(0, 0), (8, 0)], pacman_start=21, pacman_direction=UP, **ghosts, **attributes)
    versus = PlayScene(VersusMode(ui.app, [quick(Match.of([stage]), rules)]))
    ui.app.push(versus)
    ui.app.push(versus.mode.card())
    ui.tap("return")
    return versus


def test_each_player_steers_his_own_and_the_ghost_goes_straight_until_told(ui):
    versus = start_versus(ui)
    sue = versus.game.ghosts["sue"]
    ui.tap("d", "left")
    ui.until(lambda: sue.node.number == 5)
    assert (sue.direction, versus.game.pacman.position) == (RIGHT, (0, 0))
    ui.tap("w")
    ui.until(lambda: sue.node.number == 6)
    assert (sue.direction, versus.game.pacman.position) == (UP, (0, 0))


def test_only_the_ghosts_player_jumps_to_another_ghost(ui):
    versus = start_versus(ui)
    ui.wait(0.2)
    marked = []
    for key in ("return", "space", "space"):
        ui.tap(key)
        marked.append(versus.stage.marked_ghost)
    assert marked == ["sue", "tim", "sue"]


def test_a_second_pad_is_the_second_player(ui):
    versus = start_versus(ui)
    ui.app.controls.seats.update({7: 0, 8: 1})
    for pad, button in ((8, "dpad_down"), (7, "dpad_left")):
        ui.post(pygame.CONTROLLERBUTTONDOWN, instance_id=pad, button=CODES["buttons"][button])
    ui.wait(0.1)
    assert (versus.game.pacman.direction, versus.stage.marked_way) == (LEFT, DOWN)


def test_they_swap_and_both_score_in_each_round(ui):
    versus = start_versus(ui, QUICK | {"lives": 1}, goal=Goal(within=3))
    ui.tap("left")
    ui.until(lambda: ui.showing == "Round")
    ui.tap("space")
    assert (ui.scene.heading, versus.mode.score.total(1)) == ("ROUND 2 OF 2", 1000)
    ui.wait(1)
    ui.tap("space", "a")
    ui.until(lambda: versus.game.score)
    ui.tap("d")
    ui.until(lambda: ui.showing == "Round")
    assert (ui.scene.heading, versus.mode.score.rounds, ui.app.scores.tables()) == (
        "PLAYER 2 WINS!",
        [(10, 1000), (20, 0)],
        {},
    )
    ui.choose("Rematch")
    assert (ui.scene.heading, versus.game.score) == ("ROUND 1 OF 2", 0)
    ui.choose("Leave")
    assert ui.showing == "Title"


def test_versus_needs_a_ghost_and_a_rush_takes_no_level(tmp_path, capsys):
    (tmp_path / "calm.py").write_text("from pacman_nodes import *\nclass Calm(load_level(1)):\n    ghosts = ()")
    assert main(["play", "--versus", str(tmp_path / "calm.py")]) == 1
    assert "no ghost for a second player" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="2"):
        main(["play", "--rush", "1"])


def test_the_seed_that_endless_shows_gives_its_mazes_again(monkeypatch):
    runs = []
    monkeypatch.setattr(
        App, "_loop", lambda app, _: runs.append((app.scenes[-1].mode.seed, app.scenes[-1].game.pellets))
    )
    main(["play", "--endless"])
    for seed in (runs[0][0], runs[0][0] + 1):
        main(["play", "--endless", "--seed", str(seed)])
    assert runs[0] == runs[1]
    assert runs[0][1] != runs[2][1]
    with pytest.raises(SystemExit, match="2"):
        main(["play", "--endless", "1"])


def test_a_rush_ends_on_its_own_leaderboard_beside_the_best_before(ui, monkeypatch):
    monkeypatch.setattr(rush, "RUSH_TICKS", 120)
    ui.app.push(scene := PlayScene(RushMode(ui.app, quick(Match.rush()))))
    assert f"seed {todays_seed()}" in scene.stage.caption
    curves = []
    for _ in range(2):
        ui.until(lambda: ui.showing == "NameEntry", rate=10)
        ui.tap("return")
        assert (ui.showing, len(scene.mode.scores), scene.mode.scores[-1]) == ("RushSummary", 3, scene.game.score)
        curves.append((scene.mode.best, scene.mode.scores))
        ui.choose("Play again")
    assert (curves[0][0], curves[1][0]) == ([], curves[0][1])
    assert [(contest.levels, len(scores)) for contest, scores in ui.app.scores.tables().items()] == [
        ("Rush with trains", 2)
    ]


def test_the_sample_of_format_1_opens_and_only_a_better_rush_is_kept():
    shutil.copy(SAMPLE, rushes_path())
    store, contest = RushStore(rushes_path(), pytest.fail), Leaderboard("medium", "rush", "", 100, "Rush", "")
    store.keep_if_best(contest, [0, 500, 800])
    assert (store.best(contest), store.best(contest._replace(difficulty="hard"))) == ([0, 70, 900], [])
    store.keep_if_best(contest, [0, 10, 910])
    assert store.best(contest) == [0, 10, 910]


@pytest.mark.parametrize("skipped", [False, True])
def test_the_game_waits_for_the_tally_of_a_level(ui, skipped):
    game = ui.play(level(row(0, 5), [(0, 0), (1, 0)], pacman_start=2), rules={"pauses": {"first_ready": 0}})
    ui.until(lambda: ui.scene.stage.snapshot.phase is Phase.CLEARED)
    if skipped:
        ui.tap("return")
    ui.wait(3)
    assert (game.level_number, ui.where(GOOD) is None) == ((2, True) if skipped else (1, False))
    assert ui.scene.statistics.pellets.points == 20


def test_a_count_of_three_follows_a_pause(ui):
    game = ui.play(rules=QUICK)
    ui.until(lambda: game.playing)
    ui.tap("p", "p")
    tick, counts = game.tick, []
    while game.tick == tick:
        ui.frame(0.1)
        counts.append(ui.scene.stage.countdown)
    assert list(dict.fromkeys(counts)) == [3, 2, 1, None]

"""Ghosts are broken on purpose here, to see that a playtest notices."""

import pytest
from arena import GHOSTS, LEFT, builtin, play, run, sandbox, wait_for

from pacman_nodes.events import PowerPelletEaten
from pacman_nodes.game.game import world_of
from pacman_nodes.game.ghosts.movement import GhostMovement
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.playtest.runner import Trial, Watchdog, summarise


def first_fault(game, ticks=1000):
    watchdog = Watchdog(game)
    for _ in range(ticks):
        game.step()
        if fault := watchdog.look():
            return fault
    return ""


def test_a_ghost_who_stands_still_ends_the_game_as_stuck(monkeypatch):
    monkeypatch.setattr(GhostMovement, "arrive", lambda movement, entity, world: entity.body.halt())
    summary = summarise([Trial(LevelSequence([sandbox()]), open_rulebook(), 7).play(lambda game: None)])
    assert (summary["stuck"], summary["faults"]) == (1, [{"seed": 7, "what": "blinky stands still at (3.0, 2.0)"}])


def test_a_ghost_who_never_wakes(monkeypatch):
    monkeypatch.setattr(GhostMovement, "update", lambda movement, entity, world: None)
    assert "stands still" in first_fault(play(sandbox(), ghosts={"stay_put": 1}))


def test_eyes_that_keep_moving_but_never_get_home(monkeypatch):
    game = play(sandbox(ghosts=("blinky",)))
    wait_for(game, PowerPelletEaten, LEFT)
    run(game, 60)
    (blinky,) = world_of(game).ghosts
    blinky[GhostMovement].be_eaten(blinky, world_of(game))
    monkeypatch.setattr(
        GhostMovement,
        "_next_edge",
        lambda movement, entity, world: movement.map.roaming.way_back(entity.body.edge),
    )
    assert "blinky does not get home" in first_fault(game)


@pytest.mark.parametrize(
    "rules",
    [{"ghosts": {"stay_put": 10}}, {"ghosts": {"speed": 1}}, {"release": {"waits": dict.fromkeys(GHOSTS, 10)}}],
)
def test_waiting_and_crawling_are_no_faults(rules):
    assert first_fault(play(builtin(1), **rules)) == ""

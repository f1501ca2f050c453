"""Levels and programs written for release 1.1.0 keep working. Add to these tests, but never change what they expect."""

import pickle
from pathlib import Path

import gymnasium
from helpers import run_until, started

from pacman_nodes import Direction, Game, events
from pacman_nodes.gym import ACTIONS, PLANES

LEVEL = Path(__file__).parent / "samples" / "every_feature.py"
RELEASED_PLANES = """
    wall pellet power_pellet pacman ghost blue_ghost eaten_ghost sleeping_ghost facing_up facing_left facing_down
    facing_right fruit portal bridge shut_gate open_gate ghost_gate key switch exit
"""


def test_a_level_with_every_feature():
    game = Game(levels=[LEVEL])
    assert [name for name, is_open in game.gates.items() if is_open] == ["flip"]
    assert list(game.gates) == ["door", "flip", "timed", "clock", "larder", "toll"]
    assert (game.keys, game.lives) == ({(0, 0), (4, 2)}, 5)
    assert {name: ghost.asleep for name, ghost in game.ghosts.items()} == {"sue": False, "guard": False, "dozy": True}


def test_keys_and_gates_have_events():
    game = started(Game(levels=[LEVEL]))
    happened = run_until(game, lambda game: len(game.keys) == 1, Direction.LEFT, limit=30)
    assert events.KeyTaken(position=(0, 0)) in happened
    assert events.GateChanged(gate="toll", open=True) in happened


def test_searching():
    game = started(Game(levels=[LEVEL]))
    assert (game.distance((0, 0), (4, 6)), game.distance((0, 0), (4, 6), entity="sue")) == (10, 10)
    twin = pickle.loads(pickle.dumps(game.copy(seed=7)))
    twin.advance(Direction.LEFT, ghosts={"guard": Direction.RIGHT})
    twin.step(direction=None, ghosts=None, late_ticks=4)
    assert (twin.pacman.tile, twin.pacman.ways) == ((1, 0), (Direction.DOWN, Direction.RIGHT))


def test_gymnasium():
    assert list(ACTIONS) == [None, Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT]
    assert list(PLANES) == RELEASED_PLANES.split()
    options = {"difficulty": "easy", "rules": None, "frameskip": 4, "observation": "grid", "render_mode": None}
    grid, info = gymnasium.make("PacmanNodes-v0", level=str(LEVEL), **options).reset(seed=0)
    assert grid.shape == (21, 7, 13)
    assert info.keys() >= {"score", "lives", "cleared", "seed", "legal_actions", "action_mask"}

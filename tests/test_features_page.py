"""Every recipe of docs/features.md, followed as it is written and played in the real game."""

import inspect
import re
import runpy
from pathlib import Path

import pytest
from helpers import started

from pacman_nodes import Direction, Game, Gate, Ghost, Goal, Mode, events, load_level
from pacman_nodes.cli import main
from pacman_nodes.features.gate import MOST_GATES, MOST_KEYS_AND_SWITCHED_GATES
from pacman_nodes.features.ghost import MOST_GHOSTS
from pacman_nodes.game.observer import Observer
from pacman_nodes.loading.builder import board_of

RECIPES = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "recipes.py"))
PICTURES, SECTIONS = RECIPES["recipe_pictures"](), RECIPES["sections"]()
UP, LEFT, DOWN, RIGHT = Direction
WHOLE_YARD = [(0, 0), (4, 0), (4, 3), (0, 3), (12, 3), (8, 3), (8, 0), (4, 0), (12, 0)]


@pytest.fixture
def level(tmp_path):
    return lambda heading: load_level(RECIPES["write_recipe"](heading, tmp_path))


@pytest.fixture
def play(level):
    return lambda heading, **options: started(Game(levels=[level(heading)], **options))


def walk(game, *corners):
    """Straight to each corner in turn, or until the level is cleared. Returns the events."""
    happened = []
    for col, row in corners:
        x, y = game.pacman.position
        way = (RIGHT if col > x else LEFT) if abs(col - x) > abs(row - y) else (DOWN if row > y else UP)
        for _ in range(300):
            x, y = game.pacman.position
            if not game.playing or (x - col) * way.dx + (y - row) * way.dy >= 0:
                break
            happened += game.step(way, late_ticks=4)
    return happened


def wait(game, seconds, direction=None):
    return [event for _ in range(round(seconds * 60)) for event in game.step(direction)]


def cleared(happened):
    return events.LevelCleared(1) in happened


def nodes_visited(game, name, seconds):
    visited = []
    for _ in range(seconds * 60):
        game.step()
        if (node := game.ghosts[name].node.number) not in visited[-1:]:
            visited.append(node)
    return visited


@pytest.mark.parametrize("heading", PICTURES)
def test_a_recipe_passes_check_without_a_note(heading, tmp_path, capsys):
    assert main(["check", str(RECIPES["write_recipe"](heading, tmp_path))]) == 0
    assert capsys.readouterr().err == ""


def test_every_piece_of_code_is_a_recipe_with_a_picture():
    assert [heading for heading, text in SECTIONS.items() if "```" in text] == ["The level to begin with", *PICTURES]


@pytest.mark.parametrize(
    ("heading", "route", "key"),
    [("A tile in place of a number", [(4, 3), (4, 0)], (4, 2)), ("A key and a door", [(0, 0)], (0, 0))],
)
def test_a_key_opens_its_door(play, heading, route, key):
    game = play(heading)
    assert (game.keys, game.gates) == ({key}, {"door": False})
    walk(game, *route, (12, 0))
    assert (game.keys, game.gates, game.pacman.position) == (set(), {"door": True}, (12, 0))


def test_no_pellet_file(play):
    game = play("No pellet file")
    assert (game.power_pellets, len(game.pellets)) == ({(12, 0)}, 30)
    assert (0, 3) not in game.pellets


def test_a_bridge(play):
    game = play("A bridge")
    walk(game, (0, 0), (4, 0), (4, 6))
    assert (4, 3) in game.pellets
    walk(game, (8, 6), (8, 3), (0, 3))
    assert (4, 3) not in game.pellets


def test_a_switch(play):
    game = play("A switch")
    walk(game, (6, 3))
    assert game.gates == {"top": True, "bottom": False}
    walk(game, (2, 3))
    assert game.gates == {"top": False, "bottom": True}


def test_a_timed_switch(play):
    game = play("A timed switch")
    assert events.GateChanged("shortcut", True) in walk(game, (4, 3))
    wait(game, 2.9, RIGHT)
    assert game.gates["shortcut"]
    assert events.GateChanged("shortcut", False) in wait(game, 0.2)


def test_a_gate_on_a_clock(play):
    game, seen = play("A gate on a clock"), []
    wait(game, 0.5)
    for _ in range(9):
        seen.append(game.gates["sluice"])
        wait(game, 1)
    assert seen == [False, False, True, True, True, True, False, False, True]


@pytest.mark.parametrize(
    ("heading", "is_due"),
    [
        ("A gate that counts pellets", lambda game: game.pellets_left <= 10),
        ("A gate with a rule of your own", lambda game: game.score >= 100),
    ],
)
def test_a_gate_that_waits(play, heading, is_due):
    game = play(heading)
    for corner in WHOLE_YARD[:-1]:
        walk(game, corner)
        assert list(game.gates.values()) == [is_due(game)]
    assert cleared(walk(game, WHOLE_YARD[-1]))


def test_a_gate_that_stops_only_some(play):
    game = play("A gate that stops only some")
    assert set(nodes_visited(game, "sue", 4)) == {3, 4}
    assert (list(game.ghosts["sue"].node_dict[3].exits), game.pacman.node_dict[3].hidden) == ([RIGHT], set())


def test_a_ghost_of_your_own(play):
    game = play("A ghost of your own")
    wait(game, 0.2)
    assert list(game.ghosts) == ["sue"]
    assert game.ghosts["sue"].speed == pytest.approx(9.375 * 0.72 * 1.1, rel=0.01)


def test_a_guard(play):
    assert nodes_visited(play("A guard"), "guard", 6)[:9] == [2, 3, 7, 6, 2, 3, 7, 6, 2]


def test_a_sleeper(play):
    game = play("A sleeper")
    walk(game, (0, 0))
    wait(game, 3)
    assert (game.ghosts["dozy"].asleep, game.ghosts["dozy"].position) == (True, (12, 0))
    walk(game, (7.1, 0))
    wait(game, 0.65, LEFT)
    assert game.ghosts["dozy"].asleep
    wait(game, 0.15, LEFT)
    assert not game.ghosts["dozy"].asleep


def test_aim(play):
    game = play("A ghost who aims as you say")
    assert 8 in nodes_visited(game, "miser", 3)
    assert (game.ghosts["miser"].mode, game.ghosts["miser"].target) == (Mode.ATTACK, (12, 3))


def test_steer(play):
    assert nodes_visited(play("A ghost who steers as you say"), "lefty", 2)[:4] == [3, 2, 1, 5]


def test_rules_of_its_own_lie_under_the_players(play):
    game = play("Rules of its own")
    walk(game, (0, 0))
    assert (game.lives, game.score) == (5, 75)
    assert play("Rules of its own", rules={"lives": 2}).lives == 2


def test_the_dark(play):
    assert Observer(play("The dark")).snapshot.sight == 4


def test_an_exit(play):
    game = play("An exit")
    assert cleared(walk(game, (0, 0), (12, 0)))
    assert game.pellets


def test_every_pellet_then_the_exit(play):
    game = play("Every pellet, then the exit")
    assert not cleared(walk(game, *WHOLE_YARD))
    assert not game.pellets
    assert cleared(walk(game, (0, 0), (0, 3)))


def test_a_score(play):
    game = play("A score")
    assert cleared(walk(game, *WHOLE_YARD))
    assert 200 <= game.score < 260


def test_ghosts_to_eat(play):
    game = play("Ghosts to eat", rules={"ghosts": {"speed": 1, "fright_speed": 1}})
    happened = walk(game, (0, 0), (12, 0)) + wait(game, 1)
    assert cleared(happened)
    assert sum(isinstance(event, events.GhostEaten) for event in happened) == 1


def test_staying_alive(play):
    game = play("Staying alive", rules={"pacman": {"shield": 60}})
    assert not cleared(wait(game, 19.9))
    assert cleared(wait(game, 0.2))


def test_a_time_limit(play):
    game = play("A time limit")
    wait(game, 29.9)
    assert game.lives == 3
    assert events.PacmanDied(None, (0, 0)) in wait(game, 0.2)


def test_an_introduction(level):
    assert board_of(level("An introduction")).attributes.introduction == "Eat them all. Nobody is after you."


def test_a_level_from_another(play):
    game = play("A level from another")
    assert (game.keys, game.pacman.node_dict[2].hidden, game.pacman.node_dict[3].hidden) == ({(0, 0)}, {DOWN}, set())


@pytest.mark.parametrize("kind", [Gate, Ghost, Goal])
def test_the_tables_have_every_argument(kind):
    documented = re.findall(r"^\| `(\w+)`", SECTIONS[f"`{kind.__name__}`"], re.MULTILINE)
    assert documented == list(inspect.signature(kind).parameters)


def test_the_limits():
    documented = [int(number) for number in re.findall(r"\| (\d+) \|", SECTIONS["Limits"])]
    assert documented[:3] == [MOST_GATES, MOST_KEYS_AND_SWITCHED_GATES, MOST_GHOSTS]

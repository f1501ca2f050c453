"""Every recipe of docs/features.md, followed as it is written and played in the real game."""

import inspect
import re
import runpy
from pathlib import Path

import pytest
from helpers import started

from pacman_nodes import Direction, Game, Gate, Ghost, Goal, Mode, Thing, When, events, load_level
from pacman_nodes.cli import main
from pacman_nodes.features.gate import MOST_GATES, MOST_KEYS_AND_SWITCHED_GATES
from pacman_nodes.features.ghost import MOST_GHOSTS
from pacman_nodes.features.thing import MOST_COPIES, MOST_THINGS, MOST_WANDERERS
from pacman_nodes.features.when import MOST_WHENS
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.observer import Observer

RECIPES = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "recipes.py"))
PICTURES, SECTIONS = RECIPES["recipe_pictures"](), RECIPES["sections"]()
UP, LEFT, DOWN, RIGHT = Direction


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
    out, err = capsys.readouterr()
    assert (": ok (" in out, err) == (True, "")


def test_every_piece_of_code_is_a_recipe_with_a_picture():
    assert [heading for heading, text in SECTIONS.items() if "```" in text] == ["The level to begin with", *PICTURES]


def test_the_cookbook_has_fourteen_recipes_of_at_most_six_lines():
    headings = list(SECTIONS)
    cookbook = headings[headings.index("Things") + 1 : headings.index("Gates, ghosts, rules and goals")]
    lengths = [len(list(filter(None, SECTIONS[name].split("```")[1].splitlines()[1:]))) for name in cookbook]
    assert (len(lengths), max(lengths)) == (14, 6)


def test_mud(play):
    game = play("Mud")
    usual = game.pacman.speed
    walk(game, (7, 3))
    assert game.pacman.speed == pytest.approx(usual / 2, rel=0.01)
    wait(game, 0.6)
    assert game.pacman.speed == usual


def test_a_speed_pad(play):
    game = play("A speed pad")
    usual = game.pacman.speed
    walk(game, (3, 3))
    assert game.pacman.speed == pytest.approx(usual * 1.6, rel=0.01)


def test_a_freezing_pick_up(play):
    game = play("A freezing pick-up")
    walk(game, (4, 3))
    frozen_at = game.ghosts["sue"].position
    wait(game, 3.8, LEFT)
    assert game.ghosts["sue"].position == frozen_at
    assert [copy.hidden for copy in game.things["frost"]] == [True, False]
    wait(game, 0.4)
    assert game.ghosts["sue"].position != frozen_at


def test_a_fruit_that_wanders(play):
    game = play("A fruit that wanders")
    (touch,) = [event for event in wait(game, 60) if isinstance(event, events.ThingTouched)]
    assert (touch.thing, touch.by, game.things["apple"][0].hidden) == ("apple", "pacman", True)
    assert touch.position != (8, 0)
    assert game.score >= 500


def test_a_one_way_teleporter(play):
    game = play("A one-way teleporter")
    touched = next(tick for tick in range(200) if any(isinstance(e, events.ThingTouched) for e in game.step(RIGHT)))
    assert (touched > 60, game.pacman.position) == (True, (0, 0))


@pytest.mark.parametrize(("delay", "lives"), [(0, 2), (1.5, 3), (3, 2)])
def test_spikes_that_come_and_go(play, delay, lives):
    game = play("Spikes that come and go", rules={"pacman": {"shield": 0}})
    wait(game, delay, DOWN)
    happened = walk(game, (8, 3))
    causes = [event.cause for event in happened if isinstance(event, events.PacmanDied)]
    assert causes == ["spikes"] * (3 - lives)


def test_a_bridge_that_falls_behind_him(play):
    game = play("A bridge that falls behind him")
    walk(game, (10, 3))
    wait(game, 2, LEFT)
    assert (game.gates, game.pacman.position) == ({"bridge": False}, (8, 3))


def test_an_alarm(play):
    game = play("An alarm that lets ghosts in", rules={"pacman": {"shield": 60}})
    assert nodes_visited(game, "sue", 2) == [4]
    walk(game, (0, 3), (4, 3))
    assert 3 in nodes_visited(game, "sue", 2)


def test_waves(play):
    game, seen = play("Ghosts that arrive in waves", rules={"pacman": {"shield": 60}}), []
    for seconds in (0.9, 0.2, 4.8, 0.2):
        wait(game, seconds)
        seen.append(sum(not ghost.hidden for ghost in game.ghosts.values()))
    assert seen == [0, 1, 1, 2]


def test_a_toll(play):
    game = play("Coins that pay a toll")
    walk(game, (0, 0), (6, 0), (0, 0), (6, 0))
    assert not game.gates["toll"]
    walk(game, (8, 0))
    assert game.gates["toll"]


def test_a_trap(play):
    game = play("A trap to lure ghosts onto", rules={"pacman": {"shield": 60}})
    happened = wait(game, 20, UP)
    assert events.ThingTouched("web", (6, 0), "sue") in happened
    assert cleared(happened)


def test_a_boss(play):
    game = play("A boss", rules={"pacman": {"shield": 600}, "fruit": {"cherry": None, "blue_cherry": None}})
    bot, king, speeds, happened = GoodBot(0), game.ghosts["king"], [], []
    while not cleared(happened):
        happened = game.step(bot(game))
        assert game.tick < 6000
        if king.mode in (Mode.SCATTER, Mode.ATTACK) and king.speed not in speeds:
            speeds.append(king.speed)
    assert [round(speed / speeds[0], 1) for speed in speeds] == [1, 1.2, 1.5]


def test_a_conveyor(play):
    game = play("A conveyor")
    walk(game, (7, 3))
    there = game.tick
    walk(game, (0, 3))
    assert game.tick - there > 2 * (there - play("A conveyor").tick)


def test_pads_in_order(play):
    game = play("Pads to step on in order")
    assert not cleared(walk(game, (0, 0), (4, 0), (4, 3)))
    assert game.memory == {"done": 0}
    assert cleared(walk(game, (0, 3), (0, 0), (8, 0), (8, 3), (4, 3)))


def test_a_key_opens_its_door(play):
    game = play("A key and a door")
    assert (game.keys, game.gates) == ({(0, 0)}, {"door": False})
    walk(game, (0, 0), (12, 0))
    assert (game.keys, game.gates, game.pacman.position) == (set(), {"door": True}, (12, 0))


def test_a_guard_and_a_sleeper(play):
    game = play("A guard and a sleeper")
    assert nodes_visited(game, "guard", 6)[:9] == [2, 3, 7, 6, 2, 3, 7, 6, 2]
    assert (game.ghosts["dozy"].asleep, game.ghosts["dozy"].position) == (True, (12, 0))


def test_some_pellets_then_the_exit(play):
    game = play("Some pellets, then the exit")
    assert cleared(walk(game, (0, 0), (12, 0)))
    assert game.pellets


def test_a_switch(play):
    game = play("A switch")
    walk(game, (6, 3))
    assert game.gates == {"top": True, "bottom": False}
    walk(game, (2, 3))
    assert game.gates == {"top": False, "bottom": True}


def test_aim(play):
    game = play("A ghost who aims as you say")
    assert 8 in nodes_visited(game, "miser", 3)
    assert (game.ghosts["miser"].mode, game.ghosts["miser"].target) == (Mode.ATTACK, (12, 3))


def test_the_dark(play):
    assert Observer(play("The dark")).snapshot.sight == 4


def test_a_level_from_another(play):
    game = play("A level from another")
    assert (game.keys, game.pacman.node_dict[2].hidden, game.pacman.node_dict[3].hidden) == ({(0, 0)}, {DOWN}, set())


@pytest.mark.parametrize("kind", [Thing, When, Gate, Ghost, Goal])
def test_the_tables_have_every_argument(kind):
    documented = re.findall(r"^\| `(\w+)`", SECTIONS[f"`{kind.__name__}`"], re.MULTILINE)
    assert documented == list(inspect.signature(kind).parameters)


def test_the_limits():
    documented = [int(number) for number in re.findall(r"\| (\d+) \|", SECTIONS["Limits"])]
    assert documented[:3] == [MOST_GATES, MOST_KEYS_AND_SWITCHED_GATES, MOST_GHOSTS]
    assert documented[3:7] == [MOST_THINGS, MOST_COPIES, MOST_WANDERERS, MOST_WHENS]

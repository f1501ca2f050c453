"""What holds for every level of the campaign, and for the campaign as a whole."""

import ast
import re
from math import dist
from random import Random

import pytest
from helpers import run_until, started

import pacman_nodes
from pacman_nodes import Direction, Game, load_level
from pacman_nodes.events import GateChanged, GhostEaten, LevelCleared
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import campaign_levels
from pacman_nodes.loading.near_misses import HOOKS
from pacman_nodes.loading.notes import find_notes
from pacman_nodes.rules.schema import ticks
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.proof import prove

FILES = campaign_levels()

every_level = pytest.mark.parametrize("number", FILES)


def level(number):
    return load_level(f"campaign:{number}")


def board(number):
    return board_of(level(number))


def syntax(number):
    return list(ast.walk(ast.parse(FILES[number].read_text(encoding="utf-8"))))


def imported_names(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def has_code(number):
    steered = any(ghost.behaviour.aim or ghost.behaviour.steer for ghost in board(number).ghosts.values())
    return steered or any(hook in vars(level(number)) for hook in HOOKS)


@every_level
def test_it_has_no_problem_and_no_note(number):
    assert find_notes(level(number), board(number)) == []


@pytest.mark.parametrize("name", [1, 2, 3])
def test_the_classic_levels_are_proved(name):
    assert prove(load_level(name), board_of(load_level(name))).solution


@every_level
def test_it_is_proved(number):
    assert prove(level(number), board(number)).solution


@every_level
def test_its_class_is_under_forty_lines_without_its_maze(number):
    (definition,) = (node for node in syntax(number) if isinstance(node, ast.ClassDef))
    assert definition.end_lineno - definition.lineno - board(number).layout.grid.height < 40


@every_level
def test_it_uses_only_the_public_interface(number):
    nodes = syntax(number)
    imported = {name for name in imported_names(nodes) if name.startswith("pacman_nodes.")}
    assert imported <= {f"pacman_nodes.{name}" for name in pacman_nodes.__all__}
    assert [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")] == []


@every_level
def test_it_has_a_title_one_sentence_a_colour_and_a_par(number):
    assert {"title", "wall_color"} <= vars(level(number)).keys()
    assert re.fullmatch(r"[A-Z][^.!?]+[.!?]", board(number).attributes.introduction)
    assert goal_of(board(number)).par


@every_level
def test_its_fruit_hides_nothing(number):
    built = board(number)
    assert built.fruit_spot.position not in built.power_pellets | built.spots


@every_level
def test_it_opens_in_the_design_window(number):
    document = Document(FILES[number])
    shown, problems = document.preview()[1]
    assert (document.broken, problems, document.unsaved) == ((), (), False)
    assert (shown.pellets, shown.spots) == (board(number).pellets, board(number).spots)


def test_no_two_share_a_title_or_a_maze():
    assert len({board(number).title for number in FILES}) == len(FILES)
    assert len({frozenset(board(number).layout.floor) for number in FILES}) == len(FILES)


def test_the_first_is_cleared_in_twenty_seconds():
    game, bot = Game(levels=[level(1)]), GoodBot()
    while not game.playing:
        game.step()
    assert any(isinstance(event, LevelCleared) for _ in range(ticks(20)) for event in game.step(bot(game)))


def test_at_least_two_override_a_hook_or_steer_a_ghost():
    assert sum(map(has_code, FILES)) >= 2


def test_each_is_one_file_and_few_need_every_pellet():
    assert sorted(file.name for file in FILES[1].parent.glob("level*")) == [file.name for file in FILES.values()]
    assert list(FILES) == list(range(1, 25))
    assert sum(goal_of(board(number)).every_pellet for number in FILES) <= 5


@pytest.mark.parametrize("number", [5, 10, 15, 20])
def test_each_world_ends_in_a_boss_who_changes_the_maze(number):
    game, bot, happened = Game(levels=[level(number)], rules={"pacman": {"shield": 600}}), GoodBot(), []
    while LevelCleared(1) not in happened:
        happened += game.step(bot(game))
        assert game.tick < ticks(200)
    goal = goal_of(board(number))
    assert sum(isinstance(event, GhostEaten) and event.ghost == goal.boss for event in happened) == goal.ghosts
    assert any(isinstance(event, GateChanged) and not event.open for event in happened)


def test_he_is_back_in_play_within_a_second_and_a_half_of_a_death():
    game = Game(levels=[level(4)])
    run_until(game, lambda game: game.lives == 2)
    died_at = game.tick
    assert started(game).tick - died_at <= ticks(1.5)


def test_the_reflections_in_looking_glass_mirror_him_however_he_turns():
    game, random = (
        started(
            Game(levels=[type("Thawed", (level(18),), {"frost": None, "thaw": None, "blinky": None, "pinky": None})])
        ),
        Random(1),
    )
    flips = {"beside": (-1, 1), "above": (1, -1), "opposite": (-1, -1)}
    for _ in range(30):
        way = random.choice([Direction.UP, Direction.UP, Direction.DOWN, Direction.RIGHT])
        for _ in range(random.randrange(5, 12)):
            game.step(way)
            col, row = game.pacman.position
            for name, (across, down) in flips.items():
                assert dist(game.ghosts[name].position, (19 + across * (col - 19), 14 + down * (row - 14))) < 0.5

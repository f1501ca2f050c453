"""What holds for every level of the campaign, and for the campaign as a whole."""

import ast
import re
from math import dist
from random import Random

import pytest
from helpers import started

import pacman_nodes
from pacman_nodes import Direction, Game, load_level
from pacman_nodes.events import LevelCleared
from pacman_nodes.features.gate import gates_of, keys_of, switches_of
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
SWARM = 8  # ghosts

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


def features_used(number):
    built = board(number)
    gates, goal, ghosts = gates_of(built), goal_of(built), built.ghosts.values()
    uses = {
        "portals": built.pacman.portals,
        "one-way streets": any(not edge.portal and not built.pacman.way_back(edge) for edge in built.pacman.edges()),
        "one ghost's passages": has_private_passage(built),
        "keys": keys_of(gates),
        "switches": switches_of(gates),
        "timed gates": any(gate.cycle or gate.seconds for gate in gates),
        "bridges": built.bridges,
        "patrols": any(ghost.behaviour.patrol for ghost in ghosts),
        "sleepers": any(ghost.behaviour.wakes_within for ghost in ghosts),
        "swarms": len(ghosts) >= SWARM,
        "the dark": built.rules.get("pacman", {}).get("sight"),
        "exits": goal.exit,
        "survival": goal.survive,
        "time limits": goal.within,
    }
    return {name: bool(used) for name, used in uses.items()}


def has_private_passage(built):
    if built.home or len(built.ghosts) < 2:
        return False  # the home has lanes that only one ghost knows
    known = [set(ghost.roaming.edges()) - set(built.pacman.edges()) for ghost in built.ghosts.values()]
    return sum(map(bool, known)) == 1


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
def test_its_class_is_under_forty_lines(number):
    (definition,) = (node for node in syntax(number) if isinstance(node, ast.ClassDef))
    assert definition.end_lineno - definition.lineno + 1 < 40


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


def test_twenty_levels_use_every_feature():
    assert list(FILES) == list(range(1, 21))
    uses = [features_used(number) for number in FILES]
    assert [name for name in uses[0] if not any(used[name] for used in uses)] == []


def test_the_reflections_in_looking_glass_mirror_him_however_he_turns():
    game, random = started(Game(levels=["campaign:18"])), Random(1)
    flips = {"beside": (-1, 1), "above": (1, -1), "opposite": (-1, -1)}
    for _ in range(30):
        way = random.choice([Direction.UP, Direction.UP, Direction.DOWN, Direction.RIGHT])
        for _ in range(random.randrange(5, 12)):
            game.step(way)
            col, row = game.pacman.position
            for name, (across, down) in flips.items():
                assert dist(game.ghosts[name].position, (20 + across * (col - 20), 15 + down * (row - 15))) < 0.5

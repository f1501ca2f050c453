"""What the rules allow on a level: how fast Pac-Man can go, and how much he can score."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import astuple

from pacman_nodes.loading.solver.foresight import foresight_of
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import TILE
from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY, Rulebook, difficulty_names, open_rulebook
from pacman_nodes.rules.schema import TICKS_PER_SECOND, UNITS_PER_PERCENT, FruitRules, RuleSet

_TILES_A_SECOND = UNITS_PER_PERCENT * TICKS_PER_SECOND / TILE  # at one per cent
_CORNERING_GAIN = 1.25  # with a corner every other tile


def usual_rules(board: Board) -> RuleSet:
    return _rulebook(board, DEFAULT_DIFFICULTY).for_level(1)


def all_rules(board: Board) -> Iterator[RuleSet]:
    """Yield the rules of every difficulty, wherever the level may come in a game."""
    for difficulty in difficulty_names():
        yield from _rulebook(board, difficulty).table().values()


def usual_speed(board: Board) -> float:
    """Return his usual speed in tiles a second."""
    return usual_rules(board).pacman.speed * _TILES_A_SECOND


def top_speed(board: Board) -> float:
    """Return his speed in tiles a second, with every help that any difficulty gives."""
    return (
        max(_top_percent(board, rules) for rules in all_rules(board)) * foresight_of(board).most_boost * _TILES_A_SECOND
    )


def most_points(rules: RuleSet, plain: int, power: int, ghosts: int) -> int:
    """Return the points for so many pellets of each kind, if each power pellet lets him eat so many ghosts."""
    chain = sum(rules.points.ghosts[min(number, len(rules.points.ghosts) - 1)] for number in range(ghosts))
    return plain * rules.points.pellet + power * (rules.points.power_pellet + (chain if rules.fright.seconds else 0))


def _rulebook(board: Board, difficulty: str) -> Rulebook:
    rulebook = open_rulebook(difficulty)
    return rulebook.with_level_rules(board.rules) if board.rules else rulebook


def fruits(rules: RuleSet) -> list[FruitRules]:
    return [kind for kind in astuple(rules.fruit) if kind]


def _top_percent(board: Board, rules: RuleSet) -> float:
    percent = max(
        rules.pacman.speed, rules.pacman.fright_speed if board.power_pellets or foresight_of(board).feeds_goal else 0
    )
    if board.pellets or board.power_pellets:
        effects = [kind.effect for kind in fruits(rules) if kind.effect and kind.effect.affects == "pacman"]
        percent *= max([100, *(effect.speed_percent for effect in effects)]) / 100
    return percent * _CORNERING_GAIN if rules.pacman.cornering else percent

"""A bot that tries its moves on copies of the game: `pacman-nodes playtest 1 --bot expectimax_bot.py:play`."""

from heapq import nsmallest
from math import dist
from statistics import fmean

from pacman_nodes import Mode, events

DEPTH = 3  # in tiles
SAMPLES = 2  # of the ghosts' luck, for each move

held, held_until = None, 0


def play(game):
    global held, held_until
    if game.playing and game.tick >= held_until:
        back = game.pacman.direction.opposite
        # Turning round costs a little, or he would dither between two equal plans.
        held = max([*onward(game), back], key=lambda way: expected(game, way, DEPTH) - 3 * (way is back))
        future = game.copy()
        future.advance(held)
        held_until = future.tick
    return held


def onward(game):
    pacman = game.pacman
    if dist(pacman.position, pacman.next_node.position) > 1:
        return [pacman.direction]
    return [way for way in pacman.ways if way is not pacman.direction.opposite] or [pacman.direction.opposite]


def expected(game, way, depth):
    """A chance node: the mean worth of a move."""
    return fmean(worth(game.copy(seed=seed), way, depth) for seed in range(SAMPLES))


def worth(game, way, depth):
    """Make a move. It is worth its points, and most of what the best move after it is worth."""
    score = game.score
    for event in game.advance(way):
        if isinstance(event, events.PacmanDied):
            return -2000
        if isinstance(event, events.LevelCleared):
            return 2000
    later = estimate(game) if depth == 1 else max(expected(game, turn, depth - 1) for turn in onward(game))
    return game.score - score + 0.9 * later


def estimate(game):
    """Where the search ends: it is good to be near food and blue ghosts, and far from hunters."""
    here = game.pacman.position
    food = nsmallest(3, game.pellets | game.power_pellets, key=lambda pellet: dist(here, pellet))
    value = -min([tiles for pellet in food if (tiles := game.distance(here, pellet)) is not None], default=0)
    for ghost in game.ghosts.values():
        tiles = game.distance(ghost.position, here)  # None while he is in the home
        if tiles is not None and ghost.mode is Mode.FREIGHT:
            value += 15 * max(0, 10 - tiles)
        elif tiles is not None and ghost.mode is not Mode.FLEE:
            value -= 20 * max(0, 4 - tiles)
    return value

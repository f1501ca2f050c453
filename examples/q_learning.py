"""An agent that learns from its rewards, in a new maze each time: `python q_learning.py`. It needs the gym extra."""

import random
from collections import defaultdict
from statistics import fmean

import gymnasium
import numpy as np

from pacman_nodes.gym import ACTIONS, PLANES

RATE, DISCOUNT, EXPLORATION = 0.02, 0.8, 0.1
DEATH = -200  # the reward is only the points, so the agent adds its own dislike of dying
SIGHTS = [PLANES.index(name) for name in ("wall", "ghost", "blue_ghost", "power_pellet", "pellet")]
TEST_SEEDS = range(1_000_000, 1_000_020)  # mazes that it never trains in


def look(grid, row, col, way):
    """The first thing in that direction, and about how far off it is."""
    for tiles in range(1, 9):
        cell = grid[:, (row + tiles * way.dy) % grid.shape[1], (col + tiles * way.dx) % grid.shape[2]]
        for plane in SIGHTS:
            if cell[plane]:
                return PLANES[plane], min(tiles, 4)
    return None


def describe(grid, info):
    """For each legal action, the little that the agent knows of it."""
    row, col = np.argwhere(grid[PLANES.index("pacman")])[0]
    views = {}
    for action in info["legal_actions"]:
        if way := ACTIONS[action]:
            turns_round = grid[PLANES.index(f"facing_{way.opposite.name.lower()}"), row, col]
            views[action] = look(grid, row, col, way), bool(turns_round)
    return views


def play(env, values, seed, exploration=0, rate=0):
    """Play one episode, move `values` toward what came of each action, and return the score."""
    grid, info = env.reset(seed=seed)
    views, dice, ended = describe(grid, info), random.Random(seed), False
    while not ended:
        actions = dice.sample(list(views), len(views))  # shuffled, so that ties fall at random
        action = actions[0] if dice.random() < exploration else max(actions, key=lambda one: values[views[one]])
        view, lives = views[action], info["lives"]
        grid, reward, terminated, truncated, info = env.step(action)
        views, ended = describe(grid, info), terminated or truncated
        later = DEATH if info["lives"] < lives else DISCOUNT * max(values[one] for one in views.values())
        values[view] += rate * (min(reward, 50) + later - values[view])  # capped, or one ghost would outweigh all
    return info["score"]


def main(episodes=50, test_seeds=TEST_SEEDS):
    env = gymnasium.make("PacmanNodes-v0", level="generated")
    values = defaultdict(float)
    for seed in range(episodes):
        play(env, values, seed, EXPLORATION, RATE)
    at_random = fmean(play(env, values, seed, exploration=1) for seed in test_seeds)
    learned = fmean(play(env, values, seed) for seed in test_seeds)
    print(f"random play scores {at_random:.0f}, and the agent {learned:.0f}: {learned / at_random:.1f} times as much")


if __name__ == "__main__":
    main()

"""Steps a second of `PacmanNodes-v0` beside `ALE/MsPacman-v5`, both with four frames a step and random actions.

Run `python benchmarks/gym_steps.py [--rounds N]`, with the `bench` extra installed. Both come from `gymnasium.make`,
and resets count. Times are of this process's CPU, and the two take turns, so a busy machine slows both alike.
"""

from __future__ import annotations

import argparse
import random
from statistics import median
from time import process_time
from typing import Any

import gymnasium

from pacman_nodes.cli.shared import positive
from pacman_nodes.rules.rulebook import difficulties

ALE_STEPS = 500
# The options of each row, and the steps in one of its rounds.
ROWS = [
    *(({"difficulty": difficulty}, 6000) for difficulty in difficulties()),
    ({"level": "generated"}, 3000),
    ({"observation": "rgb"}, 300),
]


def steps_a_second(env: gymnasium.Env[Any, Any], steps: int, seed: int) -> float:
    actions = random.Random(seed).choices(range(env.action_space.n), k=steps)
    before = process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (process_time() - before)


def open_ale() -> gymnasium.Env[Any, Any]:
    try:
        from ale_py import ALEInterface, LoggerMode
    except ImportError:
        raise SystemExit("This needs ale-py: pip install -e '.[bench]'") from None
    ALEInterface.setLoggerMode(LoggerMode.Error)
    return gymnasium.make("ALE/MsPacman-v5", frameskip=4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive, default=7, metavar="N", help="turns of each (default: 7)")
    rounds = range(parser.parse_args().rounds)
    ale = open_ale()
    ale.reset(seed=0)
    for options, steps in ROWS:
        env = gymnasium.make("pacman_nodes.gym:PacmanNodes-v0", frameskip=4, **options)
        env.reset(seed=0)
        pairs = [(steps_a_second(env, steps, seed), steps_a_second(ale, ALE_STEPS, seed)) for seed in rounds]
        ours, theirs = map(median, zip(*pairs, strict=True))
        ratio = median(our / their for our, their in pairs)
        name = ", ".join(f"{key}={value}" for key, value in options.items())
        print(f"{name:<18} {ours:7,.0f} steps/s, ALE {theirs:5,.0f}: {ratio:4.1f} times")


if __name__ == "__main__":
    main()

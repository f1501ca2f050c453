"""A search of every way through a tiny level without ghosts. It only plays the game, and knows no solver."""

from math import lcm

from pacman_nodes import Direction, Game
from pacman_nodes.events import LevelCleared
from pacman_nodes.features.gate import gates_of
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.level_sequence import LevelSequence

_TICKS_A_MOVE = 2  # a quarter of a tile


def has_a_way(board, grain=10):
    """Times count in steps of `grain` ticks, so a way with little time to spare is only found with a fine one."""
    first = Game(levels=LevelSequence.of(board))
    while not first.playing:
        if any(isinstance(event, LevelCleared) for event in first.step()):
            return True
    period = lcm(*(round(60 * sum(gate.cycle)) for gate in gates_of(board) if gate.cycle))
    timers = [(gate.switches, round(60 * gate.seconds)) for gate in gates_of(board) if gate.seconds]
    survive = round(60 * (goal_of(board).survive or 0))
    waiting, seen = [(first, (0,) * len(timers))], set()
    while waiting:
        game, times_left = waiting.pop()
        for direction in Direction:
            twin = game.copy()
            for _ in range(_TICKS_A_MOVE):
                if any(isinstance(event, LevelCleared) for event in twin.step(direction)):
                    return True
            position, clock = twin.pacman.position, twin.tick - first.tick
            passes = position != game.pacman.position
            left = tuple(
                length if passes and position in switches else max(0, time_left - _TICKS_A_MOVE)
                for (switches, length), time_left in zip(timers, times_left, strict=True)
            )
            # Times are rounded, or there would be millions of states.
            times = clock % period // grain, min(clock, survive) // grain, *(time_left // grain for time_left in left)
            place = position, twin.pacman.direction, tuple(twin.gates.values()), twin.keys, twin.pellets
            state = place, times, clock % period if not passes else 0, left if not passes else 0
            state = *state, min(clock, survive) if not passes else 0
            if state not in seen:
                seen.add(state)
                waiting.append((twin, left))
    return False

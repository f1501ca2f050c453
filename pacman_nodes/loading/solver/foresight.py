"""What a search may assume of a level's effects. In doubt it assumes the best, since the engine has the last word."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from math import prod

from pacman_nodes.features import effects as do
from pacman_nodes.features.effects import affects_pacman
from pacman_nodes.features.feature import Feature
from pacman_nodes.features.gate import gates_of
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import Thing, has_effect_functions, thing_named, things_of
from pacman_nodes.features.when import When, hiders_of
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position, manhattan
from pacman_nodes.maze.nodes import PACMAN


class Foresight:
    """It follows the effects of things that lie still and that Pac-Man touches."""

    def __init__(self, board: Board) -> None:
        self.effects = [(feature, effect) for feature in board.every(Feature) for effect in feature.effects()]
        lying = [thing for thing in things_of(board) if not thing.speed and thing.touched_by != "ghosts"]
        has_functions = has_effect_functions(board)
        steady = [thing for thing in lying if not (thing.hidden or has_functions or hiders_of(thing, board))]

        self.deadly = {spot: thing for thing in steady if thing.kills for spot in thing.at}
        # Each has where it leads, and whether it always does.
        self.teleports = {
            spot: (effect.to, thing in steady)
            for thing in lying
            for effect in thing.does_to_pacman(do.Teleport)
            for spot in thing.at
        }
        unfollowed = any(
            feature not in lying and affects_pacman(effect, _toucher(feature, board))
            for feature, effect in self._all(do.Teleport)
        )
        # Then the level may be cleared in ways that no search foresees, and so it is never called impossible.
        self.is_open_ended = has_functions or unfollowed or self.has(do.Win)
        self.feeds_goal = self.has(do.Score, do.Frighten, do.Kill, do.Refill)
        boosts = {effect.source(repr): effect.arguments["percent"] for _, effect in self._all(do.Speed)}
        self.most_boost = prod(max(1, percent / 100) for percent in boosts.values())

        # These have, for each gate whose state is followed, the spots that open it and those that shut it.
        self.opening: defaultdict[int, list[Position]] = defaultdict(list)
        self.shutting: defaultdict[int, list[Position]] = defaultdict(list)
        self.followed_gates: list[int] = []
        self.free_gates: set[int] = set()  # For all that is known, these may be open at any time.
        for gate in gates_of(board):
            openers, shutters = (
                [feature for feature, effect in self._all(kind) if effect.arguments["gate"] == gate.name]
                for kind in (do.Open, do.Shut)
            )
            is_own = gate.worked_by == "effects"
            if has_functions or any(not is_own or opener not in lying or opener in shutters for opener in openers):
                self.free_gates.add(gate.index)
            elif is_own:
                self.followed_gates.append(gate.index)
                self.opening[gate.index] = [spot for opener in openers for spot in opener.places(on_nodes=False)]
                for thing in (thing for thing in lying if thing in shutters and not thing.hidden):
                    if thing in steady or (not openers and hiders_of(thing, board) == [thing]):
                        self.shutting[gate.index] += set(thing.at).difference(self.opening[gate.index])

    def has(self, *kinds: type[do.Effect]) -> bool:
        return any(isinstance(effect, kinds) for _, effect in self.effects)

    def _all(self, kind: type[do.Effect]) -> list[tuple[Feature, do.Effect]]:
        return [(feature, effect) for feature, effect in self.effects if isinstance(effect, kind)]


def _toucher(feature: Feature, board: Board) -> str:
    return feature.toucher(board) if isinstance(feature, When) else str(getattr(feature, "touched_by", PACMAN))


@lru_cache(maxsize=4)
def foresight_of(board: Board) -> Foresight:
    return Foresight(board)


def spots_to_collect(board: Board) -> tuple[Position, ...]:
    """Return the spots that he must go to for the goal's `collect`, if only his own touch hides each copy."""
    thing = thing_named(board, goal_of(board).collect)
    if thing is None or thing.speed or thing.touched_by != PACMAN or hiders_of(thing, board) != [thing]:
        return ()
    return () if do.Hide(thing.name) in thing.effects() else thing.at


def thing_in_the_way(board: Board, near: Position) -> Thing | None:
    """Return the nearest of the things that Pac-Man cannot pass, since they kill him or carry him off."""
    foresight = foresight_of(board)
    spots = [
        (spot, thing) for thing in things_of(board) if thing.does_to_pacman(do.Kill, do.Teleport) for spot in thing.at
    ]
    blocking = [pair for pair in spots if pair[0] in foresight.deadly or pair[0] in foresight.teleports]
    return min(blocking, key=lambda pair: manhattan(pair[0], near))[1] if blocking else None

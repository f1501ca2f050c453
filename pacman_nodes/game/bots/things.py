"""What the good bot makes of things, going by their effects."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from pacman_nodes.events import GhostEaten, ThingTouched
from pacman_nodes.features import effects as do
from pacman_nodes.features.effects import affects_pacman
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import Thing, things_of
from pacman_nodes.features.when import When, hiders_of
from pacman_nodes.game.bots.danger import HORIZON, GhostDistances
from pacman_nodes.game.things import wanderer_of
from pacman_nodes.game.world import World
from pacman_nodes.loading.solver.places import Places
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import TILE, Position, manhattan

_OPENING = (do.Open, do.Show, do.Set, do.Win, do.Hide)


class ThingSense:
    """It sorts a board's things once, and tells where those of each sort are now."""

    def __init__(self, board: Board, places: Places, distances: GhostDistances) -> None:
        self._places, self._distances = places, distances
        things, whens = things_of(board), board.every(When)
        harmless = [thing for thing in things if thing.touched_by != "ghosts" and not thing.kills]
        self.killers = [thing for thing in things if thing.kills]
        self.traps = [thing for thing in things if thing.touched_by == "ghosts" and _has(thing, do.Kill)]
        self.needed = [thing for thing in harmless if thing.name == goal_of(board).collect or _has(thing, do.Win)]
        # He goes out of his way only for what is then gone, or he would stay on it for ever.
        self.frighteners = [thing for thing in harmless if _has(thing, do.Frighten) and not thing.speed]
        helpful = (thing for thing in harmless if _helps(thing) and thing not in self.frighteners)
        self.treats = [thing for thing in helpful if hiders_of(thing, board)]
        heard = {when.wanted.get("thing") for when in whens if when.event is ThingTouched}
        self.levers = [
            thing
            for thing in harmless
            if thing.functions() or heard & {None, thing.name} or any(_is_lever(effect) for effect in thing.effects())
        ]
        self.hunts = any(when.event is GhostEaten for when in whens) and goal_of(board).waits_for_a_win
        self._timers: dict[do.Effect, list[When]] = {
            effect: [when for when in whens if effect in when.effects()]
            for thing in self.killers
            for effect in (do.Show(thing.name), do.Hide(thing.name))
        }

    def shown(self, things: list[Thing], world: World) -> Iterator[tuple[Position, list[int]]]:
        """Yield where each copy in play is, and the places that he can touch it on."""
        for thing in things:
            for copy, spot in enumerate(thing.at):
                if world.states[thing.index] >> copy & 1:
                    continue
                if thing.speed:
                    body = wanderer_of(thing, copy, world).body
                    yield body.position, self._distances.near(body.edge, body.offset)
                else:
                    yield spot, self._places.at.get(spot, [])

    def places_of(self, things: list[Thing], world: World) -> set[int]:
        return {place for _, places in self.shown(things, world) for place in places}

    def threats(self, world: World, step: int) -> Iterator[tuple[dict[int, float], float, float]]:
        """Yield what each killer can reach, its time for a tile, and how soon it can hurt, as for a ghost."""

        def tiles_until(effect: do.Effect) -> float:
            due = min([inf, *(when.alarm(world.states[when.index]) for when in self._timers[effect])])
            return (due - world.clock) * step / TILE

        for thing in self.killers:
            comes, goes = tiles_until(do.Show(thing.name)), tiles_until(do.Hide(thing.name))
            for copy, spot in enumerate(thing.at):
                is_gone_by_then = goes < min(comes, manhattan(world.pacman.body.position, spot) - 1)
                soonest = comes if is_gone_by_then or world.states[thing.index] >> copy & 1 else 0
                if soonest < HORIZON and thing.speed:
                    body = wanderer_of(thing, copy, world).body
                    offset, pace = body.edge.next_centre(body.offset), step / max(1, body.speed)
                    yield self._distances.ahead_of(body.graph, body.edge, offset), pace, soonest
                elif soonest < HORIZON:
                    yield dict.fromkeys(self._places.at.get(spot, ()), 0), 1, soonest


def _has(thing: Thing, kind: type[do.Effect]) -> bool:
    return any(isinstance(effect, kind) for effect in thing.effects())


def _is_lever(effect: do.Effect) -> bool:
    return isinstance(effect, _OPENING) and effect != do.Hide()


def _helps(thing: Thing) -> bool:
    def helps(effect: do.Effect) -> bool:
        if isinstance(effect, do.Speed):
            return ((effect.percent or 0) > 100) == affects_pacman(effect)
        return isinstance(effect, do.Score | do.Frighten | do.Shield | do.Kill)

    return any(map(helps, thing.effects()))

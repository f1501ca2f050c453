"""Having a bot play one game without a window, and summing up such games."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Any, Literal

import msgspec

from pacman_nodes.events import Event, LevelCleared, PacmanDied
from pacman_nodes.features.feature import NEVER
from pacman_nodes.features.goal import goal_of
from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.game.bots.builtin import Bot
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.moods import Nimble
from pacman_nodes.game.ghosts.movement import RETURNING, SLEEPING, WAITING, GhostMovement
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.timed import speed_factor
from pacman_nodes.game.world import step_size
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.graph import Edge
from pacman_nodes.rules.rulebook import Rulebook
from pacman_nodes.rules.schema import TICKS_PER_SECOND, ticks
from pacman_nodes.workshop.playtest.idleness import IdleMeter

_EVERY = 30  # ticks
_MOST_CHANGE = 0.04  # of a ghost's speed
_LONGEST_DELAY = 1.0  # seconds
Ending = Literal["cleared", "lost", "timed_out", "stuck"]


class Watchdog:
    def __init__(self, game: Game) -> None:
        self.world = world_of(game)
        self.places: dict[str, tuple[Edge, int]] = {}
        self.still: dict[str, int] = {}
        self.deadlines: dict[tuple[str, int], int] = {}
        self.clock = 0

    def look(self) -> str:
        """Call it after every step. It returns what is stuck, or nothing."""
        world = self.world
        # Two ticks in a row are compared: over longer spans, a ghost may well be back where he was.
        if world.clock % _EVERY > 1 or world.clock == self.clock:
            return ""
        self.clock = world.clock
        for ghost in world.ghosts:
            movement, body, name = ghost[GhostMovement], ghost.body, ghost.name
            place = body.edge, body.offset
            if world.clock % _EVERY:
                shut_in = body.graph.all_open and not movement.options(body, world)
                # Staying put and resting must have an end.
                excused = movement.task in (WAITING, SLEEPING) or movement.due != NEVER or shut_in
                excused = excused or not speed_factor(ghost) or Nimble in map(type, ghost.parts.values())
                stands_still = self.places.get(name) == place and not excused
                self.still[name] = self.still.get(name, 0) + 1 if stands_still else 0
                if self.still[name] > 2:
                    return f"{name} stands still at {body.position}"
            self.places[name] = place
            if movement.task is RETURNING:
                way = body.edge.length + movement.map.way_home.distance[body.edge.target]
                due = world.clock + 2 * way // step_size(world.rules.ghosts.flee_speed) + 2 * _EVERY
                if world.clock > self.deadlines.setdefault((name, movement.eaten_at), due):
                    return f"{name} does not get home from {body.position}"
        return ""


class VariedSequence(LevelSequence):
    """The same levels, with each ghost a little faster or slower, and a little late. Nothing about Pac-Man changes."""

    def __init__(self, sequence: LevelSequence, seed: int) -> None:
        self.boards = [_with_varied_ghosts(board, Random(f"ghosts {seed:x}")) for board in sequence.boards]


def _with_varied_ghosts(board: Board, random: Random) -> Board:
    ghosts = {}
    for name, ghost in board.ghosts.items():
        speed = ghost.behaviour.speed * (1 + random.uniform(-_MOST_CHANGE, _MOST_CHANGE))
        behaviour = msgspec.structs.replace(ghost.behaviour, speed=speed, delay=random.uniform(0, _LONGEST_DELAY))
        ghosts[name] = replace(ghost, behaviour=behaviour)
    return replace(board, ghosts=ghosts)


@dataclass(frozen=True)
class GameResult:
    seed: int
    ending: Ending
    score: int
    ticks: int  # in play
    deaths: tuple[Position, ...]
    fault: str = ""  # what got stuck
    error: str = ""  # the bot's, by which it lost a game of a contest
    idle_ticks: int = 0


class Trial:
    """One try at a level. It has an outcome even if the bot breaks off."""

    def __init__(self, sequence: LevelSequence, rulebook: Rulebook, seed: int) -> None:
        self.seed = seed
        self.game = Game(levels=sequence, rules=rulebook, seed=seed)
        self._most_ticks = time_cap(sequence.board(1), self.game.lives)
        self._played = 0
        self._idleness = IdleMeter(self.game)
        self._deaths: list[Position] = []

    def play(self, bot: Bot, on_tick: Callable[[list[Event]], None] | None = None) -> GameResult:
        """Play until the level is cleared, the lives are gone, a ghost is stuck or the time is up.

        `on_tick` is called after every tick, with its events.
        """
        game, watchdog = self.game, Watchdog(self.game)
        while self._played < self._most_ticks:
            direction = bot(game)
            was_playing = game.playing
            try:
                events = game.step(direction)
            except LevelError as error:
                raise LevelError(_with_seed(problem, self.seed) for problem in error.problems) from None
            if was_playing:
                self._played += 1
                self._idleness.count(events)
            if on_tick:
                on_tick(events)
            if events and (ending := self._follow(events)):
                return self.outcome(ending)
            if fault := watchdog.look():
                return self.outcome("stuck", fault)
        return self.outcome("timed_out")

    def outcome(self, ending: Ending, fault: str = "", error: str = "") -> GameResult:
        deaths, idle = tuple(self._deaths), self._idleness.idle_ticks
        return GameResult(self.seed, ending, self.game.score, self._played, deaths, fault, error, idle)

    def _follow(self, events: list[Event]) -> Ending | None:
        for event in events:
            if isinstance(event, PacmanDied):
                self._deaths.append(event.position)
            elif isinstance(event, LevelCleared):
                return "cleared"
        return "lost" if not self.game.lives else "timed_out" if self.game.over else None


def time_cap(board: Board, lives: int) -> int:
    """Return five minutes of play, or a second for each tile of path if that is more, and what the goal's
    times need.
    """
    goal = goal_of(board)
    seconds = max(300, len(board.layout.floor)) + lives * (goal.survive or 0)
    return ticks(max(seconds, (lives + 1) * (goal.within or 0)))  # with one for an extra life


def _with_seed(problem: Problem, seed: int) -> Problem:
    """The mistake of a level's function ends with its tick."""
    message, found, tick = problem.message.rpartition("(tick ")
    return replace(problem, message=f"{message}(seed {seed}, tick {tick}" if found else f"{tick} (seed {seed})")


def summarise(outcomes: Iterable[GameResult]) -> dict[str, Any]:
    played = list(outcomes)
    endings = [outcome.ending for outcome in played]
    cleared = [outcome.ticks / TICKS_PER_SECOND for outcome in played if outcome.ending == "cleared"]
    return {
        "games": len(played),
        **{ending: endings.count(ending) for ending in ("cleared", "lost", "timed_out", "stuck")},
        "deaths": sum(len(outcome.deaths) for outcome in played),
        "mean_score": round(fmean(outcome.score for outcome in played), 1),
        "mean_seconds": round(fmean(outcome.ticks for outcome in played) / TICKS_PER_SECOND, 1),
        "mean_seconds_to_clear": round(fmean(cleared), 1) if cleared else None,
        "idle_share": round(sum(one.idle_ticks for one in played) / max(1, sum(one.ticks for one in played)), 3),
        "faults": [{"seed": outcome.seed, "what": outcome.fault} for outcome in played if outcome.fault],
    }

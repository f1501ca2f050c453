"""The goal: what clears a level, and the time that each life has for it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from msgspec import Struct

from pacman_nodes.features.effects import Win
from pacman_nodes.features.feature import Feature, Play, Remark
from pacman_nodes.features.fields import Arguments, Seconds, Spot, Whole, Words
from pacman_nodes.features.thing import Thing, has_effect_functions, thing_named
from pacman_nodes.features.when import When, hiders_of
from pacman_nodes.files.problems import count
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.geometry import MOST_TILES, Position
from pacman_nodes.maze.values import is_int
from pacman_nodes.rules.schema import ticks

TIME_WARNING_TICKS = 600
_BESIDES_PELLETS = ("exit", "score", "ghosts", "survive", "collect")


class GoalDescription(Struct, frozen=True):
    """A goal as the window shows it and a replay stores it."""

    name: str = ""
    pellets: bool = True
    exit: Position | None = None
    score: int | None = None
    ghosts: int | None = None
    survive: float | None = None
    within: float | None = None
    par: float | None = None
    quota: int | None = None
    collect: str | None = None
    to_collect: int = 0
    boss: str | None = None


class GoalSnapshot(Struct, frozen=True, gc=False):
    score: int  # It counts from the start of this level.
    ghosts_eaten: int
    survive_ticks_left: int
    ticks_left: int | None  # The time is up after these.
    has_exit: bool
    only_exit_is_left: bool
    collected: int = 0

    @property
    def time_is_short(self) -> bool:
        return self.ticks_left is not None and self.ticks_left <= TIME_WARNING_TICKS


class _Pellets(Whole):
    """True asks for all of them, and a number for so many."""

    default = False

    def __init__(self) -> None:
        super().__init__(1, MOST_TILES**2)
        self.allowed = "True, False or how many"

    def allows(self, value: Any) -> bool:
        return isinstance(value, bool) or super().allows(value)


class Goal(Feature):
    """What clears the level. All that is given must hold; with nothing but times, it is to eat every pellet."""

    pellets: _Pellets = _Pellets()
    exit: Spot = Spot("exit", needed=False)
    score: Whole = Whole(1, 10**9)
    ghosts: Whole = Whole(1, 10**6)
    survive: Seconds = Seconds()
    within: Seconds = Seconds()
    par: Seconds = Seconds()
    collect: Words = Words(100)
    boss: Words = Words(100)

    rank = 9  # It judges what the others have done.

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        if first := next((goal.name for goal in attributes.features if isinstance(goal, Goal)), None):
            arguments.refuse(f"a level has one Goal, and {first} is one too; join them, or drop it with {first} = None")
            return None
        has_other_aim = not arguments.given.keys().isdisjoint(_BESIDES_PELLETS)
        if self.collect and (fault := attributes.names.fault(self.collect, "thing")):
            arguments.refuse(fault, "collect")
            return None
        if self.boss and (fault := attributes.names.fault(self.boss, "ghost")):
            arguments.refuse(fault, "boss")
        elif self.boss and "ghosts" not in arguments.given:
            arguments.refuse("say how often he must be eaten, as in ghosts=3", "boss")
        if self.arguments.get("pellets") is False and any(map(_may_win, attributes.features)):
            return self
        if self.arguments.get("pellets") is False and not has_other_aim:
            arguments.refuse(
                f"without pellets there is nothing to do; add one of {', '.join(_BESIDES_PELLETS)}, or a do.Win()",
                "pellets",
            )
        if self.survive and self.within and self.within < self.survive:
            arguments.refuse(
                f"the time is up before he has survived; within must be {self.survive:g} or more", "within"
            )
        return self.but(pellets=self.pellets or not has_other_aim)

    @property
    def asks_for_a_count(self) -> bool:
        return bool(self.score or self.ghosts or self.survive or self.quota or self.collect)

    @property
    def every_pellet(self) -> bool:
        return self.pellets is True

    @property
    def quota(self) -> int:
        return self.pellets if is_int(self.pellets) else 0

    @property
    def waits_for_a_win(self) -> bool:
        """Tell whether it asks for nothing, so that only an effect clears the level."""
        return not (self.pellets or self.exit or self.asks_for_a_count)

    def pellets_wanted(self, play: Play) -> int:
        spare = len(play.board.pellets) + len(play.board.power_pellets) - self.quota if self.quota else 0
        return max(0, play.pellets_left - spare) if self.pellets else 0

    def left_to_collect(self, play: Play) -> int:
        thing = thing_named(play.board, self.collect) if self.collect else None
        return len(thing.at) - play.states[thing.index].bit_count() if thing else 0

    def problems(self, board: Board) -> Iterator[Remark]:
        if self.quota > (pellets := len(board.pellets) + len(board.power_pellets)):
            yield Remark(f"the level has only {count(pellets, 'pellet')}, not {self.quota}", ("pellets",))
        thing = thing_named(board, self.collect)
        if thing and thing.hidden:
            yield Remark(
                f"{thing.name} is hidden at first, and so counts as collected; put it behind a gate", ("collect",)
            )
        elif thing and not hiders_of(thing, board) and not has_effect_functions(board):
            yield Remark(f"nothing hides {thing.name}, so it is never collected; give it do.Hide()", ("collect",))

    def notes(self, board: Board) -> Iterator[Remark]:
        if board.start and self.exit == board.start.position and not self.pellets and not self.asks_for_a_count:
            yield Remark("Pac-Man starts on the exit; move it, or ask for more, such as pellets=True", ("exit",))
        if self.par and self.within and self.par > self.within:
            message = f"the time is up after {self.within:g} s, before the par of {self.par:g} s; make par the shorter"
            yield Remark(message, ("par",))
        if self.par and self.survive and self.par < self.survive:
            yield Remark(f"nobody can make this par, since he must survive {self.survive:g} s; raise it", ("par",))

    def facts(self, board: Board) -> Iterator[str]:
        facts = (
            self.every_pellet and "eat every pellet",
            self.quota and f"eat {count(self.quota, 'pellet')}",
            self.collect and f"collect every {self.collect}",
            self.waits_for_a_win and "win by an effect",
            self.score and f"score {self.score}",
            self.ghosts
            and f"eat {self.boss + ' ' if self.boss else ''}{count(self.ghosts, 'time' if self.boss else 'ghost')}",
            self.survive and f"survive {self.survive:g} s",
            self.exit and f"reach the exit at {self.exit}",
            self.within and f"within {self.within:g} s",
            self.par and f"par {self.par:g} s",
        )
        return (fact for fact in facts if isinstance(fact, str))

    @classmethod
    def list_facts(cls, board: Board) -> dict[str, list[str]]:
        return {"goal": list(goal_of(board).facts(board))} if goal_of(board).name else {}

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        return {"goal": goal_of(board).dump(board)}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        return {"goal": "a goal"} if goal_of(board).name else {}

    @classmethod
    def leaderboard_key(cls, board: Board) -> tuple[str, object]:
        goal = goal_of(board)
        aims = [goal.exit, goal.score, goal.ghosts, ticks(goal.survive or 0), ticks(goal.within or 0)]
        more = [goal.collect, goal.boss] if goal.collect or goal.boss else []
        return "goal", (any(aims) or more or not goal.every_pellet) and [goal.pellets, *aims, *more]

    def progress(self, state: None, play: Play, grain: int) -> Hashable:
        clock = play.clock if self.within else min(play.clock, ticks(self.survive or 0))
        return clock // grain, self.score and play.level_score, play.ghosts_eaten

    def pellet_eaten(self, state: None, play: Play) -> None:
        if not (self.pellets is True and play.pellets_left):  # This is the quick way out for nearly every pellet.
            self._clear_if_met(play)

    def touched(self, state: None, spot: Position, play: Play) -> None:
        self._clear_if_met(play)

    def effects_applied(self, state: None, play: Play) -> None:
        self._clear_if_met(play)

    def polls(self) -> bool:
        return bool(self.score or self.ghosts or self.survive or self.within)

    def poll(self, state: None, play: Play) -> None:
        self._clear_if_met(play)
        if self.within and play.clock >= ticks(self.within) and not play.is_cleared:
            play.kill_pacman(None)

    def only_exit_is_left(self, play: Play) -> bool:
        return not (
            self.pellets_wanted(play)
            or self.left_to_collect(play)
            or self.waits_for_a_win
            or (self.score and play.level_score < self.score)
            or (self.ghosts and play.ghosts_eaten < self.ghosts)
            or (self.survive and play.clock < ticks(self.survive))
        )

    def _clear_if_met(self, play: Play) -> None:
        is_met = self.only_exit_is_left(play) and (self.exit is None or play.pacman_spot() == self.exit)
        if is_met and not play.is_cleared and not play.rush:  # Only its clock ends a rush.
            play.clear_level()

    def describe(self, board: Board) -> GoalDescription | None:
        thing = thing_named(board, self.collect)
        given: dict[str, Any] = {key: getattr(self, key) for key in self.fields} | {"pellets": self.every_pellet}
        copies = len(thing.at) if thing else 0
        return GoalDescription(self.name, **given, quota=self.quota or None, to_collect=copies) if self.name else None

    def snapshot(self, play: Play) -> GoalSnapshot:
        return GoalSnapshot(
            score=play.level_score,
            ghosts_eaten=play.ghosts_eaten,
            survive_ticks_left=max(0, ticks(self.survive or 0) - play.clock),
            ticks_left=max(0, ticks(self.within) - play.clock) if self.within else None,
            has_exit=self.exit is not None,
            only_exit_is_left=self.only_exit_is_left(play),
            collected=play.states[thing.index].bit_count() if (thing := thing_named(play.board, self.collect)) else 0,
        )


def _may_win(feature: Feature) -> bool:
    has_function = isinstance(feature, Thing | When) and bool(feature.functions())
    return has_function or any(isinstance(effect, Win) for effect in feature.effects())


def goal_of(board: Board) -> Goal:
    """Return the level's goal. Where it gives none, this one has no name and asks for every pellet."""
    goals = board.every(Goal)
    return goals[0] if goals else Goal(pellets=True)

"""Things: what lies on the maze or wanders over it, and has effects when it is touched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from pacman_nodes.features import effects as do
from pacman_nodes.features.effects import Effects, Reaction, affects_pacman
from pacman_nodes.features.feature import Feature, Play, Remark, Sprite
from pacman_nodes.features.fields import Arguments, Choice, Color, Flag, Looks, Nodes, Number, Spots, required
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.distances import spots_at
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.nodes import PACMAN

MOST_THINGS, MOST_COPIES, MOST_WANDERERS = 100, 2000, 64


class Thing(Feature):
    """There is a copy of it on each spot. Its state has a bit for each copy that is hidden."""

    at: Spots = required(Spots("thing"))
    looks: Looks = required(Looks())
    color: Color = Color()
    on_touch: Reaction = Reaction("game", "thing", "actor")
    touched_by: Choice = Choice(("pacman", "ghosts", "all"), default="pacman")
    hidden: Flag = Flag()
    speed: Number = Number(0, 300, "per cent", default=0)
    patrol: Nodes = Nodes("patrol", needed=False)

    positional, rank = 1, 4
    comes_and_goes = False  # Loading sets it if an effect shows the thing.

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        if self.patrol and not self.speed and arguments.all_right:
            arguments.refuse("to walk its patrol it needs a speed; write speed=60, in per cent of Pac-Man's", "patrol")
        things = [*(thing for thing in attributes.features if isinstance(thing, Thing)), self]
        for number, most, noun in (
            (len(things), MOST_THINGS, "kinds of thing"),
            (sum(len(thing.at) for thing in things), MOST_COPIES, "copies of things"),
            (sum(len(thing.at) for thing in things if thing.speed), MOST_WANDERERS, "things that move"),
        ):
            if number > most:
                arguments.refuse(f"a level may have {most} {noun}, and this makes {number}")
        return self if arguments.all_right else None

    def problems(self, board: Board) -> Iterator[Remark]:
        return teleport_problems(self, "on_touch", board, self.touched_by or PACMAN)

    def notes(self, board: Board) -> Iterator[Remark]:
        if self.hidden and not self.comes_and_goes and not has_effect_functions(board):
            yield Remark(f'it is hidden, and nothing shows it; add do.Show("{self.name}") somewhere', ("hidden",))

    def facts(self, board: Board) -> Iterator[str]:
        yield f"looks like {self.looks}"
        yield from (f"at {spot}" for spot in self.at)
        if self.hidden:
            yield "hidden at first"
        if self.speed:
            stops = ", ".join(str(board.numbers[stop]) for stop in self.patrol)
            yield f"{f'patrols {stops}' if stops else 'wanders'} at {self.speed:g}%"
        if self.on_touch:
            yield f"touched by {self.touched_by}"
            yield from ["calls a function"] if self.functions() else map(repr, self.effects())

    def effects(self) -> Effects:
        return self.on_touch if isinstance(self.on_touch, tuple) else ()

    def first_state(self) -> int:
        return self.all_hidden if self.hidden else 0

    @property
    def all_hidden(self) -> int:
        return (1 << len(self.at)) - 1

    def set_hidden(self, state: int, copies: int, hidden: bool, play: Play) -> int:
        return state | copies if hidden else state & ~copies

    def sprites(self, state: int) -> Sequence[Sprite]:
        return (
            []
            if self.speed
            else [sprite for copy, spot in enumerate(self.at) if (sprite := self.sprite(state, copy, spot))]
        )

    def still_sprites(self) -> Sequence[Sprite]:
        return [Sprite(spot, self.looks or "", self.color, self.hint, self.hidden) for spot in self.at]

    def sprite(self, state: int, copy: int, position: Position) -> Sprite | None:
        is_hidden = bool(state >> copy & 1)
        if is_hidden and not (self.kills and self.comes_and_goes and not self.speed):
            return None  # Only a danger shows where it may appear, so that no player is caught unawares.
        return Sprite(position, self.looks or "", self.color, self.hint, is_hidden)

    def does_to_pacman(self, *kinds: type[do.Effect]) -> list[Any]:
        """List those of its effects of these kinds that befall Pac-Man when he touches it."""
        effects = () if self.touched_by == "ghosts" else self.effects()
        return [effect for effect in effects if isinstance(effect, kinds) and affects_pacman(effect)]

    @cached_property
    def kills(self) -> bool:
        return bool(self.does_to_pacman(do.Kill))

    @cached_property
    def hint(self) -> str:
        """Name the effect that a player most needs to know of."""
        if self.kills:
            return "thing_kills"
        hints = set()
        for effect in self.effects():
            whose = "pacman" if affects_pacman(effect, self.touched_by or PACMAN) else "ghosts"
            if isinstance(effect, do.Speed):
                hints.add(f"thing_{'slows' if (effect.percent or 0) < 100 else 'speeds'}_{whose}")
            elif not isinstance(effect, do.Teleport) or whose == "pacman":
                hints.add(f"thing_{effect.kind.__name__.lower()}")
        return next((hint for hint in _HINTS if hint in hints), "")


_HINTS = [
    f"thing_{name}"
    for name in "kill teleport slows_pacman slows_ghosts speeds_pacman frighten shield open score".split()  # noqa: SIM905
]


def things_of(board: Board) -> tuple[Thing, ...]:
    return board.every(Thing)


def thing_named(board: Board, name: str | None) -> Thing | None:
    return next((thing for thing in things_of(board) if thing.name == name), None)


def has_effect_functions(board: Board) -> bool:
    """Tell whether some effects come from a function, so that nobody can foresee them."""
    functions = (function for feature in board.every(Feature) for function in feature.functions())
    return any(function.origin.keyword in ("on_touch", "then") for function in functions)


def teleport_problems(feature: Feature, keyword: str, board: Board, toucher: str) -> Iterator[Remark]:
    for effect in feature.effects():
        if isinstance(effect, do.Teleport):
            who = effect.who or toucher
            graphs = {
                name: ghost.roaming_area for name, ghost in board.ghosts.items() if who in (name, "ghosts", "all")
            }
            graphs |= {"Pac-Man": board.pacman} if affects_pacman(effect, toucher) else {}
            if lost := [name for name, graph in graphs.items() if not spots_at(graph, effect.to)]:
                yield Remark(f"Teleport: {effect.to} is on no path of {lost[0]}'s", (keyword,), effect.to)

"""A level's own ghosts, and which of the classic ones play beside them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import dist

from msgspec.structs import replace

from pacman_nodes.features.feature import Feature, Remark, written_features
from pacman_nodes.features.fields import (
    LOOK_COLORS,
    Arguments,
    Choice,
    Color,
    Flag,
    Function,
    Looks,
    Node,
    Nodes,
    Number,
)
from pacman_nodes.files.problems import brief, count
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.colors import GHOST_COLORS
from pacman_nodes.maze.geometry import MOST_TILES, tidy
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS, DEFAULT_GHOST, GhostBehaviour, GhostSpec
from pacman_nodes.maze.graph import reachable
from pacman_nodes.maze.values import ValueReader, is_collection

MOST_GHOSTS = 16
_LARGEST_FACTOR = 3  # A speed up to this was probably meant as a factor.
_LIKE = {spec.targeting: name for name, spec in CLASSIC_GHOSTS.items()}


class Ghost(Feature):
    """A ghost who has the attribute's name. He is like Blinky, unless that is the name of another classic ghost."""

    like: Choice = Choice(CLASSIC_GHOSTS)
    color: Color = Color()
    start: Node = Node("start", needed=False)
    speed: Number = Number(1, 300, "per cent", default=100)
    patrol: Nodes = Nodes("patrol", needed=False)
    wakes_within: Number = Number(0.5, MOST_TILES, "tiles")
    aim: Function = Function("game", "ghost")
    steer: Function = Function("game", "ghost")
    nimble: Flag = Flag()
    looks: Looks = Looks()
    hidden: Flag = Flag()

    rank = 3

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        """Give the engine his start, his looks and his behaviour. He plays even if some of that is wrong."""
        name, given, values = self.name, arguments.given, arguments.values
        for other in ("aim", "steer"):
            arguments.refuse_all_but_one(("patrol", other), "a ghost on patrol keeps to his round")
        if self.nimble and ("aim" not in given or "steer" in given):
            arguments.refuse("a nimble ghost keeps to his aim; give him aim=, and no steer=", "nimble")
        numbers = {node.position: node.number for node in reversed(values.nodes.values())} if self.places() else {}
        patrol, has_home = tuple(numbers[stop] for stop in self.patrol), values.level.home_entrance is not None
        if self.start:
            attributes.ghost_starts[name] = numbers[self.start]
        elif patrol and not has_home:
            attributes.ghost_starts.setdefault(name, patrol[0])
        elif not has_home and arguments.all_right and name not in _named_in_starts(values):
            arguments.refuse("he has nowhere to start; give him start=, or the level a home_entrance")
        spec, turn = self._spec_and_turn(attributes)
        spec = replace(spec, looks=self.looks or "")
        if self.looks in LOOK_COLORS and name not in CLASSIC_GHOSTS:
            spec = replace(spec, color=LOOK_COLORS[self.looks], color_blind_color=LOOK_COLORS[self.looks])
        attributes.ghost_specs[name] = (
            replace(spec, color=self.color, color_blind_color=self.color) if self.color else spec
        )
        attributes.ghost_behaviours[name] = GhostBehaviour(
            self.speed or 100, turn, patrol, self.wakes_within, self.aim, self.steer, self.nimble, self.hidden
        )
        return self

    def _spec_and_turn(self, attributes: Attributes) -> tuple[GhostSpec, int | None]:
        model = CLASSIC_GHOSTS.get(self.like or self.name, DEFAULT_GHOST)
        if self.name in CLASSIC_GHOSTS:
            spec = replace(CLASSIC_GHOSTS[self.name], habit=model.habit, targeting=model.targeting)
            return spec, 0 if self.start else None
        earlier = [other for other in attributes.ghost_specs if other not in CLASSIC_GHOSTS]
        waiting = sum(other not in attributes.ghost_starts for other in earlier)
        color = GHOST_COLORS[len(earlier) % len(GHOST_COLORS)]
        spec = GhostSpec(self.name, color, color, model.mark, model.habit, model.targeting, model.corner, "middle")
        return spec, 0 if self.name in attributes.ghost_starts else waiting + 1

    def problems(self, board: Board) -> Iterator[Remark]:
        ghost = board.ghosts.get(self.name)
        if ghost and (stops := ghost.behaviour.patrol):
            for index, (start, end) in enumerate(zip((ghost.door, *stops), (*stops, stops[0]), strict=True)):
                if end not in reachable(ghost.roaming, [start]):
                    message = f"he has no way from node {start} to node {end}; check the one-way edges and his start"
                    yield Remark(message, ("patrol", index % len(stops)), ghost.roaming.positions.get(end))
                    return

    def notes(self, board: Board) -> Iterator[Remark]:
        classic = self.name.lower()
        if self.name != classic and classic in CLASSIC_GHOSTS:
            yield Remark(f"this adds a ghost, and leaves {classic} as he is; to change him, write {classic} = ...")
        if self.speed and self.speed <= _LARGEST_FACTOR:
            advice = f"for {self.speed:g} times as fast, write {self.speed * 100:g}"
            yield Remark(f"he hardly moves, since speed is in per cent; {advice}", ("speed",))
        tiles = dist(board.ghosts[self.name].start.position, board.start.position) if board.start else MOST_TILES
        if self.wakes_within and tiles <= self.wakes_within:
            message = f"he is woken at once, since Pac-Man starts {tiles:.3g} tiles away in a straight line"
            yield Remark(f"{message}; move one of them, or lower wakes_within", ("wakes_within",))

    def facts(self, board: Board) -> Iterator[str]:
        ghost = board.ghosts[self.name]
        node = ghost.start.edge.source
        yield f"starts in the home at {tidy(ghost.start.position)}" if node < -1 else f"starts on {node}"
        if self.patrol:
            yield f"patrols {', '.join(map(str, ghost.behaviour.patrol))}"
        elif self.steer:
            yield "steers by a function"
        elif self.aim:
            yield "keeps to the spot that a function gives" if self.nimble else "aims by a function"
        else:
            yield f"aims like {_LIKE[ghost.spec.targeting]}"
        if self.hidden:
            yield "hidden at first"
        if self.speed != 100:
            yield f"speed {self.speed:g}%"
        if self.wakes_within:
            yield f"sleeps until Pac-Man is within {self.wakes_within:g} tiles"

    @classmethod
    def list_facts(cls, board: Board) -> dict[str, list[str]]:
        own = own_ghosts(board)
        return {f"ghost {name}": list(own[name].facts(board)) for name in board.ghosts if name in own}

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        """Dump every ghost who plays, with what was left to the defaults filled in."""
        own, ghosts = own_ghosts(board), []
        for name, ghost in board.ghosts.items():
            filled = {"like": _LIKE[ghost.spec.targeting], "color": ghost.spec.color, "start": ghost.start.edge.source}
            rest = {key: value for key, value in own.get(name, Ghost()).dump(board).items() if key not in filled}
            ghosts.append({"name": name, **filled, "position": tidy(ghost.start.position), **rest})
        return {"ghosts": ghosts}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        return {"own_ghosts": count(len(own), "own ghost")} if (own := own_ghosts(board)) else {}

    @classmethod
    def leaderboard_key(cls, board: Board) -> tuple[str, object]:
        changed: dict[str, list[object]] = {}
        for name, ghost in board.ghosts.items():
            own, targeting = ghost.behaviour, ghost.spec.targeting
            if own != GhostBehaviour() or targeting != CLASSIC_GHOSTS[name].targeting:
                patrol = [ghost.roaming.positions[node] for node in own.patrol]
                sleep = float(own.wakes_within or 0)
                changed[name] = [targeting, float(own.speed), own.turn, patrol, sleep, bool(own.aim), bool(own.steer)]
                changed[name] += ["hidden"] if own.hidden else []
        return "ghosts", changed


def own_ghosts(board: Board) -> dict[str, Ghost]:
    """Return the ghosts whom a level has added or changed, by name."""
    return {ghost.name: ghost for ghost in board.every(Ghost)}


def ghost_names(level: type) -> tuple[str, ...]:
    """Return the classic ghosts, whether they play or not, and then the level's own."""
    own = (name for name, feature in written_features(level).items() if isinstance(feature, Ghost))
    return tuple(dict.fromkeys([*CLASSIC_GHOSTS, *own]))


def read_ghost_starts(values: ValueReader, attributes: Attributes) -> None:
    for index, ghost, number in values.by_ghost("ghost_starts"):
        if node := values.node("ghost_starts", number, index):
            attributes.ghost_starts[ghost] = node.number


def choose_ghosts(values: ValueReader, attributes: Attributes) -> None:
    """Settle who plays, once the features are loaded."""
    listed, own = values.level.ghosts, attributes.ghost_behaviours.keys()
    if listed is not None and not is_collection(listed):
        values.refuse("ghosts", f'write names inside brackets, such as ("blinky",), not {brief(listed)}')
        listed = ()
    wanted = {*own, *(CLASSIC_GHOSTS if listed is None else ())}
    for index, ghost in enumerate(listed or ()):
        if values.is_ghost("ghosts", ghost, index):
            wanted.add(ghost)
            if ghost not in (*own, *_named_in_starts(values)) and values.level.home_entrance is None:
                values.refuse("ghosts", f"{ghost} has nowhere to start; set home_entrance or ghost_starts", index)
    placed = attributes.ghost_specs if attributes.home else attributes.ghost_starts
    playing = [name for name in attributes.ghost_specs if name in wanted and name in placed]
    if len(playing) > MOST_GHOSTS:
        advice = "take one out, or leave out classic ones with ghosts = ()"
        values.refuse(playing[MOST_GHOSTS], f"a level may have {MOST_GHOSTS} ghosts, not {len(playing)}; {advice}")
        playing = []  # To build them all would only make the author wait for this message.
    attributes.ghosts = tuple(playing)


def _named_in_starts(values: ValueReader) -> list[object]:
    """List who is named in `ghost_starts`, even with a wrong node, so that one mistake is not reported twice."""
    return list(values.level.ghost_starts) if isinstance(values.level.ghost_starts, Mapping) else []

"""Whether a level can be finished. A proof is a game that the real engine has played to its end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import cycle
from pathlib import Path
from time import process_time

from pacman_nodes.events import LevelCleared
from pacman_nodes.features import code_file, features_of
from pacman_nodes.features.gate import gates_of, keys_left
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import has_effect_functions
from pacman_nodes.files.problems import Problem
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.outlook import Lack, Outlook, can_be_lost
from pacman_nodes.game.world import FRUIT, World, step_size
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.solver.foresight import thing_in_the_way
from pacman_nodes.loading.solver.limits import top_speed
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DIRECTIONS, HALF_TILE, Direction
from pacman_nodes.maze.graph import GatedGraph
from pacman_nodes.maze.source import Source
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY, difficulty_names, open_rulebook
from pacman_nodes.rules.schema import TICKS_PER_SECOND, ticks
from pacman_nodes.workshop.playtest.recording import Recording

SEARCH_SECONDS = 10  # of the processor's time, so that a busy machine gives the same verdict
_BOT_SEEDS = 3
_BOT_PATIENCE = ticks(90)  # without a point, a key or a second of survival to show for it
_WANTS: dict[Lack, str] = {
    "pellets": "eat every pellet",
    "things": "collect everything",
    "exit": "end on the exit",
    "score": "score enough",
    "ghosts": "eat enough ghosts",
}

Keys = Sequence[Direction | None]  # one for each tick


@dataclass(frozen=True)
class Verdict:
    """Exactly one of the three is set: the level can be finished, it cannot, or nobody knows."""

    solution: Solution | None = None
    problem: Problem | None = None
    doubt: str = ""


@dataclass(frozen=True)
class Solution:
    """The keys that clear a level on the usual difficulty, when ghosts cannot hurt."""

    board: Board
    keys: Keys
    seconds: float  # of play
    deaths: int

    def replay(self) -> Replay:
        recording = Recording(_new_game(self.board))
        for key in self.keys:
            recording.follow(recording.game.step(key))
        recording.play_out()
        conditions = f"{DEFAULT_DIFFICULTY}, harmless ghosts"
        return recording.recorder.replay("cleared", levels=self.board.title, conditions=conditions, seed=0, bot="check")


def prove(level: type[LevelNodes], board: Board) -> Verdict:
    """It raises `LevelError` if one of the level's functions fails on the way."""
    if problem := dead_end(level, board):
        return Verdict(problem=problem)
    deadline = process_time() + SEARCH_SECONDS
    outlook = Outlook(board, top_speed(board), most_steps=20_000) if can_be_lost(board) else None
    tries = (_play_bot(board, seed, outlook, deadline) for seed in range(_BOT_SEEDS))
    if solution := next(filter(None, tries), None) or _search(board, outlook, deadline):
        return Verdict(solution)
    if deciding := [gate.name for gate in gates_of(board) if gate.open_when]:
        return Verdict(doubt=f"no way was found, and the function of {deciding[0]} decides whether there is one")
    if has_effect_functions(board):
        return Verdict(doubt="no way was found, and the level's own functions decide whether there is one")
    if process_time() > deadline:
        return Verdict(doubt=f"no way was found in {SEARCH_SECONDS} s of searching")
    doubt = f"no way was found on {DEFAULT_DIFFICULTY}; it may take another difficulty, a lost life or perfect timing"
    return Verdict(doubt=doubt)


def dead_end(level: type[LevelNodes], board: Board) -> Problem | None:
    """Return why nobody could finish a level that loads, on any difficulty. It is None if somebody might."""
    if not (lack := _lack(board)):
        return None
    source, gates, wanted = Source(level), gates_of(board), _WANTS[lack]
    stopping = [index for index, edges in enumerate(board.pacman_gated.gate_edges) if edges]
    at_fault = [index for index in stopping if not _lack(_without_gates(board, [index]))]
    if stopping and not at_fault and not _lack(_without_gates(board, stopping)):
        at_fault = stopping
    if at_fault:
        first, *others = (gates[index].name for index in at_fault)
        culprits = f"this gate and {', '.join(others)} bar" if others else "this gate bars"
        return source.problem(first, f"{first}: Pac-Man cannot {wanted}: in whatever order he goes, {culprits} his way")
    assert board.start
    if lack in ("score", "ghosts"):
        cause = "too few pellets and ghosts can come within his reach"
        return source.problem(goal_of(board).name, f"{goal_of(board).name}: he cannot {wanted}: {cause}", lack)
    if thing := thing_in_the_way(board, board.start.position):
        return source.problem(
            thing.name, f"{thing.name}: Pac-Man cannot {wanted}: in whatever order he goes, this cuts him off"
        )
    edge = next(edge for edge in board.pacman.edges() if not board.pacman.way_back(edge))
    message = (
        f"Pac-Man cannot {wanted}: in whatever order he goes, a one-way path such as the one from node {edge.source} "
        f"to node {edge.target} cuts him off; give him a way back"
    )
    return board.layout.grid.problem(board.pacman.positions[edge.source], message)


def _lack(board: Board) -> Lack | None:
    if not can_be_lost(board):
        return None
    outlook, lack = Outlook(board, top_speed(board)), None
    for difficulty in difficulty_names():
        rulebook = open_rulebook(difficulty)
        for number in rulebook.with_level_rules(board.rules).table():
            game = Game(levels=LevelSequence.of(board), rules=rulebook, start_level=number)
            if not (lack := outlook.lack(world_of(game))):
                return None
    return lack


def _without_gates(board: Board, indexes: Sequence[int]) -> Board:
    edges = [() if index in indexes else edges for index, edges in enumerate(board.pacman_gated.gate_edges)]
    return replace(board, pacman_gated=GatedGraph(board.pacman, edges))


def _new_game(board: Board) -> Game:
    game = Game(levels=LevelSequence.of(board))
    world_of(game).harmless_ghosts = True
    return game


def _time_limit(board: Board) -> AbstractContextManager[None]:
    file = code_file(board)
    return level_time_limit(Path(file)) if file else nullcontext()


def _play(game: Game, keys: Iterable[Direction | None], pressed: list[Direction | None]) -> Solution | None:
    """Press these keys, and add them to `pressed`, until the level is cleared."""
    world = world_of(game)
    with _time_limit(world.board):
        for key in keys:
            pressed.append(key)
            if any(isinstance(event, LevelCleared) for event in game.step(key)):
                return Solution(world.board, pressed, world.level_ticks / TICKS_PER_SECOND, world.deaths)
    return None


def _play_bot(board: Board, seed: int, outlook: Outlook | None, deadline: float) -> Solution | None:
    """The good bot clears most levels, and quickly. It is stopped once it has gone wrong or gets nowhere."""
    game, bot = _new_game(board), BOTS["good"](seed)
    world, progress, progress_at = world_of(game), None, 0
    pressed: list[Direction | None] = []
    while not game.over and game.tick < progress_at + _BOT_PATIENCE and process_time() < deadline:
        if solution := _play(game, (bot(game) for _ in range(TICKS_PER_SECOND)), pressed):
            return solution
        if outlook and game.playing and outlook.lack(world):
            break
        if progress != (
            progress := (
                game.score,
                game.keys,
                _time_survived(world),
                world.ghosts_eaten,
                goal_of(board).left_to_collect(world),
            )
        ):
            progress_at = game.tick
    return None


def _search(board: Board, outlook: Outlook | None, deadline: float) -> Solution | None:
    """Try every move of half a tile on copies of the game, and leave those that are lost.

    It takes turns between the best score, which goes deep, and the least visited place, which gets out of a rut.
    """
    first = _new_game(board)
    step = step_size(world_of(first).rules.pacman.speed)
    move_ticks = max(1, HALF_TILE // step)
    root = _Try(first, [], None)
    queues: tuple[list[tuple[int, int, int, _Try]], ...] = [(0, 0, 0, root)], [(0, 0, 0, root)]
    seen: set[Hashable] = set()
    visits: Counter[Hashable] = Counter()
    for queue in cycle(queues):
        if not queue or process_time() > deadline:
            break
        earlier = heappop(queue)[-1]
        game, earlier.game = earlier.game, None
        if game is None:
            continue
        for direction in DIRECTIONS:
            twin = game.copy()
            attempt, world = _Try(twin, [], earlier), world_of(twin)
            freeze = 0 if twin.playing else world.phase_ends - world.tick
            if _play(twin, [direction] * (freeze + move_ticks), attempt.keys):
                # A level's function may remember things that a copy does not, so only a whole game counts.
                return _play(_new_game(board), attempt.all_keys(), [])
            place, rest = _state(world, move_ticks, move_ticks * step)
            if twin.over or (place, rest) in seen:
                continue
            seen.add((place, rest))
            if not (outlook and outlook.lack(world)):
                visits[place] += 1
                heappush(queues[0], (-twin.score, twin.tick, len(seen), attempt))
                heappush(queues[1], (visits[place], -twin.score, len(seen), attempt))
    return None


@dataclass
class _Try:
    game: Game | None  # until its moves have been tried
    keys: list[Direction | None]  # since the try before it
    earlier: _Try | None

    def all_keys(self) -> list[Direction | None]:
        tries = [self]
        while earlier := tries[-1].earlier:
            tries.append(earlier)
        return [key for attempt in reversed(tries) for key in attempt.keys]


def _state(world: World, move_ticks: int, move_length: int) -> tuple[Hashable, Hashable]:
    """Return what tells games apart, to within a move: his place among the gates, and all the rest but the ghosts."""
    board, body = world.board, world.pacman.body
    goal, gates = goal_of(board), gates_of(board)
    eating_counts = goal.pellets or goal.score or any(gate.pellets_left is not None for gate in gates)
    place = body.edge, body.offset // move_length, world.open_gates, keys_left(world), frozenset(world.memory.items())
    return (*place, world.pellets_left if eating_counts else 0), (
        hash(frozenset(world.pellets | world.power_pellets)) if eating_counts else 0,
        any(gate.open_when for gate in gates) and world.clock // move_ticks,
        goal.score and FRUIT in world.manager.entities,
        world.deaths,
        world.hidden_ghosts,
        *(feature.progress(world.states[feature.index], world, move_ticks) for feature in features_of(board)),
    )


def _time_survived(world: World) -> int:
    return min(world.clock, ticks(goal_of(world.board).survive or 0))

"""What follows what, from READY to game over, and how the entities of each life are put together."""

from __future__ import annotations

from msgspec.structs import replace

from pacman_nodes.events import GameWon, LevelStarted, PlayStarted
from pacman_nodes.features.thing import things_of
from pacman_nodes.features.when import When
from pacman_nodes.game.feature_runner import FeatureRunner
from pacman_nodes.game.fruit import FruitSpawner
from pacman_nodes.game.ghosts.making import make_ghost
from pacman_nodes.game.ghosts.moods import Elroy
from pacman_nodes.game.ghosts.movement import RETURNING, GhostMovement
from pacman_nodes.game.ghosts.release import DotCounterRelease, TimedRelease
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.pacman import Steering, eat
from pacman_nodes.game.rush import Rush
from pacman_nodes.game.things import Touches, make_wanderers
from pacman_nodes.game.timed import Shield
from pacman_nodes.game.world import LEVEL_STATE, Body, Component, Entity, EntityManager, LevelListener, World, seed_rng
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.rules.rulebook import Rulebook
from pacman_nodes.rules.schema import RuleSet, ticks

_BRISK_PAUSES = {"ghost_eaten": 0.05, "death": 0.9, "ready": 0.55}


def make_pacman(world: World) -> Entity:
    parts: list[Component] = [Steering()]
    if shield := ticks(world.rules.pacman.shield):
        parts.append(Shield(shield))
    return Entity.of(PACMAN, _at_start(world), *parts)


def make_level_state(world: World) -> Entity:
    """Return the unseen entity whose parts listen to the level.

    It alone lasts through all the lives spent on a level.
    """
    rules = world.rules
    parts: list[LevelListener] = [
        FeatureRunner.of(world)
    ]  # It is first, so that the others find the gates as they are.
    if rules.release.dot_counters:
        parts.append(DotCounterRelease(rules.release.dot_counters))
    if (release := TimedRelease.of(world)).waits:
        parts.append(release)
    if rules.elroy:
        parts.append(Elroy(rules.elroy))
    if things_of(world.board):
        parts.append(Touches.on(world.board))
    parts += Rush.with_train(world) if world.rush else [FruitSpawner.of(world)]
    return Entity.of(LEVEL_STATE, _at_start(world), *parts)


def _at_start(world: World) -> Body:
    assert world.board.start
    graph, (edge, offset) = world.board.pacman_gated.graph(world.open_gates), world.board.start
    if not offset and edge in graph.hidden:  # a gate has shut it since his last life
        return Body(graph, *graph.standing(edge.source, edge.direction))
    return Body(graph, edge, offset)


class Flow:
    """It holds nothing that changes, so copies of a game share it."""

    def __init__(self, sequence: LevelSequence, rulebook: Rulebook) -> None:
        self.sequence = sequence
        self.rulebook = rulebook

    def new_world(self, seed: int, level_number: int) -> World:
        board = self.sequence.board(level_number)
        rules = self._rules(board, level_number)
        world = World(
            board=board,
            rules=rules,
            manager=EntityManager(),
            seed=seed,
            rng_state=seed_rng(seed),
            lives=rules.lives,
            level_number=level_number,
            rush=self.sequence.rush,
        )
        self._begin_level(world)
        world.freeze(Phase.READY, rules.pauses.first_ready)
        return world

    def frozen_tick(self, world: World) -> None:
        if world.phase is Phase.GHOST_EATEN and world.rules.ghosts.flee_during_freeze:
            for ghost in world.ghosts:
                if ghost[GhostMovement].task is RETURNING and ghost[GhostMovement].eaten_at < world.phase_began:
                    ghost.body.update(ghost, world)
        if world.tick >= world.phase_ends:
            self._end_freeze(world)

    def _end_freeze(self, world: World) -> None:
        match world.phase:
            case Phase.READY:
                world.events.append(PlayStarted())
                self._play(world)
                eat(world.pacman.body, world)
            case Phase.GHOST_EATEN:
                self._play(world)
            case Phase.DYING if world.lives:
                self._begin_life(world)
            case Phase.DYING:
                world.end_game()
            case Phase.CLEARED if self.sequence.is_last(world.level_number):
                laps = self.sequence.laps_before(world.level_number) + 1
                world.events.append(GameWon(laps))
                if world.level_number > laps:
                    world.freeze(Phase.WON, world.rules.pauses.win)
                else:
                    self._next_level(world)  # a single level is no set of levels to celebrate
            case _:
                self._next_level(world)

    def _next_level(self, world: World) -> None:
        world.level_number += 1
        world.board = self.sequence.board(world.level_number)
        world.rules = self._rules(world.board, world.level_number)
        self._begin_level(world)

    def _rules(self, board: Board, level_number: int) -> RuleSet:
        own = board.rules
        rules = (self.rulebook.with_level_rules(own) if own else self.rulebook).for_level(level_number)
        if rules.brisk:
            pauses = {name: min(most, getattr(rules.pauses, name)) for name, most in _BRISK_PAUSES.items()}
            rules = replace(rules, pauses=replace(rules.pauses, **pauses))
        return rules

    def _play(self, world: World) -> None:
        world.phase = PLAY
        world.pacman[Steering].steer(world.pacman.body, world)

    def _begin_level(self, world: World) -> None:
        number = world.level_number
        world.deaths = world.ghosts_eaten = world.ticks_in_earlier_lives = world.clock = 0
        world.score_before, world.open_gates = world.score, world.board.attributes.open_gates
        laps = min(self.sequence.laps_before(number), world.rules.laps.most)
        world.speed_percent = 100 + round(laps * world.rules.laps.speed_up_percent)
        world.pellets = set(world.board.pellets)
        world.power_pellets = set(world.board.power_pellets)
        hidden = frozenset(name for name, ghost in world.board.ghosts.items() if ghost.behaviour.hidden)
        world.is_scripted = bool(hidden or things_of(world.board) or world.board.every(When))
        world.hidden_ghosts, world.memory, world.cues = hidden, {}, ()
        world.events.append(LevelStarted(number))
        self._begin_life(world)

    def _begin_life(self, world: World) -> None:
        """Everyone is made anew, so that no fright, effect or score chain can outlast a life."""
        level_state = world.manager.entities[LEVEL_STATE] if world.deaths else make_level_state(world)
        world.ticks_in_earlier_lives += world.clock
        world.manager, world.clock, world.fields = EntityManager(), 0, ()
        world.pacmans_longest_step, world.ghosts_longest_step = 1, 0
        level_state[FeatureRunner].begin_life(world)
        if world.rules.ghosts.same_luck_each_life:
            world.rng_state = seed_rng(world.seed)
        world.saying, ghosts = ("", 0), [make_ghost(world, name) for name in world.board.ghosts]
        for entity in (make_pacman(world), *ghosts, *make_wanderers(world), level_state):
            world.manager.add(entity)
        world.manager.commit(world)
        world.freeze(Phase.READY, world.rules.pauses.ready)

"""Taking snapshots of a running game. Whatever the window shows of a game's insides is read here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from pacman_nodes.events import Event, FruitEaten, GhostEaten, KeyTaken, PelletEaten, PowerPelletEaten, ThingTouched
from pacman_nodes.features import code_file, sprites_of
from pacman_nodes.features.feature import Sprite
from pacman_nodes.features.gate import snapshot_gates
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.fruit import FruitTimer
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.mode_cycle import FLASH_TICKS, Fright, ModeCycle
from pacman_nodes.game.ghosts.moods import Sleep
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement
from pacman_nodes.game.rush import RUSH_TICKS, TOP_GEAR, Rush
from pacman_nodes.game.snapshot import (
    EffectKind,
    EffectTimer,
    FruitSnapshot,
    GhostSnapshot,
    PacmanSnapshot,
    RushSnapshot,
    SleepState,
    Snapshot,
    Sprites,
)
from pacman_nodes.game.things import Wanderer, wanderers_of
from pacman_nodes.game.timed import Shield, SpeedChange, Timed
from pacman_nodes.game.train import TRAIN, Train
from pacman_nodes.game.views import present_target
from pacman_nodes.game.world import FRUIT, LEVEL_STATE, Body, Entity
from pacman_nodes.loading.description import describe, graph_indexes
from pacman_nodes.maze.geometry import TILE, Direction, Position
from pacman_nodes.maze.modes import ALIVE, IN_ACTION, PLAY
from pacman_nodes.rules.schema import ticks

_LONGEST_TIMER = ticks(60)  # A change of speed that lasts longer is as good as for ever.
_CHAIN_GAP = ticks(0.5)
_KEEP_THE_CHAIN = (PelletEaten, PowerPelletEaten, GhostEaten, FruitEaten, KeyTaken, ThingTouched)


class Observer:
    """`board` and `snapshot` describe a game as it was at the last `update`."""

    code_file: str | None  # the level's, if playing it runs functions of its own

    def __init__(self, game: Game) -> None:
        self._game = game
        self._world = world_of(game)
        self._ticks_played = self._pellet_chain = self._chain_ends = 0
        self._sleepers: tuple[object, Sprites] = None, Sprites(())
        self._read_board()
        self.snapshot = self._take_snapshot()

    def update(self, happened: Sequence[Event]) -> None:
        """Call it after every tick of the game, with that tick's events."""
        world = self._world
        if world.phase is PLAY:
            self._ticks_played += 1
        if world.rules.brisk:
            self._count_chain(happened)
        if world.board is not self._board_read:
            self._read_board()
        elif world.pellets_left != self.snapshot.pellets_left or (world.rush and happened):
            self._update_pellets(happened)
        self.snapshot = self._take_snapshot()

    def _count_chain(self, happened: Iterable[Event]) -> None:
        """Whatever else he eats or touches bridges a gap between pellets."""
        if self._ticks_played > self._chain_ends or self._world.phase not in IN_ACTION:
            self._pellet_chain = 0
        for event in happened:
            if isinstance(event, _KEEP_THE_CHAIN):
                self._pellet_chain += isinstance(event, PelletEaten | PowerPelletEaten)
                self._chain_ends = self._ticks_played + _CHAIN_GAP

    def _read_board(self) -> None:
        self._board_read = self._world.board
        self.board = describe(self._board_read)
        if self._world.rush:
            self.board = replace(self.board, theme="rush", title="Rush")
        self.code_file = code_file(self._board_read)
        self._states_seen: object = None
        self._last_sprites = Sprites(())
        self._graph_indexes = graph_indexes(self._board_read)
        self._pellet_indexes = {tile: index for index, tile in enumerate(self.board.all_pellets)}
        self._read_pellets()
        self._ghost_names = [ghost.spec.name for ghost in self.board.ghosts]

    def _read_pellets(self) -> None:
        left = self._world.pellets | self._world.power_pellets
        self._pellets = bytes(map(left.__contains__, self._pellet_indexes))

    def _update_pellets(self, happened: Iterable[Event]) -> None:
        """Events spare a look at every pellet, unless more has changed than they tell."""
        flags = bytearray(self._pellets)
        for event in happened:
            if isinstance(event, PelletEaten | PowerPelletEaten):
                flags[self._pellet_indexes[event.position]] = 0
        self._pellets = bytes(flags)
        if flags.count(1) != self._world.pellets_left or (self._world.rush and FruitEaten in map(type, happened)):
            self._read_pellets()

    def _take_snapshot(self) -> Snapshot:
        world = self._world
        fright_left = self._game.fright_ticks_left if Fright in world.pacman.parts else 0
        ending = 0 < fright_left <= world.rules.fright.flashes * FLASH_TICKS
        entities = world.manager.entities
        pacman = self._pacman(world.pacman)
        return Snapshot(
            tick=world.tick,
            ticks_played=self._ticks_played,
            phase=world.phase,
            phase_began=world.phase_began,
            phase_ends=world.phase_ends,
            score=world.score,
            lives=world.lives,
            level_number=world.level_number,
            next_lap_is_faster=world.rules.laps.speed_up_percent > 0,
            pellets=self._pellets,
            pellets_left=world.pellets_left,
            pacman=pacman,
            ghosts=tuple([self._ghost(entities[name]) for name in self._ghost_names]),
            fruit=_fruit(entities[FRUIT]) if FRUIT in entities else None,
            timers=self._timers() if world.phase in ALIVE else (),
            fright_ending=ending,
            fright_flash=ending and (fright_left - 1) % FLASH_TICKS >= FLASH_TICKS // 2,
            goal=goal_of(world.board).snapshot(world) if self.board.goal else None,
            sight=world.rules.pacman.sight,
            level_ticks=world.level_ticks,
            chain=world.pacman[Fright].ghosts_eaten if fright_left else 0,
            pellet_chain=self._pellet_chain if world.rules.brisk else None,
            rush=self._rush() if world.rush else None,
            sprites=self._sprites() if world.board.attributes.has_features else Sprites(()),
            **(self._script() if world.is_scripted else {}),
            **(snapshot_gates(world, pacman.position, pacman.facing) if self.board.gates else {}),
        )

    def _sprites(self) -> Sprites:
        """Return the same object for as long as they stay the same."""
        states = self._world.states
        if states is not self._states_seen:
            self._states_seen, sprites = states, Sprites(sprites_of(self._world.board, states))
            self._last_sprites = self._last_sprites if sprites == self._last_sprites else sprites
        return self._last_sprites

    def _script(self) -> dict[str, Any]:
        world, sprites = self._world, []
        for entity in wanderers_of(world):
            thing, copy = entity[Wanderer].thing, entity[Wanderer].copy
            if not (entity.body.edge.portal and TILE < entity.body.offset < entity.body.edge.length - TILE):
                sprites.append(thing.sprite(world.states[thing.index], copy, entity.body.position))
        saying = world.saying[0] if world.tick < world.saying[1] else ""
        return {"wanderers": tuple(filter(None, sprites)), "cues": world.cues, "saying": saying}

    def _rush(self) -> RushSnapshot:
        world, state = self._world, self._world.manager.entities[LEVEL_STATE]
        if state[Train].sleepers is not self._sleepers[0]:
            beds = state[Train].sleepers
            self._sleepers = beds, Sprites(tuple(Sprite(bed, TRAIN) for bed in sorted(beds)))
        # Rounded, they take far less room in a replay.
        train = tuple([(round(col * 32) / 32, round(row * 32) / 32) for col, row in state[Train].positions])
        left = max(0, RUSH_TICKS - world.level_ticks)
        return RushSnapshot(left, RUSH_TICKS, state[Rush].gear, TOP_GEAR, world.speed_percent, train, self._sleepers[1])

    def _pacman(self, pacman: Entity) -> PacmanSnapshot:
        body = pacman.body
        return PacmanSnapshot(
            position=body.position,
            facing=body.heading,
            graph=self._graph_indexes[body.graph.all_open or body.graph],
            mouth=_mouth(body) if body.edge.portal else None,
            speed_changed=SpeedChange in pacman.parts,
            at_wall=not body.speed and body.offset == body.edge.length,
            shielded=Shield in pacman.parts,
        )

    def _ghost(self, ghost: Entity) -> GhostSnapshot:
        body, world = ghost.body, self._world
        return GhostSnapshot(
            position=body.position,
            facing=body.heading,
            graph=self._graph_indexes[body.graph.all_open or body.graph],
            mouth=_mouth(body) if body.edge.portal else None,
            speed_changed=SpeedChange in ghost.parts,
            mode=ghost[ModeCycle].mode,
            target=present_target(ghost, world),
            just_eaten=world.phase is not PLAY and ghost[GhostMovement].eaten_at == world.phase_began,
            sleep=_sleep(ghost) if Sleep in ghost.parts else "awake",
            hidden=ghost.name in world.hidden_ghosts,
        )

    def _timers(self) -> tuple[EffectTimer, ...]:
        world, pacman = self._world, self._world.pacman
        effects: list[tuple[EffectKind, Timed]] = []
        if fright := pacman.get(Fright):
            effects.append(("fright", fright))
        if shield := pacman.get(Shield):
            effects.append(("shield", shield))
        if change := pacman.get(SpeedChange):
            effects.append((_speed_effect("pacman", change.percent), change))
        if world.ghosts and (change := world.ghosts[0].get(SpeedChange)):
            effects.append((_speed_effect("ghosts", change.percent), change))
        left = [(kind, part.due - world.clock, part.length) for kind, part in effects]
        return tuple(
            [
                EffectTimer(kind, min(now, length), length)
                for kind, now, length in left
                if now < _LONGEST_TIMER or kind in ("fright", "shield")
            ]
        )


def _sleep(ghost: Entity) -> SleepState:
    if ghost[GhostMovement].task is not SLEEPING:
        return "awake"
    return "waking" if ghost[Sleep].waking else "asleep"


def _speed_effect(affects: str, percent: float) -> EffectKind:
    if affects == "pacman":
        return "pacman_slow" if percent < 100 else "pacman_fast"
    return "ghosts_slow" if percent < 100 else "ghosts_fast"


def _fruit(fruit: Entity) -> FruitSnapshot:
    rules = fruit[FruitTimer].rules
    effect = None
    if rules.effect and ticks(rules.effect.seconds) and rules.effect.speed_percent != 100:
        effect = _speed_effect(rules.effect.affects, rules.effect.speed_percent)
    return FruitSnapshot(rules.looks, fruit.body.position, effect, fruit.body.heading)


def _mouth(body: Body) -> tuple[Position, Direction]:
    edge = body.edge
    if body.offset * 2 > edge.length:
        return (edge.end_x / TILE, edge.end_y / TILE), edge.arrival.opposite
    return (edge.x / TILE, edge.y / TILE), edge.direction

"""Letting ghosts out of the home, by the clock or by counting pellets."""

from __future__ import annotations

from collections.abc import Mapping

from pacman_nodes.game.ghosts.movement import WAITING, GhostMovement
from pacman_nodes.game.world import Entity, LevelListener, World
from pacman_nodes.rules.schema import DotCounters, ticks

_SECONDS_BETWEEN_TURNS = 1.5


def waiting_ghosts(world: World) -> list[Entity]:
    """Return the ghosts whom the rules let out by name, which leaves out the level's own."""
    waiting = []
    for ghost in world.ghosts:
        movement = ghost[GhostMovement]
        if movement.task is WAITING and movement.map.behaviour.turn is None:
            waiting.append(ghost)
    return waiting


def waiting_last_ghost(world: World) -> Entity | None:
    """Return the ghost who is the last out, if he has yet to leave."""
    return next((ghost for ghost in waiting_ghosts(world) if ghost[GhostMovement].map.spec.last_out), None)


class TimedRelease(LevelListener):
    """Each of its ghosts leaves after his own wait, and at once when he has revived."""

    waits: Mapping[str, float]  # in seconds

    @classmethod
    def of(cls, world: World) -> TimedRelease:
        """A level's own ghosts leave in turn after the classic ones, and by the clock under any rules."""
        turns = {name: ghost.behaviour.turn for name, ghost in world.board.ghosts.items()}
        classic = {name: getattr(world.rules.release.waits, name) for name, turn in turns.items() if turn is None}
        last = max(classic.values(), default=-_SECONDS_BETWEEN_TURNS)
        own = {
            name: last + turn * _SECONDS_BETWEEN_TURNS if turn else 0
            for name, turn in turns.items()
            if turn is not None
        }
        return cls(own if world.rules.release.dot_counters else classic | own)

    def start(self, entity: Entity, world: World) -> None:
        self.update(entity, world)

    def update(self, entity: Entity, world: World) -> None:
        delays = []
        for name, wait in self.waits.items():
            ghost = world.manager.entities[name]
            if ghost[GhostMovement].task is not WAITING:
                continue
            late = ghost[GhostMovement].map.behaviour.delay
            delay = ticks(world.rules.ghosts.stay_put + wait + late) - world.clock
            if delay > 0:
                delays.append(delay)
            else:
                ghost[GhostMovement].release(ghost, world)
        if delays:
            world.wake(self, min(delays))

    def ghost_revived(self, ghost: Entity, world: World) -> None:
        if ghost.name in self.waits:
            ghost[GhostMovement].release(ghost, world)


class DotCounterRelease(LevelListener):
    """The arcade's dot counters: one for each ghost, one for all after a death, and a timer for idling."""

    rules: DotCounters
    counted: tuple[tuple[str, int], ...] = ()
    shared: int | None = None

    def start(self, entity: Entity, world: World) -> None:
        self.shared = 0 if world.deaths else None
        self._release_those_due(world)
        world.wake(self, ticks(self.rules.idle_seconds))

    def update(self, entity: Entity, world: World) -> None:
        for ghost in waiting_ghosts(world)[:1]:
            ghost[GhostMovement].release(ghost, world)
        self._release_those_due(world)
        world.wake(self, ticks(self.rules.idle_seconds))

    def pellet_eaten(self, world: World) -> None:
        world.wake(self, ticks(self.rules.idle_seconds))
        waiting = waiting_ghosts(world)
        if self.shared is not None:
            self.shared += 1
        elif waiting:
            counts = dict(self.counted)
            counts[waiting[0].name] = counts.get(waiting[0].name, 0) + 1
            self.counted = tuple(counts.items())
        if waiting:
            self._release_those_due(world)

    def ghost_revived(self, ghost: Entity, world: World) -> None:
        self._release_those_due(world)

    def _release_those_due(self, world: World) -> None:
        last = None if self.shared is None else waiting_last_ghost(world)
        if last and self.shared == getattr(self.rules.after_death, last.name):
            self.shared = None
        for ghost in waiting_ghosts(world):
            if ghost[GhostMovement].map.spec.home_place == "entrance":
                due = True
            elif self.shared is not None:
                due = self.shared == getattr(self.rules.after_death, ghost.name)
            else:
                due = dict(self.counted).get(ghost.name, 0) >= getattr(self.rules.personal, ghost.name)
                if not due:
                    return  # those behind him wait their turn
            if due:
                ghost[GhostMovement].release(ghost, world)

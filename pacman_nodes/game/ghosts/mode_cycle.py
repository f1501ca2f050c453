"""Which mode a ghost is in: the cycle of SCATTER and ATTACK, and the fright that interrupts it."""

from __future__ import annotations

from pacman_nodes.events import ModeChanged
from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.timed import Timed
from pacman_nodes.game.world import Component, Driver, Entity, World
from pacman_nodes.maze.modes import ATTACK, FLEE, FREIGHT, SCATTER, Mode
from pacman_nodes.rules.schema import ticks

FLASH_TICKS = 28  # white, then blue


class GhostDriver(Driver):
    def reverse(self, entity: Entity, world: World) -> None:
        """Turn round as soon as the rules and the graph allow."""
        raise NotImplementedError


class ModeCycle(Component):
    mode: Mode = SCATTER
    phase_index: int = 0  # its place in the rules' cycle: even for SCATTER, odd for ATTACK
    paused_ticks_left: int | None = None  # of the phase, while the cycle stands still
    elroy_gear: int = 0

    def awake(self, entity: Entity, world: World) -> None:
        self._begin_phase(0, world)
        self.mode = self._cycle_mode()
        if entity.name in world.hidden_ghosts:
            self.due = NEVER
        if self.due != NEVER:
            self.due += ticks(world.board.ghosts[entity.name].behaviour.delay)

    def update(self, entity: Entity, world: World) -> None:
        self._begin_phase(self.phase_index + 1, world)
        if self.dangerous and self.mode is not self._cycle_mode():
            self.change(entity, world, self._cycle_mode())
            if not world.board.ghosts[entity.name].behaviour.patrol:
                entity[GhostDriver].reverse(entity, world)

    def begin_attack(self, entity: Entity, world: World) -> None:
        """Cut a SCATTER short."""
        if self.mode is SCATTER:
            self._begin_phase(self.phase_index + 1, world)
            self.change(entity, world, self._cycle_mode())

    @property
    def dangerous(self) -> bool:
        return self.mode is SCATTER or self.mode is ATTACK

    def change(self, entity: Entity, world: World, mode: Mode) -> None:
        if mode is not self.mode:
            self.mode = mode
            world.events.append(ModeChanged(entity.name, mode))
        entity[Driver].update_speed(entity, world)

    def recover(self, entity: Entity, world: World) -> None:
        """Come out of FREIGHT or FLEE."""
        if world.rules.modes.after_fright == "restart":
            self._begin_phase(self.phase_index - self.phase_index % 2, world)
        self.change(entity, world, self._cycle_mode())

    def fright_began(self, world: World) -> None:
        if world.rules.modes.after_fright == "resume" and self.due != NEVER:
            self.paused_ticks_left, self.due = self.due - world.clock, NEVER

    def fright_ended(self, entity: Entity, world: World) -> None:
        if self.paused_ticks_left is not None:
            world.wake(self, self.paused_ticks_left)
            self.paused_ticks_left = None
        if self.mode is FREIGHT:
            self.recover(entity, world)

    def _cycle_mode(self) -> Mode:
        return ATTACK if self.phase_index % 2 else SCATTER

    def _begin_phase(self, index: int, world: World) -> None:
        """Begin the first phase from `index` on that has any length."""
        lengths = world.rules.modes.cycle
        ends_in_attack = len(lengths) % 2 == 0
        candidates = list(range(index, len(lengths)))
        if ends_in_attack:
            candidates += [len(lengths) - 2, len(lengths) - 1]  # the last pair repeats
        for candidate in candidates:
            if length := ticks(lengths[candidate]):
                self.phase_index = candidate
                world.wake(self, length)
                return
        # No phase is left, so ATTACK lasts for ever.
        self.phase_index = len(lengths) - 1 if ends_in_attack else len(lengths)
        self.due = NEVER


class Fright(Timed):
    """Pac-Man has it for as long as a power pellet works."""

    ghosts_eaten: int = 0

    def start(self, entity: Entity, world: World) -> None:
        super().start(entity, world)
        for ghost in world.ghosts:
            cycle = ghost[ModeCycle]
            cycle.fright_began(world)
            if cycle.mode is not FLEE:
                cycle.change(ghost, world, FREIGHT)

    def update(self, entity: Entity, world: World) -> None:
        super().update(entity, world)
        for ghost in world.ghosts:
            ghost[ModeCycle].fright_ended(ghost, world)

    def next_points(self, world: World) -> int:
        chain = world.rules.points.ghosts
        self.ghosts_eaten += 1
        beyond_chain = max(0, self.ghosts_eaten - len(chain))
        if beyond_chain and world.rush:
            return chain[-1] + beyond_chain * chain[-1] // 2
        return chain[self.ghosts_eaten - beyond_chain - 1]


def frighten(world: World, seconds: float | None = None) -> None:
    """Ghosts reverse even on levels where the fright lasts no time."""
    if length := ticks(seconds or world.rules.fright.seconds):
        earlier = world.pacman.get(Fright)
        world.attach(world.pacman, Fright(length, earlier.ghosts_eaten if earlier and world.rush else 0))
    for ghost in world.ghosts:
        ghost[GhostDriver].reverse(ghost, world)


def end_fright_if_all_revived(world: World) -> None:
    """In a rush it runs on, so that the next power pellet can still lengthen the chain."""
    fright = world.pacman.get(Fright)
    if fright and not world.rush and all(ghost[ModeCycle].dangerous for ghost in world.ghosts):
        world.wake(fright, 1)

"""Which mode a ghost is in: the cycle of SCATTER and ATTACK, and what interrupts it."""

from __future__ import annotations

from pacman_nodes.game.core.body import Driver
from pacman_nodes.game.core.entities import NEVER, Component, Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.events import ModeChanged
from pacman_nodes.game.modes import ATTACK, FREIGHT, SCATTER, Mode
from pacman_nodes.game.rules.schema import ticks


class GhostDriver(Driver):
    def reverse(self, entity: Entity, world: World) -> None:
        """Turn round as soon as the rules and the graph allow."""
        raise NotImplementedError


class ModeCycle(Component):
    mode: Mode = SCATTER
    phase_index: int = 0  # its place in the rules' cycle: even for SCATTER, odd for ATTACK
    paused_ticks_left: int | None = None  # the ticks left of the spell while the cycle stands still
    elroy_stage: int = 0  # Elroy's stage

    def awake(self, entity: Entity, world: World) -> None:
        self._begin_phase(0, world)
        self.mode = self._cycle_mode()

    def update(self, entity: Entity, world: World) -> None:
        self._begin_phase(self.phase_index + 1, world)
        if self.dangerous and self.mode is not self._cycle_mode():
            self.change(entity, world, self._cycle_mode())
            entity[GhostDriver].reverse(entity, world)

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

    def _begin_phase(self, phase_index: int, world: World) -> None:
        """Spells of no length are skipped. The last pair repeats; when there is none, ATTACK lasts for ever."""
        cycle = world.rules.modes.cycle
        last_pair = (len(cycle) - 2, len(cycle) - 1) if len(cycle) % 2 == 0 else ()
        for candidate in (*range(phase_index, len(cycle)), *last_pair):
            if length := ticks(cycle[candidate]):
                self.phase_index = candidate
                world.wake(self, length)
                return
        self.phase_index, self.due = len(cycle) - 1 + len(cycle) % 2, NEVER

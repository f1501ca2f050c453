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


class Mood(Component):
    mode: Mode = SCATTER
    spell: int = 0  # its place in the rules' cycle: even for SCATTER, odd for ATTACK
    held: int | None = None  # the ticks left of the spell while the cycle stands still
    fury: int = 0  # Elroy's stage

    def awake(self, entity: Entity, world: World) -> None:
        self._begin_spell(0, world)
        self.mode = self._cycle_mode()

    def update(self, entity: Entity, world: World) -> None:
        self._begin_spell(self.spell + 1, world)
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
        entity[Driver].retune(entity, world)

    def recover(self, entity: Entity, world: World) -> None:
        """Come out of FREIGHT or FLEE."""
        if world.rules.modes.after_fright == "restart":
            self._begin_spell(self.spell - self.spell % 2, world)
        self.change(entity, world, self._cycle_mode())

    def fright_began(self, world: World) -> None:
        if world.rules.modes.after_fright == "resume" and self.due != NEVER:
            self.held, self.due = self.due - world.clock, NEVER

    def fright_ended(self, entity: Entity, world: World) -> None:
        if self.held is not None:
            world.wake(self, self.held)
            self.held = None
        if self.mode is FREIGHT:
            self.recover(entity, world)

    def _cycle_mode(self) -> Mode:
        return ATTACK if self.spell % 2 else SCATTER

    def _begin_spell(self, spell: int, world: World) -> None:
        """Spells of no length are skipped. The last pair repeats; when there is none, ATTACK lasts for ever."""
        cycle = world.rules.modes.cycle
        last_pair = (len(cycle) - 2, len(cycle) - 1) if len(cycle) % 2 == 0 else ()
        for candidate in (*range(spell, len(cycle)), *last_pair):
            if length := ticks(cycle[candidate]):
                self.spell = candidate
                world.wake(self, length)
                return
        self.spell, self.due = len(cycle) - 1 + len(cycle) % 2, NEVER

"""What a power pellet does."""

from __future__ import annotations

from pacman_nodes.game.core.effects import Timed
from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.mode_cycle import GhostDriver, ModeCycle
from pacman_nodes.maze.modes import FLEE, FREIGHT
from pacman_nodes.rules.schema import ticks

FLASH_TICKS = 28  # white, then blue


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


def frighten(world: World) -> None:
    """Ghosts reverse even on levels where the fright lasts no time."""
    if length := ticks(world.rules.fright.seconds):
        earlier = world.pacman.get(Fright)
        world.attach(world.pacman, Fright(length, earlier.ghosts_eaten if earlier and world.rush else 0))
    for ghost in world.ghosts:
        ghost[GhostDriver].reverse(ghost, world)


def end_fright_if_all_revived(world: World) -> None:
    """In a rush it runs on, so that the next power pellet can still lengthen the chain."""
    fright = world.pacman.get(Fright)
    if fright and not world.rush and all(ghost[ModeCycle].dangerous for ghost in world.ghosts):
        world.wake(fright, 1)

"""Ending a level when its goal is met, and a life when its time is up."""

from __future__ import annotations

from typing import ClassVar

from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import LevelListener, World
from pacman_nodes.game.modes import Phase
from pacman_nodes.game.pacman.eating import place_under
from pacman_nodes.maze.features.specs import GoalSpec
from pacman_nodes.maze.geometry import Position
from pacman_nodes.rules.schema import ticks


class GoalTracker(LevelListener):
    goal: GoalSpec

    changes: ClassVar[bool] = False

    def pellet_eaten(self, world: World) -> None:
        self._clear_if_met(world)

    def spot_passed(self, spot: Position, world: World) -> None:
        self._clear_if_met(world)

    def polls(self, world: World) -> bool:
        goal = self.goal
        return bool(goal.score or goal.ghosts or goal.survive or goal.within)

    def poll(self, entity: Entity, world: World) -> None:
        self._clear_if_met(world)
        if self.goal.within and world.clock >= ticks(self.goal.within) and world.phase is not Phase.CLEARED:
            world.kill_pacman(None)

    def only_exit_is_left(self, world: World) -> bool:
        """Whether all else that the goal asks for holds."""
        goal = self.goal
        return not (
            (goal.pellets and (world.pellets or world.power_pellets))
            or (goal.score and world.level_score < goal.score)
            or (goal.ghosts and world.ghosts_eaten < goal.ghosts)
            or (goal.survive and world.clock < ticks(goal.survive))
        )

    def _clear_if_met(self, world: World) -> None:
        if world.phase is Phase.CLEARED or not self.only_exit_is_left(world):
            return
        if self.goal.exit is None or place_under(world.pacman.body, world) == self.goal.exit:
            world.clear_level()

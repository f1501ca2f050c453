"""The maze's picture with its gates, switches, exit and ghosts' marks already on it, since they seldom change."""

from __future__ import annotations

from collections.abc import Iterable

from pygame import Rect

from pacman_nodes.ui.art.feature_sprites import Stamp
from pacman_nodes.ui.art.maze_view import MazeView
from pacman_nodes.ui.art.surfaces import source_surface


class StampedMaze:
    def __init__(self, maze: MazeView) -> None:
        self.maze = maze
        self.picture = source_surface(maze.surface.size, maze.surface)
        self.picture.blit(maze.surface)
        self.groups: dict[int, tuple[list[Stamp], list[Rect]]] = {}

    def update(self, groups: list[list[Stamp]]) -> list[Rect]:
        """Returns the parts of the picture that have changed.

        Each group has the same place every time, and is the very same list for as long as it has not changed.
        """
        stale = self.maze.take_repainted()
        for index, now in enumerate(groups):
            before = self.groups[index][0] if index in self.groups else []
            if before is not now:
                stale += _rects(set(before) ^ set(now))
                self.groups[index] = now, _rects(now)
        for rect in stale:
            self.picture.set_clip(rect)
            self.picture.blit(self.maze.surface, rect, rect)
            for stamps, rects in self.groups.values():
                for index in rect.collidelistall(rects):
                    self.picture.blit(*stamps[index])
        return stale


def _rects(stamps: Iterable[Stamp]) -> list[Rect]:
    return [Rect(corner, picture.size) for picture, corner in stamps]

"""The middle of the design window: which part of the maze is in view, and what is laid over it."""

from __future__ import annotations

from pygame import Rect

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Box, Position, Tile
from pacman_nodes.maze.graph import Graph
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between

_ZOOM = 1.25
_SMALLEST, _LARGEST_FITTED, _LARGEST = 2, 48, 64  # pixels to a tile; larger sprites take over a frame to make


class Canvas:
    def __init__(self) -> None:
        self.area = Rect(0, 0, 1, 1)
        self.camera = Camera(16, 0, 0)
        self.fitted = True  # until the user zooms or pans, the whole maze is kept in view
        self.entity = PACMAN
        self.homeward = False
        self.numbers = True
        self.flipped_gates: frozenset[str] = frozenset()  # shown the other way than as the level begins
        self.grid = True
        self.tried_color: Color | None = None  # shown on the walls while it is being chosen
        self._shift = NO_SHIFT  # of the draft that the camera is set for

    def show_next_entity(self, view: BoardView | None) -> None:
        order = [PACMAN, *(view.ghosts if view else ())]
        self.entity = order[(order.index(self.entity) + 1) % len(order)] if self.entity in order else PACMAN

    def toggle_homeward(self, view: BoardView | None) -> None:
        self.homeward = not self.homeward
        if self.entity == PACMAN:
            self.show_next_entity(view)

    def open_gates(self, view: BoardView) -> int:
        flipped = sum(1 << index for index, gate in enumerate(view.board.gates) if gate.name in self.flipped_gates)
        return view.board.open_at_first ^ flipped

    def graph(self, view: BoardView) -> Graph:
        return view.graphs[self.entity if self.entity in view.ghosts else PACMAN, self.homeward].graph(
            self.open_gates(view)
        )

    @property
    def options(self) -> tuple[object, ...]:
        """All that its picture depends on."""
        overlays = self.entity, self.homeward, self.numbers, self.flipped_gates, self.grid
        return self.camera, self.area.size, self.tried_color, overlays

    def flip_gate(self, name: str) -> None:
        self.flipped_gates ^= {name}

    def position(self, pixel: tuple[int, int]) -> Position:
        return self.camera.position((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def tile(self, pixel: tuple[int, int]) -> Tile:
        return self.camera.tile((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def follow(self, draft: Draft) -> None:
        """Keep the maze still on the screen when its grid has grown or shrunk at the left or the top."""
        self.camera, self._shift = self.camera_for(draft), draft.shift

    def camera_for(self, draft: Draft) -> Camera:
        """That puts the maze of an earlier or a later draft in the same place, whatever resizing lies between."""
        (size, x, y), (cols, rows) = self.camera, shift_between(draft.shift, self._shift)
        return Camera(size, x + cols * size, y + rows * size)

    def fit(self, box: Box) -> None:
        self.camera = Camera.fitting(box, self.area.size, _LARGEST_FITTED)
        self.fitted = True

    def pan(self, dx: int, dy: int) -> None:
        self.camera = self.camera._replace(x=self.camera.x + dx, y=self.camera.y + dy)
        self.fitted = False

    def zoom(self, steps: int, about: tuple[int, int]) -> None:
        """The point under `about` stays there."""
        old, (col, row) = self.camera.size, self.position(about)
        size = round(old * _ZOOM**steps)
        size = max(_SMALLEST, min(_LARGEST, size if size != old else old + steps))
        x, y = about[0] - self.area.x - (col + 0.5) * size, about[1] - self.area.y - (row + 0.5) * size
        self.camera, self.fitted = Camera(size, round(x), round(y)), False

    def centre_on(self, position: Position) -> None:
        self.camera, self.fitted = Camera.centred(max(self.camera.size, 16), position, self.area.size), False

"""The drags that shape a box: selecting a block, moving it, and resizing the grid."""

from __future__ import annotations

from abc import ABC, abstractmethod

from pacman_nodes.maze.geometry import MOST_TILES, Box, Position, Tile
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.resize import resize
from pacman_nodes.workshop.editor.selection import Selection
from pacman_nodes.workshop.editor.shift import shift_between
from pacman_nodes.workshop.floor import nearest_tile
from pacman_nodes.workshop.starter import FEWEST_BLANK_TILES

_CORNER_SHARE = 0.42  # of the grid's size, from its middle: a press beyond this on both axes takes a corner


class BoxDrag(ABC):
    def __init__(self, selection: Selection, position: Position) -> None:
        self.selection, self.pressed_at = selection, position
        self.start: Tile = nearest_tile(position)
        self.end = self.start

    @abstractmethod
    def box(self) -> Box:
        """As it would be if the drag ended now."""

    @abstractmethod
    def finish(self) -> list[str]:
        """Returns messages for the user."""


class SelectDrag(BoxDrag):
    def box(self) -> Box:
        return Box.around([self.start, self.end])

    def finish(self) -> list[str]:
        self.selection.select(None if self.end == self.start else self.box())
        return []


class MoveDrag(BoxDrag):
    def box(self) -> Box:
        return self.selection.moved_box(*shift_between(self.start, self.end))

    def finish(self) -> list[str]:
        return self.selection.move(*shift_between(self.start, self.end))


class ResizeDrag(BoxDrag):
    def box(self) -> Box:
        draft = self.selection.document.draft
        sides, distance = sides_near(draft, self.pressed_at), shift_between(self.start, self.end)
        left, right = _stretched(draft.width, sides[0], distance[0])
        top, bottom = _stretched(draft.height, sides[1], distance[1])
        return Box(left, top, right, bottom)

    def finish(self) -> list[str]:
        box = self.box()
        return self.selection.document.edit(lambda edit: resize(edit, box))


def begin_drag(selection: Selection, position: Position, resizing: bool) -> BoxDrag:
    if resizing:
        return ResizeDrag(selection, position)
    if selection.box and selection.box.holds(nearest_tile(position)):
        return MoveDrag(selection, position)
    selection.select(None)
    return SelectDrag(selection, position)


def sides_near(draft: Draft, position: Position) -> tuple[int, int]:
    """What a press would take hold of on each axis: -1 for the left or top side, 1 for the other, 0 for neither."""
    shares = [(position[0] + 0.5) / draft.width - 0.5, (position[1] + 0.5) / draft.height - 0.5]
    least = min(_CORNER_SHARE, max(map(abs, shares)))
    across, down = (0 if abs(share) < least else 1 if share > 0 else -1 for share in shares)
    return across, down


def _stretched(length: int, side: int, distance: int) -> tuple[int, int]:
    """The first and the last column, or row."""
    wanted = max(min(length, FEWEST_BLANK_TILES), min(length + side * distance, MOST_TILES))
    return (length - wanted, length - 1) if side < 0 else (0, wanted - 1)

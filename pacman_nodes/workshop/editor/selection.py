"""The selected block of a draft, the clipboard, and the drags that select, move and resize."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from pacman_nodes.maze.geometry import MOST_TILES, Box, Position, Tile, nearest_tile
from pacman_nodes.workshop.draft import FEWEST_BLANK_TILES, MANY_TILES, Draft
from pacman_nodes.workshop.editor import region
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.region import Placement, drawn_in
from pacman_nodes.workshop.editor.shift import shift_between

_NOTHING_SELECTED = "Drag over a part of the maze with Select first."
_CORNER_SHARE = 0.42  # of the grid's size, from its middle: a press beyond this on both axes takes a corner


def resize(edit: Edit, box: Box) -> None:
    """Make `box`, which may reach beyond any side, the grid. What lies outside it is erased."""
    draft, home = edit.draft, edit.draft.home
    if max(box.width, box.height) > MOST_TILES:
        edit.messages.append(f"A grid may be {MOST_TILES} tiles across.")
    elif box.width < min(draft.width, FEWEST_BLANK_TILES) or box.height < min(draft.height, FEWEST_BLANK_TILES):
        edit.messages.append(f"A grid must be {FEWEST_BLANK_TILES} tiles across.")
    elif kept := sorted(tile for tile in edit.protected if not box.holds(tile)):
        edit.messages.append(f"Nothing is cropped, because the level's code needs the path at {kept[0]}.")
    elif home and box.holds(home.entrance) and not (box.holds(home.block[:2]) and box.holds(home.block[2:])):
        edit.messages.append("Nothing is cropped, because that would cut through the home.")
    else:
        edit.erase(_drawn_outside(draft, box))
        draft.width, draft.height = box.width, box.height
        edit.shift = -box.left, -box.top


def _drawn_outside(draft: Draft, box: Box) -> set[Tile]:
    last = MOST_TILES - 1  # pellets may lie beyond the grid, by mistake
    strips = (
        Box(0, 0, box.left - 1, last),
        Box(0, 0, last, box.top - 1),
        Box(box.right + 1, 0, last, last),
        Box(0, box.bottom + 1, last, last),
    )
    is_cropped = box.left > 0 or box.top > 0 or box.right < draft.width - 1 or box.bottom < draft.height - 1
    return {tile for strip in strips for tile in drawn_in(draft, strip)} if is_cropped else set()


class Clipboard:
    """It outlasts a window, so that a piece of one level can be pasted into another."""

    def __init__(self) -> None:
        self.content: tuple[Draft, Box] | None = None


class _Floating(NamedTuple):
    """A block that has been moved or pasted. Until it is let go, moving it on uncovers what it lay over."""

    beneath: Draft
    copied: Draft | None  # that it was pasted from; None if it was lifted from `beneath`
    placement: Placement
    result: Draft


class Selection:
    """Each command is one step of the history, and returns its messages for the user."""

    def __init__(self, document: Document, clipboard: Clipboard) -> None:
        self.document, self.clipboard = document, clipboard
        self.box: Box | None = None
        self._floating: _Floating | None = None

    def select(self, box: Box | None) -> None:
        """Select a block, as far as it lies on the grid."""
        self.box = self._floating = None
        if box:
            draft = self.document.draft
            box = Box(
                max(0, box.left), max(0, box.top), min(draft.width - 1, box.right), min(draft.height - 1, box.bottom)
            )
            self.box = box if box.width > 0 and box.height > 0 else None

    def select_all(self) -> None:
        self.select(Box(0, 0, MOST_TILES, MOST_TILES))

    def copy(self) -> list[str]:
        if self.box is None:
            return [_NOTHING_SELECTED]
        self.clipboard.content = self.document.draft, self.box
        return []

    def cut(self) -> list[str]:
        return self.copy() or self.delete()

    def delete(self) -> list[str]:
        if (box := self.box) is None:
            return [_NOTHING_SELECTED]
        self.select(None)
        self._announce("Clearing", box)
        return self.document.edit(lambda edit: edit.erase(region.drawn_in(edit.draft, box)))

    def crop(self) -> list[str]:
        if (box := self.box) is None:
            return [_NOTHING_SELECTED]
        self.select(None)
        return self.document.edit(lambda edit: resize(edit, box))

    def paste(self, middle: Tile | None) -> list[str]:
        """Paste the block around a tile, or else where it was copied from."""
        if self.clipboard.content is None:
            return ["Nothing has been copied yet."]
        copied, source = self.clipboard.content
        left, top = (middle[0] - source.width // 2, middle[1] - source.height // 2) if middle else source[:2]
        draft = self.document.draft
        corner = max(0, min(left, draft.width - source.width)), max(0, min(top, draft.height - source.height))
        return self._put(draft, copied, Placement(source, corner))

    def move(self, dx: int, dy: int) -> list[str]:
        """It stops at the left and the top of the grid, which grows at its other sides."""
        if self.box is None:
            return [_NOTHING_SELECTED]
        beneath, copied, placement, _ = self._lifted(self.box)
        corner = self.moved_box(dx, dy)[:2]
        return [] if corner == placement.corner else self._put(beneath, copied, placement._replace(corner=corner))

    def moved_box(self, dx: int, dy: int) -> Box:
        assert self.box
        left = max(0, min(self.box.left + dx, MOST_TILES - self.box.width))
        top = max(0, min(self.box.top + dy, MOST_TILES - self.box.height))
        return Placement(self.box, (left, top)).target

    def flip(self, across: bool) -> list[str]:
        """Flip the block left for right, or else top for bottom."""
        if self.box is None:
            return [_NOTHING_SELECTED]
        beneath, copied, placement, _ = self._lifted(self.box)
        if across:
            return self._put(beneath, copied, placement._replace(flipped_across=not placement.flipped_across))
        return self._put(beneath, copied, placement._replace(flipped_over=not placement.flipped_over))

    def _lifted(self, box: Box) -> _Floating:
        draft = self.document.draft
        if self._floating and self._floating.result is draft:
            return self._floating
        return _Floating(draft, None, Placement(box, box[:2]), draft)

    def _put(self, beneath: Draft, copied: Draft | None, placement: Placement) -> list[str]:
        self._announce("Pasting" if copied else "Moving", placement.source)
        edit = self.document.begin_edit(beneath)
        if region.paste(edit, copied, placement) if copied else region.move(edit, placement):
            self.document.set_draft(edit.finish())
            self.box, self._floating = placement.target, _Floating(beneath, copied, placement, self.document.draft)
        return edit.messages

    def _announce(self, task: str, box: Box) -> None:
        if box.width * box.height > MANY_TILES:
            self.document.before_wait(task)


class BoxDrag(ABC):
    def __init__(self, selection: Selection, position: Position) -> None:
        self.selection, self.pressed_at = selection, position
        self.start: Tile = nearest_tile(position)
        self.end = self.start

    @abstractmethod
    def box(self) -> Box:
        """Return the box as it would be if the drag ended now."""

    @abstractmethod
    def finish(self) -> list[str]:
        """Return messages for the user."""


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
    """Return what a press would take hold of on each axis: -1 for the left or top side, 1 for the other, 0
    for neither.
    """
    shares = [(position[0] + 0.5) / draft.width - 0.5, (position[1] + 0.5) / draft.height - 0.5]
    least = min(_CORNER_SHARE, max(map(abs, shares)))
    across, down = (0 if abs(share) < least else 1 if share > 0 else -1 for share in shares)
    return across, down


def _stretched(length: int, side: int, distance: int) -> tuple[int, int]:
    """Return the first and the last column, or row."""
    wanted = max(min(length, FEWEST_BLANK_TILES), min(length + side * distance, MOST_TILES))
    return (length - wanted, length - 1) if side < 0 else (0, wanted - 1)

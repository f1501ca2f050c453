"""The selected block of a draft, and the clipboard."""

from __future__ import annotations

from typing import NamedTuple

from pacman_nodes.maze.geometry import MOST_TILES, Box, Tile
from pacman_nodes.workshop.draft import MANY_TILES, Draft
from pacman_nodes.workshop.editor import region
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.region import Placement
from pacman_nodes.workshop.editor.resize import resize

_NOTHING_SELECTED = "Drag over a part of the maze with Select first."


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
        """As far as it lies on the grid."""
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
        """Around a tile, or else where it was copied from."""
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
        """Left for right, or else top for bottom."""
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

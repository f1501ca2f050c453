"""The two mirrors that repeat what is drawn: one left to right, and one top to bottom."""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes.maze.geometry import Tile
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.shift import Place

LEFT_RIGHT, TOP_BOTTOM = AXES = 0, 1  # each is the coordinate that its mirror changes


class Mirrors:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._lines: dict[int, float] = {}  # without the draft's shift, so that they move with the maze

    def line(self, axis: int) -> float | None:
        """The column or the row that a mirror lies on, in halves; None if it is off."""
        return self._lines[axis] + self.document.draft.shift[axis] if axis in self._lines else None

    def place(self, axis: int, line: float) -> None:
        draft = self.document.draft
        last = (draft.width, draft.height)[axis] - 1
        self._lines[axis] = max(0, min(round(2 * line) / 2, last)) - draft.shift[axis]

    def toggle(self, axis: int) -> None:
        """It begins in the middle of the grid or of the paths, whichever the maze is more nearly mirrored in."""
        if self._lines.pop(axis, None) is not None:
            return
        draft = self.document.draft
        total = (draft.width, draft.height)[axis] - 1
        along = [tile[axis] for tile in draft.floor]
        if along and (of_paths := min(along) + max(along)) != total:

            def matches(total: int) -> int:
                return sum(tile in draft.floor for tile in _reflected(draft.numbers, axis, total))

            # A stroke or two are symmetric by chance, so the paths count only once they span most of the grid.
            if 2 * (max(along) - min(along)) > total:
                total = max((total, of_paths), key=matches)
        self.place(axis, total / 2)

    def images(self, place: Place) -> list[Place]:
        """The place itself, and then its images; always as many, even where they coincide."""
        return self._with_images([place])

    def repeated(self, tiles: Iterable[Tile]) -> list[Tile]:
        """Drawing does not grow the grid to the left or up, so a tile whose image would lie there is left out."""
        within = list(tiles)
        for axis, total in self._totals():
            within = [tile for tile in within if 0 <= tile[axis] <= total]
        return self._with_images(within)

    def _with_images(self, places: list[Place]) -> list[Place]:
        for axis, total in self._totals():
            places = places + _reflected(places, axis, total)
        return places

    def _totals(self) -> list[tuple[int, int]]:
        """For each mirror, what a coordinate and its image add up to."""
        return [(axis, round(2 * line)) for axis in AXES if (line := self.line(axis)) is not None]


def _reflected(places: Iterable[Place], axis: int, total: int) -> list[Place]:
    if axis == LEFT_RIGHT:
        return [(total - col, row) for col, row in places]
    return [(col, total - row) for col, row in places]

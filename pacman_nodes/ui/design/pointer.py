"""The mouse on the design window's canvas: using the tools, panning and zooming."""

from __future__ import annotations

import pygame
from pygame.event import Event

from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.guides import mirror_handles
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.tools import Toolbox

# On a maze with more tiles of path, or once it is longer, a stroke shows as an outline until the button is let go.
_LIVE_TILES, _LIVE_STROKE = 8000, 150


class Pointer:
    def __init__(self, canvas: Canvas, toolbox: Toolbox) -> None:
        self.canvas, self.toolbox = canvas, toolbox
        self.at: tuple[int, int] | None = None
        self.panning = False
        self._button = 0  # the one that began the stroke or the pan
        self._live: tuple[object, Draft] | None = None
        self._mirror: int | None = None  # the axis of the one that is being moved

    @property
    def dragging(self) -> bool:
        return self.panning or self._mirror is not None or self.toolbox.is_dragging

    def release(self) -> list[str]:
        """End the stroke or the pan, and return the edit's messages."""
        self.panning, self._mirror = False, None
        return self.toolbox.release()

    def take(self, event: Event) -> list[str]:
        """Returns the messages of an edit that the event completes."""
        canvas, toolbox = self.canvas, self.toolbox
        if event.type == pygame.MOUSEMOTION:
            if self.panning and self.at:
                canvas.pan(event.pos[0] - self.at[0], event.pos[1] - self.at[1])
            if self._mirror is not None:
                toolbox.mirrors.place(self._mirror, canvas.position(event.pos)[self._mirror])
            self.at = event.pos
            toolbox.drag(canvas.tile(event.pos), straight=_shift_is_held())
        elif event.type == pygame.MOUSEWHEEL and event.y and not toolbox.is_dragging:
            canvas.zoom(max(-3, min(3, event.y)), self.at or canvas.area.center)
        elif event.type == pygame.MOUSEBUTTONDOWN and canvas.area.collidepoint(event.pos) and not self.dragging:
            self.at, self._button = event.pos, event.button
            if event.button == pygame.BUTTON_MIDDLE or pygame.key.get_pressed()[pygame.K_SPACE]:
                self.panning = True
            elif (axis := self._mirror_at(event.pos)) is not None and event.button == pygame.BUTTON_LEFT:
                self._mirror = axis
            elif event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                ghost = None if canvas.entity == PACMAN else canvas.entity
                removing = event.button == pygame.BUTTON_RIGHT
                return toolbox.press(canvas.position(event.pos), removing, ghost, _shift_is_held())
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            return self.release()
        elif event.type == pygame.WINDOWLEAVE and not toolbox.is_dragging:
            self.at = None
        return []

    def shown_draft(self) -> Draft:
        """The draft as it would be if the stroke ended now."""
        toolbox, document = self.toolbox, self.toolbox.document
        is_quick = len(document.draft.floor) < _LIVE_TILES and len(toolbox.stroke) < _LIVE_STROKE
        if not toolbox.stroke:
            self._live = None
        elif is_quick and (self._live is None or self._live[0] != toolbox.stroke):
            self._live = list(toolbox.stroke), document.try_edit(toolbox.apply_stroke)[0]
        return self._live[1] if self._live else document.draft

    def _mirror_at(self, pixel: tuple[int, int]) -> int | None:
        handles = mirror_handles(self.canvas, self.toolbox.mirrors)
        return next((axis for axis, handle in handles.items() if handle.collidepoint(pixel)), None)


def _shift_is_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)

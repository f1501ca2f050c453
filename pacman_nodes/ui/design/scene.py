"""The design window: it ties the document, the tools, the canvas and the panels together."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import read_text
from pacman_nodes.maze.building.builder import collector_off
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.discovery import is_builtin
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.design.board_view import BoardView, view_of
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.canvas_picture import CanvasPicture
from pacman_nodes.ui.design.commands import command_for, commands_of
from pacman_nodes.ui.design.dialogs import (
    ask_about_conflict,
    ask_about_other_levels,
    ask_about_unsaved,
    offer_lost_drawing,
)
from pacman_nodes.ui.design.layout import draw_window
from pacman_nodes.ui.design.looks_dialog import LooksDialog
from pacman_nodes.ui.design.pointer import Pointer
from pacman_nodes.ui.design.saving import save
from pacman_nodes.ui.design.trials import Trials
from pacman_nodes.ui.design.wait_sign import show_wait_sign
from pacman_nodes.ui.keyboard import hides_plus_or_minus, key_of
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.widgets.focus import Clickable, is_click, press_at
from pacman_nodes.workshop.copies import copy_level
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.background_playtest import Death
from pacman_nodes.workshop.editor.checker import Checker
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.recovery import Recovery
from pacman_nodes.workshop.editor.selection import Clipboard
from pacman_nodes.workshop.editor.tools import Tool, Toolbox

_POLL_SECONDS = 0.08
_PAUSE_BEFORE_SEARCH = 0.3  # seconds, so that the slow checks do not start anew between quick strokes
_CLIPBOARD = Clipboard()


def design_scene(app: App, path: Path) -> DesignScene:
    """A built-in level opens as a copy in the user's folder."""
    read_text(path, LevelError)
    show_wait_sign(app, "Opening")
    if is_builtin(path):
        path = copy_level(path, levels_folder())
        app.report(f"You are designing a copy: {path}")
    return DesignScene(app, Document(path))


class DesignScene(Scene):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self.canvas = Canvas()
        self.picture = CanvasPicture(self.canvas)
        self.toolbox = Toolbox(document, _CLIPBOARD)
        self.checker = Checker(document, view_of)
        self.pointer = Pointer(self.canvas, self.toolbox)
        self.trials = Trials(app, self.checker)
        self.recovery = Recovery(levels_folder().with_name("recovery"), document.path)
        self.commands = commands_of(self)
        self.buttons: list[Clickable] = []
        document.filled_pellets = lambda draft: self.picture.scenery_for(draft, self.view).plain_pellets
        document.before_wait = partial(show_wait_sign, app)
        self._has_looked_for_lost_drawing = False
        self._since_poll = self._since_change = 0.0
        self._last_draft: Draft | None = None  # that `advance` has seen
        self._has_opened = False
        self._former_size: tuple[int, int] | None = None

    @property
    def view(self) -> BoardView | None:
        return self.checker.view

    def reads_text(self) -> bool:
        return hides_plus_or_minus()

    def shown(self) -> None:
        self.pointer.release()  # a dialog may have taken the button's release
        if not self._has_opened:
            self._has_opened, self._former_size = True, self.app.window.widen()

    def closed(self) -> None:
        self.recovery.flush()
        self.checker.close()
        self.trials.stop()
        gc.unfreeze()
        if self._former_size and self.app.scenes:
            self.app.window.resize(self._former_size)

    def may_quit(self) -> bool:
        if self.document.unsaved:
            self._ask_before(self._quit)
        return not self.document.unsaved

    def take(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            key = key_of(event)
            command = command_for(self.commands, key)
            if command and (key == "Escape" or not self.toolbox.is_dragging):
                self._run(command.run)
            return command is not None or key == "Space"
        if is_click(event) and not self.pointer.dragging:
            if press := press_at(self.buttons, event.pos):
                self._run(press)
                return True
            if death := self._death_at(event.pos):
                self.trials.watch(death)
                return True
        self._run(partial(self.pointer.take, event))
        return False

    def act(self, action: Action) -> None:
        way = action.direction
        if way and self.toolbox.selection.box and not self.toolbox.is_dragging:
            self._run(partial(self.toolbox.selection.move, way.dx, way.dy))
        elif way:
            stride = self.canvas.area.height // 12
            self.canvas.pan(-way.dx * stride, -way.dy * stride)
        elif action is Action.BACK:
            self.close()

    def advance(self, seconds: float) -> None:
        self._since_change = 0 if self.toolbox.is_dragging else self._since_change + seconds
        if self.document.draft is not self._last_draft:
            # This frame has had the edit to make, and has its picture to paint. The checks wait for the next.
            self._last_draft, self._since_change = self.document.draft, 0
            gc.freeze()  # or the collector would walk every draft of the history, for tenths of a second
        elif self.checker.update(paused=self._since_change >= _PAUSE_BEFORE_SEARCH):
            self.app.stale = True
        self._update_recovery()
        if self.document.stored and not self._has_looked_for_lost_drawing:
            self._has_looked_for_lost_drawing = True
            offer_lost_drawing(self.app, self.document, self.recovery)
        for message in self.recovery.take_messages():
            self.app.report(message)
        self._since_poll += seconds
        if self._since_poll >= _POLL_SECONDS and not self.toolbox.is_dragging:
            self._since_poll = 0
            self._poll()

    def draw(self, surface: Surface) -> None:
        self.buttons = draw_window(surface, self)

    def fit(self) -> None:
        """Show the whole grid, with room to drag its sides out while Resize is in hand."""
        draft = self.document.draft
        margin = max(4, max(draft.width, draft.height) // 5) if self.toolbox.tool is Tool.RESIZE else 2
        self.canvas.fit(draft.grid.grown(margin))

    def paste(self) -> list[str]:
        at = self.pointer.at
        self.toolbox.choose(Tool.SELECT)
        return self.toolbox.selection.paste(self.canvas.tile(at) if at and self.canvas.area.collidepoint(at) else None)

    def choose_looks(self) -> None:
        def keep(title: str | None, color: Color | None) -> None:
            self.document.edit(lambda edit: edit.set_looks(title, color))

        if self.document.stored:
            self.app.push(LooksDialog(self.app, self.document.draft, self.canvas, keep))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save, and call `then` if nothing is left unsaved."""

        def write() -> None:
            is_saved = save(self.app, self.document, self.checker.problems)
            self._update_recovery()
            if is_saved:
                then()

        ask_about_other_levels(self.app, self.document, write)

    def close(self) -> None:
        """Esc first ends whatever has been begun."""
        if self.trials.cancel_watching() or self.toolbox.cancel():
            return
        if self.toolbox.selection.box:
            self.toolbox.selection.select(None)
        elif self.document.unsaved:
            self._ask_before(self.app.pop)
        else:
            self.app.pop()

    def _run(self, command: Callable[[], object]) -> None:
        """And show what it has to say. A change that went well clears what the last one said."""
        before = self.document.draft
        with collector_off():
            messages = command()
            if self.document.draft is not before:
                gc.freeze()  # before the collector has seen the new draft
        self._update_recovery()
        if isinstance(messages, list) and messages:
            self.app.notices.replace(" ".join(messages))
        elif isinstance(messages, list) and self.document.draft is not before:
            self.app.notices.clear()

    def _poll(self) -> None:
        if self.document.poll():
            self.app.stale = True
            self.app.notices.clear()
            self.trials.stop()
            if self.document.conflict:
                ask_about_conflict(self.app, self.document)
        self.trials.update()

    def _death_at(self, pixel: tuple[int, int]) -> Death | None:
        """The nearest one whose spot is under the pointer. Clicks on a spot go through its deaths in turn."""
        playtest, canvas = self.trials.playtest, self.canvas
        if not playtest or not canvas.area.collidepoint(pixel) or pygame.key.get_pressed()[pygame.K_SPACE]:
            return None
        return playtest.next_death_near(canvas.position(pixel), max(0.7, 9 / canvas.camera.size))

    def _quit(self) -> None:
        self.app.pop()
        self.app.quit()

    def _ask_before(self, leave: Callable[[], object]) -> None:
        def discard() -> None:
            self.recovery.discard(self.recovery.file)
            leave()

        ask_about_unsaved(self.app, self.document, partial(self.save, leave), discard)

    def _update_recovery(self) -> None:
        if self.document.stored:
            self.recovery.update(self.document.stored.draft, self.document.draft)

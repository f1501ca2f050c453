"""The design window: it ties the document, the tools, the canvas and the panels together."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import LevelError, count
from pacman_nodes.files.text import read_text, reason
from pacman_nodes.maze.discovery import is_builtin
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BAD, GOOD, YELLOW
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.commands import TOOL_PAGES, Command, key_of
from pacman_nodes.ui.design.dialogs import ask_about_conflict, ask_about_unsaved, offer_lost_drawing
from pacman_nodes.ui.design.layout import draw_window
from pacman_nodes.ui.design.panel import Press
from pacman_nodes.ui.design.pointer import Pointer
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.play import TrialScene
from pacman_nodes.ui.widgets.menu import is_click
from pacman_nodes.workshop.copies import copy_level
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.recovery import Recovery
from pacman_nodes.workshop.editor.tools import Tool, Toolbox

_FIX_FIRST = "Fix the problems first."
_POLL_SECONDS = 0.08
_PAUSE_BEFORE_NOTES = 0.3  # seconds, so that finding them does not come between quick strokes


def design_scene(app: App, path: Path) -> DesignScene:
    """A built-in level opens as a copy in the user's folder."""
    read_text(path, LevelError)
    if is_builtin(path):
        path = copy_level(path, levels_folder())
        app.report(f"You are designing a copy: {path}")
    return DesignScene(app, Document(path))


class DesignScene(Scene):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self.canvas = Canvas()
        self.toolbox = Toolbox(document)
        self.pointer = Pointer(self.canvas, self.toolbox)
        self.playtest: BackgroundPlaytest | None = None
        self.buttons: list[tuple[Rect, Press]] = []
        self.recovery = Recovery(levels_folder().with_name("recovery"), document.path)
        self.looked_for_lost_drawing = False
        self.since_poll = 0.0
        self.since_drag = _PAUSE_BEFORE_NOTES
        self.opened = False
        self.former_size: tuple[int, int] | None = None
        self.commands = self._commands()

    def _commands(self) -> dict[str, list[Command]]:
        document, canvas, toolbox = self.document, self.canvas, self.toolbox

        def holding(tool: Tool) -> bool:
            return toolbox.tool is tool

        return {
            **{
                page: [
                    Command(tool.label, key, partial(toolbox.choose, tool), partial(holding, tool))
                    for tool, key in keys.items()
                ]
                for page, keys in TOOL_PAGES.items()
            },
            "EDIT": [
                Command("Fill with pellets", "F", lambda: document.edit(Edit.fill_pellets)),
                Command("Mirror", "M", toolbox.toggle_mirror, on=lambda: toolbox.mirror_sum is not None),
                Command("Undo", "Ctrl+Z", document.undo, enabled=lambda: bool(document.undo_stack)),
                Command("Redo", "Ctrl+Y", document.redo, enabled=lambda: bool(document.redo_stack)),
                Command("Save", "Ctrl+S", self.save, enabled=lambda: document.unsaved),
                Command("Close", "Escape", self.close),
            ],
            "TRY": [
                Command("Play", "P", self.play),
                Command("Playtest", "T", self.toggle_playtest, on=lambda: bool(self.playtest)),
            ],
            "VIEW": [
                Command("Next entity", "Tab", self.show_next_entity),
                Command(
                    "Homeward", "H", self.toggle_homeward, lambda: canvas.homeward, lambda: canvas.entity != PACMAN
                ),
                Command(
                    "Nodes", "N", lambda: setattr(canvas, "numbers", not canvas.numbers), on=lambda: canvas.numbers
                ),
            ],
            "ZOOM": [
                Command("In", "+", lambda: canvas.zoom(1, canvas.area.center)),
                Command("Out", "-", lambda: canvas.zoom(-1, canvas.area.center)),
                Command("All", "0", lambda: canvas.fit(document.draft.width, document.draft.height)),
            ],
        }

    def shown(self) -> None:
        self.pointer.release()  # a dialog may have taken the button's release
        if not self.opened:
            self.opened, self.former_size = True, self.app.window.widen()

    def closed(self) -> None:
        self.recovery.flush()
        self.document.close()
        self._stop_playtest()
        if self.former_size and self.app.scenes:
            self.app.window.resize(self.former_size)

    def may_quit(self) -> bool:
        if self.document.unsaved:
            self._ask_before(self._quit)
        return not self.document.unsaved

    def take(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            key = key_of(event)
            command = next((one for group in self.commands.values() for one in group if one.key == key), None)
            if command and not self.toolbox.stroke:
                command.run()
                self._update_recovery()
            return command is not None or key in ("Space", "Backspace")
        if is_click(event) and not self.pointer.dragging:
            for rect, press in self.buttons:
                if rect.collidepoint(event.pos):
                    press()
                    self._update_recovery()
                    return True
        before = self.document.draft
        if messages := self.pointer.take(event):
            self.app.notices.replace(" ".join(messages))
        elif self.document.draft is not before:
            self.app.notices.clear()
        self._update_recovery()
        return False

    def act(self, action: Action) -> None:
        if way := action.direction:
            stride = self.canvas.area.height // 12
            self.canvas.pan(-way.dx * stride, -way.dy * stride)
        elif action is Action.BACK:
            self.close()

    def advance(self, seconds: float) -> None:
        self._update_recovery()
        if self.document.stored and not self.looked_for_lost_drawing:
            self.looked_for_lost_drawing = True
            offer_lost_drawing(self.app, self.document, self.recovery)
        for message in self.recovery.take_messages():
            self.app.report(message)
        self.since_drag = 0 if self.pointer.dragging else self.since_drag + seconds
        self.since_poll += seconds
        if self.since_poll < _POLL_SECONDS or self.toolbox.stroke:
            return
        self.since_poll = 0
        if self.document.poll():
            self.app.stale = True
            self.app.notices.clear()
            self._stop_playtest()
            if self.document.conflict:
                ask_about_conflict(self.app, self.document)
        if self.since_drag >= _PAUSE_BEFORE_NOTES and self.document.update_findings():
            self.app.stale = True
        if self.playtest and self.playtest.draft != self.document.draft:
            self._stop_playtest()  # its numbers are for a maze that is gone
        if self.playtest and self.playtest.collect():
            self.app.stale = True

    def draw(self, surface: Surface) -> None:
        self.buttons = draw_window(surface, self)

    def show_next_entity(self) -> None:
        board = self.document.preview()[1].board
        order = [PACMAN, *(board.ghosts if board else ())]
        known = self.canvas.entity in order
        self.canvas.entity = order[(order.index(self.canvas.entity) + 1) % len(order)] if known else PACMAN

    def toggle_homeward(self) -> None:
        self.canvas.homeward = not self.canvas.homeward
        if self.canvas.entity == PACMAN:
            self.show_next_entity()

    def save(self) -> bool:
        """Returns whether nothing is left unsaved."""
        notices, document = self.app.notices, self.document
        try:
            written = document.save()
        except OSError as error:
            name = Path(error.filename or document.path).name
            notices.replace(f"Cannot save {name}: {reason(error)}. Your drawing is still here.", BAD)
            return False
        self._update_recovery()
        if document.conflict:
            ask_about_conflict(self.app, document)
        elif not written:
            notices.replace("Fix the error in the files first. Your drawing is still here.", BAD)
        elif document.manual_changes:
            assert document.stored
            until = " Until you do, the saved level has problems." if document.stored.built.problems else ""
            notices.replace(f"Saved, but for this: {' '.join(document.manual_changes)}{until}")
        elif problems := document.problems():
            notices.replace(f"Saved, with {count(len(problems), 'problem')} still to fix.")
        else:
            notices.replace("Saved.", GOOD)
        return written and not document.manual_changes

    def close(self) -> None:
        if self.toolbox.cancel_first_click():
            return
        if self.document.unsaved:
            self._ask_before(self.app.pop)
        else:
            self.app.pop()

    def play(self) -> None:
        if level := self._playable_level():
            try:
                match = Match.of([level])
            except LevelError:  # the search of its features had not ended yet
                self.app.notices.replace(_FIX_FIRST, YELLOW)
            else:
                self.app.push(TrialScene(self.app, match))

    def toggle_playtest(self) -> None:
        if self.playtest:
            self._stop_playtest()
        elif self._playable_level() and self.document.stored:
            self.playtest = BackgroundPlaytest(self.document.stored, self.document.draft, self.app.settings.difficulty)

    def _playable_level(self) -> type[LevelNodes] | None:
        level = self.document.preview()[0]
        if level is None or self.document.problems() or self.document.broken:
            self.app.notices.replace(_FIX_FIRST, YELLOW)
            return None
        return level

    def _stop_playtest(self) -> None:
        if self.playtest:
            self.playtest.stop()
            self.playtest, self.app.stale = None, True

    def _quit(self) -> None:
        self.app.pop()
        self.app.quit()

    def _ask_before(self, leave: Callable[[], object]) -> None:
        def discard() -> None:
            self.recovery.discard(self.recovery.file)
            leave()

        ask_about_unsaved(self.app, self.document, lambda: self.save() and leave(), discard)

    def _update_recovery(self) -> None:
        if self.document.stored:
            self.recovery.update(self.document.stored.draft, self.document.draft)

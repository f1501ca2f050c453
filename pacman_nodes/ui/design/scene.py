"""The design window: it ties the document, the tools, the canvas and the panels together."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import LevelError, Problem, count
from pacman_nodes.files.text import read_text, reason
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.discovery import is_builtin
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BAD, GOOD, YELLOW
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.design.board_view import BoardView, view_of
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.commands import command_for, commands_of, key_of
from pacman_nodes.ui.design.dialogs import ask_about_conflict, ask_about_unsaved, offer_lost_drawing
from pacman_nodes.ui.design.layout import draw_window
from pacman_nodes.ui.design.looks_dialog import LooksDialog
from pacman_nodes.ui.design.panel import Press
from pacman_nodes.ui.design.pointer import Pointer
from pacman_nodes.ui.replay.death import watch_death
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.play import TrialScene
from pacman_nodes.ui.widgets.menu import is_click
from pacman_nodes.workshop.copies import copy_level
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest, Death
from pacman_nodes.workshop.editor.checker import Checker
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.recovery import Recovery
from pacman_nodes.workshop.editor.selection import Clipboard
from pacman_nodes.workshop.editor.tools import Tool, Toolbox

_FIX_FIRST = "Fix the problems first."
_POLL_SECONDS = 0.08
_PAUSE_BEFORE_SEARCH = 0.3  # seconds, so that the slow checks do not start anew between quick strokes
_CLIPBOARD = Clipboard()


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
        self.toolbox = Toolbox(document, _CLIPBOARD)
        self.checker = Checker(document, view_of)
        document.filled_pellets = self._shown_pellets
        self.pointer = Pointer(self.canvas, self.toolbox)
        self.playtest: BackgroundPlaytest | None = None
        self.buttons: list[tuple[Rect, Press]] = []
        self.recovery = Recovery(levels_folder().with_name("recovery"), document.path)
        self.looked_for_lost_drawing = False
        self.since_poll = 0.0
        self.since_change = 0.0
        self.last_draft: Draft | None = None  # that `advance` has seen
        self.opened = False
        self.former_size: tuple[int, int] | None = None
        self.commands = commands_of(self)

    @property
    def view(self) -> BoardView | None:
        return self.checker.report.view if self.checker.report else None

    def shown(self) -> None:
        self.pointer.release()  # a dialog may have taken the button's release
        if not self.opened:
            self.opened, self.former_size = True, self.app.window.widen()

    def closed(self) -> None:
        self.recovery.flush()
        self.checker.close()
        gc.unfreeze()
        self._stop_playtest()
        if self.former_size and self.app.scenes:
            self.app.window.resize(self.former_size)

    def may_quit(self) -> bool:
        if self.document.unsaved:
            self._ask_before(self._quit)
        return not self.document.unsaved

    def take(self, event: Event) -> bool:
        before = self.document.draft
        if event.type == pygame.KEYDOWN:
            key = key_of(event)
            command = command_for(self.commands, key)
            if command and not self.toolbox.is_dragging:
                self._tell(command.run(), before)
            return command is not None or key == "Space"
        if is_click(event) and not self.pointer.dragging:
            for rect, press in self.buttons:
                if rect.collidepoint(event.pos):
                    self._tell(press(), before)
                    return True
            if death := self._death_at(event.pos):
                watch_death(self.app, death)
                return True
        self._tell(self.pointer.take(event), before)
        return False

    def act(self, action: Action) -> None:
        way, before = action.direction, self.document.draft
        if way and self.toolbox.selection.box and not self.toolbox.is_dragging:
            self._tell(self.toolbox.selection.move(way.dx, way.dy), before)
        elif way:
            stride = self.canvas.area.height // 12
            self.canvas.pan(-way.dx * stride, -way.dy * stride)
        elif action is Action.BACK:
            self.close()

    def advance(self, seconds: float) -> None:
        self.since_change = 0 if self.toolbox.is_dragging else self.since_change + seconds
        if self.document.draft is not self.last_draft:
            # This frame has had the edit to make, and has its picture to paint. All else waits for the next.
            self.last_draft, self.since_change = self.document.draft, 0
            gc.freeze()  # or the collector would walk every draft of the history, for tenths of a second
        elif self.checker.update(paused=self.since_change >= _PAUSE_BEFORE_SEARCH):
            self.app.stale = True
        self._update_recovery()
        if self.document.stored and not self.looked_for_lost_drawing:
            self.looked_for_lost_drawing = True
            offer_lost_drawing(self.app, self.document, self.recovery)
        for message in self.recovery.take_messages():
            self.app.report(message)
        self.since_poll += seconds
        if self.since_poll < _POLL_SECONDS or self.toolbox.is_dragging:
            return
        self.since_poll = 0
        if self.document.poll():
            self.app.stale = True
            self.app.notices.clear()
            self._stop_playtest()
            if self.document.conflict:
                ask_about_conflict(self.app, self.document)
        if self.playtest and self.playtest.draft != self.document.draft:
            self._stop_playtest()  # its numbers are for a maze that is gone
        if self.playtest and self.playtest.collect():
            self.app.stale = True

    def draw(self, surface: Surface) -> None:
        self.buttons = draw_window(surface, self)

    def fit(self) -> None:
        """Show the whole grid, with room to drag its sides out while Resize is in hand."""
        draft = self.document.draft
        margin = max(4, max(draft.width, draft.height) // 5) if self.toolbox.tool is Tool.RESIZE else 2
        self.canvas.fit(draft.width, draft.height, margin)

    def paste(self) -> list[str]:
        at = self.pointer.at
        self.toolbox.choose(Tool.SELECT)
        return self.toolbox.selection.paste(self.canvas.tile(at) if at and self.canvas.area.collidepoint(at) else None)

    def choose_looks(self) -> None:
        def keep(title: str | None, color: Color | None) -> None:
            self.document.edit(lambda edit: edit.set_looks(title, color))

        if self.document.stored:
            self.app.push(LooksDialog(self.app, self.document.draft, self.canvas, keep))

    def show_next_entity(self) -> None:
        order = [PACMAN, *(self.view.ghosts if self.view else ())]
        known = self.canvas.entity in order
        self.canvas.entity = order[(order.index(self.canvas.entity) + 1) % len(order)] if known else PACMAN

    def toggle_homeward(self) -> None:
        self.canvas.homeward = not self.canvas.homeward
        if self.canvas.entity == PACMAN:
            self.show_next_entity()

    def save(self) -> bool:
        """Returns whether nothing is left unsaved."""
        notices, document = self.app.notices, self.document
        warnings, found = document.shift_warnings, self._known_problems()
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
            notices.replace(f"Saved, but for this: {' '.join(document.manual_changes + warnings)}{until}")
        elif warnings:
            notices.replace(f"Saved. {' '.join(warnings)}")
        elif problems := document.preview()[1].problems or found:
            notices.replace(f"Saved, with {count(len(problems), 'problem')} still to fix.")
        else:
            notices.replace("Saved.", GOOD)
        return written and not document.manual_changes

    def close(self) -> None:
        if self.toolbox.cancel_first_click():
            return
        if self.toolbox.selection.box:
            self.toolbox.selection.select(None)
        elif self.document.unsaved:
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
        elif (level := self._playable_level()) and (stored := self.document.stored):
            self.playtest = BackgroundPlaytest(stored, self.document.draft, level, self.app.settings.difficulty)

    def _tell(self, messages: object, before: Draft) -> None:
        """Show what a command or an edit had to say. A change that went well clears what the last one said."""
        self._update_recovery()
        if isinstance(messages, list) and messages:
            self.app.notices.replace(" ".join(messages))
        elif isinstance(messages, list) and self.document.draft is not before:
            self.app.notices.clear()

    def _shown_pellets(self, draft: Draft) -> Collection[Tile]:
        return self.canvas.grids_of(draft, self.view).plain_pellets()

    def _death_at(self, pixel: tuple[int, int]) -> Death | None:
        """The nearest one whose spot is under the pointer. Clicks on a spot go through its deaths in turn."""
        if not self.playtest or not self.canvas.area.collidepoint(pixel) or pygame.key.get_pressed()[pygame.K_SPACE]:
            return None
        return self.playtest.next_death_near(self.canvas.position(pixel), max(0.7, 9 / self.canvas.camera.size))

    def _known_problems(self) -> tuple[Problem, ...]:
        return self.checker.current.problems if self.checker.current else ()

    def _playable_level(self) -> type[LevelNodes] | None:
        level, built = self.document.preview()
        if level is None or built.problems or self._known_problems() or self.document.broken:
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

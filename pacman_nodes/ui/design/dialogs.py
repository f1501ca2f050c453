"""Saving from the design window, the questions that it asks before work could be lost, and its sign to wait."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.files.text import reason
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BAD, GOOD, PANEL, YELLOW
from pacman_nodes.ui.widgets.menu import Dialog
from pacman_nodes.workshop.editor.document import Document, restored
from pacman_nodes.workshop.editor.recovery import Recovery

Answers = dict[str, Callable[[], object] | None]


def show_wait_sign(app: App, task: str) -> None:
    """It shows at once, and stays until the next frame is drawn."""
    window = app.open_window()
    pygame.event.pump()  # a window that has just opened shows nothing before this
    page = Page(window.surface)
    box, radius = page.rect(0, 18, 12, 3.4), round(page.unit / 2)
    pygame.draw.rect(page.surface, PANEL, box, border_radius=radius)
    pygame.draw.rect(page.surface, YELLOW, box, max(1, round(page.unit / 14)), radius)
    page.write(f"{task}...", 0, 18, 0.8)
    window.flip()
    app.stale = True


def ask_about_unsaved(app: App, document: Document, save: Callable[[], object], discard: Callable[[], object]) -> None:
    answers: Answers = {"Save and close": save, "Close without saving": discard, "Go on designing": None}
    app.push(Dialog(app, "Unsaved work", f"{document.path.name} has changes that are not saved.", answers))


def ask_about_conflict(app: App, document: Document) -> None:
    answers: Answers = {
        "Keep my drawing": partial(document.resolve_conflict, keep_drawing=True),
        "Load the files": partial(document.resolve_conflict, keep_drawing=False),
    }
    text = (
        f"{' and '.join(document.conflicting_files())} changed where you have drawn too. If you keep your "
        "drawing, saving it replaces that change. If you load the files, Undo brings your drawing back."
    )
    app.push(Dialog(app, "The files have changed", text, answers))


def ask_about_other_levels(app: App, document: Document, save: Callable[[], object]) -> None:
    """Save at once, unless the maze would move under the positions of other levels."""
    stored = document.stored
    if not stored or not (names := stored.levels_left_behind(document.draft)):
        save()
        return
    text = (
        f"The maze moves, but the positions and pellets in {', '.join(names)} will stay where they are. "
        f"If you save, add {stored.shift_of(document.draft)} to each of those."
    )
    app.push(Dialog(app, "Other levels use this maze", text, {"Go on designing": None, "Save all the same": save}))


def offer_lost_drawing(app: App, document: Document, recovery: Recovery) -> None:
    """Ask about a drawing that a killed window left, if there is one. Without an answer it stays for next time."""
    lost = recovery.find()
    if lost is None or document.stored is None:
        return
    draft, has_merged = restored(lost.saved, lost.drawn, document.stored.draft)
    if draft == document.stored.draft:
        recovery.discard(lost.file)
        return

    def restore() -> None:
        document.set_draft(draft)
        recovery.take_over(lost)

    text = f"A drawing of {document.path.name} was never saved."
    if not has_merged:
        text += " The files have changed since, where you drew: saving the drawing would replace that change."
    answers: Answers = {
        "Restore it": restore,
        "Discard it": partial(recovery.discard, lost.file),
        "Ask me next time": None,
    }
    app.push(Dialog(app, "Unsaved drawing found", f"{text} Restoring it changes no file, and can be undone.", answers))


def save(app: App, document: Document, known_problems: Sequence[Problem]) -> bool:
    """Return whether nothing is left unsaved."""
    notices, warnings = app.notices, document.shift_warnings
    try:
        written = document.save()
    except OSError as error:
        name = Path(error.filename or document.path).name
        notices.replace(f"Cannot save {name}: {reason(error)}. Your drawing is still here.", BAD)
        return False
    if document.conflict:
        ask_about_conflict(app, document)
    elif not written:
        notices.replace("Fix the error in the files first. Your drawing is still here.", BAD)
    elif document.manual_changes:
        assert document.stored
        until = " Until you do, the saved level has problems." if document.stored.built.problems else ""
        notices.replace(f"Saved, but for this: {' '.join(document.manual_changes + warnings)}{until}")
    elif warnings:
        notices.replace(f"Saved. {' '.join(warnings)}")
    elif problems := document.preview()[1].problems or known_problems:
        notices.replace(f"Saved, with {count(len(problems), 'problem')} still to fix.")
    else:
        notices.replace("Saved.", GOOD)
    return written and not document.manual_changes

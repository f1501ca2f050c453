"""The questions that the design window asks before work could be lost."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pacman_nodes.ui.app import App
from pacman_nodes.ui.widgets.menu import Dialog
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.merge import restored
from pacman_nodes.workshop.editor.recovery import Recovery

Answers = dict[str, Callable[[], object] | None]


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

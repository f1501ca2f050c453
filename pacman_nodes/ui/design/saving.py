"""Saving from the design window, and telling the user how it went."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.files.text import reason
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BAD, GOOD
from pacman_nodes.ui.design.dialogs import ask_about_conflict
from pacman_nodes.workshop.editor.document import Document


def save(app: App, document: Document, known_problems: Sequence[Problem]) -> bool:
    """Returns whether nothing is left unsaved."""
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

"""Writing changes into a level's class, or saying in words those that only its author can make."""

from __future__ import annotations

from pacman_nodes.workshop.editor.read_draft import LOOKS
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.rewrite_features import feature_text, with_feature
from pacman_nodes.workshop.editor.rewrite_imports import shadowed_names
from pacman_nodes.workshop.editor.stored_features import FeatureChange
from pacman_nodes.workshop.editor.text_files import TEXTS
from pacman_nodes.workshop.writer import literal


class ClassRewrite:
    def __init__(self, source: ClassSource) -> None:
        self.source = source
        self.manual_changes: list[str] = []
        self._shadowed = sorted(shadowed_names(source))

    def set_attribute(self, name: str, value: object, is_computed: bool) -> None:
        is_shadowed = not isinstance(value, str) and self._shadowed_name_in(literal(value))
        if is_computed or self.source.is_computed(name) or is_shadowed:
            self.manual_changes.append(f"Your code computes {name}. Change it to give: {name} = {literal(value)}")
        elif value is None and name in (*TEXTS, *LOOKS):
            self.source = self.source.without(name)
        else:
            self.source = self.source.with_value(name, value)

    def set_feature(self, name: str, change: FeatureChange | None, is_tied: bool) -> None:
        """None removes it, unless it `is_tied` to the level's code."""
        text = feature_text(change, getattr(self.source.level, name, None)) if change else "None"
        if change is None and is_tied:  # as after undoing a change on disk
            self.manual_changes.append(f"{name} is tied to your code. To remove it, do so in the class.")
        elif shadowed := self._shadowed_name_in(text):
            self.manual_changes.append(f"Your code has its own {shadowed}. Rename that to save: {name} = {text}")
        elif edited := with_feature(self.source, name, change):
            self.source = edited
        else:
            self.manual_changes.append(f"Your code computes {name}. Change it to give: {name} = {text}")

    def _shadowed_name_in(self, text: str) -> str | None:
        return next((name for name in self._shadowed if f"{name}(" in text), None)

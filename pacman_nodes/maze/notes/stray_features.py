"""Notes on features that are made where loading does not look for them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pacman_nodes.features import KINDS
from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.notes.level_code import LevelCode

_KINDS = {kind.__name__ for kind in KINDS}


def stray_feature_notes(code: LevelCode) -> Iterator[Problem]:
    """Only in the level's own file: one with base classes may hold features that other levels use."""
    for script in code.scripts[:1]:
        kinds = _imported_kinds(script.tree)
        in_classes = {item for node in ast.walk(script.tree) if isinstance(node, ast.ClassDef) for item in node.body}
        for statement in ast.walk(script.tree):
            match statement:
                case ast.Expr(value) | ast.AnnAssign(annotation=value, value=None) if kind := _kind(value, kinds):
                    advice = f"in the class, write {kind.lower()} = {kind}(...)"
                    yield script.note(statement, f"this {kind} does nothing, since it is not assigned; {advice}")
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
                    kind = _kind(value, kinds)
                    if kind and statement not in in_classes and not _is_read(name, script.tree):
                        advice = f"a {kind} counts only as an attribute, so move it into the class"
                        yield script.note(statement, f"{name} does nothing here; {advice}")


def _imported_kinds(tree: ast.Module) -> dict[str, str]:
    """The kind of feature that each name makes, as the script would write it in a call."""
    kinds = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "pacman_nodes":
            for alias in node.names:
                if alias.name == "*":
                    kinds.update({kind: kind for kind in _KINDS})
                elif alias.name in _KINDS:
                    kinds[alias.asname or alias.name] = alias.name
        elif isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name == "pacman_nodes":
                    kinds.update({f"{alias.asname or alias.name}.{kind}": kind for kind in _KINDS})
    return kinds


def _kind(value: ast.expr | None, kinds: dict[str, str]) -> str | None:
    return kinds.get(ast.unparse(value.func)) if isinstance(value, ast.Call) else None


def _is_read(name: str, tree: ast.Module) -> bool:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return any(node.id == name and isinstance(node.ctx, ast.Load) for node in names)

"""Notes on features that are made where loading does not look for them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.features.records import Feature, features_of
from pacman_nodes.maze.notes.level_code import LevelCode, Script

_KINDS = {kind.__name__ for kind in Feature.__subclasses__()}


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
                case ast.Assign([target], value) | ast.AnnAssign(target, value=value) if kind := _kind(value, kinds):
                    if statement not in in_classes:
                        yield from _assignment_notes(code, script, target, kind)


def _assignment_notes(code: LevelCode, script: Script, target: ast.expr, kind: str) -> Iterator[Problem]:
    match target:
        case ast.Name(name) if not _is_read(name, script.tree) and name not in features_of(code.level):
            message = f"{name} does nothing here; a {kind} counts only as an attribute, so move it into the class"
            yield script.note(target, message)
        case ast.Attribute(attr=name) if any(target is other for _, _, other in code.assignments_to_self()):
            advice = f"a {kind} counts only in the class itself, so write {name} = {kind}(...) there"
            yield script.note(target, f"{name} does nothing in a method; {advice}")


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

"""Keeping a level's `from pacman_nodes import` line in step with what the editor writes into its class."""

from __future__ import annotations

import ast

from pacman_nodes.features import KINDS
from pacman_nodes.workshop.editor.rewrite import ClassSource, first_line

_PACKAGE = "pacman_nodes"
_WRITTEN_NAMES = ("At", *(kind.__name__ for kind in KINDS if kind.place_fields))


def with_imports_kept(before: ClassSource, after: ClassSource) -> ClassSource:
    """Import the names that a change has begun to use, and drop those whose last use it took away."""
    for name in _WRITTEN_NAMES:
        if _is_used(after, name) and not _is_used(before, name) and not _is_imported(after, name):
            after = _with_import(after, name)
        elif _is_used(before, name) and not _is_used(after, name):
            after = _without_import(after, name)
    return after


def shadowed_names(source: ClassSource) -> set[str]:
    """The names that the editor writes, but to which this module gives a meaning of its own."""
    bound = set()
    for node in ast.walk(source.tree):
        match node:
            case ast.Name(name, ctx=ast.Store()) | ast.ClassDef(name) | ast.FunctionDef(name):
                bound.add(name)
            case ast.ImportFrom(module, aliases) if module != _PACKAGE:
                bound.update(alias.asname or alias.name for alias in aliases)
    return bound.intersection(_WRITTEN_NAMES)


def _is_used(source: ClassSource, name: str) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(source.tree))


def _imports(source: ClassSource) -> list[ast.ImportFrom]:
    return [line for line in _lines_above(source) if isinstance(line, ast.ImportFrom) and line.module == _PACKAGE]


def _lines_above(source: ClassSource) -> list[ast.stmt]:
    assert source.node
    return [line for line in source.tree.body if line.lineno <= source.node.lineno]


def _is_imported(source: ClassSource, name: str) -> bool:
    return any((alias.asname or alias.name) in (name, "*") for line in _imports(source) for alias in line.names)


def _with_import(source: ClassSource, name: str) -> ClassSource:
    if not (imports := _imports(source)):
        above = _lines_above(source)
        others = [line for line in above if isinstance(line, ast.Import | ast.ImportFrom)]
        at = source.starts[others[-1].end_lineno or 1] if others else source.starts[first_line(above[-1]) - 1]
        return source.spliced([(at, at, f"from {_PACKAGE} import {name}{source.newline}")])
    aliases = imports[0].names
    later = next((alias for alias in aliases if alias.name > name), None)
    neighbour = later or aliases[-1]
    start, end = source.span(neighbour)
    gap = source.gap_before(neighbour)
    return source.spliced([(start, start, f"{name},{gap}") if later else (end, end, f",{gap}{name}")])


def _without_import(source: ClassSource, name: str) -> ClassSource:
    for line in _imports(source):
        for alias in line.names:
            if alias.name == name and not alias.asname:
                return source.without_item(alias) if len(line.names) > 1 else source.without_statement(line)
    return source

"""Writing changes into a level's class and its imports as its author would, or saying which only he can make."""

from __future__ import annotations

import ast
from functools import partial

from pacman_nodes.features import KINDS
from pacman_nodes.features.feature import Feature
from pacman_nodes.workshop.editor.read_draft import LOOKS
from pacman_nodes.workshop.editor.rewrite import ClassSource, first_line
from pacman_nodes.workshop.editor.stored_features import FeatureChange, is_data
from pacman_nodes.workshop.editor.text_files import TEXTS
from pacman_nodes.workshop.literals import is_literal
from pacman_nodes.workshop.writer import LINE_LENGTH, literal

_PACKAGE = "pacman_nodes"
_WRITTEN_NAMES = ("At", "Maze", "Mode", "do", "events", *(kind.__name__ for kind in KINDS if kind.fields))


def with_imports_kept(before: ClassSource, after: ClassSource) -> ClassSource:
    """Import the names that a change has begun to use, and drop those whose last use it took away."""
    for name in _WRITTEN_NAMES:
        if _is_used(after, name) and not _is_used(before, name) and not _is_imported(after, name):
            after = _with_import(after, name)
        elif _is_used(before, name) and not _is_used(after, name):
            after = _without_import(after, name)
    return after


def shadowed_names(source: ClassSource) -> set[str]:
    """Return the names that the editor writes, but to which this module gives a meaning of its own."""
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


def with_feature(source: ClassSource, name: str, change: FeatureChange | None) -> ClassSource | None:
    """Rewrite a feature, or return None if code makes what would have to change."""
    old = getattr(source.level, name, None)
    if change is None:
        return source.without(name) if source.is_plain_assignment(name) else None
    if not source.assignments(name):
        if not source.is_plain_assignment(name) or (isinstance(old, Feature) and holds_code(old)):
            return None
        return source.with_lines(_feature_lines(name, change, old), is_feature=True)
    if not isinstance(old, change.kind):
        if source.is_computed(name):
            return None
        start, end = source.span(source.assignments(name)[0][1])
        return source.spliced([(start, end, feature_text(change, old))])
    if not all(is_rewritable(source, name, keyword) for keyword in change.arguments):
        return None
    for keyword, value in change.arguments.items():
        source = _with_argument(source, name, keyword, value)
    return source


def is_rewritable(source: ClassSource, name: str, keyword: str) -> bool:
    """Tell whether an argument of a feature is written out, or could be added."""
    if not source.is_plain_assignment(name):
        return False
    if not source.assignments(name):
        return not holds_code(getattr(source.level, name))
    call = source.assignments(name)[0][1]
    if not isinstance(call, ast.Call) or any(item.arg is None for item in call.keywords):
        return False
    if ast.unparse(call.func).rpartition(".")[2] != type(getattr(source.level, name)).__name__:
        return False
    value = _argument(source, name, keyword)
    return value is None or is_literal(value)


def holds_code(record: Feature) -> bool:
    return not all(key in record.place_fields or is_data(value) for key, value in record.arguments.items())


def feature_text(change: FeatureChange, old: object) -> str:
    return f"{change.kind.__name__}({', '.join(_argument_texts(change, old))})"


def _feature_lines(name: str, change: FeatureChange, old: object) -> str:
    line = f"    {name} = {feature_text(change, old)}\n"
    if len(line) <= LINE_LENGTH:
        return line
    arguments = "".join(f"        {text},\n" for text in _argument_texts(change, old))
    return f"    {name} = {change.kind.__name__}(\n{arguments}    )\n"


def _argument_texts(change: FeatureChange, old: object) -> list[str]:
    texts = {
        key: "..." if callable(value) and not is_data(value) else literal(value)
        for key, value in change.arguments_over(old).items()
    }
    first = [texts.pop(key) for key in _positional(change.kind) if key in texts]
    return [*first, *(f"{key}={text}" for key, text in texts.items())]


def _positional(kind: type[Feature]) -> list[str]:
    return list(kind.fields)[: kind.positional]


def _call(source: ClassSource, name: str) -> ast.Call:
    call = source.assignments(name)[0][1]
    assert isinstance(call, ast.Call)
    return call


def _argument(source: ClassSource, name: str, keyword: str) -> ast.expr | None:
    call = _call(source, name)
    written = dict(zip(_positional(getattr(source.level, name).kind), call.args, strict=False))
    return (written | {item.arg or "": item.value for item in call.keywords}).get(keyword)


def _with_argument(source: ClassSource, name: str, keyword: str, value: object) -> ClassSource:
    call = _call(source, name)
    if value is None:
        written = next((item for item in call.keywords if item.arg == keyword), None)
        unnamed = call.args[-1] if call.args and _argument(source, name, keyword) is call.args[-1] else None
        return source.without_item(item) if (item := written or unnamed) else source
    if _argument(source, name, keyword):
        return source.replaced(partial(_argument, name=name, keyword=keyword), value)
    text = f"{keyword}={literal(value)}".replace("\n", source.newline)
    if not call.keywords:
        end = source.span(call.args[-1])[1] if call.args else source.span(call)[1] - 1
        return source.spliced([(end, end, f",{source.gap_before(call.args[-1])}{text}" if call.args else text)])
    if keyword == "exit" or source.gap_before(call.keywords[0]) != " ":
        # An exit reads best first; and on lines of their own, no comment is then parted from its argument.
        start = source.span(call.keywords[0])[0]
        return source.spliced([(start, start, f"{text},{source.gap_before(call.keywords[0])}")])
    end = source.span(call.keywords[-1])[1]
    return source.spliced([(end, end, f", {text}")])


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
        return next((name for name in self._shadowed if f"{name}(" in text or f"{name}." in text), None)

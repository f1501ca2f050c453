"""Adding, changing and removing a feature's line in a level's source, as its author would."""

from __future__ import annotations

import ast
from functools import partial

from pacman_nodes.features.feature import Feature
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.stored_features import FeatureChange, is_data
from pacman_nodes.workshop.literals import is_literal
from pacman_nodes.workshop.writer import LINE_LENGTH, literal


def with_feature(source: ClassSource, name: str, change: FeatureChange | None) -> ClassSource | None:
    """None if code makes what would have to change."""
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
    """Whether an argument of a feature is written out, or could be added."""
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
    texts = {key: "..." if callable(value) else literal(value) for key, value in change.arguments_over(old).items()}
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
        return source.without_item(written) if written else source
    if _argument(source, name, keyword):
        return source.replaced(partial(_argument, name=name, keyword=keyword), value)
    text = f"{keyword}={literal(value)}"
    if not call.keywords:
        end = source.span(call.args[-1])[1] if call.args else source.span(call)[1] - 1
        return source.spliced([(end, end, f",{source.gap_before(call.args[-1])}{text}" if call.args else text)])
    if keyword == "exit" or source.gap_before(call.keywords[0]) != " ":
        # An exit reads best first; and on lines of their own, no comment is then parted from its argument.
        start = source.span(call.keywords[0])[0]
        return source.spliced([(start, start, f"{text},{source.gap_before(call.keywords[0])}")])
    end = source.span(call.keywords[-1])[1]
    return source.spliced([(end, end, f", {text}")])

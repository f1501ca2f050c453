"""Changing attribute values in a level's source while leaving every other byte as it is."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Collection
from itertools import accumulate

from pacman_nodes.files.stored import newline_of
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.level.source import assigned_value
from pacman_nodes.workshop.writer import attribute_text, literal

_LINES = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_COMPUTED = object()


class ClassSource:
    """The text of a module, and the level class in it."""

    def __init__(self, text: str, level: type) -> None:
        self.text = text
        self.level = level
        self.lines: list[str] = _LINES.findall(text)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.newline = newline_of(text)
        self.tree = ast.parse(text)
        classes = [
            node for node in ast.walk(self.tree) if isinstance(node, ast.ClassDef) and node.name == level.__name__
        ]
        self.node = classes[-1] if len(classes) == 1 else None

    def is_computed(self, name: str) -> bool:
        """Whether the value comes from code, so that rewriting a literal would lose it or do nothing."""
        if self.node is None or any(_sets_attribute(node, name) for node in ast.walk(self.tree)):
            return True
        found = self._assignments(name)
        if not found:
            return name in vars(self.level) or not self._is_first_on_line(self.node.body[0])
        statement, value = found[-1]
        shared = isinstance(statement, ast.Assign) and len(statement.targets) > 1
        return len(found) > 1 or shared or _value_of(value) is _COMPUTED or self._is_read(name)

    def numbers_in_code(self, rewritable: Collection[str]) -> set[int]:
        """Every whole number that is written outside these attributes, and so may be a node's."""
        values = [value for name in (*rewritable, "wall_color") for _, value in self._assignments(name)]
        skipped = {node for value in values for node in ast.walk(value)}
        constants = (node for node in ast.walk(self.tree) if isinstance(node, ast.Constant) and node not in skipped)
        return {node.value for node in constants if type(node.value) is int}

    def with_value(self, name: str, value: object) -> ClassSource:
        value = value if self._imports_direction() else _without_directions(value)
        found = self._assignments(name)
        if not found:
            return self._added(name, value)
        old = found[0][1]
        start, end = self._span(old)
        comments = _comments(self.text[start:end])
        spread = old.lineno != old.end_lineno
        if spread and (edited := self._item_by_item(name, old, value)):
            return edited
        text = literal(value)
        if comments:
            inner = self.newline + self._indent() * 2
            text = f"({inner}{inner.join([*comments, text])}{self.newline}{self._indent()})"
        return self._spliced([(start, end, text)])

    def _item_by_item(self, name: str, old: ast.expr, value: object) -> ClassSource | None:
        """Change a list of pairs that is spread over lines, so that each comment stays beside its pair."""
        if not isinstance(old, ast.Tuple | ast.List) or not old.elts or not isinstance(value, tuple):
            return None
        if not all(isinstance(item, tuple) for item in value):
            return None
        edits, known = [], [_value_of(item) for item in old.elts]
        closing = self._span(old)[1] - 1
        added = [item for item in value if item not in known]
        for item, pair in zip(old.elts, known, strict=True):
            start, end = self._span(item)
            comma = re.match(r"[ \t]*,[ \t]?", self.text[end:closing])
            if pair not in value:
                edits.append(self._removal(start, end + (comma.end() if comma else 0)))
            elif not comma:
                edits.append((end, end, ","))
        last_line = self.starts[(old.end_lineno or 1) - 1]
        if self.text[last_line:closing].strip():
            edits.append((closing, closing, "".join(f" {literal(item)}," for item in added)))
        else:
            lines = "".join(f"{self._indent() * 2}{literal(item)},{self.newline}" for item in added)
            edits.append((last_line, last_line, lines))
        try:
            edited = self._spliced(edits)
        except SyntaxError:
            return None
        result = _value_of(edited._assignments(name)[0][1])
        whole = isinstance(result, tuple) and sorted(map(repr, result)) == sorted(map(repr, value))
        return edited if whole and _comments(edited.text) == _comments(self.text) else None

    def _removal(self, start: int, end: int) -> tuple[int, int, str]:
        """An item that stood alone on its line takes the line with it."""
        line_start = max(at for at in self.starts if at <= start)
        line_end = min(at for at in self.starts if at >= end)
        alone = not (self.text[line_start:start] + self.text[end:line_end]).strip()
        return (line_start, line_end, "") if alone else (start, end, "")

    def _added(self, name: str, value: object) -> ClassSource:
        assert self.node
        body = self.node.body
        simple = [line for line in body if isinstance(line, ast.Assign | ast.AnnAssign | ast.Expr | ast.Pass)]
        first = min(node.lineno for node in (body[0], *getattr(body[0], "decorator_list", ())))
        at = self.starts[(simple[-1].end_lineno or 1) if simple else first - 1]
        lines = attribute_text(name, value).replace("    ", self._indent()).replace("\n", self.newline)
        return self._spliced([(at, at, lines if self.text[:at].endswith(("\n", "\r")) else self.newline + lines)])

    def _assignments(self, name: str) -> list[tuple[ast.stmt, ast.expr]]:
        body = self.node.body if self.node else []
        return [(statement, value) for statement in body if (value := assigned_value(statement, name))]

    def _is_read(self, name: str) -> bool:
        """Whether the class's body goes on to use or change the value, as `portals += ...` does."""
        assert self.node
        statements = [line for line in self.node.body if not isinstance(line, ast.FunctionDef)]
        return sum(isinstance(node, ast.Name) and node.id == name for line in statements for node in ast.walk(line)) > 1

    def _imports_direction(self) -> bool:
        imports = (line for line in self.tree.body if isinstance(line, ast.ImportFrom))
        return any((alias.asname or alias.name) == "Direction" for line in imports for alias in line.names)

    def _is_first_on_line(self, statement: ast.stmt) -> bool:
        return not self.text[self.starts[statement.lineno - 1] : self._span(statement)[0]].strip()

    def _indent(self) -> str:
        assert self.node
        line = self.lines[self.node.body[0].lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        def index(line: int, byte: int) -> int:
            return self.starts[line - 1] + len(self.lines[line - 1].encode()[:byte].decode())

        return index(node.lineno, node.col_offset), index(node.end_lineno or 1, node.end_col_offset or 0)

    def _spliced(self, edits: list[tuple[int, int, str]]) -> ClassSource:
        text = self.text
        for start, end, new in reversed(sorted(edits, key=lambda edit: edit[:2])):  # noqa: C413
            text = text[:start] + new + text[end:]
        return ClassSource(text, self.level)


def _value_of(node: ast.expr) -> object:
    """A literal's value, with lists as tuples and directions allowed; _COMPUTED for anything else."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Attribute(ast.Name("Direction"), name) if name in Direction.__members__:
            return Direction[name]
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(_, items):
            values = tuple(map(_value_of, items))
            return _COMPUTED if _COMPUTED in values else values
    return _COMPUTED


def _sets_attribute(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == name and isinstance(node.ctx, ast.Store)


def _comments(source: str) -> list[str]:
    tokens = tokenize.generate_tokens(io.StringIO(source, newline=None).readline)
    return [token.string for token in tokens if token.type == tokenize.COMMENT]


def _without_directions(value: object) -> object:
    """A level may also name a direction by its word, which needs no import."""
    if isinstance(value, tuple):
        return tuple(map(_without_directions, value))
    return value.word if isinstance(value, Direction) else value

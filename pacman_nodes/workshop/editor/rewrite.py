"""Changing attribute values in a level's source while leaving every other byte as it is."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterable
from itertools import accumulate

from pacman_nodes.features.effects import Effect
from pacman_nodes.features.feature import Feature, written_features
from pacman_nodes.files.text import newline_of
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.source import assigned_value
from pacman_nodes.workshop.literals import is_literal, value_of
from pacman_nodes.workshop.writer import attribute_text, literal

_LINES = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LISTS = ("portals", "ghost_one_way")

Written = ast.expr | ast.stmt | ast.keyword | ast.alias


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
        """Tell whether the value comes from code, so that rewriting a literal would lose it or do nothing."""
        return not self.is_plain_assignment(name) or not all(is_literal(value) for _, value in self.assignments(name))

    def is_plain_assignment(self, name: str) -> bool:
        """Tell whether one line of the class sets it and nothing else does, or else such a line could be added."""
        if self.node is None or any(_sets_attribute(node, name) for node in ast.walk(self.tree)):
            return False
        found = self.assignments(name)
        if not found:
            return name not in vars(self.level) and self._is_first_on_line(self.node.body[0])
        statement, _ = found[-1]
        shared = isinstance(statement, ast.Assign) and len(statement.targets) > 1
        return len(found) == 1 and not shared and not self._is_read(name)

    def constants(self, skipped: Iterable[ast.AST] = ()) -> set[object]:
        """Return every value that is written outside these parts. An `At` is one value, and not two numbers."""
        found: set[object] = set()
        waiting: list[ast.AST] = [self.tree]
        left_out = set(skipped)
        while waiting:
            node = waiting.pop()
            if node in left_out:
                continue
            if (
                isinstance(node, ast.Constant | ast.Call)
                and is_literal(node)
                and not isinstance(value_of(node), Effect)
            ):
                found.add(value_of(node))
            else:
                waiting += ast.iter_child_nodes(node)
        return {value for value in found if not isinstance(value, bool | float)}

    def with_value(self, name: str, value: object) -> ClassSource:
        value = value if self._imports_direction() else _without_directions(value)
        if not self.assignments(name):
            return self.with_lines(attribute_text(name, value), after="maze_file" if name == "pellet_file" else None)
        return self.replaced(lambda source: source.assignments(name)[0][1], value, name in _LISTS)

    def replaced(self, find: Finder, value: object, is_list: bool = False) -> ClassSource:
        """Put another value in place of the one that `find` gives. The comments within it stay."""
        old = find(self)
        assert old
        start, end = self.span(old)
        comments = _comments(self.text[start:end])
        spread = old.lineno != old.end_lineno
        if spread and (is_list or isinstance(value, list)) and (edited := self._item_by_item(find, _frozen(value))):
            return edited
        text = literal(tuple(value) if isinstance(value, list) and isinstance(old, ast.Tuple) else value)
        text = text.replace("\n", self.newline)
        if comments:
            inner = self.newline + self._indent() * 2
            text = f"({inner}{inner.join([*comments, text])}{self.newline}{self._indent()})"
        return self.spliced([(start, end, text)])

    def without(self, name: str) -> ClassSource:
        """Take an attribute away. One that a base class has too is set to None."""
        assert self.node
        found = self.assignments(name)
        inherited = any(vars(base).get(name) is not None for base in self.level.__mro__[1:])
        if not found:
            return self.with_lines(f"    {name} = None\n", is_feature=name in written_features(self.level))
        statement, value = found[0]
        shares_its_line = not self._is_first_on_line(statement) or self._rest_of_line(statement).startswith(";")
        if inherited or shares_its_line or len(self.node.body) == 1:
            return self.spliced([(*self.span(value), "None")])
        return self.without_statement(statement)

    def without_statement(self, statement: ast.stmt) -> ClassSource:
        """Its lines go, and so does the blank line that set it apart, if it stood by itself."""
        first, last = statement.lineno - 1, statement.end_lineno or 1
        alone = first > 0 and not self.lines[first - 1].strip() and not "".join(self.lines[last : last + 1]).strip()
        return self.spliced([(self.starts[first - 1 if alone else first], self.starts[last], "")])

    def without_item(self, item: Written) -> ClassSource:
        """Take an argument or an imported name away, with one comma."""
        start, end = self.span(item)
        if after := re.match(r"[ \t]*,[ \t]?", self.text[end:]):
            return self.spliced([self._removal(start, end + after.end())])
        before = re.search(r",[ \t]*\Z", self.text[:start])
        return self.spliced([self._removal(before.start() if before else start, end)])

    def gap_before(self, item: Written) -> str:
        """Return what sets a neighbour apart from an item: a space, or a new line if the item begins one."""
        margin = self.text[self.starts[item.lineno - 1] : self.span(item)[0]]
        return " " if margin.strip() else self.newline + margin

    def _item_by_item(self, find: Finder, value: object) -> ClassSource | None:
        """Change a list that is spread over lines, so that each comment stays beside its item."""
        old = find(self)
        if not isinstance(old, ast.Tuple | ast.List) or not old.elts or not isinstance(value, tuple):
            return None
        edits, known = [], [value_of(item) for item in old.elts]
        closing = self.span(old)[1] - 1
        added = [item for item in value if item not in known]
        for item, pair in zip(old.elts, known, strict=True):
            start, end = self.span(item)
            comma = re.match(r"[ \t]*,[ \t]?", self.text[end:closing])
            if pair not in value:
                edits.append(self._removal(start, end + (comma.end() if comma else 0)))
            elif not comma:
                edits.append((end, end, ","))
        last_line = self.starts[(old.end_lineno or 1) - 1]
        if self.text[last_line:closing].strip():
            edits.append((closing, closing, "".join(f" {literal(item)}," for item in added)))
        else:
            margin = self.gap_before(old.elts[-1]).lstrip("\r\n")
            margin = self._indent() * 2 if margin == " " else margin
            lines = "".join(f"{margin}{literal(item)},{self.newline}" for item in added)
            edits.append((last_line, last_line, lines))
        try:
            edited = self.spliced(edits)
        except SyntaxError:
            return None
        result = value_of(find(edited))
        whole = isinstance(result, tuple) and sorted(map(repr, result)) == sorted(map(repr, value))
        return edited if whole and _comments(edited.text) == _comments(self.text) else None

    def _removal(self, start: int, end: int) -> tuple[int, int, str]:
        """An item that stood alone on its line takes the line with it."""
        line_start = max(at for at in self.starts if at <= start)
        line_end = min(at for at in self.starts if at >= end)
        alone = not (self.text[line_start:start] + self.text[end:line_end]).strip()
        return (line_start, line_end, "") if alone else (start, end, "")

    def with_lines(self, lines: str, after: str | None = None, is_feature: bool = False) -> ClassSource:
        """Add to the class: an attribute below the others, and a feature below those, after a blank line."""
        assert self.node
        body = self.node.body
        simple = [line for line in body if isinstance(line, ast.Assign | ast.AnnAssign | ast.Expr | ast.Pass)]
        features = [line for line in simple if self._is_feature(line)]
        above: list[ast.stmt] = [line for line in simple if is_feature or line not in features]
        if after and self.assignments(after):
            above = [self.assignments(after)[-1][0]]
        if is_feature and above and not features:
            lines = "\n" + lines
        at = self.starts[(above[-1].end_lineno or 1) if above else first_line(body[0]) - 1]
        lines = lines.replace("    ", self._indent()).replace("\n", self.newline)
        return self.spliced([(at, at, lines if self.text[:at].endswith(("\n", "\r")) else self.newline + lines)])

    def _is_feature(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.Assign(value=ast.Call(ast.Name(kind))) if kind in Feature.kinds:
                return True
        return any(assigned_value(statement, name) for name in written_features(self.level))

    def _rest_of_line(self, statement: ast.stmt) -> str:
        return self.text[self.span(statement)[1] : self.starts[statement.end_lineno or 1]].strip()

    def assignments(self, name: str) -> list[tuple[ast.stmt, ast.expr]]:
        body = self.node.body if self.node else []
        return [(statement, value) for statement in body if (value := assigned_value(statement, name))]

    def _is_read(self, name: str) -> bool:
        """Tell whether the class's body goes on to use or change the value, as `portals += ...` does."""
        assert self.node
        statements = [line for line in self.node.body if not isinstance(line, ast.FunctionDef)]
        return sum(isinstance(node, ast.Name) and node.id == name for line in statements for node in ast.walk(line)) > 1

    def _imports_direction(self) -> bool:
        imports = (line for line in self.tree.body if isinstance(line, ast.ImportFrom))
        return any((alias.asname or alias.name) == "Direction" for line in imports for alias in line.names)

    def _is_first_on_line(self, statement: ast.stmt) -> bool:
        return not self.text[self.starts[statement.lineno - 1] : self.span(statement)[0]].strip()

    def _indent(self) -> str:
        assert self.node
        line = self.lines[self.node.body[0].lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def span(self, node: Written) -> tuple[int, int]:
        def index(line: int, byte: int) -> int:
            return self.starts[line - 1] + len(self.lines[line - 1].encode()[:byte].decode())

        return index(node.lineno, node.col_offset), index(node.end_lineno or 1, node.end_col_offset or 0)

    def spliced(self, edits: list[tuple[int, int, str]]) -> ClassSource:
        text = self.text
        for start, end, new in reversed(sorted(edits, key=lambda edit: edit[:2])):  # noqa: C413
            text = text[:start] + new + text[end:]
        return ClassSource(text, self.level)


Finder = Callable[[ClassSource], ast.expr | None]


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, tuple | list) else value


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

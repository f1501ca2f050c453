"""Reading YAML with the place of each mistake, and changing one value in a text that people have laid out."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence

import yaml

from pacman_nodes.files.problems import Problem, brief
from pacman_nodes.files.records import KeyPath, RecordReader
from pacman_nodes.files.text import Text

_WORDS_FOR_NULL = ("", "~", "null")
# Editors indent with tabs, which YAML refuses, and text from a web page has no-break spaces, which it misreads.
_PASTED_SPACES = re.compile(r"(?m)(?:^|(?<=[:,]))[ \xa0\t]+")
_MOST_DEPTH = 8  # an alias can make a list contain itself


class YamlReader(RecordReader[yaml.Node]):
    def __init__(self, text: Text, ours: bool = False) -> None:
        """libyaml is far quicker, but some files crash it, so it reads only those that are `ours`."""
        super().__init__()
        self.name = text.name
        self.problems: list[Problem] = []
        self.root: yaml.Node | None = None
        try:
            content = _PASTED_SPACES.sub(lambda spaces: " " * len(spaces[0]), text.content)
            self.root = yaml.compose(content, yaml.CSafeLoader if ours and yaml.__with_libyaml__ else yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            place = (mark.line + 1, mark.column + 1) if mark else (1, 1)
            cause = ", ".join(filter(None, (error.context, error.problem)))
            if "'\\t'" in cause:
                cause = "use spaces, not tabs"
            self.problems.append(Problem(self.name, *place, f"this is not valid YAML: {cause}"))
        except yaml.reader.ReaderError as error:
            line = text.content.count("\n", 0, error.position) + 1
            self.problems.append(Problem(self.name, line, 1, "this is not valid YAML: remove the control character"))
        except (RecursionError, ValueError, OverflowError):
            self.problems.append(Problem(self.name, 1, 1, "this is not valid YAML: too deeply nested, or a bad escape"))

    def problem_at(self, path: KeyPath, message: str) -> Problem:
        """Return a problem at a key that was read, or else at the top of the file."""
        return self._problem(self.keys[path], message) if path in self.keys else Problem(self.name, 1, 1, message)

    def refuse(self, node: yaml.Node, path: KeyPath, message: str) -> None:
        self.problems.append(self._problem(node, message))

    def _problem(self, node: yaml.Node, message: str) -> Problem:
        return Problem(self.name, node.start_mark.line + 1, node.start_mark.column + 1, message)

    def _pairs(self, node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]] | None:
        return node.value if isinstance(node, yaml.MappingNode) else None

    def _items(self, node: yaml.Node) -> list[yaml.Node] | None:
        if not isinstance(node, yaml.SequenceNode):
            return None
        items: list[yaml.Node] = []
        for item in node.value:
            # YAML splits `[500, 1,000]` into three. Nobody writes an item as 000, so it is put together again.
            if items and _continues_number(items[-1], item):
                head = items.pop()
                items.append(yaml.ScalarNode(head.tag, f"{head.value},{item.value}", head.start_mark, item.end_mark))
            else:
                items.append(item)
        return items

    def _text(self, node: yaml.Node) -> str | None:
        return node.value if isinstance(node, yaml.ScalarNode) else None

    def _is_null(self, node: yaml.Node) -> bool:
        return isinstance(node, yaml.ScalarNode) and not node.style and node.value.lower() in _WORDS_FOR_NULL

    def _quote(self, node: yaml.Node) -> str:
        return brief(node.value) if node.value else "nothing"

    def _where(self, key: yaml.Node) -> str:
        return f" (first on line {key.start_mark.line + 1})"


def _continues_number(head: yaml.Node, item: yaml.Node) -> bool:
    return (
        isinstance(head, yaml.ScalarNode)
        and isinstance(item, yaml.ScalarNode)
        and item.start_mark.index == head.end_mark.index + 1
        and re.fullmatch("[1-9][0-9]{0,2},000", f"{head.value},{item.value}") is not None
    )


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_row(self, items: Sequence[object]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)


_Dumper.add_representer(tuple, _Dumper.represent_row)


def dump(values: object) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def with_value(content: str, path: Sequence[str], value: object) -> str:
    """Return the text with the key at `path` set. Some shapes defeat this, so read the result before you trust it."""
    content = content.rstrip("\n") + "\n"
    node = YamlReader(Text("", content)).root
    if not isinstance(node, yaml.MappingNode):
        return content + _entry(path, value) + "\n"
    while True:
        key, inner = next(((key, inner) for key, inner in node.value if key.value == path[0]), (None, None))
        if key is None or inner is None:
            return _with_entry(content, node, _entry(path, value))
        if len(path) == 1 or not isinstance(inner, yaml.MappingNode):
            return content[: key.start_mark.index] + _entry(path, value) + content[_end(inner) :]
        node, path = inner, path[1:]


def _entry(path: Sequence[str], value: object) -> str:
    text = dump({path[-1]: value}).rstrip("\n")
    for name in reversed(path[:-1]):
        text = f"{name}: {{{text}}}"
    return text


def _with_entry(content: str, mapping: yaml.MappingNode, entry: str) -> str:
    if mapping.flow_style:
        at = mapping.start_mark.index + 1
        return f"{content[:at]}{entry}, {content[at:]}"
    at = content.find("\n", _end(mapping)) + 1 or len(content)
    return f"{content[:at]}{' ' * mapping.value[0][0].start_mark.column}{entry}\n{content[at:]}"


def _end(node: yaml.Node) -> int:
    """Return where a value's own text ends. A block's end mark lies beyond the comments that follow it."""
    for _ in range(_MOST_DEPTH):
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    end: int = node.end_mark.index
    return end

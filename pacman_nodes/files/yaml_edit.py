"""Writing YAML, and changing one value in a text that people have commented and laid out."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import yaml

from pacman_nodes.files.text import Text
from pacman_nodes.files.yaml_reader import YamlReader

_MOST_DEPTH = 8  # an alias can make a list contain itself


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_row(self, items: Sequence[object]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)


_Dumper.add_representer(tuple, _Dumper.represent_row)


def dump(values: object) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def with_value(content: str, path: Sequence[str], value: object) -> str:
    """The text with the key at `path` set. Some shapes defeat this, so read the result before you trust it."""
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
    """Where a value's own text ends. A block's end mark lies beyond the comments that follow it."""
    for _ in range(_MOST_DEPTH):
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    end: int = node.end_mark.index
    return end

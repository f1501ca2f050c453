"""Nodes that cannot be changed. Every game of a level shares its nodes, so a bot must not be able to spoil them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

from pacman_nodes.maze.nodes import Node, NodeDict

Key = TypeVar("Key")
Value = TypeVar("Value")


def _refuse(*arguments: object, **keywords: object) -> NoReturn:
    raise TypeError("a game's nodes and ghosts are read-only; change a copy, or change the level in its hooks")


class ReadOnlyDict(dict[Key, Value]):
    """Unlike a mapping proxy, it can be copied and pickled. The copy is an ordinary dictionary."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self.items())


class _ReadOnlyNodeDict(ReadOnlyDict[int, Node], NodeDict):
    __slots__ = ()


class _ReadOnlyNode(Node):
    __slots__ = ()
    __setattr__ = __delattr__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        ways = {"neighbors": dict(self.neighbors), "portals": dict(self.portals), "hidden": set(self.hidden)}
        return Node, (self.number, self.position), (None, ways)


def make_read_only(nodes: Mapping[int, Node]) -> Mapping[int, Node]:
    """Lock these nodes in place, since they refer to each other."""
    for node in nodes.values():
        node.neighbors, node.portals = ReadOnlyDict(node.neighbors), ReadOnlyDict(node.portals)
        node.hidden = frozenset(node.hidden)  # type: ignore[assignment]
        node.__class__ = _ReadOnlyNode
    return _ReadOnlyNodeDict(nodes)

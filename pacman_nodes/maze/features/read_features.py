"""Finding a level's features among its attributes, and checking them all."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypeVar

from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.features.read_gates import read_gates
from pacman_nodes.maze.features.read_ghosts import read_ghosts
from pacman_nodes.maze.features.read_goal import read_goal
from pacman_nodes.maze.features.read_rules import read_rules
from pacman_nodes.maze.features.records import Feature, Gate, Ghost, Goal, Rules, features_of
from pacman_nodes.maze.features.specs import Features
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.level.near_misses import ATTRIBUTES, HOOKS
from pacman_nodes.maze.level.node_editor import NodeEditor
from pacman_nodes.maze.level.values import ValueReader, is_collection
from pacman_nodes.maze.nodes import PACMAN

Kind = TypeVar("Kind", bound=Feature)


def read_features(values: ValueReader, attributes: Attributes) -> None:
    level = type(values.level)
    ghosts = _of_kind(level, Ghost)
    read_ghosts(values, ghosts, attributes)
    attributes.features = Features(
        gates=read_gates(values, _of_kind(level, Gate)),
        goal=read_goal(values, _of_kind(level, Goal)),
        rules=read_rules(values, _of_kind(level, Rules)),
        ghosts=tuple(ghosts),
    )


def ghost_names(level: type) -> tuple[str, ...]:
    """The classic ghosts, whether they play or not, and the level's own."""
    return tuple(dict.fromkeys([*CLASSIC_GHOSTS, *_of_kind(level, Ghost)]))


def misplaced_features(level: type) -> Iterator[tuple[str, str]]:
    """Each attribute that holds a feature where it cannot work, with a message."""
    for name, feature in features_of(level).items():
        if name in ATTRIBUTES or name in HOOKS or hasattr(NodeEditor, name):
            yield name, f"{name} has a meaning of its own in a level; give this {type(feature).__name__} another name"
        elif name == PACMAN and isinstance(feature, Ghost):
            yield name, f"a ghost cannot be called {name}; give him another name"
    for name in dir(level):
        if name.startswith("__"):
            continue  # such as __annotations__: a colon in the place of = gets a note
        value = getattr(level, name, None)
        items = list(value.values()) if isinstance(value, dict) else value if is_collection(value) else []
        for item in items:
            if isinstance(item, Feature) and item not in features_of(level).values():
                kind = type(item).__name__
                has_comma = isinstance(value, tuple) and len(value) == 1
                advice = "remove the comma after it" if has_comma else f"write name = {kind}(...)"
                yield name, f"{name}: a {kind} counts only as an attribute by itself; {advice}"
                break


def _of_kind(level: type, kind: type[Kind]) -> Mapping[str, Kind]:
    return {name: feature for name, feature in features_of(level).items() if isinstance(feature, kind)}

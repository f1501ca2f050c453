"""Catching attributes and hooks that are nearly spelled right, which would otherwise do nothing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from pacman_nodes.features.feature import Feature, feature_names, written_features
from pacman_nodes.features.ghost import Ghost
from pacman_nodes.loading.node_editor import NodeEditor
from pacman_nodes.maze.nodes import GHOSTS, PACMAN
from pacman_nodes.maze.values import is_collection

ATTRIBUTES = (
    "maze_file",
    "pellet_file",
    "portals",
    "pacman_start",
    "home_entrance",
    "ghost_one_way",
    "ghost_starts",
    "title",
    "wall_color",
    "scatter_targets",
    "fruit_spot",
    "slow_edges",
    "ghosts",
    "pacman_direction",
)
HOOKS = (
    "create_node_list",
    "set_portal",
    "set_pac_node",
    "adjust_ghost_nodes",
    "set_home_nodes",
    "set_inky_nodes",
    "set_clyde_nodes",
    "send_back_home",
    "release_from_home",
)
_FILLED_FROM = {"pellets": "pellet_file", "power_pellets": "pellet_file", "entrance": "home_entrance"}
_OTHER_WORDINGS = {
    "wall_colour": "wall_color",
    "set_pacman_node": "set_pac_node",
    **{f"send_{ghost}_back_home": "send_back_home" for ghost in GHOSTS},
    **{f"release_{ghost}_from_home": "release_from_home" for ghost in GHOSTS},
}


def _folded_forms(name: str) -> Iterator[str]:
    stems = [word.removesuffix("s") for word in name.split("_")]
    return map("".join, product(*((stem, stem + "s") for stem in stems)))


_RIGHT_SPELLING = {
    form: right
    for wording, right in ({name: name for name in ATTRIBUTES + HOOKS} | _OTHER_WORDINGS).items()
    for form in _folded_forms(wording)
}


def ignored_names(level: object) -> Iterator[tuple[str, str]]:
    """Yield each name of a new level that would have no effect, with a message.

    Private names and features' are free.
    """
    features = feature_names(type(level))
    for name in dir(level):
        right = _RIGHT_SPELLING.get(name.replace("_", "").lower(), name)
        if right != name and not name.startswith("_") and name not in features:
            yield name, f"{name} would be ignored; the right spelling is {right}"
    for name, attribute in _FILLED_FROM.items():
        if getattr(type(level), name, None) is not None and name not in features:
            yield name, f"{name} would be ignored, since loading fills it in; set {attribute}, or choose another name"


def misplaced_features(level: type) -> Iterator[tuple[str, str]]:
    """Yield each attribute that holds a feature where it cannot work, with a message."""
    for name, feature in written_features(level).items():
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
            if isinstance(item, Feature) and not is_attribute_of(level, item):
                kind = type(item).__name__
                has_comma = isinstance(value, tuple) and len(value) == 1
                advice = "remove the comma after it" if has_comma else f"write name = {kind}(...)"
                yield name, f"{name}: a {kind} counts only as an attribute by itself; {advice}"
                break


def is_attribute_of(level: type, feature: Feature) -> bool:
    return any(feature is other for other in written_features(level).values())

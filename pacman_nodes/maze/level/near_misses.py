"""Catching attributes and hooks that are nearly spelled right, which would otherwise do nothing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from pacman_nodes.maze.features.records import feature_names
from pacman_nodes.maze.nodes import GHOSTS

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
    """Each name of a new level that would have no effect, with a message. Private names and features' are free."""
    features = feature_names(type(level))
    for name in dir(level):
        right = _RIGHT_SPELLING.get(name.replace("_", "").lower(), name)
        if right != name and not name.startswith("_") and name not in features:
            yield name, f"{name} would be ignored; the right spelling is {right}"
    for name, attribute in _FILLED_FROM.items():
        if getattr(type(level), name, None) is not None and name not in features:
            yield name, f"{name} would be ignored, since loading fills it in; set {attribute}, or choose another name"

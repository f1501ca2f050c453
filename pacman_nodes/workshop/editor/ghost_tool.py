"""Adding and removing a level's own ghosts with a click."""

from __future__ import annotations

from pacman_nodes.features.ghost import Ghost
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.feature_edit import GHOST_NAMES

_MODELS = ("pinky", "inky", "clyde", "blinky")


def add_ghost(edit: Edit, tile: Tile) -> None:
    """On a corridor he starts there, and on the home he waits in it."""
    draft = edit.draft
    start = _start_at(draft, tile)
    if start and (start not in draft.floor or draft.floor.is_bridge(start)):
        edit.messages.append("Click a corridor to start a new ghost there, or the home to have him wait in it.")
        return
    name, model = edit.features.free_name(GHOST_NAMES, "ghost"), _MODELS[len(_added_ghosts(draft)) % len(_MODELS)]
    edit.features.put(name, Ghost(like=model).but(start=start))
    if start and name in draft.features:
        draft.floor.add_nodes([start])


def remove_ghost(edit: Edit, tile: Tile, on_view: str | None) -> None:
    """Of several in one place, the one on view goes, or else the last."""
    if there := [
        name for name, ghost in _added_ghosts(edit.draft).items() if ghost.start == _start_at(edit.draft, tile)
    ]:
        edit.features.remove(on_view if on_view and on_view in there else there[-1])


def _added_ghosts(draft: Draft) -> dict[str, Ghost]:
    """Leave out the classic ones, whom the level only changes."""
    return {name: ghost for name, ghost in draft.every(Ghost).items() if name not in CLASSIC_GHOSTS}


def _start_at(draft: Draft, tile: Tile) -> Tile | None:
    return None if draft.home and draft.home.block.holds(tile) else tile

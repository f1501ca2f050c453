"""Turning a draft's crossings into bridges, and back."""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes.maze.geometry import Tile
from pacman_nodes.workshop.draft import middle_of
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.read_draft import SPOTS


def add_bridges(edit: Edit, tiles: Iterable[Tile]) -> None:
    draft = edit.draft
    crossings = [tile for tile in tiles if draft.floor.is_crossing(tile)]
    if not crossings:
        edit.messages.append("Click where two corridors cross.")
    for tile in filter(draft.floor.is_node, crossings):
        if reason := _why_a_node(edit, tile):
            edit.messages.append(f"Node {draft.numbers[tile]} cannot become a bridge, because {reason} first.")
            continue
        draft.floor.add_bridges([tile])
        for attribute in SPOTS:
            if tile in (spot := getattr(draft, attribute)):
                setattr(draft, attribute, edit.attributes.spot_for(attribute, middle_of(spot)))


def remove_bridges(edit: Edit, tiles: Iterable[Tile]) -> None:
    edit.draft.floor.add_nodes(list(filter(edit.draft.floor.is_bridge, tiles)))


def _why_a_node(edit: Edit, tile: Tile) -> str | None:
    """What needs a node on this tile, and the way out."""
    draft = edit.draft
    if tile in edit.protected or tile in draft.fruit_spot:
        return "the level's code names it. Change that in the class"
    if any(tile in edge for edge in draft.ghost_one_way):
        return "an edge of ghost_one_way ends on it. Make that corridor two-way"
    for name, feature in draft.features.items():
        for key, field in feature.place_fields.items():
            if field.on_nodes and tile in field.each(getattr(feature, key)):
                return f"{name} has its {field.noun} on it. Move that, or remove {name}"
    for name, start in draft.ghost_starts.items():
        if start == tile:
            return f"{name.title()} starts on it. Move him"
    return "a portal ends on it. Remove that portal" if tile in draft.named_nodes() else None

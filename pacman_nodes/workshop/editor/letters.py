"""Keeping a draft's letters on the places that they stand for."""

from __future__ import annotations

from collections.abc import Collection
from string import ascii_letters

from pacman_nodes.features.maze import POWER_LETTER
from pacman_nodes.features.thing import Thing
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.nodes import is_letter
from pacman_nodes.workshop.draft import Draft, middle_of
from pacman_nodes.workshop.editor.read_draft import SPOTS

_Places = dict[tuple[str, str], set[Position]]  # They are by attribute and keyword.


def follow_with_letters(before: Draft, draft: Draft, kept_nodes: Collection[Tile]) -> None:
    """Move each letter that marked all of some places along with them, and give a new thing a letter of its own."""
    if not draft.takes_letters:
        return
    old, new = _places(before), _places(draft)
    marked: dict[str, set[Position]] = {}
    for tile, letter in before.letters.items():
        marked.setdefault(letter, set()).add(tile)
    wanted: dict[str, set[Position]] = {POWER_LETTER: {*draft.power_pellets}} if draft.fills_paths else {}
    for letter, tiles in marked.items():
        users = [new.get(key, set()) for key, places in old.items() if places == tiles]
        if users and tiles not in users and letter != POWER_LETTER:
            wanted[letter] = users[0]
    for name in draft.every(Thing).keys() - before.features.keys():
        free = (letter for letter in name[0] + ascii_letters if letter not in (*marked, *wanted, "p", POWER_LETTER))
        wanted[next(filter(is_letter, free), "")] = new[name, "at"]
    draft.letters = {
        tile: letter
        for tile, letter in draft.letters.items()
        if tile in wanted.get(letter, draft.power_pellets if letter == POWER_LETTER else draft.floor)
    }
    for letter, places in wanted.items():
        for tile in sorted(draft.floor.keys() & places - draft.letters.keys() - {*kept_nodes}) if letter else ():
            if draft.can_hold_letter(tile):
                draft.letters[tile] = letter
    for tile in list(draft.letters):
        if not draft.can_hold_letter(tile):
            del draft.letters[tile]
    if draft.fills_paths:
        draft.power_pellets &= draft.letters.keys()


def _places(draft: Draft) -> _Places:
    places: _Places = {(name, ""): {middle_of(spot)} for name in SPOTS if (spot := getattr(draft, name))}
    places |= {("ghost_starts", name): {tile} for name, tile in draft.ghost_starts.items()}
    for name, feature in draft.features.items():
        lying = (field for field in feature.place_fields.values() if field.depth < 2)
        places |= {(name, field.keyword): {*field.each(getattr(feature, field.keyword))} for field in lying}
    return places

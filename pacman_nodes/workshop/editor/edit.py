"""One change to a draft: to its paths and pellets, and through `attributes` and `features` to what lies on them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from itertools import count

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Box, Tile, reading_order
from pacman_nodes.workshop.draft import LARGEST_GRID, Draft, middle_of
from pacman_nodes.workshop.editor.attribute_edit import AttributeEdit
from pacman_nodes.workshop.editor.feature_edit import FeatureEdit
from pacman_nodes.workshop.editor.letters import follow_with_letters
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.editor.read_draft import SPOTS
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shifted_draft
from pacman_nodes.workshop.floor import tiles_under


class Edit:
    """One change, made on a copy. `messages` collects what it refused or had to take away.

    `filled` gives the pellets of a draft that has no pellet file.
    """

    def __init__(self, draft: Draft, protection: Protection, filled: Callable[[], Collection[Tile]]) -> None:
        self.before = draft
        self.draft = draft.copy()
        self.protection = protection
        self.protected = {tile for tile, number in draft.numbers.items() if number in protection.numbers}
        self.protected |= draft.floor.keys() & protection.tiles.union(*protection.tied_tiles(draft))
        self.messages: list[str] = []
        self.touched: set[Tile] = set()  # where a node may have become needless
        self.attributes = AttributeEdit(self.draft, protection, self.messages, self.touched)
        self.features = FeatureEdit(draft, self.draft, protection, self.messages)
        self.shift = NO_SHIFT  # by which `finish` moves everything
        self._filled = filled
        self._changed_pellets: set[Tile] = set()

    def carve(self, tiles: Iterable[Tile]) -> None:
        """Each tile becomes floor, joined to all the floor beside it."""
        carved = set(filter(LARGEST_GRID.holds, tiles))
        self.touched |= self.draft.floor.carve(carved)
        if carved:
            self.draft.grow_to_hold(Box.around(carved))

    def erase(self, tiles: Iterable[Tile]) -> None:
        draft, gone = self.draft, set(tiles)
        kept = sorted(gone & self.protected)
        for tile in kept:
            if tile in draft.numbers:
                self.messages.append(f"Node {draft.numbers[tile]} stays, because the level's code names it.")
        if path := [tile for tile in kept if tile not in draft.numbers]:
            self.messages.append(f"The path at {path[0]} stays, because the level's code needs it.")
        gone -= self.protected
        self.remove_pellets(gone)
        self.touched |= draft.floor.erase(gone)

    def paint_pellets(self, tiles: Iterable[Tile], power: bool = False) -> None:
        painted = {tile for tile in tiles if tile in self.draft.floor}
        if self.draft.fills_paths and not power and painted.issubset(self._filled()):
            return
        if not (
            power
            and self.draft.takes_letters
            and all(map(self.draft.can_hold_letter, painted))
            and painted.isdisjoint(self.draft.letters)
        ):
            self._take_over_pellets(painted)
        self.put_pellets(painted, power)

    def clear_pellets(self, tiles: Iterable[Tile]) -> None:
        cleared = set(tiles)
        if self.draft.fills_paths:
            self._take_over_pellets(cleared.intersection(self._filled()))
        self.remove_pellets(cleared)

    def fill_pellets(self) -> None:
        draft = self.draft
        if not draft.fills_paths:
            self.paint_pellets(draft.floor.keys() - draft.power_pellets - draft.feature_spots() - draft.letters.keys())

    def put_pellets(self, tiles: set[Tile], power: bool = False) -> None:
        """This and `remove_pellets` change only those of the pellet file."""
        self.remove_pellets(tiles)
        (self.draft.power_pellets if power else self.draft.pellets).update(tiles)

    def remove_pellets(self, tiles: set[Tile]) -> None:
        self.draft.pellets -= tiles
        self.draft.power_pellets -= tiles
        self._changed_pellets |= tiles

    def set_looks(self, title: str | None, wall_color: Color | None) -> None:
        """None leaves it to the game."""
        self.draft.title, self.draft.wall_color = " ".join((title or "").split()) or None, wall_color

    def finish(self) -> Draft:
        """Fix what the change has disturbed, let go of needless nodes, and number the new ones."""
        draft = self.draft
        self.attributes.fix()
        kept = self.protected | {tile for spot in draft.feature_spots() for tile in tiles_under(spot)}
        self.features.fix(self.touched, kept)
        needed = kept | draft.named_tiles()
        draft.floor.drop_needless_nodes((self.touched | self.before.named_tiles()) - needed)
        self._renumber()
        follow_with_letters(self.before, draft, self.protected - self.before.letters.keys())
        self._share_unchanged()
        return shifted_draft(draft, self.shift)

    def _renumber(self) -> None:
        floor, numbers = self.draft.floor, self.draft.numbers
        new = []
        for tile in floor.changed:
            if not floor.is_node(tile):
                numbers.pop(tile, None)
            elif tile not in numbers:
                new.append(tile)
        if new:
            first_free = max(self.before.numbers.values(), default=0) + 1
            numbers.update(zip(sorted(new, key=reading_order), count(first_free)))

    def _share_unchanged(self) -> None:
        """That keeps the history small, and makes comparing drafts quick."""
        draft, before, changed = self.draft, self.before, self.draft.floor.changed
        if all(draft.floor.get(tile) == before.floor.get(tile) for tile in changed):
            draft.floor = before.floor
        if all(draft.numbers.get(tile) == before.numbers.get(tile) for tile in changed):
            draft.numbers = before.numbers
        if all((tile in draft.pellets) == (tile in before.pellets) for tile in self._changed_pellets):
            draft.pellets = before.pellets

    def _take_over_pellets(self, changed: Collection[Tile]) -> None:
        """The first pellet that the author changes gives the level a pellet file, with those that filled its paths."""
        if self.draft.fills_paths and changed:
            self.draft.fills_paths = False
            self.put_pellets(set(self._filled()))
            self.messages.append("From now on, new corridors stay bare until you paint them or fill them with F.")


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
    """Return what needs a node on this tile, and the way out."""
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

"""Moving, flipping and pasting a block of a draft, with all that lies on it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple, TypeVar

from pacman_nodes.maze.board import Home
from pacman_nodes.maze.geometry import DIRECTIONS, MOST_TILES, Box, Direction, Position, Tile, step, tidy
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import Draft, Mouth, TileEdge, edge_lists, middle_of
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.read_draft import SPOTS
from pacman_nodes.workshop.editor.shift import Place
from pacman_nodes.workshop.floor import NODE, SpotTiles

Value = TypeVar("Value")


class Placement(NamedTuple):
    """Where the block `source` is put, and which way round."""

    source: Box
    corner: Tile  # the top left one
    flipped_across: bool = False  # left for right
    flipped_over: bool = False  # top for bottom

    @property
    def target(self) -> Box:
        left, top = self.corner
        return Box(left, top, left + self.source.width - 1, top + self.source.height - 1)

    def of(self, place: Place) -> Place:
        """Return where a place comes to lie. One outside the block stays where it is."""
        (left, top, right, bottom), (col, row) = self.source, place
        if not (left <= col <= right and top <= row <= bottom):
            return place
        return (
            self.corner[0] + (right - col if self.flipped_across else col - left),
            self.corner[1] + (bottom - row if self.flipped_over else row - top),
        )

    def pairs(self) -> Iterator[tuple[Tile, Tile]]:
        """Yield each tile of the block, and where it comes to lie. For many tiles, it is far quicker than `of`."""
        cols, rows = _ranges(self.target)
        places = product(cols[::-1] if self.flipped_across else cols, rows[::-1] if self.flipped_over else rows)
        return zip(product(*_ranges(self.source)), places, strict=True)

    def carried(self, values: Mapping[Tile, Value]) -> dict[Tile, Value]:
        return {place: values[tile] for tile, place in self.pairs() if tile in values}

    def holds(self, places: Iterable[Position]) -> bool:
        return all(map(self.source.holds, places))

    def edge(self, edge: TileEdge) -> TileEdge:
        return self.of(edge[0]), self.of(edge[1])

    def mouth(self, mouth: Mouth) -> Mouth:
        turned = self.flipped_across if mouth.way.dx else self.flipped_over
        way: Direction = mouth.way.opposite if turned and self.source.holds(mouth.tile) else mouth.way
        return Mouth(self.of(mouth.tile), way)


def move(edit: Edit, placement: Placement) -> bool:
    """Nodes keep their numbers, and what names them goes along. It returns whether the move is allowed."""
    before, draft, (source, target) = edit.before, edit.draft, (placement.source, placement.target)
    pinned = [tile for tile in edit.protection.tiles & edit.protected if placement.of(tile) != tile]
    for tiles in edit.protection.tied_tiles(before):
        if not placement.holds(tiles):  # it may move whole, but not be torn
            pinned += [tile for tile in tiles if placement.of(tile) != tile]
    covered = [tile for tile in edit.protected if target.holds(tile) and not source.holds(tile)]
    if _is_refused(edit, placement, pinned + covered):
        return False
    edit.protected = set(map(placement.of, edit.protected))
    _put_paths(edit, before, placement, cleared=[source, target])
    for tile in _within(source, before.numbers) | _within(target, before.numbers):
        del draft.numbers[tile]
    draft.numbers |= placement.carried(before.numbers)
    staying = before.letters.keys() - _within(source, before.letters) - _within(target, before.letters)
    draft.letters = {tile: before.letters[tile] for tile in staying} | placement.carried(before.letters)

    def moved(edge: TileEdge) -> TileEdge:
        """A path that leaves the block is cut, but a portal or a hook's link holds wherever its ends go."""
        return placement.edge(edge) if placement.holds(edge) or not before.floor.edges_between(*edge) else edge

    draft.portals = [(placement.mouth(one), placement.mouth(other)) for one, other in before.portals]
    draft.ghost_one_way = list(map(moved, before.ghost_one_way))
    draft.ghost_starts = {name: placement.of(tile) for name, tile in before.ghost_starts.items()}
    for name, feature in before.features.items():
        edges = {key: tuple(map(moved, edges)) for key, edges in edge_lists(feature).items()}
        draft.features[name] = feature.moved(placement.of).but(**edges)
    for attribute in SPOTS:
        _put_spot(edit, attribute, getattr(before, attribute), placement)
    _keep_named_nodes(edit)
    return True


def paste(edit: Edit, copied: Draft, placement: Placement) -> bool:
    """Put in a block of `copied`. It returns whether that is allowed.

    Portals and features come if they lie wholly in it. What a level has once comes only if this one lacks it.
    """
    draft = edit.draft
    covered = _within(placement.target, edit.protected)
    if _is_refused(edit, placement, list(covered - placement.carried(copied.floor).keys())):
        return False
    _put_paths(edit, copied, placement, cleared=[placement.target])
    for one, other in copied.portals:
        portal = placement.mouth(one), placement.mouth(other)
        if placement.holds([one.tile, other.tile]) and not any(set(portal) & set(pair) for pair in draft.portals):
            draft.portals.append(portal)
    one_way = [placement.edge(edge) for edge in copied.ghost_one_way if placement.holds(edge)]
    draft.ghost_one_way = [edge for edge in draft.ghost_one_way if not all(map(placement.target.holds, edge))] + one_way
    for attribute in SPOTS:
        if not getattr(draft, attribute):
            _put_spot(edit, attribute, getattr(copied, attribute), placement)
    for name, feature in copied.features.items():
        if feature.places() and placement.holds(feature.places()):
            edit.features.paste(name, feature.moved(placement.of))
    for name, tile in copied.ghost_starts.items():
        if name in CLASSIC_GHOSTS and name not in draft.ghost_starts and placement.holds([tile]):
            draft.ghost_starts[name] = placement.of(tile)
    _keep_named_nodes(edit)
    return True


def drawn_in(draft: Draft, box: Box) -> set[Tile]:
    """Return the tiles of a block that have a path or a pellet."""
    return _within(box, draft.floor) | _within(box, draft.pellets) | _within(box, draft.power_pellets)


def _is_refused(edit: Edit, placement: Placement, needed: list[Tile]) -> bool:
    if min(placement.target) < 0 or max(placement.target) >= MOST_TILES:
        edit.messages.append("There is no room there. Make the grid larger with Resize.")
    elif needed:
        edit.messages.append(f"That cannot be done, because the level's code needs the path at {min(needed)}.")
    return bool(edit.messages)


def _put_paths(edit: Edit, origin: Draft, placement: Placement, cleared: list[Box]) -> None:
    """The block takes the place of what was there, and joins the paths that it touches, as carved tiles do."""
    floor, source, target = edit.draft.floor, placement.source, placement.target
    block = placement.carried(origin.floor)
    cut = [
        tile for tile in _rim(source) if any(not source.holds(step(tile, way)) for way in origin.floor.ways_from(tile))
    ]
    bridges = [placement.of(tile) for tile in cut if origin.floor.is_bridge(tile)]
    bridges += [
        tile for box in cleared for tile in _rim(box.grown(1)) if floor.is_bridge(tile) and not target.holds(tile)
    ]
    for box in dict.fromkeys(cleared):
        edit.remove_pellets(_within(box, edit.draft.pellets) | _within(box, edit.draft.power_pellets))
        edit.touched |= floor.erase(floor.keys() & _rim(box))
        floor.remove(_within(box, floor))
    floor.put(block | dict.fromkeys(map(placement.of, cut), NODE))
    edit.touched.update(map(placement.of, cut))
    touching = [
        (tile, step(tile, way))
        for tile in _rim(target) & block.keys()
        for way in DIRECTIONS
        if step(tile, way) in floor and not target.holds(step(tile, way))
    ]
    edit.carve(inner for inner, _ in touching)
    edit.touched.update(outer for _, outer in touching)
    floor.add_bridges([tile for tile in bridges if floor.is_crossing(tile) and tile not in edit.protected])
    edit.draft.grow_to_hold(target)
    if edit.draft.fills_paths:
        return
    pellets = origin.floor if origin.fills_paths else origin.pellets
    edit.put_pellets({place for tile, place in placement.pairs() if tile in pellets})
    edit.put_pellets(set(map(placement.of, _within(source, origin.power_pellets))), power=True)


def _put_spot(edit: Edit, attribute: str, spot: SpotTiles, placement: Placement) -> None:
    if not spot or not placement.holds([middle_of(spot)]):
        return
    position = placement.of(middle_of(spot))
    if attribute == "home_entrance" and placement.flipped_over:
        # A home's door is always in its top, so the corridor that ran below it leads to the door now.
        above = tidy((position[0], position[1] - Home(position).block.height - 1))
        if edit.draft.floor.snap(above) == above:
            edit.draft.home_entrance = edit.attributes.spot_for(attribute, above)
            return
    if placement.holds(spot):
        setattr(edit.draft, attribute, tuple(map(placement.of, spot)))
    else:
        setattr(edit.draft, attribute, edit.attributes.spot_for(attribute, position))


def _keep_named_nodes(edit: Edit) -> None:
    """A path that was put over a node which the class names gets a node there too."""
    draft = edit.draft
    named = draft.named_nodes() | (edit.protected & draft.numbers.keys())
    draft.floor.add_nodes(named & draft.floor.keys())


def _within(box: Box, tiles: Collection[Tile]) -> set[Tile]:
    if box.width * box.height < len(tiles):
        return {tile for tile in product(*_ranges(box)) if tile in tiles}
    left, top, right, bottom = box
    return {tile for tile in tiles if left <= tile[0] <= right and top <= tile[1] <= bottom}


def _ranges(box: Box) -> tuple[range, range]:
    return range(box.left, box.right + 1), range(box.top, box.bottom + 1)


def _rim(box: Box) -> set[Tile]:
    cols, rows = _ranges(box)
    return {*product(cols, (box.top, box.bottom)), *product((box.left, box.right), rows)}

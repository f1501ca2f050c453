"""The changes that the tools make to a draft."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import MOST_TILES, Box, Position, Tile, midway, reading_order, step
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.nodes import Node, outward
from pacman_nodes.workshop.draft import Draft, Mouth, MouthPair
from pacman_nodes.workshop.editor.feature_edit import FeatureEdit
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shifted_draft
from pacman_nodes.workshop.floor import SpotTiles, tiles_under

_GRID = Box(0, 0, MOST_TILES - 1, MOST_TILES - 1)


class Edit:
    """One change, made on a copy. `messages` collects what it refused or had to take away.

    `filled` gives the pellets of a draft that has no pellet file.
    """

    def __init__(self, draft: Draft, protection: Protection, filled: Callable[[], Collection[Tile]]) -> None:
        self.before = draft
        self.draft = draft.copy()
        self.protection = protection
        self.protected = {tile for tile, number in draft.numbers.items() if number in protection.numbers}
        self.protected |= draft.floor.keys() & protection.tiles.union(*protection.gate_tiles(draft))
        self.messages: list[str] = []
        self.features = FeatureEdit(draft, self.draft, protection, self.messages)
        self._filled = filled
        self.touched: set[Tile] = set()  # where a node may have become needless
        self.shift = NO_SHIFT  # by which `finish` moves everything

    def carve(self, tiles: Iterable[Tile]) -> None:
        """Each tile becomes floor, joined to all the floor beside it."""
        carved = set(filter(_GRID.holds, tiles))
        self.touched |= self.draft.floor.carve(carved)
        if carved:
            self.grow(Box.around(carved))

    def erase(self, tiles: Iterable[Tile]) -> None:
        draft, gone = self.draft, set(tiles)
        kept = sorted(gone & self.protected)
        for tile in kept:
            if tile in draft.numbers:
                self.messages.append(f"Node {draft.numbers[tile]} stays, because the level's code names it.")
        if path := [tile for tile in kept if tile not in draft.numbers]:
            self.messages.append(f"The path at {path[0]} stays, because the level's code needs it.")
        gone -= self.protected
        draft.pellets -= gone
        draft.power_pellets -= gone
        self.touched |= draft.floor.erase(gone)

    def add_bridges(self, tiles: Iterable[Tile]) -> None:
        draft = self.draft
        crossings = [tile for tile in tiles if draft.floor.is_crossing(tile)]
        if not crossings:
            self.messages.append("Click where two corridors cross.")
        for tile in filter(draft.floor.is_node, crossings):
            if reason := self._why_a_node(tile):
                self.messages.append(f"Node {self._name([tile])} cannot become a bridge, because {reason} first.")
                continue
            draft.floor.add_bridges([tile])
            for attribute in ("pacman_start", "home_entrance"):
                if tile in (spot := getattr(draft, attribute)):
                    setattr(draft, attribute, self.spot_for(attribute, midway(spot[0], spot[-1])))

    def _why_a_node(self, tile: Tile) -> str | None:
        """What needs a node on this tile, and the way out."""
        draft = self.draft
        if tile in self.protected or tile in draft.fruit_spot:
            return "the level's code names it. Change that in the class"
        for name, gate in draft.gates.items():
            if any(tile in edge for edge in gate.edges):
                return f"{name} ends on it. Remove that gate"
        if any(tile in edge for edge in draft.ghost_one_way):
            return "an edge of ghost_one_way ends on it. Make that corridor two-way"
        for name, ghost in draft.own_ghosts.items():
            if tile in ghost.patrol:
                return f"{name.title()}'s patrol stops on it. Change that in the class"
        starts = [*draft.ghost_starts.items(), *((name, ghost.start) for name, ghost in draft.own_ghosts.items())]
        for name, start in starts:
            if start == tile:
                return f"{name.title()} starts on it. Move him"
        return "a portal ends on it. Remove that portal" if tile in draft.named_nodes() else None

    def remove_bridges(self, tiles: Iterable[Tile]) -> None:
        self.draft.floor.add_nodes(list(filter(self.draft.floor.is_bridge, tiles)))

    def paint_pellets(self, tiles: Iterable[Tile], power: bool = False) -> None:
        painted = {tile for tile in tiles if tile in self.draft.floor}
        if self.draft.fills_paths and not power and painted.issubset(self._filled()):
            return
        self._take_over_pellets(painted)
        self.clear_pellets(painted)
        (self.draft.power_pellets if power else self.draft.pellets).update(painted)

    def clear_pellets(self, tiles: Iterable[Tile]) -> None:
        cleared = set(tiles)
        if self.draft.fills_paths:
            self._take_over_pellets(cleared.intersection(self._filled()))
        self.draft.pellets -= cleared
        self.draft.power_pellets -= cleared

    def fill_pellets(self) -> None:
        draft = self.draft
        if not draft.fills_paths:
            self.paint_pellets(draft.floor.keys() - draft.power_pellets - draft.feature_spots())

    def place_pacman(self, position: Position) -> None:
        if spot := self.draft.floor.snap(position):
            self.draft.pacman_start = self.spot_for("pacman_start", spot)
        else:
            self.messages.append("Pac-Man must start on a corridor.")

    def place_home(self, position: Position) -> None:
        home = home_at(self.draft, position)
        if home is None:
            self.messages.append("Click the corridor that is to run above the home's door.")
        elif not has_room(self.draft, home):
            self.messages.append(f"The home needs {home.block.width} x {home.block.height} empty tiles under its door.")
        else:
            self.draft.home_entrance = self.spot_for("home_entrance", home.entrance)
            self.draft.ghost_starts = {}
            self.grow(home.block)

    def remove_home(self) -> None:
        if self.draft.home_entrance:
            self.messages.append("Without a home, only ghosts who have a start of their own play.")
        self.draft.home_entrance = ()

    def place_ghost(self, name: str, tile: Tile) -> None:
        draft = self.draft
        if tile not in draft.floor or draft.floor.is_bridge(tile):
            self.messages.append("A ghost must start on a corridor, and not on a bridge.")
            return
        draft.floor.add_nodes([tile])
        if name in draft.own_ghosts and (draft.own_ghosts[name].start or name not in draft.ghost_starts):
            draft.own_ghosts[name] = replace(draft.own_ghosts[name], start=tile)
        else:
            draft.ghost_starts[name] = tile

    def remove_ghosts(self, tile: Tile) -> None:
        """Their starts go, so that they wait in the home."""
        draft = self.draft
        draft.ghost_starts = {name: start for name, start in draft.ghost_starts.items() if start != tile}
        for name, ghost in draft.own_ghosts.items():
            if ghost.start == tile:
                draft.own_ghosts[name] = replace(ghost, start=None)

    def add_portal(self, first: Tile, second: Tile) -> None:
        draft = self.draft
        if first == second or first not in draft.floor or second not in draft.floor:
            self.messages.append("A portal joins two different places on the corridors.")
            return
        if draft.floor.is_bridge(first) or draft.floor.is_bridge(second):
            self.messages.append("Each end of a portal needs a side that is free.")
            return
        draft.floor.add_nodes([first, second])
        self.touched |= {first, second}
        bounds, ways = Box.around([first, second, *draft.numbers]), []
        for tile, partner in ((first, second), (second, first)):
            taken = {mouth.way for portal in draft.portals for mouth in portal if mouth.tile == tile}
            node = Node(0, tile)
            node.neighbors = {way: Node(0, step(tile, way)) for way in draft.floor.ways_from(tile)}
            ways.append(outward(node, Node(0, partner), bounds, taken))
        if ways[0] and ways[1]:
            draft.portals.append((Mouth(first, ways[0]), Mouth(second, ways[1])))
        else:
            self.messages.append("Each end of a portal needs a side that is free.")

    def remove_portals(self, tile: Tile) -> None:
        self.draft.portals = [pair for pair in self.draft.portals if tile not in (pair[0].tile, pair[1].tile)]

    def turn_one_way(self, position: Position) -> tuple[Tile, Tile] | None:
        """An edge goes from both ways to one, to the other, and back. Returns it as ghosts may now take it."""
        edge, one_way = self.draft.floor.edge_near(position), self.draft.ghost_one_way
        if edge is None:
            self.messages.append("Click a corridor to make it one-way for ghosts.")
            return None
        chosen: tuple[Tile, Tile] | None = edge
        if edge in one_way:
            chosen = edge[::-1]
        elif edge[::-1] in one_way:
            chosen = None
        self.set_one_way(position, chosen)
        return chosen

    def set_one_way(self, position: Position, pair: tuple[Tile, Tile] | None) -> None:
        """Make the edge at a point run as `pair` does, or both ways."""
        if edge := self.draft.floor.edge_near(position):
            one_way = [known for known in self.draft.ghost_one_way if known not in (edge, edge[::-1])]
            if pair:
                one_way.append(edge if pair[0] < pair[1] else edge[::-1])
            self.draft.ghost_one_way = one_way

    def set_looks(self, title: str | None, wall_color: Color | None) -> None:
        """None leaves it to the game."""
        self.draft.title, self.draft.wall_color = " ".join((title or "").split()) or None, wall_color

    def finish(self) -> Draft:
        """Fix what the change has disturbed, let go of needless nodes, and number the new ones."""
        draft = self.draft
        self._fix_portals()
        draft.pacman_start = self._fix_spot("pacman_start", "Pac-Man's start")
        draft.home_entrance = self._fix_spot("home_entrance", "The home")
        self._fix_ghosts()
        spots = {tile for spot in draft.feature_spots() for tile in tiles_under(spot)}
        self.features.fix(self.touched, dataclasses.replace(draft, gates={}).named_tiles() | self.protected | spots)
        needed = draft.named_tiles() | self.protected | spots
        draft.floor.drop_needless_nodes((self.touched | self.before.named_tiles()) - needed)
        nodes = draft.floor.nodes()
        new = sorted((tile for tile in nodes if tile not in draft.numbers), key=reading_order)
        first_free = max([0, *draft.numbers.values(), *self.before.numbers.values()]) + 1
        numbers = draft.numbers | {tile: number for number, tile in enumerate(new, first_free)}
        draft.numbers = {tile: numbers[tile] for tile in nodes}
        for name in ("floor", "numbers", "pellets"):
            # Drafts share what has not changed, which keeps the history small and makes comparing them quick.
            if getattr(draft, name) == getattr(self.before, name):
                setattr(draft, name, getattr(self.before, name))
        return shifted_draft(draft, self.shift)

    def grow(self, box: Box) -> None:
        self.draft.width = max(self.draft.width, box.right + 1)
        self.draft.height = max(self.draft.height, box.bottom + 1)

    def _take_over_pellets(self, changed: Collection[Tile]) -> None:
        """The first pellet that the author changes gives the level a pellet file, with those that filled its paths."""
        if self.draft.fills_paths and changed:
            self.draft.fills_paths, self.draft.pellets = False, set(self._filled())

    def spot_for(self, attribute: str, position: Position) -> SpotTiles:
        floor, under = self.draft.floor, tuple(dict.fromkeys(tiles_under(position)))
        spot = floor.spot_at(position)
        if attribute in self.protection.spots_by_tile or any(map(floor.is_bridge, spot)):
            return under
        floor.add_nodes(spot)
        return spot

    def _fix_spot(self, attribute: str, what: str) -> SpotTiles:
        """A start or an entrance stays where it is, under other nodes if need be."""
        floor = self.draft.floor
        spot: SpotTiles = getattr(self.draft, attribute)
        if not spot or (
            all(tile in floor for tile in spot) and len(floor.edges_between(spot[0], spot[-1])) == len(spot) - 1
        ):
            return spot
        position = midway(spot[0], spot[-1])
        if floor.snap(position) == position:
            return self.spot_for(attribute, position)
        self.messages.append(f"{what} went with its corridor. Place it again, or undo.")
        return ()

    def _fix_portals(self) -> None:
        floor = self.draft.floor
        fixed: list[MouthPair] = []
        for portal in self.draft.portals:
            # A mouth moves along as its tunnel is made longer.
            mouths = [Mouth(floor.end_of_path(tile, way), way) for tile, way in portal]
            in_use = {mouth for pair in fixed for mouth in pair}
            if mouths[0].tile != mouths[1].tile and all(
                mouth.tile in floor and mouth not in in_use for mouth in mouths
            ):
                fixed.append((mouths[0], mouths[1]))
            else:
                self.messages.append(f"The portal {self._name(mouth.tile for mouth in portal)} went with its node.")
        self.draft.portals = fixed

    def _fix_ghosts(self) -> None:
        draft, one_way = self.draft, []
        portal_ends = [{first.tile, second.tile} for first, second in draft.portals]
        for pair in draft.ghost_one_way:
            edges = draft.floor.edges_between(*pair)
            if not edges and set(pair) in portal_ends:
                edges = [pair]
            one_way += edges
            if not edges:
                self.messages.append(f"The one-way edge {self._name(pair)} went with its corridor.")
        draft.ghost_one_way = list(dict.fromkeys(one_way))
        for name, tile in list(draft.ghost_starts.items()):
            if tile not in draft.floor:
                del draft.ghost_starts[name]
                self.messages.append(f"{name.title()}'s start went with node {self._name([tile])}.")

    def _name(self, tiles: Iterable[Tile]) -> str:
        return "-".join(str(self.draft.numbers.get(tile, tile)) for tile in tiles)


def home_at(draft: Draft, position: Position) -> Home | None:
    """The home that a click here would ask for."""
    entrance = draft.floor.snap((position[0], round(position[1])))
    return Home(entrance) if entrance else None


def has_room(draft: Draft, home: Home) -> bool:
    return all(_GRID.holds(tile) and tile not in draft.floor for tile in home.block.tiles())

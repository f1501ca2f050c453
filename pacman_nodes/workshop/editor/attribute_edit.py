"""Changing a draft's starts, home, portals and one-way edges, and keeping them right as its paths change."""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes.features.ghost import Ghost
from pacman_nodes.maze.board import Home
from pacman_nodes.maze.geometry import Box, Position, Tile, step
from pacman_nodes.maze.nodes import Node, outward
from pacman_nodes.workshop.draft import LARGEST_GRID, Draft, Mouth, MouthPair, TileEdge, middle_of
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.floor import SpotTiles, tiles_under


class AttributeEdit:
    """It adds to the `messages` and the `touched` tiles of its `Edit`."""

    def __init__(self, draft: Draft, protection: Protection, messages: list[str], touched: set[Tile]) -> None:
        self.draft, self.protection, self.messages, self.touched = draft, protection, messages, touched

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
            self.draft.grow_to_hold(home.block)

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
        ghost = draft.every(Ghost).get(name)
        if ghost and (ghost.start or name not in draft.ghost_starts):
            draft.features[name] = ghost.but(start=tile)
        else:
            draft.ghost_starts[name] = tile

    def remove_ghosts(self, tile: Tile) -> None:
        """Their starts go, so that they wait in the home."""
        draft = self.draft
        draft.ghost_starts = {name: start for name, start in draft.ghost_starts.items() if start != tile}
        for name, ghost in draft.every(Ghost).items():
            if ghost.start == tile:
                draft.features[name] = ghost.but(start=None)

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

    def turn_one_way(self, position: Position) -> TileEdge | None:
        """An edge goes from both ways to one, to the other, and back. It returns it as ghosts may now take it."""
        edge, one_way = self.draft.floor.edge_near(position), self.draft.ghost_one_way
        if edge is None:
            self.messages.append("Click a corridor to make it one-way for ghosts.")
            return None
        chosen: TileEdge | None = edge
        if edge in one_way:
            chosen = edge[::-1]
        elif edge[::-1] in one_way:
            chosen = None
        self.set_one_way(position, chosen)
        return chosen

    def set_one_way(self, position: Position, pair: TileEdge | None) -> None:
        """Make the edge at a point run as `pair` does, or both ways."""
        if edge := self.draft.floor.edge_near(position):
            one_way = [known for known in self.draft.ghost_one_way if known not in (edge, edge[::-1])]
            if pair:
                one_way.append(edge if pair[0] < pair[1] else edge[::-1])
            self.draft.ghost_one_way = one_way

    def fix(self) -> None:
        """Follow the paths where they have changed."""
        self._fix_portals()
        self.draft.pacman_start = self._fix_spot("pacman_start", "Pac-Man's start")
        self.draft.home_entrance = self._fix_spot("home_entrance", "The home")
        self._fix_ghosts()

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
        if not spot:
            return spot
        if all(tile in floor for tile in spot) and len(floor.edges_between(spot[0], spot[-1])) == len(spot) - 1:
            return spot
        position = middle_of(spot)
        if floor.snap(position) == position:
            return self.spot_for(attribute, position)
        self.messages.append(f"{what} went with its corridor. Place it again, or undo.")
        return ()

    def _fix_portals(self) -> None:
        floor = self.draft.floor
        fixed: list[MouthPair] = []
        for portal in self.draft.portals:
            # A mouth moves along as its tunnel is made longer.
            one, other = (Mouth(floor.end_of_path(tile, way), way) for tile, way in portal)
            is_taken = any(one in pair or other in pair for pair in fixed)
            if one.tile != other.tile and one.tile in floor and other.tile in floor and not is_taken:
                fixed.append((one, other))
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
    """Return the home that a click here would ask for."""
    entrance = draft.floor.snap((position[0], round(position[1])))
    return Home(entrance) if entrance else None


def has_room(draft: Draft, home: Home) -> bool:
    return all(LARGEST_GRID.holds(tile) and tile not in draft.floor for tile in home.block.tiles())

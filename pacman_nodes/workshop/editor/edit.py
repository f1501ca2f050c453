"""The changes that the tools make to a draft."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from pacman_nodes.maze.geometry import MOST_TILES, Box, Position, Tile, midway, reading_order
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.nodes import outward
from pacman_nodes.workshop.draft import Draft, Mouth, MouthPair
from pacman_nodes.workshop.floor import SpotTiles

_GRID = Box(0, 0, MOST_TILES - 1, MOST_TILES - 1)


class Edit:
    """One change, made on a copy. `protected` are the numbers that the level's code names; they always stay.

    `messages` collects what the change refused or had to take away.
    """

    def __init__(self, draft: Draft, protected: Collection[int] = ()) -> None:
        self.before = draft
        self.draft = draft.copy()
        self.protected = {tile for tile, number in draft.numbers.items() if number in protected}
        self.messages: list[str] = []
        self._touched: set[Tile] = set()

    def carve(self, tiles: Iterable[Tile]) -> None:
        """Each tile becomes floor, joined to all the floor beside it."""
        carved = set(filter(_GRID.holds, tiles))
        self._touched |= self.draft.floor.carve(carved)
        if carved:
            self._grow(Box.around(carved))

    def erase(self, tiles: Iterable[Tile]) -> None:
        draft, gone = self.draft, set(tiles)
        for tile in sorted(gone & self.protected):
            self.messages.append(f"Node {draft.numbers[tile]} stays, because the level's code names it.")
        gone -= self.protected
        self.clear_pellets(gone)
        self._touched |= draft.floor.erase(gone)

    def paint_pellets(self, tiles: Iterable[Tile], power: bool = False) -> None:
        painted = {tile for tile in tiles if tile in self.draft.floor}
        self.clear_pellets(painted)
        (self.draft.power_pellets if power else self.draft.pellets).update(painted)

    def clear_pellets(self, tiles: Iterable[Tile]) -> None:
        cleared = set(tiles)
        self.draft.pellets -= cleared
        self.draft.power_pellets -= cleared

    def fill_pellets(self) -> None:
        self.paint_pellets(self.draft.floor.keys() - self.draft.power_pellets)

    def place_pacman(self, position: Position) -> None:
        if spot := self.draft.floor.snap(position):
            self.draft.pacman_start = self._nodes_for(spot)
        else:
            self.messages.append("Pac-Man must start on a corridor.")

    def place_home(self, position: Position) -> None:
        home = home_at(self.draft, position)
        if home is None:
            self.messages.append("Click the corridor that is to run above the home's door.")
        elif not has_room(self.draft, home):
            self.messages.append(f"The home needs {home.block.width} x {home.block.height} empty tiles under its door.")
        else:
            self.draft.home_entrance = self._nodes_for(home.entrance)
            self.draft.ghost_starts = {}
            self._grow(home.block)

    def remove_home(self) -> None:
        if self.draft.home_entrance:
            self.messages.append("Without a home, only ghosts who have a start of their own play.")
        self.draft.home_entrance = ()

    def place_ghost(self, name: str, tile: Tile) -> None:
        if tile in self.draft.floor:
            self.draft.floor.add_nodes([tile])
            self.draft.ghost_starts[name] = tile
        else:
            self.messages.append("A ghost must start on a corridor.")

    def remove_ghosts(self, tile: Tile) -> None:
        self.draft.ghost_starts = {name: start for name, start in self.draft.ghost_starts.items() if start != tile}

    def add_portal(self, first: Tile, second: Tile) -> None:
        draft = self.draft
        if first == second or first not in draft.floor or second not in draft.floor:
            self.messages.append("A portal joins two different places on the corridors.")
            return
        draft.floor.add_nodes([first, second])
        self._touched |= {first, second}
        layout = draft.layout()
        nodes = {node.position: node for node in layout.new_nodes().values()}
        ways = []
        for tile, partner in ((first, second), (second, first)):
            taken = {mouth.way for portal in draft.portals for mouth in portal if mouth.tile == tile}
            ways.append(outward(nodes[tile], nodes[partner], Box.around(nodes), taken))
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

    def finish(self) -> Draft:
        """Fix what the change has disturbed, let go of needless nodes, and number the new ones."""
        draft = self.draft
        self._fix_portals()
        draft.pacman_start = self._fix_spot(draft.pacman_start, "Pac-Man's start")
        draft.home_entrance = self._fix_spot(draft.home_entrance, "The home")
        self._fix_ghosts()
        needed = draft.named_tiles() | self.protected
        draft.floor.drop_needless_nodes((self._touched | self.before.named_tiles()) - needed)
        nodes = draft.floor.nodes()
        new = sorted((tile for tile in nodes if tile not in draft.numbers), key=reading_order)
        first_free = max(draft.numbers.values(), default=0) + 1
        numbers = draft.numbers | {tile: number for number, tile in enumerate(new, first_free)}
        draft.numbers = {tile: numbers[tile] for tile in nodes}
        return draft

    def _grow(self, box: Box) -> None:
        self.draft.width = max(self.draft.width, box.right + 1)
        self.draft.height = max(self.draft.height, box.bottom + 1)

    def _nodes_for(self, position: Position) -> SpotTiles:
        spot = self.draft.floor.spot_at(position)
        self.draft.floor.add_nodes(spot)
        return spot

    def _fix_spot(self, spot: SpotTiles, what: str) -> SpotTiles:
        """A start or an entrance stays where it is, under other nodes if need be."""
        floor = self.draft.floor
        if not spot or (
            all(tile in floor for tile in spot) and len(floor.edges_between(spot[0], spot[-1])) == len(spot) - 1
        ):
            return spot
        position = midway(spot[0], spot[-1])
        if floor.snap(position) == position:
            return self._nodes_for(position)
        self.messages.append(f"{what} went with its corridor. Place it again, or undo.")
        return ()

    def _fix_portals(self) -> None:
        floor = self.draft.floor
        fixed: list[MouthPair] = []
        for portal in self.draft.portals:
            mouths = []
            for tile, way in portal:
                # A mouth moves along as its tunnel is made longer.
                while floor.joined(tile, way) and (further := floor.next_node(tile, way)):
                    tile = further
                mouths.append(Mouth(tile, way))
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

"""What a built board adds to the draft that it was built from. It is small, however large the maze is.

The window draws paths, walls and pellets straight from the draft, and lays this over them when it arrives.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.description import BoardDescription, GhostDescription, GraphDescription, describe
from pacman_nodes.maze.gated_graph import GatedGraph
from pacman_nodes.maze.geometry import Box, Position, Tile, tile_at
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.ui.art.features import Stretch, feature_art_of
from pacman_nodes.ui.art.scenery import Piece, Scenery, Wall, scenery_of
from pacman_nodes.ui.design.byte_grid import grid_of, shifted_grid
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.draft_features import TileEdge
from pacman_nodes.workshop.editor.shift import shift_between
from pacman_nodes.workshop.feature_dumps import feature_comments

_NO_GRAPH = GraphDescription({}, {}, ())


@dataclass
class GraphView:
    """Where an entity's graph is other than the drawn paths, open both ways."""

    special: GatedGraph  # portals, the home, gates, one-way and hidden edges, and what hooks have linked
    replaced: list[TileEdge]  # the drawn paths that `special` shows instead, or that the entity lacks


class Extras(NamedTuple):
    """Byte grids of where a board differs from its draft."""

    floor: int = 0
    wall_gaps: int = 0  # at portals' mouths
    pellets: int = 0
    missing_pellets: int = 0
    power_pellets: int = 0


@dataclass(eq=False)
class BoardView:
    shift: Tile  # of its draft
    outline: BoardDescription  # without the maze; its graphs hold only the ghosts' rounds
    graphs: dict[tuple[str, bool], GraphView]  # by entity, and whether he is on his way home
    stretches: list[list[Stretch]]
    pieces: dict[Tile, list[Piece]]  # all scenery but the walls
    extras: Extras
    named_ghosts: list[str]  # a level's own, who stand on the maze
    one_way: list[TileEdge]
    facts: dict[str, list[str]]  # about the features, by topic

    @cached_property
    def features(self) -> BoardDescription:
        """For the art of gates and keys. It has no walls to put their badges on, so it is told where they go."""
        ghosts = tuple(replace(ghost, graph=0) for ghost in self.outline.ghosts)
        described = replace(self.outline, graphs=(_NO_GRAPH,), ghosts=ghosts, floor=((0, 0),))
        feature_art_of(described).stretches = self.stretches
        return described

    @cached_property
    def ghosts(self) -> dict[str, GhostDescription]:
        return {ghost.spec.name: ghost for ghost in self.outline.ghosts}

    def extras_on(self, draft: Draft) -> Extras:
        """Where they lie on a draft that may have been resized since."""
        by = shift_between(self.shift, draft.shift)
        return Extras(*(shifted_grid(grid, by) for grid in self.extras))


def view_of(board: Board, draft: Draft) -> BoardView:
    described, nodes = describe(board), board.layout.nodes
    scenery, graphs = scenery_of(described), _graph_views(board)
    one_way = [pair for pair in board.attributes.ghost_one_way if set(pair) <= nodes.keys()]
    facts = feature_comments(board) if board.features.any else {}
    return BoardView(
        draft.shift,
        _outline_of(described),
        graphs,
        feature_art_of(described).stretches,
        pieces=_all_but_walls(scenery),
        extras=_extras_of(board, draft, scenery, graphs.values()),
        named_ghosts=[name for name in board.features.ghosts if name in board.attributes.ghost_starts],
        one_way=[(nodes[start], nodes[end]) for start, end in one_way],
        facts={topic: list(lines) for topic, lines in facts.items()},
    )


def _all_but_walls(scenery: Scenery) -> dict[Tile, list[Piece]]:
    found: dict[Tile, list[Piece]] = {}
    for tile, pieces in scenery.pieces.items():
        for piece in pieces:
            if not isinstance(piece, Wall):
                found.setdefault(tile, []).append(piece)
    return found


def _outline_of(described: BoardDescription) -> BoardDescription:
    counts_pellets = any(gate.pellets_left is not None for gate in described.gates)
    return replace(
        described,
        floor=(),
        home=None,
        bridges=(),
        pellets=described.pellets if counts_pellets else (),
        graphs=tuple(_round_of(described.graphs[ghost.graph], ghost.patrol) for ghost in described.ghosts),
        ghosts=tuple(replace(ghost, graph=index) for index, ghost in enumerate(described.ghosts)),
    )


def _extras_of(board: Board, draft: Draft, scenery: Scenery, graphs: Iterable[GraphView]) -> Extras:
    mouths = {tile_at(edge.x, edge.y) for graph in graphs for edge in graph.special.all_open.portals}
    near_mouths = {tile for mouth in mouths for tile in Box(*mouth, *mouth).grown(1).tiles()}
    home = set(board.home.block.tiles()) if board.home and draft.home else set()
    drawn = set(draft.floor) if draft.fills_paths else draft.pellets
    # Paths fill with pellets only as far as Pac-Man can go. Until he has a start, they all count.
    pellets = drawn if draft.fills_paths and not board.start else board.pellets
    return Extras(
        floor=grid_of(scenery.floor - draft.floor.keys() - home),
        wall_gaps=grid_of(near_mouths - scenery.walls - scenery.floor),
        pellets=grid_of(pellets - drawn),
        missing_pellets=grid_of(drawn - pellets),
        power_pellets=grid_of(board.power_pellets - draft.power_pellets),
    )


def _graph_views(board: Board) -> dict[tuple[str, bool], GraphView]:
    @cache  # since most entities share their graphs
    def view(graph: Graph, gate_edges: tuple[tuple[Edge, ...], ...] = ()) -> GraphView:
        return _graph_view(board.layout, GatedGraph(graph, gate_edges))

    graphs = {}
    for name, gated in ((PACMAN, board.pacman_gated), *((name, ghost.gated) for name, ghost in board.ghosts.items())):
        graphs[name, False] = view(gated.all_open, tuple(map(tuple, gated.gate_edges)))
        graphs[name, True] = view(board.ghosts[name].homeward) if name in board.ghosts else graphs[name, False]
    return graphs


def _graph_view(layout: Layout, gated: GatedGraph) -> GraphView:
    graph, in_gates = gated.all_open, set(chain(*gated.gate_edges))
    ways = {(edge.source, edge.target) for edge in graph.edges() if not edge.portal and edge not in in_gates}
    plain, replaced = set(), []
    for first, second, _ in layout.links:
        if (first, second) in ways and (second, first) in ways:
            plain |= {(first, second), (second, first)}
        else:
            replaced.append((layout.nodes[first], layout.nodes[second]))
    edges = [edge for edge in graph.edges() if edge.portal or (edge.source, edge.target) not in plain]
    nodes = {node for edge in (*edges, *graph.hidden) for node in (edge.source, edge.target)}
    nodes |= graph.exits.keys() - layout.nodes.keys()
    kept = set(edges)
    exits = {node: tuple(edge for edge in graph.exits[node] if edge in kept) for node in nodes}
    special = Graph({node: graph.positions[node] for node in nodes}, exits, graph.hidden)
    return GraphView(GatedGraph(special, gated.gate_edges), replaced)


def _round_of(graph: GraphDescription, patrol: tuple[Position, ...]) -> GraphDescription:
    stops = set(patrol)
    positions = {node: position for node, position in graph.positions.items() if position in stops} if stops else {}
    exits = {node: tuple(edge for edge in graph.exits.get(node, ()) if edge.target in positions) for node in positions}
    return GraphDescription(positions, exits, ())

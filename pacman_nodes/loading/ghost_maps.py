"""Making each ghost's map: his two graphs, his places in the home, and his ways in and out."""

from __future__ import annotations

from collections.abc import Mapping

from pacman_nodes.features.gate import GatedWays
from pacman_nodes.files.problems import LevelError
from pacman_nodes.loading.freeze import Freezer
from pacman_nodes.loading.hooks import run_hook
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import CENTRE, GhostMap
from pacman_nodes.maze.geometry import DOWN, LEFT, UP
from pacman_nodes.maze.ghosts import GhostBehaviour
from pacman_nodes.maze.graph import Edge, GatedGraph, Graph, Routes, reachable, routes_to
from pacman_nodes.maze.nodes import Node


class GhostMapper:
    """Ghosts whose graphs are alike share what is worked out from them."""

    def __init__(self, freezer: Freezer) -> None:
        self._freezer = freezer
        self._roaming_areas: list[GatedGraph] = []
        self._ways_home: dict[tuple[Graph, int], Routes] = {}

    def map_of(self, level: LevelNodes, gate_ways: GatedWays) -> GhostMap:
        attributes = level._load_state.attributes
        spec = attributes.ghost_specs[level.entity]
        roaming, homeward = self._graphs(level)
        gated = gate_ways.gated(roaming)
        door, revive_node, own_nodes = _places(level)
        start = door if spec.home_place == "entrance" else revive_node
        return GhostMap(
            spec=spec,
            behaviour=attributes.ghost_behaviours.get(spec.name, GhostBehaviour()),
            gated=gated,
            homeward=homeward,
            gated_area=self._roaming_area(gated, door),
            start=roaming.standing(start, LEFT if start == door else UP if own_nodes else DOWN),
            revive_node=revive_node,
            door=door,
            own_nodes=frozenset(own_nodes),
            way_home=self._way_home(homeward, revive_node),
            way_out=_way_out(roaming, revive_node, door),
            corner=attributes.scatter_targets[spec.name],
        )

    def _graphs(self, level: LevelNodes) -> tuple[Graph, Graph]:
        roaming = self._freezer.freeze(level.node_dict, level._node_wiring.arrivals)
        run_hook(level, "send_back_home")
        homeward = self._freezer.freeze(level.node_dict, level._node_wiring.arrivals)
        if not _same_links(roaming, homeward):
            message = "send_back_home may only hide and show; add, link and unlink in set_home_nodes"
            raise LevelError([level._load_state.source.problem("send_back_home", message)])
        return roaming, homeward

    def _roaming_area(self, gated: GatedGraph, door: int) -> GatedGraph:
        area = gated.all_open.only(reachable(gated.all_open, [door]))
        gate_edges = [tuple(edge for edge in edges if edge.source in area.exits) for edges in gated.gate_edges]
        for known in self._roaming_areas:
            if known.all_open.exits == area.exits and known.gate_edges == gate_edges:
                return known
        self._roaming_areas.append(GatedGraph(area, gate_edges))
        return self._roaming_areas[-1]

    def _way_home(self, homeward: Graph, revive_node: int) -> Routes:
        if (homeward, revive_node) not in self._ways_home:
            self._ways_home[homeward, revive_node] = routes_to(homeward, revive_node)
        return self._ways_home[homeward, revive_node]


def _places(level: LevelNodes) -> tuple[int, int, list[int]]:
    """Return where a ghost counts as out, where he revives, and what he bounces between."""
    state = level._load_state
    if level.entity in state.attributes.ghost_starts:
        start = state.attributes.ghost_starts[level.entity]
        return start, start, []
    if not isinstance(level.entrance, Node):
        message = "set_home_nodes must set self.entrance to a node; call super().set_home_nodes()"
        raise LevelError([] if state.problems else [state.source.problem("set_home_nodes", message)])
    door = level.entrance.number
    if state.own_nodes:
        return door, state.own_nodes[0], state.own_nodes
    if CENTRE in level.node_dict:
        return door, CENTRE, []
    return door, level.entrance.neighbors.get(DOWN, level.entrance).number, []


def _way_out(roaming: Graph, revive_node: int, door: int) -> Mapping[int, Edge]:
    """Return the next edge toward the door from each node inside the home."""
    inside = Graph(roaming.positions, {**roaming.exits, door: ()})
    nodes = reachable(inside, [revive_node])
    return routes_to(inside.only(nodes), door).next_edge if door in nodes else {}


def _same_links(one: Graph, other: Graph) -> bool:
    """Tell whether two graphs differ only in what is hidden."""
    if one.positions != other.positions:
        return False
    changed = [node for node, edges in one.exits.items() if edges != other.exits[node]]
    links = [{*graph.hidden, *(edge for node in changed for edge in graph.exits[node])} for graph in (one, other)]
    return links[0] == links[1]

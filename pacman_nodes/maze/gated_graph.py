"""One entity's graph for each state of a level's gates."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pacman_nodes.maze.graph import Edge, Graph

# Twelve gates have 4096 states, and a game meets few of them.
_MOST_KEPT = 32


class GatedGraph:
    """The edges that each gate hides are found at load, so a state's graph is the table with a few rows swapped."""

    def __init__(self, graph: Graph, gate_edges: Sequence[Collection[Edge]] = ()) -> None:
        self.all_open = graph
        self.gate_edges = gate_edges  # for each gate; empty for one that does not stop this entity
        self._stopping = sum(1 << index for index, edges in enumerate(gate_edges) if edges)
        self._graphs: dict[int, Graph] = {}

    def graph(self, open_gates: int) -> Graph:
        """`open_gates` has a bit for each gate."""
        shut = self._stopping & ~open_gates
        if not shut:
            return self.all_open
        graph = self._graphs.pop(shut, None) or self._with_shut(shut)
        self._graphs[shut] = graph  # last, so that the first is the one that was used longest ago
        if len(self._graphs) > _MOST_KEPT:
            del self._graphs[next(iter(self._graphs))]
        return graph

    def _with_shut(self, shut: int) -> Graph:
        whole = self.all_open
        hidden = dict.fromkeys(
            edge for index, edges in enumerate(self.gate_edges) if shut >> index & 1 for edge in edges
        )
        exits = dict(whole.exits)
        for edge in hidden:
            exits[edge.source] = tuple([other for other in exits[edge.source] if other is not edge])
        return Graph(whole.positions, exits, (*whole.hidden, *hidden), whole)

    def __reduce__(self) -> tuple[object, ...]:
        return GatedGraph, (self.all_open, self.gate_edges)

"""One entity's graph for each state of a level's gates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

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
        exits, hidden = dict(whole.exits), whole.hidden
        for bit, edges, rows in self._gates:
            if shut & bit:
                exits.update(rows)
                hidden += edges
        for node, gates in self._shared_nodes:
            if (shut & gates).bit_count() > 1:
                exits[node] = _without(whole.exits[node], hidden)
        return Graph(whole.positions, exits, tuple(dict.fromkeys(hidden)), whole)

    @cached_property
    def _gates(self) -> list[tuple[int, tuple[Edge, ...], dict[int, tuple[Edge, ...]]]]:
        """Each one's bit, its edges, and the rows of the table that differ while it alone is shut."""
        exits = self.all_open.exits
        return [
            (1 << index, tuple(edges), {edge.source: _without(exits[edge.source], edges) for edge in edges})
            for index, edges in enumerate(self.gate_edges)
        ]

    @cached_property
    def _shared_nodes(self) -> list[tuple[int, int]]:
        """Those at which several gates begin, each with the bits of these."""
        gates_at: Counter[int] = Counter()
        for bit, _, rows in self._gates:
            gates_at.update(dict.fromkeys(rows, bit))
        return [(node, gates) for node, gates in gates_at.items() if gates.bit_count() > 1]

    def __reduce__(self) -> tuple[object, ...]:
        return GatedGraph, (self.all_open, self.gate_edges)


def _without(edges: tuple[Edge, ...], hidden: Collection[Edge]) -> tuple[Edge, ...]:
    return tuple([edge for edge in edges if edge not in hidden])

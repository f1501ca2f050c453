"""The two clicks that place a gate: one on its edge, and one where its key or switch is to lie."""

from __future__ import annotations

from pacman_nodes.maze.geometry import Position
from pacman_nodes.workshop.draft_features import TileEdge
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.feature_edit import OPENER_NOUNS, Opener, edge_at, gate_on
from pacman_nodes.workshop.floor import nearest_tile


class GateTool:
    """The `positions` of a click are its own and, with a mirror, its image's."""

    def __init__(self) -> None:
        self.first_click: list[Position] = []
        self.edges: list[TileEdge] = []  # those that it chose
        self.gate: str | None = None  # that it chose, if they have one already

    def hint(self, opener: Opener) -> str:
        noun = OPENER_NOUNS[opener]
        if self.gate:
            return f"Click where one more {noun} of {self.gate} is to lie. Esc cancels."
        return f"Now click where its {noun} is to lie, or on a {noun} that is there. Esc cancels."

    def cancel(self) -> None:
        self.first_click, self.edges, self.gate = [], [], None

    def click(self, edit: Edit, positions: list[Position], opener: Opener, apart: bool) -> None:
        # The edges are looked up again, since the maze may have changed between the clicks.
        draft, first_click = edit.draft, self.first_click
        edges = list(dict.fromkeys(filter(None, (edge_at(draft, position) for position in first_click or positions))))
        gate = gate_on(draft, edges[0]) if edges else None
        edges = edges[:1] if gate else [edge for edge in edges if not gate_on(draft, edge)]
        tile = nearest_tile(positions[0])
        if not edges:
            self.cancel()
            edit.messages.append("Click the corridor that the gate is to shut.")
        elif gate and not getattr(draft.gates[gate], opener):
            self.cancel()
            edit.messages.append(f"{gate} is here already, and no {OPENER_NOUNS[opener]} works it.")
        elif not first_click:
            self.first_click, self.edges, self.gate = positions, edges, gate
        else:
            if gate:
                edit.features.add_opener(gate, opener, tile)
            else:
                edit.features.add_gate(edges, opener, tile, apart)
            if not edit.messages:  # after a slip, he need not choose the edge again
                self.cancel()

    def remove(self, edit: Edit, positions: list[Position]) -> None:
        """Take away the key or switch that is clicked, or else the gate's edge."""
        if self.first_click:
            self.cancel()
        elif not edit.features.remove_opener(nearest_tile(positions[0])):
            for edge in filter(None, (edge_at(edit.draft, position) for position in positions)):
                edit.features.remove_gate_edge(edge)

"""The grid observation: for each kind of thing a plane of tiles, with 1 where there is one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from pacman_nodes.events import Event, GateChanged, KeyTaken, PelletEaten, PowerPelletEaten
from pacman_nodes.features.gate import GateEdge, gates_of, switches_of
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import things_of
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement
from pacman_nodes.game.world import FRUIT, Driver
from pacman_nodes.loading.description import describe
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DIRECTIONS, HALF_TILE, TILE, Box, Position, tile_at
from pacman_nodes.maze.graph import units
from pacman_nodes.maze.modes import FLEE, FREIGHT
from pacman_nodes.maze.nodes import PACMAN

PLANES = (
    "wall",
    "pellet",
    "power_pellet",
    "pacman",
    "ghost",
    "blue_ghost",
    "eaten_ghost",
    "sleeping_ghost",
    "facing_up",
    "facing_left",
    "facing_down",
    "facing_right",
    "fruit",
    "portal",
    "bridge",
    "shut_gate",
    "open_gate",
    "ghost_gate",
    "key",
    "switch",
    "exit",
)


class Planes:
    """What seldom changes is kept drawn, in plain bytes: numpy is slow to set single cells."""

    def __init__(self, board: Board) -> None:
        described, text = describe(board), board.layout.grid
        # A level's hooks may put nodes outside its text.
        nodes = [tile_at(*units(node)) for graph in described.graphs for node in graph.positions.values()]
        box = Box.around([(0, 0), (text.width - 1, text.height - 1), *nodes])
        planes = (*PLANES, *(f"thing {thing.name}" for thing in things_of(board)))
        self.shape = len(planes), box.height, box.width
        self._box = box
        self._width, self._area = box.width, box.width * box.height
        origin = -box.top * box.width - box.left
        self._origins = {name: origin + index * self._area for index, name in enumerate(planes)}  # of tile (0, 0)
        self._facing_origins = {way: self._origins[f"facing_{way.word}"] for way in DIRECTIONS}
        self._gates = {
            gate.name: (PACMAN in gate.stops, [tile for edge in gate.edges for tile in _gate_tiles(edge)])
            for gate in described.gates
        }
        self._cells = bytearray(len(planes) * self._area)
        self._draw_maze(board)
        self._cells_at_first = bytes(self._cells)

    def restart(self, game: Game) -> None:
        """Begin to follow a new game on this board."""
        self._cells = bytearray(self._cells_at_first)
        self._draw_gates_and_keys(game)

    def follow(self, game: Game, happened: Iterable[Event]) -> None:
        for event in happened:
            if isinstance(event, PelletEaten):
                self._cells[self._index("pellet", event.position)] = 0
            elif isinstance(event, PowerPelletEaten):
                self._cells[self._index("power_pellet", event.position)] = 0
            elif isinstance(event, (GateChanged, KeyTaken)):
                self._draw_gates_and_keys(game)

    def observe(self, game: Game) -> NDArray[np.uint8]:
        """Return a new array. This runs at every step, so it reads the world without the views."""
        world, cells, origins, width = world_of(game), self._cells.copy(), self._origins, self._width
        for actor in (world.pacman, *world.ghosts):
            body = actor.body
            edge, offset = body.edge, body.offset
            if not edge.portal:
                facing = edge.direction
                x, y = edge.x + facing.dx * offset, edge.y + facing.dy * offset
            elif 2 * offset <= edge.length:  # a crossing is off the grid, so he shows at its nearer mouth
                x, y, facing = edge.x, edge.y, edge.direction
            else:
                x, y, facing = edge.end_x, edge.end_y, edge.arrival
            cycle: ModeCycle | None = actor.parts.get(ModeCycle)  # type: ignore[assignment]
            if cycle is None:
                plane = "pacman"
            elif cycle.mode is FREIGHT:
                plane = "blue_ghost"
            elif cycle.mode is FLEE:
                plane = "eaten_ghost"
            else:
                movement: GhostMovement = actor.parts[Driver]  # type: ignore[assignment]
                plane = "sleeping_ghost" if movement.task is SLEEPING else "ghost"
            tile = (y + HALF_TILE) // TILE * width + (x + HALF_TILE) // TILE
            cells[origins[plane] + tile] = cells[self._facing_origins[facing] + tile] = 1
        if FRUIT in world.manager.entities:
            cells[self._index("fruit", world.manager.entities[FRUIT].body.position)] = 1
        for name, copies in game.things.items() if world.is_scripted else ():
            for copy in copies:
                index = self._index(f"thing {name}", copy.position)
                if not copy.hidden and self._box.holds(copy.position):
                    cells[index] = 1
        return np.ndarray(self.shape, np.uint8, cells)

    def _draw_maze(self, board: Board) -> None:
        graph = board.pacman
        self._fill("wall", 1)
        self._draw("wall", [tile for edge in graph.edges() for tile in edge.tiles()], 0)
        self._draw("wall", [graph.positions[edge.target] for edge in graph.edges()], 0)
        self._draw("pellet", board.pellets)
        self._draw("power_pellet", board.power_pellets)
        self._draw("portal", [graph.positions[edge.source] for edge in graph.edges() if edge.portal])
        self._draw("bridge", board.bridges)
        self._draw("switch", switches_of(gates_of(board)))
        self._draw("exit", goal_of(board).places())

    def _draw_gates_and_keys(self, game: Game) -> None:
        for plane in ("shut_gate", "open_gate", "ghost_gate", "key"):
            self._fill(plane, 0)
        for name, is_open in game.gates.items():
            stops_pacman, tiles = self._gates[name]
            if is_open:
                self._draw("open_gate", tiles)
            else:
                self._draw("shut_gate" if stops_pacman else "ghost_gate", tiles)
        self._draw("key", game.keys)

    def _fill(self, plane: str, value: int) -> None:
        start = PLANES.index(plane) * self._area
        self._cells[start : start + self._area] = bytes([value]) * self._area

    def _draw(self, plane: str, positions: Iterable[Position], value: int = 1) -> None:
        for position in positions:
            self._cells[self._index(plane, position)] = value

    def _index(self, plane: str, position: Position) -> int:
        return self._origins[plane] + floor(position[1] + 0.5) * self._width + floor(position[0] + 0.5)


def _gate_tiles(edge: GateEdge) -> Sequence[Position]:
    """Return the tiles between its two nodes or, if there are none, the nodes."""
    (left, top), (right, bottom) = sorted(edge.ends)
    path = Box(ceil(left), ceil(top), floor(right), floor(bottom)).tiles()
    between = [tile for tile in path if tile not in edge.ends]
    return edge.ends if edge.portal or not between else between

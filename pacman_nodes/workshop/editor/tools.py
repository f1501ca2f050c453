"""The drawing tools: what a drag or a click with each of them does to a document."""

from __future__ import annotations

from enum import Enum

from pacman_nodes.maze.geometry import Box, Position, Tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.feature_edit import Opener
from pacman_nodes.workshop.editor.gate_tool import GateTool


class Tool(Enum):
    CORRIDOR = "Corridor", "Drag to carve, or right-drag to erase. Hold Shift for a straight line."
    ERASE = "Erase", "Drag to turn corridors back into wall."
    PELLETS = "Pellets", "Drag to paint pellets, or right-drag to take them away."
    POWER = "Power pellets", "Click to place one, or right-click to take it away."
    PACMAN = "Pac-Man", "Click a tile, or between two, to start him there."
    HOME = "Home", "Click the corridor above its door. Right-click takes the home away."
    PORTAL = "Portal", "Click one end, then the other. Right-click an end to remove the pair."
    ONE_WAY = "One-way", "Click a corridor to make it one-way for ghosts, and again to turn it round."
    GHOST = "Ghost start", "Click to start the ghost on view there, and not in the home. Right-click undoes that."
    KEY = "Gate and key", "Click the corridor that the gate is to shut. Right-click removes a gate or a key."
    SWITCH = "Gate and switch", "Click the corridor that the gate is to shut. Right-click removes a gate or a switch."
    BRIDGE = "Bridge", "Click where two corridors cross. Right-click makes it a junction again."
    NEW_GHOST = "New ghost", "Click a corridor, or the home, to add a ghost. Right-click removes him."
    EXIT = "Exit", "Click the tile on which the level ends. Right-click takes the exit away."

    def __init__(self, label: str, hint: str) -> None:
        self.label = label
        self.hint = hint

    @property
    def drags(self) -> bool:
        return self in (Tool.CORRIDOR, Tool.ERASE, Tool.PELLETS, Tool.POWER)


OPENERS: dict[Tool, Opener] = {Tool.KEY: "keys", Tool.SWITCH: "switches"}


class Toolbox:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = Tool.CORRIDOR
        self.mirror_sum: int | None = None  # a column and its mirror image add up to this
        self.stroke: list[Tile] = []
        self.removing = False
        self.first_mouth: Tile | None = None
        self.gate_tool = GateTool()

    @property
    def hint(self) -> str:
        return self.gate_tool.hint(OPENERS[self.tool]) if self.gate_tool.edges else self.tool.hint

    def choose(self, tool: Tool) -> None:
        self.tool, self.stroke = tool, []
        self.cancel_first_click()

    def cancel_first_click(self) -> bool:
        """Returns whether a tool was waiting for its second."""
        was_waiting = bool(self.first_mouth or self.gate_tool.edges)
        self.first_mouth = None
        self.gate_tool.cancel()
        return was_waiting

    def toggle_mirror(self) -> None:
        """The axis is the middle of the grid or of the paths, whichever the maze is more nearly mirrored in."""
        draft = self.document.draft
        bounds = Box.around(draft.floor or [(0, 0)])

        def matches(total: int) -> int:
            return sum((total - col, row) in draft.floor for col, row in draft.floor)

        self.mirror_sum = (
            max((draft.width - 1, bounds.left + bounds.right), key=matches) if self.mirror_sum is None else None
        )

    def with_mirror(self, tiles: list[Tile]) -> list[Tile]:
        total = self.mirror_sum
        if total is None:
            return tiles
        # The grid cannot grow to the left, so a tile whose image would lie there is left out too.
        within = [(col, row) for col, row in tiles if 0 <= col <= total]
        return [*within, *((total - col, row) for col, row in within)]

    def press(
        self, position: Position, removing: bool = False, ghost: str | None = None, shift: bool = False
    ) -> list[str]:
        """Begin a stroke, or use a tool that needs one click. Returns messages for the user."""
        tile = round(position[0]), round(position[1])
        self.removing = removing
        if self.tool.drags:
            self.stroke = [tile]
            return []
        return self.document.edit(lambda edit: self._click(edit, position, tile, ghost, shift))

    def drag(self, tile: Tile, straight: bool = False) -> bool:
        """Returns whether the stroke has changed."""
        if not self.stroke:
            return False
        before, start = list(self.stroke), self.stroke[0]
        if straight:
            across = abs(tile[0] - start[0]) >= abs(tile[1] - start[1])
            self.stroke = [start, *_line_between(start, (tile[0], start[1]) if across else (start[0], tile[1]))]
            return self.stroke != before
        for further in _line_between(self.stroke[-1], tile):
            # Going back over the last tile takes it off again, which fixes a slip of the hand.
            if len(self.stroke) > 1 and further == self.stroke[-2]:
                self.stroke.pop()
            else:
                self.stroke.append(further)
        return self.stroke != before

    def release(self) -> list[str]:
        messages = self.document.edit(self.apply_stroke) if self.stroke else []
        self.stroke = []
        return messages

    def apply_stroke(self, edit: Edit) -> None:
        tiles = self.with_mirror(self.stroke)
        if self.tool is Tool.CORRIDOR and not self.removing:
            edit.carve(tiles)
        elif self.tool in (Tool.CORRIDOR, Tool.ERASE):
            edit.erase(tiles)
        elif self.removing:
            edit.clear_pellets(tiles)
        else:
            edit.paint_pellets(tiles, power=self.tool is Tool.POWER)

    def _click(self, edit: Edit, position: Position, tile: Tile, ghost: str | None, shift: bool) -> None:
        match self.tool, self.removing:
            case Tool.PACMAN, False:
                edit.place_pacman(position)
            case Tool.HOME, False:
                edit.place_home(position)
            case Tool.HOME, True:
                edit.remove_home()
            case Tool.PORTAL, False:
                self._portal(edit, tile)
            case Tool.PORTAL, True:
                self.first_mouth = None
                edit.remove_portals(tile)
            case Tool.ONE_WAY, _:
                self._one_way(edit, position)
            case Tool.GHOST, False:
                without_start = (name for name in CLASSIC_GHOSTS if name not in edit.draft.ghost_starts)
                if name := ghost or next(without_start, None):
                    edit.place_ghost(name, tile)
                else:
                    edit.messages.append("Every ghost has a start. Show a ghost's nodes to move him.")
            case Tool.GHOST, True:
                edit.remove_ghosts(tile)
            case _:
                self._click_for_feature(edit, position, tile, ghost, shift)

    def _click_for_feature(self, edit: Edit, position: Position, tile: Tile, ghost: str | None, shift: bool) -> None:
        positions = [position] if self.mirror_sum is None else [position, (self.mirror_sum - position[0], position[1])]
        match self.tool, self.removing:
            case Tool.KEY | Tool.SWITCH, False:
                self.gate_tool.click(edit, positions, OPENERS[self.tool], apart=shift)
            case Tool.KEY | Tool.SWITCH, True:
                self.gate_tool.remove(edit, positions)
            case Tool.BRIDGE, False:
                edit.add_bridges(self.with_mirror([tile]))
            case Tool.BRIDGE, True:
                edit.remove_bridges(self.with_mirror([tile]))
            case Tool.NEW_GHOST, False:
                edit.features.add_ghost(tile)
            case Tool.NEW_GHOST, True:
                edit.features.remove_ghost(tile, ghost)
            case Tool.EXIT, False:
                edit.features.place_exit(tile)
            case Tool.EXIT, True:
                edit.features.remove_exit()

    def _portal(self, edit: Edit, tile: Tile) -> None:
        first, self.first_mouth = self.first_mouth, None
        twin = [tile, *self.with_mirror([tile])][-1]
        if first:
            edit.add_portal(first, tile)
        elif twin != tile and twin in edit.draft.floor:
            edit.add_portal(tile, twin)
        elif tile in edit.draft.floor:
            self.first_mouth = tile
        else:
            edit.messages.append("Click a corridor, best at its end.")

    def _one_way(self, edit: Edit, position: Position) -> None:
        pair = None
        if self.removing:
            edit.set_one_way(position, None)
        else:
            pair = edit.turn_one_way(position)
        if (total := self.mirror_sum) is None:
            return
        twin = total - position[0], position[1]
        if edit.draft.floor.edge_near(twin) != edit.draft.floor.edge_near(position):
            if pair:
                (start_col, start_row), (end_col, end_row) = pair
                pair = (total - start_col, start_row), (total - end_col, end_row)
            edit.set_one_way(twin, pair)


def _line_between(start: Tile, end: Tile) -> list[Tile]:
    """The tiles after `start` up to `end`, each beside the last, so that a fast drag leaves no gaps."""
    cols, rows = _after(start[0], end[0]), _after(start[1], end[1])
    if len(cols) >= len(rows):
        return [(col, start[1]) for col in cols] + [(end[0], row) for row in rows]
    return [(start[0], row) for row in rows] + [(col, end[1]) for col in cols]


def _after(start: int, end: int) -> range:
    return range(start + 1, end + 1) if end >= start else range(start - 1, end - 1, -1)

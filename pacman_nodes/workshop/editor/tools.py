"""The drawing tools and their two mirrors: what a drag or a click with each does to a document."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum

from pacman_nodes.maze.geometry import Position, Tile, nearest_tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import EXIT, TileEdge
from pacman_nodes.workshop.editor.attribute_edit import AttributeEdit
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit, add_bridges, remove_bridges
from pacman_nodes.workshop.editor.feature_tools import (
    GateTool,
    Opener,
    add_ghost,
    add_thing,
    remove_ghost,
    remove_thing,
    turn_pacmans_way,
)
from pacman_nodes.workshop.editor.selection import BoxDrag, Clipboard, Selection, begin_drag
from pacman_nodes.workshop.editor.shift import Place

LEFT_RIGHT, TOP_BOTTOM = AXES = 0, 1  # each is the coordinate that its mirror changes


class Mirrors:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._lines: dict[int, float] = {}  # without the draft's shift, so that they move with the maze

    def line(self, axis: int) -> float | None:
        """Return the column or the row that a mirror lies on, in halves, or None if it is off."""
        return self._lines[axis] + self.document.draft.shift[axis] if axis in self._lines else None

    def place(self, axis: int, line: float) -> None:
        draft = self.document.draft
        last = (draft.width, draft.height)[axis] - 1
        self._lines[axis] = max(0, min(round(2 * line) / 2, last)) - draft.shift[axis]

    def toggle(self, axis: int) -> None:
        """It begins in the middle of the grid or of the paths, whichever the maze is more nearly mirrored in."""
        if self._lines.pop(axis, None) is not None:
            return
        draft = self.document.draft
        total = (draft.width, draft.height)[axis] - 1
        along = [tile[axis] for tile in draft.floor]
        if along and (of_paths := min(along) + max(along)) != total:

            def matches(total: int) -> int:
                return sum(tile in draft.floor for tile in _reflected(draft.numbers, axis, total))

            # A stroke or two are symmetric by chance, so the paths count only once they span most of the grid.
            if 2 * (max(along) - min(along)) > total:
                total = max((total, of_paths), key=matches)
        self.place(axis, total / 2)

    def images(self, place: Place) -> list[Place]:
        """Return the place itself, and then its images; always as many, even where they coincide."""
        return self._with_images([place])

    def repeated(self, tiles: Iterable[Tile]) -> list[Tile]:
        """Drawing does not grow the grid to the left or up, so a tile whose image would lie there is left out."""
        within = list(tiles)
        for axis, total in self._totals():
            within = [tile for tile in within if 0 <= tile[axis] <= total]
        return self._with_images(within)

    def _with_images(self, places: list[Place]) -> list[Place]:
        for axis, total in self._totals():
            places = places + _reflected(places, axis, total)
        return places

    def _totals(self) -> list[tuple[int, int]]:
        """Return, for each mirror, what a coordinate and its image add up to."""
        return [(axis, round(2 * line)) for axis in AXES if (line := self.line(axis)) is not None]


def _reflected(places: Iterable[Place], axis: int, total: int) -> list[Place]:
    if axis == LEFT_RIGHT:
        return [(total - col, row) for col, row in places]
    return [(col, total - row) for col, row in places]


class Tool(Enum):
    CORRIDOR = "Corridor", "Drag to carve, or right-drag to erase. Hold Shift for a straight line."
    ERASE = "Erase", "Drag to turn corridors back into wall."
    PELLETS = "Pellets", "Drag to paint pellets, or right-drag to take them away."
    POWER = "Power pellets", "Click to place one, or right-click to take it away."
    PACMAN = "Pac-Man", "Click a tile, or between two, to start him there."
    HOME = "Home", "Click the corridor above its door. Right-click takes the home away."
    PORTAL = "Portal", "Click one end, then the other. Right-click an end to remove the pair."
    ONE_WAY = (
        "One-way",
        "Click a corridor to make it one-way for ghosts, and again to turn it. With Shift: for Pac-Man.",
    )
    GHOST = "Ghost start", "Click to start the ghost on view there, and not in the home. Right-click undoes that."
    KEY = "Gate and key", "Click the corridor that the gate is to shut. Right-click removes a gate or a key."
    SWITCH = "Gate and switch", "Click the corridor that the gate is to shut. Right-click removes a gate or a switch."
    BRIDGE = "Bridge", "Click where two corridors cross. Right-click makes it a junction again."
    NEW_GHOST = "New ghost", "Click a corridor, or the home, to add a ghost. Right-click removes him."
    EXIT = "Exit", "Click the tile on which the level ends. Right-click takes the exit away."
    THING = "Thing", "Click a path for one more of the last thing, or with Shift for a new kind. Right-click removes."
    SELECT = "Select", "Drag to select a block, and drag the block to move it. The arrows move it too."
    RESIZE = "Resize", "Drag a side or a corner of the grid to grow it or to crop it."

    def __init__(self, label: str, hint: str) -> None:
        self.label = label
        self.hint = hint

    @property
    def drags(self) -> bool:
        return self in (Tool.CORRIDOR, Tool.ERASE, Tool.PELLETS, Tool.POWER)


OPENERS: dict[Tool, Opener] = {Tool.KEY: "keys", Tool.SWITCH: "switches"}


class Toolbox:
    def __init__(self, document: Document, clipboard: Clipboard | None = None) -> None:
        self.document = document
        self.tool = Tool.CORRIDOR
        self.mirrors = Mirrors(document)
        self.selection = Selection(document, clipboard or Clipboard())
        self.box_drag: BoxDrag | None = None
        self.stroke: list[Tile] = []
        self.removing = False
        self.first_mouth: Tile | None = None
        self.gate_tool = GateTool()
        self.thing: str | None = None  # This was the last to be placed or clicked.
        self.carried: list[Tile] = []  # A key, switch, exit or thing is being dragged from the first to the last.
        self._put_off: Callable[[Edit], None] = lambda edit: None  # This is the click, if it is not dragged after all.

    @property
    def is_dragging(self) -> bool:
        return bool(self.stroke or self.box_drag or self.carried)

    @property
    def hint(self) -> str:
        return self.gate_tool.hint(OPENERS[self.tool]) if self.gate_tool.edges else self.tool.hint

    def choose(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool
        if tool is not Tool.SELECT:
            self.selection.select(None)

    def cancel(self) -> bool:
        """Give up a drag, or a first click that waits for its second. It returns whether there was one."""
        has_begun = bool(self.is_dragging or self.first_mouth or self.gate_tool.edges)
        self.stroke, self.box_drag, self.first_mouth = [], None, None
        self.carried = []
        self.gate_tool.cancel()
        return has_begun

    def press(
        self, position: Position, removing: bool = False, ghost: str | None = None, shift: bool = False
    ) -> list[str]:
        """Begin a stroke, or use a tool that needs one click. It returns messages for the user."""
        self.removing = removing
        if self.tool.drags:
            self.stroke = [nearest_tile(position)]
            return []
        if self.tool in (Tool.SELECT, Tool.RESIZE):
            if removing:
                self.selection.select(None)
            else:
                self.box_drag = begin_drag(self.selection, position, resizing=self.tool is Tool.RESIZE)
            return []
        if removing:
            return self.document.edit(lambda edit: self._right_click(edit, position, ghost))
        self._put_off, tile = lambda edit: self._click(edit, position, ghost, shift), nearest_tile(position)
        can_carry = self.tool in (*OPENERS, Tool.EXIT, Tool.THING) and not self.gate_tool.edges
        if can_carry and tile in self.document.draft.feature_spots():
            self.carried = [tile]
            return []
        return self.document.edit(self._put_off)

    def drag(self, tile: Tile, straight: bool = False) -> None:
        if self.box_drag:
            self.box_drag.end = tile
        if self.carried:
            self.carried[1:] = [tile]
        if not self.stroke:
            return
        if straight:
            start = self.stroke[0]
            across = abs(tile[0] - start[0]) >= abs(tile[1] - start[1])
            self.stroke = [start, *_line_between(start, (tile[0], start[1]) if across else (start[0], tile[1]))]
            return
        for further in _line_between(self.stroke[-1], tile):
            # Going back over the last tile takes it off again, which fixes a slip of the hand.
            if len(self.stroke) > 1 and further == self.stroke[-2]:
                self.stroke.pop()
            else:
                self.stroke.append(further)

    def release(self) -> list[str]:
        if self.carried:
            start, end, self.carried = self.carried[0], self.carried[-1], []
            return self.document.edit(
                self._put_off if start == end else lambda edit: edit.features.move_spot(start, end)
            )
        if drag := self.box_drag:
            self.box_drag = None
            return drag.finish()
        messages = self.document.edit(self.apply_stroke) if self.stroke else []
        self.stroke = []
        return messages

    def apply_stroke(self, edit: Edit) -> None:
        tiles = self.mirrors.repeated(self.stroke)
        if self.tool is Tool.CORRIDOR and not self.removing:
            home = edit.draft.home
            if home and any(home.block.holds(tile) and tile not in edit.draft.floor for tile in tiles):
                edit.messages.append("A corridor cannot run through the home. Move the home first, or take it away.")
            else:
                edit.carve(tiles)
        elif self.tool in (Tool.CORRIDOR, Tool.ERASE):
            edit.erase(tiles)
        elif self.removing:
            edit.clear_pellets(tiles)
        else:
            edit.paint_pellets(tiles, power=self.tool is Tool.POWER)

    def _click(self, edit: Edit, position: Position, ghost: str | None, shift: bool) -> None:
        tile, attributes, features = nearest_tile(position), edit.attributes, edit.features
        match self.tool:
            case Tool.PACMAN:
                attributes.place_pacman(position)
            case Tool.HOME:
                attributes.place_home(position)
            case Tool.PORTAL:
                self._portal(edit, tile)
            case Tool.THING:
                self.thing = add_thing(edit, tile, None if shift else self.thing)
                for image in self.mirrors.repeated([tile])[1:] if not edit.messages else ():
                    add_thing(edit, image, self.thing)
            case Tool.ONE_WAY if shift:
                turn_pacmans_way(edit, position)
            case Tool.ONE_WAY:
                self._mirror_one_way(attributes, position, attributes.turn_one_way(position))
            case Tool.GHOST:
                without_start = (name for name in CLASSIC_GHOSTS if name not in edit.draft.ghost_starts)
                if name := ghost or next(without_start, None):
                    attributes.place_ghost(name, tile)
                else:
                    edit.messages.append("Every ghost has a start. Show a ghost's nodes to move him.")
            case Tool.KEY | Tool.SWITCH:
                self.gate_tool.click(edit, self.mirrors.images(position), OPENERS[self.tool], apart=shift)
            case Tool.BRIDGE:
                add_bridges(edit, self.mirrors.repeated([tile]))
            case Tool.NEW_GHOST:
                add_ghost(edit, tile)
            case Tool.EXIT:
                features.place_exit(tile)

    def _right_click(self, edit: Edit, position: Position, ghost: str | None) -> None:
        tile, attributes, features = nearest_tile(position), edit.attributes, edit.features
        match self.tool:
            case Tool.HOME:
                attributes.remove_home()
            case Tool.PORTAL:
                self.first_mouth = None
                attributes.remove_portals(tile)
            case Tool.THING:
                for image in self.mirrors.repeated([tile]):
                    remove_thing(edit, image)
            case Tool.ONE_WAY:
                turn_pacmans_way(edit, position, removing=True)
                attributes.set_one_way(position, None)
                self._mirror_one_way(attributes, position, None)
            case Tool.GHOST:
                attributes.remove_ghosts(tile)
            case Tool.KEY | Tool.SWITCH:
                self.gate_tool.remove(edit, self.mirrors.images(position))
            case Tool.BRIDGE:
                remove_bridges(edit, self.mirrors.repeated([tile]))
            case Tool.NEW_GHOST:
                remove_ghost(edit, tile, ghost)
            case Tool.EXIT if EXIT in edit.draft.features:
                features.change(EXIT, exit=None)

    def _portal(self, edit: Edit, tile: Tile) -> None:
        first, self.first_mouth = self.first_mouth, None
        twin = self._twin_mouth(tile)
        if first:
            edit.attributes.add_portal(first, tile)
        elif twin != tile and twin in edit.draft.floor:
            edit.attributes.add_portal(tile, twin)
        elif tile in edit.draft.floor:
            self.first_mouth = tile
        else:
            edit.messages.append("Click a corridor, best at its end.")

    def _mirror_one_way(self, attributes: AttributeEdit, position: Position, pair: TileEdge | None) -> None:
        """Give the images of an edge the way that it has just been given."""
        floor, images = attributes.draft.floor, self.mirrors.images
        done = {floor.edge_near(position)}
        for index, image in enumerate(images(position)):
            if (edge := floor.edge_near(image)) not in done:
                done.add(edge)
                attributes.set_one_way(image, pair and (images(pair[0])[index], images(pair[1])[index]))

    def _twin_mouth(self, tile: Tile) -> Tile:
        """Return the image that lies the way its corridor runs, when both mirrors are on."""
        images = self.mirrors.images(tile)
        if len(images) == 4:
            return images[1] if any(way.dx for way in self.document.draft.floor.ways_from(tile)) else images[2]
        return images[-1]


def _line_between(start: Tile, end: Tile) -> list[Tile]:
    """Return the tiles after `start` up to `end`, each beside the last, so that a fast drag leaves no gaps."""
    cols, rows = _after(start[0], end[0]), _after(start[1], end[1])
    if len(cols) >= len(rows):
        return [(col, start[1]) for col in cols] + [(end[0], row) for row in rows]
    return [(start[0], row) for row in rows] + [(col, end[1]) for col in cols]


def _after(start: int, end: int) -> range:
    return range(start + 1, end + 1) if end >= start else range(start - 1, end - 1, -1)

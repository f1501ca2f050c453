"""The middle of the design window: what is in view, what the mouse does there, and the guides for the hand."""

from __future__ import annotations

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, UP, Box, Position, Tile
from pacman_nodes.maze.graph import Graph
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.graph import arrow
from pacman_nodes.ui.art.lettering import width_of, write
from pacman_nodes.ui.art.painter import Camera, stamp
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, PORTALS, TEXT, YELLOW, mix
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.workshop.draft import Draft, TileEdge
from pacman_nodes.workshop.editor.attribute_edit import has_room, home_at
from pacman_nodes.workshop.editor.feature_tools import edge_at
from pacman_nodes.workshop.editor.selection import MoveDrag, ResizeDrag, sides_near
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between
from pacman_nodes.workshop.editor.tools import AXES, LEFT_RIGHT, OPENERS, Mirrors, Tool, Toolbox

_ZOOM = 1.25
_SMALLEST, _LARGEST_FITTED, _LARGEST = 2, 48, 64  # pixels to a tile; larger sprites take over a frame to make
MIRROR = PORTALS[3]
_FINE_LINE, _BOLD_LINE = (26, 28, 46), (44, 48, 76)  # no pixel on a line is darker than these
_BOLD_EVERY = 5
_CLOSEST_LINES = 6  # pixels
# On a maze with more tiles of path, or once it is longer, a stroke shows as an outline until the button is let go.
_LIVE_TILES, _LIVE_STROKE = 8000, 150


class Canvas:
    def __init__(self) -> None:
        self.area = Rect(0, 0, 1, 1)
        self.camera = Camera(16, 0, 0)
        self.fitted = True  # until the user zooms or pans, the whole maze is kept in view
        self.entity = PACMAN
        self.homeward = False
        self.numbers = True
        self.flipped_gates: frozenset[str] = frozenset()  # shown the other way than as the level begins
        self.grid = True
        self.tried_color: Color | None = None  # shown on the walls while it is being chosen
        self._shift = NO_SHIFT  # of the draft that the camera is set for

    def show_next_entity(self, view: BoardView | None) -> None:
        order = [PACMAN, *(view.ghosts if view else ())]
        self.entity = order[(order.index(self.entity) + 1) % len(order)] if self.entity in order else PACMAN

    def toggle_homeward(self, view: BoardView | None) -> None:
        self.homeward = not self.homeward
        if self.entity == PACMAN:
            self.show_next_entity(view)

    def open_gates(self, view: BoardView) -> int:
        flipped = sum(1 << index for index, gate in enumerate(view.board.gates) if gate.name in self.flipped_gates)
        return view.board.open_at_first ^ flipped

    def graph(self, view: BoardView) -> Graph:
        return view.graphs[self.entity if self.entity in view.ghosts else PACMAN, self.homeward].graph(
            self.open_gates(view)
        )

    @property
    def options(self) -> tuple[object, ...]:
        """Return all that its picture depends on."""
        overlays = self.entity, self.homeward, self.numbers, self.flipped_gates, self.grid
        return self.camera, self.area.size, self.tried_color, overlays

    def flip_gate(self, name: str) -> None:
        self.flipped_gates ^= {name}

    def position(self, pixel: tuple[int, int]) -> Position:
        return self.camera.position((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def tile(self, pixel: tuple[int, int]) -> Tile:
        return self.camera.tile((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def follow(self, draft: Draft) -> None:
        """Keep the maze still on the screen when its grid has grown or shrunk at the left or the top."""
        self.camera, self._shift = self.camera_for(draft), draft.shift

    def camera_for(self, draft: Draft) -> Camera:
        """Return a camera that puts the maze of an earlier or later draft in the same place, whatever was resized."""
        (size, x, y), (cols, rows) = self.camera, shift_between(draft.shift, self._shift)
        return Camera(size, x + cols * size, y + rows * size)

    def fit(self, box: Box) -> None:
        self.camera = Camera.fitting(box, self.area.size, _LARGEST_FITTED)
        self.fitted = True

    def pan(self, dx: int, dy: int) -> None:
        self.camera = self.camera._replace(x=self.camera.x + dx, y=self.camera.y + dy)
        self.fitted = False

    def zoom(self, steps: int, about: tuple[int, int]) -> None:
        """The point under `about` stays there."""
        old, (col, row) = self.camera.size, self.position(about)
        size = round(old * _ZOOM**steps)
        size = max(_SMALLEST, min(_LARGEST, size if size != old else old + steps))
        x, y = about[0] - self.area.x - (col + 0.5) * size, about[1] - self.area.y - (row + 0.5) * size
        self.camera, self.fitted = Camera(size, round(x), round(y)), False

    def centre_on(self, position: Position) -> None:
        self.camera, self.fitted = Camera.centred(max(self.camera.size, 16), position, self.area.size), False


def draw_grid(surface: Surface, camera: Camera, draft: Draft) -> None:
    page = rect_of(camera, draft.grid).clip(surface.get_rect())
    for axis, tiles in enumerate((draft.width, draft.height)):
        for index in range(1, tiles):
            is_bold, at = index % _BOLD_EVERY == 0, camera[1 + axis] + index * camera.size
            line = page.clip((page.left, at, page.width, 1) if axis else (at, page.top, 1, page.height))
            if line and camera.size >= _CLOSEST_LINES:
                surface.fill(_BOLD_LINE if is_bold else _FINE_LINE, line, pygame.BLEND_RGB_MAX)


def mirror_handles(canvas: Canvas, mirrors: Mirrors) -> dict[int, Rect]:
    """Return the mirrors' handles by axis, in the window's pixels.

    Each stays on the canvas's edge, even if its mirror is out of view.
    """
    handles, area = {}, canvas.area
    short = max(14, area.height // 36)
    for axis in AXES:
        if (line := mirrors.line(axis)) is not None:
            x, y = canvas.camera.pixel((line, line))
            handle = (
                Rect(x - short, 2, 2 * short, short) if axis == LEFT_RIGHT else Rect(2, y - short, short, 2 * short)
            )
            handles[axis] = handle.move(area.topleft).clamp(area)
    return handles


def draw_guides(surface: Surface, canvas: Canvas, toolbox: Toolbox, pointer: tuple[int, int] | None) -> None:
    view, camera, draft = surface.subsurface(canvas.area), canvas.camera, toolbox.document.draft
    page = rect_of(camera, draft.grid)
    pygame.draw.rect(view, mix(FAINT, BACKGROUND, 0.45), page, 1)
    erasing = toolbox.removing or toolbox.tool is Tool.ERASE
    _frame_tiles(view, camera, toolbox.mirrors.repeated(toolbox.stroke), BAD if erasing else GOOD)
    if toolbox.first_mouth:
        frame(view, camera, camera.rect(toolbox.first_mouth), PORTALS[0])
    for edge in toolbox.gate_tool.edges:
        _frame_edge(view, camera, draft, edge, PORTALS[0])
    _draw_boxes(view, camera, toolbox)
    on_handle = _draw_mirrors(view, canvas, toolbox.mirrors, pointer)
    if pointer and (on_handle or not canvas.area.collidepoint(pointer)):
        pointer = None
    if toolbox.tool is Tool.RESIZE and not toolbox.box_drag:
        _draw_grips(view, page, sides_near(draft, canvas.position(pointer)) if pointer else None)
        _size_tag(view, page, draft.width, draft.height)
    elif pointer and not toolbox.box_drag:
        _draw_aim(view, canvas, toolbox, pointer)


def rect_of(camera: Camera, box: Box) -> Rect:
    return camera.rect(box[:2]).union(camera.rect(box[2:]))


def frame(view: Surface, camera: Camera, rect: Rect, color: Color) -> None:
    pygame.draw.rect(view, color, rect, max(1, camera.size // 12), camera.size // 5)


def _frame_tiles(view: Surface, camera: Camera, tiles: Iterable[Tile], color: Color) -> None:
    size, left, top = camera
    picture = Surface((size, size), pygame.SRCALPHA)
    frame(picture, camera, picture.get_rect(), color)
    view.fblits([(picture, (left + col * size, top + row * size)) for col, row in tiles])


def _draw_mirrors(view: Surface, canvas: Canvas, mirrors: Mirrors, pointer: tuple[int, int] | None) -> bool:
    """Return whether the pointer is on a handle."""
    pointed = False
    for axis, handle in mirror_handles(canvas, mirrors).items():
        line = mirrors.line(axis) or 0
        x, y = canvas.camera.pixel((line, line))
        for along in range(0, max(view.size), 14):
            dash = Rect(x - 1, along, 2, 8) if axis == LEFT_RIGHT else Rect(along, y - 1, 8, 2)
            view.fill(MIRROR, dash.clip(view.get_rect()))
        is_pointed = bool(pointer and handle.collidepoint(pointer))
        pointed |= is_pointed
        rect, short = handle.move(-canvas.area.x, -canvas.area.y), min(handle.size)
        pygame.draw.rect(view, TEXT if is_pointed else MIRROR, rect, border_radius=short // 3)
        for way in (LEFT, RIGHT) if axis == LEFT_RIGHT else (UP, DOWN):
            at = rect.centerx + way.dx * short * 0.45, rect.centery + way.dy * short * 0.45
            stamp(view, arrow(short, way, BACKGROUND), at)
    return pointed


def _draw_boxes(view: Surface, camera: Camera, toolbox: Toolbox) -> None:
    drag, selected = toolbox.box_drag, toolbox.selection.box
    box = drag.box() if drag else selected
    if box is None:
        return
    rect = rect_of(camera, box)
    if isinstance(drag, MoveDrag) and selected:
        source = rect_of(camera, selected)
        seen = source.clip(view.get_rect())
        if seen:
            lifted = view.subsurface(seen).copy()
            view.fill(BACKGROUND, seen)
            view.blit(lifted, seen.move(rect.x - source.x, rect.y - source.y))
    pygame.draw.rect(view, BACKGROUND, rect.inflate(4, 4), 4)
    pygame.draw.rect(view, YELLOW if isinstance(drag, ResizeDrag) else TEXT, rect.inflate(2, 2), 2)
    _size_tag(view, rect, box.width, box.height)


def _draw_grips(view: Surface, page: Rect, pointed: tuple[int, int] | None) -> None:
    for across, down in Box(-1, -1, 1, 1).tiles():
        if across or down:
            grip = Rect(0, 0, 12, 12) if (across, down) != pointed else Rect(0, 0, 20, 20)
            grip.center = page.centerx + across * page.width // 2, page.centery + down * page.height // 2
            pygame.draw.rect(view, YELLOW if (across, down) == pointed else TEXT, grip, border_radius=3)


def _size_tag(view: Surface, rect: Rect, width: int, height: int) -> None:
    text, size = f"{width} x {height}", max(9, view.height // 64)
    tag = Rect(0, 0, width_of(text, size) + size, 2 * size)
    tag.bottomleft = rect.left + 14, rect.top - 3
    tag.clamp_ip(view.get_rect())
    pygame.draw.rect(view, TEXT, tag, border_radius=size // 2)
    write(view, text, tag.center, size, BACKGROUND, "centre")


def _draw_aim(view: Surface, canvas: Canvas, toolbox: Toolbox, pointer: tuple[int, int]) -> None:
    camera, draft = canvas.camera, toolbox.document.draft
    position, tile = canvas.position(pointer), canvas.tile(pointer)
    if toolbox.first_mouth:
        pygame.draw.aaline(view, PORTALS[0], camera.pixel(toolbox.first_mouth), camera.pixel(position))
    if toolbox.gate_tool.edges:
        pygame.draw.aaline(view, PORTALS[0], camera.pixel(toolbox.gate_tool.first_click[0]), camera.pixel(position))
    elif toolbox.tool in OPENERS and (pointed := edge_at(draft, position)):
        _frame_edge(view, camera, draft, pointed, TEXT)
        return
    if toolbox.tool is Tool.HOME and (home := home_at(draft, position)):
        frame(view, camera, rect_of(camera, home.block), GOOD if has_room(draft, home) else BAD)
    if toolbox.tool in (Tool.PACMAN, Tool.HOME):
        frame(view, camera, camera.rect(draft.floor.snap(position) or tile), YELLOW)
    elif toolbox.tool in (*OPENERS, Tool.GHOST, Tool.NEW_GHOST, Tool.EXIT, Tool.SELECT):
        frame(view, camera, camera.rect(tile), TEXT)
    else:
        _frame_tiles(view, camera, toolbox.mirrors.repeated([tile]), TEXT)


def _frame_edge(view: Surface, camera: Camera, draft: Draft, edge: TileEdge, color: Color) -> None:
    first, second = map(camera.rect, edge)
    for rect in [first.union(second)] if draft.floor.edges_between(*edge) else [first, second]:
        frame(view, camera, rect, color)


class Pointer:
    def __init__(self, canvas: Canvas, toolbox: Toolbox) -> None:
        self.canvas, self.toolbox = canvas, toolbox
        self.at: tuple[int, int] | None = None
        self.panning = False
        self._button = 0  # the one that began the stroke or the pan
        self._live: tuple[object, Draft] | None = None
        self._mirror: int | None = None  # the axis of the one that is being moved

    @property
    def dragging(self) -> bool:
        return self.panning or self._mirror is not None or self.toolbox.is_dragging

    def release(self) -> list[str]:
        """End the stroke or the pan, and return the edit's messages."""
        self.panning, self._mirror = False, None
        return self.toolbox.release()

    def take(self, event: Event) -> list[str]:
        """Return the messages of an edit that the event completes."""
        canvas, toolbox = self.canvas, self.toolbox
        if event.type == pygame.MOUSEMOTION:
            if self.panning and self.at:
                canvas.pan(event.pos[0] - self.at[0], event.pos[1] - self.at[1])
            if self._mirror is not None:
                toolbox.mirrors.place(self._mirror, canvas.position(event.pos)[self._mirror])
            self.at = event.pos
            toolbox.drag(canvas.tile(event.pos), straight=_shift_is_held())
        elif event.type == pygame.MOUSEWHEEL and event.y and not toolbox.is_dragging:
            canvas.zoom(max(-3, min(3, event.y)), self.at or canvas.area.center)
        elif event.type == pygame.MOUSEBUTTONDOWN and canvas.area.collidepoint(event.pos) and not self.dragging:
            self.at, self._button = event.pos, event.button
            if event.button == pygame.BUTTON_MIDDLE or pygame.key.get_pressed()[pygame.K_SPACE]:
                self.panning = True
            elif (axis := self._mirror_at(event.pos)) is not None and event.button == pygame.BUTTON_LEFT:
                self._mirror = axis
            elif toolbox.tool is Tool.NEW_GHOST and getattr(event, "clicks", 1) > 1:
                return []
            elif event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                ghost = None if canvas.entity == PACMAN else canvas.entity
                removing = event.button == pygame.BUTTON_RIGHT
                return toolbox.press(canvas.position(event.pos), removing, ghost, _shift_is_held())
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            return self.release()
        elif event.type == pygame.WINDOWLEAVE and not toolbox.is_dragging:
            self.at = None
        return []

    def shown_draft(self) -> Draft:
        """Return the draft as it would be if the stroke ended now."""
        toolbox, document = self.toolbox, self.toolbox.document
        is_quick = len(document.draft.floor) < _LIVE_TILES and len(toolbox.stroke) < _LIVE_STROKE
        if len({*toolbox.carried}) == 2:
            return document.try_edit(lambda edit: edit.features.move_spot(*toolbox.carried))[0]
        if not toolbox.stroke:
            self._live = None
        elif is_quick and (self._live is None or self._live[0] != toolbox.stroke):
            self._live = list(toolbox.stroke), document.try_edit(toolbox.apply_stroke)[0]
        return self._live[1] if self._live else document.draft

    def _mirror_at(self, pixel: tuple[int, int]) -> int | None:
        handles = mirror_handles(self.canvas, self.toolbox.mirrors)
        return next((axis for axis, handle in handles.items() if handle.collidepoint(pixel)), None)


def _shift_is_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)

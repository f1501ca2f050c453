"""What guides the hand: the grid, the mirrors, the selection, and what a tool is about to do."""

from __future__ import annotations

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, UP, Box, Tile
from pacman_nodes.ui.art.graph import arrow
from pacman_nodes.ui.art.lettering import width_of, write
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, PORTALS, TEXT, YELLOW, mix
from pacman_nodes.ui.art.surfaces import stamp
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.workshop.draft import Draft, TileEdge
from pacman_nodes.workshop.editor.attribute_edit import has_room, home_at
from pacman_nodes.workshop.editor.box_drags import MoveDrag, ResizeDrag, sides_near
from pacman_nodes.workshop.editor.gate_tool import edge_at
from pacman_nodes.workshop.editor.mirrors import AXES, LEFT_RIGHT, Mirrors
from pacman_nodes.workshop.editor.tools import OPENERS, Tool, Toolbox

MIRROR = PORTALS[3]
_FINE_LINE, _BOLD_LINE = (26, 28, 46), (44, 48, 76)  # no pixel on a line is darker than these
_BOLD_EVERY = 5
_CLOSEST_LINES = 6  # pixels


def draw_grid(surface: Surface, camera: Camera, draft: Draft) -> None:
    page = rect_of(camera, draft.grid).clip(surface.get_rect())
    for axis, tiles in enumerate((draft.width, draft.height)):
        for index in range(1, tiles):
            is_bold, at = index % _BOLD_EVERY == 0, camera[1 + axis] + index * camera.size
            line = page.clip((page.left, at, page.width, 1) if axis else (at, page.top, 1, page.height))
            if line and camera.size >= _CLOSEST_LINES:
                surface.fill(_BOLD_LINE if is_bold else _FINE_LINE, line, pygame.BLEND_RGB_MAX)


def mirror_handles(canvas: Canvas, mirrors: Mirrors) -> dict[int, Rect]:
    """By axis, in the window's pixels. Each stays on the canvas's edge, even if its mirror is out of view."""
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
    """Returns whether the pointer is on a handle."""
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

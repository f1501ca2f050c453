"""Pictures that need no window: a level's node numbers, a death map, a thumbnail, and a picture to import."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, sqrt

import pygame
from pygame import Surface

from pacman_nodes.features import feature_facts
from pacman_nodes.features.ghost import own_ghosts
from pacman_nodes.files.outputs import signed
from pacman_nodes.files.problems import count
from pacman_nodes.loading.description import describe
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DOWN, RIGHT, UP, Box, Position
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.ui.art import graph, sprites
from pacman_nodes.ui.art.lettering import fitted, width_of, write
from pacman_nodes.ui.art.painter import Camera, MazePainter, stamp
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, TEXT, color_of, mix
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.features import draw_features, pictures_of
from pacman_nodes.ui.features.picture import Still

_CAPTION = 80
_NARROWEST = 560
_LIST_TEXT, _LIST_LINE = 11, 22
_BLOOD = (235, 40, 60)
_WIDEST = 6000  # pixels; pictures are scaled down to fit
_HEADING, _TEXT, _MARGIN = 64, 22, 24


def nodes_png(board: Board, entity: str) -> bytes:
    sheet, camera = _sheet(board, f"{board.title}: the nodes of {entity}")
    scenery = scenery_of(describe(board))
    bounds = Box.around(scenery.floor | scenery.walls)
    for col in range(max(0, bounds.left), bounds.right + 1):
        write(sheet, str(col), camera.pixel((col, bounds.top - 2)), camera.size * 0.27, FAINT, "centre")
    for row in range(max(0, bounds.top), bounds.bottom + 1):
        write(sheet, str(row), camera.pixel((bounds.left - 2.5, row)), camera.size * 0.27, FAINT, "centre")
    ghost = board.ghosts[entity].spec if entity in board.ghosts else CLASSIC_GHOSTS.get(entity)
    graph.draw_rounds(sheet, board, camera)
    graph.draw_graph(sheet, board.graph(entity), camera, color_of(ghost))
    _draw_features_over_numbers(sheet, board, camera)
    left, middle = 24, sheet.height - 26
    signs = [(graph.arrow(20, RIGHT, graph.ONE_WAY), "one way"), (graph.cross(20, graph.HIDDEN), "hidden")]
    if any(ghost.behaviour.patrol for ghost in board.ghosts.values()):
        signs.append((graph.chevron(20, RIGHT, TEXT), "a round"))
    for sign, meaning in signs:
        sheet.blit(sign, (left, middle - 10))
        left = write(sheet, meaning, (left + 26, middle), 12, FAINT).right + 20
    write(sheet, "to N: a portal", (left, middle), 12, graph.PORTAL)
    return png_of(_with_feature_list(sheet, board))


def _draw_features_over_numbers(sheet: Surface, board: Board, camera: Camera) -> None:
    """A number that a key or a ghost would cover is written again, at the corner of its tile."""
    described, size = describe(board), round(camera.size * 1.1)
    covered = set(board.spots)
    for spot in covered:
        pygame.draw.aacircle(sheet, BACKGROUND, camera.pixel(spot), camera.size * 0.6)
    draw_features(sheet, pictures_of(described), camera, Still(names=True, counts=False))
    for ghost in described.ghosts:
        start = ghost.start.position
        if ghost.spec.name in own_ghosts(board) and start not in covered and start in board.layout.nodes.values():
            pygame.draw.aacircle(sheet, BACKGROUND, camera.pixel(start), camera.size * 0.6)
            stamp(sheet, sprites.ghost(size, ghost.spec, DOWN, 0, "normal", False), camera.pixel(start))
            graph.draw_name(sheet, ghost.spec.name, start, UP, camera, ghost.spec.color)
            covered.add(start)
    for number, (col, row) in board.pacman.positions.items():
        if (col, row) in covered:
            graph.draw_node(sheet, camera, (col - 0.7, row + 0.7), number, TEXT)


def _with_feature_list(sheet: Surface, board: Board) -> Surface:
    """Return the sheet, with what a picture cannot show written below it."""
    lines = []
    for topic, facts in feature_facts(board).items():
        for index, fact in enumerate(facts):
            if index == 0:
                lines.append(f"{topic}: {fact}")
            elif width_of(f"{lines[-1]}; {fact};", _LIST_TEXT) <= sheet.width - 48:
                lines[-1] += f"; {fact}"
            else:
                lines[-1] += ";"
                lines.append(f"    {fact}")
    if not lines:
        return sheet
    taller = Surface((sheet.width, sheet.height + len(lines) * _LIST_LINE + 12), 0, 32)
    taller.fill(BACKGROUND)
    taller.blit(sheet, (0, 0))
    for index, line in enumerate(lines):
        place = 24, sheet.height + 6 + index * _LIST_LINE
        write(taller, fitted(line, _LIST_TEXT, sheet.width - 48), place, _LIST_TEXT, FAINT)
    return taller


def heatmap_png(board: Board, deaths: list[Position]) -> bytes:
    sheet, camera = _sheet(board, f"{board.title}: {count(len(deaths), 'death')}")
    draw_features(sheet, pictures_of(describe(board)), camera)
    graph.draw_rounds(sheet, board, camera)
    draw_deaths(sheet, deaths, camera)
    write(sheet, "Each spot counts the deaths on its tile.", (24, sheet.height - 26), 12, FAINT)
    return png_of(sheet)


def draw_deaths(surface: Surface, deaths: Iterable[Position], camera: Camera) -> None:
    """Draw a numbered spot on each tile where Pac-Man died."""
    by_tile = Counter((round(col), round(row)) for col, row in deaths)
    most = max(by_tile.values(), default=0)
    for tile, number in sorted(by_tile.items(), key=lambda entry: entry[1]):
        share, size = sqrt(number / most), max(14, camera.size)
        color = mix(BACKGROUND, _BLOOD, 0.5 + share / 2)
        pygame.draw.aacircle(surface, color, camera.pixel(tile), size * (0.3 + 0.45 * share))
        write(surface, str(number), camera.pixel(tile), size * 0.4, align="centre")


def thumbnail(board: Board, size: tuple[int, int]) -> Surface:
    bounds = scenery_of(describe(board)).bounds
    tile = max(3, min(24, 2 * size[0] // bounds.width, 2 * size[1] // bounds.height))
    large = Surface((bounds.width * tile, bounds.height * tile), 0, 32)
    camera = Camera.centred(tile, bounds.middle, large.size)
    MazePainter.of(describe(board), large, camera)
    draw_features(large, pictures_of(describe(board)), camera)
    graph.draw_starts(large, board, camera)
    return pygame.transform.smoothscale(large, large.get_rect().fit(pygame.Rect((0, 0), size)).size)


def _sheet(board: Board, caption: str) -> tuple[Surface, Camera]:
    box = scenery_of(describe(board)).bounds.grown(3)
    tile = max(20, min(36, 4000 // max(box.width, box.height)))
    sheet = Surface((max(_NARROWEST, box.width * tile), box.height * tile + _CAPTION), 0, 32)
    camera = Camera.centred(tile, box.middle, (sheet.width, sheet.height - _CAPTION))
    view = MazePainter.of(describe(board), sheet, camera, pellets_left=())
    view.recolor(mix(board.wall_color, BACKGROUND, 0.35))
    write(sheet, fitted(caption, 17, sheet.width - 48), (24, sheet.height - 60), 17)
    return sheet, camera


def png_of(sheet: Surface) -> bytes:
    data = io.BytesIO()
    pygame.image.save(sheet, data, "png")
    return signed(data.getvalue())


def picture_grid_png(pictures: Sequence[tuple[str, bytes]]) -> bytes:
    """Lay out several pictures, each given as a heading and a PNG."""
    columns = len(pictures) if len(pictures) <= 3 else ceil(sqrt(len(pictures)))
    full_width, full_height = pygame.image.load(io.BytesIO(pictures[0][1])).size
    width = min(full_width, _WIDEST // columns)
    height = full_height * width // full_width
    sheet = pygame.Surface((columns * width, ceil(len(pictures) / columns) * (_HEADING + height)), 0, 32)
    sheet.fill(BACKGROUND)
    for index, (heading, png) in enumerate(pictures):
        left, top = index % columns * width, index // columns * (_HEADING + height)
        write(sheet, fitted(heading, _TEXT, width - 2 * _MARGIN), (left + width / 2, top + 40), _TEXT, align="centre")
        picture = pygame.transform.smoothscale(pygame.image.load(io.BytesIO(png)), (width, height))
        sheet.blit(picture, (left, top + _HEADING))
    return png_of(sheet)


def read_pixels(png: bytes) -> bytes:
    """Return red, green, blue and alpha, row by row. It needs no window. It raises `ValueError` for a damaged file."""
    try:
        return pygame.image.tobytes(pygame.image.load(io.BytesIO(png), "maze.png"), "RGBA")
    except pygame.error as error:
        raise ValueError(str(error)) from None

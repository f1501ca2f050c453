"""Several pictures of one size on one sheet, each under a heading."""

from __future__ import annotations

import io
from collections.abc import Sequence
from math import ceil, sqrt

import pygame

from pacman_nodes.ui.art.lettering import fitted, write
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.pictures import png_of

_WIDEST = 6000  # pixels; pictures are scaled down to fit
_HEADING, _TEXT, _MARGIN = 64, 22, 24


def picture_grid_png(pictures: Sequence[tuple[str, bytes]]) -> bytes:
    """Each is a heading and a PNG."""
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

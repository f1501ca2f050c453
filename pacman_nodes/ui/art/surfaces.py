"""Surfaces from which small rects are copied quickly."""

from __future__ import annotations

from functools import lru_cache

from pygame import Surface

from pacman_nodes.ui.art.palette import BACKGROUND


def source_surface(size: tuple[int, int], like: Surface) -> Surface:
    """Its rows have an odd length in memory.

    That keeps SDL from copying past the processor's cache, which for a small rect is ten times as slow.
    """
    return Surface((size[0] | 1, size[1]), 0, like).subsurface((0, 0), size)


@lru_cache(maxsize=2)
def blank_surface(size: tuple[int, int]) -> Surface:
    """Copying it is faster than SDL's fill, for the same reason."""
    blank = source_surface(size, Surface((1, 1), 0, 32))
    blank.fill(BACKGROUND)
    return blank


Stamp = tuple[Surface, tuple[int, int]]  # a picture, and where its top left corner goes


def centred(picture: Surface, centre: tuple[float, float]) -> Stamp:
    return picture, (round(centre[0] - picture.width / 2), round(centre[1] - picture.height / 2))


def stamp(surface: Surface, picture: Surface, centre: tuple[float, float]) -> None:
    surface.blit(*centred(picture, centre))

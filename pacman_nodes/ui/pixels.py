"""Decoding a picture for the importers, which do not import pygame."""

from __future__ import annotations

import io

import pygame


def read_pixels(png: bytes) -> bytes:
    """Red, green, blue and alpha, row by row. It needs no window. Raises `ValueError` for a damaged file."""
    try:
        return pygame.image.tobytes(pygame.image.load(io.BytesIO(png), "maze.png"), "RGBA")
    except pygame.error as error:
        raise ValueError(str(error)) from None

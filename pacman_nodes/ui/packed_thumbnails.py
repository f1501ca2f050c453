"""Thumbnails that are drawn in a worker process, and kept compressed so that hundreds take little memory."""

from __future__ import annotations

import zlib
from dataclasses import dataclass

import pygame

from pacman_nodes.maze.board import Board
from pacman_nodes.ui.pictures import thumbnail


@dataclass(frozen=True, eq=False)
class PackedThumbnail:
    made_for: tuple[int, int]  # the room that it was fitted into
    size: tuple[int, int]
    pixels: bytes

    def unpack(self) -> pygame.Surface:
        return pygame.image.frombytes(zlib.decompress(self.pixels), self.size, "RGB")


@dataclass(frozen=True)
class Thumbnailer:
    room: tuple[int, int]

    def __call__(self, board: Board) -> PackedThumbnail:
        picture = thumbnail(board, self.room)
        return PackedThumbnail(self.room, picture.size, zlib.compress(pygame.image.tobytes(picture, "RGB"), 1))

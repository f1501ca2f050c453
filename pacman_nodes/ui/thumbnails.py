"""Thumbnails that are drawn in a worker process, and kept compressed so that hundreds take little memory."""

from __future__ import annotations

import zlib
from dataclasses import dataclass

import pygame

from pacman_nodes.maze.board import Board
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.ui.pictures import thumbnail


@dataclass(frozen=True, eq=False)
class PackedThumbnail:
    made_for: tuple[int, int]  # the room that it was fitted into
    size: tuple[int, int]
    pixels: bytes
    levels_key: str  # by which its card finds the level's leaderboard

    def unpack(self) -> pygame.Surface:
        return pygame.image.frombytes(zlib.decompress(self.pixels), self.size, "RGB")


@dataclass(frozen=True)
class Thumbnailer:
    room: tuple[int, int]

    def __call__(self, board: Board) -> PackedThumbnail:
        picture = thumbnail(board, self.room)
        pixels = zlib.compress(pygame.image.tobytes(picture, "RGB"), 1)
        return PackedThumbnail(self.room, picture.size, pixels, levels_key([board]))


class ThumbnailCache:
    """Keeps the thumbnails that are on screen unpacked."""

    def __init__(self) -> None:
        self._last_frame: dict[PackedThumbnail, pygame.Surface] = {}
        self._this_frame: dict[PackedThumbnail, pygame.Surface] = {}

    def draw(self, surface: pygame.Surface, packed: PackedThumbnail, room: pygame.Rect) -> None:
        picture = self._this_frame[packed] = self._last_frame.get(packed) or packed.unpack()
        if packed.made_for != room.size:  # until one of the new size has been drawn
            picture = pygame.transform.smoothscale(picture, picture.get_rect().fit(room).size)
        surface.blit(picture, picture.get_rect(center=room.center))

    def forget_unused(self) -> None:
        """Call it after each frame."""
        self._last_frame, self._this_frame = self._this_frame, {}

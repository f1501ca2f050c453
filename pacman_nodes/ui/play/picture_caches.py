"""Freeing the pictures of earlier levels. Nearly every level has a tile size of its own, so they would pile up."""

from __future__ import annotations

from functools import lru_cache

from pacman_nodes.ui.art import sprites, tiles
from pacman_nodes.ui.features import gate_sprites


@lru_cache(maxsize=1)  # so that it does nothing while the size stays the same
def keep_pictures_only_for(tile_size: int) -> None:
    for cached in (sprites.ghost, tiles.piece_picture, gate_sprites.door, gate_sprites.badge):
        cached.cache_clear()

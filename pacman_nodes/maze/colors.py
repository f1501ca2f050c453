"""Colours as levels give them."""

from __future__ import annotations

Color = tuple[int, int, int]

WALL_COLORS = (
    (64, 110, 255),
    (0, 190, 170),
    (190, 100, 255),
    (255, 130, 70),
    (255, 100, 160),
    (110, 200, 80),
)

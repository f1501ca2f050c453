"""The effects that a thing or a `When` can have."""

from pacman_nodes.features.effects import (
    Effect,
    Frighten,
    Hide,
    Kill,
    Open,
    Refill,
    Say,
    Score,
    Set,
    Shield,
    Show,
    Shut,
    Speed,
    Teleport,
    Win,
)

__all__ = [
    "Effect",
    "Frighten",
    "Hide",
    "Kill",
    "Open",
    "Refill",
    "Say",
    "Score",
    "Set",
    "Shield",
    "Show",
    "Shut",
    "Speed",
    "Teleport",
    "Win",
]

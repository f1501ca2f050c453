"""The word and the colour of each effect and mode, so that the HUD, the popups and the overlay agree."""

from __future__ import annotations

from pacman_nodes.game.snapshot import EffectKind
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.modes import Mode
from pacman_nodes.ui.art.fruit import ICE, RED
from pacman_nodes.ui.art.palette import FRIGHT, TEXT, mix

EFFECT_LABELS: dict[EffectKind, tuple[str, Color]] = {
    "fright": ("FRIGHT", mix(FRIGHT, TEXT, 0.5)),
    "shield": ("SHIELD", TEXT),
    "pacman_fast": ("SPEED UP", RED),
    "pacman_slow": ("SLOW DOWN", RED),
    "ghosts_fast": ("FAST GHOSTS", ICE),
    "ghosts_slow": ("SLOW GHOSTS", ICE),
}


def mode_label(mode: Mode) -> str:
    return EFFECT_LABELS["fright"][0] if mode is Mode.FREIGHT else mode.name

"""The sign that says why the design window stands still."""

from __future__ import annotations

import pygame

from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import PANEL, YELLOW
from pacman_nodes.ui.scene import Page


def show_wait_sign(app: App, task: str) -> None:
    """It shows at once, and stays until the next frame is drawn."""
    window = app.open_window()
    pygame.event.pump()  # a window that has just opened shows nothing before this
    page = Page(window.surface)
    box, radius = page.rect(0, 18, 12, 3.4), round(page.unit / 2)
    pygame.draw.rect(page.surface, PANEL, box, border_radius=radius)
    pygame.draw.rect(page.surface, YELLOW, box, max(1, round(page.unit / 14)), radius)
    page.write(f"{task}...", 0, 18, 0.8)
    window.flip()
    app.stale = True

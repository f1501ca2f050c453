"""Working the design window on a tiny level."""

import time

import pygame

from pacman_nodes.ui.design.report import about_place
from pacman_nodes.ui.design.scene import design_scene

MAZE = "1 - - - 2 - - - 3\n| . . . | . . . |\n4 - - - 5 - - - 6\n"
CLASS = """from pacman_nodes import LevelNodes

class Mine(LevelNodes):
    maze_file = "m.txt"
    pellet_file = "p.txt"
    pacman_start = 1
"""


def write_tiny_level(folder, body="", maze=MAZE):
    for name, text in (("m.txt", maze), ("p.txt", ". p p\n"), ("mine.py", CLASS + body)):
        (folder / name).write_text(text)
    return folder / "mine.py"


def open_design(ui, path):
    scene = design_scene(ui.app, path)
    ui.app.push(scene)
    ui.frame()
    return scene


def pixel(design, tile):
    x, y = design.canvas.camera.pixel(tile)
    return round(x + design.canvas.area.x), round(y + design.canvas.area.y)


def drag(ui, start, end, button=1):
    ui.post(pygame.MOUSEBUTTONDOWN, pos=pixel(ui.scene, start), button=button)
    ui.post(pygame.MOUSEMOTION, pos=pixel(ui.scene, end))
    ui.frame()
    ui.post(pygame.MOUSEBUTTONUP, pos=pixel(ui.scene, end), button=button)
    ui.frame()


def wait_for(ui, done):
    """For what another process does."""
    deadline = time.monotonic() + 120
    while not done():
        assert time.monotonic() < deadline
        ui.frame(0.1)
        time.sleep(0.005)


def wait_for_check(ui):
    """Until the drawing as it stands is built and checked."""
    wait_for(ui, lambda: not ui.scene.checker.is_busy)


def about(design, position):
    return about_place(design.document.draft, design.view, design.canvas, position)


def notices(ui):
    return " ".join(message for message, _, _ in ui.app.notices.waiting)

"""Small levels and packs for the tests of the menus."""

import time
import zipfile

import pygame

MAZE = "1 - - - 2\n"


def level_text(*lines):
    """He clears it by himself, in about half a second."""
    body = ["maze_file = 'maze.txt'", "pacman_start = 1", "pacman_direction = 'right'", *lines]
    return "from pacman_nodes import *\nclass MineNodes(LevelNodes):\n" + "".join(f"    {line}\n" for line in body)


def write_plain_level(folder, name):
    folder.mkdir(exist_ok=True)
    (folder / "maze.txt").write_text(MAZE)
    (folder / f"{name}.py").write_text(level_text())
    return folder / f"{name}.py"


def write_pack(path, levels, maze=MAZE):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("maze.txt", maze)
        for name, text in levels.items():
            archive.writestr(f"{name}.py", text)
    return path


def leaving_a_trace(trace):
    """A level whose code makes a file."""
    return level_text() + f"open({str(trace)!r}, 'w').close()\n"


def wait_for(ui, done):
    """Levels load in real time, in another process."""
    for _ in range(6000):
        if done():
            return
        time.sleep(0.01)
        ui.frame()
    raise AssertionError("still not so after a minute")


def drop(ui, path):
    ui.post(pygame.DROPFILE, file=str(path))
    ui.frame(0)

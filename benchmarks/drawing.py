"""The worst frames of the design window while drawing, panning and zooming, with its checks running behind.

Run `python benchmarks/drawing.py`. It uses SDL's dummy drivers. A frame's cost is the processor time of the window's
process since the frame before, all threads included. The time on the clock is beside it, and is longer if the checks
find no free core.
"""

from __future__ import annotations

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from pacman_nodes.maze.geometry import Box, Position
from pacman_nodes.ui.app import App
from pacman_nodes.ui.design.scene import DesignScene, design_scene
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.feature_tools import add_gate, add_ghost
from pacman_nodes.workshop.editor.tools import Tool
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.writer import write_level

Frames = Iterator[None]  # it posts a frame's events, and yields


def generated(width: int, height: int, folder: Path) -> Path:
    return write_level(generate(1, width, height), "maze", folder)[0]


def with_features(width: int, height: int, folder: Path) -> Path:
    document = Document(generated(width, height, folder))
    document.edit(add_features)
    document.save()
    return document.path


def all_nodes(width: int, height: int, folder: Path) -> Path:
    """An open field: the most nodes that a grid can hold."""
    tiles = set(Box(1, 1, width - 2, height - 2).tiles())
    draft = Draft(width, height, Floor.of_tiles(tiles), pellets=tiles, pacman_start=((1, 1),))
    draft.ghost_starts = {"blinky": (width - 2, 1)}
    return write_level(draft, "field", folder)[0]


LEVELS: dict[str, Callable[[Path], Path]] = {
    "28x31": partial(generated, 28, 31),
    "28x31-features": partial(with_features, 28, 31),
    "89x98": partial(generated, 89, 98),
    "89x98-all-nodes": partial(all_nodes, 89, 98),
    "256x256": partial(generated, 256, 256),
    "256x256-features": partial(with_features, 256, 256),
    "256x256-all-nodes": partial(all_nodes, 256, 256),
}


def add_features(edit: Edit) -> None:
    """12 gates and 16 ghosts."""
    floor = edit.draft.floor
    paths = sorted(tile for tile, symbol in floor.items() if symbol == "|")
    edges = list(dict.fromkeys(filter(None, map(floor.edge_near, paths))))
    nodes = sorted(floor.nodes())
    for index in range(12):
        add_gate(edit, [edges[index * len(edges) // 12]], "switches", nodes[index * len(nodes) // 12])
        add_ghost(edit, nodes[index * len(nodes) // 12 + 1])


def post(scene: DesignScene, kind: int, position: Position) -> None:
    x, y = scene.canvas.camera.pixel(position)
    pixel = round(x + scene.canvas.area.x), round(y + scene.canvas.area.y)
    pygame.event.post(pygame.Event(kind, pos=pixel, button=pygame.BUTTON_LEFT))


def pause() -> Frames:
    """A fifth of a second, as between two strokes."""
    yield from [None] * 12


def drag(scene: DesignScene, *tiles: Position) -> Frames:
    post(scene, pygame.MOUSEBUTTONDOWN, tiles[0])
    for tile in tiles:
        post(scene, pygame.MOUSEMOTION, tile)
        yield
    post(scene, pygame.MOUSEBUTTONUP, tiles[-1])
    yield from pause()


def press(*keys: str, mod: int = 0) -> Frames:
    for key in keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key), scancode=0, mod=mod))
        yield from pause()


def drawing(scene: DesignScene) -> Frames:
    col, row = scene.canvas.tile(scene.canvas.area.center)
    for number, tool in enumerate((Tool.CORRIDOR, Tool.PELLETS, Tool.ERASE) * 2):
        scene.toolbox.choose(tool)
        yield from drag(scene, *((col - 10 + step, row + 6 + number // 3 * 2) for step in range(12)))


def panning(scene: DesignScene) -> Frames:
    for step in range(20):
        scene.canvas.pan(9 if step < 10 else -9, 5 if step < 10 else -5)
        yield


def zooming(scene: DesignScene) -> Frames:
    """All the way in and out, panning at each size."""
    for notch in [1] * 18 + [-1] * 18:
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=notch))
        yield
        scene.canvas.pan(7 * notch, 7 * notch)
        yield


def drawing_close_up(scene: DesignScene) -> Frames:
    draft, canvas = scene.document.draft, scene.canvas
    canvas.camera = canvas.camera.centred(20, (draft.width / 2, draft.height / 2), canvas.area.size)
    yield from drawing(scene)


def catching_up(scene: DesignScene) -> Frames:
    while scene.checker.current is None:
        yield


def with_mirrors(scene: DesignScene) -> Frames:
    """Zoomed right out, with strokes that cross half of the maze."""
    draft = scene.document.draft
    yield from press("0", "m", "w")
    for tool in (Tool.CORRIDOR, Tool.PELLETS, Tool.ERASE):
        scene.toolbox.choose(tool)
        yield from drag(scene, *((3 + draft.width * step // 25, 3 + draft.height * step // 50) for step in range(12)))
    yield from press("m", "w")


def scribbling(scene: DesignScene) -> Frames:
    """One stroke of up to a thousand tiles."""
    scene.toolbox.choose(Tool.CORRIDOR)
    last = min(scene.document.draft.width, 100) - 4
    yield from drag(scene, *((last if row % 4 == 1 else 3, row) for row in range(3, 25, 2)))
    yield from press("z", mod=pygame.KMOD_CTRL)


def undo_and_redo(scene: DesignScene) -> Frames:
    yield from press(*"zzzzyyyyzzz", mod=pygame.KMOD_CTRL)


def editing_a_block(scene: DesignScene) -> Frames:
    """Select 20 x 12 tiles, move them, flip them, copy and paste them."""
    yield from press("v")
    yield from drag(scene, (3, 3), (22, 14))
    yield from drag(scene, (5, 5), (6, 5))
    yield from drag(scene, (6, 5), (6, 7))
    yield from press("h", "v", mod=pygame.KMOD_SHIFT)
    yield from press(*"cvzzzzz", mod=pygame.KMOD_CTRL)


def resizing(scene: DesignScene) -> Frames:
    """Crop two tiles off each side, and grow it back."""
    yield from press("r", "0")
    for side in ((1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)):
        for inward in (2, -2):
            draft = scene.document.draft
            col, row = side[0] * (draft.width - 1), side[1] * (draft.height - 1)
            yield from drag(scene, (col, row), (col + inward * (1 - 2 * side[0]), row + inward * (1 - 2 * side[1])))
    yield from press(*"zzzzzzzz", mod=pygame.KMOD_CTRL)


def flipping_it_all(scene: DesignScene) -> Frames:
    yield from press("a", mod=pygame.KMOD_CTRL)
    yield from press("h", mod=pygame.KMOD_SHIFT)
    yield from press("z", mod=pygame.KMOD_CTRL)


TASKS = (
    drawing,
    panning,
    zooming,
    drawing_close_up,
    catching_up,
    with_mirrors,
    scribbling,
    undo_and_redo,
    editing_a_block,
    resizing,
    flipping_it_all,
)


def measure(app: App, name: str, frames: Frames) -> None:
    costs, clock = [], []
    began = due = time.perf_counter()
    spent = time.process_time()
    for _ in frames:
        app.stale = True
        app.frame(1 / 60)
        now, spent_before, spent = time.perf_counter(), spent, time.process_time()
        clock.append(now - due)
        costs.append(spent - spent_before)
        due = max(now, due + 1 / 60)
        time.sleep(due - now)
    if costs:
        print(
            f"  {name:16} median {median(costs) * 1000:4.0f} ms, worst {max(costs) * 1000:4.0f} ms"
            f" ({max(clock) * 1000:.0f} ms on the clock), {due - began:.1f} s in all"
        )


def main(names: list[str], window: tuple[int, int], folder: Path) -> None:
    for name in names:
        app = App(open_dropped_file)
        scene = design_scene(app, LEVELS[name](folder / name))
        app.open(scene)
        app.window.window.size = window
        for _ in range(60):  # the first frames make the lettering and the sounds
            app.stale = True
            app.frame(0)
        print(name)
        measure(app, "first check", catching_up(scene))
        for task in TASKS:
            measure(app, task.__name__.replace("_", " "), task(scene))
        app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--window", type=int, nargs=2, default=(1366, 768), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        main(options.levels, tuple(options.window), Path(os.environ["PACMAN_NODES_HOME"]) / "levels")

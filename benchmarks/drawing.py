"""The worst frames of the design window while drawing, panning and zooming, with its checks running behind.

Run `python benchmarks/drawing.py`. It uses SDL's dummy drivers. A frame's cost is the processor time of the window's
process, all threads included; the time on the clock is beside it, and is longer if the checks find no free core.
"""

from __future__ import annotations

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from pacman_nodes.maze.geometry import Box, Position
from pacman_nodes.ui.app import App
from pacman_nodes.ui.design.scene import DesignScene, design_scene
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.tools import Tool
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.writer import write_level

LEVELS = ((28, 31, False), (28, 31, True), (89, 98, False), (256, 256, False), (256, 256, True))
Frames = Iterator[None]  # it posts a frame's events, and yields


def add_features(edit: Edit) -> None:
    """12 gates and 16 ghosts."""
    floor = edit.draft.floor
    paths = sorted(tile for tile, symbol in floor.items() if symbol == "|")
    edges = list(dict.fromkeys(filter(None, map(floor.edge_near, paths))))
    nodes = sorted(floor.nodes())
    for index in range(12):
        edit.features.add_gate([edges[index * len(edges) // 12]], "switches", nodes[index * len(nodes) // 12])
        edit.features.add_ghost(nodes[index * len(nodes) // 12 + 1])


def post(scene: DesignScene, kind: int, position: Position, button: int = pygame.BUTTON_LEFT) -> None:
    x, y = scene.canvas.camera.pixel(position)
    pixel = round(x + scene.canvas.area.x), round(y + scene.canvas.area.y)
    pygame.event.post(pygame.Event(kind, pos=pixel, button=button))


def drawing(scene: DesignScene) -> Frames:
    col, row = scene.canvas.tile(scene.canvas.area.center)
    for number, tool in enumerate((Tool.CORRIDOR, Tool.PELLETS, Tool.ERASE) * 2):
        scene.toolbox.choose(tool)
        stroke = [(col - 10 + step, row + 6 + number // 3 * 2) for step in range(12)]
        post(scene, pygame.MOUSEBUTTONDOWN, stroke[0])
        for tile in stroke:
            post(scene, pygame.MOUSEMOTION, tile)
            yield
        post(scene, pygame.MOUSEBUTTONUP, stroke[-1])
        for _ in range(12):
            post(scene, pygame.MOUSEMOTION, stroke[-1])
            yield


def panning(scene: DesignScene) -> Frames:
    for step in range(20):
        scene.canvas.pan(9 if step < 10 else -9, 5 if step < 10 else -5)
        yield


def zooming(scene: DesignScene) -> Frames:
    """All the way in and out, panning at each size."""
    for notch in [1] * 16 + [-1] * 16:
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=notch))
        yield
        scene.canvas.pan(7 * notch, 7 * notch)
        yield


def catching_up(scene: DesignScene) -> Frames:
    while scene.checker.current is None:
        yield


def moving(scene: DesignScene) -> Frames:
    scene.toolbox.choose(Tool.SELECT)
    scene.toolbox.selection.select(Box(1, 1, 12, 8))
    for _ in range(4):
        scene.toolbox.selection.move(1, 0)
        yield from (None for _ in range(10))


def measure(app: App, name: str, frames: Frames) -> None:
    costs, clock = [], []
    began = last = time.perf_counter()
    spent = time.process_time()
    for _ in frames:
        app.stale = True
        app.frame(1 / 60)
        clock.append(time.perf_counter() - last)
        costs.append(time.process_time() - spent)
        time.sleep(max(0, 1 / 60 - clock[-1]))
        last, spent = time.perf_counter(), time.process_time()
    if costs:
        print(
            f"  {name:16} median {median(costs) * 1000:4.0f} ms, worst {max(costs) * 1000:4.0f} ms"
            f" ({max(clock) * 1000:.0f} ms on the clock), {last - began:.1f} s in all"
        )


def main(window: tuple[int, int], folder: Path) -> None:
    for number, (width, height, with_features) in enumerate(LEVELS):
        path = write_level(generate(1, width, height), f"level_{number}", folder)[0]
        if with_features:
            document = Document(path)
            document.edit(add_features)
            document.save()
        app = App()
        scene = design_scene(app, path)
        app.open(scene)
        app.window.window.size = window
        for _ in range(60):  # the first frames make the lettering and the sounds
            app.stale = True
            app.frame(0)
        assert scene.view
        print(f"{width}x{height}, {len(scene.view.outline.gates)} gates, {len(scene.view.ghosts)} ghosts")
        measure(app, "drawing", drawing(scene))
        measure(app, "panning", panning(scene))
        measure(app, "zooming", zooming(scene))
        scene.canvas.camera = scene.canvas.camera.centred(20, (width / 2, height / 2), scene.canvas.area.size)
        measure(app, "drawing close up", drawing(scene))
        measure(app, "catching up", catching_up(scene))
        measure(app, "moving a block", moving(scene))
        app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", type=int, nargs=2, default=(1366, 768), metavar=("WIDTH", "HEIGHT"))
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        main(tuple(parser.parse_args().window), Path(os.environ["PACMAN_NODES_HOME"]) / "levels")

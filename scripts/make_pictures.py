"""Makes the manual's pictures from the real game: `python scripts/make_pictures.py`. It needs the dev extra."""

from __future__ import annotations

import os
import tempfile
from itertools import count
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from PIL import Image

from pacman_nodes import Game, events
from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.discovery import level_path
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.app import App
from pacman_nodes.ui.design.scene import design_scene
from pacman_nodes.ui.play.stage import Stage

DOCS = Path(__file__).parent.parent / "docs"
LEAD, LENGTH, EVERY = 150, 540, 3  # ticks


def photograph(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def find_a_feast() -> tuple[int, int]:
    """The seed and the tick of a power pellet after which the bot eats two ghosts, and lives."""
    for seed in count():
        game, bot, log = Game(seed=seed), GoodBot(seed), []
        while game.level_number == 1 and not game.over:
            log += [(game.tick, type(event)) for event in game.step(bot(game))]
        for tick, kind in log:
            around = [other for when, other in log if tick - LEAD <= when <= tick - LEAD + LENGTH]
            fed = kind is events.PowerPelletEaten and around.count(events.GhostEaten) >= 2
            if fed and tick > 600 and not {events.PacmanDied, events.PlayStarted, events.LevelCleared} & set(around):
                return seed, tick
    raise AssertionError


def film() -> None:
    seed, tick = find_a_feast()
    game, bot = Game(seed=seed), GoodBot(seed)
    observer = Observer(game)
    stage = Stage(observer.board, observer.snapshot, "medium")
    stage.best = 0
    surface, frames = pygame.Surface((464, 592), 0, 32), []
    while game.tick < tick - LEAD + LENGTH:
        happened = game.step(bot(game))
        observer.update(happened)
        stage.follow(observer.board, observer.snapshot, happened)
        if game.tick >= tick - LEAD and game.tick % EVERY == 0:
            stage.draw(surface, Settings())
            frames.append(photograph(surface))
    # One palette for all, so that what stands still is stored once.
    samples = Image.new("RGB", (surface.width, surface.height * 6))
    for index, frame in enumerate(frames[:: len(frames) // 6][:6]):
        samples.paste(frame, (0, surface.height * index))
    palette = samples.quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "play.gif", save_all=True, append_images=rest, duration=EVERY * 1000 // 60, loop=0)


def design_window() -> None:
    app = App()
    scene = design_scene(app, level_path(2))
    app.open(scene)
    app.window.window.size = 1080, 720
    app.notices.clear()
    scene.canvas.entity = "inky"
    scene.draw(app.window.surface)
    x, y = scene.canvas.camera.pixel((9, 19))
    scene.pointer.at = round(x + scene.canvas.area.x), round(y)
    scene.draw(app.window.surface)
    photograph(app.window.surface).save(DOCS / "design.png", optimize=True)
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        film()
        design_window()

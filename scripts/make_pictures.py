"""Makes the manual's pictures from the real game: `python scripts/make_pictures.py`. It needs the dev extra."""

from __future__ import annotations

import os
import tempfile
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from PIL import Image
from recipes import recipe_pictures, write_recipe

from pacman_nodes import Direction, Game, events
from pacman_nodes.features.fields import LOOK_COLORS
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.game.train import LONGEST_TRAIN
from pacman_nodes.loading.discovery import campaign_levels, level_path
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.looks import look_picture
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.design.scene import design_scene
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.ui.stage.hud import BAND
from pacman_nodes.ui.stage.stage import Stage
from pacman_nodes.workshop.generator.rush import rush_sequence

DOCS = Path(__file__).parent.parent / "docs"
LEAD, LENGTH, EVERY = 330, 600, 3  # ticks
MARGIN = 12  # pixels


class Shot(NamedTuple):
    """When a recipe's picture is taken."""

    ticks: int = 1  # They count from the end of READY.
    held: Direction = Direction.LEFT
    overlay: str | None = None


SHOTS = {
    "A speed pad": Shot(26, Direction.RIGHT),
    "A freezing pick-up": Shot(60, Direction.RIGHT),
    "A fruit that wanders": Shot(24),
    "Ghosts that arrive in waves": Shot(125),
    "A guard and a sleeper": Shot(20, overlay="guard"),
    "A ghost who aims as you say": Shot(12, overlay="miser"),
    "The dark": Shot(24, Direction.RIGHT),
    "Some pellets, then the exit": Shot(24, Direction.RIGHT),
}


def photograph(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def find_a_feast() -> tuple[int, int]:
    """Return the seed and the tick of a power pellet after which the bot eats the longest train, and lives."""
    for seed in count():
        game, bot, log = Game(levels=rush_sequence(seed), seed=seed), GoodBot(seed), []
        while game.tick < 3600:
            log += [(game.tick, type(event)) for event in game.step(bot(game))]
        for tick, kind in log:
            around = [other for when, other in log if tick - LEAD <= when <= tick - LEAD + LENGTH]
            fed = kind is events.PowerPelletEaten and around.count(events.GhostEaten) >= LONGEST_TRAIN
            if fed and events.PacmanDied not in around:
                return seed, tick
    raise AssertionError


def film() -> None:
    seed, tick = find_a_feast()
    game, bot = Game(levels=rush_sequence(seed), seed=seed), GoodBot(seed)
    observer = Observer(game)
    stage = Stage(observer.board, observer.snapshot, "medium")
    surface, frames = pygame.Surface((896, 504), 0, 32), []
    while game.tick < tick - LEAD + LENGTH:
        happened = game.step(bot(game))
        observer.update(happened)
        stage.follow(observer.board, observer.snapshot, happened)
        if game.tick >= tick - LEAD and game.tick % EVERY == 0:
            stage.draw(surface, Settings(reduced_flashing=True))  # A backdrop that stands still packs far better.
            frames.append(photograph(surface))
    # One palette for all, so that what stands still is stored once.
    samples = Image.new("RGB", (surface.width, surface.height * 6))
    for index, frame in enumerate(frames[:: len(frames) // 6][:6]):
        samples.paste(frame, (0, surface.height * index))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "play.gif", save_all=True, append_images=rest, duration=EVERY * 1000 // 60, loop=0)


def design_window() -> None:
    app = App(open_dropped_file)
    scene = design_scene(app, level_path("campaign:5"))
    app.open(scene)
    app.window.window.size = 1080, 720
    app.notices.clear()
    for _ in range(300):  # time for the check, which runs in another process
        app.frame(0.02)
        time.sleep(0.02)
    scene.draw(app.window.surface)
    x, y = scene.canvas.camera.pixel((16, 10))
    scene.pointer.at = round(x + scene.canvas.area.x), round(y)
    scene.draw(app.window.surface)
    photograph(app.window.surface).save(DOCS / "design.png", optimize=True)
    app.close()


def campaign_sheet() -> None:
    """Every level of the campaign a moment into play, a world to a row, with the dark ones lit."""
    width, height = 384, 270
    sheet = Image.new("RGB", (5 * width, 5 * height))
    for index in range(len(campaign_levels())):
        game = Game(levels=[f"campaign:{index + 1}"], rules={"pacman": {"shield": 0, "sight": None}})
        stage = stage_after(game, Shot(20))
        surface = pygame.Surface((3 * width, 3 * height), 0, 32)
        stage.draw(surface, Settings(hints=False))
        picture = photograph(surface).resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(picture, (index % 5 * width, index // 5 * height))
    sheet.save(DOCS / "campaign.jpg", quality=80, subsampling=0, optimize=True)


def stage_after(game: Game, shot: Shot) -> Stage:
    observer = Observer(game)
    stage = Stage(observer.board, observer.snapshot, "medium")
    stage.graph_overlay.entity = shot.overlay
    while game.tick < 60 or observer.snapshot.ticks_played < shot.ticks:
        happened = game.step(shot.held)
        observer.update(happened)
        stage.follow(observer.board, observer.snapshot, happened)
    stage.introducing = False
    return stage


def recipe_picture(heading: str, path: Path) -> None:
    shot = SHOTS.get(heading, Shot())
    with tempfile.TemporaryDirectory() as folder:
        game = Game(levels=[write_recipe(heading, Path(folder))], rules={"pacman": {"shield": 0}})
    stage = stage_after(game, shot)
    surface = pygame.Surface((420, 540), 0, 32)
    # On a plain ground, so that the empty rows can be cut.
    with patch("pacman_nodes.ui.stage.viewport.draw_backdrop", lambda backdrop, _: backdrop.fill(BACKGROUND)):
        stage.draw(surface, Settings(hints=False))
    band = round(BAND * Page(surface).unit)
    picture = without_empty_rows(photograph(surface).crop((0, band, surface.width, surface.height - band * 4 // 3)))
    path.parent.mkdir(exist_ok=True)
    picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


def without_empty_rows(picture: Image.Image) -> Image.Image:
    """Each run of rows that show only the background is cut to `MARGIN`."""
    empty = bytes(BACKGROUND) * picture.width
    rows = [picture.crop((0, y, picture.width, y + 1)).tobytes() for y in range(picture.height)]
    kept: list[bytes] = []
    for row in [empty] * MARGIN + rows + [empty] * MARGIN:
        if row != empty or kept[-MARGIN:] != [empty] * MARGIN:
            kept.append(row)
    return Image.frombytes("RGB", (picture.width, len(kept)), b"".join(kept))


def looks_sheet() -> None:
    """Draw every look large, and at 16 pixels, over its name."""
    columns, cell = 10, 84
    surface = pygame.Surface((columns * cell, -(-len(LOOK_COLORS) // columns) * cell), 0, 32)
    surface.fill(BACKGROUND)
    for index, name in enumerate(LOOK_COLORS):
        x, y = index % columns * cell, index // columns * cell
        surface.blit(look_picture(48, name, None), (x + 8, y + 8))
        surface.blit(look_picture(16, name, None), (x + 60, y + 38))
        write(surface, name, (x + cell / 2, y + 70), 10, align="centre")
    photograph(surface).save(DOCS / "features" / "looks.png", optimize=True)


def recipes() -> None:
    looks_sheet()
    for heading, path in recipe_pictures().items():
        recipe_picture(heading, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        film()
        design_window()
        campaign_sheet()
        recipes()

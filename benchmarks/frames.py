"""What the window costs, beside a bare pygame-ce window: a frame, the start, memory, and idling.

Run `python benchmarks/frames.py [--minutes N]`. It uses SDL's dummy drivers, and needs Linux for the memory figures.
"""

from __future__ import annotations

import argparse
import compileall
import gc
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from threading import Timer

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from features import crowded_level

from pacman_nodes.cli import GC_THRESHOLDS
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.loading.discovery import campaign_levels, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.ui import window
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.ui.play.for_score import ScoreMode
from pacman_nodes.ui.play.match import Match, builtin_match
from pacman_nodes.ui.play.scene import PauseScene, PlayScene
from pacman_nodes.ui.title import TitleScene
from pacman_nodes.workshop.generator.rush import rush_sequence

gc.set_threshold(*GC_THRESHOLDS)
SIZE = 1920, 1080
window.first_size = lambda *_: SIZE
MOVES = (None, *Direction)
Played = tuple[bytearray, int]  # each tick's index in MOVES, and the score that they led to
# The real command line, stopped as it shows its first frame.
PROBE = """
import os, pygame
from pacman_nodes.ui import window
window.first_size = lambda *_: {size}
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
from pacman_nodes.cli import main
main({arguments})
"""
BARE = f"import os, pygame; pygame.init(); pygame.display.set_mode({SIZE}); pygame.display.flip(); os._exit(0)"


def seconds_to_run(program: str) -> float:
    # As for most players, the folders are the platform's.
    environment = dict(os.environ)
    environment["XDG_CONFIG_HOME"] = environment["XDG_DATA_HOME"] = environment.pop("PACMAN_NODES_HOME")
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True, env=environment)
    return time.perf_counter() - began


def start_up() -> None:
    for folder in ("pacman_nodes", "levels"):
        compileall.compile_dir(Path(__file__).parent.parent / folder, quiet=1)  # as an install does
    programs = {
        "a bare window": BARE,
        "the title screen": PROBE.format(size=SIZE, arguments=[]),
        "play": PROBE.format(size=SIZE, arguments=["play"]),
    }
    runs = [[seconds_to_run(program) for program in programs.values()] for _ in range(11)]
    times = [median(column) for column in zip(*runs, strict=True)]
    for name, seconds in zip(programs, times, strict=True):
        print(f"first frame of {name}: {seconds:.3f} s, {seconds / times[0]:.2f} times a bare window")


def megabytes(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def start_game(app: App, match: Match, **rules: object) -> PlayScene:
    """In place of the game before, and past its introduction."""
    scene = PlayScene(ScoreMode(app, match.under(open_rulebook("medium", {"lives": 999, **rules}), "", 0)))
    if app.scenes:
        app.pop(then=scene)
    else:
        app.open(scene)
    scene.act(Action.CONFIRM)
    return scene


def large_level() -> type[LevelNodes]:
    with tempfile.TemporaryDirectory() as folder:
        new = [sys.executable, "-m", "pacman_nodes", "new", "large", "--generate", "--seed", "1", "--size", "80x80"]
        subprocess.run([*new, "-o", folder], check=True, capture_output=True)
        return load_level(Path(folder, "large.py"))


def games(app: App, minutes: int) -> Iterator[tuple[str, PlayScene, int]]:
    """One after another in one window: what to call it, the game, and the ticks to play."""
    yield "a rush", start_game(app, Match(rush_sequence, "rush", "Rush")), 9000
    scene = start_game(app, builtin_match(app))
    for begun in range(0, minutes, 10):
        length = min(10, minutes - begun)
        yield f"Classic, minutes {begun} to {begun + length}", scene, length * 3600
    del scene
    yield "the dark", start_game(app, Match.of([load_level(1)]), pacman={"sight": 5}), 1200
    gated = type("Gated", (crowded_level(),), {f"ghost{n}": None for n in range(12)})
    yield "12 gates", start_game(app, Match.of([gated])), 1200
    yield "12 gates and 16 ghosts", start_game(app, Match.of([crowded_level()])), 1200
    yield "a maze that scrolls", start_game(app, Match.of([large_level()])), 1200
    for number in campaign_levels():
        yield f"campaign:{number}", start_game(app, Match.of([load_level(f"campaign:{number}")])), 1200


def time_frames(app: App, scene: PlayScene, ticks: int, moves: bytearray) -> str:
    """Whole frames of the real app: input, a tick, sound and drawing. The bot's thinking is not timed."""
    bot, bare = GoodBot(), app.window.surface.copy()
    frames, blits = [], []
    for _ in range(ticks):
        scene.stage.is_slowed = False  # So each frame has a tick.
        direction = bot(scene.game)
        moves.append(MOVES.index(direction))
        if direction:
            app.controls.directions.taps.append(direction)
        began = time.perf_counter()
        app.frame(1 / 60)
        middle = time.perf_counter()
        if scene.game.playing:
            app.window.surface.blit(bare, (0, 0))
            frames.append(middle - began)
            blits.append(time.perf_counter() - middle)
    frame, blit, slowest = median(frames), median(blits), quantiles(frames, n=100)[-1]
    late = f"slowest {max(frames) * 1000:.1f} ms"
    return (
        f"{frame * 1000:.3f} ms, {frame / blit:.2f} times a bare blit; 99th percentile {slowest * 1000:.2f} ms; {late}"
    )


def frame_costs(minutes: int) -> list[Played]:
    app, played = App(open_dropped_file), []
    for name, scene, ticks in games(app, minutes):
        moves = bytearray()
        print(f"a frame of {name}: {time_frames(app, scene, ticks, moves)}", flush=True)
        played.append((moves, scene.game.score))
    app.close()
    return played


def memory(minutes: int, played: list[Played]) -> None:
    """The same games again from their moves. Run it in a new process, so that the bot's tables do not count."""
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        app = App(open_dropped_file)
        for (name, scene, _), (moves, score) in zip(games(app, minutes), played, strict=True):
            for move in moves:
                scene.stage.is_slowed = False
                if direction := MOVES[move]:
                    app.controls.directions.taps.append(direction)
                app.frame(1 / 60)
            if scene.game.score != score:
                sys.exit(f"{name} went differently the second time")
            if name.startswith(("a rush", "Classic")):
                print(f"most memory up to the end of {name}: {megabytes('VmHWM'):.1f} MB")
        print(f"most memory: {megabytes('VmHWM'):.1f} MB")
        app.close()


def idle() -> None:
    for name in ("the title screen", "pause"):
        app = App(open_dropped_file)
        scenes = [TitleScene(app)]
        if name == "pause":
            scenes.append(game := PlayScene(ScoreMode(app, builtin_match(app))))
            scenes.append(PauseScene(game.mode))
        marks = []
        Timer(2, lambda marks=marks: marks.append(time.process_time())).start()
        Timer(7, pygame.event.post, [pygame.Event(pygame.QUIT)]).start()
        app.run(*scenes)
        print(f"{name} uses {(time.process_time() - marks[0]) / 5:.1%} of a core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, help="of game time (default: 60)")
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        child = multiprocessing.get_context("spawn").Process(target=memory, args=(minutes, frame_costs(minutes)))
        child.start()
        child.join()
        start_up()
        idle()
    sys.exit(child.exitcode)

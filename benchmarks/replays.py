"""What five minutes of replay cost: the file, recording as a share of a frame, and a seek.

Run `python benchmarks/replays.py`. It runs the real app on SDL's dummy drivers.
"""

from __future__ import annotations

import gc
import os
import tempfile
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter, thread_time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from pacman_nodes import Direction, Game, load_level
from pacman_nodes.cli import GC_THRESHOLDS
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.replays.file import read_replay, write_replay
from pacman_nodes.replays.recorder import Recorder
from pacman_nodes.replays.records import Frame
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.ui.play.for_score import ScoreMode
from pacman_nodes.ui.play.match import Match, builtin_match
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.replay.viewer import replay_scene

TICKS = 5 * 60 * 60
SIZE = 896, 1152
SEEKS = 100


def bot_moves(game: Game) -> list[Direction | None]:
    """Worked out beforehand, so that collecting the bot's garbage is not timed."""
    bot, moves = GoodBot(), []
    for _ in range(TICKS):
        moves.append(bot(game))
        game.step(moves[-1])
    return moves


def record(app: App, match: Match) -> tuple[Replay, float, float]:
    """The replay, and the mean and the longest time that recording a tick took."""
    game = match.start(app).game
    observer, times = Observer(game), []
    recorder = Recorder(observer.board, observer.snapshot)
    for move in bot_moves(game.copy()):
        happened = game.step(move)
        observer.update(happened)  # the window does this for drawing, recorded or not
        began = perf_counter()  # reading the thread's clock would take longer than most ticks do
        recorder.add(observer.board, Frame(observer.snapshot, tuple(happened)))
        times.append(perf_counter() - began)
    return recorder.replay("quit", levels="", conditions="", seed=0), mean(times), max(times)


def frame_seconds(app: App, match: Match) -> float:
    """The mean, as for recording, since both do most of their work in a few ticks."""
    scene, bot, times = PlayScene(ScoreMode(app, match)), GoodBot(), []
    app.push(scene)
    while len(times) < 3600 and app.scenes[-1] is scene:
        if direction := bot(scene.game):
            app.controls.directions.taps.append(direction)
        began = thread_time()
        app.frame(1 / 60)
        if scene.game.playing:
            times.append(thread_time() - began)
    app.pop(len(app.scenes) - 1)
    return mean(times)


def seek_seconds(app: App, replay: Replay) -> list[float]:
    """To anywhere, with the drawing of the frame there."""
    scene, random, times = replay_scene(app, replay), Random(0), []
    app.push(scene)
    app.frame(0)
    for _ in range(SEEKS):
        began = thread_time()
        scene.playback.seek(random.randrange(len(replay)))
        app.frame(0)
        times.append(thread_time() - began)
    app.pop()
    return times


def main(folder: Path) -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    app = App(open_dropped_file)
    matches = {
        "the built-in levels": builtin_match(app),
        "a rush": Match.rush(),
        "campaign:15": Match.of([load_level("campaign:15")]),
        "campaign:20": Match.of([load_level("campaign:20")]),
    }
    app.open(PlayScene(ScoreMode(app, builtin_match(app))))
    app.window.window.size = SIZE
    for name, match in matches.items():
        match = match.under(open_rulebook("medium", {"lives": 999}), "", 0)
        replay, recording, longest = record(app, match)
        write_replay(path := folder / "game.replay", replay)
        frame, seeks = frame_seconds(app, match), seek_seconds(app, read_replay(path))
        print(f"{name}: {path.stat().st_size / 1000:.0f} KB")
        print(f"  recording: {recording / frame:.1%} of a frame's {frame * 1000:.2f} ms", end="; ")
        print(f"{longest * 1000:.1f} ms at most")
        print(f"  a seek: {median(seeks) * 1000:.0f} ms; {max(seeks) * 1000:.0f} ms at most")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PACMAN_NODES_HOME"]:
        main(Path(os.environ["PACMAN_NODES_HOME"]))

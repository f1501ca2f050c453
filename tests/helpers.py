"""Tiny levels drawn in tests, and ways to play them."""

import subprocess
import sys
import textwrap

from pacman_nodes import LevelNodes
from pacman_nodes.files.text import Text
from pacman_nodes.loading.discovery import level_from_text


def dedent(text):
    return textwrap.dedent(text).removeprefix("\n")


def draw_level(maze, pellets, base=LevelNodes, **attributes):
    """A level class from two drawings, through the real parser. With None for `pellets`, the paths are filled."""
    pellet_text = None if pellets is None else Text("pellets.txt", dedent(pellets))
    return level_from_text(Text("maze.txt", dedent(maze)), pellet_text, attributes, base)


def run_until(game, done, direction=None, limit=20_000):
    """Step until `done(game)`, and return the events on the way."""
    events = []
    for _ in range(limit):
        if done(game):
            return events
        events += game.step(direction)
    raise AssertionError(f"still not so after {limit} ticks")


def started(game):
    run_until(game, lambda game: game.playing)
    return game


def run_command(*arguments, **options):
    """Run the command line in a process of its own."""
    command = [sys.executable, "-m", "pacman_nodes", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)

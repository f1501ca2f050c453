"""The three ways in which the window opens."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.scenes.match import Match, builtin_match
from pacman_nodes.ui.scenes.play import PlayScene
from pacman_nodes.ui.scenes.title import TitleScene


def open_title() -> None:
    app = App()
    app.run(TitleScene(app))


def open_game(
    levels: Sequence[type[LevelNodes]],
    difficulty: str | None,
    rules: str | None,
    seed: int | None,
    mute: bool,
    fullscreen: bool,
) -> None:
    app = App(mute=mute, fullscreen=fullscreen)
    rulebook = open_rulebook(difficulty or app.settings.difficulty, rules)
    match = Match.of(levels) if levels else builtin_match(app)
    match = match.under(rulebook, Path(rules).name if rules else "", seed)
    app.run(TitleScene(app), PlayScene(app, match))


def open_design(path: Path) -> None:
    from pacman_nodes.ui.design.scene import design_scene

    app = App(wide=True)
    app.run(design_scene(app, path))

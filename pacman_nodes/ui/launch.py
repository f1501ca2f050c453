"""The ways in which the window opens."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.scenes.title import TitleScene

if TYPE_CHECKING:
    from pacman_nodes.maze.level.base import LevelNodes
    from pacman_nodes.ui.scenes.match import Match
    from pacman_nodes.workshop.packs.pack import Pack


def open_title() -> None:
    app = App()
    app.run(TitleScene(app))


class PlayOptions(NamedTuple):
    difficulty: str | None
    rules: str | None
    seed: int | None
    mute: bool
    fullscreen: bool


def open_game(levels: Sequence[type[LevelNodes]], options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.match import Match, builtin_match
    from pacman_nodes.ui.scenes.play import PlayScene

    app = _open_app(options)
    match = Match.of(levels) if levels else builtin_match(app)
    app.run(TitleScene(app), PlayScene(app, _under(options, match, app)))


def open_packs(packs: Sequence[Pack], trusted: bool, options: PlayOptions) -> None:
    """Leaving one pack's map leads to the next."""
    from pacman_nodes.ui.scenes.campaign.campaign import Campaign
    from pacman_nodes.ui.scenes.campaign.map import MapScene

    app = _open_app(options)
    campaigns = [Campaign(app, pack, trusted) for pack in packs]
    for campaign in campaigns:
        campaign.seed = options.seed
        if options.difficulty or options.rules:
            campaign.rulebook = open_rulebook(options.difficulty or app.settings.difficulty, options.rules)
            campaign.rules_name = Path(options.rules).name if options.rules else ""
    app.run(TitleScene(app), *(MapScene(app, campaign) for campaign in reversed(campaigns)))


def open_rush(options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.match import Match
    from pacman_nodes.ui.scenes.playing.rush import RushScene

    app = _open_app(options)
    app.run(TitleScene(app), RushScene(app, _under(options, Match.rush(), app)))


def open_versus(levels: Sequence[type[LevelNodes]], options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.match import Match
    from pacman_nodes.ui.scenes.playing.versus import VersusScene

    app = _open_app(options)
    versus = VersusScene(app, [_under(options, Match.of([level]), app) for level in levels])
    app.run(TitleScene(app), versus, versus.card())


def _open_app(options: PlayOptions) -> App:
    return App(mute=options.mute, fullscreen=options.fullscreen)


def _under(options: PlayOptions, match: Match, app: App) -> Match:
    rulebook = open_rulebook(options.difficulty or app.settings.difficulty, options.rules)
    return match.under(rulebook, Path(options.rules).name if options.rules else "", options.seed)


def open_design(path: Path) -> None:
    from pacman_nodes.ui.design.scene import design_scene

    app = App(wide=True)
    app.run(design_scene(app, path))

"""The ways in which the window opens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pacman_nodes.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.ui.app import App

if TYPE_CHECKING:
    from pacman_nodes.maze.level.base import LevelNodes
    from pacman_nodes.replays.replay import Replay
    from pacman_nodes.ui.scene import Scene
    from pacman_nodes.ui.scenes.match import Match
    from pacman_nodes.workshop.packs.pack import Pack


def open_title() -> None:
    _run_over_title(App())


class PlayOptions(NamedTuple):
    difficulty: str | None
    rules: str | None
    seed: int | None
    mute: bool
    fullscreen: bool
    record: Path | None = None
    bot: str | None = None


def open_game(levels: Sequence[type[LevelNodes]], options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.playing.first_maze import show_first_maze

    app = _open_app(options)
    if not levels and options.bot is None and options.rules is None:  # a mistake in a user's file opens no window
        show_first_maze(app, _rulebook(options, app))
    from pacman_nodes.ui.scenes.match import Match, builtin_match
    from pacman_nodes.ui.scenes.play import PlayScene

    match = Match.of(levels) if levels else builtin_match(app)
    _run_over_title(app, _game_scene(PlayScene, app, match, options))


def open_packs(packs: Sequence[Pack], trusted: bool, options: PlayOptions) -> None:
    """Leaving one pack's map leads to the next."""
    from pacman_nodes.ui.scenes.campaign.campaign import Campaign
    from pacman_nodes.ui.scenes.campaign.map import MapScene

    app = _open_app(options)
    campaigns = [Campaign(app, pack, trusted) for pack in packs]
    for campaign in campaigns:
        campaign.seed = options.seed
        if options.difficulty or options.rules:
            campaign.rulebook = _rulebook(options, app)
            campaign.rules_name = Path(options.rules).name if options.rules else ""
    _run_over_title(app, *(MapScene(app, campaign) for campaign in reversed(campaigns)))


def open_rush(options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.match import Match
    from pacman_nodes.ui.scenes.playing.rush import RushScene

    app = _open_app(options)
    _run_over_title(app, _game_scene(RushScene, app, Match.rush(), options))


def open_endless(options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.endless import EndlessScene
    from pacman_nodes.ui.scenes.match import Match

    app = _open_app(options)
    _run_over_title(app, _game_scene(EndlessScene, app, Match.endless(), options))


def open_versus(levels: Sequence[type[LevelNodes]], options: PlayOptions) -> None:
    from pacman_nodes.ui.scenes.match import Match
    from pacman_nodes.ui.scenes.playing.versus import VersusScene

    app = _open_app(options)
    versus = VersusScene(app, [_under(options, Match.of([level]), app) for level in levels])
    _run_over_title(app, versus, versus.card())


def open_replay(replay: Replay, start: int, stop: int) -> None:
    from pacman_nodes.ui.replay.viewer import replay_scene

    app = App()
    app.run(replay_scene(app, replay, start, stop))


def _run_over_title(app: App, *scenes: Scene) -> None:
    from pacman_nodes.ui.scenes.title import TitleScene

    app.run(TitleScene(app), *scenes)


def _open_app(options: PlayOptions) -> App:
    app = App(mute=options.mute, fullscreen=options.fullscreen)
    if options.record:
        app.replays.record_to = options.record
    return app


def _game_scene(for_a_person: Callable[[App, Match], Scene], app: App, match: Match, options: PlayOptions) -> Scene:
    if options.bot is None:
        return for_a_person(app, _under(options, match, app))
    from pacman_nodes.ui.replay.bot_scene import BotScene

    return BotScene(app, _under(options, match, app), options.bot)


def _under(options: PlayOptions, match: Match, app: App) -> Match:
    return match.under(_rulebook(options, app), Path(options.rules).name if options.rules else "", options.seed)


def _rulebook(options: PlayOptions, app: App) -> Rulebook:
    return open_rulebook(options.difficulty or app.settings.difficulty, options.rules)


def open_design(path: Path) -> None:
    from pacman_nodes.ui.design.scene import design_scene

    app = App(wide=True)
    app.run(design_scene(app, path))

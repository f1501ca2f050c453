"""The ways in which the window opens."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.campaign.campaign import Campaign
from pacman_nodes.ui.campaign.map import MapScene
from pacman_nodes.ui.design.scene import design_scene
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.ui.play.bots import BotScene
from pacman_nodes.ui.play.for_score import EndlessMode, ScoreMode
from pacman_nodes.ui.play.match import Match, builtin_match
from pacman_nodes.ui.play.rush import RushMode
from pacman_nodes.ui.play.scene import PlayMode, PlayScene
from pacman_nodes.ui.play.versus import start_versus
from pacman_nodes.ui.replay.viewer import replay_scene
from pacman_nodes.ui.title import TitleScene
from pacman_nodes.workshop.packs.pack import Pack


def open_title() -> None:
    _run_over_title(App(open_dropped_file))


class PlayOptions(NamedTuple):
    difficulty: str | None
    rules: str | None
    seed: int | None
    mute: bool
    fullscreen: bool
    record: Path | None = None
    bot: str | None = None


def open_game(levels: Sequence[type[LevelNodes]], options: PlayOptions) -> None:
    app = _open_app(options)
    match = Match.of(levels) if levels else builtin_match(app)
    _run_over_title(app, _game_scene(ScoreMode, app, match, options))


def open_packs(packs: Sequence[Pack], trusted: bool, options: PlayOptions) -> None:
    """Leaving one pack's map leads to the next."""
    app = _open_app(options)
    campaigns = [Campaign(app, pack, trusted) for pack in packs]
    for campaign in campaigns:
        campaign.seed = options.seed
        if options.difficulty or options.rules:
            campaign.rulebook = _rulebook(options, app)
            campaign.rules_name = Path(options.rules).name if options.rules else ""
    _run_over_title(app, *(MapScene(app, campaign) for campaign in reversed(campaigns)))


def open_rush(options: PlayOptions) -> None:
    app = _open_app(options)
    _run_over_title(app, _game_scene(RushMode, app, Match.rush(), options))


def open_endless(options: PlayOptions) -> None:
    app = _open_app(options)
    _run_over_title(app, _game_scene(EndlessMode, app, Match.endless(), options))


def open_versus(levels: Sequence[type[LevelNodes]], options: PlayOptions) -> None:
    app = _open_app(options)
    _run_over_title(app, *start_versus(app, [_under(options, Match.of([level]), app) for level in levels]))


def open_replay(replay: Replay, start: int, stop: int) -> None:
    app = App(open_dropped_file)
    app.run(replay_scene(app, replay, start, stop))


def _run_over_title(app: App, *scenes: Scene) -> None:
    app.run(TitleScene(app), *scenes)


def _open_app(options: PlayOptions) -> App:
    app = App(open_dropped_file, mute=options.mute, fullscreen=options.fullscreen)
    if options.record:
        app.replays.record_to = options.record
    return app


def _game_scene(mode: type[PlayMode], app: App, match: Match, options: PlayOptions) -> Scene:
    if options.bot is None:
        return PlayScene(mode(app, _under(options, match, app)))
    return BotScene(app, _under(options, match, app), options.bot)


def _under(options: PlayOptions, match: Match, app: App) -> Match:
    return match.under(_rulebook(options, app), Path(options.rules).name if options.rules else "", options.seed)


def _rulebook(options: PlayOptions, app: App) -> Rulebook:
    return open_rulebook(options.difficulty or app.settings.difficulty, options.rules)


def open_design(path: Path) -> None:
    app = App(open_dropped_file, designing=True)
    app.run(design_scene(app, path))

"""Playing one level of a campaign, for its medals."""

from __future__ import annotations

from pygame.event import Event

from pacman_nodes import events
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.modes import Phase
from pacman_nodes.replays.replay import Replay
from pacman_nodes.saves.progress import Clear
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.replay.race import route_to_race
from pacman_nodes.ui.scenes.campaign.campaign import Campaign, par_ticks_of
from pacman_nodes.ui.scenes.campaign.ending import EndingScene
from pacman_nodes.ui.scenes.campaign.result import LevelResult, LostScene, ResultScene, asks_for_retry
from pacman_nodes.ui.scenes.playing.game_scene import PlayMode, PlayScene, interrupts

_CLEARED_TICKS = 60
_GAME_OVER_TICKS = 30


class CampaignMode(PlayMode):
    shows_tally = False
    most_ready_ticks = 45  # Another try comes at once.

    def __init__(self, app: App, campaign: Campaign, index: int, level: type[LevelNodes]) -> None:
        self.campaign, self.index = campaign, index
        self.level_id = campaign.levels[index].id
        self.par_ticks = par_ticks_of(board_of(level))
        campaign.current = index
        campaign.previews.stop()
        super().__init__(app, campaign.match(level))

    def started(self) -> None:
        self.play.stage.levels_before = self.index
        self.outcome: LevelResult | None = None  # It is set once the level is cleared.
        self.route = route_to_race(self.app, self.leaderboard)

    def take(self, event: Event) -> bool:
        if asks_for_retry(self.app, event):
            self.play.restart()
        # A pause now would only keep the result waiting.
        return bool(self.outcome) and interrupts(event)

    def act(self, action: Action) -> bool:
        if skips := bool(self.outcome) and action in (Action.CONFIRM, Action.PAUSE, Action.BACK):
            self.finish()
        return skips

    def after_tick(self, happened: list[events.Event]) -> None:
        if self.play.statistics.levels_cleared and not self.outcome:
            self.outcome = self._keep_clear()
        self._place_rival()

    def offer_replay(self, replay: Replay) -> None:
        if self.outcome and self.outcome.clear.is_timed:
            self.app.replays.offer_as_fastest(self.leaderboard, replay)

    def is_finished(self) -> bool:
        if not self.outcome:
            return self.play.over_for >= _GAME_OVER_TICKS
        snapshot = self.play.observer.snapshot
        ends = min(snapshot.phase_ends - 1, snapshot.phase_began + _CLEARED_TICKS)
        return snapshot.phase is not Phase.CLEARED or snapshot.tick >= ends

    def finish(self) -> None:
        self.play.end_recording()
        self.app.push(ResultScene(self, self.outcome) if self.outcome else LostScene(self))

    def go_on(self) -> None:
        """From the result to the next level or, after the last, to the ending."""
        app, campaign = self.app, self.campaign
        following = campaign.next_after(self.index)
        if following is None:
            app.pop(2, then=EndingScene(app, campaign))
        elif level := campaign.load(following):
            app.pop(2, then=PlayScene(CampaignMode(app, campaign, following, level)))
        else:
            self.leave()

    def _place_rival(self) -> None:
        snapshot = self.play.observer.snapshot
        is_racing = self.app.settings.race_best_time and snapshot.phase in (Phase.PLAY, Phase.GHOST_EATEN)
        self.play.stage.rival = self.route.get(snapshot.level_ticks) if is_racing else None

    def _keep_clear(self) -> LevelResult:
        """At once, so that nothing is lost if the window is closed before the result."""
        ticks, deaths = self.play.statistics.ticks, self.play.statistics.deaths
        clear = Clear(self.level_id, self.match.levels_key, self.leaderboard.speed, ticks, deaths, self.par_ticks)
        before, after = self.app.progress.add(self.campaign.key, clear)
        self.campaign.read_progress()
        return LevelResult(clear, before, after)

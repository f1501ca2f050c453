"""Playing one level of a campaign, for its medals."""

from __future__ import annotations

from pygame.event import Event

from pacman_nodes import events
from pacman_nodes.files.problems import LevelError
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
from pacman_nodes.ui.scenes.campaign.result import LostScene, Outcome, ResultScene, asks_for_retry
from pacman_nodes.ui.scenes.playing.match_scene import MatchScene

_READY_TICKS = 45  # all that is shown of the READY at the start, so that another try comes at once
_CLEARED_TICKS = 60
_GAME_OVER_TICKS = 30


class CampaignScene(MatchScene):
    shows_tally = False

    def __init__(self, app: App, campaign: Campaign, index: int, level: type[LevelNodes]) -> None:
        self.campaign, self.index = campaign, index
        self.level_id = campaign.levels[index].id
        self.par_ticks = par_ticks_of(board_of(level))
        campaign.current = index
        campaign.previews.stop()
        super().__init__(app, campaign.match(level))

    def restart(self) -> None:
        super().restart()
        self.stage.levels_before = self.index
        self.speed = self.app.settings.game_speed  # the slowest of this run
        self.outcome: Outcome | None = None  # once the level is cleared
        self.route = route_to_race(self.app, self.contest)
        self._show_conditions()

    def shown(self) -> None:
        super().shown()
        self.speed = min(self.speed, self.app.settings.game_speed)
        self._show_conditions()

    def take(self, event: Event) -> bool:
        if asks_for_retry(self.app, event):
            self.restart()
            return False
        # A pause now would only keep the result waiting.
        return False if self.outcome else super().take(event)

    def act(self, action: Action) -> None:
        if self.outcome and action in (Action.CONFIRM, Action.PAUSE, Action.BACK):
            self.finish()
        else:
            super().act(action)

    def advance(self, seconds: float) -> None:
        try:
            if not self.reading_left:
                self._shorten_ready()
        except LevelError as error:
            self._stop_for(error)
        else:
            super().advance(seconds)

    def after_tick(self, happened: list[events.Event]) -> None:
        super().after_tick(happened)
        if self.statistics.levels_cleared and not self.outcome:
            self.outcome = self._keep_clear()
        self._place_rival()

    def replay_labels(self) -> tuple[str, str, int | None]:
        return self.contest.levels, self.contest._replace(speed=self.speed).conditions, self.seed

    def keep_replay(self, replay: Replay) -> None:
        super().keep_replay(replay)
        if self.outcome and self.outcome.clear.is_timed:
            self.app.replays.offer_as_fastest(self.contest, replay)

    def is_finished(self) -> bool:
        if not self.outcome:
            return self.over_for >= _GAME_OVER_TICKS
        snapshot = self.observer.snapshot
        ends = min(snapshot.phase_ends - 1, snapshot.phase_began + _CLEARED_TICKS)
        return snapshot.phase is not Phase.CLEARED or snapshot.tick >= ends

    def has_progress_to_lose(self) -> bool:
        return False

    def finish(self) -> None:
        self.end_recording()
        self.app.push(ResultScene(self.app, self, self.outcome) if self.outcome else LostScene(self.app, self))

    def go_on(self) -> None:
        """From the result to the next level or, after the last, to the ending."""
        app, campaign = self.app, self.campaign
        following = campaign.next_after(self.index)
        if following is None:
            app.pop(2, then=EndingScene(app, campaign))
        elif level := campaign.load(following):
            app.pop(2, then=CampaignScene(app, campaign, following, level))
        else:
            self.leave()

    def _place_rival(self) -> None:
        snapshot = self.observer.snapshot
        is_racing = self.app.settings.race_best_time and snapshot.phase in (Phase.PLAY, Phase.GHOST_EATEN)
        self.stage.rival = self.route.get(snapshot.level_ticks) if is_racing else None

    def _keep_clear(self) -> Outcome:
        """At once, so that nothing is lost if the window is closed before the result."""
        ticks, deaths = self.statistics.ticks, self.statistics.deaths
        clear = Clear(self.level_id, self.match.levels_key, self.speed, ticks, deaths, self.par_ticks)
        before, after = self.app.progress.add(self.campaign.key, clear)
        self.campaign.read_progress()
        return Outcome(clear, before, after)

    def _shorten_ready(self) -> None:
        """The ticks are played, only not waited for, so the game is the same as under any other mode."""
        snapshot = self.observer.snapshot
        if snapshot.phase is Phase.READY and not self.statistics.ticks:
            for _ in range(snapshot.phase_ends - snapshot.tick - _READY_TICKS):
                self._tick()

    def _show_conditions(self) -> None:
        self.show_conditions(self.contest._replace(speed=self.speed))

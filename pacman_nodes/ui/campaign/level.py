"""Playing one level of a campaign for its medals, and the screens after it."""

from __future__ import annotations

from math import cos, pi, sin
from typing import NamedTuple

import pygame
from pygame.event import Event

from pacman_nodes import events
from pacman_nodes.files.problems import count
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.modes import IN_ACTION, Phase
from pacman_nodes.replays.replay import Replay, ReplayError, Route, route_of
from pacman_nodes.saves.progress import BONUS_LEVELS, HATS, Clear, LevelRecord, Medal
from pacman_nodes.saves.scores import Leaderboard
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, GOOD, TEXT, YELLOW, mix
from pacman_nodes.ui.campaign.campaign import Campaign, par_ticks_of
from pacman_nodes.ui.campaign.ending import EndingScene
from pacman_nodes.ui.campaign.medals import MEDAL_COLORS, condition_of, medal_picture, medals_for, time_text
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.scene import PlayMode, PlayScene, interrupts
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene, draw_box

_CLEARED_TICKS = 60
_GAME_OVER_TICKS = 30
_RETRY_KEY, _RETRY_BUTTON = pygame.KSCAN_R, pygame.CONTROLLER_BUTTON_Y
_MEDAL_SIZE, _MEDAL_ROW = 4.6, 16.2
# In seconds:
_FIRST_LANDING, _BETWEEN_LANDINGS, _FALL, _BURST = 0.45, 0.45, 0.2, 0.45
_SETTLING = 0.3  # in which a direction is still meant for the game
_SOUNDS = {Medal.CLEARED: "key", Medal.NO_LIFE_LOST: "fruit", Medal.WITHIN_PAR: "exit"}


def route_to_race(app: App, leaderboard: Leaderboard) -> Route:
    """Return the route of the player's best time, which is empty if there is none or he wants none."""
    kept = app.replays.fastest(leaderboard) if app.settings.race_best_time else None
    try:
        return route_of(app.replays.open(kept)) if kept else {}
    except ReplayError as error:
        app.report(f"Your best time cannot run beside you. {error}")
        return {}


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
        """Go from the result to the next level or, after the last, to the ending."""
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
        is_racing = self.app.settings.race_best_time and snapshot.phase in IN_ACTION
        self.play.stage.rival = self.route.get(snapshot.level_ticks) if is_racing else None

    def _keep_clear(self) -> LevelResult:
        """Store the clear at once, so that nothing is lost if the window is closed before the result."""
        ticks, deaths = self.play.statistics.ticks, self.play.statistics.deaths
        clear = Clear(self.level_id, self.match.levels_key, self.leaderboard.speed, ticks, deaths, self.par_ticks)
        before, after = self.app.progress.add(self.campaign.key, clear)
        had = self.campaign.medals_won
        self.campaign.read_progress()
        prizes = {f"the {hat} hat, under Settings": price for hat, price in HATS.items()}
        prizes |= {f"bonus level {number}": price for number, price in BONUS_LEVELS.items()}
        for prize, price in prizes.items():
            if had < price <= self.campaign.medals_won and not self.campaign.pack:
                self.app.notices.add(f"{price} medals have opened {prize}.", GOOD)
        return LevelResult(clear, before, after)


class LevelResult(NamedTuple):
    clear: Clear
    before: LevelRecord
    after: LevelRecord


def asks_for_retry(app: App, event: Event) -> bool:
    """Tell whether it is R or a pad's Y, unless the player has given that another job."""
    if event.type == pygame.KEYDOWN and event.scancode == _RETRY_KEY:
        return ("keys", _RETRY_KEY) not in app.controls.bindings
    if event.type == pygame.CONTROLLERBUTTONDOWN and event.button == _RETRY_BUTTON:
        return ("buttons", _RETRY_BUTTON) not in app.controls.bindings
    return False


class _AfterLevelScene(MenuScene):
    repeats_directions = False

    def __init__(self, mode: CampaignMode) -> None:
        super().__init__(mode.app, over=mode.play)
        self.mode = mode
        self.age = 0.0
        self.retry = Button("Try again", mode.again, self._retry_keys)
        self.watch = Button("Watch the replay", mode.play.watch_replay)

    def advance(self, seconds: float) -> None:
        self.age += min(seconds, 0.1)

    def take(self, event: Event) -> bool:
        if asks_for_retry(self.app, event):
            self.mode.again()
            return False
        return super().take(event)

    def act(self, action: Action) -> None:
        if not action.direction or self.age > _SETTLING:
            super().act(action)

    def go_back(self) -> None:
        self.mode.leave()

    def _retry_keys(self) -> str:
        controls = self.app.controls
        names = [] if ("keys", _RETRY_KEY) in controls.bindings else ["R"]
        if controls.pads and ("buttons", _RETRY_BUTTON) not in controls.bindings:
            names.append("Y")
        return " / ".join(names)


class LostScene(_AfterLevelScene):
    def __init__(self, mode: CampaignMode) -> None:
        super().__init__(mode)
        self.menu = Menu(
            self.app, [self.retry, self.watch, *mode.extra_buttons(), Button("Map", mode.leave)], top=19, width=14
        )

    def draw_page(self, page: Page) -> None:
        draw_box(page, "OUT OF LIVES", "", self.menu)


class ResultScene(_AfterLevelScene):
    """The medals of this run land one by one. The menu does not wait for them."""

    def __init__(self, mode: CampaignMode, outcome: LevelResult) -> None:
        super().__init__(mode)
        self.outcome = outcome
        self.medals = medals_for(outcome.clear.par_ticks)
        won = [medal for medal in self.medals if medal in outcome.clear.medals]
        self.landings = {medal: _FIRST_LANDING + _BETWEEN_LANDINGS * place for place, medal in enumerate(won)}
        is_last = mode.campaign.next_after(mode.index) is None
        onward = Button("The ending" if is_last else "Next level", mode.go_on)
        buttons = [onward, self.retry, self.watch, *mode.extra_buttons(), Button("Map", mode.leave)]
        self.menu = Menu(self.app, buttons, top=26, width=14)

    def advance(self, seconds: float) -> None:
        before = self.age
        super().advance(seconds)
        self.app.stale |= before < max(self.landings.values()) + _BURST
        for medal, landing in self.landings.items():
            if before < landing <= self.age:
                self.app.speaker.click(_SOUNDS[medal])

    def draw_page(self, page: Page) -> None:
        mode, clear = self.mode, self.outcome.clear
        accent = mode.campaign.levels[mode.index].theme.accent
        bottom = self.menu.top + self.menu.pitch * (len(self.menu.items) - 0.1)
        box = page.rect(0, (3.4 + bottom) / 2, 25, bottom - 3.4)
        pygame.draw.rect(page.surface, BACKGROUND, box, border_radius=round(page.unit))
        pygame.draw.rect(page.surface, accent, box, max(1, round(page.unit / 10)), round(page.unit))
        page.write(f"{mode.index + 1}  {mode.play.observer.board.title}", 0, 5.4, 1.1, YELLOW, room=23)
        page.write(time_text(clear.ticks), 0, 8.7, 2.2)
        remark, is_good = self._remark_on_time()
        page.write(remark, 0, 11.3, 0.6, GOOD if is_good else FAINT, room=23)
        for place, medal in enumerate(self.medals):
            self._draw_medal(page, medal, (place - (len(self.medals) - 1) / 2) * 7.4)
        statistics = mode.play.statistics
        page.write(
            f"{mode.play.game.score} points · {count(statistics.ghosts.number, 'ghost')} eaten", 0, 23.3, 0.55, FAINT
        )

    def _remark_on_time(self) -> tuple[str, bool]:
        clear, before, after = self.outcome
        if not clear.is_timed:
            return "Par and best times count only at full speed", False
        if before.best_ticks is None or before.maze_key != after.maze_key:
            return "", False
        if clear.ticks < before.best_ticks:
            return f"A new best time! It was {time_text(before.best_ticks)}", True
        return f"Best time {time_text(before.best_ticks)}", False

    def _draw_medal(self, page: Page, medal: Medal, x: float) -> None:
        clear, had_it = self.outcome.clear, medal in self.outcome.before.medals
        size = round(_MEDAL_SIZE * page.unit)
        since = self.age - self.landings[medal] if medal in self.landings else -1.0
        page.stamp(medal_picture(size, medal, won=False), x, _MEDAL_ROW)
        if since > -_FALL:
            nearness = max(0, -since / _FALL)
            _draw_burst(page, x, since / _BURST, medal)
            picture = pygame.transform.smoothscale_by(medal_picture(size, medal, won=True), 1 + 1.2 * nearness**2)
            picture.set_alpha(round(255 * (1 - nearness)))
            page.stamp(picture, x, _MEDAL_ROW)
        elif had_it:
            picture = medal_picture(size, medal, won=True).copy()
            picture.set_alpha(90)
            page.stamp(picture, x, _MEDAL_ROW)
        page.write(condition_of(medal, clear.par_ticks), x, 19.7, 0.6, TEXT if since >= 0 else FAINT)
        if since >= 0 and not had_it:
            page.write("NEW", x, 21, 0.5, MEDAL_COLORS[medal])
        elif medal not in self.landings:
            page.write("won before" if had_it else _shortfall(medal, clear), x, 21, 0.5, FAINT)


def _shortfall(medal: Medal, clear: Clear) -> str:
    if medal is Medal.NO_LIFE_LOST:
        return f"{clear.deaths} lost"
    return (
        f"{time_text(clear.ticks - clear.par_ticks).removeprefix('0:').removeprefix('0')} over"
        if clear.is_timed
        else ""
    )


def _draw_burst(page: Page, x: float, share: float, medal: Medal) -> None:
    if 0 <= share < 1:
        reach = _MEDAL_SIZE / 2 + 1.5 * (1 - (1 - share) ** 2)
        color = mix(MEDAL_COLORS[medal], BACKGROUND, share**2)
        for ray in range(12):
            spot = page.at(x + reach * cos(ray * pi / 6), _MEDAL_ROW + reach * sin(ray * pi / 6))
            pygame.draw.aacircle(page.surface, color, spot, page.unit * 0.24 * (1 - share / 2))

"""A level of the map, close up: what its medals ask for, and the ways to play it."""

from __future__ import annotations

import pygame
from pygame import Surface

from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.saves.scores import Leaderboard
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, TEXT, YELLOW
from pacman_nodes.ui.campaign.campaign import Campaign, par_ticks_of
from pacman_nodes.ui.campaign.level import CampaignMode
from pacman_nodes.ui.campaign.medals import condition_of, medal_picture, medals_for, time_text
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.pictures import thumbnail
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.play.versus import start_versus
from pacman_nodes.ui.replay.viewer import watch_kept
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene

_TOP = 0.6  # over the map's heading


class LevelCardScene(MenuScene):
    def __init__(self, app: App, campaign: Campaign, index: int, level: type[LevelNodes]) -> None:
        super().__init__(app, over=app.scenes[-1])
        self.campaign, self.index, self.level = campaign, index, level
        self.board = board_of(level)
        self._picture: tuple[tuple[int, int], Surface] | None = None  # with the room that it was made for
        buttons = [Button("Play", self._play)]
        key = campaign.key
        leaderboard = Leaderboard(key.difficulty, levels_key([self.board]), key.rules_key, 100, "", "")
        if fastest := app.replays.fastest(leaderboard):
            buttons.append(Button("Watch your best", lambda: watch_kept(app, fastest)))
        if self.board.ghosts:
            buttons.append(Button("Two players", self._play_versus))
        self.menu = Menu(app, [*buttons, Button("Back", app.pop)], top=28.4, width=14, pitch=1.8)

    def advance(self, seconds: float) -> None:
        if self.over:
            self.over.advance(seconds)  # the map's pictures go on loading

    def act(self, action: Action) -> None:
        super().act(Action.CONFIRM if action is Action.PAUSE else action)

    def draw_page(self, page: Page) -> None:
        record, accent = self.campaign.records[self.index], self.campaign.levels[self.index].theme.accent
        bottom = self.menu.top + self.menu.pitch * (len(self.menu.items) - 0.2)
        box = page.rect(0, (_TOP + bottom) / 2, 25, bottom - _TOP)
        pygame.draw.rect(page.surface, BACKGROUND, box, border_radius=round(page.unit))
        pygame.draw.rect(page.surface, accent, box, max(1, round(page.unit / 10)), round(page.unit))
        page.write(f"{self.index + 1}  {self.board.title}", 0, 2.9, 1.2, YELLOW, room=23)
        room = page.rect(0, 0, 22, 15.6).size
        if not self._picture or self._picture[0] != room:
            self._picture = room, thumbnail(self.board, room)
        page.stamp(self._picture[1], 0, 12.6)
        par_ticks = par_ticks_of(self.board)
        medals = medals_for(par_ticks)
        for place, medal in enumerate(medals):
            x, won = (place - (len(medals) - 1) / 2) * 7.2, medal in record.medals
            page.stamp(medal_picture(round(2.6 * page.unit), medal, won), x, 22.3)
            page.write(condition_of(medal, par_ticks), x, 24.5, 0.55, TEXT if won else FAINT)
        if record.best_ticks is not None:
            page.write(f"Best time {time_text(record.best_ticks)}", 0, 26.2, 0.65, accent)

    def _play(self) -> None:
        self.app.pop(then=PlayScene(CampaignMode(self.app, self.campaign, self.index, self.level)))

    def _play_versus(self) -> None:
        self.campaign.previews.stop()
        self.app.pop()
        self.app.push(*start_versus(self.app, [self.campaign.match(self.level)]))

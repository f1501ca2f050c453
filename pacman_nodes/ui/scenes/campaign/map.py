"""The map of a campaign."""

from __future__ import annotations

from functools import partial

from pacman_nodes.ui.app import App
from pacman_nodes.ui.scenes.campaign.campaign import Campaign
from pacman_nodes.ui.scenes.play import PlayScene
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene


class MapScene(MenuScene):
    def __init__(self, app: App, campaign: Campaign) -> None:
        super().__init__(app)
        self.campaign, self.heading = campaign, campaign.title
        playable = [index for index in range(len(campaign.levels)) if campaign.is_playable(index)]
        buttons = [Button(campaign.levels[index].id, partial(self._play, index)) for index in playable]
        self.menu = Menu(app, [*buttons, Button("Back", app.pop)], top=6, pitch=1.4)

    def _play(self, index: int) -> None:
        self.app.push(PlayScene(self.app, self.campaign.match(self.campaign.load(index))))

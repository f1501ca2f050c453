"""The settings screen."""

from __future__ import annotations

from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.palette import FAINT
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.scenes.bindings import BindingsScene
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, Menu, MenuScene


class SettingsScene(MenuScene):
    heading = "SETTINGS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        rows: list[tuple[Item, str]] = [
            (self._percent("Volume", "volume", 0), ""),
            (self._percent("Music", "music_volume", 0), "How loud the music is beside the other sounds."),
            (Dial("Sound", lambda: _word(not app.muted), lambda _: app.change(muted=not app.muted)), ""),
            (self._percent("Game speed", "game_speed", 50), "Slower games have leaderboards of their own."),
            (self._switch("Late turns", "late_turns"), "A turn pressed a moment too late is still taken."),
            (self._switch("Race your best time", "race_best_time"), "In the campaign, a faint Pac-Man runs it again."),
            (
                Dial("Hints", lambda: _word(app.settings.hints), self._turn_hints),
                "Each shows once. Off and on brings them back.",
            ),
            (self._switch("Colour-blind palette", "color_blind"), "Safer colours, and a mark on each ghost."),
            (self._switch("Reduced flashing", "reduced_flashing"), "Nothing blinks. Ghosts turn white as fright ends."),
            (
                Dial("Full screen", lambda: _word(app.fullscreen), lambda _: app.change(fullscreen=not app.fullscreen)),
                "",
            ),
            (Button("Controls", lambda: app.push(BindingsScene(app))), "Choose your own keys and buttons."),
            (Button("Back", app.pop), ""),
        ]
        self.hints = [hint for _, hint in rows]
        self.menu = Menu(app, [item for item, _ in rows], top=6.4, width=25, pitch=1.9)

    def draw_page(self, page: Page) -> None:
        page.write(self.hints[self.menu.selected], 0, 29.8, 0.6, FAINT)
        for index, spec in enumerate(CLASSIC_GHOSTS.values()):
            picture = sprites.ghost(round(2.6 * page.unit), spec, RIGHT, 0, "normal", self.app.settings.color_blind)
            page.stamp(picture, 4 * index - 6, 33.3)

    def _turn_hints(self, change: int) -> None:
        self.app.change(hints=not self.app.settings.hints, hints_seen=())

    def _percent(self, label: str, name: str, least: int) -> Dial:
        def turn(change: int) -> None:
            value = getattr(self.app.settings, name) + 10 * change
            self.app.change(**{name: max(least, min(100, value))})

        return Dial(label, lambda: f"{getattr(self.app.settings, name)}%", turn)

    def _switch(self, label: str, name: str) -> Dial:
        def turn(change: int) -> None:
            self.app.change(**{name: not getattr(self.app.settings, name)})

        return Dial(label, lambda: _word(getattr(self.app.settings, name)), turn)


def _word(on: bool) -> str:
    return "On" if on else "Off"

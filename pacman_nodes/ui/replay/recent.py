"""The list of the last ten games."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from pygame import Surface

from pacman_nodes.replays.records import Outcome, Summary
from pacman_nodes.saves.replays import Kept
from pacman_nodes.saves.scores import shown_levels
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.lettering import clock_text
from pacman_nodes.ui.art.palette import FAINT, TEXT, YELLOW
from pacman_nodes.ui.replay.viewer import watch_kept
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene

_TOP, _PITCH = 6.6, 2.55
_OUTCOMES: dict[Outcome, str] = {
    "cleared": "cleared",
    "lost": "game over",
    "finished": "played to the end",
    "timed_out": "out of time",
    "stuck": "stuck",
    "quit": "left early",
    "error": "stopped by a mistake",
}


class RecentScene(MenuScene):
    heading = "LAST GAMES"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games: list[Kept] = app.replays.recent()
        buttons = [Button("", partial(watch_kept, app, kept)) for kept in self.games]  # their rows have two lines
        self.menu = Menu(app, [*buttons, Button("Back", app.pop)], _TOP if buttons else 20, 26.6, _PITCH)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        page = Page(surface)
        for index, kept in enumerate(self.games):
            _draw_game(page, _TOP + index * _PITCH, kept.summary, index == self.menu.selected)
        if not self.games:
            page.write("Every game that you play is recorded, and the last ten wait here.", 0, 15, 0.6, FAINT)
        elif self.menu.selected < len(self.games):
            folders = self.games[self.menu.selected].path.parts[-4:]
            page.write(f"To share it: {Path(*folders)}", 0, 35.2, 0.48, FAINT)


def _draw_game(page: Page, y: float, summary: Summary, chosen: bool) -> None:
    color = YELLOW if chosen else TEXT
    page.write(shown_levels(summary.levels), -11.1, y - 0.42, 0.7, color, "left", room=17)
    page.write(str(summary.score), 12.2, y - 0.42, 0.7, color, "right", room=6)
    facts = [clock_text(int(summary.length_seconds)), _OUTCOMES[summary.outcome], summary.conditions]
    if summary.bot:
        facts.insert(0, f"bot {Path(summary.bot).name}")
    page.write(" · ".join(facts), -11.1, y + 0.6, 0.46, FAINT, "left", room=17)
    page.write(summary.date[:16].replace("T", " "), 12.2, y + 0.6, 0.46, FAINT, "right", room=6.2)

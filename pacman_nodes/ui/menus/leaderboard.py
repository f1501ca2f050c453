"""The top ten of each leaderboard, and the list of the last ten games."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from pacman_nodes.replays.records import Outcome, Summary
from pacman_nodes.saves.replays import Kept
from pacman_nodes.saves.scores import TOP, Leaderboard, Score, shown_levels
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.lettering import clock_text
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import FAINT, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.replay.viewer import watch_kept
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, Menu, MenuScene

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


class LeaderboardScene(MenuScene):
    heading = "LEADERBOARD"

    def __init__(self, app: App, leaderboard: Leaderboard | None = None, rank: int | None = None) -> None:
        """It opens on `leaderboard` with `rank` marked, or else on the chosen difficulty."""
        super().__init__(app)
        self.tables = list(app.scores.tables().items())

        def likeness(other: Leaderboard) -> tuple[bool, ...]:
            return bool(leaderboard and other.key == leaderboard.key), other.conditions == app.settings.difficulty

        self.index = max(range(len(self.tables)), key=lambda index: likeness(self.tables[index][0]), default=0)
        self.marked = self.index, rank
        self._make_menu()
        self.menu.selected = len(self.menu.items) - 1

    def act(self, action: Action) -> None:
        if action in (Action.LEFT, Action.RIGHT) and self.tables:
            self._turn(1 if action is Action.RIGHT else -1)
        else:
            super().act(action)

    def draw_page(self, page: Page) -> None:
        if not self.tables:
            empty = "No scores yet. The first place is yours to take."
            page.write(
                "The saved scores could not be read." if self.app.scores.unreadable else empty, 0, 16, 0.65, FAINT
            )
            return
        leaderboard, scores = self.tables[self.index]
        page.write(shown_levels(leaderboard.levels), 0, 5.5, 0.85)
        page.write(leaderboard.conditions, 0, 7, 0.6, FAINT)
        for title, x in (("SCORE", 3.5), ("LEVEL", 6.8), ("DATE", 12.6)):
            page.write(title, x, 9, 0.45, FAINT, "right")
        for rank in range(TOP):
            draw_score_row(page, 10.6 + 1.9 * rank, rank, scores, marked=(self.index, rank) == self.marked)

    def _turn(self, change: int) -> None:
        self.index = (self.index + change) % len(self.tables)
        self._find_best_game()

    def _make_menu(self) -> None:
        items: list[Item] = []
        if len(self.tables) > 1:
            items.append(Dial("Table", lambda: f"{self.index + 1} of {len(self.tables)}", self._turn))
        if self.tables:
            self._find_best_game()
            items.append(Button("Watch the best", self._watch_best, self._best_score))
        items += [Button("Last games", lambda: self.app.push(RecentScene(self.app))), Button("Back", self.app.pop)]
        self.menu = Menu(self.app, items, top=30, pitch=1.75)

    def _find_best_game(self) -> None:
        self.best_game = self.app.replays.best(self.tables[self.index][0])

    def _best_score(self) -> str:
        return str(self.best_game.summary.score) if self.best_game else "none"

    def _watch_best(self) -> None:
        if self.best_game:
            watch_kept(self.app, self.best_game)
        else:
            self.app.notices.replace("No game of this table has a replay yet.", FAINT)


def draw_score_row(page: Page, y: float, rank: int, scores: Sequence[Score], marked: bool) -> None:
    """`rank` counts from 0, and may be a place that nobody has taken."""
    if marked or rank % 2 == 0:
        row = page.rect(0, y, 26.4, 1.8)
        pygame.draw.rect(page.surface, RAISED if marked else PANEL, row, border_radius=row.height // 4)
    color = YELLOW if marked else TEXT
    page.write(str(rank + 1), -11.4, y, 0.7, FAINT, "right")
    if rank < len(scores):
        name, points, level, date = scores[rank]
        page.write(name, -10.5, y, 0.7, color, "left", room=9.8)
        page.write(str(points), 3.5, y, 0.7, color, "right")
        page.write(str(level), 6.8, y, 0.7, color, "right")
        page.write(date, 12.6, y, 0.55, FAINT, "right")

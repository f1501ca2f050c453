"""A game in the window that plays one match, again and again."""

from __future__ import annotations

from pacman_nodes.game.game import Game
from pacman_nodes.saves.scores import Contest
from pacman_nodes.ui.app import App
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.playing.game_scene import GameScene


class MatchScene(GameScene):
    def __init__(self, app: App, match: Match) -> None:
        """It starts the first game, so a subclass must be ready for `restart` before it calls this."""
        super().__init__(app)
        self.match = match
        self.restart()

    def new_game(self) -> Game:
        game, self.contest, self.seed = self.match.start(self.app)
        return game

    def show_conditions(self, contest: Contest) -> None:
        words = [contest.difficulty]
        if self.match.shows_seed:
            words.append(f"seed {self.seed}")
        if contest.rules_key:
            words.append("own rules")
        if contest.speed != 100:
            words.append(f"{contest.speed}%")
        self.stage.caption = " · ".join(words)

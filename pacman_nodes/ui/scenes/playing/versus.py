"""Two players: one is Pac-Man and the other steers a ghost, and then they swap."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from pacman_nodes.game.game import Game, Orders
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.modes import Mode
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.playing.game_scene import PlayMode, PlayScene
from pacman_nodes.ui.scenes.playing.versus_screens import RoundScene, VersusScore


class GhostSteering:
    """What a player's keys mean for the ghost whom he steers."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.name = next(iter(game.ghosts))
        self.wanted: Direction | None = None  # it waits for a junction that has that way
        self._has_steered = False

    def orders(self, pressed: Direction | None) -> Orders:
        ghost = self._game.ghosts[self.name]
        if pressed:
            self.wanted, self._has_steered = pressed, True
        elif self.wanted is ghost.direction:
            self.wanted = None
        if self.wanted in ghost.ways:
            return {self.name: self.wanted}
        # Like Pac-Man he goes straight on until he is told otherwise; until the first key, his own mind leads.
        return {self.name: ghost.direction if self._has_steered else None}

    def jump(self) -> None:
        """To the next in turn who is out and about or, if none is, simply to the next."""
        ghosts = self._game.ghosts
        names = list(ghosts)
        others = names[names.index(self.name) + 1 :] + names[: names.index(self.name)]
        free = [
            name
            for name in others
            if not ghosts[name].at_home and not ghosts[name].asleep and ghosts[name].mode is not Mode.FLEE
        ]
        if others:
            self.name, self.wanted, self._has_steered = (free or others)[0], None, False


def start_versus(app: App, levels: Sequence[Match]) -> tuple[Scene, Scene]:
    """Return the game, and the first round's card to lie on it."""
    mode = VersusMode(app, levels)
    return PlayScene(mode), mode.card()


class VersusMode(PlayMode):
    """Each level is played twice, from the same seed. A round ends with its level or with the last life."""

    shows_tally = False

    def __init__(self, app: App, levels: Sequence[Match]) -> None:
        super().__init__(app, levels[0])
        self.levels = levels
        self._begin_match()

    def new_game(self) -> Game:
        match = self.levels[self.score.round_index // 2]
        self.match = replace(match, seed=self._seed if match.seed is None else match.seed)
        self._round = self.score.round_index + 1
        return super().new_game()

    def conditions(self) -> str:
        return f"two players, round {self._round}"

    def started(self) -> None:
        self.ghost_steering = GhostSteering(self.play.game)

    def label_stage(self) -> None:
        self.play.stage.caption = f"Player {self.score.pacman_player + 1} is Pac-Man"
        self.play.stage.best, self.play.stage.best_label = self.score.to_beat, "BEST ROUND"
        self._mark_ghost()

    def card(self) -> RoundScene:
        """The screen before a round, or after the last."""
        return RoundScene(self.app, self.score, self.play.observer.board, on_start=self._start, on_leave=self.leave)

    def inputs(self) -> tuple[Direction | None, Orders | None]:
        players, pacman = self.app.controls.players, self.score.pacman_player
        orders = self.ghost_steering.orders(players[1 - pacman].steering())
        self._mark_ghost()
        return players[pacman].steering(), orders

    def act(self, action: Action) -> bool:
        if jumps := action is Action.CONFIRM and self.app.controls.last_player != self.score.pacman_player:
            self.ghost_steering.jump()
            self._mark_ghost()
            self.app.speaker.click("move")
        return jumps

    def is_finished(self) -> bool:
        snapshot = self.play.observer.snapshot
        return super().is_finished() or (
            self.play.statistics.levels_cleared > 0 and snapshot.tick + 1 >= snapshot.phase_ends
        )

    def has_progress_to_lose(self) -> bool:
        return self.play.game.score > 0 or self.score.round_index > 0

    def finish(self) -> None:
        self.score.rounds.append(self.play.game.score)
        self.app.speaker.stop_all()
        if not self.score.is_final:
            self.play.restart()
        self.app.push(self.card())

    def again(self) -> None:
        self._begin_match()
        self.play.restart()
        self.app.pop(then=self.card())

    def _start(self) -> None:
        if self.score.is_final:
            self.again()
        else:
            self.app.pop()

    def _begin_match(self) -> None:
        self.score = VersusScore(2 * len(self.levels))
        self._seed = random.randrange(10**6)

    def _mark_ghost(self) -> None:
        self.play.stage.marked_ghost, self.play.stage.marked_way = self.ghost_steering.name, self.ghost_steering.wanted

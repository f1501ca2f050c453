"""Two players: one is Pac-Man and the other steers a ghost, and then they swap."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import pygame

from pacman_nodes.events import Event, PacmanDied
from pacman_nodes.game.game import Game, Orders
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.geometry import LEFT, RIGHT, Direction
from pacman_nodes.maze.modes import Mode
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import FAINT, GOOD, PANEL, TEXT, YELLOW
from pacman_nodes.ui.controls import Action, label_of
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.scene import PlayMode, PlayScene
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene

_STEERING = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
_SETTLING_SECONDS = 0.7
_RULES = "A ghost turns at junctions, and never back. A catch wins 1000 points, or 2000 if your own ghost makes it."
_POINTS_A_CATCH = 1000


@dataclass
class VersusScore:
    """Players count from 0, and player 0 is Pac-Man first."""

    length: int  # in rounds
    rounds: list[tuple[int, int]] = field(
        default_factory=list
    )  # Each that is over has Pac-Man's score and the ghosts'.

    @property
    def round_index(self) -> int:
        return len(self.rounds)

    @property
    def pacman_player(self) -> int:
        return self.round_index % 2

    @property
    def is_final(self) -> bool:
        return self.round_index == self.length

    @property
    def winner(self) -> int | None:
        return None if self.total(0) == self.total(1) else int(self.total(1) > self.total(0))

    def total(self, player: int) -> int:
        return sum(scores[(index + player) % 2] for index, scores in enumerate(self.rounds))


class RoundScene(MenuScene):
    def __init__(
        self,
        app: App,
        score: VersusScore,
        board: BoardDescription,
        on_start: Callable[[], None],
        on_leave: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self.score, self.board, self.on_leave = score, board, on_leave
        self.age = 0.0
        if not score.is_final:
            self.heading = f"ROUND {score.round_index + 1} OF {score.length}"
        else:
            self.heading = "A DRAW!" if score.winner is None else f"PLAYER {score.winner + 1} WINS!"
        self.menu = Menu(
            app,
            [Button("Rematch" if score.is_final else "Start", on_start), Button("Leave", on_leave)],
            top=30.5,
            width=14,
        )

    def advance(self, seconds: float) -> None:
        self.age += seconds

    def act(self, action: Action) -> None:
        # When a round has just ended, the players are still pressing their keys.
        if not self.score.rounds or self.age > _SETTLING_SECONDS:
            super().act(action)

    def go_back(self) -> None:
        self.menu.selected = len(self.menu.items) - 1  # one slip of a hand must not end the match

    def draw_page(self, page: Page) -> None:
        page.write(self.board.title, 0, 5.4, 0.8, FAINT)
        # The second player's keys are on the left of a keyboard.
        for player, x in ((1, -6.6), (0, 6.6)):
            self._draw_player(page, player, x)
        if not self.score.is_final:
            page.paragraph(_RULES, 26, 0.56, FAINT, room=24)

    def _draw_player(self, page: Page, player: int, x: float) -> None:
        score, color_blind = self.score, self.app.settings.color_blind
        is_pacman = score.winner in (player, None) if score.is_final else score.pacman_player == player
        card, radius, size = page.rect(x, 15.6, 12.4, 16.4), round(0.7 * page.unit), round(4.2 * page.unit)
        pygame.draw.rect(page.surface, PANEL, card, border_radius=radius)
        if is_pacman:
            pygame.draw.rect(page.surface, YELLOW, card, max(1, round(page.unit / 10)), radius)
        page.write(f"PLAYER {player + 1}", x, 9, 0.9, YELLOW if is_pacman else TEXT)
        facing = LEFT if x > 0 else RIGHT
        if score.is_final:
            ghost = sprites.frightened_ghost(size, 0, False)
        else:
            ghost = sprites.ghost(size, self.board.ghosts[0].spec, facing, 0, "normal", color_blind)
        page.stamp(sprites.pacman(size, facing, 3) if is_pacman else ghost, x, 12.8)
        page.write(
            str(score.total(player)) if score.rounds else "-",
            x,
            17.2,
            1.5,
            GOOD if score.is_final and is_pacman else TEXT,
            room=11.5,
        )
        if not score.is_final:
            for index, line in enumerate(self._controls_of(player, is_pacman)):
                page.write(line, x, 20 + 1.2 * index, 0.54, FAINT, room=11.6)

    def _controls_of(self, player: int, is_pacman: bool) -> list[str]:
        controls = self.app.controls
        names = [[*controls.keys_of(player, action), "?"][0] for action in _STEERING]
        labels = " ".join(label_of("keys", name) for name in names).upper()
        keys = "the arrows" if names == ["up", "left", "down", "right"] else labels
        has_pad = controls.has_pad(player)
        if "?" in names and not has_pad:
            return ["Plug in a pad, or give each", "direction a second key"]
        lines = [f"Steer with {keys}", *([f"or with pad {player + 1}"] if has_pad else [])]
        if not is_pacman and len(self.board.ghosts) > 1:
            ways = [label_of("keys", name) for name in controls.keys_of(player, Action.CONFIRM)[:1]] + (
                ["A"] if has_pad else []
            )
            lines.append(f"{' or '.join(ways)}: another ghost")
        return lines


class GhostSteering:
    """What a player's keys mean for the ghost whom he steers."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.name = min(game.ghosts, key=lambda name: game.ghosts[name].hidden)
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
        """Jump to the next ghost in turn who is out and about or, if none is, simply to the next."""
        ghosts = self._game.ghosts
        names = list(ghosts)
        others = names[names.index(self.name) + 1 :] + names[: names.index(self.name)]
        free = [
            name
            for name in others
            if not (ghosts[name].at_home or ghosts[name].asleep or ghosts[name].hidden)
            and ghosts[name].mode is not Mode.FLEE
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
        self.ghosts_score = 0

    def after_tick(self, happened: list[Event]) -> None:
        for event in happened:
            if isinstance(event, PacmanDied):
                self.ghosts_score += _POINTS_A_CATCH * (2 if event.ghost == self.ghost_steering.name else 1)
                self.label_stage()

    def label_stage(self) -> None:
        self.play.stage.caption = f"Player {self.score.pacman_player + 1} is Pac-Man"
        self.play.stage.best, self.play.stage.best_label = self.ghosts_score, "GHOSTS"
        self._mark_ghost()

    def card(self) -> RoundScene:
        """Return the screen before a round, or after the last."""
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
        self.score.rounds.append((self.play.game.score, self.ghosts_score))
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

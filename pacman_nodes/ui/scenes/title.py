"""The title screen."""

from __future__ import annotations

from collections.abc import Callable

from pygame import Surface
from pygame.event import Event

from pacman_nodes.maze.geometry import DIRECTIONS, RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.rulebook import difficulties, open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import logo, sprites
from pacman_nodes.ui.art.palette import FAINT, color_of
from pacman_nodes.ui.art.themes import CLASSIC, CLOCKWORKS, GARDEN, KEEP, MIDNIGHT, RUSH
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.campaign.campaign import Campaign
from pacman_nodes.ui.scenes.campaign.map import MapScene
from pacman_nodes.ui.scenes.demo import TOUCHES, DemoScene
from pacman_nodes.ui.scenes.endless import EndlessMode
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene
from pacman_nodes.ui.scenes.level_select import LevelSelectScene
from pacman_nodes.ui.scenes.make_level import ask_about_new_level
from pacman_nodes.ui.scenes.match import Match, builtin_match
from pacman_nodes.ui.scenes.play import ScoreMode
from pacman_nodes.ui.scenes.playing.game_scene import PlayScene
from pacman_nodes.ui.scenes.playing.rush import RushMode
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.widgets.fading_backdrop import FadingBackdrop
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, MenuScene, next_of
from pacman_nodes.ui.widgets.title_menu import TitleMenu

DEMO_AFTER = 15  # seconds
_FRAMES_A_SECOND = 8
_FRAMES_A_GHOST = 28
_LOGO_TOP = 1.2
_THEME_OF = {"Campaign": GARDEN, "Rush": RUSH, "Two players": KEEP, "Make a level": CLOCKWORKS, "Endless": MIDNIGHT}


class TitleScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.time = self.idle = 0.0
        self.backdrop = FadingBackdrop()
        self.dial = Dial("Difficulty", lambda: app.settings.difficulty.title(), self._turn_difficulty)

        def opens(scene: Callable[[], Scene]) -> Callable[[], None]:
            return lambda: app.push(scene())

        modes = [
            (
                Button("Campaign", opens(lambda: MapScene(app, Campaign(app)))),
                "Twenty levels in four worlds, with three medals each.",
            ),
            (
                Button("Classic", opens(lambda: PlayScene(ScoreMode(app, builtin_match(app))))),
                "The classic mazes in turn, for a high score.",
            ),
            (
                Button("Rush", opens(lambda: PlayScene(RushMode(app, Match.rush())))),
                "Five minutes for the highest score, on today's maze.",
            ),
            (
                Button("Two players", opens(lambda: LevelSelectScene(app, for_two=True))),
                "One is Pac-Man, and the other steers a ghost.",
            ),
            (Button("Make a level", lambda: ask_about_new_level(app)), "Draw a maze of your own, and play it at once."),
        ]
        others = [
            (
                Button("Endless", opens(lambda: PlayScene(EndlessMode(app, Match.endless())))),
                "A new maze for every level. Keep the ones that you like.",
            ),
            (Button("Levels", opens(lambda: LevelSelectScene(app))), "Play or design one level, or open a pack."),
            (Button("Leaderboard", opens(lambda: LeaderboardScene(app))), "The top ten of each kind of game."),
            (Button("Settings", opens(lambda: SettingsScene(app))), "Sound, speed, colours and controls."),
            (Button("Quit", app.quit), ""),
        ]
        rows: list[tuple[Item, str]] = [*modes, (self.dial, ""), *others]
        self.hints = [hint for _, hint in rows]
        self.menu = TitleMenu(app, [item for item, _ in rows], large=len(modes), top=16.6)

    def shown(self) -> None:
        self.idle = 0
        self.app.speaker.play_menu_music()

    def covered(self) -> None:
        self.backdrop.free_pictures()

    def take(self, event: Event) -> bool:
        if event.type in TOUCHES:
            self.idle = 0
        return super().take(event)

    def act(self, action: Action) -> None:
        self.idle = 0
        super().act(Action.CONFIRM if action is Action.PAUSE and not self.menu.selected else action)

    def go_back(self) -> None:
        self.menu.selected = len(self.menu.items) - 1

    def advance(self, seconds: float) -> None:
        frame = self._frame()
        self.time += seconds
        self.idle += min(seconds, 1)
        self.app.stale |= frame != self._frame()
        theme = _THEME_OF.get(self.menu.items[self.menu.selected].label, CLASSIC)
        self.app.stale |= self.backdrop.advance(seconds, theme)
        if self.idle > DEMO_AFTER:
            self.app.push(DemoScene(self.app))

    def draw_background(self, surface: Surface) -> None:
        self.backdrop.draw(surface)

    def draw_page(self, page: Page) -> None:
        page.stamp(logo.logo(page.unit), 0, _LOGO_TOP + logo.HEIGHT / 2)
        row = _LOGO_TOP + logo.NODES_ROW
        page.stamp(sprites.pacman(round(1.7 * page.unit), RIGHT, (1, 3, 4, 2)[self._frame() % 4]), -9.6, row)
        page.stamp(pellet_picture(round(1.2 * page.unit), True), 9.5, row)
        self._draw_ghosts(page)
        hint = self.hints[self.menu.selected]
        if self.menu.items[self.menu.selected] is self.dial:
            hint = open_rulebook(self.app.settings.difficulty).for_level(1).summary
        page.write(hint, 0, 35.2, 0.52, FAINT)

    def _draw_ghosts(self, page: Page) -> None:
        """They step forward in turn, each with his habit."""
        frame, color_blind = self._frame(), self.app.settings.color_blind
        for index, spec in enumerate(CLASSIC_GHOSTS.values()):
            his_turn = index == frame // _FRAMES_A_GHOST % len(CLASSIC_GHOSTS)
            size, facing = round((2.2 if his_turn else 1.5) * page.unit), DIRECTIONS[(frame // 9 + index) % 4]
            ghost = sprites.ghost(size, spec, facing, frame % sprites.FEET_FRAMES, "normal", color_blind)
            page.stamp(ghost, 3 * index - 4.5, 11.2)
            if his_turn:
                page.write(f"{spec.name.title()} {spec.habit}", 0, 13.3, 0.55, color_of(spec, color_blind))

    def _frame(self) -> int:
        return int(self.time * _FRAMES_A_SECOND)

    def _turn_difficulty(self, change: int) -> None:
        self.app.change(difficulty=next_of(difficulties(), self.app.settings.difficulty, change))

"""The ending: a last chase through the worlds, and what the player has won."""

from __future__ import annotations

from pygame import Surface

from pacman_nodes.files.problems import count
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.saves.progress import Medal
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import FAINT, TEXT, YELLOW
from pacman_nodes.ui.art.themes import kept_backdrop
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.campaign.campaign import Campaign
from pacman_nodes.ui.campaign.medals import medal_picture, time_text
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene

_SECONDS_A_WORLD = 5
_CHASE_ROW, _ACTOR = 12.6, 2.8
_CHASE_LENGTH = 18  # from Pac-Man to the foremost ghost


class EndingScene(MenuScene):
    frame_rate = 60

    def __init__(self, app: App, campaign: Campaign) -> None:
        super().__init__(app)
        self.campaign = campaign
        self.themes = list(dict.fromkeys(level.theme for level in campaign.levels if not level.price))
        self.time = 0.0
        self.menu = Menu(app, [Button("Back to the map", app.pop)], top=33.6, width=14)
        app.speaker.click("win")

    def shown(self) -> None:
        self.app.speaker.play_menu_music()

    def advance(self, seconds: float) -> None:
        self.time += min(seconds, 0.1)

    def draw(self, surface: Surface) -> None:
        page = Page(surface)
        lap, share = divmod(self.time / _SECONDS_A_WORLD, 1)
        theme = self.themes[int(lap) % len(self.themes)]
        surface.blit(kept_backdrop(surface.size, theme))
        page.write("THE END", 0, 4.4, 2.6, YELLOW)
        farewell = "The night is over, and the ghosts are on the run."
        page.write(self.campaign.title if self.campaign.pack else farewell, 0, 7.8, 0.65, theme.accent)
        self._draw_chase(page, share)
        self._draw_totals(page)
        self.menu.draw(page)

    def _draw_chase(self, page: Page, share: float) -> None:
        edge = page.surface.width / page.unit / 2 + _ACTOR
        x = -edge - _CHASE_LENGTH + share * (2 * edge + _CHASE_LENGTH)
        size, frame = round(_ACTOR * page.unit), int(self.time * 12)
        for spot in range(-2 * round(edge / 2), round(edge), 2):
            if spot > x:
                page.stamp(pellet_picture(round(1.6 * page.unit), False), spot, _CHASE_ROW)
        for place, spec in enumerate(CLASSIC_GHOSTS.values()):
            ghost = sprites.ghost(
                size, spec, RIGHT, frame % sprites.FEET_FRAMES, "startled", self.app.settings.color_blind
            )
            page.stamp(ghost, x + _CHASE_LENGTH - 3.6 * place, _CHASE_ROW)
        page.stamp(sprites.pacman(2 * size, RIGHT, (1, 3, 4, 2)[frame % 4]), x, _CHASE_ROW)

    def _draw_totals(self, page: Page) -> None:
        campaign = self.campaign
        offered = [campaign.medals_of(index) for index in range(len(campaign.levels))]
        kinds = [medal for medal in Medal if any(medal in medals for medals in offered)]
        for place, medal in enumerate(kinds):
            x, won = (place - (len(kinds) - 1) / 2) * 8, sum(medal in record.medals for record in campaign.records)
            page.stamp(medal_picture(round(3.8 * page.unit), medal, won > 0), x, 19.8)
            page.write(f"{won} / {sum(medal in medals for medals in offered)}", x, 23.1, 0.95)
            page.write(medal.value, x, 24.7, 0.55, FAINT)
        times = [record.best_ticks for record in campaign.records if record.best_ticks is not None]
        if skipped := sum(map(campaign.needs_trust, range(len(campaign.levels)))):
            page.write(f"{count(skipped, 'level')} with code skipped; choose one on the map to play it", 0, 27.3, 0.55)
        elif len(times) == len(campaign.levels):
            page.write(f"Your best times add up to {time_text(sum(times))}", 0, 27.3, 0.65)
        won, possible = campaign.medal_count()
        if won == possible:
            page.write(f"Every medal on {campaign.key.difficulty}. Perfect!", 0, 29.2, 0.65, YELLOW)
        else:
            page.write(f"Medals still to win: {possible - won}", 0, 29.2, 0.65)
        page.write("Thank you for playing.", 0, 31, 0.65, TEXT)

"""A level's theme: its backdrop, the style of its walls, and its tune."""

from __future__ import annotations

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.fields import Arguments, Choice, required
from pacman_nodes.maze.board import Attributes, Board

# Each has the colour of its walls, for a level that names none.
THEME_COLORS = {
    "classic": None,
    "garden": (110, 205, 85),
    "keep": (235, 160, 75),
    "clockworks": (50, 195, 195),
    "midnight": (160, 115, 255),
}


class Theme(Feature):
    """One of the looks that the campaign has."""

    style: Choice = required(Choice(THEME_COLORS))

    positional, rank = 1, 7

    def __init__(self, *first: object, name: object = None, **named: object) -> None:
        super().__init__(*first, **named, **({"style": name} if name else {}))  # Every feature has a `name` already.

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        """A later theme takes the place of an earlier, so that a subclass can change its base's."""
        if not self.style:
            return None
        attributes.theme = self.style
        if arguments.values.level.wall_color is None:
            attributes.wall_color = THEME_COLORS[self.style] or attributes.wall_color
        return self

    @classmethod
    def list_facts(cls, board: Board) -> dict[str, list[str]]:
        return {f"theme {theme.name}": [board.attributes.theme] for theme in board.every(cls)[-1:]}

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        return {"theme": board.attributes.theme}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        return {}

    @classmethod
    def leaderboard_key(cls, board: Board) -> tuple[str, object]:
        return "theme", None

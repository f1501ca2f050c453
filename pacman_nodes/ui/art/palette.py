"""The game's colours."""

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.ghosts import GhostSpec

BACKGROUND = (7, 8, 20)
PANEL = (20, 23, 46)
RAISED = (38, 43, 80)
TEXT = (236, 239, 255)
FAINT = (146, 153, 190)
YELLOW = (255, 214, 40)
PELLET = (255, 214, 178)
DOOR = (255, 170, 215)
FRIGHT = (34, 22, 170)
GOOD = (96, 224, 140)
BAD = (255, 104, 104)
PORTALS = ((255, 176, 60), (90, 240, 150), (255, 110, 200), (110, 210, 255), (240, 240, 110), (200, 150, 255))


def color_of(spec: GhostSpec | None, color_blind: bool = False) -> Color:
    """Return a ghost's colour, or else Pac-Man's."""
    if spec is None:
        return YELLOW
    return spec.color_blind_color if color_blind else spec.color


def is_dark(color: Color) -> bool:
    """Tell whether it is hard to see on the background."""
    red, green, blue = color
    return 0.3 * red + 0.59 * green + 0.11 * blue < 75


def readable(color: Color) -> Color:
    """Return the colour, lightened if it is too dark for a line or for words."""
    return mix(color, TEXT, 0.45) if is_dark(color) else color


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(one + (other - one) * share) for one, other in zip(start, end, strict=True))
    return red, green, blue

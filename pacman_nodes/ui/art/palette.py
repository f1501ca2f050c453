"""The game's colours."""

from pacman_nodes.maze.colors import Color

BACKGROUND = (7, 8, 20)
PANEL = (20, 23, 46)
RAISED = (38, 43, 80)
TEXT = (236, 239, 255)
FAINT = (146, 153, 190)
YELLOW = (255, 214, 40)
PELLET = (255, 214, 178)
DOOR = (255, 170, 215)
FRIGHT = (58, 84, 255)
GOOD = (96, 224, 140)
BAD = (255, 104, 104)
PORTALS = ((255, 176, 60), (90, 240, 150), (255, 110, 200), (110, 210, 255), (240, 240, 110), (200, 150, 255))

_GHOSTS = {"blinky": (255, 70, 70), "pinky": (255, 150, 215), "inky": (60, 220, 240), "clyde": (255, 166, 66)}
# From Okabe and Ito's set, which stays distinct with each common kind of colour blindness.
_SAFE_GHOSTS = {"blinky": (213, 94, 0), "pinky": (204, 121, 167), "inky": (86, 180, 233), "clyde": (0, 158, 115)}


def color_of(entity: str, color_blind: bool = False) -> Color:
    return (_SAFE_GHOSTS if color_blind else _GHOSTS).get(entity, YELLOW)


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(one + (other - one) * share) for one, other in zip(start, end, strict=True))
    return red, green, blue

"""The level that `new` starts from: small enough to read at a glance, with one of everything."""

from __future__ import annotations

from pacman_nodes.maze.colors import WALL_COLORS
from pacman_nodes.maze.geometry import LEFT, RIGHT, Tile
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.floor import Floor

FEWEST_BLANK_TILES = 5  # along each side of a grid that is started blank, or cropped

# p and P are pellets and _ is bare floor. H is above the home, S is Pac-Man's start, and O is a portal.
_PICTURE = """\
.....................
.pppppppp...pppppppp.
.P......p...p......P.
.p......p...p......p.
.ppppppppppppppppppp.
...p...._..._....p...
...p...._..._....p...
...p..____H____..p...
...p.._......._..p...
...p.._......._..p...
O__p___.......___p__O
...p.._......._..p...
...p.._......._..p...
.ppp.._________..ppp.
.p....p.......p....p.
.P....p.......p....P.
.pppppppppSppppppppp.
.p......p...p......p.
.p......p...p......p.
.ppppppppppppppppppp.
.....................
""".splitlines()


def starter() -> Draft:
    left, right = _tiles("O")
    return Draft(
        len(_PICTURE[0]),
        len(_PICTURE),
        Floor.of_tiles(set(_tiles("pP_HSO")), _tiles("HS")),
        pellets=set(_tiles("p")),
        power_pellets=set(_tiles("P")),
        portals=[(Mouth(left, LEFT), Mouth(right, RIGHT))],
        pacman_start=_tiles("S"),
        home_entrance=_tiles("H"),
        ghost_one_way=[((8, 4), (8, 7)), ((12, 4), (12, 7))],
        wall_color=WALL_COLORS[0],
    )


def _tiles(symbols: str) -> tuple[Tile, ...]:
    return tuple((col, row) for row, line in enumerate(_PICTURE) for col, mark in enumerate(line) if mark in symbols)

"""The pictures of the medals and the padlock, and how times are written."""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import lru_cache
from math import pi

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.saves.progress import Medal
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, GOOD, PANEL, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen, arc
from pacman_nodes.ui.features.picture import Emblem

MEDAL_COLORS: dict[Medal, Color] = {Medal.CLEARED: GOOD, Medal.NO_LIFE_LOST: (255, 120, 160), Medal.WITHIN_PAR: YELLOW}


@lru_cache(maxsize=64)
def medal_picture(size: int, medal: Medal, won: bool) -> Surface:
    """Each has a sign of its own, so that none is told by colour alone."""
    pen, color = Pen.centred(max(4, size)), MEDAL_COLORS[medal]
    pen.disc(BACKGROUND, (0, 0), 1)
    if won:
        pen.disc(mix(color, BACKGROUND, 0.35), (0, 0), 0.92)
        pen.polygon(mix(color, TEXT, 0.6), arc(0.75 * pi, 1.75 * pi, 0.92))
        pen.disc(color, (0, 0), 0.77)
    else:
        pen.disc(RAISED, (0, 0), 0.92)
        pen.disc(PANEL, (0, 0), 0.77)
    ink = mix(color, BACKGROUND, 0.82) if won else mix(RAISED, FAINT, 0.3)
    if medal is Medal.CLEARED:
        pen.stroke(ink, [(-0.38, 0.04), (-0.1, 0.32), (0.4, -0.28)], 0.24)
    elif medal is Medal.NO_LIFE_LOST:
        Emblem("heart", ink).draw(pen, (0, 0), 0.48)
    else:
        pen.disc(ink, (0, 0.08), 0.48)
        pen.stroke(ink, [(-0.13, -0.53), (0.13, -0.53)], 0.15)
        pen.stroke(color if won else PANEL, [(0, -0.2), (0, 0.1), (0.2, 0.22)], 0.14)
    return pen.picture()


@lru_cache(maxsize=4)
def padlock(size: int) -> Surface:
    pen = Pen.centred(max(4, size))
    pen.stroke(FAINT, [(-0.42, 0), *arc(pi, 2 * pi, 0.42, (0, -0.38)), (0.42, 0)], 0.22)
    pen.box(FAINT, (-0.72, -0.12), (0.72, 0.92), (0.18,) * 4)
    pen.stroke(BACKGROUND, [(0, 0.26), (0, 0.54)], 0.24)
    return pen.picture()


def draw_medals(page: Page, medals: Sequence[Medal], won: Set[Medal], left: float, y: float, size: float) -> None:
    for index, medal in enumerate(medals):
        page.stamp(medal_picture(round(size * page.unit), medal, medal in won), left + size * (index + 0.5), y)


def medals_for(par_ticks: int) -> list[Medal]:
    return list(Medal) if par_ticks else [Medal.CLEARED, Medal.NO_LIFE_LOST]


def condition_of(medal: Medal, par_ticks: int) -> str:
    return f"Within {time_text(par_ticks).removesuffix('.0')}" if medal is Medal.WITHIN_PAR else medal.value


def time_text(ticks: int) -> str:
    """Round up to a tenth of a second, so that a time which misses par never looks equal to it."""
    minutes, tenths = divmod(-(-ticks * 10 // TICKS_PER_SECOND), 600)
    return f"{minutes}:{tenths // 10:02}.{tenths % 10}"

"""Showing a level's goal: its exit, how far along it is, and the sentence that tells it."""

from __future__ import annotations

import re
from functools import lru_cache
from math import ceil, pi, sin

from pygame import Surface

from pacman_nodes.features.goal import GoalDescription
from pacman_nodes.files.problems import count
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position
from pacman_nodes.rules.schema import TICKS_PER_SECOND, ticks
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.lettering import clock_text
from pacman_nodes.ui.art.painter import DirtySurface
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Point, arc
from pacman_nodes.ui.features.picture import (
    RIPPLE_TICKS,
    FeaturePicture,
    Gauge,
    Still,
    draw_ripple,
    icon_pen,
    icon_size,
)

EXIT_FRAMES = 8


class GoalPicture(FeaturePicture):
    def __init__(self, board: BoardDescription) -> None:
        super().__init__(board)
        self.goal = board.goal or GoalDescription()
        self.exit_opened_at: int | None = None

    def follow(self, before: Snapshot, now: Snapshot) -> None:
        if _exit_is_open(now) and not _exit_is_open(before):
            self.exit_opened_at = now.tick

    def forget(self) -> None:
        self.exit_opened_at = None

    def draw_floor(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        if self.goal.exit:
            frame = snapshot.tick // 7 % EXIT_FRAMES if _exit_is_open(snapshot) else 0
            canvas.stamp(exit_door(icon_size(canvas.camera), _exit_is_open(snapshot), frame), self.goal.exit)

    def draw_effects(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        if (
            self.goal.exit
            and self.exit_opened_at is not None
            and (age := snapshot.tick - self.exit_opened_at) < 3 * RIPPLE_TICKS
        ):
            draw_ripple(canvas, self.goal.exit, age % RIPPLE_TICKS, GOOD)

    def draw_still(self, canvas: DirtySurface, still: Still) -> None:
        if self.goal.exit:
            canvas.stamp(exit_door(icon_size(canvas.camera), ready=True), self.goal.exit)

    def landmarks(self, snapshot: Snapshot | None, color_blind: bool) -> list[tuple[Color, Position]]:
        return [(GOOD, self.goal.exit)] if self.goal.exit else []

    def hints(self, snapshot: Snapshot) -> list[str]:
        return (
            ["exit"]
            if self.goal.exit
            and (self.goal.pellets or self.goal.quota or self.goal.collect)
            and _exit_is_open(snapshot)
            else []
        )

    def gauges(self, snapshot: Snapshot, earlier: list[Gauge], reduced_flashing: bool) -> list[Gauge]:
        goal, progress, gauges = self.goal, snapshot.goal, list(earlier)
        if snapshot.pellets and goal.pellets:
            gauges.append(Gauge.tally("PELLETS", len(snapshot.pellets) - snapshot.pellets_left, len(snapshot.pellets)))
        if progress is None:
            return gauges
        if goal.quota:
            gauges.append(Gauge.tally("PELLETS", len(snapshot.pellets) - snapshot.pellets_left, goal.quota))
        if goal.collect:
            gauges.append(
                Gauge.tally(_plural(goal.collect, goal.to_collect).upper(), progress.collected, max(1, goal.to_collect))
            )
        if goal.score:
            gauges.append(Gauge.tally("POINTS", progress.score, goal.score))
        if goal.ghosts:
            gauges.append(Gauge.tally((goal.boss or "ghosts").upper(), progress.ghosts_eaten, goal.ghosts))
        if goal.survive:
            seconds, filled = _countdown(progress.survive_ticks_left, goal.survive)
            gauges.append(Gauge("SURVIVE", clock_text(seconds), 1 - filled, YELLOW if seconds else GOOD))
        if goal.exit:
            ready = progress.only_exit_is_left
            color = GOOD if all(gauge.color == GOOD for gauge in gauges) else TEXT  # a gate may still bar the way
            gauges.append(
                Gauge("GET TO THE", "EXIT", 1 if color == GOOD else 0, color)
                if ready
                else Gauge("EXIT", "LOCKED", 0, FAINT)
            )
        if goal.within and progress.ticks_left is not None:
            seconds, filled = _countdown(progress.ticks_left, goal.within)
            lit = reduced_flashing or -progress.ticks_left % TICKS_PER_SECOND < TICKS_PER_SECOND // 2
            short = progress.time_is_short
            gauges.append(Gauge("TIME LEFT", clock_text(seconds), filled, BAD if short else TEXT, short and lit))
        return gauges


def _exit_is_open(snapshot: Snapshot) -> bool:
    return bool(snapshot.goal and snapshot.goal.only_exit_is_left)


def _countdown(ticks_left: int, length: float) -> tuple[int, float]:
    """Return the whole seconds left, and their share of the whole time."""
    seconds = ceil(ticks_left / TICKS_PER_SECOND)
    return seconds, min(1, seconds * TICKS_PER_SECOND / max(1, ticks(length)))


def goal_sentence(goal: GoalDescription | None) -> str:
    if goal is None:
        return ""
    tasks = []
    if goal.pellets:
        tasks.append("eat every pellet")
    if goal.quota:
        tasks.append(f"eat {count(goal.quota, 'pellet')}")
    if goal.collect:
        tasks.append(
            f"collect {goal.to_collect if goal.to_collect > 1 else 'the'} {_plural(goal.collect, goal.to_collect)}"
        )
    if goal.score:
        tasks.append(f"score {count(goal.score, 'point')}")
    if goal.ghosts:
        times = f"beat the {goal.boss} {count(goal.ghosts, 'time')}"
        tasks.append(times.removesuffix(" 1 time") if goal.boss else f"eat {count(goal.ghosts, 'ghost')}")
    if goal.survive:
        tasks.append(f"survive for {_duration(goal.survive)}")
    sentence = " and ".join(filter(None, [", ".join(tasks[:-1]), *tasks[-1:]]))
    if goal.exit:
        sentence += ", then reach the exit" if tasks else "reach the exit"
    limit = f" You have {_duration(goal.within)}." if goal.within else ""
    return f"{sentence.capitalize()}.{limit}" if sentence else limit.strip()


def _plural(name: str, number: int) -> str:
    noun = name.replace("_", " ").strip()
    if number == 1 or noun.endswith("s"):
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("x", "ch", "sh")) else "s")


def _duration(seconds: float) -> str:
    return clock_text(round(seconds)) if seconds >= 60 else f"{seconds:g} second{'' if seconds == 1 else 's'}"


@lru_cache(maxsize=32)
def exit_door(size: int, ready: bool, frame: int = 0) -> Surface:
    """Return an arch: barred and grey while it is locked, and then lit green, with an arrow that leads in."""
    pen = icon_pen(size, 2.4)

    def arch(half: float, foot: float) -> list[Point]:
        return [(-half, foot), *arc(pi, 2 * pi, half, (0, -0.1)), (half, foot)]

    if ready:
        swell = sin(pi * frame / EXIT_FRAMES)
        for step in range(5):
            pen.disc((*GOOD, 14 + 14 * step), (0, 0), 1.05 + 0.15 * swell - 0.07 * step)
    pen.polygon(GOOD if ready else FAINT, arch(0.62, 0.7))
    pen.polygon(mix(GOOD, BACKGROUND, 0.72) if ready else RAISED, arch(0.49, 0.7))
    if ready:
        y = 0.08 - 0.12 * swell
        pen.stroke(TEXT, [(0, y + 0.38), (0, y - 0.28)], 0.14)
        pen.stroke(TEXT, [(-0.25, y - 0.03), (0, y - 0.3), (0.25, y - 0.03)], 0.14)
    else:
        for x in (-0.25, 0, 0.25):
            pen.stroke(FAINT, [(x, -0.54), (x, 0.66)], 0.08)
        pen.stroke(FAINT, [(-0.5, 0.15), (0.5, 0.15)], 0.08)
    return pen.picture()

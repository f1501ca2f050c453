"""Which effect answers which event, and how strongly."""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes import events
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.ui.art.fruit import ICE
from pacman_nodes.ui.art.palette import DOOR, GOOD, PELLET, TEXT, YELLOW, mix
from pacman_nodes.ui.play.effects import Effects
from pacman_nodes.ui.play.labels import EFFECT_LABELS
from pacman_nodes.ui.play.popups import Popup

_CHAIN_COLORS = (ICE, GOOD, YELLOW, DOOR)
_LONGEST_CHAIN = 6  # beyond which a ghost's burst grows no more
_FRUIT_CALL_TICKS = 240  # a fruit calls again this often


class Reactions:
    """All that lingers on screen after an event. A new one is empty."""

    def __init__(self) -> None:
        self.effects = Effects()
        self.popups: list[Popup] = []
        self.power_pellet: tuple[Position, int] | None = None  # the last one eaten, and when
        self.fruit_came_at: int | None = None

    def follow(self, before: Snapshot, now: Snapshot, happened: Iterable[events.Event]) -> None:
        self.effects.follow(now)
        if self.popups:
            self.popups = [popup for popup in self.popups if now.tick < popup.born + popup.lasts]
        for event in happened:
            self._react_to(event, before, now)
        if now.fruit and now.phase is PLAY:
            if now.fruit != before.fruit or before.phase is Phase.READY:
                self.fruit_came_at = now.tick
            if self.fruit_came_at is not None and (now.tick - self.fruit_came_at) % _FRUIT_CALL_TICKS == 0:
                self.effects.beckon(now.fruit.position, now.tick, DOOR)

    @property
    def is_showing(self) -> bool:
        return bool(self.popups or self.effects.bursts or self.effects.rings)

    def _add_popup(self, popup: Popup) -> None:
        """It takes the place of any that it would run into, which moves up."""
        for index, other in enumerate(self.popups):
            col, row = other.position
            if abs(col - popup.position[0]) < 3 and abs(row - popup.position[1]) < 1.3:
                self.popups[index] = other._replace(position=(col, popup.position[1] - 1.3))
        self.popups.append(popup)

    def _react_to(self, event: events.Event, before: Snapshot, now: Snapshot) -> None:
        tick, effects = now.tick, self.effects
        match event:
            case events.PowerPelletEaten(position):
                self.power_pellet = position, tick
                effects.burst(position, tick, PELLET, 1.4)
            case events.GhostEaten(_, position, points):
                chain = max(1, min(_LONGEST_CHAIN, now.chain))
                color = _CHAIN_COLORS[min(chain, len(_CHAIN_COLORS)) - 1]
                freeze = now.phase_ends - tick if now.phase is Phase.GHOST_EATEN else 0
                self._add_popup(Popup(str(points), position, color, tick, max(50, freeze + 15), 1.25 + 0.2 * chain))
                effects.burst(position, tick, mix(color, TEXT, 0.15), 1.9 + 0.6 * chain)
                effects.jolt(tick, 0.08 + 0.04 * chain)
            case events.FruitEaten(_, position, points):
                effect = before.fruit.effect if before.fruit else None
                text, color = EFFECT_LABELS[effect] if effect and not points else (str(points), DOOR)
                self._add_popup(Popup(text, position, color, tick, 100, 1.15))
                effects.burst(position, tick, color, 2)
            case events.ExtraLife():
                col, row = now.pacman.position
                self._add_popup(Popup("EXTRA LIFE", (col, row - 1.3), GOOD, tick, 90))
            case events.PacmanDied():
                effects.jolt(tick, 0.22)
            case events.LevelCleared():
                effects.burst(now.pacman.position, tick, YELLOW, 4.5)

"""The band that tells what a level's goal is, and how far along it is."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.rules.schema import TICKS_PER_SECOND, ticks
from pacman_nodes.ui.art.lettering import fitted, write
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, PANEL, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.play.labels import clock_text

GOAL_BAND = 2  # units high
_WIDTH, _WIDEST_CARD, _GAP = 26.6, 6.6, 0.3


class Card(NamedTuple):
    label: str
    value: str
    filled: float  # of its bar
    color: Color
    alarm: bool = False


def has_goal_band(board: BoardDescription) -> bool:
    return bool(board.goal or board.keys)


def goal_cards(board: BoardDescription, snapshot: Snapshot, reduced_flashing: bool) -> list[Card]:
    goal, progress, cards = board.goal, snapshot.goal, []
    if board.keys:
        cards.append(_tally("KEYS", snapshot.keys_taken.bit_count(), len(board.keys)))
    if snapshot.pellets and (goal is None or goal.pellets):
        cards.append(_tally("PELLETS", len(snapshot.pellets) - snapshot.pellets_left, len(snapshot.pellets)))
    if goal is None or progress is None:
        return cards
    if not goal.pellets and (counts := _counts_to_come(board, snapshot)):
        pellets = len(snapshot.pellets)
        cards.append(_tally("PELLETS FOR GATE", pellets - snapshot.pellets_left, pellets - max(counts)))
    if goal.score:
        cards.append(_tally("POINTS", progress.score, goal.score))
    if goal.ghosts:
        cards.append(_tally("GHOSTS", progress.ghosts_eaten, goal.ghosts))
    if goal.survive:
        seconds, filled = _countdown(progress.survive_ticks_left, goal.survive)
        cards.append(Card("SURVIVE", clock_text(seconds), 1 - filled, YELLOW if seconds else GOOD))
    if goal.exit:
        ready = progress.only_exit_is_left
        color = GOOD if all(card.color == GOOD for card in cards) else TEXT  # a gate may still bar the way
        cards.append(
            Card("GET TO THE", "EXIT", 1 if color == GOOD else 0, color) if ready else Card("EXIT", "LOCKED", 0, FAINT)
        )
    if goal.within and progress.ticks_left is not None:
        seconds, filled = _countdown(progress.ticks_left, goal.within)
        lit = reduced_flashing or -progress.ticks_left % TICKS_PER_SECOND < TICKS_PER_SECOND // 2
        short = progress.time_is_short
        cards.append(Card("TIME LEFT", clock_text(seconds), filled, BAD if short else TEXT, short and lit))
    return cards


def _counts_to_come(board: BoardDescription, snapshot: Snapshot) -> list[int]:
    """The numbers of pellets left at which a gate has yet to change."""
    counts = (gate.pellets_left for gate in board.gates)
    return [count for count in counts if count is not None and count < snapshot.pellets_left]


def _tally(label: str, done: int, wanted: int) -> Card:
    return Card(label, f"{min(done, wanted)}/{wanted}", min(1, done / wanted), GOOD if done >= wanted else YELLOW)


def _countdown(ticks_left: int, length: float) -> tuple[int, float]:
    """The whole seconds left, and their share of the whole time."""
    seconds = ceil(ticks_left / TICKS_PER_SECOND)
    return seconds, min(1, seconds * TICKS_PER_SECOND / max(1, ticks(length)))


class GoalBand:
    """Its picture is redrawn only when a card changes."""

    def __init__(self, board: BoardDescription, behind: Surface, top: int, unit: float) -> None:
        self.board = board
        self.top = top
        self.unit = unit
        self.behind = behind
        self.picture = behind.copy()
        self.facts: object = None
        self.cards: list[Card] | None = None

    def draw(self, surface: Surface, snapshot: Snapshot, reduced_flashing: bool, untouched: bool) -> None:
        facts = snapshot.keys_taken, snapshot.pellets_left, self._progress(snapshot), reduced_flashing
        if facts != self.facts and (cards := goal_cards(self.board, snapshot, reduced_flashing)) != self.cards:
            self.cards, untouched = cards, False
            self.picture.blit(self.behind, (0, 0))
            room = max(_WIDTH * self.unit, self.picture.width - self.unit)
            pitch = min(_WIDEST_CARD * self.unit, room / max(1, len(cards)))
            for index, card in enumerate(cards):
                left = self.picture.width / 2 + (index - len(cards) / 2) * pitch + _GAP * self.unit / 2
                self._draw_card(card, Rect(left, 0, pitch - _GAP * self.unit, 1.85 * self.unit))
        self.facts = facts
        if not untouched:
            surface.blit(self.picture, (0, self.top))

    def _progress(self, snapshot: Snapshot) -> object:
        """What the cards show of a goal. Its clocks change only at every half second."""
        goal, half_second = snapshot.goal, TICKS_PER_SECOND // 2
        if goal is None or self.board.goal is None:
            return None
        clocks = -goal.survive_ticks_left // half_second, -(goal.ticks_left or 0) // half_second
        return self.board.goal.score and goal.score, goal.ghosts_eaten, goal.only_exit_is_left, clocks

    def _draw_card(self, card: Card, box: Rect) -> None:
        picture, unit = self.picture, self.unit
        paper = mix(BAD, BACKGROUND, 0.6) if card.alarm else PANEL
        pygame.draw.rect(picture, paper, box, border_radius=round(0.3 * unit))
        write(picture, card.label, (box.centerx, 0.4 * unit), 0.38 * unit, TEXT if card.alarm else FAINT, "centre")
        size = min(0.6 * unit, 1.15 * box.width / len(card.value))
        color = TEXT if card.alarm or card.color == YELLOW else card.color
        write(picture, fitted(card.value, size, box.width), (box.centerx, 1.07 * unit), size, color, "centre")
        bar = Rect(box.left + 0.3 * unit, 1.55 * unit, box.width - 0.6 * unit, max(2, 0.14 * unit))
        picture.fill(RAISED, bar)
        picture.fill(card.color, Rect(bar.topleft, (ceil(bar.width * card.filled), bar.height)))

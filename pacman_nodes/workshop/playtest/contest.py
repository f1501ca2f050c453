"""Ranking bots that have played the same seeds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from pacman_nodes.maze.geometry import Position
from pacman_nodes.workshop.playtest.intervals import mean_interval, share_interval
from pacman_nodes.workshop.playtest.runner import GameResult, summarise


class Entrant(NamedTuple):
    bot: str
    outcomes: Sequence[GameResult]

    @property
    def deaths(self) -> list[Position]:
        return [place for outcome in self.outcomes for place in outcome.deaths]


def rank(entrants: Sequence[Entrant]) -> list[tuple[int, Entrant]]:
    """The best first, by games cleared and then by score. Equals share a place."""
    ordered = sorted(entrants, key=_merit, reverse=True)
    merits = [_merit(entrant) for entrant in ordered]
    return [(merits.index(merit) + 1, entrant) for merit, entrant in zip(merits, ordered, strict=True)]


def standing(place: int, entrant: Entrant) -> dict[str, Any]:
    """A single bot's summary, and what a contest adds to it."""
    summary = summarise(entrant.outcomes)
    scores = mean_interval([outcome.score for outcome in entrant.outcomes])
    return {
        "rank": place,
        "bot": entrant.bot,
        **summary,
        "cleared_interval": [round(end, 3) for end in share_interval(summary["cleared"], summary["games"])],
        "mean_score_interval": [round(max(0.0, end), 1) for end in scores] if scores else None,
        "errors": [{"seed": outcome.seed, "what": outcome.error} for outcome in entrant.outcomes if outcome.error],
    }


def _merit(entrant: Entrant) -> tuple[int, int]:
    outcomes = entrant.outcomes
    return sum(outcome.ending == "cleared" for outcome in outcomes), sum(outcome.score for outcome in outcomes)

"""A playtest's results as people read them, with their 95% intervals, and the ranking of a contest of bots."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from pacman_nodes.files.outputs import Output
from pacman_nodes.files.problems import count
from pacman_nodes.maze.geometry import Position
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.workshop.playtest.batch import PlaytestSetup
from pacman_nodes.workshop.playtest.runner import GameResult, summarise

_Z = NormalDist().inv_cdf(0.975)
_STUDENTS_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447}  # by degrees of freedom
_HEADINGS = ("rank", "bot", "cleared", "95% interval", "mean score", "95% interval", "deaths a game", "errors")
_ROW = re.compile(rb'{"bot": ".*", "seed": .*, "outcome": .*, "error": (null|".*")}')
ROWS = Output("the rows of a playtest", lambda old: all(map(_ROW.fullmatch, old.splitlines())), lambda old, new: True)


def share_interval(hits: int, tries: int) -> tuple[float, float]:
    """Return Wilson's interval, which stays sound when all tries hit or none does."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    half = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Return Student's interval. A single value has none."""
    if len(values) < 2:
        return None
    half = _students_t(len(values) - 1) * stdev(values) / sqrt(len(values))
    return fmean(values) - half, fmean(values) + half


def _students_t(degrees: int) -> float:
    """Beyond the table, Fisher's series is right to within 0.01."""
    series = _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)
    return _STUDENTS_T.get(degrees, series)


class Entrant(NamedTuple):
    bot: str
    outcomes: Sequence[GameResult]

    @property
    def deaths(self) -> list[Position]:
        return [place for outcome in self.outcomes for place in outcome.deaths]


def rank(entrants: Sequence[Entrant]) -> list[tuple[int, Entrant]]:
    """Put the best first, by games cleared and then by score. Equals share a place."""
    ordered = sorted(entrants, key=_merit, reverse=True)
    merits = [_merit(entrant) for entrant in ordered]
    return [(merits.index(merit) + 1, entrant) for merit, entrant in zip(merits, ordered, strict=True)]


def standing(place: int, entrant: Entrant) -> dict[str, Any]:
    """Return a single bot's summary, and what a contest adds to it."""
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


def report(setup: PlaytestSetup, summary: dict[str, Any]) -> str:
    games = summary["games"]
    to_clear = summary["mean_seconds_to_clear"]
    rows = {
        "games": f"{games} of level {setup.level} on {setup.difficulty}, by the bot {setup.bots[0]}",
        "cleared": f"{summary['cleared']} ({summary['cleared'] / games:.0%})",
        "lost": summary["lost"],
        "timed out": summary["timed_out"],
        "stuck": summary["stuck"],
        "deaths": f"{summary['deaths']} ({summary['deaths'] / games:.2f} a game)",
        "mean score": f"{summary['mean_score']:.0f}",
        "mean time": f"{summary['mean_seconds']} s" + (f" ({to_clear} s when cleared)" if to_clear else ""),
        "idle": f"{summary['idle_share']:.0%} of the time",
    }
    lines = [f"{name:<11} {value}" for name, value in rows.items()]
    return "\n".join(lines + [f"seed {fault['seed']}: {fault['what']}" for fault in summary["faults"]])


def contest_report(setup: PlaytestSetup, standings: Sequence[dict[str, Any]]) -> str:
    games = count(standings[0]["games"], "game")
    lines = [f"{games} each of level {setup.level} on {setup.difficulty}, with the same seeds"]
    lines += _table([_HEADINGS, *map(_cells, standings)])
    for standing in standings:
        if errors := standing["errors"]:
            lines.append(f"{standing['bot']} lost {count(len(errors), 'game')} by an error, first: {errors[0]['what']}")
        lines += [f"{standing['bot']}, seed {fault['seed']}: {fault['what']}" for fault in standing["faults"]]
    return "\n".join(lines)


def game_row(bot: str, outcome: GameResult) -> dict[str, Any]:
    return {
        "bot": bot,
        "seed": outcome.seed,
        "outcome": outcome.ending,
        "score": outcome.score,
        "seconds": round(outcome.ticks / TICKS_PER_SECOND, 2),
        "deaths": len(outcome.deaths),
        "error": outcome.error or None,
    }


def _cells(standing: dict[str, Any]) -> Sequence[str]:
    games, (least, most), scores = standing["games"], standing["cleared_interval"], standing["mean_score_interval"]
    return (
        str(standing["rank"]),
        standing["bot"],
        f"{standing['cleared'] / games:.0%}",
        f"{least:.0%} to {most:.0%}",
        f"{standing['mean_score']:.0f}",
        f"{scores[0]:.0f} to {scores[1]:.0f}" if scores else "-",
        f"{standing['deaths'] / games:.2f}",
        str(len(standing["errors"])),
    )


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Names go to the left of their column, and numbers to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(_HEADINGS, row, widths, strict=True)
        yield "  ".join(cell.ljust(width) if heading == "bot" else cell.rjust(width) for heading, cell, width in cells)

"""A playtest's results as people read them, and as a row for each game."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pacman_nodes.files.outputs import Output
from pacman_nodes.files.problems import count
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.workshop.playtest.batch import PlaytestSetup
from pacman_nodes.workshop.playtest.runner import GameResult

_HEADINGS = ("rank", "bot", "cleared", "95% interval", "mean score", "95% interval", "deaths a game", "errors")
_ROW = re.compile(rb'{"bot": ".*", "seed": .*, "outcome": .*, "error": (null|".*")}')
ROWS = Output("the rows of a playtest", lambda old: all(map(_ROW.fullmatch, old.splitlines())), lambda old, new: True)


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

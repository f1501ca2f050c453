"""`pacman-nodes check`: find a level's mistakes, and prove that it can be finished."""

from __future__ import annotations

import argparse
import json
import sys
import textwrap
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.cli.shared import describe, say
from pacman_nodes.files.problems import LevelError, Problem, count
from pacman_nodes.files.shell import command_line
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.notes import find_notes
from pacman_nodes.loading.notes.spots import AttributeSpot, named_spots
from pacman_nodes.maze.board import Board
from pacman_nodes.replays.file import BOT_REPLAY, encode_replay
from pacman_nodes.workshop.packs import is_pack
from pacman_nodes.workshop.packs.pack import Pack
from pacman_nodes.workshop.proof import Solution, prove

_LINE_WIDTH = 100


class _Result(NamedTuple):
    """Only a level without problems has a board, notes and spots here."""

    level: str
    problems: Sequence[Problem] = ()
    board: Board | None = None
    notes: Sequence[Problem] = ()
    spots: Sequence[AttributeSpot] = ()
    solution: Solution | None = None
    doubt: str = ""  # why it is not proved

    @property
    def finishable(self) -> bool | None:
        return None if self.doubt else self.solution is not None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL|PACK", help="numbers, .py files or .zip packs")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--solution", type=Path, metavar="FILE.replay", help="keep the game that proves one level")
    parser.add_argument("--trust", action="store_true", help="run the code in packs, to check those levels too")


def run(args: argparse.Namespace) -> int:
    if args.solution:
        if len(args.levels) > 1 or is_pack(args.levels[0]):
            args.parser.error("--solution keeps the game of one level; name just one, and no pack")
        BOT_REPLAY.check(args.solution)
    records = []
    for name in args.levels:
        with redirect_stdout(sys.stderr):  # what a level prints is no part of the result
            results = _check_pack(name, args.trust) if is_pack(name) else [_check(name)]
        for result in results:
            records.append(_record(result))
            if not args.json:
                _print(result)
            if args.solution:
                _keep(result.solution, args.solution)
    if args.json:
        print(json.dumps(records, indent=2))
    return 0 if all(record["ok"] for record in records) else 1


def _keep(solution: Solution | None, path: Path) -> None:
    if solution is None:
        say(f"There is no solution to keep, so {path} was not written.")
        return
    with redirect_stdout(sys.stderr):
        BOT_REPLAY.write(path, encode_replay(solution.replay()), say)
    say(f"Watch it with: {command_line('pacman-nodes', 'replay', path)}")


def _check(name: str) -> _Result:
    try:
        level = level_class(name)
    except LevelError as error:
        return _Result(name, error.problems)
    return _check_class(name, level)


def _check_pack(name: str, trusted: bool) -> list[_Result]:
    try:
        pack = Pack(Path(name))
    except LevelError as error:
        return [_Result(name, error.problems)]
    results = []
    for member in pack.levels:
        try:
            result = _check_class(f"{name}/{member}", pack.level_class(member, trusted))
        except LevelError as error:
            result = _Result(f"{name}/{member}", error.problems)
        results.append(result._replace(problems=pack.shown(result.problems), notes=pack.shown(result.notes)))
    return results


def _check_class(name: str, level: type[LevelNodes]) -> _Result:
    board, problems = build_level(level)
    if problems or board is None:
        return _Result(name, problems)
    try:
        verdict = prove(level, board)
    except LevelError as error:
        return _Result(name, error.problems)
    if verdict.problem:
        return _Result(name, [verdict.problem])
    notes, spots = find_notes(level, board), named_spots(level, board)
    return _Result(name, (), board, notes, spots, verdict.solution, verdict.doubt)


def _record(result: _Result) -> dict[str, object]:
    return {
        "level": result.level,
        "ok": not result.problems,
        "finishable": result.finishable,
        "seconds": result.solution and round(result.solution.seconds, 2),
        "doubt": result.doubt or None,
        "problems": [asdict(problem) for problem in result.problems],
        "notes": [asdict(note) for note in result.notes],
        "spots": [spot._asdict() for spot in result.spots],
    }


def _print(result: _Result) -> None:
    if result.board is None:
        say(LevelError(result.problems))
        return
    if solution := result.solution:
        deaths = f" and {count(solution.deaths, 'death')}" if solution.deaths else ""
        print(f"{result.level}: ok ({describe(result.board)}), cleared in {solution.seconds:.1f} s{deaths}")
    else:
        print(f"{result.level}: not proved ({describe(result.board)}): {result.doubt}")
    for attribute, spots in groupby(result.spots, key=lambda spot: spot.attribute):
        print(_spot_lines(attribute, list(dict.fromkeys(spots))))
    sys.stdout.flush()  # so that the notes follow their level when both streams go to one file
    for note in result.notes:
        say(replace(note, message=f"note: {note.message}"))


def _spot_lines(attribute: str, spots: list[AttributeSpot]) -> str:
    # No-break spaces keep each spot on one line.
    items = "; ".join(_spot_text(spot).replace(" ", "\xa0") for spot in spots)
    lines = textwrap.fill(items, _LINE_WIDTH, initial_indent=f"  {attribute}: ", subsequent_indent="    ")
    return lines.replace("\xa0", " ")


def _spot_text(spot: AttributeSpot) -> str:
    nodes = str(spot.nodes[0]) if len(spot.nodes) == 1 else f"between {spot.nodes[0]} and {spot.nodes[1]}"
    label = spot.ghost or spot.part
    if label is None or spot.part == "edge":
        return f"{nodes} at {spot.tile}"
    return f"{label} on {nodes} at {spot.tile}" if len(spot.nodes) == 1 else f"{label} {nodes} at {spot.tile}"

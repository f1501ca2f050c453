"""What the design window says about a level: the node under the pointer, a playtest, problems and notes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position, manhattan, tidy
from pacman_nodes.maze.graph import Graph
from pacman_nodes.ui.art.palette import BAD, FAINT, GOOD, YELLOW
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.panel import Panel
from pacman_nodes.ui.widgets.notices import short
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest
from pacman_nodes.workshop.playtest.runner import summarise


def about_place(graph: Graph, position: Position) -> str:
    col, row = round(position[0] * 2) / 2, round(position[1] * 2) / 2
    tile = round(position[0]), round(position[1])
    near = [number for number, at in graph.positions.items() if at in (tile, (col, row), (col, tile[1]))]
    if not near:
        return f"Tile {tile}"
    number = min(near, key=lambda number: manhattan(graph.positions[number], position))
    lines = [f"Node {number} at {tidy(graph.positions[number])}"]
    for edge in (*graph.exits[number], *(edge for edge in graph.hidden if edge.source == number)):
        notes = [word for word, holds in (("portal", edge.portal), ("hidden", edge in graph.hidden)) if holds]
        lines.append(f"{edge.direction.word}: {edge.target}" + (f" ({', '.join(notes)})" if notes else ""))
    return "\n".join(lines)


def about_playtest(playtest: BackgroundPlaytest) -> str:
    played = len(playtest.outcomes)
    progress = f"Finished, on {playtest.difficulty}."
    if playtest.running:
        progress = f"The bot is playing {playtest.games} games on {playtest.difficulty}..."
    elif played < playtest.games:
        progress = f"The playtest stopped early. {playtest.error}"
    if not played:
        return progress
    summary = summarise(playtest.outcomes)
    faults = "".join(f", {summary[kind]} {kind.replace('_', ' ')}" for kind in ("stuck", "timed_out") if summary[kind])
    result = f"Cleared {summary['cleared']} of {played} ({summary['cleared'] / played:.0%}){faults}."
    deaths = f"Red spots count his {count(summary['deaths'], 'death')}." if summary["deaths"] else "He never died."
    return f"{result} {deaths}\n{progress}"


def list_first_steps(panel: Panel, draft: Draft) -> None:
    """A level that is only begun gets these in place of its problems."""
    steps = {
        "Drag with Corridor to carve paths.": bool(draft.floor),
        "Build the ghosts' home under a corridor with Home.": bool(draft.home_entrance),
        "Click a corridor with Pac-Man to start him there.": bool(draft.pacman_start),
        "Press P to play.": False,
    }
    panel.heading("FIRST STEPS")
    upcoming = next(step for step, done in steps.items() if not done)
    for number, (step, done) in enumerate(steps.items(), 1):
        panel.text(f"{number}. {step}", GOOD if done else YELLOW if step == upcoming else FAINT)


def list_findings(
    panel: Panel, problems: Sequence[Problem], notes: Sequence[Problem], canvas: Canvas, searching: bool
) -> None:
    """A click on one brings its place into view."""
    if problems:
        _list(panel, "problem", problems, BAD, canvas)
        return
    panel.heading("CHECK")
    panel.text("Looking for a way to the goal..." if searching else "No problems.", FAINT if searching else GOOD)
    if notes:
        _list(panel, "note", notes, YELLOW, canvas)


def _list(panel: Panel, noun: str, findings: Sequence[Problem], color: Color, canvas: Canvas) -> None:
    panel.heading(count(len(findings), noun).upper())
    for number, finding in enumerate(findings, 1):
        if panel.lines_left < 4 and number > 1:
            panel.text(f"... and {len(findings) - number + 1} more", FAINT)
            break
        show_place = partial(canvas.centre_on, finding.tile) if finding.tile else None
        panel.text(f"{number}. {short(finding)}", color, show_place)

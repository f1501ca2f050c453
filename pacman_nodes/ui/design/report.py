"""What the design window says about a level: its features, the node under the pointer, a playtest and problems."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from pacman_nodes.files.problems import InputError, Problem, count
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DIRECTIONS, Position, manhattan, nearest_tile, tidy
from pacman_nodes.maze.graph import Graph
from pacman_nodes.ui.art.palette import BAD, FAINT, GOOD, YELLOW, mix
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.panel import Chip, Panel
from pacman_nodes.ui.features import gate_sprites
from pacman_nodes.ui.features.gate import GatePicture
from pacman_nodes.ui.notices import short
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.playtest.runner import summarise


def list_features(
    panel: Panel, view: BoardView, canvas: Canvas, color_blind: bool, edit: Callable[[str], object]
) -> str:
    """Return all about the feature whose name is under the pointer, if one is."""
    if not view.facts:
        return ""
    described, open_gates = view.board, canvas.open_gates(view)
    facts = view.facts
    topics = [topic.split()[-1] for topic in facts if facts[topic]]
    chips = {}
    for index, gate in enumerate(described.gates):
        art = next(picture for picture in view.features if isinstance(picture, GatePicture))
        badge = gate_sprites.badge(round(0.7 * panel.unit), gate.kind, art.emblem_of(index, color_blind), None)
        flip = partial(canvas.flip_gate, gate.name)
        chips[gate.name] = Chip(gate.name, badge, flip, bool(open_gates >> index & 1))
    chips |= {
        name: Chip(name, None, partial(edit, name)) for name in topics if name not in chips and name not in view.ghosts
    }
    panel.heading("FEATURES: CLICK A GATE TO FLIP IT" if described.gates else "FEATURES")
    pointed = panel.chips(list(chips.values()))
    return about_feature(view, pointed.label) if pointed else ""


def about_feature(view: BoardView, name: str) -> str:
    facts = view.facts
    return next((f"{topic}: {'; '.join(facts[topic])}" for topic in facts if topic.split()[-1] == name), "")


def about_place(draft: Draft, view: BoardView | None, canvas: Canvas, position: Position) -> str:
    """Return the node at a point, and its ways for the entity on show."""
    col, row = round(position[0] * 2) / 2, round(position[1] * 2) / 2
    tile = nearest_tile(position)
    view = view if view and view.shift == draft.shift else None
    graph = canvas.graph(view) if view else Graph({}, {})
    near = {number: at for number, at in graph.positions.items() if at in (tile, (col, row), (col, tile[1]))}
    if tile in draft.numbers:
        near[draft.numbers[tile]] = tile
    if not near:
        return f"Tile {tile}"
    number = min(near, key=lambda number: manhattan(near[number], position))
    ways = {}
    for edge in (*graph.exits.get(number, ()), *(edge for edge in graph.hidden if edge.source == number)):
        notes = [word for word, holds in (("portal", edge.portal), ("hidden", edge in graph.hidden)) if holds]
        ways[edge.direction] = str(edge.target) + (f" ({', '.join(notes)})" if notes else "")
    lines = [f"{way.word}: {ways[way]}" for way in DIRECTIONS if way in ways]
    return "\n".join([f"Node {number} at {tidy(near[number])}", *lines])


def about_failure(error: Exception) -> str:
    """Put into words why a job in another process failed."""
    return short(error.problems[0]) if isinstance(error, InputError) else str(error) or "Its process ended."


def about_playtest(playtest: BackgroundPlaytest) -> str:
    played = len(playtest.outcomes)
    progress = f"Finished, on {playtest.difficulty}."
    if playtest.running:
        progress = f"The bot is playing {playtest.games} games on {playtest.difficulty}..."
    elif playtest.error:
        progress = f"The playtest stopped early. {about_failure(playtest.error)}"
    if not played:
        return progress
    summary = summarise(playtest.outcomes)
    faults = "".join(f", {summary[kind]} {kind.replace('_', ' ')}" for kind in ("stuck", "timed_out") if summary[kind])
    result = f"Cleared {summary['cleared']} of {played} ({summary['cleared'] / played:.0%}){faults}."
    deaths = "He never died."
    if summary["deaths"]:
        deaths = f"Red spots count his {count(summary['deaths'], 'death')}; click one to watch."
    return f"{result} {deaths}\n{progress}"


def is_only_begun(document: Document, view: BoardView | None) -> bool:
    """Tell whether Pac-Man has no start yet, by the drawing, the class or a hook."""
    if document.stored is None or document.broken or document.stored.level.pacman_start is not None:
        return False
    board = document.stored.built.board
    has_start = view.board.pacman_start if view else board and board.start
    return not document.draft.pacman_start and not has_start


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
    panel: Panel, problems: Sequence[Problem], notes: Sequence[Problem], canvas: Canvas, checking: bool
) -> None:
    """A click on one brings its place into view. While `checking`, they are those of an earlier drawing."""
    if problems:
        _list(panel, "problem", problems, mix(BAD, FAINT, 0.6) if checking else BAD, canvas)
        return
    panel.heading("CHECK")
    panel.text("Checking..." if checking else "No problems.", FAINT if checking else GOOD)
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

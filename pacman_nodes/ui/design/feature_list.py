"""The design window's list of a level's features, in which a click flips a gate."""

from __future__ import annotations

from functools import partial

from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.panel import Chip, Panel
from pacman_nodes.ui.features import gate_sprites
from pacman_nodes.ui.features.gate import GatePicture


def list_features(panel: Panel, view: BoardView, canvas: Canvas, color_blind: bool) -> str:
    """Returns all about the feature whose name is under the pointer, if one is."""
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
    chips |= {name: Chip(name) for name in topics if name not in chips and name not in view.ghosts}
    panel.heading("FEATURES: CLICK A GATE TO FLIP IT" if described.gates else "FEATURES")
    pointed = panel.chips(list(chips.values()))
    return about_feature(view, pointed.label) if pointed else ""


def about_feature(view: BoardView, name: str) -> str:
    facts = view.facts
    return next((f"{topic}: {'; '.join(facts[topic])}" for topic in facts if topic.split()[-1] == name), "")

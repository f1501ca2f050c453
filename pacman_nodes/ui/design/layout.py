"""Drawing the design window: tools on the left, the maze in the middle, findings on the right."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import fitted, wrapped, write
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, PANEL, TEXT, YELLOW
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.ui.design.canvas_picture import Marks
from pacman_nodes.ui.design.commands import TOOL_PAGES, Command
from pacman_nodes.ui.design.feature_list import about_feature, list_features
from pacman_nodes.ui.design.guides import draw_guides
from pacman_nodes.ui.design.panel import ROW, Panel
from pacman_nodes.ui.design.report import about_place, about_playtest, is_only_begun, list_findings, list_first_steps
from pacman_nodes.ui.widgets.focus import Clickable
from pacman_nodes.ui.widgets.notices import short
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.tools import Tool

if TYPE_CHECKING:
    from pacman_nodes.ui.design.scene import DesignScene

_LEFT, _RIGHT, _FOOT = 9.5, 12.5, 1.5
_REPLAYING = "The bot is playing that game again, up to his death... Esc cancels."
_HOW_TO_LOOK_AROUND = "The wheel zooms. To pan, use the arrows, or drag with Space held."
_TIPS = {
    Tool.KEY: "More keys: click a gate, then a tile. More edges: click a corridor, then the key.",
    Tool.SWITCH: "More edges: click a corridor, then the switch. With Shift: a gate that opens as that one shuts.",
    Tool.NEW_GHOST: "To move him, show his nodes and use Ghost start.",
}


def draw_window(surface: Surface, scene: DesignScene) -> list[Clickable]:
    """Returns what a click on each part of the panels does."""
    unit = min(surface.width / 48, surface.height / 36)
    left = Rect(0, 0, _LEFT * unit, surface.height)
    right = Rect(surface.width - round(_RIGHT * unit), 0, round(_RIGHT * unit), surface.height)
    scene.canvas.area = Rect(left.right, 0, right.left - left.right, surface.height - round(_FOOT * unit))
    draft, marks = scene.pointer.shown_draft(), _marks_of(scene)
    _draw_middle(surface, scene, draft, marks, unit)
    tools, findings = (Panel(surface, side, unit, scene.pointer.at) for side in (left, right))
    _fill_left_panel(tools, scene)
    _fill_right_panel(findings, scene, draft, marks)
    buttons = tools.buttons + findings.buttons
    if broken := scene.document.broken:
        banner = _draw_banner(surface, scene.canvas.area, unit, "\n".join(map(short, broken[:3])))
        buttons.append((banner, lambda: None))  # so that a click on it draws nothing beneath
    return buttons


def _marks_of(scene: DesignScene) -> Marks:
    document, checker, playtest = scene.document, scene.checker, scene.trials.playtest
    deaths = [death.position for death in playtest.deaths] if playtest else []
    if is_only_begun(document, scene.view):
        return Marks((), (), deaths)
    problems = document.broken or (checker.report.problems if checker.report else ())
    return Marks(problems, () if problems else checker.notes, deaths)


def _draw_middle(surface: Surface, scene: DesignScene, draft: Draft, marks: Marks, unit: float) -> None:
    canvas, document, area = scene.canvas, scene.document, scene.canvas.area
    canvas.follow(draft)
    if canvas.fitted and not scene.pointer.dragging:
        scene.fit()
    scene.picture.draw(surface, draft, scene.checker.report, marks, scene.app.settings.color_blind)
    if document.stored:
        draw_guides(surface, canvas, scene.toolbox, scene.pointer.at)
    foot = surface.fill(BACKGROUND, (area.bottomleft, (area.width, surface.height - area.bottom)))
    write(
        surface, fitted(scene.toolbox.hint, 0.45 * unit, area.width - unit), foot.center, 0.45 * unit, FAINT, "centre"
    )


def _fill_left_panel(panel: Panel, scene: DesignScene) -> None:
    _add_tools(panel, scene)
    for heading in ("GUIDES", "LEVEL"):
        panel.heading(heading)
        _add_buttons(panel, scene.commands[heading])
    panel.heading("ZOOM")
    panel.button_row([(f"{command.label} ({command.key})", command.run, False) for command in scene.commands["ZOOM"]])


def _fill_right_panel(panel: Panel, scene: DesignScene, draft: Draft, marks: Marks) -> None:
    document, view = scene.document, scene.view
    panel.heading(draft.title or (view.board.title if view else document.path.name), TEXT, 0.7)
    panel.buttons.append((Rect(panel.area.topleft, (panel.area.width, panel.y)), scene.choose_looks))
    state = f"{document.path.name}, {draft.width} x {draft.height}" + (" - not saved" if document.unsaved else "")
    panel.text(state, YELLOW if document.unsaved else FAINT)
    if view:
        _add_view(panel, scene, view)
    for advice in (*document.manual_changes, *document.shift_warnings):
        panel.text(advice, YELLOW)
    if playtest := scene.trials.playtest:
        panel.heading("PLAYTEST")
        panel.text(_REPLAYING if scene.trials.awaited else about_playtest(playtest), YELLOW)
    if is_only_begun(document, view):
        list_first_steps(panel, draft)
    else:
        list_findings(panel, marks.problems, marks.notes, scene.canvas, scene.checker.is_busy)


def _add_tools(panel: Panel, scene: DesignScene) -> None:
    """The page that has the tool in hand. Every page is as high, so that what follows stays in its place."""
    toolbox = scene.toolbox
    shown = next(page for page, tools in TOOL_PAGES.items() if toolbox.tool in tools)
    panel.heading("TOOLS")
    panel.button_row(
        [(page, partial(toolbox.choose, next(iter(tools))), page == shown) for page, tools in TOOL_PAGES.items()]
    )
    bottom = panel.y + max(len(scene.commands[page]) for page in TOOL_PAGES) * ROW * panel.unit
    _add_buttons(panel, scene.commands[shown], are_tools=True)
    panel.text(_TIPS.get(toolbox.tool, ""), FAINT)
    panel.y = bottom


def _add_buttons(panel: Panel, commands: list[Command], are_tools: bool = False) -> None:
    for command in commands:
        panel.button(command.label, command.key, command.run, command.on(), command.enabled(), are_tools)


def _add_view(panel: Panel, scene: DesignScene, view: BoardView) -> None:
    canvas, color_blind = scene.canvas, scene.app.settings.color_blind
    entity = canvas.entity if canvas.entity in view.ghosts else PACMAN
    task = "HOMEWARD" if canvas.homeward else "ROAMING"
    panel.heading("NODES OF PAC-MAN" if entity == PACMAN else f"NODES OF {entity.upper()}, {task}")
    size = round(0.72 * panel.tab_size(1 + len(view.ghosts)))
    pictures = {PACMAN: sprites.pacman(size, RIGHT, 3)}
    pictures |= {
        name: sprites.ghost(size, ghost.spec, RIGHT, 0, "normal", color_blind) for name, ghost in view.ghosts.items()
    }
    tab = panel.tabs(
        [(picture, partial(setattr, canvas, "entity", name), name == entity) for name, picture in pictures.items()]
    )
    _add_buttons(panel, scene.commands["VIEW"])
    about, at = list_features(panel, view, canvas, color_blind), scene.pointer.at
    if tab is not None:
        name = list(pictures)[tab]
        about = about_feature(view, name) or name
    elif at and canvas.area.collidepoint(at):
        about = about_place(scene.document.draft, view, canvas, canvas.position(at))
    panel.heading("UNDER THE POINTER")
    panel.text(about or _HOW_TO_LOOK_AROUND, TEXT if about else FAINT, least=5)


def _draw_banner(surface: Surface, area: Rect, unit: float, text: str) -> Rect:
    lines = wrapped(text, 0.5 * unit, area.width - 3 * unit)[:8]
    box = Rect(area.left + 0.7 * unit, 0, area.width - 1.4 * unit, (len(lines) + 0.5) * unit)
    box.bottom = area.bottom
    pygame.draw.rect(surface, PANEL, box, border_radius=round(unit / 3))
    pygame.draw.rect(surface, BAD, box, max(1, round(unit / 12)), round(unit / 3))
    for index, line in enumerate(lines):
        write(surface, line, (box.left + 0.8 * unit, box.top + (index + 0.75) * unit), 0.5 * unit)
    return box

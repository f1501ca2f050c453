"""The design window: its commands, and how its tools, canvas and findings lie in it."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import read_text
from pacman_nodes.loading.builder import collector_off
from pacman_nodes.loading.discovery import is_builtin
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import fitted, wrapped, write
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, PANEL, TEXT, YELLOW
from pacman_nodes.ui.controls import Action, hides_plus_or_minus, key_of
from pacman_nodes.ui.design.board_view import BoardView, view_of
from pacman_nodes.ui.design.canvas import Canvas, Pointer, draw_guides
from pacman_nodes.ui.design.canvas_picture import CanvasPicture, Marks
from pacman_nodes.ui.design.dialogs import (
    ask_about_conflict,
    ask_about_other_levels,
    ask_about_unsaved,
    offer_lost_drawing,
    save,
    show_wait_sign,
)
from pacman_nodes.ui.design.looks_dialog import LooksDialog
from pacman_nodes.ui.design.panel import ROW, Panel
from pacman_nodes.ui.design.properties import PropertiesScene
from pacman_nodes.ui.design.report import (
    about_feature,
    about_place,
    about_playtest,
    is_only_begun,
    list_features,
    list_findings,
    list_first_steps,
)
from pacman_nodes.ui.design.trials import Trials
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.widgets.focus import Clickable, is_click, press_at
from pacman_nodes.workshop.draft import EXIT, Draft
from pacman_nodes.workshop.editor.background_playtest import Death
from pacman_nodes.workshop.editor.checker import Checker
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.recovery import Recovery
from pacman_nodes.workshop.editor.selection import Clipboard
from pacman_nodes.workshop.editor.tools import LEFT_RIGHT, TOP_BOTTOM, Tool, Toolbox
from pacman_nodes.workshop.new_levels import copy_level

# The pages of the tool panel, each with its tools and their keys.
TOOL_PAGES = {
    "Maze": {
        Tool.CORRIDOR: "1",
        Tool.ERASE: "2",
        Tool.PELLETS: "3",
        Tool.POWER: "4",
        Tool.PACMAN: "5",
        Tool.HOME: "6",
        Tool.PORTAL: "7",
        Tool.ONE_WAY: "8",
        Tool.GHOST: "9",
    },
    "Features": {
        Tool.KEY: "K",
        Tool.SWITCH: "S",
        Tool.BRIDGE: "B",
        Tool.NEW_GHOST: "G",
        Tool.EXIT: "X",
        Tool.THING: "O",
    },
    "Edit": {Tool.SELECT: "V", Tool.RESIZE: "R"},
}
_POLL_SECONDS = 0.08
_PAUSE_BEFORE_SEARCH = 0.3  # seconds, so that the slow checks do not start anew between quick strokes
_CLIPBOARD = Clipboard()
_LEFT, _RIGHT, _FOOT = 9.5, 12.5, 1.5
_REPLAYING = "The bot is playing that game again, up to his death... Esc cancels."
_HOW_TO_LOOK_AROUND = "The wheel zooms. To pan, use the arrows, or drag with Space held."
_TIPS = {
    Tool.KEY: "More keys: click a gate, then a tile. More edges: click a corridor, then the key.",
    Tool.SWITCH: "More edges: click a corridor, then the switch. With Shift: a gate that opens as that one shuts.",
    Tool.THING: "Properties sets what it looks like, and what it does.",
    Tool.NEW_GHOST: "To move him, show his nodes and use Ghost start.",
}


class Command(NamedTuple):
    label: str
    key: str  # as it is shown, such as "Ctrl+S"
    run: Callable[[], object]  # a list that it returns holds messages for the user
    on: Callable[[], bool] = lambda: False
    enabled: Callable[[], bool] = lambda: True


def commands_of(scene: DesignScene) -> dict[str, list[Command]]:
    """Return the commands by the page or the heading under which they are listed."""
    document, canvas, toolbox, selection = scene.document, scene.canvas, scene.toolbox, scene.toolbox.selection
    trials, mirrors = scene.trials, toolbox.mirrors

    def tool_command(tool: Tool, key: str) -> Command:
        return Command(tool.label, key, partial(toolbox.choose, tool), lambda: toolbox.tool is tool)

    def on_selection(label: str, key: str, run: Callable[[], object]) -> Command:
        return Command(label, key, run, enabled=lambda: selection.box is not None)

    def mirror(label: str, key: str, axis: int) -> Command:
        return Command(label, key, partial(mirrors.toggle, axis), lambda: mirrors.line(axis) is not None)

    def switch(label: str, key: str, name: str) -> Command:
        is_on = partial(getattr, canvas, name)
        return Command(label, key, lambda: setattr(canvas, name, not is_on()), is_on)

    def select_all() -> None:
        toolbox.choose(Tool.SELECT)
        selection.select_all()

    def go_through_history(step: Callable[[], None]) -> None:
        selection.select(None)
        step()

    commands = {page: [tool_command(*entry) for entry in keys.items()] for page, keys in TOOL_PAGES.items()}
    commands["Maze"].append(Command("Fill with pellets", "F", lambda: document.edit(Edit.fill_pellets)))
    commands["Features"].append(Command("Properties", "E", scene.show_properties))
    commands["Edit"] += [
        Command("Select all", "Ctrl+A", select_all),
        on_selection("Cut", "Ctrl+X", selection.cut),
        on_selection("Copy", "Ctrl+C", selection.copy),
        Command("Paste", "Ctrl+V", scene.paste, enabled=lambda: selection.clipboard.content is not None),
        on_selection("Clear", "Delete", selection.delete),
        on_selection("Flip left-right", "Shift+H", partial(selection.flip, across=True)),
        on_selection("Flip top-bottom", "Shift+V", partial(selection.flip, across=False)),
        on_selection("Crop to selection", "C", selection.crop),
    ]
    undo, redo = (partial(go_through_history, step) for step in (document.undo, document.redo))
    return commands | {
        "GUIDES": [
            switch("Grid", "Ctrl+G", "grid"),
            mirror("Mirror left-right", "M", LEFT_RIGHT),
            mirror("Mirror top-bottom", "W", TOP_BOTTOM),
        ],
        "LEVEL": [
            Command("Title and colour", "F2", scene.choose_looks),
            Command("Undo", "Ctrl+Z", undo, enabled=lambda: bool(document.undo_stack)),
            Command("Redo", "Ctrl+Y", redo, enabled=lambda: bool(document.redo_stack)),
            Command("Play", "P", trials.play),
            Command("Playtest", "T", trials.toggle_playtest, on=lambda: bool(trials.playtest)),
            Command("Save", "Ctrl+S", scene.save, enabled=lambda: document.unsaved),
            Command("Close", "Escape", scene.close),
        ],
        "VIEW": [
            Command("Next entity", "Tab", lambda: canvas.show_next_entity(scene.view)),
            Command(
                "Homeward",
                "H",
                lambda: canvas.toggle_homeward(scene.view),
                on=lambda: canvas.homeward,
                enabled=lambda: canvas.entity != PACMAN,
            ),
            switch("Nodes", "N", "numbers"),
        ],
        "ZOOM": [
            Command("In", "+", lambda: canvas.zoom(1, canvas.area.center)),
            Command("Out", "-", lambda: canvas.zoom(-1, canvas.area.center)),
            Command("All", "0", scene.fit),
        ],
    }


def command_for(commands: dict[str, list[Command]], key: str) -> Command | None:
    """Shift counts only where a command asks for it. Backspace is Delete, which a Mac's keyboard calls it."""
    by_key = {command.key: command for group in commands.values() for command in group}
    return by_key.get(key) or by_key.get("Delete" if key == "Backspace" else key.removeprefix("Shift+"))


def design_scene(app: App, path: Path) -> DesignScene:
    """A built-in level opens as a copy in the user's folder."""
    read_text(path, LevelError)
    show_wait_sign(app, "Opening")
    if is_builtin(path):
        path = copy_level(path, levels_folder())
        app.report(f"You are designing a copy: {path}")
    return DesignScene(app, Document(path))


class DesignScene(Scene):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self.canvas = Canvas()
        self.picture = CanvasPicture(self.canvas)
        self.toolbox = Toolbox(document, _CLIPBOARD)
        self.checker = Checker(document, view_of)
        self.pointer = Pointer(self.canvas, self.toolbox)
        self.trials = Trials(app, self.checker)
        self.recovery = Recovery(levels_folder().with_name("recovery"), document.path)
        self.commands = commands_of(self)
        self.buttons: list[Clickable] = []
        document.filled_pellets = lambda draft: self.picture.scenery_for(draft, self.view).plain_pellets
        document.before_wait = partial(show_wait_sign, app)
        self._has_looked_for_lost_drawing = False
        self._since_poll = self._since_change = 0.0
        self._last_draft: Draft | None = None  # that `advance` has seen
        self._has_opened = False
        self._former_size: tuple[int, int] | None = None

    @property
    def view(self) -> BoardView | None:
        return self.checker.view

    def reads_text(self) -> bool:
        return hides_plus_or_minus()

    def shown(self) -> None:
        self.pointer.release()  # a dialog may have taken the button's release
        if not self._has_opened:
            self._has_opened, self._former_size = True, self.app.window.widen()

    def closed(self) -> None:
        self.recovery.flush()
        self.checker.close()
        self.trials.stop()
        gc.unfreeze()
        if self._former_size and self.app.scenes:
            self.app.window.resize(self._former_size)

    def may_quit(self) -> bool:
        if self.document.unsaved:
            self._ask_before(self._quit)
        return not self.document.unsaved

    def take(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            key = key_of(event)
            command = command_for(self.commands, key)
            if command and (key == "Escape" or not self.toolbox.is_dragging):
                self._run(command.run)
            return command is not None or key == "Space"
        if is_click(event) and not self.pointer.dragging:
            if press := press_at(self.buttons, event.pos):
                self._run(press)
                return True
            if death := self._death_at(event.pos):
                self.trials.watch(death)
                return True
        self._run(partial(self.pointer.take, event))
        return False

    def act(self, action: Action) -> None:
        way = action.direction
        if way and self.toolbox.selection.box and not self.toolbox.is_dragging:
            self._run(partial(self.toolbox.selection.move, way.dx, way.dy))
        elif way:
            stride = self.canvas.area.height // 12
            self.canvas.pan(-way.dx * stride, -way.dy * stride)
        elif action is Action.BACK:
            self.close()

    def advance(self, seconds: float) -> None:
        self._since_change = 0 if self.toolbox.is_dragging else self._since_change + seconds
        if self.document.draft is not self._last_draft:
            # This frame has had the edit to make, and has its picture to paint. The checks wait for the next.
            self._last_draft, self._since_change = self.document.draft, 0
            gc.freeze()  # or the collector would walk every draft of the history, for tenths of a second
        elif self.checker.update(paused=self._since_change >= _PAUSE_BEFORE_SEARCH):
            self.app.stale = True
        self._update_recovery()
        if self.document.stored and not self._has_looked_for_lost_drawing:
            self._has_looked_for_lost_drawing = True
            offer_lost_drawing(self.app, self.document, self.recovery)
        for message in self.recovery.take_messages():
            self.app.report(message)
        self._since_poll += seconds
        if self._since_poll >= _POLL_SECONDS and not self.toolbox.is_dragging:
            self._since_poll = 0
            self._poll()

    def draw(self, surface: Surface) -> None:
        self.buttons = draw_window(surface, self)

    def fit(self) -> None:
        """Show the whole grid, with room to drag its sides out while Resize is in hand."""
        draft = self.document.draft
        margin = max(4, max(draft.width, draft.height) // 5) if self.toolbox.tool is Tool.RESIZE else 2
        self.canvas.fit(draft.grid.grown(margin))

    def paste(self) -> list[str]:
        at = self.pointer.at
        self.toolbox.choose(Tool.SELECT)
        return self.toolbox.selection.paste(self.canvas.tile(at) if at and self.canvas.area.collidepoint(at) else None)

    def choose_looks(self) -> None:
        def keep(title: str | None, color: Color | None) -> None:
            self.document.edit(lambda edit: edit.set_looks(title, color))

        if self.document.stored:
            self.app.push(LooksDialog(self.app, self.document.draft, self.canvas, keep))

    def show_properties(self, name: str | None = None) -> None:
        """Open the panel on this feature, or else on the one under the pointer or the last thing placed."""
        tile, features = self.canvas.tile(self.pointer.at or (0, 0)), self.document.draft.features
        under = next((name for name, feature in features.items() if tile in feature.places()), None)
        if stored := self.document.stored:
            name = EXIT if name == stored.features.goal_name else name or under or self.toolbox.thing
            self.app.push(PropertiesScene(self, self.document, lambda: self.checker.problems, name))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save, and call `then` if nothing is left unsaved."""

        def write() -> None:
            is_saved = save(self.app, self.document, self.checker.problems)
            self._update_recovery()
            if is_saved:
                then()

        ask_about_other_levels(self.app, self.document, write)

    def close(self) -> None:
        """Esc first ends whatever has been begun."""
        if self.trials.cancel_watching() or self.toolbox.cancel():
            return
        if self.toolbox.selection.box:
            self.toolbox.selection.select(None)
        elif self.document.unsaved:
            self._ask_before(self.app.pop)
        else:
            self.app.pop()

    def _run(self, command: Callable[[], object]) -> None:
        """Run a command, and show what it has to say. A change that went well clears what the last one said."""
        before = self.document.draft
        with collector_off():
            messages = command()
            if self.document.draft is not before:
                gc.freeze()  # before the collector has seen the new draft
        self._update_recovery()
        if isinstance(messages, list) and messages:
            self.app.notices.replace(" ".join(messages))
        elif isinstance(messages, list) and self.document.draft is not before:
            self.app.notices.clear()

    def _poll(self) -> None:
        if self.document.poll():
            self.app.stale = True
            self.app.notices.clear()
            self.trials.stop()
            if self.document.conflict:
                ask_about_conflict(self.app, self.document)
        self.trials.update()

    def _death_at(self, pixel: tuple[int, int]) -> Death | None:
        """Return the nearest death whose spot is under the pointer. Clicks on a spot go through its deaths in turn."""
        playtest, canvas = self.trials.playtest, self.canvas
        if not playtest or not canvas.area.collidepoint(pixel) or pygame.key.get_pressed()[pygame.K_SPACE]:
            return None
        return playtest.next_death_near(canvas.position(pixel), max(0.7, 9 / canvas.camera.size))

    def _quit(self) -> None:
        self.app.pop()
        self.app.quit()

    def _ask_before(self, leave: Callable[[], object]) -> None:
        def discard() -> None:
            self.recovery.discard(self.recovery.file)
            leave()

        ask_about_unsaved(self.app, self.document, partial(self.save, leave), discard)

    def _update_recovery(self) -> None:
        if self.document.stored:
            self.recovery.update(self.document.stored.draft, self.document.draft)


def draw_window(surface: Surface, scene: DesignScene) -> list[Clickable]:
    """Return what a click on each part of the panels does."""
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
    """Add the page that has the tool in hand. Every page is as high, so that what follows stays in its place."""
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
    about, at = list_features(panel, view, canvas, color_blind, scene.show_properties), scene.pointer.at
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

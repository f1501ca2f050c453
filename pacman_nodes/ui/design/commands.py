"""The design window's commands, with their keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.mirrors import LEFT_RIGHT, TOP_BOTTOM
from pacman_nodes.workshop.editor.tools import Tool

if TYPE_CHECKING:
    from pacman_nodes.ui.design.scene import DesignScene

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
    "Features": {Tool.KEY: "K", Tool.SWITCH: "S", Tool.BRIDGE: "B", Tool.NEW_GHOST: "G", Tool.EXIT: "X"},
    "Edit": {Tool.SELECT: "V", Tool.RESIZE: "R"},
}


class Command(NamedTuple):
    label: str
    key: str  # as it is shown, such as "Ctrl+S"
    run: Callable[[], object]  # a list that it returns holds messages for the user
    on: Callable[[], bool] = lambda: False
    enabled: Callable[[], bool] = lambda: True


def commands_of(scene: DesignScene) -> dict[str, list[Command]]:
    """By the page or the heading under which they are listed."""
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

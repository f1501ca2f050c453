"""The player's settings: a YAML file that the game and its player both edit."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
import yaml
from msgspec import Meta, Struct

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.records import RecordReader
from pacman_nodes.files.text import Text, read_text, reason, write_atomically
from pacman_nodes.game.rulebook import DEFAULT_DIFFICULTY, difficulty_names
from pacman_nodes.saves.folders import keep_aside

FORMAT_VERSION = 1
NAME_LENGTH = 12
_HEADER = "# Settings of pacman-nodes. Edit as you like: the game changes only the lines it must.\n"

Names = Annotated[tuple[Annotated[str, Meta(max_length=30)], ...], Meta(max_length=8)]


class Keys(Struct, frozen=True):
    """Keys are named by their place on a US keyboard, so WASD is the same four keys on every layout."""

    up: Names = ("up", "w")
    left: Names = ("left", "a")
    down: Names = ("down", "s")
    right: Names = ("right", "d")
    confirm: Names = ("return", "space")
    back: Names = ("escape", "backspace")
    pause: Names = ("p",)
    graph: Names = ("g",)
    mute: Names = ("m",)
    fullscreen: Names = ("f11",)


class Buttons(Struct, frozen=True):
    up: Names = ("dpad_up",)
    left: Names = ("dpad_left",)
    down: Names = ("dpad_down",)
    right: Names = ("dpad_right",)
    confirm: Names = ("a",)
    back: Names = ("b",)
    pause: Names = ("start",)
    graph: Names = ("back",)
    mute: Names = ()
    fullscreen: Names = ()


class Settings(Struct, frozen=True):
    difficulty: Annotated[str, Meta(max_length=60)] = DEFAULT_DIFFICULTY
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    muted: bool = False
    game_speed: Annotated[int, Meta(ge=50, le=100)] = 100
    color_blind: bool = False
    reduced_flashing: bool = False
    fullscreen: bool = False
    name: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""
    keys: Keys = Keys()
    buttons: Buttons = Buttons()


class SettingsFile:
    """Nothing that is wrong with the file stops the game; it is passed to `report` instead."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.report = report
        self.values = Settings()
        self.hands_off = False
        if opened := self._open():
            self.values = self._values_in(opened[1])
            for problem in opened[1].problems:
                self.report(f"{problem}. The other settings still count.")

    def change(self, **changes: Any) -> None:
        """Apply changes and save them. The file is read again first, so edits made meanwhile are kept."""
        self.values = msgspec.structs.replace(self.values, **changes)
        opened = None if self.hands_off else self._open()
        if self.hands_off:
            return
        plain = msgspec.to_builtins(self.values)
        content = opened and _patched(*opened, {name: plain[name] for name in changes})
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if opened and not content:
                self.report(f"{self.path} could not be changed in place. It is kept as {keep_aside(self.path).name}.")
            write_atomically(self.path, content or _HEADER + _dump({"version": FORMAT_VERSION, **plain}))
        except OSError as error:
            self._give_up(f"cannot save to {self.path}: {reason(error)}")

    def _open(self) -> tuple[Text, RecordReader] | None:
        try:
            if not self.path.exists():
                return None
            self.path.open("rb").close()
            text = read_text(self.path)
        except OSError as error:
            self._give_up(f"cannot read {self.path}: {reason(error)}")
            return None
        except InputError as error:
            self._set_aside(str(error))
            return None
        reader = RecordReader(text)
        if not reader.problems and not isinstance(reader.root, yaml.MappingNode | None):
            reader.refuse(reader.root, "this is not a list of settings")
        if reader.problems:
            self._set_aside(str(reader.problems[0]))
        elif reader.root is not None and _version(reader.root) > FORMAT_VERSION:
            self._give_up(f"{self.path} is from a newer version of the game, and is left alone")
        else:
            return text, reader
        return None

    def _values_in(self, reader: RecordReader) -> Settings:
        values = reader.fields(reader.root, Settings, skip=["version"])
        if reader.root and values.get("difficulty", DEFAULT_DIFFICULTY) not in difficulty_names():
            node = next(value for key, value in reader.root.value if key.value == "difficulty")
            reader.refuse(node, f"difficulty must be one of {', '.join(difficulty_names())}")
            del values["difficulty"]
        return msgspec.convert(values, Settings)

    def _set_aside(self, damage: str) -> None:
        try:
            self.report(f"{damage}. The damaged settings are kept as {keep_aside(self.path).name}.")
        except OSError:
            self._give_up(damage)

    def _give_up(self, why: str) -> None:
        self.hands_off = True
        self.report(f"{why}. Changes to the settings last until you quit.")


def _version(root: yaml.Node) -> float:
    for key, value in root.value:
        if key.value == "version" and isinstance(value, yaml.ScalarNode):
            try:
                return float(value.value)
            except ValueError:
                break
    return FORMAT_VERSION


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


for _kind in (tuple, list):
    _Dumper.add_representer(
        _kind, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)
    )


def _dump(values: dict[str, Any]) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def _patched(text: Text, reader: RecordReader, changes: dict[str, Any]) -> str | None:
    """The text with only these settings rewritten, or None if its shape does not allow that."""
    content = text.content.rstrip("\n") + "\n"
    if reader.root is None:
        return content.lstrip("\n") + _dump({"version": FORMAT_VERSION, **changes})
    entries = {key.value: (key, value) for key, value in reversed(reader.root.value) if isinstance(key.value, str)}
    content += "".join(_dump({name: value}) for name, value in changes.items() if name not in entries)
    for name in sorted(changes.keys() & entries.keys(), key=lambda name: -entries[name][0].start_mark.index):
        key, value = entries[name]
        content = content[: key.start_mark.index] + _dump({name: changes[name]})[:-1] + content[_end(value) :]
    check = RecordReader(Text(text.name, content))
    values = msgspec.to_builtins(check.fields(check.root, Settings))
    return content if all(values.get(name) == value for name, value in changes.items()) else None


def _end(node: yaml.Node) -> int:
    """Where a value's own text ends. A block's end mark lies beyond the comments that follow it."""
    for _ in range(8):
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    end: int = node.end_mark.index
    return end

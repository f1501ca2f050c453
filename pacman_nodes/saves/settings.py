"""The player's settings, their defaults, and the YAML file that he and the game both edit."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import yaml
from msgspec import Meta, Struct

from pacman_nodes.files.problems import InputError, count
from pacman_nodes.files.records import KeyPath, laid_over
from pacman_nodes.files.saving import refuse_read_only, saving_alone, write_atomically
from pacman_nodes.files.text import Text, read_text, reason
from pacman_nodes.files.yaml_text import YamlReader, dump, with_value
from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY, difficulty_names
from pacman_nodes.saves.folders import keep_aside

NAME_LENGTH = 12
Names = Annotated[tuple[Annotated[str, Meta(max_length=30)], ...], Meta(max_length=8)]
Size = Annotated[tuple[Annotated[int, Meta(ge=1, le=100_000)], ...], Meta(min_length=2, max_length=2)]
FORMAT_VERSION = 1
_HEADER = "# Settings of pacman-nodes. Edit as you like: the game changes only the lines it must.\n"
_MOST_SALVAGED = 50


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
    music_volume: Annotated[int, Meta(ge=0, le=100)] = 70  # as a share of `volume`
    muted: bool = False
    game_speed: Annotated[int, Meta(ge=50, le=100)] = 100
    late_turns: bool = True
    race_best_time: bool = True
    hat: Literal["", "flower", "mushroom", "flame", "crown"] = ""
    hints: bool = True
    color_blind: bool = False
    reduced_flashing: bool = False
    fullscreen: bool = False
    window_size: Size | None = None
    design_window_size: Size | None = None
    name: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""
    hints_seen: Annotated[tuple[Annotated[str, Meta(max_length=30)], ...], Meta(max_length=100)] = ()
    keys: Keys = Keys()
    buttons: Buttons = Buttons()


class _LeftAloneError(Exception):
    """The file may be neither used nor replaced, and the message says why."""


class SettingsFile:
    """Nothing that is wrong with the file stops the game; it is passed to `report` instead."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.report = cache(report)  # so that each message is given once
        self.values = Settings()
        self._keys: dict[KeyPath, yaml.Node] = {}
        self._salvaged: dict[str, Any] = {}
        self._unsaved: dict[tuple[str, ...], object] = {}
        try:
            text = self._open()
        except _LeftAloneError as why:
            self._report_unsaved(why)
            return
        if text:
            reader = YamlReader(text)
            self.values, self._keys = msgspec.convert(_values_in(reader), Settings), reader.keys
            if reader.problems:
                lines = [
                    *map(str, reader.problems),
                    f"{count(len(reader.problems), 'setting')} ignored; the rest count.",
                ]
                self.report("\n".join(lines))
        elif self._salvaged:
            self.values = msgspec.convert(self._salvaged, Settings)
            self._save()

    def place_of(self, key: str) -> str:
        """Return where a dotted key stands, as a message begins."""
        node = self._keys.get(tuple(key.split(".")))
        return f"{self.path}:{node.start_mark.line + 1}:{node.start_mark.column + 1}" if node else str(self.path)

    def change(self, **changes: Any) -> None:
        """Apply changes and save them, with any earlier ones that could not be saved."""
        before = msgspec.to_builtins(self.values)
        self.values = msgspec.structs.replace(self.values, **changes)
        after = msgspec.to_builtins(self.values)
        self._unsaved.update(_leaves({name: after[name] for name in changes}, before))
        self._save()

    def close(self) -> None:
        """Give the changes that could not be saved a last try."""
        if self._unsaved:
            self._save()

    def _save(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # Held from reading to writing, or another game's change could fall between the two and be undone.
            with saving_alone():
                self._write(self._unsaved)
            self._unsaved = {}
        except OSError as error:
            self._report_unsaved(f"Cannot save to {self.path}: {reason(error)}")
        except _LeftAloneError as why:
            self._report_unsaved(why)

    def _write(self, leaves: dict[tuple[str, ...], object]) -> None:
        """The file is read again first, so that edits made meanwhile are kept."""
        text = self._open()
        values = msgspec.to_builtins(self.values)
        if text:
            refuse_read_only(self.path)
            if content := _patched(text, leaves):
                write_atomically(self.path, content)
                return
            values = laid_over(values, _values_in(YamlReader(text)))
            for (name, *inner), value in leaves.items():
                values = laid_over(values, {name: {inner[0]: value} if inner else value})
            self.report(f"{self.path} could not be changed in place. It is kept as {keep_aside(self.path).name}.")
        write_atomically(self.path, _HEADER + dump({"version": FORMAT_VERSION, **values}))

    def _open(self) -> Text | None:
        try:
            if not self.path.exists():
                return None
            self.path.open("rb").close()  # what may not be read is not thereby damaged
            text = read_text(self.path)
        except OSError as error:
            raise _LeftAloneError(f"Cannot read {self.path}: {reason(error)}") from None
        except InputError as error:
            self._set_aside(str(error))
            return None
        reader = YamlReader(text)
        if not reader.problems and not isinstance(reader.root, yaml.MappingNode | None):
            reader.refuse(reader.root, (), "this is not a list of settings")
        if any(_version(part) > FORMAT_VERSION for part in (_parts(text) if reader.problems else [reader])):
            raise _LeftAloneError(f"{self.path} is from a newer version of the game, and is left alone")
        if not reader.problems:
            return text
        self._salvaged = {name: value for part in _parts(text) for name, value in _values_in(part).items()}
        self._set_aside(str(reader.problems[0]))
        return None

    def _set_aside(self, damage: str) -> None:
        try:
            refuse_read_only(self.path)
            self.report(f"{damage}. The file is kept as {keep_aside(self.path).name}; what could be read still counts.")
        except OSError:
            raise _LeftAloneError(damage) from None

    def _report_unsaved(self, why: object) -> None:
        self.report(f"{why}. Unless that is mended, changes to the settings last until you quit.")


def _values_in(reader: YamlReader) -> dict[str, Any]:
    values = reader.fields(reader.root, Settings, skip=["version"])
    if "difficulty" in values:
        values["difficulty"] = values["difficulty"].lower()
        if values["difficulty"] not in difficulty_names():
            message = f"difficulty must be one of {', '.join(difficulty_names())}"
            reader.problems.append(reader.problem_at(("difficulty",), message))
            del values["difficulty"]
    return values


def _parts(text: Text) -> list[YamlReader]:
    """Return each setting of a file that is not YAML as a whole, read by itself."""
    parts = re.split(r"(?m)^(?=\w+:)", text.content)[:_MOST_SALVAGED]
    return [YamlReader(Text(text.name, part)) for part in parts]


def _version(reader: YamlReader) -> float:
    if not isinstance(reader.root, yaml.MappingNode):
        return FORMAT_VERSION
    for key, value in reader.root.value:
        if key.value == "version":
            with suppress(ValueError, TypeError):
                return float(value.value)
    return FORMAT_VERSION


def _leaves(changes: dict[str, Any], before: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], object]]:
    """Yield only the keys of a section that differ, so that the rest of it stays as it was typed."""
    for name, value in changes.items():
        if isinstance(value, dict):
            yield from (((name, key), item) for key, item in value.items() if item != before[name][key])
        else:
            yield (name,), value


def _patched(text: Text, leaves: dict[tuple[str, ...], object]) -> str | None:
    """Return the text with only these settings rewritten, or None if its shape does not allow that."""
    content = text.content
    if YamlReader(text).root is None:
        content = with_value(content, ["version"], FORMAT_VERSION).lstrip("\n")
    for path, value in leaves.items():
        content = with_value(content, path, value)
    values = _values_in(YamlReader(Text(text.name, content)))
    found = {path: values.get(path[0]) if len(path) == 1 else values.get(path[0], {}).get(path[1]) for path in leaves}
    return content if found == leaves else None

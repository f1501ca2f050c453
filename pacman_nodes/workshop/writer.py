"""Writing a draft as an ordinary level: a commented class and its two text files."""

from __future__ import annotations

import keyword
import re
import textwrap
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from pacman_nodes.features.effects import Effect
from pacman_nodes.files.problems import InputError, Problem, brief
from pacman_nodes.files.saving import recover_folder, write_together
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.modes import Mode
from pacman_nodes.workshop.draft import Draft

MAZE_HEADER = "# A number or + is a node, - and | are paths, . is nothing. A new + takes the next free number.\n"
PELLET_HEADER = "# p is a pellet and P a power pellet. The maze's symbols are only a guide here.\n"
LINE_LENGTH = 100
_INTRODUCTION_HINT = (
    "    # To show players a sentence as the level begins, take the # off the next line.\n"
    '    # """Eat every pellet, and mind the ghosts."""\n'
)
_COMMENTS = {
    "wall_color": "red, green, blue",
    "portals": "pairs of nodes",
    "pacman_start": "one node, or midway between two neighbours",
    "home_entrance": "the ghosts' home is built below it",
    "ghost_one_way": "(from, to): ghosts may not go the other way",
    "ghost_starts": "each waits, and revives, on his node",
}
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)


def write_level(draft: Draft, name: str, folder: Path, force: bool = False) -> list[Path]:
    """Write `name`.py and its text files into `folder`, and return their paths, the class's first."""
    name = checked_name(name)
    board_of(draft.level())
    contents = (class_text(draft, name), MAZE_HEADER + draft.maze_text(), PELLET_HEADER + draft.pellet_text())
    return write_files(dict(zip(level_paths(name, folder), contents, strict=True)), force)


def level_paths(name: str, folder: Path) -> list[Path]:
    return [folder / f"{name}{ending}" for ending in (".py", "_maze.txt", "_pellets.txt")]


def free_name(stem: str, folder: Path) -> str:
    """Return `stem`, or `stem` with the lowest number that overwrites nothing."""
    name, number = stem, 1
    while any(path.exists() for path in level_paths(name, folder)):
        number += 1
        name = f"{stem}_{number}"
    return name


def write_files(contents: Mapping[Path, str], force: bool = False) -> list[Path]:
    """Write all the files or, if one is in the way or cannot be written, none."""
    folders = dict.fromkeys(path.parent for path in contents)
    for folder in folders:
        recover_folder(folder)  # what a killed write left is not in the way
    taken = [path for path in contents if path.is_dir() or (not force and (path.exists() or path.is_symlink()))]
    if taken:
        message = "this exists already; choose another name, or overwrite a file with --force"
        raise InputError(Problem(str(path), 1, 1, message) for path in taken)
    for folder in dict.fromkeys(folder for path in contents for folder in path.parents):
        if folder.is_file():
            raise InputError.about(folder, "this is a file, so nothing can be written into it; choose a folder")
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    write_together(contents)
    return list(contents)


def checked_name(name: str) -> str:
    """Return the name as its files will have it. It must suit every system, since levels get passed around."""
    name = unicodedata.normalize("NFC", name.removesuffix(".py"))
    # Many scripts write their vowels as marks, which \w does not match.
    unmarked = name[:1] + "".join("a" if unicodedata.category(char) in ("Mn", "Mc") else char for char in name[1:])
    if _DEVICES.fullmatch(name):
        advice = "Windows keeps that name for a device, so choose another"
    elif not re.fullmatch(r"[^\W_](?:[\w\- ]{0,58}\w)?", unmarked):
        advice = "use up to 60 letters, digits, - and _, beginning with a letter or digit; -o chooses the folder"
    else:
        return name
    raise InputError.about("NAME", f"{brief(name)} cannot name a level's files; {advice}")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s_-]+", name)


def class_name(name: str) -> str:
    words = _words(unicodedata.normalize("NFKC", name))
    stem = "".join(char for word in words for char in word[0].upper() + word[1:] if f"a{char}".isidentifier())
    if not stem.isidentifier() or keyword.iskeyword(stem) or stem == "Level":
        stem = f"Maze{stem}"
    return f"{stem}Nodes"


def title_for(name: str) -> str:
    title = " ".join(_words(name))
    return title[0].upper() + title[1:]


def class_text(draft: Draft, name: str, one_file: bool = False) -> str:
    _, maze, pellets = level_paths(name, Path())
    title = draft.title or title_for(name)
    attributes = {
        "title": title[0].upper() + title[1:],
        "wall_color": draft.wall_color,
        "maze_file": None if one_file else maze.name,
        "pellet_file": None if one_file or draft.fills_paths else pellets.name,
        **draft.attributes(),
    }
    body = "".join(
        attribute_text(attribute, value) for attribute, value in attributes.items() if value not in (None, ())
    )
    if one_file:
        body += f"    maze = Maze({literal(Drawn(draft.maze_text()))}, pellets={literal(Drawn(draft.pellet_text()))})\n"
    turns = any(len(portal) > 2 for portal in attributes["portals"])  # type: ignore[attr-defined]
    return (
        f"from pacman_nodes import {'Direction, ' if turns else ''}LevelNodes{', Maze' if one_file else ''}\n\n\n"
        f"class {class_name(name)}(LevelNodes):\n"
        f"{_comment(draft.description)}{_INTRODUCTION_HINT}\n{body}"
    )


def _comment(text: str) -> str:
    return f"    # {''.join(map(_printable, text))}\n" if text else ""


def attribute_text(name: str, value: object) -> str:
    """Return one attribute of a class, with its comment."""
    comment = f"  # {_COMMENTS[name]}" if name in _COMMENTS else ""
    line = f"    {name} = {literal(value)}{comment}\n"
    if len(line) <= LINE_LENGTH or not isinstance(value, tuple):
        return line
    # No-break spaces keep each item on one line.
    items = " ".join(literal(item).replace(" ", "\xa0") + "," for item in value)
    lines = textwrap.fill(items, LINE_LENGTH, initial_indent=" " * 8, subsequent_indent=" " * 8)
    return f"    {name} = ({comment}\n" + lines.replace("\xa0", " ") + "\n    )\n"


class Drawn(str):
    """The text of a `Maze`, which is written over several lines."""

    __slots__ = ()


def literal(value: object) -> str:
    """Return Python source for a value. Text stays text, whatever is in it."""
    if isinstance(value, Drawn):
        lines = (f"        {literal(str(line))[1:-1]}".rstrip() for line in value.splitlines())
        return "\n".join(['"""', *lines, '    """'])
    if isinstance(value, Effect):
        return value.source(literal)
    if isinstance(value, Mode):
        return f"Mode.{value.name}"
    if isinstance(value, type):
        return f"events.{value.__name__}"
    if isinstance(value, str):
        escaped = ("\\" + char if char in '"\\' else _printable(char) for char in value)
        return f'"{"".join(escaped)}"'
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return repr(value)


def _printable(char: str) -> str:
    return char if char.isprintable() else repr(char)[1:-1]

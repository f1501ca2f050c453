"""Finding level classes: the built-in ones and the campaign's by number, and people's own by path."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib import import_module, resources
from numbers import Integral
from os import PathLike
from pathlib import Path
from types import ModuleType

from pacman_nodes.files.problems import InputError, LevelError, Problem
from pacman_nodes.files.saving import recover_folder
from pacman_nodes.files.scripts import blame, read_script, run_script, shown_path
from pacman_nodes.files.text import Text, is_file
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.source import LEVELS_PACKAGE, Source

LevelName = int | str | PathLike[str]
_NUMBERED = re.compile("level([1-9][0-9]*)")
CAMPAIGN = "campaign"
_CAMPAIGN_NAME = re.compile(f"{CAMPAIGN}:(.*)", re.IGNORECASE)
_CAMPAIGN_FILE = re.compile("level([0-9]+)_.*")
_SUBCLASS = re.compile(r"^[ \t]*class +\w+ *\(", re.MULTILINE)
_IMPORTED = re.compile(r"^(?:from|import) +(\w[\w.]*)", re.MULTILINE)
_MOST_IMPORTS = 50
_SIGN_OF_LEVEL = re.compile(r"Nodes\b|\b(load_level|maze_file|pellet_file|pacman_start)\b|\(\w*Level\w*\)")


def load_level(level: LevelName) -> type[LevelNodes]:
    """Return the class of a built-in level's number or of a `.py` file's path.

    It raises `LevelError` if it is unsound.
    """
    found = level_class(level)
    board_of(found)
    return found


def level_class(level: LevelName) -> type[LevelNodes]:
    """Find a level's class as `load_level` does, but do not check it."""
    path = level_path(level)
    recover_folder(path.parent)
    if not is_builtin(path):
        return class_in(run_script(path, LevelError), path)
    try:
        module = import_module(
            ".".join([LEVELS_PACKAGE, *path.absolute().relative_to(_builtin_folder()).with_suffix("").parts])
        )
    except (Exception, SystemExit) as cause:
        raise LevelError([blame(cause, str(path))]) from None
    return class_in(module, path)


def level_path(level: LevelName) -> Path:
    if isinstance(level, Integral | int) or (isinstance(level, str) and re.fullmatch("[0-9]{1,9}", level)):
        builtin = builtin_levels()
        if int(level) not in builtin:
            numbers = ", ".join(map(str, builtin))
            raise LevelError.about(f"level {level}", f"there is no such level; the built-in ones are {numbers}")
        return builtin[int(level)]
    if isinstance(level, str) and (named := _CAMPAIGN_NAME.fullmatch(level)) and not level.lower().endswith(".py"):
        campaign = campaign_levels()
        if not re.fullmatch("[0-9]{1,9}", named[1]) or int(named[1]) not in campaign:
            raise LevelError.about(level, f"there is no such level; the campaign has 1 to {max(campaign, default=0)}")
        return campaign[int(named[1])]
    path = Path(level)
    if path.suffix.lower() != ".py":
        script = path.parent / f"{path.name}.py"
        hint = f"did you mean {script}?" if is_file(script) else "give a level's number or its .py file"
        if path.suffix.lower() == ".zip":
            hint = "only play and check take a pack; give a level's number or its .py file"
        raise LevelError.about(path, f"this is not a level; {hint}")
    return path


def builtin_levels() -> dict[int, Path]:
    """`levelN.py` is level N, and other files follow by name."""
    files = list(filter(may_hold_level, level_files(_builtin_folder())))
    numbered = {int(match[1]): file for file in files if (match := _NUMBERED.fullmatch(file.stem))}
    others = [file for file in files if file not in numbered.values()]
    return dict(sorted(numbered.items())) | dict(enumerate(others, max(numbered, default=0) + 1))


def campaign_levels() -> dict[int, Path]:
    """`levelNN_name.py` in the campaign's folder is `campaign:NN`."""
    files = level_files(_builtin_folder() / CAMPAIGN)
    return dict(sorted((int(match[1]), file) for file in files if (match := _CAMPAIGN_FILE.fullmatch(file.stem))))


def level_files(folder: Path) -> list[Path]:
    """Return the Python files in a folder, less editors' leftovers and private modules."""
    recover_folder(folder)
    try:
        files = [file for file in folder.iterdir() if file.suffix == ".py" and file.name[0] not in "._#~"]
    except OSError:
        return []
    return sorted(filter(is_file, files), key=lambda file: (file.name.casefold(), file.name))


def may_hold_level(path: Path, seen: set[Path] | None = None) -> bool:
    """Tell it from the text, so that numbering the levels runs none, and a stray script takes no number."""
    try:
        source = read_script(path)
    except InputError:
        return False
    if _NUMBERED.fullmatch(path.stem):
        return bool(source.strip())
    if not _SUBCLASS.search(source):
        return False
    if _SIGN_OF_LEVEL.search(source):
        return True
    # Its base may be a level from a file beside it.
    seen = {path} if seen is None else seen
    beside = {path.parent / f"{module.replace('.', '/')}.py" for module in _IMPORTED.findall(source)}
    unseen = beside - seen if len(seen) < _MOST_IMPORTS else set()
    seen |= unseen
    return any(may_hold_level(other, seen) for other in unseen)


def is_builtin(path: Path) -> bool:
    folders = _builtin_folder(), _builtin_folder() / CAMPAIGN
    return "." not in path.stem and path.absolute().parent in folders and is_file(path)


def level_from_text(
    maze: Text, pellets: Text | None, attributes: Mapping[str, object], base: type[LevelNodes] = LevelNodes
) -> type[LevelNodes]:
    """Return a level that is in no file. With a `base`, it keeps that level's hooks and other attributes."""
    introduction = None if base is LevelNodes else base.__doc__
    members = {
        "__module__": base.__module__,
        "__doc__": introduction,
        **attributes,
        "maze_file": maze,
        "pellet_file": pellets,
    }
    return type(base.__name__, (base,), members)


def _builtin_folder() -> Path:
    return Path(str(resources.files(LEVELS_PACKAGE))).absolute()


def class_in(module: ModuleType, path: Path) -> type[LevelNodes]:
    defined = dict.fromkeys(
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, LevelNodes) and value.__module__ == module.__name__
    )
    levels = [level for level in defined if not any(level in other.__mro__[1:] for other in defined)]
    if not levels:
        raise NoLevelError(
            [Problem(shown_path(path), 1, 1, "there is no level here; add a class that extends LevelNodes")]
        )
    if len(levels) > 1:
        names = " and ".join(level.__name__ for level in levels)
        raise LevelError([Source(levels[1]).problem("", f"a file holds one level, but this has {names}; move one out")])
    return levels[0]


class NoLevelError(LevelError):
    """A Python file runs but defines no level: among levels, it is a stray file rather than a broken one."""

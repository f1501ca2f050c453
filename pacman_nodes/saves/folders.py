"""Where a player's files live, how a damaged one is kept, and which packs he has agreed to run."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from pacman_nodes.files.text import is_file

_APP = "pacman-nodes"
FORMAT_VERSION = 1  # it is part of each name, so another way of telling content can never be taken for this one


def settings_path() -> Path:
    return _folder(config=True) / "settings.yaml"


def scores_path() -> Path:
    return _folder() / "scores.sqlite3"


def rushes_path() -> Path:
    return _folder() / "rushes.sqlite3"


def progress_path() -> Path:
    return _folder() / "progress.sqlite3"


def replays_folder() -> Path:
    return _folder() / "replays"


def levels_folder() -> Path:
    return _folder() / "levels"


def keep_aside(path: Path) -> Path:
    """Rename a damaged file to a name that no earlier one has. It raises OSError if that is not allowed."""
    names = (path.with_name(f"{path.name}.damaged{f'-{number}' if number else ''}") for number in count())
    return path.rename(next(name for name in names if not name.exists()))


def _folder(config: bool = False) -> Path:
    if home := os.environ.get("PACMAN_NODES_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    return (platformdirs.user_config_path if config else platformdirs.user_data_path)(_APP, appauthor=False)


def is_trusted(digest: str) -> bool:
    return is_file(_path(digest))


def trust(digest: str) -> None:
    """It raises OSError if it cannot be kept."""
    _path(digest).parent.mkdir(parents=True, exist_ok=True)
    _path(digest).touch()


def _path(digest: str) -> Path:
    return levels_folder().with_name("trusted") / f"{FORMAT_VERSION}-{digest}"

"""Where a player's files live, and how a damaged one is kept."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

_APP = "pacman-nodes"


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
    """Rename a damaged file to a name that no earlier one has. Raises OSError if that is not allowed."""
    names = (path.with_name(f"{path.name}.damaged{f'-{number}' if number else ''}") for number in count())
    return path.rename(next(name for name in names if not name.exists()))


def _folder(config: bool = False) -> Path:
    if home := os.environ.get("PACMAN_NODES_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    return (platformdirs.user_config_path if config else platformdirs.user_data_path)(_APP, appauthor=False)

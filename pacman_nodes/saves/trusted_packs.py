"""The packs whose code the player has agreed to run: an empty file each, named for the pack's content."""

from __future__ import annotations

from pathlib import Path

from pacman_nodes.files.text import is_file
from pacman_nodes.saves.folders import levels_folder

FORMAT_VERSION = 1  # it is part of each name, so another way of telling content can never be taken for this one


def is_trusted(digest: str) -> bool:
    return is_file(_path(digest))


def trust(digest: str) -> None:
    """Raises OSError if it cannot be kept."""
    _path(digest).parent.mkdir(parents=True, exist_ok=True)
    _path(digest).touch()


def _path(digest: str) -> Path:
    return levels_folder().with_name("trusted") / f"{FORMAT_VERSION}-{digest}"

"""Packs: levels that are shared as one zip file."""

import os


def is_pack(name: str | os.PathLike[str]) -> bool:
    return os.fspath(name).lower().endswith(".zip")

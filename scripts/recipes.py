"""The recipes of docs/features.md as files, for the page's pictures and its tests."""

from __future__ import annotations

import re
import textwrap
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "features.md"
_BEGINNING, _KEY_AND_DOOR = "The level to begin with", "A key and a door"


def sections() -> dict[str, str]:
    """The text under each heading."""
    return dict(re.findall(r"^##+ ([^\n]*)\n(.*?)(?=^##|\Z)", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.M))


def recipe_pictures() -> dict[str, Path]:
    """Each recipe's heading, and the picture that it shows."""
    found = {heading: re.search(r"```\n\n!\[.*\]\((.*)\)", text) for heading, text in sections().items()}
    return {heading: PAGE.parent / link[1] for heading, link in found.items() if link}


def write_recipe(heading: str, folder: Path) -> Path:
    """Follow a recipe as its reader would. Returns the level's file."""
    beginning, lines = (sections()[name].split("```")[1].removeprefix("python\n") for name in (_BEGINNING, heading))
    path, source = folder / "yard.py", beginning + textwrap.indent(lines, "    ")
    if lines.startswith("from "):
        write_recipe(_KEY_AND_DOOR, folder)
        path, source = folder / "night.py", lines
    path.write_text(source, encoding="utf-8")
    return path

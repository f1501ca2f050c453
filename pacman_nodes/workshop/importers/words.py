"""What names and comments say about a maze's symbols."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS

Hints = dict[str, set[str]]  # the legend keys that a symbol's names suggest

_HOUSE_WORDS = ("house", "home", "pen", "lair", "cage")
# In a name of several words the first key here wins: a "ghost door" is a door, and a "power pellet" is power.
_WORDS = {
    "door": "door gate ghostdoor",
    "power": "power powerpellet powerup powerpill energizer energiser capsule super big large booster",
    "floor": "floor empty space path blank fruit cherry bonus none no without bare free corridor road way air ground "
    f"open walkable {' '.join(_HOUSE_WORDS)}",
    "portal": "portal teleport teleporter tunnel warp",
    "wall": "wall brick block border solid obstacle barrier collision corner",
    "ghost": f"ghost enemy enemies monster {' '.join(CLASSIC_GHOSTS)}",
    "player": "player pacman pac hero",
    "pellet": "pellet dot food pill biscuit cookie coin crumb point bean seed candy gum pacdot",
}
_KEYS = {word: key for key, words in _WORDS.items() for word in words.split()}
_FILLER_WORDS = (
    "tile cell type id char symbol code map maze k t c e is has a an the for with of and are means holds man up start "
    "spawn position small normal regular top bottom left right horizontal vertical inner outer red pink blue cyan "
    "orange layer grid data area"
)
_FILLERS = frozenset(_FILLER_WORDS.split())
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_VALUE = r"""(?:'(?P<single>[^'\n])'|"(?P<double>[^"\n])"|(?P<number>\b(?:0[xX][0-9a-fA-F]{1,8}|\d{1,9})\b)(?!\.\d))"""
_NAME = r"(?P<name>[A-Za-z][\w.]{1,40})"
_CONSTANT = re.compile(rf"""(?:define\s+|\b){_NAME}["']?(?:\s*:\s*\w+)?[ \t]*(?::=|[=:(]|[ \t])[ \t]*{_VALUE}""")
_EXPLAINED = re.compile(
    rf"(?:{_VALUE}|(?<![^\s,(])(?P<bare>[^\s,])(?=[\s:=]))[ \t]*(?:=>|->|[-=:])?[ \t]*[\"']?"
    r"(?P<name>[A-Za-z][A-Za-z_.]{1,30}(?:[ -][A-Za-z]{1,20}\b){0,3})"
)
_ENUM = re.compile(r"\benum\b[^{};]{0,60}\{([^{}]{1,2000})\}")
_MOST_SEARCHED = 300_000
_MOST_MATCHES = 20_000


def keys_of(name: str) -> set[str]:
    """Return what a name such as `TILE_POWER_PILL` stands for.

    `PILL_SCORE` has another word in it, so it is no tile.
    """
    words = [word.lower() for word in _WORD.findall(name.rpartition(".")[2])]
    words = [word if word in _KEYS else word.removesuffix("s") for word in words if word not in _FILLERS]
    if not words or not all(word in _KEYS for word in words):
        return set()
    key = next(key for key in _WORDS if key in map(_KEYS.get, words))
    is_for_ghosts = not set(words).isdisjoint(("ghost", *_HOUSE_WORDS))
    if key == "floor" and is_for_ghosts and {_KEYS[word] for word in words} <= {"floor", "ghost"}:
        return {"floor", "spawn"}
    # Some games have dots and pills, and others pills and power pills.
    return {"pellet", "power"} if words in (["pill"], ["pellet"]) else {key}


def number_symbol(literal: str) -> str:
    """Return one spelling for `0x1F`, `31` and `031`."""
    return str(int(literal, 16 if "x" in literal.lower() else 10))


def word_symbol(text: str) -> str:
    """Spell a cell's text without the characters that set the symbols of a legend apart."""
    return (re.sub(r"[\s,;]+", "_", text.strip()) if len(text) > 1 else text) or " "


def hints_in(content: str) -> Hints:
    """Take hints from constants, enums and remarks such as `1 = wall, 2 = dot`."""
    hints: Hints = {}
    for symbol, keys in _named_symbols(content[:_MOST_SEARCHED]):
        if keys:
            hints.setdefault(symbol, set()).update(keys)
    return hints


def _named_symbols(content: str) -> Iterator[tuple[str, set[str]]]:
    for match in islice(_CONSTANT.finditer(content), _MOST_MATCHES):
        if not match["name"].lower().endswith("s"):  # `ghosts = 4` is a count
            yield _symbol(match), keys_of(match["name"])
    for match in islice(_EXPLAINED.finditer(content), _MOST_MATCHES):
        is_comment_mark = match["bare"] and match["bare"] in "#*-=:" and not re.match(r".\s*[-=:]|. is ", match[0])
        words = match["name"].split()
        if not is_comment_mark and not re.match(r"\s*[=:]\s*[\d'\"]", content[match.end() : match.end() + 8]):
            phrases = (" ".join(words[:length]) for length in range(len(words), 0, -1))
            yield match["bare"] or _symbol(match), next(filter(None, map(keys_of, phrases)), set())
    for body in _ENUM.findall(content):
        if "=" not in body:
            members = re.sub(r"//.*|/\*.*?\*/", "", body).split(",")
            yield from ((str(number), keys_of(member.strip())) for number, member in enumerate(members))


def _symbol(match: re.Match[str]) -> str:
    return match["single"] or match["double"] or number_symbol(match["number"])

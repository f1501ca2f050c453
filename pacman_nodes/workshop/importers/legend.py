"""The user's word on what symbols mean, and how it is written."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from pacman_nodes.files.problems import LevelError, brief, did_you_mean
from pacman_nodes.files.shell import quote
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.importers.formats import DOOR, WALL, Format, Meaning, Role, node, path
from pacman_nodes.workshop.importers.words import number_symbol, word_symbol

Legend = Mapping[str, str]  # a symbol's key
# Each key and its value as typed. Only the grid can tell whether `12` is one symbol or two.
LegendEntries = Sequence[tuple[str, str]]

MEANINGS: dict[str, Meaning] = {
    "power": path(Role.POWER),
    "player": node(Role.PLAYER),
    "ghost": node(Role.GHOST),
    "wall": WALL,
    "floor": path(),
    "pellet": path(Role.PELLET),
    "door": DOOR,
    "portal": node(Role.PORTAL),
    "spawn": node(Role.SPAWN),
    "node": node(),
}
LEGEND_KEYS = tuple(MEANINGS)
_SYNONYMS = {
    "power": "powerpellet powerup powerpill energizer energiser capsule",
    "player": "pacman pac start hero",
    "ghost": f"enemy enemies monster caged cagedghost {' '.join(CLASSIC_GHOSTS)}",
    "wall": "block nothing",
    "floor": "empty space path blank fruit other",
    "pellet": "dot food pill",
    "door": "gate ghostdoor",
    "portal": "teleport teleporter tunnel warp",
    "spawn": "ghostspawn respawn",
}
_KEYS = {key: key for key in MEANINGS} | {word: key for key, words in _SYNONYMS.items() for word in words.split()}
_SEPARATORS = ",; "
_BETWEEN_ENTRIES = re.compile(r"(?:[,;]\s*|(?<=[^=\s])\s+)(?=[A-Za-z][\w-]+\s*=)")
_RANGE = re.compile(r"([0-9]{1,10})-([0-9]{1,10})")
_NUMBER = re.compile(r"[0-9]{1,10}|0[xX][0-9a-fA-F]{1,8}")


def parse_legend(*texts: str) -> LegendEntries:
    """Read entries such as `power=X,ghost=cmyr`. It raises `ValueError` with a message for the user."""
    keys: dict[str, str] = {}
    for entry in (entry for text in texts for entry in _BETWEEN_ENTRIES.split(text)):
        word, _, value = entry.partition("=")
        if not value:
            raise ValueError(f"{brief(entry)} names no symbol; write KEY=SYMBOLS, such as {quote('power=X,player=@')}")
        word = re.sub(r"[\s_-]", "", word.lower())
        key = _KEYS.get(word) or _KEYS.get(word.removesuffix("s"))
        if not key:
            hint = did_you_mean(word, _KEYS)
            raise ValueError(f"{brief(word)} is not a key{hint}; write KEY=SYMBOLS with {', '.join(LEGEND_KEYS)}")
        # A separator is a symbol only when it stands alone.
        for name in re.findall(r"[^,; ]+(?: +[^,; ]+)*", value) or value[0]:
            if keys.setdefault(name, key) != key:
                raise ValueError(_given_twice(name, keys[name], key))
    return [(key, name) for name, key in keys.items()]


def legend_for(
    file: str, entries: LegendEntries, symbols: Collection[str], words: Collection[str] = ()
) -> dict[str, str]:
    """Give these symbols their keys. A name among `words`, which the file has elsewhere, is never read as letters."""
    legend: dict[str, str] = {}
    known = {word.lower() for word in (*symbols, *words) if len(word) > 1}
    for key, phrase in entries:
        names = [word_symbol(phrase)] if word_symbol(phrase).lower() in known else phrase.split() or [phrase]
        for symbol in (one for name in names for one in _named(name, symbols, name.lower() in known)):
            if legend.setdefault(symbol, key) != key:
                raise LevelError.about(file, f"in --legend, {_given_twice(symbol, legend[symbol], key)}")
    return legend


def meaning_of(known: Format, symbol: str, legend: Legend) -> Meaning | None:
    """Look a symbol up in the legend, or else in the format's table.

    A node of the format stays one, whatever the legend puts on it.
    """
    own = known.symbols.get(symbol)
    if known.numbered and symbol.isascii() and symbol.isdecimal():
        own = node() if symbol.strip("0") else WALL
    if symbol not in legend:
        return own
    meaning = MEANINGS[legend[symbol]]
    return node(*meaning.roles) if meaning.shape and own and own.shape == "+" else meaning


def legend_option(legend: Legend) -> str:
    """Return the option that gives this legend, quoted for the user's shell."""
    are_words = any(len(symbol) > 1 for symbol in legend)
    are_numbers = all(symbol.isdecimal() or symbol in _SEPARATORS for symbol in legend)
    entries = []
    for key in MEANINGS:
        symbols = sorted((one for one in legend if legend[one] == key and one.isprintable()), key=lambda s: (len(s), s))
        separators = [symbol for symbol in symbols if symbol in _SEPARATORS]
        joined = (" " if are_words or are_numbers else "").join(
            symbol for symbol in symbols if symbol not in separators
        )
        entries += [f"{key}={group}" for group in (joined, *separators) if group]
    return f"--legend {quote(','.join(entries))}"


def _named(name: str, symbols: Collection[str], is_word: bool) -> list[str]:
    """Return each character of `name`; or, where cells are longer than that, one word, colour, number or range of
    numbers.
    """
    if (span := _RANGE.fullmatch(name)) and "-" not in symbols:
        return [one for one in symbols if _NUMBER.fullmatch(one) and int(span[1]) <= _number(one) <= int(span[2])]
    if any(len(symbol) > 1 for symbol in symbols):
        if name in symbols:
            return [name]
        if alike := [one for one in symbols if len(one) > 1 and one.lower().lstrip("#") == name.lower().lstrip("#")]:
            return alike
        if len(name) > 2 and name.isalpha() and not set(name) <= set(symbols):
            return []  # a word that this grid lacks
        if _NUMBER.fullmatch(name):
            return [one for one in symbols if _NUMBER.fullmatch(one) and _number(one) == _number(name)]
    return [char for char in name if char in symbols and not is_word]


def _number(text: str) -> int:
    return int(number_symbol(text))


def _given_twice(symbol: str, first: str, second: str) -> str:
    return f"{brief(symbol)} is given as both {first} and {second}; keep one"

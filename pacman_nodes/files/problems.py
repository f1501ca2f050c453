"""Mistakes in people's files, each with its place."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from reprlib import Repr

MOST_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake. `line` and `column` count from 1; `tile` is its place on the maze, if it has one."""

    file: str
    line: int
    column: int
    message: str
    tile: tuple[float, float] | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"

    def place(self) -> tuple[str, int, int]:
        """Return the key that sorts problems as a reader meets them."""
        return self.file, self.line, self.column


class ValueProblem(Problem):
    """A mistake in a Python value, which has no lines. `file` is the value's name, and the message names the key."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.file}: {self.message}"


class InputError(ValueError):
    """The input is at fault. `problems` lists every mistake that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    @classmethod
    def about(cls, file: object, message: str, line: int = 1, column: int = 1) -> InputError:
        return cls([Problem(str(file), line, column, message)])

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MOST_SHOWN]]
        if len(self.problems) > MOST_SHOWN:
            lines.append(f"... and {len(self.problems) - MOST_SHOWN} more")
        return "\n".join(lines)


class LevelError(InputError):
    """A level cannot be loaded."""


class RulesError(InputError):
    """A rule file or a difficulty cannot be used."""


class _Brief(Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out a number with thousands of digits.
        return super().repr_int(x, level) if x.bit_length() < 1000 else "(a huge number)"


_brief = _Brief()
_brief.maxstring = _brief.maxother = 40


def brief(value: object) -> str:
    """Return a user's value as a message quotes it, however large it is."""
    return _brief.repr(value)


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    close = get_close_matches(str(word).lower()[:80], list(choices), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"

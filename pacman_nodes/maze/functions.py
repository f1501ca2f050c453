"""A function that a level gives to a feature, to be called during play."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.scripts import blame, run_script, shown_path

Result = TypeVar("Result")

# A lambda cannot be pickled. In its own process it is found again here, and in another from where it was written.
_pickled: dict[str, Callable[..., object]] = {}


class FunctionOrigin(NamedTuple):
    """Where the function was given."""

    file: str | None
    module: str
    class_name: str
    feature: str
    keyword: str


class LevelFunction:
    def __init__(self, function: Callable[..., object], origin: FunctionOrigin, place: Problem) -> None:
        """`place` is that of the argument, for a mistake that no line of the function can be blamed for."""
        self.function = function
        self.origin = origin
        self._place = place
        self._token: str | None = None

    def call(self, tick: int, arguments: tuple[object, ...], check: Callable[[object], Result]) -> Result:
        """Call the function, and return its result as `check` gives it.

        It raises `LevelError` at the function's line if either of them raises.
        """
        try:
            return check(self.function(*arguments))
        except (Exception, SystemExit) as cause:
            problem = blame(cause, self.origin.file or "")
            if not _passed_through_users_code(problem):
                problem = replace(self._definition(), message=problem.message)
            message = f"{self.origin.feature}: {self.origin.keyword}: {problem.message} (tick {tick})"
            raise LevelError([replace(problem, message=message)]) from None

    def _definition(self) -> Problem:
        code = getattr(self.function, "__code__", None)
        if code is None or (code.co_name == "<lambda>" and self._place.line > 1):
            return self._place
        return Problem(shown_path(code.co_filename), code.co_firstlineno, 1, "")

    def __reduce__(self) -> tuple[object, ...]:
        if self._token is None:
            from uuid import uuid4  # slow to import, and few games are pickled

            self._token = uuid4().hex
        _pickled[self._token] = self.function
        return _unpickle, (self._token, self.origin, self._place)


def _passed_through_users_code(problem: Problem) -> bool:
    return (problem.line, problem.column) != (1, 1)


def _unpickle(token: str, origin: FunctionOrigin, place: Problem) -> LevelFunction:
    if token not in _pickled:
        _pickled[token] = _find(origin, place)
    function = LevelFunction(_pickled[token], origin, place)
    function._token = token
    return function


def _find(origin: FunctionOrigin, place: Problem) -> Callable[..., object]:
    module = None
    with suppress(ImportError):
        module = import_module(origin.module)
    if module is None and origin.file:
        module = run_script(Path(origin.file), LevelError)
    try:
        feature: Any = reduce(getattr, [*origin.class_name.split("."), origin.feature], module)
        function: Callable[..., object] = feature.arguments[origin.keyword]
    except (AttributeError, KeyError):
        message = "a pickled game cannot find this function again; write the level's class at the top of a module"
        raise LevelError([replace(place, message=f"{origin.feature}: {origin.keyword}: {message}")]) from None
    return function

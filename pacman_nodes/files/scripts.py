"""Running people's Python files, and pointing at their line when one fails."""

from __future__ import annotations

import io
import linecache
import sys
import sysconfig
import tokenize
import traceback
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from pacman_nodes.files.problems import InputError, Problem, did_you_mean
from pacman_nodes.files.text import read_text, same_file

_OUR_FOLDER = Path(__file__).parent.parent
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_OUR_CATALOGUES = ("pacman_nodes.do", "pacman_nodes.events")
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_program = ExitStack()  # It holds what `run_program` has changed in this process.


def read_script(path: Path, error: type[InputError] = InputError) -> str:
    """Return Python source in the encoding that it declares or, failing that, in whichever it was saved."""
    source = read_text(path, error).content
    with suppress(SyntaxError, UnicodeError, LookupError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(source.encode()).readline)
        if encoding != "utf-8":
            return path.read_text(encoding)
    return source


def run_script(path: Path, error: type[InputError] = InputError, source: str | None = None) -> ModuleType:
    """Run the file, or `source` in its place, afresh as a module. No bytecode is cached, so the latest save counts."""
    module = empty_module(path)
    with _importing_from(path.absolute().parent):
        _execute(module, read_script(path, error) if source is None else source, error)
    return module


def run_program(path: Path, error: type[InputError]) -> ModuleType:
    """Run the file as `run_script` does, but let it import, pickle and start processes until `end_program`."""
    end_program()
    module = empty_module(path)
    name_is_free = path.stem.isidentifier() and path.stem not in sys.modules
    _program.enter_context(_importing_from(path.absolute().parent))
    if name_is_free and (spec := find_spec(path.stem)) and same_file(Path(spec.origin or ""), path):
        module.__name__ = path.stem  # Another process finds its functions by importing this name.
        sys.modules[path.stem] = module

    def find_in_program(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(module, name)

    # What the file pickled when it was run by itself names its classes as those of __main__.
    main = vars(sys.modules["__main__"])
    main["__getattr__"] = find_in_program
    _program.callback(main.pop, "__getattr__", None)
    _execute(module, read_script(path, error), error)
    return module


def end_program() -> None:
    _program.close()


def _execute(module: ModuleType, source: str, error: type[InputError]) -> None:
    file = str(module.__file__)
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as cause:
        raise error([blame(cause, file)]) from None


def empty_module(path: Path) -> ModuleType:
    """Return a module for the file, in place of any earlier one."""
    module = ModuleType(f"_pacman_nodes_script_{zlib.crc32(bytes(path.absolute())):08x}")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a script import the files beside it, and then forget them, so another folder may use the same names."""
    known, no_bytecode, added = set(sys.modules), sys.dont_write_bytecode, str(folder) not in sys.path
    if added:
        sys.path.append(str(folder))
    sys.path_importer_cache.pop(str(folder), None)
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        new = set(sys.modules) - known
        beside = {name for name in new if _lies_in(folder, sys.modules[name])}
        for name in new:
            if name.partition(".")[0] in beside:
                del sys.modules[name]
        sys.dont_write_bytecode = no_bytecode
        if added and str(folder) in sys.path:
            sys.path.remove(str(folder))


def _lies_in(folder: Path, module: ModuleType) -> bool:
    members = getattr(module, "__dict__", {})
    return any(Path(place).parent == folder for place in members.get("__path__") or [members.get("__file__") or ""])


def blame(cause: BaseException, script: str) -> Problem:
    """Return the problem at the innermost line of the user's own code that led to `cause`."""
    if isinstance(cause, SyntaxError) and cause.filename and not cause.filename.startswith("<"):
        message = f"{type(cause).__name__}: {cause.msg}"
        return Problem(shown_path(cause.filename), cause.lineno or 1, max(cause.offset or 1, 1), message)
    message = " ".join(str(cause).split())
    if not isinstance(cause, MisuseError | TimeLimitError):
        message = f"{type(cause).__name__}: {message}".removesuffix(": ")
    if isinstance(cause, NameError) and cause.name in sys.modules["pacman_nodes"].__all__:
        message += f"; write: from pacman_nodes import {cause.name}"
    if isinstance(cause, AttributeError) and getattr(cause.obj, "__name__", "") in _OUR_CATALOGUES:
        message += did_you_mean(cause.name, cause.obj.__all__)  # type: ignore[attr-defined]
    for frame in reversed(traceback.extract_tb(cause.__traceback__)):
        if frame.filename == script or is_users_file(frame.filename):
            line = frame.lineno or 1
            column = column_of(linecache.getline(frame.filename, line), getattr(frame, "colno", None) or 0)
            return Problem(shown_path(frame.filename), line, column, message)
    return Problem(shown_path(script), 1, 1, message)


def column_of(line: str, offset: int) -> int:
    """Return the column, from 1, of a place that Python gives in bytes of UTF-8."""
    return offset + 1 if line.isascii() else len(line.encode()[:offset].decode(errors="ignore")) + 1


def shown_path(file: str | Path) -> str:
    """Return a path as messages give it: from the current folder, when it lies inside it."""
    try:
        return str(Path(file).relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(file)


class MisuseError(ValueError):
    """The user's code asked for something impossible; the message says what to do instead."""


class TimeLimitError(BaseException):
    """The user's code ran too long. It is no `Exception`, so that what reports a failed hook and goes on lets it by."""


@cache
def is_our_file(file: str) -> bool:
    return Path(file).is_relative_to(_OUR_FOLDER)


@cache
def is_users_file(file: str) -> bool:
    """Tell whether the code of this file is neither ours, nor Python's, nor an installed library's."""
    is_library = Path(file).is_relative_to(_STANDARD_LIBRARY) or not _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
    return not (file.startswith("<") or is_our_file(file) or is_library)

"""Running people's Python files, and pointing at their line when one fails."""

from __future__ import annotations

import sys
import sysconfig
import traceback
import zlib
from pathlib import Path
from types import ModuleType

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.text import read_text

_OUR_FOLDER = Path(__file__).parent.parent
_LIBRARIES = [Path(sysconfig.get_path(kind)) for kind in ("stdlib", "purelib")]


def run_script(path: Path, error: type[InputError] = InputError) -> ModuleType:
    """Run the file afresh as a module. No bytecode is cached, so the latest save always counts."""
    source = read_text(path, error).content
    full_path = path.absolute()
    folder = str(full_path.parent)
    module = ModuleType(f"_pacman_nodes_script_{zlib.crc32(bytes(full_path)):08x}")
    module.__file__ = str(full_path)
    sys.modules[module.__name__] = module
    known = set(sys.modules)
    sys.path.append(folder)
    try:
        exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as cause:
        raise error([blame(cause, module.__file__)]) from None
    finally:
        sys.path.remove(folder)
        # Files imported from beside it are forgotten, so another folder may use the same names.
        for name in set(sys.modules) - known:
            if str(Path(getattr(sys.modules[name], "__file__", None) or "").parent) == folder:
                del sys.modules[name]
    return module


def blame(cause: BaseException, script: str) -> Problem:
    """The problem at the innermost line of the user's own code that led to `cause`."""
    if isinstance(cause, SyntaxError) and cause.filename:
        message = f"{type(cause).__name__}: {cause.msg}"
        return Problem(shown_path(cause.filename), cause.lineno or 1, cause.offset or 1, message)
    message = str(cause) if isinstance(cause, MisuseError) else f"{type(cause).__name__}: {cause}"
    for frame in reversed(traceback.extract_tb(cause.__traceback__)):
        if frame.filename == script or _is_users(frame.filename):
            column = (getattr(frame, "colno", None) or 0) + 1
            return Problem(shown_path(frame.filename), frame.lineno or 1, column, message)
    return Problem(shown_path(script), 1, 1, message)


def shown_path(file: str | Path) -> str:
    """A path as messages give it: from the current folder, when it lies inside it."""
    try:
        return str(Path(file).relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(file)


class MisuseError(ValueError):
    """The user's code asked for something impossible; the message says what to do instead."""


def _is_users(file: str) -> bool:
    return not file.startswith("<") and not any(map(Path(file).is_relative_to, [_OUR_FOLDER, *_LIBRARIES]))

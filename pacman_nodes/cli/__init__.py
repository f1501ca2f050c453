"""The console script. Each command is a module with `configure(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import errno
import gc
import io
import os
import stat
import sys
from collections.abc import Sequence
from importlib import import_module

from pacman_nodes import __version__
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.shell import expand_arguments
from pacman_nodes.files.text import reason

COMMANDS = {
    "play": "play the built-in levels, or the ones you name",
    "replay": "watch a recorded game, or make a clip of it",
    "levels": "list the built-in levels and your own",
    "nodes": "show a maze's node numbers",
    "check": "find every mistake in levels",
    "playtest": "have a bot play a level many times",
    "new": "start a level, from a small maze or a generated one",
    "import": "make a level from somebody else's maze file",
    "design": "see, draw and play a level as you make it",
    "pack": "put levels into one file, to share",
    "scores": "print the leaderboard",
}
# With Python's own, the garbage collector slows the start by a twentieth, and stalls a frame about once a minute.
GC_THRESHOLDS = 10_000, 2, 20
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if argv is None and sys.platform == "win32":
        arguments = expand_arguments(arguments)
    gc.set_threshold(*GC_THRESHOLDS)
    _set_encodings()
    try:
        return _run(arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        return 1
    except ImportError as error:
        if error.name != "pygame":
            raise
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
            return 0
        print(f"{error.filename or 'pacman-nodes'}: {reason(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return _INTERRUPTED


def _run(arguments: list[str]) -> int:
    try:
        args = _parser(arguments[0] if arguments else "").parse_args(arguments)
        status: int = import_module(f"{__name__}.{_module(args.command or 'title')}").run(args)
    except SystemExit:
        sys.stdout.flush()  # --help may meet a closed pipe too
        raise
    sys.stdout.flush()
    return status


def _set_encodings() -> None:
    """Files and pipes get UTF-8, unless the user has asked Python for something else."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # A title or a name may not fit the terminal's encoding.
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    if error.errno == errno.EINVAL and error.filename is None:  # how Windows says it
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pacman-nodes",
        description="A maze-chase game, and a workshop for its levels. With no command, it opens the title screen.",
        epilog="LEVEL is a built-in level's number, campaign:N, or a .py file. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported, so that none pays for another's start-up.
        if name == chosen:
            import_module(f"{__name__}.{_module(name)}").configure(command)
            command.set_defaults(parser=command)
    return parser


def _module(command: str) -> str:
    return "import_" if command == "import" else command

"""The console script. Each command is a module with `configure(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pacman_nodes import __version__
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import reason

COMMANDS = {
    "play": "play the built-in levels, or the ones you name",
    "levels": "list the built-in levels and your own",
    "nodes": "show a maze's node numbers",
    "check": "find every mistake in levels",
    "playtest": "have a bot play a level many times",
    "new": "start a level, from a small maze or a generated one",
    "import": "make a level from somebody else's maze file",
    "design": "see, draw and play a level as you make it",
    "scores": "print the leaderboard",
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a title or a name may not fit the console
    try:
        args = _parser(arguments[0] if arguments else "").parse_args(arguments)
        status: int = import_module(f"{__name__}.{_module(args.command or 'title')}").run(args)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
        return 0
    except OSError as error:
        print(f"{error.filename or 'pacman-nodes'}: {reason(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return _INTERRUPTED
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pacman-nodes",
        description="A maze-chase game, and a workshop for its levels. With no command, it opens the title screen.",
        epilog="LEVEL is a built-in level's number or the path of a .py file. Each command has its own --help.",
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

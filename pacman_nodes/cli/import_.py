"""`pacman-nodes import`: make a level from somebody else's maze file."""

from __future__ import annotations

import argparse
import os
import re
import unicodedata
from pathlib import Path

from pacman_nodes.cli.shared import add_output_options, announce, say
from pacman_nodes.files.problems import InputError, count
from pacman_nodes.files.shell import quote
from pacman_nodes.workshop.importers import FORMAT_NAMES, LEGEND_KEYS, Imported, MazeFile, parse_legend, preview
from pacman_nodes.workshop.writer import checked_name, level_paths, write_level

_LONGEST_STEM = 50  # leaves room for a suffix


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="text, source code, JSON, a Tiled map or a PNG")
    parser.add_argument("--pellets", type=Path, metavar="FILE", help="its pellets, where they are in a second file")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=FORMAT_NAMES,
        metavar="F",
        help=f"one of {', '.join(FORMAT_NAMES)} (default: told from the content)",
    )
    parser.add_argument(
        "--legend",
        action="append",
        default=[],
        metavar="KEY=SYMBOLS,...",
        help=f"what symbols mean, such as {quote('power=X,player=@')}; the keys are {', '.join(LEGEND_KEYS)}",
    )
    several = parser.add_mutually_exclusive_group()
    several.add_argument(
        "--which", metavar="NAME|N", help="the maze to take from a file of several (default: the first)"
    )
    several.add_argument("--all", action="store_true", help="take every maze in the file")
    parser.add_argument("--name", help="the name of the level's files (default: from the name of FILE)")
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    try:
        legend = parse_legend(*args.legend)
    except ValueError as error:
        args.parser.error(f"argument --legend: {error}")
    file = MazeFile.read(args.file, _read_pixels, args.pellets, args.format, legend)
    sources = [path for path in (args.file, args.pellets) if path]
    name = _default_name(sources, args.output) if args.name is None else checked_name(args.name)
    if args.all and len(file.mazes) > 1:
        return _write_all(file, name, sources, args)
    number = 1 if args.which is None else file.number_of(args.which)
    if len(file.mazes) > 1:
        say(f"{args.file} has {len(file.mazes)} mazes; --which NAME or N takes one, and --all takes them all:")
        say(file.listing(number))
    if args.name is None and number > 1:
        name = f"{name}_{number}"
    announce(_write(file, number, name, sources, args))
    return 0


def _read_pixels(png: bytes) -> bytes:
    from pacman_nodes.ui.pictures import read_pixels  # pygame is loaded only for a picture

    return read_pixels(png)


def _write_all(file: MazeFile, name: str, sources: list[Path], args: argparse.Namespace) -> int:
    """A maze that is refused does not stop the others."""
    written: list[Path] = []
    status = 0
    for number in range(1, len(file.mazes) + 1):
        say(f"Maze {number} of {len(file.mazes)}:")
        try:
            written += _write(file, number, f"{name[:_LONGEST_STEM]}_{number}", sources, args)
        except InputError as error:
            say(error)
            status = 1
    if written:
        announce(written)
    return status


def _write(file: MazeFile, number: int, name: str, sources: list[Path], args: argparse.Namespace) -> list[Path]:
    imported = file.imported(number)
    if source := _overwritten(sources, name, args.output):
        raise InputError.about(source, "the level would overwrite this source file; choose another --name, or -o DIR")
    paths = write_level(imported.draft, name, args.output, args.force)
    say(preview(imported.draft))
    for note in imported.notes:
        say(note)
    say(_summary(imported))
    say("If a symbol was misread, change it here and run:")
    say(f"  {_command(args, number if len(file.mazes) > 1 else None, name)} {imported.options}")
    return paths


def _command(args: argparse.Namespace, number: int | None, name: str) -> str:
    """Return the command that writes the same maze over the same files."""
    options = {
        "--pellets": args.pellets,
        "--format": args.format,
        "--which": number,
        "--name": name if args.name or args.all else None,
        "-o": args.output if args.output != Path() else None,
    }
    given = [f"{option} {_argument(value)}" for option, value in options.items() if value is not None]
    return " ".join(["pacman-nodes import", _argument(args.file), *given, "--force"])


def _argument(value: object) -> str:
    """A path that begins with a dash would be taken for an option."""
    text = str(value)
    return quote(f".{os.sep}{text}" if text.startswith("-") else text)


def _default_name(sources: list[Path], folder: Path) -> str:
    stem = unicodedata.normalize("NFC", sources[0].stem)
    name = re.sub(r"[^\w-]+", "_", stem).strip("_-")[:_LONGEST_STEM].rstrip("_-") or "imported"
    try:
        name = checked_name(name)
    except InputError:
        name += "_level"  # a name that Windows keeps for a device
    return f"{name}_level" if _overwritten(sources, name, folder) else name


def _overwritten(sources: list[Path], name: str, folder: Path) -> Path | None:
    targets = [Path(os.path.realpath(path)) for path in level_paths(name, folder)]
    return next((source for source in sources for path in targets if path.exists() and path.samefile(source)), None)


def _summary(imported: Imported) -> str:
    draft = imported.draft
    holds = (
        count(len(draft.pellets), "pellet"),
        count(len(draft.power_pellets), "power pellet"),
        count(len(draft.portals), "portal"),
        count(len(draft.ghosts), "ghost") + (" with a home" if draft.home_entrance else ""),
    )
    return f"Read as {imported.description}: {draft.width}x{draft.height}, {', '.join(holds)}."

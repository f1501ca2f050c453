from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from pacman_nodes.cli.shared import say
from pacman_nodes.features.ghost import ghost_names
from pacman_nodes.files.outputs import PICTURE
from pacman_nodes.files.problems import LevelError, brief, did_you_mean
from pacman_nodes.files.text import is_file, read_text, same_file
from pacman_nodes.loading.builder import BuildResult, build_bare_maze, build_level
from pacman_nodes.loading.discovery import CAMPAIGN, level_class, level_path
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.nodes import ENTITIES, PACMAN
from pacman_nodes.maze.text.layout import NUMBERING
from pacman_nodes.workshop.dumps import JSON_DUMP, nodes_json, nodes_text, pin_numbers

_OUTPUTS = {"text": NUMBERING, "json": JSON_DUMP, "png": PICTURE}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL|MAZE.txt", help="a built-in level's number, a .py file, or a maze")
    whose = f"whose nodes: {', '.join(ENTITIES)}, or a ghost of the level's own (default: {PACMAN})"
    parser.add_argument("--entity", default=PACMAN, metavar="E", help=whose)
    parser.add_argument("--format", type=str.lower, choices=_OUTPUTS, help="default: by FILE's suffix, else text")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here; name the maze itself to pin its numbers"
    )


def run(args: argparse.Namespace) -> int:
    is_maze = _is_maze(args.level)
    with redirect_stdout(sys.stderr):  # what a level prints is no part of the result
        board, problems = _build_maze(args) if is_maze else _build_level(args)
    try:
        if board:
            if not is_maze and not problems and args.entity in board.absent_ghosts:
                say(f"{args.entity} does not play on this level; these are the nodes that he would know.")
            _show(board, args, Path(args.level) if is_maze else level_path(args.level))
    finally:
        # After the dump, so that they do not scroll away.
        if problems:
            say(LevelError(problems))
    return 1 if problems else 0


def _build_maze(args: argparse.Namespace) -> BuildResult:
    _choose_entity(args, ENTITIES)
    return build_bare_maze(read_text(Path(args.level)))


def _build_level(args: argparse.Namespace) -> BuildResult:
    level = level_class(args.level)
    _choose_entity(args, (PACMAN, *ghost_names(level)))
    board, problems = build_level(level, args.entity)
    if board and args.entity not in (PACMAN, *board.ghosts, *board.absent_ghosts):
        # Loading failed before it came to him, so the bare maze is all there is to show.
        board = replace(board, absent_ghosts={args.entity: board.pacman})
    return BuildResult(board, problems)


def _choose_entity(args: argparse.Namespace, names: Sequence[str]) -> None:
    """Set `args.entity` to the name as the level spells it. Case matters only where two differ in nothing else."""
    alike = [name for name in names if name.casefold() == args.entity.casefold()]
    if len(alike) == 1:
        args.entity = alike[0]
    elif args.entity not in alike:
        wrong = f"{args.level} has no entity {brief(args.entity)}{did_you_mean(args.entity, names)}"
        args.parser.error(f"argument --entity: {wrong}; choose from {', '.join(names)}")


def _is_maze(name: str) -> bool:
    if name.isdecimal() or name.lower().endswith(".py") or name.lower().startswith(f"{CAMPAIGN}:"):
        return False
    # For a level's name without its suffix, the loader has the better message.
    return is_file(Path(name)) or not is_file(Path(f"{name}.py"))


def _show(board: Board, args: argparse.Namespace, source: Path) -> None:
    output: Path | None = None if args.output == Path("-") else args.output
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    kind = args.format or (suffix if suffix in _OUTPUTS else "text")
    if output is None and kind == "png" and sys.stdout.isatty():
        output = Path(f"{source.stem}_{args.entity}_nodes.png")
    if output is None:
        dump = _dump(board, args.entity, kind)
        if kind == "png":
            sys.stdout.buffer.write(dump)
        else:
            sys.stdout.write(dump.decode())
        sys.stdout.flush()
    elif kind == "text" and suffix != "py" and same_file(output, Path(board.layout.grid.name)):
        pin_numbers(board, output)
        say(f"Pinned the numbers in {output}.")
    else:
        _OUTPUTS[kind].write(output, _dump(board, args.entity, kind), say)
        say(f"Wrote {output}.")


def _dump(board: Board, entity: str, kind: str) -> bytes:
    if kind == "png":
        from pacman_nodes.ui.pictures import nodes_png

        return nodes_png(board, entity)
    return (nodes_json if kind == "json" else nodes_text)(board, entity).encode()

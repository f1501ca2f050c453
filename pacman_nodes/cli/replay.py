from __future__ import annotations

import argparse
import json
import math
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from pacman_nodes.cli.shared import say
from pacman_nodes.files.outputs import Output
from pacman_nodes.replays.file import read_replay
from pacman_nodes.replays.replay import Replay, ReplayError
from pacman_nodes.rules.schema import TICKS_PER_SECOND, ticks

_CLIP = Output("a GIF clip", lambda old: old.startswith(b"GIF8"))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a recorded game")
    parser.add_argument("--json", action="store_true", help="print how the game went, and open no window")
    parser.add_argument("-o", "--output", type=Path, metavar="CLIP.gif", help="write a clip, and open no window")
    parser.add_argument("--from", dest="start", type=_time, default=0, metavar="S", help="begin here: 75 or 1:15")
    parser.add_argument("--to", dest="stop", type=_time, metavar="S", help="stop here (default: the end)")


def run(args: argparse.Namespace) -> int:
    if args.stop is not None and args.stop <= args.start:
        args.parser.error("--to must be later than --from")
    if args.output and args.output.suffix.lower() != ".gif":
        args.parser.error(f"a clip is a GIF, so its name ends in .gif, and {args.output.name!r} does not")
    if args.output:
        _CLIP.check(args.output)
        if find_spec("PIL") is None:
            say('A clip needs Pillow. Install it with: pip install "pacman-nodes[gif]"')
            return 1
    replay = read_replay(args.file)
    replay.check()
    length = replay.summary.length_seconds
    if args.start and args.start >= length:
        raise ReplayError.of(args.file, f"--from {args.start:g} is too late: this replay is {length:.1f} s long")
    start, stop = ticks(args.start), len(replay) - 1 if args.stop is None else ticks(min(args.stop, length))
    if args.output:
        _write_clip(args.output, replay, start, stop)
    if args.json:
        print(json.dumps(_facts(replay), indent=2))
    elif args.output:
        print(args.output)
    else:
        from pacman_nodes.ui import launch

        launch.open_replay(replay, start, stop)
    return 0


def _time(text: str) -> float:
    minutes, _, seconds = text.rpartition(":")
    with suppress(ValueError, OverflowError):
        if "-" not in text and math.isfinite(time := 60 * int(minutes or 0) + float(seconds)):
            return time
    raise argparse.ArgumentTypeError(f"expected a time such as 75 or 1:15, not {text!r}")


def _write_clip(path: Path, replay: Replay, start: int, stop: int) -> None:
    from tqdm import tqdm

    from pacman_nodes.ui.replay.clip import TICKS_A_PICTURE, clip_pieces

    total = (stop - start) // TICKS_A_PICTURE + 2
    pieces = tqdm(
        clip_pieces(replay, start, stop), total=total, unit="picture", leave=False, disable=not sys.stderr.isatty()
    )
    _CLIP.write(path, b"".join(pieces), say)


def _facts(replay: Replay) -> dict[str, object]:
    summary = replay.summary
    return {
        "levels": summary.levels,
        "conditions": summary.conditions,
        "bot": summary.bot or None,
        "date": summary.date,
        "seed": summary.seed,
        "outcome": summary.outcome,
        "score": summary.score,
        "level": summary.level_number,
        "seconds": round(summary.seconds, 2),
        "deaths": summary.deaths,
        "length": round(summary.length_seconds, 2),
        "deaths_at": [round(mark.frame / TICKS_PER_SECOND, 2) for mark in replay.marks if mark.kind == "death"],
    }

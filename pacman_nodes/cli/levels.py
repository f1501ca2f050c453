from __future__ import annotations

import argparse
import json
import sys

from pacman_nodes.cli.shared import describe, say
from pacman_nodes.loading.discovery import CAMPAIGN, campaign_levels
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.workshop.catalog import Catalog, CatalogEntry
from pacman_nodes.workshop.level_summary import LevelSummary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print all that can be played as JSON")


def run(args: argparse.Namespace) -> int:
    catalog = Catalog(levels_folder(), describe, with_campaign=args.json)
    records = []
    for entry in catalog.load_all():
        assert entry.summary
        summary, kind = entry.summary, _kind(entry, catalog)
        name = f"{CAMPAIGN}:{entry.number}" if kind == CAMPAIGN else str(entry.number or entry.path)
        if summary.problems:
            print(f"{name}  broken: {summary.problems[0]}", file=sys.stderr if args.json else sys.stdout)
        elif args.json:
            records.append({"id": name, "kind": kind, **(_pack_record if entry.is_pack else _level_record)(summary)})
        else:
            details = summary.about[0].lower() + summary.about[1:] if entry.is_pack else summary.preview
            print(f"{name}  {summary.title} ({details})")
    if args.json:
        print(json.dumps(records, indent=2))
    else:
        sys.stdout.flush()
        say(f"\nThe campaign's levels are {CAMPAIGN}:1 to {CAMPAIGN}:{max(campaign_levels())}; --json lists them too.")
        say(f"Levels and packs in {levels_folder()} join the game's menu.")
    return 0


def _kind(entry: CatalogEntry, catalog: Catalog) -> str:
    if entry.path in catalog.campaign:
        return CAMPAIGN
    if entry.is_pack:
        return "pack"
    return "builtin" if entry.number else "own"


def _level_record(summary: LevelSummary) -> dict[str, object]:
    """Of a level in a pack that holds code or is broken, only the file's name is known."""
    facts = summary.facts
    return {
        "title": summary.title,
        "width": facts.width if facts else None,
        "height": facts.height if facts else None,
        "ghosts": facts.ghosts if facts else None,
        "features": facts.features if facts else None,
    }


def _pack_record(summary: LevelSummary) -> dict[str, object]:
    """The size is the largest among its levels, and the ghosts and features are those of any."""
    known = [level.facts for level in summary.levels if level.facts]
    return {
        "title": summary.title,
        "width": max((facts.width for facts in known), default=None),
        "height": max((facts.height for facts in known), default=None),
        "ghosts": list(dict.fromkeys(ghost for facts in known for ghost in facts.ghosts)),
        "features": list(dict.fromkeys(feature for facts in known for feature in facts.features)),
        "levels": [{**_level_record(level), "code": level.holds_code} for level in summary.levels],
    }

"""A level's own rules."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.fields import Arguments
from pacman_nodes.files.records import check_mapping, laid_over
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.rules.rulebook import RuleFile, level_rule_mistakes


class Rules(Feature):
    """The keys of a rule file. They lie over the difficulty, and under the player's own rules."""

    rank = 8

    def __init__(self, **sections: object) -> None:
        super().__init__()
        self.arguments = dict(sections)  # None is a value here, as in `elroy=None`.

    def misnamed(self) -> Iterator[tuple[str, str]]:
        return iter(())  # The rules' own reader knows their keys.

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        """Lay these over the earlier ones, so that a subclass can add to its base's rules."""
        own, wrong_values = check_mapping(arguments.given, RuleFile)
        for path, message in wrong_values or level_rule_mistakes(laid_over(attributes.rules, own)):
            arguments.refuse(message, *map(str, path))
        if not arguments.all_right:
            return None
        attributes.rules = laid_over(attributes.rules, own)
        return self

    @classmethod
    def list_facts(cls, board: Board) -> dict[str, list[str]]:
        return {"rules": list(_facts(_plain(board)))}

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        return {"rules": _plain(board)}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        return {"rules": "own rules"} if board.rules else {}

    @classmethod
    def leaderboard_key(cls, board: Board) -> tuple[str, object]:
        return "rules", board.rules and json.dumps(board.rules, sort_keys=True)


def _plain(board: Board) -> dict[str, Any]:
    return dict(msgspec.to_builtins(board.rules, str_keys=True))


def _facts(section: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in section.items():
        if isinstance(value, Mapping):
            yield from _facts(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value)}"

"""Checking a level's own rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pacman_nodes.files.records import check_mapping, laid_over
from pacman_nodes.maze.features.records import Rules
from pacman_nodes.maze.level.values import ValueReader
from pacman_nodes.rules.rulebook import RuleFile, level_rule_mistakes


def read_rules(values: ValueReader, records: Mapping[str, Rules]) -> dict[str, Any]:
    """Each record lies over the ones before it, so that a subclass can add to its base's rules."""
    rules: dict[str, Any] = {}
    for name, record in records.items():
        own, wrong_values = check_mapping(record._arguments, RuleFile)
        mistakes = wrong_values or level_rule_mistakes(laid_over(rules, own))
        for path, message in mistakes:
            values.refuse(name, message, *map(str, path))
        if not mistakes:
            rules = laid_over(rules, own)
    return rules

"""Scores are stored under these keys. They are as the releases computed them, and must never change."""

from pathlib import Path

import pytest

from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.saves.keys import levels_key, rules_key

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("levels", "key"),
    [
        ([1], "93d85d6353c9156a"),
        ([2], "cd248a4b5175d1a6"),
        ([3], "b2fdc4f30f534de6"),
        (None, "9e47f8da0fe75c25"),
        ([SAMPLES / "every_hook.py"], "e8b671a1be703bd7"),
        ([SAMPLES / "every_feature.py"], "5885457c1283adfd"),
    ],
)
def test_levels(levels, key):
    assert levels_key(LevelSequence(levels).boards).partition("-")[0] == key
    assert isinstance(levels and levels[0], Path) or levels_key(LevelSequence(levels).boards) == key


@pytest.mark.parametrize(
    ("difficulty", "key"),
    [
        ("easy", "007c1e7f3a6b68b2"),
        ("medium", "495b9c9d1cd64469"),
        ("hard", "ca4bba5530a53832"),
        ("arcade", "61243857944449ce"),
    ],
)
def test_rules(difficulty, key):
    assert rules_key(open_rulebook(difficulty)) == ""
    assert rules_key(open_rulebook(difficulty, SAMPLES / "house_rules.yaml")) == key

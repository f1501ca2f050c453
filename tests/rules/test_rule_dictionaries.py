"""Rules given as dictionaries: by a program, and by a level."""

import copy
import pickle
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from types import MappingProxyType

import pytest

from pacman_nodes import Game, RulesError
from pacman_nodes.files.records import check_mapping
from pacman_nodes.rules.rulebook import RuleFile, open_rulebook


class Mind(Enum):
    FLOOD = "flood"


@dataclass
class Fright:
    seconds: float


ELROY = open_rulebook("arcade").for_level(1).elroy
ENDLESS_LIST = []
ENDLESS_LIST.append(ENDLESS_LIST)


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ({"lives": "5", "summary": 7, "rank": 4.0}, "lives: 5\nsummary: '7'\nrank: 4"),
        ({"pacman": {"speed": "90%", "cornering": "yes"}}, "pacman: {speed: 90, cornering: true}"),
        ({"pacman": MappingProxyType({"speed": Decimal("90.5")})}, "pacman: {speed: 90.5}"),
        ({"ghosts": {"mind": Mind.FLOOD}, "fright": Fright(1e-7)}, "ghosts: {mind: flood}\nfright: {seconds: 1e-7}"),
        ({"modes": {"cycle": (1, 2)}, "points": {"ghosts": 5}}, "modes: {cycle: [1, 2]}\npoints: {ghosts: [5]}"),
        ({"modes": {"cycle": {3}}}, "modes: {cycle: [3]}"),
        ({"fruit": {"cherry": {"at_percent": None}}}, "fruit: {cherry: {at_percent: []}}"),
        ({"from_level": {"3": {"lives": 1}, 4: None}, "pacman": {}}, "from_level: {3: {lives: 1}}"),
        ({"from_level": None}, ""),
        ({"elroy": ELROY}, "elroy: {pellets_left_1: 20, speed_1: 80, pellets_left_2: 10, speed_2: 85}"),
    ],
)
def test_a_dictionary_gives_the_same_rules_as_its_file(tmp_path, rules, text):
    (tmp_path / "rules.yaml").write_text(text)
    assert open_rulebook("medium", rules).table() == open_rulebook("medium", tmp_path / "rules.yaml").table()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"rank": 1, "pacman": {"speed": 0}}, "pacman.speed must be a number from 1 to 300, not 0"),
        ({"pacman": 90}, "pacman must be a dictionary (the keys are speed, "),
        ({"pacman": None}, "pacman must be a dictionary"),
        ({"pacman": {"speed": float("nan")}}, "pacman.speed must be a number from 1 to 300, not nan"),
        ({"lives": 10**5000}, "lives must be a whole number from 1 to 999, not (a huge number)"),
        ({"modes": {"cycle": ENDLESS_LIST}}, "modes.cycle must be a list of 1 to 32 items"),
        ({"from_level": {3: {}, "3": {}}}, "duplicate key from_level.3; keep one"),
        ({"from_level": {9: {"elroy": {"speed_1": 90}}}}, "from_level.9.elroy lacks pellets_left_1"),
        ({(1, 2): 3}, "unknown key ?"),
    ],
    ids=range(9),
)
def test_a_mistake_names_its_key_and_no_line(rules, message):
    with pytest.raises(RulesError) as caught:
        Game(rules=rules)
    assert str(caught.value).startswith(f"rules: {message}")
    assert caught.value.problems[0].place() == ("rules", 1, 1)


def test_each_mistake_comes_with_the_keys_that_lead_to_it():
    rules = {"lives": 4, "fright": {"second": 3, "flashes": -1}, "from_level": {3: {"lives": 0}}}
    values, mistakes = check_mapping(rules, RuleFile)
    assert values["lives"] == 4
    paths = [mistake.path for mistake in mistakes]
    assert paths == [("fright", "second"), ("fright", "flashes"), ("from_level", 3, "lives")]


def test_a_levels_rules_lie_over_the_difficulty_and_under_the_players():
    book = open_rulebook("medium", {"lives": 9})
    rules = book.with_level_rules({"lives": 1, "fright": {"seconds": 2}}).for_level(10)
    assert (rules.lives, rules.fright.seconds, rules.fright.flashes) == (9, 2, 5)
    assert book.for_level(10).fright.seconds == 3
    assert book.with_level_rules({"rank": 1}).with_level_rules({}) is book


def test_a_part_that_the_level_turns_off_stays_off_if_the_player_only_adjusts_it():
    player = {"elroy": {"speed_1": 99}, "release": {"dot_counters": {"personal": {"inky": 1}}}}
    level = {"elroy": None, "release": {"dot_counters": None}}
    rules = open_rulebook("arcade", player).with_level_rules(level).for_level(1)
    assert (rules.elroy, rules.release.dot_counters) == (None, None)
    assert open_rulebook("arcade", {"elroy": ELROY}).with_level_rules(level).for_level(1).elroy == ELROY


def test_a_levels_mistakes_are_refused():
    with pytest.raises(RulesError, match=r"^level rules: lives must be"):
        open_rulebook().with_level_rules({"lives": 0})


def test_a_rulebook_pickles_small_and_is_shared(tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text("# a long comment\n" * 99 + "lives: 9")
    book = open_rulebook("arcade", path).with_level_rules({"fright": {"seconds": 2}})
    book.table()
    path.unlink()
    assert len(pickle.dumps(book)) < 250
    assert pickle.loads(pickle.dumps(book)) is copy.deepcopy(book) is book

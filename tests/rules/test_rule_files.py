from typing import get_args, get_type_hints

import pytest
from arena import DIFFICULTIES, builtin, pace
from helpers import started
from hypothesis import given
from hypothesis import strategies as st

from pacman_nodes import Game, RulesError
from pacman_nodes.game.ghosts.minds import MINDS
from pacman_nodes.rules.rulebook import difficulties, open_rulebook
from pacman_nodes.rules.schema import GhostRules


@pytest.fixture
def read(tmp_path):
    def read(content, difficulty="medium", encoding="utf-8"):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content.encode(encoding))
        return open_rulebook(difficulty, path)

    return read


def test_each_difficulty_has_its_own_mind():
    assert tuple(difficulties()) == DIFFICULTIES
    minds = [open_rulebook(name).for_level(1).ghosts.mind for name in DIFFICULTIES]
    assert minds == list(MINDS) == list(get_args(get_type_hints(GhostRules)["mind"]))


def test_a_file_changes_only_what_it_names(tmp_path):
    path = tmp_path / "fast.yaml"
    path.write_text("lives: 5\npacman:\n  speed: 120\n")
    game = started(Game(levels=builtin(1), rules=str(path)))
    assert (game.lives, pace(game, game.pacman), pace(game, game.ghosts["blinky"])) == (5, 120, 72)
    assert Game(levels=builtin(1)).lives == 3


def test_changes_hold_from_their_level_on_and_a_users_figure_beats_the_difficultys(read):
    book = read("fright: {seconds: 8}\nfrom_level:\n  9: {fright: {seconds: 1}}\n  3: {fright: {seconds: 2}}", "arcade")
    assert [book.for_level(level).fright.seconds for level in (1, 2, 3, 8, 9, 999)] == [8, 8, 2, 2, 1, 1]
    assert book.for_level(5).ghosts.speed == 95


def test_null_turns_a_part_off_on_every_level(read):
    assert read("elroy: null", "arcade").for_level(12).elroy is None


@pytest.mark.parametrize("content", ["", "\n", "# nothing yet\n", "---\n", "pacman:\n  # speed: 90\n", "from_level:\n"])
def test_a_file_may_change_nothing(read, content):
    assert read(content).table() == open_rulebook().table()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_way_of_saving_gives_the_same_rules(read, encoding, line_end):
    rules = read(f"summary: Zoë's{line_end}lives: 4{line_end}", encoding=encoding).for_level(1)
    assert (rules.summary, rules.lives) == ("Zoë's", 4)


def test_no_break_spaces_from_a_web_page_count_as_spaces(read):
    assert read("modes:\n\xa0\xa0cycle:\xa0[1,\xa02]").for_level(1).modes.cycle == (1, 2)


def test_values_are_read_as_their_key_wants_and_not_as_yaml_guesses(read):
    rules = read(
        "summary: NO\nlives: 010\npoints: {extra_life_at: 1e3, pellet: '20', ghosts: 5}\n"
        "pacman: {cornering: Yes, speed: &fast 90}\nghosts: {speed: *fast}"
    ).for_level(1)
    assert (rules.summary, rules.lives, rules.pacman.cornering, rules.ghosts.speed) == ("NO", 10, True, 90)
    assert (rules.points.extra_life_at, rules.points.pellet, rules.points.ghosts) == (1000, 20, (5,))


def test_decimals_that_can_mean_only_one_thing_are_read(read):
    rules = read(
        "fright: {seconds: 1.500}\nlives: 3.000\n"
        "points: {extra_life_at: 5000.000, pellet: 10.0, power_pellet: 0.000, ghosts: [100,200,400]}"
    ).for_level(1)
    assert (rules.fright.seconds, rules.lives, rules.points.extra_life_at) == (1.5, 3, 5000)
    assert (rules.points.pellet, rules.points.power_pellet, rules.points.ghosts) == (10, 0, (100, 200, 400))


SPEED = "pacman.speed must be a number from 1 to 300, not"
MISTAKES = [
    ("pacman:\n  sped: 90", "2:3: unknown key pacman.sped (did you mean speed?); the keys here are speed, fright_"),
    ("Lives: 4", "1:1: unknown key Lives (did you mean lives?)"),
    ("pacman:\n  speed: fast", f"2:10: {SPEED} 'fast'"),
    ("pacman:\n  speed: 301", f"2:10: {SPEED} '301'"),
    ("pacman:\n  speed: 0", f"2:10: {SPEED} '0'"),
    ("pacman:\n  speed: .nan", f"2:10: {SPEED} '.nan'"),
    ("pacman:\n  speed: 1:30", f"2:10: {SPEED} '1:30'"),
    ("pacman:\n  speed: 80,5", f"2:10: {SPEED} '80,5'"),
    ("pacman:\n  speed: true", f"2:10: {SPEED} 'true'"),
    ("pacman:\n  speed:", f"2:9: {SPEED} nothing"),
    ("pacman:\n  speed: {a: 1}", f"2:10: {SPEED} keys of its own"),
    ("lives: 2.5", "1:8: lives must be a whole number from 1 to 999, not '2.5'"),
    ("lives: 2026-13-45", "1:8: lives must be a whole number"),
    ("lives: !!bool x", "1:8: lives must be a whole number"),
    ("lives: " + "9" * 5000, "1:8: lives must be a whole number"),
    ("pacman: {cornering: 1}", "1:21: pacman.cornering must be true or false"),
    ("ghosts: {mind: clever}", "1:16: ghosts.mind must be one of arcade, astar, direct, flood, not 'clever'"),
    ("modes: {cycle: []}", "1:16: modes.cycle must be a list of 1 to 32 items, each a number from 0 to 3600, not []"),
    ("modes: {cycle: [7, -1]}", "each a number from 0 to 3600, not ['7', '-1']"),
    ("modes: {cycle: &self [*self]}", "not [a list of 1]"),
    ("pacman: 90", "1:9: pacman must be lines of the form `key: value` (the keys are speed, "),
    ("elroy: off", "speed_2), or null, not 'off'"),
    ("fruit: null", "1:8: fruit must be lines of the form `key: value` (the keys are cherry, blue_cherry, bonus), not"),
    ("- lives", "1:1: the file must hold lines of the form `key: value`"),
    ("lives: 3\nlives: 4", "2:1: duplicate key lives (first on line 1)"),
    ("from_level:\n  2: {lives: 1}\n  02: {lives: 2}", "3:3: duplicate key from_level.2"),
    ("from_level:\n  0: {lives: 1}", "2:3: from_level takes level numbers from 1 to 256, not '0'"),
    ("from_level:\n  7: {fright: {seconds: -1}}", "2:25: from_level.7.fright.seconds must be a number from 0 to 3600"),
    ("lives: 3\nelroy:\n  speed_1: 90", "2:1: elroy lacks pellets_left_1, pellets_left_2, speed_2"),
    ("from_level:\n  40:\n    fruit:\n      bonus: {points: 5}", "4:7: from_level.40.fruit.bonus lacks looks, at_pe"),
    ("points: {extra_life_at: 10.000}", "1:25: points.extra_life_at is ambiguous: '10.000' may mean 10000"),
    ("points:\n  extra_life_at: 10,000", "2:18: points.extra_life_at is ambiguous: '10,000' may mean 10000"),
    ("points: {pellet: 1.000.000}", "points.pellet is ambiguous"),
    ("points: {ghosts: [500, 1.000]}", "points.ghosts is ambiguous: '1.000'"),
    ("points: {ghosts: [500, 1,000]}", "points.ghosts is ambiguous: '1,000'"),
    ("lives: [3\nrank: 1", "2:5: this is not valid YAML"),
    ("pacman:\n\tspeed: 900", "2:9: pacman.speed must be a number from 1 to 300"),
    ("lives: 3\n---\nlives: 4", "2:1: this is not valid YAML: expected a single document"),
    ("lives: 3\nrank: \x07", "2:1: this is not valid YAML: remove the control character"),
    ("lives: " + "[" * 700, "1:1: this is not valid YAML"),
]


@pytest.mark.parametrize(("content", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_named_with_its_place_and_what_is_allowed(read, content, message):
    with pytest.raises(RulesError) as caught:
        read(content)
    (problem,) = caught.value.problems
    assert problem.file.endswith("mine.yaml")
    assert message in str(problem)
    assert len(problem.message) < 300


def test_all_mistakes_are_listed_at_once_in_order(read):
    with pytest.raises(RulesError) as caught:
        read("from_level: {x: {}}\nlives: 0\nspeed: 3")
    assert [problem.line for problem in caught.value.problems] == [1, 2, 3]


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(RulesError, match="no such file"):
        Game(rules=tmp_path / "absent.yaml")
    with pytest.raises(RulesError, match="cannot read it"):
        Game(rules=tmp_path)


@pytest.mark.parametrize(
    ("rules", "message"),
    [({"lives": 0}, "from 1 to 999"), ({"lives": True}, "whole number"), ({"lives": object()}, "only dictionaries")],
)
def test_a_dictionary_is_checked_like_a_file(rules, message):
    with pytest.raises(RulesError, match=message):
        Game(rules=rules)


WORDS = ["lives", "elroy", "fruit", "bonus", "from_level", "modes", "cycle", "2", "null", "&a", "*a", "!!", "<<", "?"]


@given(st.lists(st.sampled_from([*WORDS, ": ", "\n", "  ", "- ", *"[]{},'"]), max_size=12).map("".join))
def test_no_text_raises_anything_but_a_rules_error(tmp_path, content):
    path = tmp_path / "odd.yaml"
    path.write_text(content)
    try:
        open_rulebook("arcade", path)
    except RulesError as error:
        assert error.problems

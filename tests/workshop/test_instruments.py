"""The idle share of a playtest, and the bot with a person's reactions."""

import pytest
from arena import level, row

from pacman_nodes import Direction, Ghost, Goal
from pacman_nodes.game.bots.builtin import GoodBot, HumanBot
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.playtest.runner import Trial, summarise

RULES = {"pacman": {"shield": 600}, "ghosts": {"speed": 1}, "fruit": {"cherry": None, "blue_cherry": None}}


@pytest.mark.parametrize(
    ("pellets", "ghost", "idle"),
    [
        (range(1, 76), None, 0),
        ([75], None, 0.97),  # He walks for 10 s, of which the first 0.3 s never count.
        ([75], Ghost(start=2, wakes_within=0.5, hidden=True), 0.97),
        ([75], Ghost(start=2, patrol=[2]), 0.97 - 16 / 75),
    ],
)
def test_idle_share(pellets, ghost, idle):
    stage = level(row(0, 40, 75), [(col, 0) for col in pellets], pacman_start=1, sue=ghost, goal=Goal(exit=3))
    result = Trial(LevelSequence([stage]), open_rulebook("medium", RULES), 0).play(lambda game: Direction.RIGHT)
    assert summarise([result])["idle_share"] == pytest.approx(idle, abs=0.03)


def test_the_human_bot_repeats_its_game_and_dies_more_than_the_good_one():
    def results(bot):
        return [Trial(LevelSequence([1]), open_rulebook("medium"), seed).play(bot(seed)) for seed in range(4)]

    human = results(HumanBot)
    assert human == results(HumanBot)
    assert summarise(human)["deaths"] > summarise(results(GoodBot))["deaths"]

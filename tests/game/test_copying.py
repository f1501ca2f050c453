"""Copying and pickling a game, and what its copies share."""

import copy
import os
import pickle
import subprocess
import sys

import pytest
from arena import DIFFICULTIES, LEFT, RIGHT, UP, level, play, room, run, snapshot

from pacman_nodes import Game
from pacman_nodes.game.bots.builtin import BOTS


class Diary(Game):
    def __init__(self):
        super().__init__()
        self.entries, self.hero = [1], self.pacman


class Counted(Game):
    __slots__ = ("__count", "unset")

    def count(self):
        self.__count = getattr(self, "_Counted__count", 0) + 1
        return self.__count


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_game_pickles_at_any_tick(difficulty):
    game, bot = Game(levels=[1], difficulty=difficulty, rules={"lives": 2}), BOTS["random"](3)
    twin = game.copy()
    while not game.over:
        if game.tick % 97 == 0:
            assert len(game.pacman.node_dict) == 66  # reading them fills caches
            twin = pickled(game)
        direction = bot(game)
        assert twin.step(direction) == game.step(direction)
        assert snapshot(twin) == snapshot(game)


def test_a_game_in_a_large_room_pickles_after_its_nodes_were_read():
    game = play(level(room(40, 40), [(0, 0)], pacman_start=800))
    assert len(game.pacman.node_dict) == len(pickled(game).pacman.node_dict) == 1600


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
def test_a_deep_copy_of_a_subclass_has_attributes_of_its_own(duplicate):
    game = Diary()
    twin = duplicate(game)
    twin.entries.append(2)
    run(twin, 200, LEFT)
    assert (type(twin), twin.entries, game.entries) == (Diary, [1, 2], [1])
    assert twin.hero.position == twin.pacman.position != game.hero.position


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, pickled])
def test_every_copy_keeps_a_subclasss_slots(duplicate):
    game = Counted()
    game.count()
    assert (duplicate(game).count(), game.count()) == (2, 2)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda nodes: nodes[45].neighbors.clear(),
        lambda nodes: nodes[45].neighbors.pop(LEFT),
        lambda nodes: nodes[31].portals.update({RIGHT: nodes[1]}),
        lambda nodes: nodes[45].hidden.add(LEFT),
        lambda nodes: setattr(nodes[45], "position", (0, 0)),
        lambda nodes: nodes.pop(45),
    ],
)
def test_a_games_nodes_are_read_only(spoil):
    with pytest.raises((TypeError, AttributeError)):
        spoil(Game().pacman.node_dict)
    assert list(Game().pacman.node_dict[45].exits) == [UP, LEFT, RIGHT]


def test_a_deep_copy_of_the_nodes_may_be_changed():
    nodes = copy.deepcopy(Game().pacman.node_dict)
    nodes[45].hidden.add(LEFT)
    assert nodes[45].exits == {UP: nodes[44], RIGHT: nodes[54]}
    assert nodes[54].neighbors[LEFT] is nodes[45]


def test_sets_have_one_order_in_every_process():
    script = (
        "from pacman_nodes import *; game = Game();"
        "print(set(Direction), set(Mode), set(game.pacman.node_dict.values()), set(game.ghosts.values()))"
    )
    environments = [os.environ | {"PYTHONHASHSEED": str(seed)} for seed in range(3)]
    assert len({subprocess.check_output([sys.executable, "-c", script], env=env) for env in environments}) == 1

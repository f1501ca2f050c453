"""Level classes written for release 1.0.0 keep working. Add to these tests, but never change what they expect."""

from pathlib import Path

import pytest
from helpers import started

from pacman_nodes import Direction, Game, LevelError, LevelNodes, load_level

UP, LEFT, DOWN, RIGHT = Direction
SAMPLE = Path(__file__).parent / "samples" / "every_hook.py"
GHOST_HOOKS = ["create_node_list", "set_portal", "adjust_ghost_nodes", "set_home_nodes"]


@pytest.fixture(scope="module")
def level():
    return load_level(SAMPLE)


def numbers(ways):
    return {way: node.number for way, node in ways.items()}


@pytest.mark.parametrize(
    ("entity", "hooks"),
    [
        ("pacman", ["create_node_list", "set_portal", "set_pac_node"]),
        ("blinky", [*GHOST_HOOKS, "release_from_home"]),
        ("pinky", [*GHOST_HOOKS, "release_from_home"]),
        ("inky", [*GHOST_HOOKS, "set_inky_nodes", "release_from_home"]),
        ("clyde", [*GHOST_HOOKS, "set_clyde_nodes", "release_from_home"]),
    ],
)
def test_hooks_run_in_their_order(level, entity, hooks):
    assert level(entity).entity == entity
    assert level(entity).hooks_run == hooks


def test_attributes_of_its_own_keep_their_meaning(level):
    own = level()
    assert (own.rules, own.gates, own.keys, own.goal) == ("no running", ((4, 7),), {"first": (3, 1)}, 3)


def test_each_entity_has_its_own_nodes(level):
    pacman, pinky, inky, clyde = (level(name).node_dict for name in ("pacman", "pinky", "inky", "clyde"))
    assert numbers(pacman[4].exits) == {LEFT: 2, DOWN: 6}
    assert numbers(pinky[4].exits) == {LEFT: 2, DOWN: 6, RIGHT: 7}
    assert (pacman[2].portal, pinky[2].portal.number, pinky[8].portal) == (None, 8, None)
    assert [sorted(number for number in nodes if number < 0) for nodes in (pacman, pinky, inky, clyde)] == [
        [],
        [],
        [-5, -4, -3, -2, -1],
        [-8, -7, -6, -2, -1],
    ]
    assert (inky[500].position, inky[501].position, inky[-1].position) == ((0, 1), (0, 5), (13.5, 11))
    assert (numbers(inky[1].neighbors), numbers(inky[1].portals)) == ({LEFT: 500, DOWN: 3, RIGHT: 2}, {UP: 60})
    assert (inky[1].hidden, inky[3].hidden) == ({LEFT}, set())
    assert numbers(inky[66].portals) == {RIGHT: 10}
    assert (UP in inky[23].exits, UP in pacman[23].exits) == (False, True)


def test_the_way_home_is_shown_and_hidden(level):
    inky = level("inky")
    assert set(inky.entrance.exits) == {LEFT, RIGHT}
    inky.send_back_home()
    assert numbers(inky.entrance.exits) == {DOWN: -2}
    inky.release_from_home()
    assert set(inky.entrance.exits) == {LEFT, RIGHT}


def test_worked_out_values_and_the_dump(level, tmp_path):
    own = level()
    assert (own.title, own.wall_color, own.ghosts) == ("Every hook", (51, 102, 255), level.ghosts)
    assert own.scatter_targets == {"blinky": (25, -4), "pinky": (2, -4), "inky": (27, 31), "clyde": (1, 1)}
    position, behind = LevelNodes.set_pac_node(own)
    assert (position, behind.number) == ((13.5, 23), 43)
    LevelNodes.create_node_list(own, dump=tmp_path / "numbers.txt")
    assert (tmp_path / "numbers.txt").read_text().splitlines()[1].split()[:7] == [".", "1", "-", "-", "-", "-", "2"]


def test_it_plays(level):
    game = Game(levels=[level])
    assert (game.pacman.position, game.pacman.direction) == ((13.5, 23), RIGHT)
    assert (len(game.pellets), len(game.power_pellets), (3, 1) in game.power_pellets) == (239, 5, True)
    assert game.ghosts["pinky"].position == (15, 1)
    assert started(game).ghosts["inky"].target == (27, 31)


def test_a_level_may_extend_a_built_in_one():
    class Mine(load_level(1)):
        ghosts = ("clyde",)
        wall_color = (1, 2, 3)

    assert issubclass(Mine, LevelNodes)
    assert list(Game(levels=[Mine]).ghosts) == ["clyde"]


def test_making_a_wrong_level_raises():
    class Wrong(load_level(1)):
        pacman_start = 999

    with pytest.raises(LevelError, match="999"):
        Wrong()
    with pytest.raises(ValueError, match="bashful"):
        load_level(1)("bashful")

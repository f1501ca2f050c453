"""The methods with which hooks change a node dictionary."""

import pytest
from helpers import draw_level

from pacman_nodes import Direction
from pacman_nodes.files.scripts import MisuseError

UP, LEFT, DOWN, RIGHT = Direction
MAZE = """
    1 2 3 4
    5 . . 6
    7 8 - 9
"""


@pytest.fixture
def level():
    return draw_level(MAZE, "p", pacman_start=8)()


def test_add_node_takes_the_number_above_the_highest(level):
    assert [level.add_node((2, 2), number).number for number in (None, 30, None, -9, None)] == [10, 30, 31, -9, 32]
    level.node_dict[50] = level.node_dict[1]
    assert level.add_node((2.0, 2.5)).number == 51


def test_link_unlink_hide_and_show(level):
    left, right = level.node_dict[5], level.node_dict[6]
    level.link(5, right, one_way=True)
    assert (left.neighbors[RIGHT], LEFT in right.neighbors) == (right, False)
    for way in (RIGHT, "right", right, 6):
        level.hide(5, way)
        assert (left.hidden, RIGHT in left.exits) == ({RIGHT}, False)
        level.show(left, way)
        assert left.exits[RIGHT] is right
    level.hide(5, 6)
    level.unlink(6, 5)
    assert (RIGHT in left.neighbors, left.hidden) == (False, set())
    level.link(5, 6, portal=True)
    level.unlink(5, 6, one_way=True)
    assert (left.portals, right.portals) == ({}, {RIGHT: left})


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("add_node", [(1.25, 1)], "whole or half tiles"),
        ("add_node", [(float("inf"), 1)], "whole or half tiles"),
        ("add_node", [(1, 1), 4], "number 4 is used twice"),
        ("link", [1, 9], "one row or one column"),
        ("link", [1, 3], "node 1 leads right to 2; unlink them first"),
        ("link", [1, 99], "there is no node 99"),
        ("link", [True, 2], "there is no node True"),
        ("unlink", [1, 9], "they are not neighbours"),
        ("hide", [1, UP], "node 1 has no way up"),
        ("show", [1, 9], "nodes 1 and 9 are not neighbours"),
    ],
)
def test_misuse(level, method, arguments, message):
    with pytest.raises(MisuseError, match=message):
        getattr(level, method)(*arguments)


def test_a_refused_link_changes_nothing(level):
    node = level.add_node((-1, 0))
    with pytest.raises(MisuseError):
        level.link(node, 2)
    assert node.neighbors == {}

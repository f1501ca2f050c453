import pytest

from pacman_nodes import Direction
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.writer import write_level


@pytest.fixture
def floor():
    """A ring with a cross in it, and a bridge in the middle."""
    floor = Floor.of_tiles({(col, row) for col in range(5) for row in range(5) if col % 2 == 0 or row % 2 == 0})
    floor.add_bridges([(2, 2)])
    return floor


def test_both_paths_pass_a_bridge_without_a_node(floor):
    assert (floor.next_node((0, 2), Direction.RIGHT), floor.next_node((2, 0), Direction.DOWN)) == ((4, 2), (2, 4))
    assert floor.edge_near((2, 2)) == ((0, 2), (4, 2))
    assert not floor.can_hold_node((2, 2))


def test_a_bridge_outlasts_carving_and_becomes_a_junction_when_it_loses_a_side(floor):
    floor.carve({(1, 2), (2, 2), (3, 2)})
    assert floor.is_bridge((2, 2))
    floor.erase({(2, 1)})
    assert floor.is_node((2, 2))


def test_a_draft_with_a_bridge_is_written_as_a_level_with_one(floor, tmp_path):
    draft = Draft(5, 5, floor, pellets={(1, 0)}, pacman_start=((0, 0),))
    board, problems = build_level(level_class(write_level(draft, "over", tmp_path)[0]))
    assert (board.bridges, problems) == ({(2, 2)}, ())

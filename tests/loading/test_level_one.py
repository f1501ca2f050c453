"""Level 1 as the design describes it, and the contract that every built-in level keeps."""

import zlib

import pytest

from pacman_nodes import Direction, load_level
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import builtin_levels
from pacman_nodes.maze.graph import reachable
from pacman_nodes.maze.nodes import ENTITIES, GHOSTS
from pacman_nodes.maze.text.layout import numbering_text

UP, LEFT, DOWN, RIGHT = Direction
Level = load_level(1)
ONE_WAY = ((22, 23), (24, 25), (42, 43), (44, 45))
# The numbers in each row that has nodes, from left to right.
ROWS = {
    1: "1 2 4 7 8 10",
    5: "3 5 14 6 9 17 11 12",
    8: "13 15 16 22 24 18 19 20",
    11: "27 23 25 29",
    14: "31 21 28 30 26 35",
    17: "33 34",
    20: "39 32 37 42 44 38 36 46",
    23: "40 49 41 51 43 45 54 47 57 48",
    26: "59 50 52 53 61 63 55 56 58 65",
    29: "60 62 64 66",
}


def numbers(ways):
    return {way: node.number for way, node in ways.items()}


def picture(level):
    return {
        number: (node.position, numbers(node.neighbors), numbers(node.portals), set(node.hidden))
        for number, node in level.node_dict.items()
    }


def test_numbering():
    nodes = sorted(Level().node_dict.values(), key=lambda node: node.position)
    found = {row: " ".join(str(node.number) for node in nodes if node.position[1] == row) for row in ROWS}
    assert found == ROWS
    assert list(Level().node_dict) == list(range(1, 67))
    assert zlib.crc32(numbering_text(board_of(Level).layout).encode()) == 0x30366B99


def test_figures():
    level = Level()
    assert level.entity == "pacman"
    assert len(level.pellets) == 240
    assert level.power_pellets == {(1, 3), (26, 3), (1, 23), (26, 23)}
    assert level.node_dict[45].position == (15, 23)
    assert numbers(level.node_dict[45].neighbors) == {UP: 44, LEFT: 43, RIGHT: 54}


def test_pacman_starts_between_43_and_45_heading_left():
    position, behind = Level().set_pac_node()
    assert (position, behind.number) == ((13.5, 23), 45)
    start = board_of(Level).start
    assert (start.position, start.edge.direction) == ((13.5, 23), LEFT)


def test_fruit_appears_below_the_home():
    assert board_of(Level).fruit_spot.position == (13.5, 17)


@pytest.mark.parametrize("entity", ENTITIES)
def test_portal(entity):
    nodes = Level(entity).node_dict
    assert (numbers(nodes[31].portals), numbers(nodes[35].portals)) == ({LEFT: 35}, {RIGHT: 31})
    assert nodes[31].portal is nodes[35]
    assert numbers(nodes[31].exits) == {LEFT: 35, RIGHT: 21}
    assert nodes[21].portal is None


@pytest.mark.parametrize("entity", ENTITIES)
def test_one_way_edges_bind_ghosts_alone(entity):
    nodes = Level(entity).node_dict
    for start, end in ONE_WAY:
        assert nodes[start].neighbors[DOWN] is nodes[end]
        assert (UP in nodes[end].neighbors) == (entity == "pacman")


def test_who_knows_which_home_nodes():
    known = {entity: sorted(n for n in Level(entity).node_dict if n < 0) for entity in ENTITIES}
    assert known == {
        "pacman": [],
        "blinky": [-2, -1],
        "pinky": [-2, -1],
        "inky": [-5, -4, -3, -2, -1],
        "clyde": [-8, -7, -6, -2, -1],
    }
    assert Level().entrance is None
    assert Level().node_dict[23].neighbors[RIGHT].number == 25


def test_where_ghosts_start_and_revive():
    ghosts = board_of(Level).ghosts
    assert {name: (ghost.start.position, ghost.revive_node) for name, ghost in ghosts.items()} == {
        "blinky": ((13.5, 11), -2),
        "pinky": ((13.5, 14), -2),
        "inky": ((11.5, 14), -3),
        "clyde": ((15.5, 14), -6),
    }


@pytest.mark.parametrize("ghost", GHOSTS)
def test_the_way_home_opens_and_shuts_in_any_order(ghost):
    level = Level(ghost)
    released = picture(level)
    assert numbers(level.entrance.exits) == {LEFT: 23, RIGHT: 25}
    level.release_from_home()
    assert picture(level) == released
    for _ in range(2):
        level.send_back_home()
        assert numbers(level.entrance.exits) == {DOWN: -2}
    level.release_from_home()
    assert picture(level) == released


@pytest.mark.parametrize("entity", ENTITIES)
def test_changing_one_entity_changes_nobody_else(entity):
    others = [Level(name) for name in ENTITIES]
    before = [picture(other) for other in others]
    level = Level(entity)
    level.unlink(1, 2)
    level.hide(31, LEFT)
    level.link(level.add_node((0, 1)), 1)
    level.send_back_home()
    level.node_dict[5].neighbors.clear()
    level.pellets.clear()
    assert [picture(other) for other in others] == before
    assert [picture(Level(name)) for name in ENTITIES] == before
    assert len(others[0].pellets) == len(Level().pellets) == 240


def test_an_unknown_entity_is_refused():
    with pytest.raises(ValueError, match="no entity 'sue'; they are pacman, blinky"):
        Level("sue")


@pytest.mark.parametrize("number", builtin_levels())
def test_every_level_keeps_the_contract(number):
    level = load_level(number)
    board = board_of(level)
    assert board.title
    assert board.pellets | board.power_pellets
    assert min(level().node_dict) > 0
    assert board.fruit_spot.edge.target in reachable(board.pacman, [board.start.edge.target])
    for entity in ("pacman", *board.ghosts):
        assert picture(board.graph(entity)) == picture(level(entity))
    for name, ghost in board.ghosts.items():
        eaten = level(name)
        eaten.send_back_home()
        assert picture(ghost.homeward) == picture(eaten)
        for node in reachable(ghost.roaming, [ghost.revive_node]):
            assert ghost.roaming.exits[node]
            assert walk(node, ghost.way_home.next_edge) == ghost.revive_node
        assert walk(ghost.revive_node, ghost.way_out) == ghost.door


def walk(node, next_edge):
    for _ in range(len(next_edge)):
        node = next_edge[node].target if node in next_edge else node
    return node

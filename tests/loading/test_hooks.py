"""Attributes and their defaults, the home, portals and hooks."""

import gc

import pytest
from helpers import draw_level

from pacman_nodes import Direction, LevelError, LevelNodes, load_level
from pacman_nodes.loading.builder import board_of, build_level
from pacman_nodes.loading.hooks import LevelHooks
from pacman_nodes.maze.text.layout import numbering_text

UP, LEFT, DOWN, RIGHT = Direction
RING = """
    1 - - - 2 3 - - - 4
    | . . . . . . . . |
    | . . . . . . . . |
    5 . . . . . . . . 6
    | . . . . . . . . |
    | . . . . . . . . |
    7 - - - 8 - - - - 9
"""
CROSS = """
    . . 1 . .
    . . | . .
    2 - 3 - 4
    . . | . .
    . . 5 . .
"""


def ring(base=LevelNodes, **attributes):
    return draw_level(RING, "p", base, **{"pacman_start": 8, **attributes})


def numbers(ways):
    return {way: node.number for way, node in ways.items()}


def mouths(level):
    return {number: numbers(node.portals) for number, node in level().node_dict.items() if node.portals}


@pytest.mark.parametrize(
    ("portals", "expected"),
    [
        ([(5, 6)], {5: {LEFT: 6}, 6: {RIGHT: 5}}),
        ([(2, 8)], {2: {UP: 8}, 8: {DOWN: 2}}),
        ([(5, 8)], {5: {LEFT: 8}, 8: {DOWN: 5}}),
        ([(1, 4), (1, 7)], {1: {LEFT: 4, UP: 7}, 4: {RIGHT: 1}, 7: {DOWN: 1}}),
        ([(1, 6), (1, 7)], {1: {LEFT: 6, UP: 7}, 6: {RIGHT: 1}, 7: {DOWN: 1}}),
        ([(1, 4), (1, 6, LEFT)], {1: {UP: 4, LEFT: 6}, 4: {RIGHT: 1}, 6: {RIGHT: 1}}),
        ([(5, 6, RIGHT)], {5: {RIGHT: 6}, 6: {LEFT: 5}}),
        ([(5, 8, "right", "up")], {5: {RIGHT: 8}, 8: {UP: 5}}),
    ],
)
def test_portal_directions(portals, expected):
    assert mouths(ring(portals=portals)) == expected


def test_a_dead_ends_portal_goes_straight_on():
    level = draw_level(CROSS, ". . p", pacman_start=3, portals=[(1, 2), (4, 5)])
    assert mouths(level) == {1: {UP: 2}, 2: {LEFT: 1}, 4: {RIGHT: 5}, 5: {DOWN: 4}}
    edge = board_of(level).pacman.exit(1, UP)
    assert (edge.arrival, edge.length > 0) == (RIGHT, True)


def test_a_corner_has_two_portals_though_a_tunnel_reaches_further_out():
    class Wrapped(load_level(1)):
        portals = ((1, 10), (1, 60))

    assert mouths(Wrapped) == {1: {LEFT: 10, UP: 60}, 10: {RIGHT: 1}, 60: {DOWN: 1}}
    assert Wrapped().node_dict[1].portal is None


def test_a_crossroads_has_no_side_for_a_portal():
    with pytest.raises(LevelError, match="node 3 has paths on all four sides"):
        draw_level(CROSS, ". . p", pacman_start=3, portals=[(3, 1)])()


def test_a_portal_may_be_one_way_for_ghosts():
    level = ring(portals=[(5, 6)], ghost_one_way=[(6, 5)], ghost_starts={"inky": 1})
    assert mouths(lambda: level("inky")) == {6: {RIGHT: 5}}


def test_a_one_way_path_leaves_the_portal_between_its_nodes_alone():
    level = ring(portals=[(2, 3, UP, UP)], ghost_one_way=[(2, 3), (2, 3)], home_entrance=(2, 3))
    assert mouths(lambda: level("inky")) == {2: {UP: 3}, 3: {UP: 2}}


@pytest.mark.parametrize(
    ("entrance", "door", "size", "beds"),
    [((2, 3), (4.5, 0), (8, 5), (2.5, 6.5)), ((3, 2), (4.5, 0), (8, 5), (2.5, 6.5)), (2, (4, 0), (7, 5), (2.5, 5.5))],
)
def test_the_home(entrance, door, size, beds):
    level = ring(home_entrance=entrance)
    board, inky = board_of(level), level("inky")
    assert (board.home.block.width, board.home.block.height) == size
    assert (inky.entrance.position, inky.entrance.hidden) == (door, {DOWN})
    assert inky.entrance.number == (2 if entrance == 2 else -1)
    assert inky.entrance.neighbors[DOWN].position == (door[0], 3)
    assert [board.ghosts[name].start.position for name in ("inky", "clyde")] == [(col, 3) for col in beds]
    assert numbers(level().node_dict[2].exits) == {LEFT: 1, RIGHT: 3}


def test_a_pair_needs_one_column_more_than_a_node():
    maze = "1 - - - 2 3 - - 4\n" + "| . . . . . . . |\n" * 5 + "5 - - - - - - - 6"
    assert board_of(draw_level(maze, "p", pacman_start=1, home_entrance=2)).home
    with pytest.raises(LevelError, match=r"needs 8 x 5 empty tiles under its entrance, and \(8, 1\) is a path"):
        draw_level(maze, "p", pacman_start=1, home_entrance=(2, 3))()


def test_the_path_above_the_home_may_be_one_way():
    nodes = ring(home_entrance=(2, 3), ghost_one_way=[(3, 2)])("pinky").node_dict
    assert [numbers(nodes[number].exits) for number in (2, -1, 3)] == [{LEFT: 1}, {LEFT: 2}, {LEFT: -1, RIGHT: 4}]


def test_ghost_starts_instead_of_a_home():
    level = ring(ghost_starts={"clyde": 4, "blinky": 7})
    ghosts = board_of(level).ghosts
    assert [(name, ghost.revive_node, ghost.start.position) for name, ghost in ghosts.items()] == [
        ("blinky", 7, (0, 6)),
        ("clyde", 4, (9, 0)),
    ]
    assert (level("clyde").entrance, min(level("clyde").node_dict)) == (None, 1)


@pytest.mark.parametrize(
    ("attributes", "playing"),
    [
        ({}, []),
        ({"home_entrance": 2, "ghosts": ()}, []),
        ({"home_entrance": 2, "ghosts": {"clyde", "pinky"}}, ["pinky", "clyde"]),
        ({"home_entrance": 2, "ghost_starts": {"inky": 9}}, ["blinky", "pinky", "inky", "clyde"]),
    ],
)
def test_which_ghosts_play(attributes, playing):
    assert list(board_of(ring(**attributes)).ghosts) == playing


@pytest.mark.parametrize(
    ("start", "wanted", "position", "heading"),
    [
        (8, None, (4, 6), LEFT),
        (7, None, (0, 6), UP),
        (8, RIGHT, (4, 6), RIGHT),
        ((8, 9), None, (6.5, 6), LEFT),
        ((9, 8), None, (6.5, 6), LEFT),
        ((8, 9), "right", (6.5, 6), RIGHT),
        ((1, 5), DOWN, (0, 1.5), DOWN),
    ],
)
def test_pacmans_start(start, wanted, position, heading):
    spot = board_of(ring(pacman_start=start, pacman_direction=wanted)).start
    assert (spot.position, spot.edge.direction) == (position, heading)


def test_attributes_that_have_defaults():
    board = board_of(ring(wall_color="#3366ff", fruit_spot=(1, 2), scatter_targets={"inky": 5, "pinky": (-2, 0.5)}))
    assert (board.wall_color, board.fruit_spot.position) == ((0x33, 0x66, 0xFF), (2, 0))
    assert board.attributes.scatter_targets == {"blinky": (7, -5), "pinky": (-2, 0.5), "inky": (0, 3), "clyde": (0, 8)}
    assert ring(type("DarkCave2Nodes", (LevelNodes,), {}))().title == "Dark Cave 2"


@pytest.mark.parametrize(("slow_edges", "slow"), [(None, {(2, 4), (2, 3), (3, 4)}), ([(1, 3)], {(1, 3)}), ((), set())])
def test_tunnels_are_slow_unless_the_level_says_what_is(slow_edges, slow):
    board = board_of(draw_level(CROSS, ". . p", pacman_start=3, portals=[(2, 4)], slow_edges=slow_edges))
    assert {tuple(sorted((edge.source, edge.target))) for edge in board.pacman.edges() if edge.slow} == slow


@pytest.mark.parametrize(
    ("entity", "own"),
    [
        ("pacman", ["set_pac_node"]),
        ("blinky", ["adjust_ghost_nodes", "set_home_nodes", "release_from_home"]),
        ("inky", ["adjust_ghost_nodes", "set_home_nodes", "set_inky_nodes", "release_from_home"]),
        ("clyde", ["adjust_ghost_nodes", "set_home_nodes", "set_clyde_nodes", "release_from_home"]),
    ],
)
def test_hooks_run_in_order(entity, own):
    calls = []

    def spy(hook):
        return lambda self: (calls.append(hook), getattr(LevelNodes, hook)(self))[1]

    hooks = [name for name, value in vars(LevelHooks).items() if callable(value) and name[0] != "_"]
    ring(home_entrance=2, **{hook: spy(hook) for hook in hooks})(entity)
    assert calls == ["create_node_list", "set_portal", *own]


def test_the_numbering_is_written_if_asked(tmp_path):
    ring()().create_node_list(dump=tmp_path / "numbers.txt")
    assert (tmp_path / "numbers.txt").read_text() == numbering_text(board_of(ring()).layout)


def test_what_hooks_change_reaches_only_that_entitys_tables():
    class Secret(LevelNodes):
        def adjust_ghost_nodes(self):
            super().adjust_ghost_nodes()
            if self.entity == "pinky":
                self.link(5, 6)
            if self.entity == "inky":
                self.node_dict[5].position = (0, 2)

        def send_back_home(self):
            self.hide(7, RIGHT)

    board = board_of(ring(Secret, ghost_starts={"blinky": 1, "pinky": 1, "inky": 1}))
    assert [bool(board.graph(name).exit(5, RIGHT)) for name in ("pacman", *board.ghosts)] == [False, False, True, False]
    assert board.graph("inky").exit(1, DOWN).length * 3 == board.graph("blinky").exit(1, DOWN).length * 2
    assert board.graph("blinky").exit(7, RIGHT) is board.graph("blinky", homeward=True).hidden[0]


def test_hooks_may_add_a_path_with_pellets_between_half_tiles():
    class Spur(LevelNodes):
        def set_portal(self):
            near, far = self.add_node((0.5, 3)), self.add_node((1.5, 3))
            self.link(5, near)
            self.link(near, far)
            self.pellets.add((1, 3))

    assert board_of(ring(Spur)).pellets == {(0, 0), (1, 3)}


def test_a_ghost_revives_on_the_first_node_that_his_hook_adds():
    class Moved(LevelNodes):
        def set_inky_nodes(self):
            self.unlink(7, 8)
            self.unlink(8, 9)
            del self.node_dict[8]
            self.link(self.add_node((3, 3), 40), -2)

    assert board_of(ring(Moved, home_entrance=2)).ghosts["inky"].revive_node == 40


def test_a_portal_is_not_laid_over_a_path():
    class Crossed(LevelNodes):
        def set_portal(self):
            self.link(5, self.add_node((-1, 3)))
            super().set_portal()

    with pytest.raises(LevelError, match="node 5 leads left to 10; unlink them first"):
        ring(Crossed, portals=[(5, 6)])()


def test_a_survey_leaves_no_trace():
    broken = ring(pacman_start=99)
    assert [problem.file for problem in build_level(broken).problems] == [
        "LevelNodes"
    ]  # it is in no file, least of all ours
    assert gc.isenabled()
    with pytest.raises(LevelError):
        broken()


def test_attributes_that_a_hook_sets_too_late_are_recorded():
    class Late(LevelNodes):
        def create_node_list(self, dump=None):
            self.title, self.maze_file = "In time", "other.txt"
            super().create_node_list(dump)

        def set_portal(self):
            self.portals = ((5, 6),)
            self.scatter_targets["inky"] = (0, 0)
            super().set_portal()

    board = board_of(ring(Late, home_entrance=2))
    assert board.late_attributes == {"maze_file": "create_node_list", "portals": "set_portal"}
    assert (board.title, board.ghosts["inky"].corner) == ("In time", (0, 0))

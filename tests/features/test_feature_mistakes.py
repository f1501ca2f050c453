"""Each wrong argument of a feature is named at its own place, with what is allowed."""

import pytest
from helpers import dedent

from pacman_nodes import At, Direction, Game, LevelError, load_level
from pacman_nodes.loading.builder import board_of
from pacman_nodes.saves.keys import levels_key

MAZE = """
    1 - - - 2 - - - 3 . 7
    | . . . | . . . | . |
    4 - - - 5 - - - 6 . 8
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(body, maze=MAZE):
        """The body begins on line 5, in column 5."""
        (tmp_path / "maze.txt").write_text(dedent(maze))
        head = "from pacman_nodes import *\nclass Mine(LevelNodes):\n    maze_file = 'maze.txt'\n    pacman_start = 5\n"
        (tmp_path / "mine.py").write_text(head + "".join(f"    {line}\n" for line in body.splitlines()))
        return load_level("mine.py")

    return load


def problems_of(load, *arguments):
    with pytest.raises(LevelError) as error:
        load(*arguments)
    return [str(problem).removeprefix("mine.py:") for problem in error.value.problems]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "g = Gate([(1, 2),\n(1, 3)], keys=[4])",
            "6:5: g: nodes 1 and 3 are not neighbours or a portal pair; 1 is joined to 4, 2",
        ),
        ("g = Gate([(1, 99)], keys=[4])", "5:19: g: there is no node 99"),
        ("g = Gate([(1, At(2, 0))], keys=[4])", "5:19: g: there is no node At(2, 0)"),
        ("g = Gate(keys=[4])", "5:9: g: a gate begins with a list of edges"),
        ("g = Gate([(1, 2)])", "5:5: g: Pac-Man can never get to the pellet at (1, 0)"),
        ("g = Gate([(1, 2)], keys=[4],\ncycle=(1, 1))", "6:5: g: keys and cycle are both given"),
        ("g = Gate([(1, 2)],\nkey=[4])", "6:5: g: Gate has no argument key (did you mean keys?); it takes edges, open"),
        ("g = Gate([(1, 2)], keys=[])", "5:24: g: keys must be a letter, or a list such as"),
        ("g = Gate([(1, 2)], keys=[4, At(1, 1)])", "5:33: g: the key at (1, 1) is out of Pac-Man's reach"),
        ("g = Gate([(1, 2)], switches=[7])", "5:34: g: the switch at (10, 0) is out of Pac-Man's reach"),
        ("g = Gate([(1, 2)], keys=[4], seconds=3)", "5:34: g: seconds goes only with switches"),
        ("g = Gate([(1, 2)], switches=[4], seconds=0)", "5:38: g: seconds must be from 0.1 to 3600 seconds, not 0"),
        ("g = Gate([(1, 2)], cycle=4)", "5:24: g: cycle must be two times"),
        ("g = Gate([(1, 2)], pellets_left=1.5)", "5:24: g: pellets_left must be a whole number"),
        ("g = Gate([(1, 2)], open_when=True)", "5:24: g: open_when must be a function of (game), not True"),
        ("g = Gate([(1, 2)], keys=[4], open='yes')", "5:34: g: open must be True or False"),
        ("g = Gate([(1, 2)], keys=[4], stops=['pacmen'])", "5:41: g: 'pacmen' is nobody (did you mean pacman?)"),
        ("g = [Gate([(1, 2)], keys=[4])]", "5:5: g: a Gate counts only as an attribute by itself"),
        ("g = Gate([(1, 2)], keys=[4]),", "5:5: g: a Gate counts only as an attribute by itself; remove the comma"),
        ("g = Gate((1, 2), keys=[4])", "5:14: g: a gate begins with a list of edges, such as [(1, 2)], not (1, 2)"),
        (
            "g = Gate([(1, 2)], keys=[(4, 2)])",
            "5:30: g: nodes 4 and 2 are not neighbours; 4 is joined to 5, 1; for the tile there, write At(4, 2)",
        ),
        ("portals = Gate([(1, 2)], keys=[4])", "5:5: portals has a meaning of its own"),
        ("def set_portal(self):\n    self.g = Goal(exit=1)", "6:9: g: a Goal counts only in the class's body"),
        ("sue = Ghost()", "5:5: sue: he has nowhere to start"),
        ("pacman = Ghost(start=1)", "5:5: a ghost cannot be called pacman"),
        ("sue = Ghost(start=1, like='pinkie')", "5:26: sue: like must be one of blinky, pinky, inky, clyde"),
        ("sue = Ghost(start=1, color='vilet')", "5:26: sue: write a name such as"),
        ("sue = Ghost(start=1, colour='red')", "5:26: sue: Ghost has no argument colour (did you mean color?)"),
        ("sue = Ghost(start=1, speed=0)", "5:26: sue: speed must be from 1 to 300 per cent"),
        ("sue = Ghost(start=(1, 2))", "5:17: sue: expected a node's number"),
        ("sue = Ghost(patrol=[1, 7])", "5:28: sue: he has no way from node 1 to node 7"),
        ("sue = Ghost(patrol=[1, 2], steer=max)", "5:32: sue: patrol and steer are both given"),
        ("sue = Ghost(start=1, aim=lambda game: 0)", "5:26: sue: aim must be a function of (game, ghost)"),
        ("sue = Ghost(start=1, wakes_within=-1)", "5:26: sue: wakes_within must be from 0.5 to 256 tiles"),
        ("goal = Goal(exit=8)", "5:17: goal: the exit at (10, 2) is out of Pac-Man's reach"),
        ("goal = Goal(time=8)", "5:17: goal: Goal has no argument time"),
        ("goal = Goal(pellets=False)", "5:17: goal: without pellets there is nothing to do"),
        ("goal = Goal(survive=9, within=8)", "5:28: goal: the time is up before he has survived"),
        ("goal = Goal(exit=1)\naim = Goal(par=5)", "6:5: aim: a level has one Goal, and goal is one too"),
        (
            "rules = Rules(lives=1,\nfright={'second': 3})",
            "6:13: rules: unknown key fright.second (did you mean seconds?)",
        ),
        ("rules = Rules(pacman={'sight': 0})", "5:27: rules: pacman.sight must be a number from 1 to 256"),
        ("rules = Rules(from_level={3: {'lives': 0}})", "5:35: rules: from_level.3.lives must be"),
        ("fruit_spot = At(1, 1)", "5:5: fruit_spot: (1, 1) is on no path"),
        ("fruit_spot = At('a', 1)", "5:18: fruit_spot: there is no node At('a', 1)"),
    ],
)
def test_a_mistake(load, body, expected):
    (problem,) = problems_of(load, body)
    assert problem[: len(expected)] == expected


def test_all_mistakes_are_told_at_once(load):
    body = "g = Gate([(1, 2)], cycle=0)\nsue = Ghost(start=1, speed='x', lik=1)\ngoal = Goal(par=-1)"
    assert [problem.split(": ")[0] for problem in problems_of(load, body)] == ["5:24", "6:26", "6:37", "7:17"]


@pytest.mark.parametrize(
    ("line", "most", "words"),
    [
        ("g{0} = Gate([(1, 2)], cycle=(1, 1))", 12, "a level may have 12 gates, not 13"),
        ("g{0} = Gate([(1, 2)], keys=[At({0}, 0), At({0}, 2)])", 6, "may number 12, and this makes 14"),
        ("g{0} = Ghost(start=1)", 16, "a level may have 16 ghosts, not 17"),
    ],
)
def test_the_limits(load, line, most, words):
    lines = [line.format(number) for number in range(most + 1)]
    load("\n".join(lines[:-1]))
    (problem,) = problems_of(load, "\n".join(lines))
    assert problem.startswith(f"{5 + most}:")
    assert words in problem


def test_a_feature_may_have_any_name(load):
    names = ["portal", "entrance", "exit", "_door", "keys"]
    stage = load("\n".join(f"{name} = Gate([(1, 2)], keys=4)" for name in names) + "\nfruit = Ghost(start=3)")
    game = Game(levels=[type("Fewer", (stage,), {"portal": None})])
    assert (list(game.gates), list(game.ghosts), game.fruit) == (names[1:], ["fruit"], None)


def test_a_gate_may_lie_on_a_way_that_only_one_ghost_knows(load):
    hook = "def adjust_ghost_nodes(self):\n    self.link(3, 7)"
    game = Game(levels=[load(f"sue = Ghost(start=1)\ng = Gate([(3, 7)], keys=[4])\n{hook}")])
    assert (game.ghosts["sue"].node_dict[7].hidden, game.pacman.node_dict[7].hidden) == ({Direction.LEFT}, set())


def test_at_serves_for_a_number_and_colours_have_names(load):
    body = """\
portals = ((At(0, 0), At(8, 0)),)
ghost_one_way = ((At(0, 0), 4),)
fruit_spot = At(1, 2)
wall_color = "Dark Orange"
sue = Ghost(color="violet")
ghost_starts = {"sue": At(8, 2)}
scatter_targets = {"sue": At(0, 2)}"""
    board = board_of(load(body))
    sue = board.ghosts["sue"]
    assert (board.attributes.portals[0][:2], board.attributes.ghost_one_way) == ((1, 3), [(1, 4)])
    assert (board.fruit_spot.position, sue.start.position, sue.corner) == ((1, 2), (8, 2), (0, 2))
    assert (board.wall_color, sue.spec.color) == ((255, 140, 0), (238, 130, 238))
    assert load("")().node_dict[At(4, 2)].number == 5


def test_the_first_paragraph_of_the_docstring_introduces_the_level():
    class Mine(load_level(1)):
        """Find
        the key.

        Not this.
        """

    assert board_of(Mine).attributes.introduction == "Find the key."


def test_a_bridge_needs_four_paths(load):
    (problem,) = problems_of(load, "", "1 - = - 5\n. . | . .\n. . 2 . .")
    assert problem.startswith("maze.txt:1:5: this bridge has no path going up")


def test_features_count_in_the_leaderboards_key_where_they_change_play(load):
    def key(body):
        return levels_key([board_of(load(f"ghost_starts = {{'blinky': 1}}\n{body}"))])

    different = [
        "",
        "g = Gate([(1, 2)], cycle=(1, 1))",
        "g = Gate([(1, 2)], cycle=(1, 2))",
        "g = Gate([(1, 2)], cycle=(1, 2), stops='blinky')",
        "blinky = Ghost(speed=90)",
        "blinky = Ghost(like='inky')",
        "sue = Ghost(start=3)",
        "goal = Goal(within=60)",
        "rules = Rules(lives=1)",
    ]
    assert len(set(map(key, different))) == len(different)
    assert key("goal = Goal(par=9)\nblinky = Ghost(color='green')") == key("")
    assert key("door = Gate([(At(4, 0), 1)], cycle=[1.0, 1])") == key(different[1])

import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacman_nodes import At
from pacman_nodes.features.gate import Gate, gates_of
from pacman_nodes.features.ghost import Ghost
from pacman_nodes.features.goal import goal_of
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.recovery import Recovery
from pacman_nodes.workshop.editor.tools import Tool, Toolbox
from pacman_nodes.workshop.new_levels import copy_level, start_blank_level

MAZE = """\
1 - - - 2 - - - 3
| . . . | . . . |
| . . . | . . . |
4 - - - 5 - - - 6
| . . . | . . . |
| . . . | . . . |
7 - - - 8 - - - 9
"""
HEAD = """from pacman_nodes import {}


class Mine(LevelNodes):
    maze_file = "m.txt"
"""
ALL = "At, Gate, Ghost, Goal, LevelNodes"
START = "    pacman_start = 1\n"


@pytest.fixture
def level(tmp_path):
    def write(body=START, imports=ALL):
        (tmp_path / "m.txt").write_text(MAZE)
        (tmp_path / "mine.py").write_text(HEAD.format(imports) + body)
        return Toolbox(Document(tmp_path / "mine.py"))

    return write


def use(box, tool, *places, removing=False, shift=False, ghost=None):
    box.choose(tool)
    messages = []
    for place in places:
        messages += box.press(place, removing, ghost, shift) + box.release()
    return messages


def saved(box):
    """The class below its maze_file. What was saved must be what was shown."""
    document = box.document
    shown = document.preview()[1].board
    assert document.save()
    assert (document.manual_changes, document.unsaved) == ([], False)
    board = build_level(level_class(document.path)).board
    assert [(gate.name, gate.edges, gate.keys, gate.switches) for gate in gates_of(board)] == [
        (gate.name, gate.edges, gate.keys, gate.switches) for gate in gates_of(shown)
    ]
    assert (board.pellets, goal_of(board), list(board.ghosts)) == (
        shown.pellets,
        goal_of(shown),
        list(shown.ghosts),
    )
    return document.path.read_text().partition('"m.txt"\n')[2]


def test_features_are_written_as_a_person_would_and_removing_them_restores_every_byte(level):
    box = level(imports="LevelNodes")
    before = box.document.path.read_bytes()
    use(box, Tool.KEY, (2, 3), (6, 0))
    use(box, Tool.NEW_GHOST, (8, 6))
    use(box, Tool.EXIT, (2, 6))
    assert saved(box) == START + (
        "\n    key_gate = Gate([(4, 5)], keys=[At(6, 0)])\n"
        '    sue = Ghost(like="pinky", start=9)\n'
        "    goal = Goal(exit=At(2, 6))\n"
    )
    assert box.document.path.read_text().startswith(HEAD.format(ALL))
    for tool, place in ((Tool.KEY, (6, 0)), (Tool.NEW_GHOST, (8, 6)), (Tool.EXIT, (2, 6))):
        use(box, tool, place, removing=True)
    saved(box)
    assert box.document.path.read_bytes() == before


@pytest.mark.parametrize(
    ("imports", "after"),
    [
        ("LevelNodes  # mine", "At, Goal, LevelNodes  # mine"),
        ("(\n    Direction,\n    LevelNodes,\n)", "(\n    At,\n    Direction,\n    Goal,\n    LevelNodes,\n)"),
        ("*", "*"),
    ],
)
def test_the_import_keeps_its_shape_and_its_order(level, imports, after):
    box = level(imports=imports)
    use(box, Tool.EXIT, (2, 6))
    saved(box)
    assert box.document.path.read_text().startswith(HEAD.format(after))


def test_more_keys_more_edges_and_a_second_gate_on_a_switch(level):
    box = level()
    use(box, Tool.KEY, (2, 3), (6, 0), (2, 3), (2, 0), (6, 3), (2, 0))
    use(box, Tool.SWITCH, (2, 6), (0, 1))
    use(box, Tool.SWITCH, (6, 6), (0, 1), shift=True)
    assert saved(box).splitlines()[2:] == [
        "    key_gate = Gate([(4, 5), (5, 6)], keys=[At(6, 0), At(2, 0)])",
        "    switch_gate = Gate([(7, 8)], switches=[At(0, 1)])",
        "    switch_gate_2 = Gate([(8, 9)], switches=[At(0, 1)], open=True)",
    ]


def test_the_mirror_gives_a_gate_both_edges_and_one_key(level):
    box = level()
    box.mirrors.toggle(0)
    use(box, Tool.KEY, (2, 3), (6, 0))
    assert "Gate([(4, 5), (5, 6)], keys=[At(6, 0)])" in saved(box)


def test_an_author_who_writes_at_keeps_at_and_needs_no_nodes_for_it(level):
    box = level("    pacman_start = At(1, 0)\n    portals = [(At(0, 3), At(8, 3))]\n")
    assert box.document.draft.pacman_start == ((1, 0),)
    use(box, Tool.PACMAN, (2.5, 6))
    use(box, Tool.PORTAL, (4, 0), (4, 6))
    use(box, Tool.KEY, (2, 3), (6, 0))
    assert saved(box).splitlines() == [
        "    pacman_start = At(2.5, 6)",
        "    portals = ((At(0, 3), At(8, 3)), (At(4, 0), At(4, 6)))",
        "",
        "    key_gate = Gate([(At(0, 3), At(4, 3))], keys=[At(6, 0)])",
    ]
    assert box.document.path.with_name("m.txt").read_text() == MAZE


def test_a_junction_at_a_start_that_is_an_at_changes_nothing_in_the_class(level):
    box = level("    pacman_start = At(2, 0)\n")
    use(box, Tool.CORRIDOR, (2, 1))
    assert saved(box) == "    pacman_start = At(2, 0)\n"


@pytest.mark.parametrize(
    ("goal", "after"),
    [
        ("Goal(within=120)  # hurry", "Goal(exit=At(2, 6), within=120)  # hurry"),
        ("Goal(\n        par=9,  # hard\n    )", "Goal(\n        exit=At(2, 6),\n        par=9,  # hard\n    )"),
    ],
)
def test_a_goal_gains_its_exit_in_place_and_loses_it_again(level, goal, after):
    box = level(f"{START}    aim = {goal}\n")
    use(box, Tool.EXIT, (2, 6))
    assert saved(box) == f"{START}    aim = {after}\n"
    use(box, Tool.EXIT, (2, 6), removing=True)
    assert saved(box) == f"{START}    aim = {goal}\n"


GATE_WITH_CODE = """\
    rich = Gate(
        [
            (4, 5),  # west
            (5, 6),  # east
        ],
        open_when=lambda game: game.score > 7,  # soon
    )
"""


def test_a_split_edge_stays_shut_and_is_one_again_when_the_branch_goes(level):
    box = level(START + "    door = Gate([(4, 5)], cycle=(4, 6))\n")
    before = box.document.draft
    assert "splits" in use(box, Tool.CORRIDOR, (2, 2))[0]
    assert gates_of(box.document.preview()[1].board)[0].edges == (((0, 3), (2, 3)), ((2, 3), (4, 3)))
    use(box, Tool.ERASE, (2, 2))
    assert box.document.draft == before


def test_a_gate_keeps_its_lambda_and_comments_and_can_be_sent_to_the_playtest(level):
    box = level(START + GATE_WITH_CODE)
    use(box, Tool.KEY, (6, 3), removing=True)
    document = box.document
    changes = pickle.loads(pickle.dumps(document.stored.changes_for(document.draft)))
    assert changes.applied_to(document.stored.level).rich.arguments["edges"] == [(4, 5)]
    assert saved(box) == START + GATE_WITH_CODE.replace("(5, 6), ", "")
    assert "rich stays" in use(box, Tool.KEY, (2, 3), removing=True)[0]
    assert "stays" in use(box, Tool.ERASE, (2, 3))[0]


def test_undoing_past_a_gate_that_was_typed_never_deletes_its_function(level):
    document = level().document
    document.path.write_text(document.path.read_text() + GATE_WITH_CODE)
    assert [document.poll(), document.poll()] == [False, True]
    document.undo()
    document.save()
    assert document.path.read_text().endswith(GATE_WITH_CODE)
    assert document.manual_changes == ["rich is tied to your code. To remove it, do so in the class."]


def test_a_key_between_two_nodes_stays_on_its_tile_when_a_junction_parts_them(level):
    box = level(START + "    door = Gate([(4, 5)], keys=[3, (8, 9)])\n")
    use(box, Tool.CORRIDOR, (7, 7))
    assert "keys=[3, At(6, 6)]" in saved(box)


def test_nothing_that_a_feature_names_goes_in_silence(level):
    body = "    door = Gate([(4, 5), (5, 6)], keys=[2, At(6, 6)])\n    sue = Ghost(start=9, patrol=[9, 3, 7])\n"
    box = level(START + body + "    goal = Goal(exit=At(2, 6), within=3)\n")
    expected = {(2, 3): "An edge of door", (6, 6): "A key of door", (8, 0): "sue", (2, 6): "The exit"}
    for tile, words in expected.items():
        assert words in use(box, Tool.ERASE, tile)[0]
    assert saved(box).splitlines()[1:] == [
        "    door = Gate([(5, 6)], keys=[2])",
        "    sue = Ghost(start=9, patrol=[9, 7])",
        "    goal = Goal(within=3)",
    ]


def test_a_gate_that_was_removed_and_saved_comes_back_whole_on_undo(level):
    body = START + '\n    door = Gate([(4, 5)], stops=["pacman"], cycle=(4, 6))\n'
    box = level(body)
    use(box, Tool.KEY, (2, 3), removing=True)
    assert saved(box) == START
    box.document.undo()
    assert saved(box) == body


def test_a_gate_on_a_portal_follows_its_tunnel(level):
    box = level(START + "    portals = ((4, 6),)\n")
    use(box, Tool.KEY, (9, 3), (2, 0))
    use(box, Tool.CORRIDOR, (9, 3))
    assert "Gate([(4, 10)]" in saved(box)


def test_a_computed_feature_is_protected_and_left_for_its_author(level):
    body = START + "    door = Gate([(n, n + 1) for n in [4]], keys=[At(2, 0)])\n"
    box = level(body)
    assert "stays" in use(box, Tool.ERASE, (2, 3))[0]
    use(box, Tool.CORRIDOR, (2, 2))
    box.document.save()
    (advice,) = box.document.manual_changes
    assert advice.endswith("door = Gate([(4, 11), (11, 5)], keys=[At(2, 0)])")
    assert box.document.path.read_text().endswith(body)


def test_an_inherited_feature_is_replaced_or_dropped_in_the_subclass(level, tmp_path):
    base = level(START + "    door = Gate([(4, 5)], keys=[3])\n    sue = Ghost(start=9)\n").document.path
    before, head = base.read_bytes(), 'from mine import Mine\n\n\nclass More(Mine):\n    """More."""\n'
    (tmp_path / "more.py").write_text(head)
    box = Toolbox(Document(tmp_path / "more.py"))
    use(box, Tool.KEY, (2, 3), (2, 6))
    use(box, Tool.NEW_GHOST, (8, 6), removing=True)
    saved(box)
    assert base.read_bytes() == before
    assert box.document.path.read_text() == head.replace("\n", "\nfrom pacman_nodes import At, Gate\n", 1) + (
        "\n    sue = None\n    door = Gate([(4, 5)], keys=[3, At(2, 6)])\n"
    )


def test_a_name_of_the_authors_own_is_not_taken_or_shadowed(level):
    box = level(START + "    key_gate = 3\n\n\nclass Goal:\n    pass\n", imports="LevelNodes")
    use(box, Tool.KEY, (2, 3), (2, 6))
    use(box, Tool.EXIT, (6, 6))
    box.document.save()
    assert "key_gate_2 = Gate(" in box.document.path.read_text()
    assert box.document.manual_changes == [
        "Your code has its own Goal. Rename that to save: goal = Goal(exit=At(6, 6))"
    ]


def test_a_tile_that_a_hook_names_with_at_stays(level):
    hook = "    def adjust_ghost_nodes(self):\n        self.hide(At(8, 0), At(4, 0))\n"
    box = level(START + hook)
    assert "Node 3 stays" in use(box, Tool.ERASE, (8, 0))[0]
    assert use(box, Tool.ERASE, (4, 6)) == []  # node 8, which is only a column there


def test_an_own_ghost_is_moved_in_his_own_line(level):
    box = level(START + "    sue = Ghost(start=At(8, 6), aim=lambda game, ghost: (0, 0))\n")
    use(box, Tool.GHOST, (8, 0), ghost="sue")
    assert saved(box) == START + "    sue = Ghost(start=At(8, 0), aim=lambda game, ghost: (0, 0))\n"
    assert box.document.stored.level.sue.arguments["start"] == At(8, 0)


def test_a_bridge_is_made_at_a_crossing_that_nothing_names(level):
    box = level()
    assert "cross" in use(box, Tool.BRIDGE, (4, 0))[0]
    use(box, Tool.BRIDGE, (4, 3))
    use(box, Tool.PACMAN, (4, 3))
    assert saved(box) == "    pacman_start = (4, 6)\n"
    assert box.document.preview()[1].board.bridges == {(4, 3)}
    use(box, Tool.BRIDGE, (4, 3), removing=True)
    use(box, Tool.KEY, (2, 3), (2, 0))
    assert "key_gate has its edge on it" in use(box, Tool.BRIDGE, (4, 3))[0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ghost_one_way = ((4, 5),)", "ghost_one_way ends on it"),
        ('ghost_starts = {"inky": 5}', "Inky starts on it"),
        ("sue = Ghost(start=9, patrol=(5, 9))", "sue"),
        ("fruit_spot = 5", "the level's code"),
    ],
)
def test_a_bridge_that_is_refused_says_what_needs_the_node(level, line, reason):
    assert reason in use(level(f"{START}    {line}\n"), Tool.BRIDGE, (4, 3))[0]


@pytest.mark.parametrize("right", [12, 13])
def test_the_home_and_the_start_stay_put_as_their_nodes_become_bridges(tmp_path, right):
    box = Toolbox(Document(start_blank_level(tmp_path, 20, 16)))
    lines = [((0, row), (17, row)) for row in (0, 3, 12)] + [((col, 0), (col, 12)) for col in (0, 4, right, 17)]
    box.choose(Tool.CORRIDOR)
    for start, end in lines:
        box.press(start, False, None, False)
        box.drag(end)
        box.release()
    entrance = ((4 + right) / 2, 3)
    assert use(box, Tool.HOME, entrance) + use(box, Tool.PACMAN, (2, 3)) == []
    assert use(box, Tool.BRIDGE, (4, 3), (right, 3)) == []
    box.document.save()
    built = build_level(level_class(box.document.path))
    assert not built.problems
    assert built.board.bridges == {(4, 3), (right, 3)}
    assert built.board.attributes.spot_positions == {"home_entrance": entrance, "pacman_start": (2, 3)}


def test_paths_stay_filled_until_a_pellet_is_painted(level, tmp_path):
    box = level()
    use(box, Tool.CORRIDOR, (2, 1))
    use(box, Tool.ERASE, (6, 0))
    use(box, Tool.PELLETS, (2, 1))
    assert saved(box) == START
    filled = box.document.preview()[1].board.pellets
    assert (2, 1) in filled
    (tmp_path / "mine_pellets.txt").write_text("not mine")
    use(box, Tool.POWER, (8, 6))
    assert saved(box) == '    pellet_file = "mine_2_pellets.txt"\n' + START
    board = box.document.preview()[1].board
    assert (board.pellets, board.power_pellets) == (filled - {(8, 6)}, {(8, 6)})
    box.document.undo()
    assert saved(box) == START


def test_a_level_without_a_pellet_file_is_copied_without_one(level, tmp_path):
    copy = copy_level(level(START + GATE_WITH_CODE).document.path, tmp_path / "copies")
    assert sorted(path.name for path in copy.parent.glob("my_*")) == ["my_mine.py", "my_mine_maze.txt"]
    assert gates_of(build_level(level_class(copy)).board)[0].open_when


@pytest.mark.parametrize(("old", "new", "conflict"), [("(7, 8)", "(8, 9)", False), ("[2]", "[3]", True)])
def test_features_merge_with_the_files_one_by_one(level, old, new, conflict):
    box = level(START + "    one = Gate([(4, 5)], keys=[2])\n    two = Gate([(7, 8)], cycle=(1, 1))\n")
    use(box, Tool.KEY, (2, 3), (6, 0))
    path = box.document.path
    path.write_text(path.read_text().replace(old, new) + "\n")
    assert [box.document.poll(), box.document.poll()] == [False, True]
    assert bool(box.document.conflict) == conflict
    if not conflict:
        assert "keys=[2, At(6, 0)])\n    two = Gate([(8, 9)]" in saved(box)


def test_a_recovery_file_holds_the_features(level, tmp_path):
    box = level(START + '    door = Gate([(7, 8)], cycle=(1, 1.5), stops={"pacman"})\n')
    use(box, Tool.KEY, (2, 3), (6, 0))
    use(box, Tool.NEW_GHOST, (8, 6))
    use(box, Tool.EXIT, (6, 6))
    document, recovery = box.document, Recovery(tmp_path / "recovery", box.document.path)
    recovery.update(document.stored.draft, document.draft)
    recovery.flush()
    lost = Recovery(tmp_path / "recovery", document.path).find()
    assert (lost.saved, lost.drawn) == (document.stored.draft, document.draft)
    document.draft = lost.drawn
    assert "keys=[At(6, 0)]" in saved(box)


RICH = """\
    pacman_start = At(1, 0)
    portals = ((4, At(8, 3)),)
    door = Gate([(At(0, 6), At(4, 6)), (2, 5)], keys=[3, (8, 9)])  # two keys
    tunnel = Gate([(4, 6)], switches=[At(6, 0)], seconds=2)
    rich = Gate([(6, 9)], open_when=lambda game: True)
    guard = Ghost(start=7, patrol=[7, At(0, 3)])
    goal = Goal(exit=At(2, 3), par=50)
"""
tiles = st.tuples(st.integers(0, 9), st.integers(0, 7))
gestures = st.tuples(st.sampled_from(Tool), st.lists(tiles, min_size=1, max_size=2), st.booleans(), st.booleans())


@settings(max_examples=30)
@given(st.lists(gestures, min_size=6, max_size=12))
def test_any_edits_to_a_level_with_features_are_saved_as_they_are_shown(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("rich")
    (folder / "m.txt").write_text(MAZE)
    (folder / "mine.py").write_text(HEAD.format(ALL) + RICH)
    box = Toolbox(Document(folder / "mine.py"))
    for tool, places, removing, shift in run:
        use(box, tool, *places, removing=removing, shift=shift)
    drawn, problems = box.document.draft, box.document.preview()[1].problems
    assert not [problem for problem in problems if re.search("not neighbours|no node", problem.message)]
    assert "open_when=lambda game: True)" in saved(box)
    kept = box.document.draft
    assert (kept.floor, kept.every(Gate), kept.every(Ghost)) == (drawn.floor, drawn.every(Gate), drawn.every(Ghost))

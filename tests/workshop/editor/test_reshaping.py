"""Selections, mirrors, resizing, the title and the colour, from the edit to the saved files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman_nodes import load_level
from pacman_nodes.features.gate import Gate, gates_of, keys_of
from pacman_nodes.features.ghost import Ghost
from pacman_nodes.features.goal import goal_of
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class, level_path
from pacman_nodes.maze.geometry import LEFT, RIGHT, Box
from pacman_nodes.workshop.draft import EXIT
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.selection import resize
from pacman_nodes.workshop.editor.tools import LEFT_RIGHT, TOP_BOTTOM, Tool, Toolbox
from pacman_nodes.workshop.new_levels import copy_level, start_blank_level

MAZE = """\
1 - - 2 - - 3 . .
| . . | . . | . .
4 - - = - - 5 . .
| . . | . . | . .
6 - - 7 - - 8 . .
"""
HEAD = (
    'from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes\n\n\nclass Mine(LevelNodes):\n    maze_file = "m.txt"\n'
)
FEATURES = """\
    pellet_file = "p.txt"
    pacman_start = 1
    portals = ((4, 5),)
    ghost_one_way = ((6, 7),)
    door = Gate([(2, 3)], keys=[At(0, 3)])
    sue = Ghost(start=8, patrol=[8, 5])
    goal = Goal(exit=At(6, 1))
"""


def toolbox(folder, body=FEATURES):
    for name, text in (("m.txt", MAZE), ("p.txt", ". p P\n"), ("mine.py", HEAD + body)):
        (folder / name).write_text(text, encoding="utf-8")
    return Toolbox(Document(folder / "mine.py"))


def drag(box, tool, start, end):
    box.choose(tool)
    messages = box.press(start)
    box.drag(end)
    return messages + box.release()


def resized(document, *sides):
    return document.edit(lambda edit: resize(edit, Box(*sides)))


def saved_board(document):
    drawn = document.draft
    assert (document.save(), document.manual_changes, document.draft) == (True, [], drawn)
    board, problems = build_level(level_class(document.path))
    assert problems == ()
    return board


def test_a_moved_block_takes_everything_along_and_nodes_keep_their_numbers(tmp_path):
    box = toolbox(tmp_path)
    drag(box, Tool.SELECT, (0, 0), (6, 4))
    assert drag(box, Tool.SELECT, (3, 3), (5, 4)) == []
    board = saved_board(box.document)
    assert (board.layout.nodes[1], board.layout.nodes[8], board.bridges) == ((2, 1), (8, 5), {(5, 3)})
    assert (board.pellets, board.power_pellets) == ({(3, 1)}, {(4, 1)})
    assert box.document.path.read_text() == HEAD + FEATURES.replace("0, 3", "2, 4").replace("6, 1", "8, 2")


def test_a_flip_turns_portals_and_one_way_edges_and_a_second_one_undoes_it(tmp_path):
    box = toolbox(tmp_path)
    before = box.document.draft
    box.selection.select(Box(0, 0, 6, 4))
    assert box.selection.flip(across=True) == []
    draft = box.document.draft
    assert (draft.portals, draft.ghost_one_way) == ([(((6, 2), RIGHT), ((0, 2), LEFT))], [((6, 4), (3, 4))])
    assert (draft.every(Gate)["door"].keys, draft.features[EXIT].exit, draft.numbers[6, 0]) == (((6, 3),), (0, 1), 1)
    box.selection.select(Box(0, 0, 6, 4))
    box.selection.flip(across=True)
    assert box.document.draft == before


def test_a_maze_flipped_top_for_bottom_keeps_its_home_in_the_same_block(tmp_path):
    box = Toolbox(Document(copy_level(level_path(1), tmp_path)))
    box.selection.select_all()
    assert box.selection.flip(across=False) == []
    board = saved_board(box.document)
    assert (board.home.entrance, board.start.position) == ((13.5, 13), (13.5, 7))


def test_a_block_that_is_moved_on_uncovers_what_it_lay_over(tmp_path):
    box = toolbox(tmp_path)
    before = box.document.draft
    box.selection.select(Box(0, 0, 2, 1))
    for distance in (3, -3):
        box.selection.move(distance, 0)
    assert (box.document.draft, len(box.document.undo_stack)) == (before, 2)


def test_half_a_maze_is_copied_and_flipped_into_the_other_half(tmp_path):
    box = Toolbox(Document(copy_level(level_path(1), tmp_path)))
    whole = box.document.draft
    box.selection.select(Box(14, 0, 27, 10))
    box.selection.delete()
    box.selection.select(Box(0, 0, 13, 10))
    box.selection.copy()
    box.selection.paste((21, 5))
    box.selection.flip(across=True)
    assert (box.document.draft.floor, box.document.draft.pellets) == (whole.floor, whole.pellets)


def test_cut_and_paste_gives_everything_back_and_a_second_paste_adds_a_gate_and_a_ghost(tmp_path):
    box = toolbox(tmp_path)
    before = box.document.draft
    box.selection.select(Box(0, 0, 6, 4))
    box.selection.cut()
    assert (box.document.draft.floor, box.document.draft.every(Gate)) == ({}, {})
    box.selection.paste(None)
    assert box.document.draft == before
    resized(box.document, 0, 0, 15, 4)
    box.selection.paste((11, 2))
    draft = box.document.draft
    assert (draft.every(Gate)["door_2"].keys, len(draft.every(Ghost)), len(draft.portals)) == (((8, 3),), 2, 2)
    assert (draft.pacman_start, draft.features[EXIT].exit) == (before.pacman_start, before.features[EXIT].exit)


def test_a_path_that_the_code_names_by_its_tile_is_not_moved_or_cropped(tmp_path):
    box = toolbox(tmp_path, "    def set_portal(self):\n        self.hide(At(6, 4), 'up')\n")
    box.selection.select(Box(4, 3, 6, 4))
    assert "needs the path at (6, 4)" in box.selection.move(1, 0)[0]
    assert "needs the path at (6, 4)" in resized(box.document, 0, 0, 5, 4)[0]
    assert not box.document.unsaved


def test_a_gate_that_holds_a_function_moves_only_whole_and_is_still_not_erased(tmp_path):
    gate = "    pacman_start = 1\n    door = Gate([(At({}, 0), At({}, 0))], open_when=lambda game: True)\n"
    box = toolbox(tmp_path, gate.format(3, 6))
    box.selection.select(Box(5, 0, 6, 4))
    assert "needs the path at (5, 0)" in box.selection.move(1, 0)[0]
    box.selection.select(Box(0, 0, 6, 4))
    assert box.selection.flip(across=True) == []
    assert "stays" in drag(box, Tool.ERASE, (1, 0), (1, 0))[0]
    saved_board(box.document)
    assert box.document.path.read_text() == HEAD + gate.format(3, 0)


def test_both_mirrors_repeat_a_stroke_four_times_and_can_be_moved(tmp_path):
    box = Toolbox(Document(start_blank_level(tmp_path, 11, 9)))
    for axis in (LEFT_RIGHT, TOP_BOTTOM):
        box.mirrors.toggle(axis)
    drag(box, Tool.CORRIDOR, (1, 1), (1, 1))
    assert box.document.draft.floor.keys() == {(1, 1), (9, 1), (1, 7), (9, 7)}
    box.mirrors.place(LEFT_RIGHT, 3.4)
    resized(box.document, -2, 0, 10, 8)
    assert box.mirrors.repeated([(5, 4)]) == [(5, 4), (6, 4), (5, 4), (6, 4)]


POSITIONS = """\
    pacman_start = At( {0}, {1} )  # odd spacing
    portals = ((At({0}, {3}), 5),)
    fruit_spot = At(col={4}, row={1})
    scatter_targets = {{"blinky": ({6}, {7}), "inky": At({4}, {5}), "pinky": 3}}
    ghost_starts = {{"blinky": 8, "inky": 7, "pinky": 6}}
    door = Gate(
        [(2, 3)],  # two nodes
        open_when=lambda game: game.pacman.tile == At({0}, {3}),
    )
    clock = Gate([(6, 7)], cycle=(4, 6))

    def set_portal(self):
        super().set_portal()
        self.link(At({4}, {1}), self.add_node(({2}, {1})))
        self.pellets.discard(({0}, {3}))
"""


def positions(dx, dy):
    return POSITIONS.format(dx, dy, 8 + dx, 2 + dy, 6 + dx, 4 + dy, dx - 3, dy - 5)


def test_growing_up_and_left_changes_the_numbers_of_every_position_and_no_other_byte(tmp_path):
    document = toolbox(tmp_path, positions(0, 0)).document
    before = document.draft
    assert resized(document, -4, -2, 9, 4) == []
    shown, problems = document.preview()[1]
    assert (problems, shown.pacman.positions[9], shown.attributes.scatter_targets["blinky"]) == ((), (12, 2), (1, -3))
    board = saved_board(document)
    assert (board.layout.nodes[8], board.layout.grid.width, board.layout.grid.height) == ((10, 6), 14, 7)
    assert document.path.read_text() == HEAD + positions(4, 2)
    document.undo()
    assert (document.draft, document.save(), document.path.read_text()) == (before, True, HEAD + positions(0, 0))


def test_what_cannot_be_shifted_is_named_with_its_line(tmp_path):
    hook = "    def set_portal(self):\n        self.pellets -= {(1, 0)}\n        [At(x, 0) for x in (0, 3, 6)]\n"
    document = toolbox(tmp_path, hook).document
    assert resized(document, 0, 0, 12, 9) == []
    (warning,) = resized(document, -1, 0, 12, 9)
    assert warning.startswith("Not shifted: (1, 0) on line 7, At(x, 0) on line 8. Add (1, 0) to")


def test_positions_that_are_inherited_are_written_anew_and_the_base_stays(tmp_path):
    base = HEAD.replace("Mine", "Base") + FEATURES.replace("= 1", "= At(1, 0)") + "    fruit_spot = At(3, 0)\n"
    document = toolbox(tmp_path).document
    (tmp_path / "base.py").write_text(base)
    document.path.write_text('from base import Base\n\n\nclass Mine(Base):\n    title = "Mine"\n')
    document = Document(document.path)
    resized(document, -1, -1, 8, 4)
    board = saved_board(document)
    assert (board.start.position, board.fruit_spot.position) == ((2, 1), (4, 1))
    assert (keys_of(gates_of(board)), goal_of(board).exit) == (((1, 4),), (7, 2))
    assert ((tmp_path / "base.py").read_text(), (tmp_path / "m.txt").read_text()) == (base, MAZE)


def test_a_change_on_disk_is_shifted_as_it_is_merged_with_an_unsaved_resize(tmp_path):
    document = toolbox(tmp_path, "    pacman_start = 1\n").document
    resized(document, -2, 0, 8, 4)
    document.path.write_text(HEAD + "    pacman_start = 1\n    goal = Goal(exit=At(6, 1))\n")
    assert document.save()
    assert "exit=At(8, 1)" in document.path.read_text()


def test_a_crop_at_the_left_and_top_rewrites_the_positions_that_it_cuts_off(tmp_path):
    body = """\
    pacman_start = 8
    portals = ((At(0, 0), At(6, 0)),)
    door = Gate([(At(0, 0), At(0, 2)), (At(6, 2), At(6, 4))], keys=[At(0, 3), At(4, 4)])
    sue = Ghost(start=At(6, 2), patrol=[At(0, 4), At(3, 4), At(6, 2)])
"""
    document = toolbox(tmp_path, body).document
    resized(document, 2, 1, 8, 5)
    saved_board(document)
    assert document.path.read_text().splitlines()[-3:] == [
        "    portals = ()",
        "    door = Gate([(At(4, 1), At(4, 3))], keys=[At(2, 3)])",
        "    sue = Ghost(start=At(4, 1), patrol=[At(1, 3), At(4, 1)])",
    ]


def test_dragging_a_side_in_crops_and_the_home_is_not_cut(tmp_path):
    box = Toolbox(Document(copy_level(level_path(1), tmp_path)))
    assert "the home" in drag(box, Tool.RESIZE, (13, 30), (13, 14))[0]
    assert "portal 31-35" in drag(box, Tool.RESIZE, (0, 15), (3, 18))[0]
    board = saved_board(box.document)
    assert (board.layout.grid.width, board.layout.grid.height, board.layout.nodes[2]) == (25, 31, (3, 1))


@pytest.mark.parametrize("title", ['"; import os #\\', "迷路 مَتاهة", "At(1, 2) {x}"])
@pytest.mark.parametrize("coding", ["", "# coding: latin-1\n# caf\xe9\n", "# coding: ascii\n"])
def test_a_title_stays_text_and_undo_takes_it_out_again(tmp_path, title, coding):
    path = toolbox(tmp_path).document.path
    original = (coding + HEAD + FEATURES).encode("latin-1")
    path.write_bytes(original)
    document = Document(path)
    document.edit(lambda edit: edit.set_looks(title, (1, 200, 3)))
    assert document.save()
    assert (load_level(path).title, load_level(path).wall_color) == (title, (1, 200, 3))
    document.undo()
    assert (document.save(), path.read_bytes()) == (True, original)


corners = st.tuples(st.integers(-2, 10), st.integers(-2, 6))
steps = st.tuples(st.sampled_from(["move", "flip", "paste", "cut", "resize"]), corners, corners, corners)


@given(st.lists(steps, max_size=4))
def test_any_reshaping_leaves_a_well_formed_maze_that_is_saved_as_it_is_drawn(tmp_path_factory, run):
    box = toolbox(tmp_path_factory.mktemp("reshape"))
    document, selection = box.document, box.selection
    for step, first, second, (col, row) in run:
        selection.select(Box.around([first, second]))
        if step == "move":
            selection.move(col - 4, row - 2)
        elif step == "flip":
            selection.flip(across=col % 2 == 0)
        elif step == "paste":
            selection.copy()
            selection.paste((col, row))
        elif step == "cut":
            selection.cut()
        else:
            resized(document, first[0] // 3, first[1] // 3, col + 4, row + 4)
    drawn = document.draft
    assert not drawn.floor or drawn.layout().problems == ()
    assert (document.save(), document.manual_changes) == (True, [])
    kept = ("floor", "numbers", "pellets", "power_pellets", "features", "width", "height")
    assert [getattr(document.draft, name) for name in kept] == [getattr(drawn, name) for name in kept]


def test_a_stroke_through_the_home_is_refused(tmp_path):
    box = Toolbox(Document(copy_level(level_path(1), tmp_path)))
    assert "through the home" in drag(box, Tool.CORRIDOR, (13, 11), (13, 17))[0]
    assert not box.document.unsaved


@pytest.mark.parametrize("path", [[(col, 14) for col in range(10, 18)], [(13, row) for row in range(12, 17)]])
def test_a_home_that_was_saved_with_a_path_in_its_way_is_back_once_that_is_erased(tmp_path, path):
    document = Document(copy_level(level_path(1), tmp_path))
    document.edit(lambda edit: edit.carve(path))
    assert document.save()
    document = Document(document.path)
    document.edit(lambda edit: edit.erase(path))
    assert saved_board(document).home.entrance == (13.5, 11)

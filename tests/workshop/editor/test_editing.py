import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman_nodes import Direction
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class, level_path
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.tools import Tool, Toolbox
from pacman_nodes.workshop.new_levels import copy_level, starter
from pacman_nodes.workshop.writer import write_level


@pytest.fixture
def box(tmp_path):
    return Toolbox(Document(copy_level(level_path(1), tmp_path)))


def use(box, tool, start, *rest, removing=False):
    box.choose(tool)
    notes = box.press(start, removing)
    for tile in rest:
        box.drag(tile)
    return notes + box.release()


def nodes(box, entity="pacman"):
    return box.document.preview()[0](entity).node_dict


def around(node):
    return {way.word: other.number for way, other in node.exits.items()}


def test_nodes_come_with_a_corridor_and_go_with_it(box):
    before = box.document.draft
    use(box, Tool.CORRIDOR, (3, 1), (3, 5))
    assert (nodes(box)[67].position, around(nodes(box)[67])) == ((3, 1), {"left": 1, "down": 68, "right": 2})
    assert before.numbers.items() < box.document.draft.numbers.items()
    use(box, Tool.ERASE, (3, 2), (3, 4))
    assert box.document.draft == before


def test_erasing_leaves_proper_dead_ends_and_takes_the_pellets(box):
    use(box, Tool.CORRIDOR, (9, 1), removing=True)
    assert [around(nodes(box)[number]) for number in (67, 68)] == [{"left": 2}, {"right": 4}]
    assert len(box.document.draft.pellets) == 239


def test_mirror_mode_repeats_strokes_and_one_way_edges(box):
    box.mirrors.toggle(0)
    use(box, Tool.CORRIDOR, (3, 1), (3, 5))
    use(box, Tool.ONE_WAY, (8, 1))
    assert box.document.draft.floor[24, 3] == "|"
    use(box, Tool.CORRIDOR, (26, 5), (30, 5))
    assert [tile in box.document.draft.floor for tile in ((0, 5), (27, 5), (28, 5))] == [True, True, False]
    assert box.document.draft.attributes()["ghost_one_way"][-2:] == ((2, 4), (8, 7))


def test_a_one_way_edge_goes_round_its_three_states(box):
    ways = []
    for _ in range(3):
        use(box, Tool.ONE_WAY, (3, 1))
        ghost = nodes(box, "inky")
        ways.append((Direction.RIGHT in ghost[1].exits, Direction.LEFT in ghost[2].exits))
    assert ways == [(True, False), (False, True), (True, True)]


def test_a_new_junction_keeps_the_start_and_a_one_way_edge_in_place(box):
    use(box, Tool.CORRIDOR, (13, 24))
    use(box, Tool.CORRIDOR, (11, 21))
    board, problems = box.document.preview()[1]
    assert (board.start.position, problems) == ((13.5, 23), ())
    assert {((12, 20), (12, 21)), ((12, 21), (12, 23))} < set(box.document.draft.ghost_one_way)


def test_a_named_node_never_goes_silently(box):
    assert use(box, Tool.ERASE, (0, 14)) == ["The portal 31-35 went with its node."]
    assert "Pac-Man's start" in use(box, Tool.ERASE, (13, 23))[0]
    assert "one-way edge 22-23" in use(box, Tool.ERASE, (12, 9))[0]


def test_a_node_that_a_hook_names_stays(tmp_path):
    box = Toolbox(Document(copy_level(level_path(3), tmp_path)))
    assert use(box, Tool.ERASE, (8, 2), (8, 4)) == ["Node 6 stays, because the level's code names it."]
    assert around(nodes(box, "blinky")[6]) == {"left": 19, "down": 33, "right": 9}


def test_a_portal_is_placed_and_follows_its_tunnel(box):
    box.choose(Tool.PORTAL)
    box.press((3, 1))
    box.press((3, 29))
    assert around(nodes(box)[67])["up"] == 68
    use(box, Tool.CORRIDOR, (3, 0))
    assert nodes(box)[68].portal.position == (3, 0)
    use(box, Tool.PORTAL, (3, 0), removing=True)
    assert box.document.draft.attributes()["portals"] == ((31, 35),)


def test_the_home_needs_room_and_the_grid_grows_for_it(box):
    assert "7 x 5" in use(box, Tool.HOME, (6, 1))[0]
    assert use(box, Tool.HOME, (6.5, 29)) == []
    board, problems = box.document.preview()[1]
    assert (board.home.entrance, problems) == ((6.5, 29), ())


def test_pellets_are_painted_on_corridors_only_and_fill_keeps_power_pellets(box):
    use(box, Tool.POWER, (0, 1), (1, 1))
    box.document.edit(Edit.fill_pellets)
    draft = box.document.draft
    assert len(draft.power_pellets) == 5
    assert draft.pellets == draft.floor.keys() - draft.power_pellets


def test_the_oldest_steps_are_forgotten_when_the_history_is_full(box, monkeypatch):
    document = box.document
    monkeypatch.setattr("pacman_nodes.workshop.editor.document._MOST_TILES_IN_HISTORY", 2 * len(document.draft.floor))
    for title in "abcd":
        document.edit(lambda edit, title=title: edit.set_looks(title, None))
    assert [draft.title for draft in document.undo_stack] == ["b", "c"]


def test_a_fast_drag_leaves_no_gaps_and_going_back_takes_a_slip_off(box):
    box.press((2, 2))
    for tile in ((5, 2), (5, 3), (5, 2)):
        box.drag(tile)
    assert box.stroke == [(2, 2), (3, 2), (4, 2), (5, 2)]
    box.drag((3, 7), straight=True)
    assert box.stroke == [(2, row) for row in range(2, 8)]


tiles = st.tuples(st.integers(-1, 22), st.integers(-1, 22))
points = st.tuples(*[st.integers(-2, 44).map(lambda half: half / 2 - 0.01)] * 2)
on_paths = st.sampled_from(sorted(starter().floor))
gestures = st.tuples(
    st.sampled_from(Tool), on_paths | points, st.lists(on_paths | tiles, max_size=2), st.booleans(), st.booleans()
)


def scribbled(folder, run):
    box = Toolbox(Document(write_level(starter(), "mine", folder)[0]))
    for tool, start, rest, removing, mirrored in run:
        if mirrored:
            box.mirrors.toggle(0)
        box.choose(tool)
        for point in (start, *(rest if not tool.drags else ())):
            box.press(point, removing)
        for tile in rest:
            box.drag(tile)
        box.release()
    return box.document


@given(st.lists(gestures, max_size=10))
def test_any_run_of_edits_undoes_to_the_start_and_redoes_to_the_end(tmp_path_factory, run):
    document = scribbled(tmp_path_factory.mktemp("undo"), run)
    end = document.draft.copy()
    while document.undo_stack:
        document.undo()
    assert document.draft == Document(document.path).draft
    while document.redo_stack:
        document.redo()
    assert document.draft == end


@given(st.lists(gestures, max_size=10))
def test_save_then_load_gives_the_same_level(tmp_path_factory, run):
    def essence(built):
        board = built.board
        graphs = [board.pacman, *(ghost.roaming for ghost in board.ghosts.values())]
        edges = [
            sorted((edge.source, edge.target, edge.x, edge.y, edge.direction.name) for edge in graph.edges())
            for graph in graphs
        ]
        return edges, board.pellets, board.power_pellets, board.start and board.start.position, len(built.problems)

    document = scribbled(tmp_path_factory.mktemp("save"), run)
    drawn, shown = document.draft, document.preview()[1]
    assert document.save()
    assert not document.unsaved
    assert essence(build_level(level_class(document.path), search_goal=False)) == essence(shown)
    assert (document.draft.floor, document.draft.numbers) == (drawn.floor, drawn.numbers)
    assert shown.board.layout.problems == ()

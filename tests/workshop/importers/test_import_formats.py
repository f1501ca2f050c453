"""Each format's symbols and rules, on small mazes drawn for these tests."""

from textwrap import indent

import pytest
from test_import_samples import drawn, notes, read, refusal

from pacman_nodes import Direction
from pacman_nodes.files.text import decode
from pacman_nodes.loading.builder import board_of
from pacman_nodes.workshop.importers import parse_legend
from pacman_nodes.workshop.importers.legend import legend_for


def portals(imported):
    return [(one.tile, other.tile) for one, other in imported.draft.portals]


def summary(imported):
    draft = imported.draft
    return imported.format, draft.floor, draft.pellets, draft.power_pellets, draft.portals, draft.pacman_start


TUTORIAL = "XXXXXXX/X+.p.+X/X.XXX|X/n+-|-Pn/XXXXXXX"
BERKELEY = "%%%%%%%/%P..o %/% %%%.%/%..G  %/%%%%%%%"
PELITA = "#######/#b ..y#/#a#.#x#/#######"
ASCII = "#######/#P...G#/ .###\x20/#.....#/#######"
OLD_C = "......./.NppPn./.p...|./1n-Y-+1/......."
OLD_D = "0111110/1NppPn1/1p232|1/zn-Y-+z/0111110"
RING = "+---+/|...|/+---+"
RING_PELLETS = "Ppp-+/|...|/+---p"


def test_the_tutorial_has_pellets_on_nodes_and_paths_and_portals_at_the_edges():
    imported = read(drawn(TUTORIAL, " "))
    assert imported.format == "pacmancode"
    assert imported.draft.pellets == {(1, 1), (2, 1), (4, 1), (5, 1), (1, 2), (1, 3)}
    assert imported.draft.power_pellets == {(3, 1), (5, 3)}
    assert portals(imported) == [((0, 3), (6, 3))]


@pytest.mark.parametrize("wall", "X10")
def test_a_dot_is_a_pellet_whatever_the_tutorials_walls_are_drawn_with(wall):
    imported = read(drawn("XXXXXX/X+..+X/X.XX.X/X+..+X/XXXXXX".replace("X", wall), " "))
    assert (imported.format, len(imported.draft.pellets)) == ("pacmancode", 10)


def test_the_tutorials_top_and_bottom_edges_lie_inside_its_blank_rows():
    imported = read(drawn("XXXXX/XXXXX/XXXXX/XXnXX/X+++X/XXnXX/XXXXX/XXXXX", " "))
    assert portals(imported) == [((2, 3), (2, 5))]


def test_a_path_that_bends_without_a_node_is_left_out():
    imported = read(drawn("XXXXXXX/X+.+..X/XXXXX.X/XXXXX+X/XXXXXXX", " "))
    assert imported.draft.pellets == {(1, 1), (2, 1), (3, 1)}
    assert "maze.txt:2:9: left out 4 pellets" in notes(imported)


def test_paths_that_cross_without_a_node_do_not_lead_to_each_other():
    imported = read(drawn("XXXXXXX/XXX+XXX/X+...+X/XXX+XXX/XXXXXXX", " "))
    assert imported.draft.pellets == {(col, 2) for col in range(1, 6)}


def test_a_crossing_of_two_kept_paths_becomes_a_bridge():
    imported = read(drawn("XXXXXXX/XXX+.+X/XXX.X.X/X+...+X/XXX+XXX/XXXXXXX", " "))
    assert imported.draft.floor.is_bridge((3, 3))
    assert "made 1 bridge" in notes(imported)


def test_only_one_old_dialect_has_a_pellet_under_the_player():
    c, d = read(drawn(OLD_C, " ")), read(drawn(OLD_D, " "))
    for imported in (c, d):
        assert imported.format == "pacmancode-old"
        assert imported.draft.pacman_start == ((3, 3),)
        assert imported.draft.power_pellets == {(1, 1), (4, 1)}
        assert portals(imported) == [((0, 3), (6, 3))]
    assert c.draft.pellets - d.draft.pellets == {(3, 3)}


def test_in_the_second_old_dialect_p_is_the_player_in_the_maze_and_power_in_the_pellets():
    imported = read(drawn("1-P-F-1", " "), drawn(".P-p--.", " "))
    draft = imported.draft
    assert (draft.pacman_start, draft.power_pellets, draft.pellets) == (((2, 0),), {(1, 0)}, {(3, 0)})
    assert portals(imported) == [((0, 0), (6, 0))]
    assert board_of(draft.level()).fruit_spot.position == (3, 0)


def test_our_own_maze_keeps_its_numbers():
    draft = read("# mine\n40 - 7\n | . |\n + - 3\n", "p p p\n").draft
    assert draft.layout().nodes == {40: (0, 0), 7: (2, 0), 41: (0, 2), 3: (2, 2)}


def test_a_number_used_twice_is_refused():
    assert "node 7 is used twice" in refusal("4 - 7\n| . |\n7 - 3\n", "p p p\n")


def test_our_own_maze_gets_portals_only_at_dead_ends_that_face_each_other():
    assert portals(read(drawn(RING), drawn(RING_PELLETS))) == []
    assert portals(read(drawn(".+-+./.|.|./++.++"), ".ppp.")) == [((0, 2), (4, 2))]


def test_a_pellet_off_the_paths_is_reported_in_its_own_file():
    imported = read(drawn(RING), drawn("pp.../..p.."))
    assert imported.draft.pellets == {(0, 0), (1, 0)}
    assert "pellets.txt:2:3: left out 1 pellet " in notes(imported)


def test_berkeley():
    draft = read(drawn(BERKELEY)).draft
    assert draft.pellets == {(2, 1), (3, 1), (5, 2), (1, 3), (2, 3)}
    assert (draft.power_pellets, draft.pacman_start, draft.ghost_starts) == ({(4, 1)}, ((1, 1),), {"blinky": (3, 3)})


def test_berkeleys_first_row_sets_the_width_and_its_edges_do_not_wrap():
    imported = read(drawn("%%%%%/.P?....%/%%%%%"), format_name="berkeley")
    assert imported.draft.pellets == {(0, 1), (3, 1), (4, 1)}
    assert portals(imported) == []
    assert "first row sets the width" in notes(imported)
    assert "read '?' as floor" in notes(imported)


@pytest.mark.parametrize("wall", "%#")
@pytest.mark.parametrize("format_name", [None, "berkeley"])
def test_in_a_capture_layout_the_first_agent_plays_against_the_other_team(wall, format_name):
    draft = read(drawn("%%%%%%%/%3...4%/%1...2%/%%%%%%%".replace("%", wall)), format_name=format_name).draft
    assert (draft.pacman_start, set(draft.ghost_starts.values())) == (((1, 2),), {(5, 1), (5, 2)})


def test_numbered_agents_are_ghosts_where_there_is_a_player():
    assert len(read(drawn("%%%%%%%/%P..12%/%%%%%%%")).draft.ghost_starts) == 2


def test_agent_0_is_pacman_and_the_others_are_ghosts():
    draft = read(drawn("%%%%%%%%/%1.2..0%/%%%%%%%%")).draft
    assert (draft.pacman_start, set(draft.ghost_starts.values())) == (((6, 1),), {(1, 1), (3, 1)})


def test_plus_signs_in_the_corners_do_not_make_a_drawing_of_nodes():
    imported = read(drawn("XXXXXXXXX/X+.....+X/X.XX.XX.X/X.......X/X.XX.XX.X/X+.....+X/XXXXXXXXX"))
    assert (imported.format, len(imported.draft.pellets), len(imported.draft.power_pellets)) == ("grid", 23, 4)


def test_our_own_maze_keeps_its_bridge():
    assert read(drawn("..+-+/..|.|/+-=-+/|.|../+-+.."), drawn("..ppp")).draft.floor.is_bridge((2, 2))


@pytest.mark.parametrize(("maze_indent", "pellet_indent"), [("    ", "    "), ("    ", ""), ("", "\t")])
def test_our_own_files_may_be_indented(maze_indent, pellet_indent):
    pasted = read(indent(drawn(RING), maze_indent), indent(drawn(RING_PELLETS), pellet_indent))
    assert summary(pasted) == summary(read(drawn(RING), drawn(RING_PELLETS)))


def test_pelita():
    imported = read(drawn(PELITA))
    assert (imported.format, imported.draft.pacman_start) == ("pelita", ((1, 2),))
    assert set(imported.draft.ghost_starts.values()) == {(5, 1), (5, 2)}
    assert "maze.txt:2:2: left out 1 more player" in notes(imported)


def test_open_edges_wrap_even_from_a_short_row():
    imported = read(drawn("##.##/.P\x20/##.##"))
    assert portals(imported) == [((0, 1), (4, 1)), ((2, 0), (2, 2))]
    assert imported.draft.pellets == {(0, 1), (2, 0), (2, 2)}


def test_an_empty_line_inside_an_ascii_maze_is_a_row_of_floor():
    imported = read(drawn("#####/#P#.#//#####"))
    assert (imported.draft.pellets, portals(imported)) == ({(3, 1)}, [((0, 2), (4, 2))])


def test_marked_portals_join_parts_that_walls_keep_apart():
    imported = read(drawn("########/#P1#.2##/####.###/#2.#1###/########"), legend="teleport=12")
    assert portals(imported) == [((2, 1), (4, 3)), ((5, 1), (1, 3))]
    assert len(imported.draft.pellets) == 3


def test_portals_of_one_symbol_pair_by_row():
    imported = read(drawn("#####/t.P.t/#.#.#/t...t/#####"))
    assert portals(imported) == [((0, 1), (4, 1)), ((0, 3), (4, 3))]
    assert {mouth.way for portal in imported.draft.portals for mouth in portal} == {Direction.LEFT, Direction.RIGHT}


def test_a_portal_without_a_partner_is_reported():
    assert "maze.txt:2:4: left out this portal" in notes(read(drawn("#####/#P.T#/#####"), legend="portal=T"))


SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank lines after": lambda text: f"{text}\n\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", "   \n").encode(),
    "title": lambda text: f"My first maze\n{text}".encode(),
    "comment": lambda text: f"# My first maze\n{text}".encode(),
    "size": lambda text: f"7 {text.count(chr(10))}\n{text}".encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("text", [drawn(TUTORIAL, " "), drawn(OLD_D, " "), *map(drawn, (BERKELEY, PELITA, ASCII))])
def test_however_a_file_was_saved_it_gives_the_same_level(text, spelling):
    assert summary(read(decode(SPELLINGS[spelling](text), "maze.txt").content)) == summary(read(text))


@pytest.mark.parametrize("gap", [" ", "\t", ",", ";"])
@pytest.mark.parametrize("rows", [TUTORIAL, OLD_C, BERKELEY, ASCII])
def test_cells_may_be_set_apart_or_not(rows, gap):
    assert summary(read(drawn(rows, gap))) == summary(read(drawn(rows)))


@pytest.mark.parametrize("nothing", ".0 ")
@pytest.mark.parametrize("gap", ["", " ", "\t", ","])
@pytest.mark.parametrize("head", ["", "5 3\n", "#########\n# A ring\n#########\n"])
def test_our_own_format_in_every_spelling(nothing, gap, head):
    maze, pellets = (head + drawn(rows.replace(".", nothing), gap) for rows in (RING, RING_PELLETS))
    assert summary(read(maze, pellets)) == summary(read(drawn(RING), drawn(RING_PELLETS)))


def test_a_legend_overrides_the_table_and_can_name_the_wall():
    draft = read(drawn("XXXXX/XG*.X/XXXXX"), legend="walls=X,pacman=G,pellet=*,floor=.").draft
    assert (draft.pacman_start, draft.pellets, draft.ghosts) == (((1, 1),), {(2, 1)}, ())


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("ghosts=cm,ghost=y", dict.fromkeys("cmy", "ghost")),
        ("ghost=c,m", dict.fromkeys("cm", "ghost")),
        ("Power-Pellets=X player=@; door==", {"X": "power", "@": "player", "=": "door"}),
        ("floor=,,wall= ", {",": "floor", " ": "wall"}),
    ],
)
def test_legends(text, legend):
    assert legend_for("maze.txt", parse_legend(text), "cmyX@=, #") == legend


@pytest.mark.parametrize(
    ("text", "message"),
    [("powr=X", "did you mean power"), ("power", "names no symbol"), ("power=X,wall=X", "both power and wall")],
)
def test_wrong_legends(text, message):
    with pytest.raises(ValueError, match=message):
        parse_legend(text)


@pytest.mark.parametrize(
    ("maze", "pellets", "message"),
    [
        ("", None, "is empty"),
        ("Dear diary,\n# today - nothing + more\n", None, "not a maze"),
        ("# Notes\n## First part\n## Second part\nSome words.\n", None, "not a maze"),
        (drawn("XXXX/XnnX/XXXX", " "), None, "has no pellets"),
        (drawn("%%%%%%/%P %.%/%%%%%%"), None, "no pellets that Pac-Man can reach"),
        (drawn(RING), None, "--pellets"),
        (drawn("+---+/|..?|/+---+"), "ppp", "maze.txt:2:4: '?' is not a symbol of nodes"),
        (drawn(RING), drawn(RING), "pellets.txt:1:1: there are no pellets"),
        (drawn("pppp/p..p/pppp", " "), None, "is a pellet file"),
        (drawn(BERKELEY), "ppp", "leave out --pellets"),
        ("%" * 257 + "\n%P.%\n", None, "maze.txt:1:257: this row is too long"),
        ("#P.#\n" + "#..#\n" * 256, None, "maze.txt:257:1: there are too many rows"),
    ],
)
def test_what_cannot_be_a_level_is_refused(maze, pellets, message):
    assert message in refusal(maze, pellets)

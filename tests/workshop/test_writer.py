"""Writing a draft and loading it again loses nothing."""

import ast
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacman_nodes import LevelError, load_level
from pacman_nodes.files.problems import InputError
from pacman_nodes.maze.geometry import DIRECTIONS, step
from pacman_nodes.maze.nodes import GHOSTS
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.new_levels import starter
from pacman_nodes.workshop.writer import checked_name, class_text, free_name, write_level

quick = settings(derandomize=True, database=None, deadline=None, max_examples=40)
generated = st.builds(generate, st.integers(), st.integers(18, 34), st.integers(18, 34))


@st.composite
def scribbled(draw):
    """A random walk: rooms, dead ends, pinned numbers, a portal that faces any way, and no home."""
    side = 9
    tiles = [(4, 4), (5, 4)]
    for way in draw(st.lists(st.sampled_from(DIRECTIONS), max_size=60)):
        if all(0 <= part < side for part in step(tiles[-1], way)):
            tiles.append(step(tiles[-1], way))
    tiles = sorted(set(tiles))
    some_tile = st.sampled_from(tiles)
    start = draw(some_tile)
    ghosts = draw(st.dictionaries(st.sampled_from(GHOSTS), some_tile))
    pinned = draw(st.lists(st.tuples(some_tile, st.integers(1, 999)), unique_by=(lambda p: p[0], lambda p: p[1])))
    free_sides = [Mouth(tile, way) for tile in tiles for way in DIRECTIONS if step(tile, way) not in tiles]
    one, other = draw(st.tuples(*[st.sampled_from(free_sides)] * 2))
    pellets = draw(st.sets(some_tile, min_size=1))
    power = draw(st.sets(st.sampled_from(sorted(pellets))))
    return Draft(
        side,
        side,
        Floor.of_tiles(tiles, {start, one.tile, other.tile, *ghosts.values(), *dict(pinned)}),
        numbers=dict(pinned),
        pellets=pellets - power,
        power_pellets=power,
        portals=[(one, other)] if one.tile != other.tile else [],
        pacman_start=(start,),
        ghost_starts=ghosts,
    )


def next_node(draft, tile, way):
    tile = step(tile, way)
    return tile if draft.floor[tile] == "+" else next_node(draft, tile, way)


def exits_in(draft):
    nodes = [tile for tile, symbol in draft.floor.items() if symbol == "+"]
    sides = [(tile, way) for tile in nodes for way in DIRECTIONS if step(tile, way) in draft.floor]
    portals = {one: other.tile for portal in draft.portals for one, other in (portal, portal[::-1])}
    return {side: next_node(draft, *side) for side in sides} | portals


def exits_of(level):
    return {(node.position, way): to.position for node in level.node_dict.values() for way, to in node.exits.items()}


@quick
@given(generated | scribbled())
def test_a_written_level_has_the_drafts_graph_and_pellets(draft):
    with TemporaryDirectory() as folder:
        loaded = load_level(write_level(draft, "level", Path(folder))[0])
        level, ghost_exits = loaded(), exits_of(loaded("blinky"))
    assert exits_of(level) == exits_in(draft)
    assert level.pellets - level.power_pellets == draft.pellets
    assert level.power_pellets == draft.power_pellets
    assert {level.node_dict[number].position: number for number in draft.numbers.values()} == draft.numbers
    assert {name: level.node_dict[node].position for name, node in (level.ghost_starts or {}).items()} == (
        draft.ghost_starts
    )
    ghost_edges = {(start, end) for (start, _), end in ghost_exits.items()}
    for start, end in draft.ghost_one_way:
        assert (start, end) in ghost_edges
        assert (end, start) not in ghost_edges


@quick
@given(st.text() | st.text(st.sampled_from("\"'\\\n{}x")))
def test_any_description_stays_a_comment(description):
    draft = starter()
    draft.description = description
    text = class_text(draft, "level")
    assert ast.dump(ast.parse(text)) == ast.dump(ast.parse(class_text(starter(), "level")))
    assert description in text or not description.isprintable()


@pytest.mark.parametrize("draft", [starter(), generate(7)], ids=["starter", "generated"])
def test_players_see_no_introduction_until_the_maker_takes_up_the_hint(draft, tmp_path):
    script = write_level(draft, "mine", tmp_path)[0]
    assert load_level(script).__doc__ is None
    script.write_text(script.read_text().replace('# """', '"""'))
    assert load_level(script).__doc__ == "Eat every pellet, and mind the ghosts."


@quick
@given(st.text(st.characters(categories=("L", "N", "M", "Pc", "Pd")), min_size=1, max_size=4))
def test_a_name_is_refused_or_gives_a_class(name):
    try:
        name = checked_name(name)
    except InputError:
        return
    assert ast.parse(class_text(starter(), name)).body[-1].name.endswith("Nodes")


def test_an_unsound_draft_is_not_written(tmp_path):
    draft = starter()
    draft.pellets.add((0, 0))
    with pytest.raises(LevelError, match="off the paths"):
        write_level(draft, "level", tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_free_name_avoids_each_of_a_levels_files(tmp_path):
    (tmp_path / "maze.py").touch()
    (tmp_path / "maze_2_pellets.txt").touch()
    assert free_name("maze", tmp_path) == "maze_3"


def test_a_read_only_file_is_refused_by_its_name_even_with_force(tmp_path):
    paths = write_level(generate(1), "mine", tmp_path)
    before = [path.read_bytes() for path in paths]
    paths[1].chmod(0o444)
    with pytest.raises(OSError, match=r"read-only.*mine_maze\.txt"):
        write_level(generate(2), "mine", tmp_path, force=True)
    assert [path.read_bytes() for path in paths] == before


def test_a_level_whose_writing_was_killed_is_not_in_the_way(tmp_path):
    program = """
import os, pathlib, sys
from pacman_nodes.workshop.new_levels import starter
from pacman_nodes.workshop.writer import write_level
replace = pathlib.Path.replace
pathlib.Path.replace = lambda source, target: (replace(source, target), os._exit(9))
write_level(starter(), "mine", pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path], timeout=120).returncode == 9
    paths = write_level(generate(1), "mine", tmp_path)
    assert sorted(tmp_path.iterdir()) == sorted(paths)

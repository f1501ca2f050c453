"""What makes a generated maze an arcade board, checked on its tiles rather than on the generator's own model."""

import os
import subprocess
import sys
from itertools import combinations

import pytest

from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.geometry import DIRECTIONS, Box, manhattan, step
from pacman_nodes.maze.graph import reachable
from pacman_nodes.workshop.generator import generate

SIZES = [
    *((side, side) for side in range(18, 28)),
    *((20, 33), (35, 20), (27, 31), (29, 32), (30, 29), (41, 44), (256, 19), (19, 256), (64, 63)),
    *[(28, 31)] * 6,
]


@pytest.fixture(scope="module", params=list(enumerate(SIZES)), ids=str)
def draft(request):
    seed, size = request.param
    draft = generate(seed, *size)
    assert (draft.width, draft.height) == size
    return draft


def beside(tile, tiles):
    return [step(tile, way) for way in DIRECTIONS if step(tile, way) in tiles]


def groups(tiles):
    left = set(tiles)
    while left:
        group = [left.pop()]
        for tile in group:
            touching = beside(tile, left)
            left.difference_update(touching)
            group += touching
        yield group


def walls(draft):
    return set(Box(0, 0, draft.width - 1, draft.height - 1).tiles()) - draft.floor.keys()


def islands(draft):
    inside = Box(1, 1, draft.width - 2, draft.height - 2)
    return [group for group in groups(walls(draft)) if all(map(inside.holds, group))]


def test_the_maze_fills_its_grid(draft):
    assert Box.around(draft.floor) == Box(0, 1, draft.width - 1, draft.height - 2)
    assert [len(line.split()) for line in draft.maze_text().splitlines()] == [draft.width] * draft.height


def test_it_is_mirrored(draft):
    for tiles in (set(draft.floor), draft.pellets, draft.power_pellets):
        assert {(draft.width - 1 - col, row) for col, row in tiles} == tiles


def test_corridors_are_one_tile_wide_and_walls_two_thick(draft):
    floor = draft.floor
    for col, row in floor:
        assert not all(tile in floor for tile in Box(col, row, col + 1, row + 1).tiles())
    for col, row in walls(draft):
        blocks = (Box(left, top, left + 1, top + 1) for left, top in Box(col - 1, row - 1, col, row).tiles())
        assert any(floor.keys().isdisjoint(block.tiles()) for block in blocks)


def test_only_portal_mouths_are_dead_ends(draft):
    mouths = {mouth.tile for portal in draft.portals for mouth in portal}
    assert mouths
    assert {tile for tile in draft.floor if len(beside(tile, draft.floor)) < 2} == mouths


def test_no_corridor_runs_far_without_an_exit(draft):
    between_junctions = [tile for tile in draft.floor if len(beside(tile, draft.floor)) == 2]
    assert max(map(len, groups(between_junctions))) < 20


def test_wall_pieces_are_varied_and_none_is_a_blob(draft):
    pieces = [(len(piece), Box.around(piece)) for piece in islands(draft)]
    assert any(area < box.width * box.height for area, box in pieces)
    assert max(area for area, _ in pieces) <= 60


def test_a_bare_ring_hugs_the_home_and_pacman_starts_below_it(draft):
    board = board_of(draft.level())
    block = board.home.block
    ring = set(block.grown(1).tiles()) - set(block.tiles())
    assert ring <= draft.floor.keys()
    assert ring.isdisjoint(draft.pellets | draft.power_pellets)
    col, row = board.start.position
    assert col == board.home.entrance[0] == (draft.width - 1) / 2
    assert row > block.bottom + 1


def test_one_way_edges_shut_no_ghost_out_of_anywhere(draft):
    board = board_of(draft.level())  # this fails if a ghost could not get back
    assert draft.ghost_one_way
    for ghost in board.ghosts.values():
        assert set(reachable(ghost.roaming, [ghost.door])) >= board.layout.nodes.keys()


def test_power_pellets_are_well_spread(draft):
    power = draft.power_pellets
    assert len(power) >= max(4, len(draft.floor) // 200)
    assert min(manhattan(*pair) for pair in combinations(power, 2)) >= 6
    assert max(min(manhattan(tile, other) for other in power) for tile in draft.pellets) <= 30


def test_seeds_give_really_different_mazes():
    floors = [set(generate(seed).floor) for seed in (*range(-5, 6), 2**64, 2**64 + 1, 10**5000)]
    assert max(len(one & other) / len(one | other) for one, other in combinations(floors, 2)) < 0.85


def test_a_seed_gives_the_same_maze_in_another_process():
    code = (
        "from pacman_nodes.workshop.generator import generate\n"
        "draft = generate(-7, 45, 40)\n"
        "print(draft.pellet_text(), draft.attributes(), draft.title, draft.wall_color)"
    )
    one, other = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in "12"
    )
    assert one == other


@pytest.mark.parametrize("size", [(17, 31), (28, 17), (257, 31), (28, 257), (-28, 31)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(ValueError, match="from 18 to 256"):
        generate(0, *size)

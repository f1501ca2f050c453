"""`arcade` against the 1980 game's figures for each level, measured by playing."""

from collections import namedtuple

import pytest
from arena import ATTACK, FREIGHT, LEFT, RIGHT, SCATTER, pace, play, run, sandbox, ticks_until, wait_for

from pacman_nodes.events import FruitAppeared, FruitEaten, PowerPelletEaten
from pacman_nodes.rules.rulebook import open_rulebook

Row = namedtuple(
    "Row",
    "level fruit points pacman pacman_fright ghost tunnel ghost_fright"
    " left_1 elroy_1 left_2 elroy_2 fright inky clyde idle",
)
TABLE = [
    Row(1, "cherry", 100, 80, 90, 75, 40, 50, 20, 80, 10, 85, 6, 30, 60, 4),
    Row(2, "strawberry", 300, 90, 95, 85, 45, 55, 30, 90, 15, 95, 5, 0, 50, 4),
    Row(3, "orange", 500, 90, 95, 85, 45, 55, 40, 90, 20, 95, 4, 0, 0, 4),
    Row(4, "orange", 500, 90, 95, 85, 45, 55, 40, 90, 20, 95, 3, 0, 0, 4),
    Row(5, "apple", 700, 100, 100, 95, 50, 60, 40, 100, 20, 105, 2, 0, 0, 3),
    Row(6, "apple", 700, 100, 100, 95, 50, 60, 50, 100, 25, 105, 5, 0, 0, 3),
    Row(7, "melon", 1000, 100, 100, 95, 50, 60, 50, 100, 25, 105, 2, 0, 0, 3),
    Row(8, "melon", 1000, 100, 100, 95, 50, 60, 50, 100, 25, 105, 2, 0, 0, 3),
    Row(9, "galaxian", 2000, 100, 100, 95, 50, 60, 60, 100, 30, 105, 1, 0, 0, 3),
    Row(10, "galaxian", 2000, 100, 100, 95, 50, 60, 60, 100, 30, 105, 5, 0, 0, 3),
    Row(11, "bell", 3000, 100, 100, 95, 50, 60, 60, 100, 30, 105, 2, 0, 0, 3),
    Row(12, "bell", 3000, 100, 100, 95, 50, 60, 80, 100, 40, 105, 1, 0, 0, 3),
    Row(13, "key", 5000, 100, 100, 95, 50, 60, 80, 100, 40, 105, 1, 0, 0, 3),
    Row(14, "key", 5000, 100, 100, 95, 50, 60, 80, 100, 40, 105, 3, 0, 0, 3),
    Row(15, "key", 5000, 100, 100, 95, 50, 60, 100, 100, 50, 105, 1, 0, 0, 3),
    Row(16, "key", 5000, 100, 100, 95, 50, 60, 100, 100, 50, 105, 1, 0, 0, 3),
    Row(17, "key", 5000, 100, None, 95, 50, None, 100, 100, 50, 105, 0, 0, 0, 3),
    Row(18, "key", 5000, 100, 100, 95, 50, 60, 100, 100, 50, 105, 1, 0, 0, 3),
    Row(19, "key", 5000, 100, None, 95, 50, None, 120, 100, 60, 105, 0, 0, 0, 3),
    Row(20, "key", 5000, 100, None, 95, 50, None, 120, 100, 60, 105, 0, 0, 0, 3),
    Row(21, "key", 5000, 90, None, 95, 50, None, 120, 100, 60, 105, 0, 0, 0, 3),
]
TABLE.append(TABLE[-1]._replace(level=300))
FLASHES = [5, 5, 5, 5, 5, 5, 5, 5, 3, 5, 5, 3, 3, 5, 3, 3, 0, 3, 0, 0, 0]
every_level = pytest.mark.parametrize("row", TABLE, ids=lambda row: str(row.level))


def arcade(row, stage=None):
    return play(stage or sandbox(), "arcade", start_level=row.level)


def top_pace(game, actor, ticks, direction=None):
    return max(pace(game, actor, direction) for _ in range(ticks))


def blinkys_pace_outside_the_tunnel(game):
    """On a copy in which Pac-Man turns back, so that he eats no more."""
    game = game.copy()
    blinky = game.ghosts["blinky"]
    ticks_until(game, lambda: blinky.position[1] < 6, LEFT)
    return top_pace(game, blinky, 3, LEFT)


@every_level
def test_speeds(row):
    game = arcade(row)
    blinky = game.ghosts["blinky"]
    assert (pace(game, game.pacman, RIGHT), pace(game, blinky)) == (row.pacman, row.ghost)
    assert pace(game, game.ghosts["pinky"]) == 40
    ticks_until(game, lambda: blinky.position[1] == 8)
    assert pace(game, blinky) == row.tunnel


@every_level
def test_fright(row):
    game = arcade(row)
    blinky = game.ghosts["blinky"]
    wait_for(game, PowerPelletEaten, LEFT)
    twin = game.copy()
    assert ticks_until(twin, lambda: twin.ghosts["blinky"].mode is not FREIGHT) == row.fright * 60
    heading = blinky.direction
    ticks_until(game, lambda: blinky.direction is heading.opposite, limit=14)  # even with no fright at all
    assert top_pace(game, game.pacman, 5) == (row.pacman_fright or row.pacman)
    assert top_pace(game, blinky, 3) == (row.ghost_fright or row.ghost)


def test_flashes():
    assert [open_rulebook("arcade").for_level(level).fright.flashes for level in range(1, 22)] == FLASHES


@every_level
def test_fruit_and_elroy(row):
    game = arcade(row)
    assert wait_for(game, FruitAppeared, RIGHT).kind == row.fruit
    assert (244 - game.pellets_left, 540 <= game.fruit.ticks_left <= 600) == (70, True)
    assert wait_for(game, FruitEaten).points == row.points
    twin = game.copy()
    wait_for(twin, FruitAppeared)
    assert 244 - twin.pellets_left == 170
    stages = {row.left_1 + 1: row.ghost, row.left_1: row.elroy_1, row.left_2 + 1: row.elroy_1, row.left_2: row.elroy_2}
    for left, speed in stages.items():
        ticks_until(game, lambda left=left: game.pellets_left == left)
        assert blinkys_pace_outside_the_tunnel(game) == speed


def is_leaving(ghost):
    return ghost.next_node.number in (-1, -2) or not ghost.at_home


@every_level
def test_dot_counters(row):
    game = arcade(row)
    for name, pellets in (("pinky", 0), ("inky", row.inky), ("clyde", row.inky + row.clyde)):
        ticks_until(game, lambda name=name: is_leaving(game.ghosts[name]), RIGHT)
        assert pellets <= 244 - game.pellets_left <= pellets + 2  # he first ends his bounce


@pytest.mark.parametrize(("level", "name"), [(1, "inky"), (2, "clyde")])
def test_idling_frees_the_first_who_waits(level, name):
    game = arcade(TABLE[level - 1])
    assert 0 <= ticks_until(game, lambda: is_leaving(game.ghosts[name])) - TABLE[level - 1].idle * 60 <= 16


def test_the_idle_time_of_each_level():
    counters = [open_rulebook("arcade").for_level(row.level).release.dot_counters for row in TABLE]
    assert [counter.idle_seconds for counter in counters] == [row.idle for row in TABLE]


@pytest.mark.parametrize(
    ("levels", "spells"),
    [
        ([1], [420, 1200, 420, 1200, 300, 1200, 300]),
        ([2, 3, 4], [420, 1200, 420, 1200, 300, 61994, 1]),
        (range(5, 22), [300, 1200, 300, 1200, 300, 62234, 1]),
    ],
)
def test_the_schedule(levels, spells):
    assert len({open_rulebook("arcade").for_level(level).modes for level in levels}) == 1
    game = arcade(TABLE[levels[0] - 1], sandbox(ghosts=("blinky",)))
    blinky = game.ghosts["blinky"]
    for index, length in enumerate(spells):
        mode = (SCATTER, ATTACK)[index % 2]
        assert ticks_until(game, lambda mode=mode: blinky.mode is not mode) == length
    assert not run(game, 3000)

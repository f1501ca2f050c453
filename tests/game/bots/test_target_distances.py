from math import inf

import pytest
from arena import RIGHT, level, row

from pacman_nodes import At, Gate, Goal
from pacman_nodes.game.bots import level_map
from pacman_nodes.game.bots.level_map import LevelMap, TargetDistances
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.solver.routes import Router, Visit

DOOR = [(3, 4)]


class Corridor:
    """The target is at its right end, 34 tiles from the left one, with a door on the last four."""

    def __init__(self, door):
        stage = level(row(0, 4, 30, 34), [(9, 0)], pacman_start=2, door=door, goal=Goal(exit=4))
        self.level = LevelMap(board_of(stage), speed=10)
        self.router = Router(self.level.reach)
        self.targets = self.level.reach.places_at([(34, 0)])

    def visit(self, col, state=0, timers=()):
        return Visit(self.level.places.at[col, 0][0], 0, state, timers, RIGHT)

    def distances(self):
        return TargetDistances(self.level, self.router, self.targets)


def test_the_way_goes_by_a_key_until_he_has_it():
    corridor = Corridor(Gate(DOOR, keys=[1]))
    distances = corridor.distances()
    assert distances.tiles_from(corridor.visit(10)) == 10 + 34
    assert distances.tiles_from(corridor.visit(10, state=1)) == 24


def test_the_way_goes_by_a_timed_switch_unless_its_timer_runs():
    corridor = Corridor(Gate(DOOR, switches=[1], seconds=5))
    distances = corridor.distances()
    assert distances.tiles_from(corridor.visit(10, timers=(0,))) == 10 + 34
    assert distances.tiles_from(corridor.visit(10, timers=(40,))) == 24


@pytest.mark.parametrize("precaution", ["held_shut", "avoid"])
def test_it_keeps_to_the_routers_precautions(precaution):
    corridor = Corridor(Gate(DOOR, open_when=lambda game: True))
    assert corridor.distances().tiles_from(corridor.visit(10)) == 24
    setattr(corridor.router, precaution, {"held_shut": 1, "avoid": {corridor.visit(20).place}}[precaution])
    assert corridor.distances().tiles_from(corridor.visit(10)) == inf


def test_a_search_that_is_cut_short_still_leads_to_the_quickest_route(monkeypatch):
    monkeypatch.setattr(level_map, "_MOST_STEPS", -25)
    corridor = Corridor(Gate(DOOR, keys=[1]))
    distances, start = corridor.distances(), corridor.visit(10)
    assert 0 < distances.tiles_from(start) < 44
    assert corridor.router.route([start], corridor.targets, distances.tiles_from)[-1].time == 44


def test_they_spare_a_route_most_of_its_search():
    corridor = Corridor(Gate(DOOR, keys=[1, At(7, 0), At(20, 0), At(25, 0)]))

    def search(estimate):
        before = corridor.level.reach.steps
        route = corridor.router.route([corridor.visit(15)], corridor.targets, estimate)
        return route[-1].time, corridor.level.reach.steps - before

    (blind_time, blind_steps), (time, steps) = search(None), search(corridor.distances().tiles_from)
    assert time == blind_time == 15 + 34
    assert steps == time + 1 < blind_steps / 3

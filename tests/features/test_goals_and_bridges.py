"""Goals, a level's own rules, and bridges in play."""

import pytest
from arena import DIFFICULTIES, DOWN, LEFT, RIGHT, UP, level, only, play, row, run, ticks_until, wait_for
from helpers import draw_level, started

from pacman_nodes import At, Game, Ghost, Goal, LevelNodes, Rules
from pacman_nodes.events import GameOver, GhostEaten, LevelCleared, PacmanDied, PelletEaten, PlayStarted

CROSSING = """
    . . . . 1 - - - 5
    . . . . | . . . |
    . . . . | . . . |
    2 - - - = - - - 3
    . . . . | . . . .
    . . . . | . . . .
    . . . . 4 . . . .
"""


def corridor(pellets=((12, 0),), power=(), **attributes):
    return level(row(0, 4, 12), pellets, power, pacman_start=2, **attributes)


def ticks_to_clear(game, direction=None):
    began = game.tick
    wait_for(game, LevelCleared, direction)
    return game.tick - began


def test_an_exit_needs_no_pellets():
    assert ticks_to_clear(play(corridor(goal=Goal(exit=At(1, 0))))) == 24
    assert ticks_to_clear(play(corridor((), goal=Goal(exit=(1, 2))))) == 16


def test_the_last_pellet_does_not_clear_a_level_with_another_goal():
    game = play(corridor([(3, 0)], goal=Goal(exit=3)))
    assert only(LevelCleared, run(game, 100)) == []
    assert game.pellets_left == 0


def test_all_that_is_given_must_hold():
    game = play(corridor([(1, 0)], goal=Goal(pellets=True, exit=At(2, 0))))
    assert only(LevelCleared, run(game, 32)) == []
    assert ticks_to_clear(game, RIGHT) == 16


def test_he_may_wait_on_the_exit():
    assert ticks_to_clear(play(corridor(goal=Goal(exit=1, survive=2)))) == 120


def test_the_score_counts_from_the_start_of_the_level():
    game = play(corridor([(3, 0), (2, 0), (1, 0)], goal=Goal(score=20)), laps={"speed_up_percent": 0})
    assert ticks_to_clear(game) == 16
    wait_for(game, PlayStarted)
    assert (ticks_to_clear(game), game.score) == (16, 40)


def test_eating_ghosts():
    game = play(corridor(power=[(3, 0)], ghost_starts={"blinky": 1}, goal=Goal(ghosts=1)), pauses={"ghost_eaten": 1})
    events = run(game, 40)
    assert [type(event) for event in only(GhostEaten | LevelCleared, events)] == [GhostEaten, LevelCleared]


def test_surviving_starts_again_after_a_death():
    game = play(corridor(ghost_starts={"blinky": 3}, goal=Goal(survive=3)))
    assert only(LevelCleared, run(game, 600)) == []
    assert game.over


def test_the_time_limit_costs_a_life_and_starts_again():
    game = play(corridor(goal=Goal(within=2)), pacman={"shield": 9})
    assert run(game, 120) == [PacmanDied(None, (0, 0))]
    wait_for(game, PlayStarted)
    assert (only(PacmanDied, run(game, 119)), game.lives) == ([], 2)
    assert wait_for(game, GameOver) == GameOver(0)


def test_a_goal_that_is_met_on_the_last_tick_counts():
    game = play(corridor(goal=Goal(survive=2, within=2)))
    assert run(game, 120) == [LevelCleared(1)]


def test_own_rules_lie_over_the_difficulty_and_under_the_players_and_end_with_the_level():
    own = corridor([(3, 0)], rules=Rules(lives=7, points={"pellet": 25}, pacman={"speed": 40}))
    game = started(Game(levels=[own, corridor([(3, 0)])], rules={"points": {"pellet": 1}}))
    assert (game.lives, game.pacman.speed, wait_for(game, PelletEaten).points) == (7, 3.75, 1)
    wait_for(game, PlayStarted)
    assert (game.lives, game.pacman.speed) == (7, 7.5)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_own_rules_may_adjust_what_some_difficulties_lack(difficulty):
    rules = Rules(fruit={"cherry": {"points": 5}}, elroy={"speed_1": 90}, lives=4)
    assert Game(levels=[corridor(rules=rules)], difficulty=difficulty).lives == 4


def test_a_subclass_adds_to_the_rules_of_its_base():
    base = corridor(rules=Rules(lives=7, pacman={"speed": 40}))
    game = started(Game(levels=[corridor(base=base, more=Rules(lives=2))]))
    assert (game.lives, game.pacman.speed) == (2, 3.75)


def test_nobody_turns_on_a_bridge_and_its_pellet_lies_on_top():
    game = play(level(CROSSING, [(4, 3), (0, 3)], pacman_start=4))
    run(game, 48, LEFT)
    assert (game.pacman.position, game.score) == ((4, 0), 0)
    ticks_until(game, lambda: game.pacman.position == (8, 0), RIGHT)
    ticks_until(game, lambda: game.pacman.position == (8, 3), DOWN)
    game.step(LEFT)
    assert run(game, 50, UP) == [PelletEaten((4, 3), 10)]
    assert game.pacman.position[1] == 3


class Linked(LevelNodes):
    def adjust_ghost_nodes(self):
        super().adjust_ghost_nodes()
        self.link(2, 3)


@pytest.mark.parametrize(
    ("maze", "base"), [(CROSSING, LevelNodes), (CROSSING.replace("2 - - - = - - -", "2 . . . | . . ."), Linked)]
)
def test_nobody_collides_between_the_decks(maze, base):
    game = play(
        level(maze, [(8, 0)], base=base, pacman_start=4, sue=Ghost(start=2)), pacman={"speed": 60}, ghosts={"speed": 80}
    )
    events = run(game, 32)
    assert game.pacman.position == game.ghosts["sue"].position == (4, 3)
    assert only(PacmanDied, events + run(game, 20)) == []


def test_a_ghosts_passage_over_his_corridor_leaves_him_its_pellet():
    maze = CROSSING.replace("2 - - - = - - -", "2 . . . | . . .")
    assert ticks_to_clear(play(level(maze, [(4, 3)], base=Linked, pacman_start=4, sue=Ghost(start=2)))) == 24


def test_without_a_pellet_file_his_paths_are_filled():
    class Filled(Linked):
        def create_node_list(self, dump=None):
            super().create_node_list(dump)
            self.pellets.remove((8, 2))
            self.power_pellets.add((8, 3))

    maze = CROSSING.replace("2 - - - = - - -", "2 . . . | . . .")
    stage = draw_level(maze, None, Filled, pacman_start=At(4, 5), sue=Ghost(start=2), goal=Goal(pellets=True, exit=5))
    game = Game(levels=[stage])
    assert game.pellets == {(4, 6), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (5, 0), (6, 0), (7, 0), (8, 1)}
    assert (game.power_pellets, game.pacman.position, game.pacman.direction) == ({(8, 3)}, (4, 5), UP)

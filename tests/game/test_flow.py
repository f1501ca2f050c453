"""Lives, levels, score, power-ups, and what must not outlast them."""

import pytest
from arena import (
    ALWAYS_ATTACK,
    FREIGHT,
    LEFT,
    RIGHT,
    SCATTER,
    UP,
    builtin,
    level,
    only,
    pace,
    play,
    row,
    run,
    sandbox,
    ticks_until,
    wait_for,
)
from helpers import draw_level, run_until, started

from pacman_nodes import Game, load_level
from pacman_nodes.events import (
    ExtraLife,
    FruitAppeared,
    FruitEaten,
    GameOver,
    GameWon,
    GhostEaten,
    LevelCleared,
    LevelStarted,
    PacmanDied,
    PelletEaten,
    PlayStarted,
)
from pacman_nodes.game.game import world_of
from pacman_nodes.game.world import Component, Entity

SPRINT = level(row(0, 3), [(0, 0)], pacman_start=2)
DOOM = level(row(0, 6, 8), [(5, 0), (8, 0)], pacman_start=2, ghost_starts={"blinky": 1})


def fruit(affects, percent, **changes):
    effect = {"affects": affects, "speed_percent": percent, "seconds": 5}
    return {"cherry": {"looks": "cherry", "points": 50, "at_percent": [30], "seconds": 10, "effect": effect} | changes}


def test_a_game_opens_with_ready():
    game = Game(levels=builtin(1))
    assert (game.lives, game.score, game.pellets_left, game.playing, game.over) == (3, 0, 244, False, False)
    assert run(game, 179, RIGHT) == [LevelStarted(1)]
    assert game.pacman.position == (13.5, 23)
    assert game.step(RIGHT) == [PlayStarted()]
    game.step()
    assert game.pacman.position == (13.625, 23)


def test_a_pellet_under_the_start_is_eaten_at_once():
    game = play(level(row(0, 3), [(0, 0), (3, 0)], pacman_start=2))
    assert (game.score, game.pellets) == (10, {(0, 0)})


def test_lost_lives_stay_lost_and_eaten_pellets_eaten_until_the_game_is_over():
    game = play(DOOM)
    events = run(game, 500)
    life = [PacmanDied, PlayStarted]
    assert [type(event) for event in events] == [PelletEaten, *life, *life, PacmanDied, GameOver]
    assert (events[-1], game.lives, game.over, game.pellets) == (GameOver(10), 0, True, {(8, 0)})
    tick = game.tick
    assert (game.step(LEFT), game.tick) == ([], tick)


def test_a_death_pauses_and_puts_everyone_back():
    game = play(DOOM, pauses={"death": 2, "ready": 1})
    pacman, blinky = game.pacman, game.ghosts["blinky"]
    wait_for(game, PacmanDied)
    assert ticks_until(game, lambda: game.playing) == 180
    assert (pacman.position, blinky.position) == ((6, 0), (0, 0))


def test_the_extra_life_comes_once():
    game = play(sandbox(), points={"pellet": 400})
    events = run(game, 600, RIGHT)
    assert only(ExtraLife, events) == [ExtraLife(4)]
    assert events.index(ExtraLife(4)) == 25
    assert game.score > 20_000


def test_clearing_the_last_level_wins_and_the_levels_come_round_faster():
    game = play([SPRINT, level(row(0, 5), [(0, 0)], pacman_start=2)], laps={"most": 2})
    events = [event for event in run(game, 72) if not isinstance(event, PelletEaten | PlayStarted)]
    assert events == [LevelCleared(1), LevelStarted(2), LevelCleared(2), GameWon(1), LevelStarted(3)]
    paces = []
    for _ in range(5):
        paces.append(pace(game, game.pacman))
        wait_for(game, PlayStarted)
    assert paces == [86.4, 86.4, 92.8, 92.8, 92.8]


def test_the_last_pellet_wins_against_a_ghost_on_the_same_tick():
    game = play(level(row(0, 4), [(2, 0)], pacman_start=2, ghost_starts={"blinky": 1}), ghosts={"speed": 60})
    assert run(game, 16) == [PelletEaten((2, 0), 10), LevelCleared(1)]


@pytest.mark.parametrize(("ending", "last_pellet"), [(PacmanDied, (40, 0)), (LevelCleared, (14, 0))])
def test_fright_power_ups_and_the_chain_end_with_a_death_or_a_new_level(ending, last_pellet):
    stage = level(
        row(0, 3, 6, 30, 40),
        [last_pellet],
        [(1, 0)],
        pacman_start=1,
        fruit_spot=2,
        ghost_starts={"blinky": 3, "pinky": 5},
    )
    rules = {"ghosts": {"stay_put": 60, "rest": 0.5}, "fright": {"seconds": 60}, "fruit": fruit("pacman", 110)}
    game = play([stage, stage], **rules)
    wait_for(game, GhostEaten)
    wait_for(game, ending, LEFT if ending is PacmanDied else None)
    assert game.ghosts["pinky"].mode is FREIGHT
    wait_for(game, PlayStarted)
    assert (game.fright_ticks_left, game.boost_ticks_left, game.fruit) == (0, 0, None)
    assert game.ghosts["pinky"].mode is SCATTER
    assert pace(game, game.pacman) == 80
    if ending is LevelCleared:
        assert wait_for(game, GhostEaten).points == 200


def test_fruit_appears_by_pellets_eaten_and_goes_after_its_time():
    game = play(sandbox(), fruit=fruit("pacman", 130, at_percent=[10]))
    assert wait_for(game, FruitAppeared, RIGHT) == FruitAppeared("cherry", (100, 0))
    assert (244 - game.pellets_left, game.fruit.ticks_left) == (25, 600)
    ticks = ticks_until(game, lambda: game.pacman.position[0] < 10, LEFT)
    assert ticks + ticks_until(game, lambda: game.fruit is None) == 600


def test_a_fruit_whose_turn_comes_early_waits_for_the_spot():
    game = play(sandbox(), fruit=fruit("pacman", 100, at_percent=[30, 31]))
    wait_for(game, FruitEaten, RIGHT)
    eaten_at, pellets = game.tick, game.pellets_left
    wait_for(game, FruitAppeared, RIGHT)
    assert game.pellets_left < pellets
    assert game.tick - eaten_at == 120


def test_a_single_level_comes_round_without_the_pause_for_a_win():
    game = play(SPRINT, pauses={"win": 4})
    wait_for(game, LevelCleared)
    assert game.step() == [GameWon(1), LevelStarted(2)]


def test_a_cherry_speeds_up_pacman_alone_for_a_while():
    game = play(sandbox(), fruit=fruit("pacman", 130), ghosts={"tunnel_speed": 300})
    assert wait_for(game, FruitEaten, RIGHT).points == 50
    assert (game.boost_ticks_left, game.slow_ticks_left) == (300, 0)
    assert (pace(game, game.pacman), pace(game, game.ghosts["blinky"])) == (104, 72)
    ticks_until(game, lambda: not game.boost_ticks_left)
    assert pace(game, game.pacman) == 80


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_built_in_power_ups(difficulty):
    game = started(Game(levels=[sandbox()], difficulty=difficulty, rules={"ghosts": {"tunnel_speed": 300}}))
    assert wait_for(game, FruitEaten, RIGHT) == FruitEaten("cherry", (100, 0), 50)
    assert game.boost_ticks_left
    assert wait_for(game, FruitAppeared).kind == "blue_cherry"
    usual = game.ghosts["blinky"].speed
    wait_for(game, FruitEaten, LEFT)
    assert game.ghosts["blinky"].speed == pytest.approx(usual * 0.6)
    assert ticks_until(game, lambda: game.ghosts["blinky"].speed == usual) == 360


@pytest.mark.parametrize(("difficulty", "ticks"), [("easy", 120), ("medium", 120), ("hard", 1), ("arcade", 1)])
def test_the_shield_lasts_two_seconds_of_each_life(difficulty, ticks):
    stage = level(row(0, 3), [(0, 0)], pacman_start=2, pacman_direction=UP, ghost_starts={"pinky": 2})
    rules = {"ghosts": {"speed": 1}, "modes": ALWAYS_ATTACK}
    game = Game(levels=[stage], difficulty=difficulty, rules=rules)
    for lives in (3, 2):
        wait_for(game, PlayStarted)
        assert ticks_until(game, lambda lives=lives: game.lives < lives) == ticks


def test_newcomers_arrive_between_ticks_and_all_wake_before_any_starts():
    calls = []

    class Probe(Component):
        def awake(self, entity, world):
            calls.append(f"awake {entity.name}")

        def start(self, entity, world):
            calls.append(f"start {entity.name}")

    game = play(SPRINT)
    world = world_of(game)
    for name in "ab":
        world.manager.add(Entity.of(name, world.pacman.body, Probe()))
    assert "a" not in world.manager.entities
    game.step()
    assert calls == ["awake a", "awake b", "start a", "start b"]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"levels": 1}, TypeError, "square brackets"),
        ({"levels": load_level(1)}, TypeError, "square brackets"),
        ({"levels": []}, ValueError, "at least one"),
        ({"start_level": 0}, ValueError, "counts from 1"),
        ({"seed": "7"}, TypeError, "whole number"),
        ({"difficulty": "brutal"}, ValueError, "easy, medium, hard, arcade"),
    ],
)
def test_wrong_arguments_say_what_is_right(arguments, error, words):
    with pytest.raises(error, match=words):
        Game(**arguments)


def test_a_step_with_something_else_than_a_direction_changes_nothing():
    game = Game(levels=[SPRINT])
    with pytest.raises(TypeError, match="Direction or None"):
        game.step("left")
    assert game.tick == 0


def test_a_fruit_that_has_waited_needs_no_further_pellet():
    level = draw_level("+ - - + - - - - - + +", ". p p . . . . . . . p", pacman_start=1, fruit_spot=3)
    cherry = {"at_percent": [30, 60], "seconds": 1}
    game = started(
        Game(levels=[level], rules={"pacman": {"speed": 50}, "fruit": {"cherry": cherry, "blue_cherry": None}})
    )
    events = run_until(game, lambda game: game.pellets_left == 1)
    events += [event for _ in range(300) for event in game.step(LEFT)]
    assert len(only(FruitAppeared, events)) == 2

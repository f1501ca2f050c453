"""Ghosts of a level's own, and ghosts whom a player steers."""

import pickle
import subprocess
import sys
from itertools import groupby

import pytest
from arena import (
    ALWAYS_ATTACK,
    DIFFICULTIES,
    DOWN,
    FLEE,
    FREIGHT,
    LEFT,
    RIGHT,
    UP,
    level,
    only,
    play,
    row,
    run,
    snapshot,
    ticks_until,
    wait_for,
)
from helpers import dedent, started

from pacman_nodes import At, Game, Gate, Ghost, LevelError, Mode, load_level
from pacman_nodes.events import GhostEaten, ModeChanged, PacmanDied

# Pac-Man has the top row to himself.
YARD = """
    20 - - - 21 - - - 22
    . . . . . . . . .
    1 - - - 2 - - - 3
    | . . . | . . . |
    4 - - - 5 - - - 6
    | . . . | . . . |
    7 - - - 8 - - - 9
"""


def yard(**attributes):
    return level(YARD, [(8, 0)], [(0, 0)], pacman_start=21, pacman_direction=UP, **attributes)


def classic(**attributes):
    return type("Mine", (load_level(1),), attributes)


def nodes_passed(game, ticks, **orders):
    visits = []
    for _ in range(ticks):
        game.step(**orders)
        visits.append(game.ghosts["sue"].node.number)
    return [number for number, _ in groupby(visits)]


def test_he_has_nodes_of_his_own_and_plays_beside_the_others():
    def adjust_ghost_nodes(self):
        if self.entity == "sue":
            self.link(At(12, 1), At(15, 1))

    game = Game(levels=[classic(sue=Ghost(), ghosts=("inky",), adjust_ghost_nodes=adjust_ghost_nodes)])
    assert {name: RIGHT in ghost.node_dict[At(12, 1)].exits for name, ghost in game.ghosts.items()} == {
        "inky": False,
        "sue": True,
    }


def test_a_record_with_a_classic_name_changes_that_ghost_and_none_drops_it():
    stage = classic(pinky=Ghost(speed=125), sue=Ghost(like="pinky"))
    game = play(stage, modes=ALWAYS_ATTACK, pacman={"shield": 60})
    ticks_until(game, lambda: not any(ghost.at_home for ghost in game.ghosts.values()))
    pinky, sue = game.ghosts["pinky"], game.ghosts["sue"]
    assert pinky.target == sue.target != game.ghosts["clyde"].target
    assert (pinky.speed, sue.speed) == (8.4375, 6.75)
    dropped = type("Plain", (stage,), {"sue": None, "pinky": None})
    assert list(Game(levels=[dropped]).ghosts) == ["blinky", "pinky", "inky", "clyde"]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_home_holds_sixteen_who_leave_in_turn(difficulty):
    names = [f"ghost{number}" for number in range(16)]
    stage = classic(ghosts=(), **{name: Ghost() for name in names})
    game = started(Game(levels=[stage], difficulty=difficulty, rules={"pacman": {"shield": 999}}))
    assert len({ghost.position for ghost in game.ghosts.values()}) == 8
    out = {}
    for _ in range(35 * 60):
        game.step()
        out |= {name: game.tick for name, ghost in game.ghosts.items() if not ghost.at_home and name not in out}
    assert list(out) == names
    assert len(set(out.values())) == 16


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_patrol_keeps_to_his_round_in_scatter_and_attack(difficulty):
    game = play(yard(sue=Ghost(patrol=[1, 3, 6, 4])), difficulty, modes={"cycle": [0.7, 0.7]})
    assert nodes_passed(game, 600)[:13] == [1, 2, 3, 6, 5, 4] * 2 + [1]
    assert game.ghosts["sue"].target in {(0, 2), (8, 2), (8, 4), (0, 4)}


def test_an_own_ghost_waits_where_the_home_has_most_room():
    game = Game(levels=[classic(ghosts=("pinky", "inky"), sue=Ghost())])
    assert [ghost.position[0] for ghost in game.ghosts.values()] == [13.5, 11.5, 15.5]


def test_a_patrol_turns_round_goes_round_a_gate_and_resumes_after_a_fright():
    game = play(yard(sue=Ghost(patrol=[1, 2]), door=Gate([(1, 2)], cycle=(1.7, 99), open=True)), fright={"seconds": 1})
    assert nodes_passed(game, 300)[:9] == [1, 2, 1, 2, 5, 4, 1, 4, 5]
    wait_for(game, ModeChanged, LEFT)
    assert game.ghosts["sue"].mode is FREIGHT
    run(game, 300)
    assert set(nodes_passed(game, 600)) == {1, 4, 5, 2}


def sleeper(power=()):
    return level(row(0, 6, 16, 30), [(30, 0)], power, pacman_start=3, sue=Ghost(start=2, wakes_within=3))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_sleeper_is_harmless_until_a_moment_after_he_is_woken(difficulty):
    game = play(sleeper(), difficulty)
    sue = game.ghosts["sue"]
    ticks_until(game, lambda: game.pacman.position[0] <= 9)
    assert only(PacmanDied, run(game, 44)) == []
    assert (sue.asleep, sue.position) == (True, (6, 0))
    assert game.pacman.position[0] < 6
    assert game.step() == [ModeChanged("sue", Mode.ATTACK)]
    wait_for(game, PacmanDied)
    run(game, 5)
    assert sue.asleep


def test_a_sleeper_sleeps_on_while_pacman_keeps_away():
    game = play(sleeper(), pacman={"speed": 1})
    run(game, 2000)
    assert (game.ghosts["sue"].asleep, game.ghosts["sue"].position) == (True, (6, 0))


def test_a_sleeper_can_be_eaten_and_revives_awake():
    game = play(sleeper([(15, 0)]))
    sue = game.ghosts["sue"]
    wait_for(game, GhostEaten)
    assert (sue.mode, sue.asleep) == (FLEE, False)
    wait_for(game, PacmanDied)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_function_aims_him_in_attack(difficulty):
    stage = yard(sue=Ghost(start=1, aim=lambda game, ghost: (8, game.lives + 3)))
    game = play(stage, difficulty, modes={"cycle": [0.2]}, ghosts={"error_percent": 0})
    assert game.ghosts["sue"].target != (8, 6)
    run(game, 20)
    assert game.ghosts["sue"].target == (8, game.lives + 3)
    assert 9 in nodes_passed(game, 200)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_function_steers_him_at_every_junction(difficulty):
    seen = []

    def last_way(game, ghost):
        seen.append((ghost.node.number, ghost.position, ghost.ways))
        return ghost.ways[-1]

    game = play(yard(sue=Ghost(start=1, steer=last_way)), difficulty)
    assert nodes_passed(game, 200)[:6] == [1, 2, 3, 6, 9, 8]
    assert seen[:3] == [(1, (0, 2), (DOWN, RIGHT)), (2, (4, 2), (DOWN, RIGHT)), (6, (8, 4), (LEFT, DOWN))]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_player_steers_a_ghost(difficulty):
    game = play(yard(sue=Ghost(start=2)), difficulty, ghosts={"speed": 72})
    assert nodes_passed(game, 40, ghosts={"sue": DOWN, "clyde": None}) == [2, 5, 8]
    twin = game.copy()
    assert game.ghosts["sue"].ways == (UP,)
    assert nodes_passed(game, 25, ghosts={"sue": DOWN}) == nodes_passed(twin, 25)


def test_wrong_orders_are_refused():
    with pytest.raises(ValueError, match="no ghost 'blinkey'"):
        Game().step(ghosts={"blinkey": UP})
    with pytest.raises(TypeError, match="'up'"):
        Game().step(ghosts={"blinky": "up"})


def write_level(folder, *lines):
    (folder / "maze.txt").write_text(dedent(YARD))
    head = [
        "from pacman_nodes import *",
        "class Mine(LevelNodes):",
        "    maze_file = 'maze.txt'",
        "    pacman_start = 21",
    ]
    (folder / "mine.py").write_text("\n".join([*head, *(f"    {line}" for line in lines)]))
    return folder / "mine.py"


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (
            ["def f(game, ghost):", "    return 1 / 0", "sue = Ghost(start=1, steer=f)"],
            6,
            "sue: steer: ZeroDivisionError",
        ),
        (["def f(game, ghost):", "    return 'up'", "sue = Ghost(start=1, steer=f)"], 5, "one of ghost.ways"),
        (["sue = Ghost(start=1,", "    aim=lambda game, ghost: None)"], 6, "return a position (col, row), not None"),
        (["sue = Ghost(start=1, aim=lambda game, ghost: (float('nan'), 0))"], 5, "return a position"),
        (["door = Gate([(1, 2)], open_when=lambda game: game.points)"], 5, "AttributeError"),
        (["def f(game):", "    game.score > 5", "door = Gate([(1, 2)], open_when=f)"], 5, "return True or False"),
        (["door = Gate([(1, 2)], open_when=lambda game: game.step())"], 5, "must not step the game"),
    ],
)
def test_a_function_that_fails_is_reported_at_its_own_line(tmp_path, lines, line, words):
    game = play(write_level(tmp_path, *lines), modes=ALWAYS_ATTACK)
    with pytest.raises(LevelError) as error:
        run(game, 5)
    (problem,) = error.value.problems
    assert (problem.file.endswith("mine.py"), problem.line) == (True, line)
    assert words in problem.message


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_game_with_features_repeats_copies_and_pickles(difficulty):
    stage = classic(
        lock=Gate([(1, 2)], keys=[43]),
        flip=Gate([(5, 14)], switches=[42, 45], seconds=2),
        clock=Gate([(31, 35)], cycle=(1, 2)),
        rich=Gate([(2, 5)], open_when=lambda game: game.score % 100 < 50),
        sue=Ghost(aim=lambda game, ghost: game.pacman.next_node.position),
        guard=Ghost(patrol=[1, 10]),
        dozy=Ghost(start=42, wakes_within=5),
        lefty=Ghost(steer=lambda game, ghost: ghost.ways[game.tick % len(ghost.ways)]),
    )
    game, again = (play(stage, difficulty, seed=3, lives=50) for _ in range(2))
    for tick in range(1500):
        if tick % 250 == 0:
            twins = [again, game.copy(), pickle.loads(pickle.dumps(game))]
        direction = (LEFT, UP, RIGHT, DOWN)[tick // 45 % 4]
        assert [twin.step(direction) for twin in twins] == [game.step(direction)] * 3
        assert [(snapshot(twin), twin.gates) for twin in twins] == [(snapshot(game), game.gates)] * 3


def test_a_game_with_a_lambda_unpickles_in_another_process(tmp_path):
    game = play(write_level(tmp_path, "door = Gate([(1, 2)], open_when=lambda game: game.tick > 5)"))
    script = (
        "import pickle, sys; game = pickle.load(sys.stdin.buffer); [game.step() for _ in range(9)]; print(game.gates)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(game)).strip() == b"{'door': True}"
    )

"""What `check` says of gates and goals, and that the good bot clears what it passes."""

import pytest
from arena import level, row

from pacman_nodes import At, Gate, Ghost, Goal
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.notes.traps import trap_notes
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.playtest.runner import Trial

CORRIDOR = row(0, 4, 30, 34)  # he starts on node 2, and the door is between 3 and 4
DOOR = [(3, 4)]
FORK = """
    1 - - 2 - - 3 - - 4
    . . . | . . . . . .
    . . . 5 . . . . . .
"""
BRIDGE = """
    . . 1 - 2
    . . | . |
    3 - = - 4
    . . | . .
    . . 5 . .
"""


def corridor(pellets=((34, 0),), power=(), **features):
    return level(CORRIDOR, pellets, power, pacman_start=2, **features)


def verdict(stage):
    board, problems = build_level(stage)
    return [problem.message for problem in problems] or [f"note: {note.message}" for note in trap_notes(board)]


def play(stage, difficulty="medium", seed=0):
    return Trial(LevelSequence([stage]), open_rulebook(difficulty), seed).play(BOTS["good"](seed))


SOUND = {
    "key": corridor(door=Gate(DOOR, keys=[1, At(9, 0)])),
    "key between tiles": corridor(door=Gate(DOOR, keys=[(1, 2)]), goal=Goal(exit=(3, 4))),
    "switch at a wall": corridor(door=Gate(DOOR, switches=[1])),
    "switch on the way": corridor(door=Gate(DOOR, switches=[At(9, 0)])),
    "timed switch": corridor(door=Gate(DOOR, switches=[1], seconds=4.2)),
    "timed switch that shuts": corridor(door=Gate(DOOR, switches=[At(29, 0)], seconds=3, open=True)),
    "cycle": corridor(door=Gate(DOOR, cycle=(9, 0.2))),
    "pellets left": corridor([(0, 0), (34, 0)], door=Gate(DOOR, pellets_left=1), goal=Goal(exit=4)),
    "function": corridor(door=Gate(DOOR, open_when=lambda game: game.tick > 900)),
    "gate for ghosts only": corridor(door=Gate(DOOR, keys=[4], stops=["blinky"])),
    "pellets, then the exit": corridor(goal=Goal(pellets=True, exit=1, within=9)),
    "survive, then the exit": corridor(goal=Goal(survive=400, exit=1)),
    "score": corridor([(0, 0), (34, 0)], goal=Goal(score=20)),
    "bridge": level(BRIDGE, [(2, 2), (2, 4)], pacman_start=5),
    "shared switch": level(
        FORK,
        [(0, 0), (9, 0)],
        pacman_start=2,
        west=Gate([(1, 2)], switches=[5], open=True),
        east=Gate([(2, 3)], switches=[5]),
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_level_has_no_note_and_the_bot_clears_it(name):
    assert verdict(SOUND[name]) == []
    outcome = play(SOUND[name])
    assert (outcome.ending, outcome.deaths) == ("cleared", ())


@pytest.mark.parametrize(
    ("features", "words"),
    [
        ({"door": Gate(DOOR, keys=[1, 4])}, "door: Pac-Man can never get to the pellet at (34, 0): this gate stays"),
        ({"door": Gate(DOOR, switches=[4]), "goal": Goal(exit=At(33, 0))}, "the exit at (33, 0): this gate stays shut"),
        ({"door": Gate(DOOR, keys=[At(9, 0)], open=True)}, "without picking up the keys that shut it"),
        ({"door": Gate(DOOR, switches=[1], seconds=1)}, "shuts again after 1 s"),
        ({"door": Gate(DOOR, pellets_left=0)}, "opens at 0 pellets left, but 1 "),
        (
            {"goal": Goal(exit=4, within=1)},
            "goal: 1 s is too short: the shortest way to the exit at (34, 0) is 30 tiles",
        ),
        ({"goal": Goal(score=100_000)}, "points at most, not 100000"),
        ({"goal": Goal(ghosts=2), "sue": Ghost(start=4), "power": [(0, 0)]}, "he can eat 1 at most, not 2"),
    ],
)
def test_a_goal_out_of_reach_is_a_problem_that_says_why(features, words):
    (message,) = verdict(corridor(**features))
    assert words in message
    assert not message.startswith("note")


@pytest.mark.parametrize(
    ("features", "words"),
    [
        (
            {"door": Gate(DOOR, keys=[1], open=True)},
            "once Pac-Man takes the key at (0, 0), he cannot get back to 1 pellet, the first at (34, 0); give him a way"
            " back (the moves into it, in tiles from his start: left 4)",
        ),
        ({"door": Gate(DOOR, switches=[3], seconds=2), "pellets": [(0, 0), (34, 0)]}, "the time of a switch runs out"),
        ({"door": Gate(DOOR, pellets_left=1, open=True), "pellets": [(0, 0), (34, 0)]}, "1 or fewer pellets are left"),
        # With a cherry's boost he could make this.
        ({"door": Gate(DOOR, switches=[1], seconds=3.5)}, "from his start, Pac-Man has no sure way to 1 pellet"),
        # To start on a switch is not to pass it, so he must set out to the left.
        ({"door": Gate(DOOR, switches=[2])}, "once Pac-Man goes right from node 2 to node 3"),
        # He would have to turn round on the very tick on which he reaches the switch.
        ({"door": Gate(DOOR, switches=[At(2, 0)])}, "no sure way"),
    ],
)
def test_a_trap_is_a_note(features, words):
    message = verdict(corridor(**features))[0]
    assert message.startswith("note")
    assert words in message


def test_a_level_that_takes_a_death_is_not_called_impossible():
    gates = {"door": Gate(DOOR, keys=[1]), "cell": Gate([(1, 2)], keys=[1], open=True)}
    walled_in = level(row(0, 4, 30, 34), [(34, 0)], pacman_start=2, **gates)
    assert verdict(walled_in)[0].startswith("note")


def test_the_bot_leaves_a_key_that_shuts_a_gate_until_last():
    stage = corridor([(0, 0), (34, 0)], door=Gate(DOOR, keys=[At(2, 0)], open=True))
    assert play(stage).ending == "cleared"


def test_the_bot_goes_round_a_sleeper():
    ring = "\n".join([row(0, 6, 12), *["| . . . . . . . . . . . |"] * 5, "4 - - - - - - - - - - - 5"])
    stage = level(ring, [(12, 0)], pacman_start=1, dozy=Ghost(start=2, wakes_within=2))
    outcome = play(stage)
    assert (outcome.ending, outcome.deaths) == ("cleared", ())
    assert outcome.ticks >= 24 * 8


def test_the_bot_saves_power_pellets_until_a_ghost_is_near():
    stage = level(row(0, 4, 90), [], [(0, 0)], pacman_start=2, sue=Ghost(start=3), goal=Goal(ghosts=1))
    assert play(stage).ending == "cleared"

"""Programs written for release 1.0.0 keep working. Add to these tests, but never change what they expect."""

from pathlib import Path

import pytest
from helpers import run_until, started

from pacman_nodes import Direction, Game, LevelError, Mode, RulesError, events, load_level

SAMPLES = Path(__file__).parent / "samples"
EVENT_FIELDS = {
    "LevelStarted": ["level_number"],
    "LevelCleared": ["level_number"],
    "PlayStarted": [],
    "PelletEaten": ["position", "points"],
    "PowerPelletEaten": ["position", "points"],
    "ModeChanged": ["ghost", "mode"],
    "GhostEaten": ["ghost", "position", "points"],
    "FruitAppeared": ["kind", "position"],
    "FruitEaten": ["kind", "position", "points"],
    "ExtraLife": ["lives"],
    "PacmanDied": ["ghost", "position"],
    "GameWon": ["laps"],
    "GameOver": ["score"],
}


def test_directions_and_modes():
    assert [(way.name, way.dx, way.dy, way.opposite.name) for way in Direction] == [
        ("UP", 0, -1, "DOWN"),
        ("LEFT", -1, 0, "RIGHT"),
        ("DOWN", 0, 1, "UP"),
        ("RIGHT", 1, 0, "LEFT"),
    ]
    assert [mode.name for mode in Mode] == ["SCATTER", "ATTACK", "FREIGHT", "FLEE"]


@pytest.mark.parametrize(("name", "fields"), EVENT_FIELDS.items())
def test_events(name, fields):
    kind = getattr(events, name)
    event = kind(*fields)
    assert isinstance(event, events.Event)
    assert kind.__match_args__[: len(fields)] == tuple(fields)
    assert [getattr(event, field) for field in fields] == fields
    with pytest.raises(AttributeError):
        setattr(event, fields[0] if fields else "anything", 0)


def test_every_argument_of_a_game():
    levels = [load_level(2), 1, SAMPLES / "every_hook.py", str(SAMPLES / "every_hook.py")]
    game = Game(levels=levels, difficulty="hard", rules=SAMPLES / "house_rules.yaml", seed=7, start_level=3)
    assert (game.lives, game.level_number, len(game.power_pellets)) == (5, 3, 5)
    assert Game(levels=None, rules={"lives": 2, "from_level": {2: {"fright": {"seconds": 1}}}}).lives == 2


def test_every_member_of_a_game():
    game = Game()
    assert (game.tick, game.score, game.lives, game.level_number) == (0, 0, 3, 1)
    assert (game.playing, game.over, game.fruit) == (False, False, None)
    assert (type(game.pellets), len(game.pellets), game.pellets_left) == (frozenset, 240, 244)
    assert game.power_pellets == {(1, 3), (26, 3), (1, 23), (26, 23)}
    assert game.step() == [events.LevelStarted(1)]
    started(game)
    assert (game.fright_ticks_left, game.shield_ticks_left, game.boost_ticks_left, game.slow_ticks_left) == (
        0,
        120,
        0,
        0,
    )
    twin = game.copy()
    eaten = run_until(game, lambda game: game.score, Direction.LEFT)
    assert (eaten[-1], twin.score) == (events.PelletEaten((12, 23), 10), 0)
    assert [event for _ in range(game.tick - twin.tick) for event in twin.step(direction=Direction.LEFT)] == eaten


def test_the_fruit():
    game = Game(rules={"fruit": {"cherry": {"at_percent": [0]}}})
    run_until(game, lambda game: game.fruit)
    assert (game.fruit.kind, game.fruit.position) == ("cherry", (13.5, 17))
    assert 0 < game.fruit.ticks_left <= 600


def test_every_member_of_an_actor():
    game = started(Game())
    pacman, inky = game.pacman, game.ghosts["inky"]
    assert list(game.ghosts) == ["blinky", "pinky", "inky", "clyde"]
    assert (pacman.name, pacman.position, pacman.direction, pacman.speed) == ("pacman", (13.5, 23), Direction.LEFT, 7.5)
    assert (pacman.node.number, pacman.next_node.number, pacman.in_portal) == (45, 43, False)
    assert (inky.mode, inky.at_home, inky.target) == (Mode.SCATTER, True, (27, 31))
    mouth = pacman.node_dict[31]
    assert (mouth.number, mouth.position, mouth.portal, mouth.hidden) == (31, (0, 14), pacman.node_dict[35], set())
    assert mouth.exits == mouth.portals | mouth.neighbors
    assert list(mouth.exits) == [Direction.LEFT, Direction.RIGHT]
    assert inky.node_dict[-1].hidden == {Direction.DOWN}
    game.step(Direction.LEFT)
    assert pacman.position == (13.375, 23)


def test_errors_have_their_places(tmp_path):
    (tmp_path / "bad.py").write_text("x = 1\ny = (\n")
    (tmp_path / "bad.yaml").write_text("# mine\nlives: many\n")
    with pytest.raises(LevelError) as level:
        load_level(tmp_path / "bad.py")
    with pytest.raises(RulesError) as rules:
        Game(rules=tmp_path / "bad.yaml")
    for error, file, column in ((level.value, "bad.py", 5), (rules.value, "bad.yaml", 8)):
        (problem,) = error.problems
        assert isinstance(error, ValueError)
        assert (Path(problem.file).name, problem.line, problem.column) == (file, 2, column)
        assert problem.message in str(error)

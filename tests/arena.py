"""Small mazes for the engine's tests, and ways to watch a game on them."""

from functools import cache

from helpers import dedent, draw_level, started

from pacman_nodes import Direction, Game, LevelNodes, Mode
from pacman_nodes.files.records import laid_over
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.maze.geometry import manhattan

UP, LEFT, DOWN, RIGHT = Direction
SCATTER, ATTACK, FREIGHT, FLEE = Mode
DIFFICULTIES = ("easy", "medium", "hard", "arcade")
GHOSTS = ("blinky", "pinky", "inky", "clyde")
ALWAYS_ATTACK = {"cycle": [0]}
NO_PAUSES = dict.fromkeys(("first_ready", "ready", "ghost_eaten", "death", "level_clear", "win"), 0)
_BARE = {
    "pauses": NO_PAUSES,
    "pacman": {"shield": 0},
    "ghosts": {"stay_put": 0},
    "release": {"waits": dict.fromkeys(GHOSTS, 0)},
    "fruit": {"cherry": None, "blue_cherry": None},
}


def level(maze, pellets, power=(), base=LevelNodes, **attributes):
    """A level from a drawing with spaced cells. Only the ghosts in `ghost_starts` play, unless there is a home."""
    rows = [row.split() for row in dedent(maze).splitlines()]
    marks = dict.fromkeys(pellets, "p") | dict.fromkeys(power, "P")
    text = "\n".join(" ".join(marks.get((x, y), ".") for x in range(len(rows[0]))) for y in range(len(rows)))
    if "home_entrance" not in attributes:
        attributes.setdefault("ghosts", tuple(attributes.get("ghost_starts", ())))
    return draw_level("\n".join(map(" ".join, rows)), text, base, **attributes)


def row(*cols):
    """A straight corridor with nodes 1, 2, ... on these columns."""
    return " ".join(str(cols.index(col) + 1) if col in cols else "-" for col in range(cols[-1] + 1))


def room(width, height):
    """An open room. The node on (col, row) is number `row * width + col + 1`."""
    return "\n".join(" ".join(str(y * width + x + 1) for x in range(width)) for y in range(height))


@cache
def builtin(*numbers):
    return LevelSequence(numbers or None)


@cache
def sandbox(power=((8, 0),), ghosts=GHOSTS):
    """Pac-Man has a long row to himself, with a power pellet to his left and 243 pellets to his right.

    The ghosts circle their home below, and are slow along the bottom.
    """
    ring = ["11 - - 12 - - 13 - - 14", *["| . . . . . . . . |"] * 5, "15 - - - - - - - - 16"]
    return level(
        "\n".join([row(0, 10, 100, 255), ".", *ring]),
        [(col, 0) for col in range(13, 256)],
        power,
        pacman_start=2,
        pacman_direction=UP,
        fruit_spot=3,
        home_entrance=(12, 13),
        slow_edges=((15, 16),),
        ghosts=ghosts,
    )


def play(levels, difficulty="medium", seed=0, start_level=1, **rules):
    """A game just after READY, with no pauses, waits, shield or power-ups but those in `rules`."""
    levels = levels if isinstance(levels, list | LevelSequence) else [levels]
    rules = laid_over(_BARE, rules)
    return started(Game(levels=levels, difficulty=difficulty, rules=rules, seed=seed, start_level=start_level))


def run(game, ticks, direction=None):
    return [event for _ in range(ticks) for event in game.step(direction)]


def wait_for(game, kind, direction=None, limit=5000):
    """Step until an event of this kind, and return it."""
    for _ in range(limit):
        if found := only(kind, game.step(direction)):
            return found[0]
    raise AssertionError(f"no {kind.__name__} in {limit} ticks")


def ticks_until(game, done, direction=None, limit=70_000):
    for ticks in range(limit):
        if done():
            return ticks
        game.step(direction)
    raise AssertionError(f"still not so after {limit} ticks")


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def pace(game, actor, direction=None):
    """The speed in per cent, by the ground that one tick covers."""
    before = actor.position
    game.step(direction)
    return round(manhattan(before, actor.position) * 60 / 9.375 * 100, 1)


def snapshot(game):
    actors = [(actor.position, actor.direction) for actor in (game.pacman, *game.ghosts.values())]
    modes = [ghost.mode for ghost in game.ghosts.values()]
    return game.tick, game.score, game.lives, game.pellets_left, game.fright_ticks_left, game.fruit, actors, modes


def assert_on_own_graph(actor):
    start, end, place = actor.node, actor.next_node, actor.position
    if actor.in_portal:
        assert end in start.portals.values(), actor
    elif place != start.position:
        assert end in start.neighbors.values(), actor
        assert min(start.position, end.position) <= place <= max(start.position, end.position), actor
        assert place[0] == start.position[0] or place[1] == start.position[1], actor

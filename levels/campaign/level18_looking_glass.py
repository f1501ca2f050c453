from collections.abc import Callable

from pacman_nodes import Game, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


def mirror(flip_col: int, flip_row: int) -> Callable[[Game, object], tuple[float, float]]:
    """Make a function that aims a ghost at Pac-Man's mirror image. A flip is -1, and no flip is 1."""

    def aim(game: Game, ghost: object) -> tuple[float, float]:
        col, row = game.pacman.position
        return 19 + flip_col * (col - 19), 14 + flip_row * (row - 14)

    return aim


class LookingGlassNodes(LevelNodes):
    """Three reflections take gems with you, but you must freeze them to get those on the mirror's edge."""

    title = "Looking Glass"
    theme = Theme("midnight")
    wall_color = "#7f8cff"
    maze = Maze("""
        P - - - b - g - + . . . . . . . . . . . . . . . . . . . . . + - g - c - - - P
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        + - g - + - - - + - g - + . . . . . . . . . . . . . + - g - + - - - + - g - +
        | . . . | . . . | . . . | . . . . . . . . . . . . . | . . . | . . . | . . . |
        g . . . | . . . g . . . | . . . . . . . . . . . . . | . . . g . . . | . . . g
        | . . . | . . . | . . . | . . . . . . . . . . . . . | . . . | . . . | . . . |
        + - - - + - - - + - - - + - g - f - - g - - f - g - + - - - + - - - + - - - +
        . . . . | . . . | . . . . . . . | . . . . . | . . . . . . . | . . . | . . . .
        . . . . g . . . | . . . . . . . | . . . . . | . . . . . . . | . . . g . . . .
        . . . . | . . . | . . . . . . . | . . . . . | . . . . . . . | . . . | . . . .
        . . . . + - - - + - - f - g - - + - - d - - + - - g - f - - + - - - + . . . .
        . . . . . . . . . . . | . . . . | . . . . . | . . . . | . . . . . . . . . . .
        . . . . . . . . . . . | . . . . | . . . . . | . . . . | . . . . . . . . . . .
        . . . . . . . . . . . g . . . . | . . . . . | . . . . g . . . . . . . . . . .
        . . . . . . . . . . . | . . . . | . . . . . | . . . . | . . . . . . . . . . .
        . . . . . . . . . . . | . . . . | . . . . . | . . . . | . . . . . . . . . . .
        . . . . + - - - + - - f - g - - + - - e - - + - - g - f - - + - - - + . . . .
        . . . . | . . . | . . . . . . . | . . . . . | . . . . . . . | . . . | . . . .
        . . . . g . . . | . . . . . . . | . . . . . | . . . . . . . | . . . g . . . .
        . . . . | . . . | . . . . . . . | . . . . . | . . . . . . . | . . . | . . . .
        + - - - + - - - + - - - + - g - f - - g - - f - g - + - - - + - - - + - - - +
        | . . . | . . . | . . . | . . . . . . . . . . . . . | . . . | . . . | . . . |
        g . . . | . . . g . . . | . . . . . . . . . . . . . | . . . g . . . | . . . g
        | . . . | . . . | . . . | . . . . . . . . . . . . . | . . . | . . . | . . . |
        + - g - + - - - + - g - + . . . . . . . . . . . . . + - g - + - - - + - g - +
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        P - - - S - g - + . . . . . . . . . . . . . . . . . . . . . + - g - a - - - P
    """)
    pacman_start = "S"

    gem = Thing("g", looks="gem", touched_by="all", on_touch=[do.Score(100), do.Hide()])
    frost = Thing("f", looks="snowflake", on_touch=[do.Speed(0, seconds=4, who="ghosts"), do.Hide()])
    beside = Ghost(start="a", aim=mirror(-1, 1), nimble=True, speed=150, looks="owl")
    above = Ghost(start="b", aim=mirror(1, -1), nimble=True, speed=150, looks="owl")
    opposite = Ghost(start="c", aim=mirror(-1, -1), nimble=True, speed=150, looks="owl")
    blinky = Ghost(start="d")
    pinky = Ghost(start="e")
    thaw = When(every=8, then=[do.Show("frost"), do.Refill()])
    rules = Rules(brisk=True, lives=5, ghosts={"stay_put": 0}, modes={"cycle": [0]})
    goal = Goal(collect="gem", par=33)

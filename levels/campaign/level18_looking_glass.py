from collections.abc import Callable

from pacman_nodes import At, Game, Ghost, Goal, LevelNodes, Rules, Theme

MIDDLE_COL, MIDDLE_ROW = 20, 15


def mirror(flip_col: int, flip_row: int) -> Callable[[Game, object], tuple[float, float]]:
    """Make a function that aims a ghost at Pac-Man's mirror image. A flip is -1, and no flip is 1."""

    def aim(game: Game, ghost: object) -> tuple[float, float]:
        col, row = game.pacman.position
        return MIDDLE_COL + flip_col * (col - MIDDLE_COL), MIDDLE_ROW + flip_row * (row - MIDDLE_ROW)

    return aim


class LookingGlassNodes(LevelNodes):
    """Three reflections copy every move, so cross the middle only when they look away or turn blue."""

    title = "Looking Glass"
    theme = Theme("midnight")
    maze_file = "level18_looking_glass_maze.txt"
    pellet_file = "level18_looking_glass_pellets.txt"
    wall_color = "#7f8cff"
    pacman_start = At(5, 29)

    beside = Ghost(start=At(35, 29), aim=mirror(-1, 1), nimble=True, speed=150, color="khaki")
    above = Ghost(start=At(5, 1), aim=mirror(1, -1), nimble=True, speed=150, color="khaki")
    opposite = Ghost(start=At(35, 1), aim=mirror(-1, -1), nimble=True, speed=150, color="khaki")
    clyde = Ghost(start=At(20, 8))

    # They set off when he does, and they look away in each SCATTER.
    rules = Rules(ghosts={"stay_put": 0}, modes={"cycle": [0, 12, 7, 12]})
    scatter_targets = {"beside": (40, 30), "above": (0, 0), "opposite": (40, 0)}
    goal = Goal(par=110)

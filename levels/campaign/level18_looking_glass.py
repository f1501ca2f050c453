from collections.abc import Callable
from typing import Any

from pacman_nodes import At, Direction, Game, Ghost, Goal, LevelNodes, Rules

MIDDLE_COL, MIDDLE_ROW = 20, 15


def mirror(flip_col: int, flip_row: int) -> Callable[[Game, Any], Direction]:
    """A function that steers a ghost to Pac-Man's mirror image. A flip is -1, and no flip is 1."""

    def steer(game: Game, ghost: Any) -> Direction:
        col, row = game.pacman.position
        image = MIDDLE_COL + flip_col * (col - MIDDLE_COL), MIDDLE_ROW + flip_row * (row - MIDDLE_ROW)
        x, y = ghost.next_node.position
        ways: tuple[Direction, ...] = ghost.ways
        return min(ways, key=lambda way: game.distance((x + way.dx, y + way.dy), image) or 0)

    return steer


class LookingGlassNodes(LevelNodes):
    """Three reflections copy your moves, so double back to lose them before you cross the middle."""

    title = "Looking Glass"
    maze_file = "level18_looking_glass_maze.txt"
    pellet_file = "level18_looking_glass_pellets.txt"
    wall_color = "#7f8cff"
    pacman_start = At(5, 29)

    beside = Ghost(start=At(35, 29), steer=mirror(-1, 1), speed=110, color="khaki")
    above = Ghost(start=At(5, 1), steer=mirror(1, -1), speed=110, color="khaki")
    opposite = Ghost(start=At(35, 1), steer=mirror(-1, -1), speed=110, color="khaki")
    blinky = Ghost(start=At(20, 12))
    clyde = Ghost(start=At(20, 8))

    rules = Rules(ghosts={"stay_put": 0})  # so that they set off when he does
    goal = Goal(par=110)

from pacman_nodes import At, Ghost, Goal, LevelNodes, Rules, Theme


def bat(col: int, row: int, like: str) -> Ghost:
    return Ghost(start=At(col, row), like=like, color="tan")


class BatCaveNodes(LevelNodes):
    """Gather a crowd of bats behind you, and make every power pellet count."""

    title = "Bat Cave"
    theme = Theme("midnight")
    maze_file = "level17_bat_cave_maze.txt"
    pellet_file = "level17_bat_cave_pellets.txt"
    wall_color = "#b45cf0"
    pacman_start = At(21, 21)
    home_entrance = At(21, 11)
    portals = ((At(1, 11), At(41, 11)),)

    flit = bat(5, 1, "pinky")
    flap = bat(37, 1, "blinky")
    swoop = bat(9, 4, "inky")
    swish = bat(33, 4, "clyde")
    fang = bat(5, 7, "blinky")
    nip = bat(37, 7, "pinky")
    dusk = bat(5, 11, "clyde")
    murk = bat(37, 11, "inky")

    rules = Rules(fright={"seconds": 6}, ghosts={"fright_speed": 35})
    goal = Goal(ghosts=20, par=62)

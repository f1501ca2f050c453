from pacman_nodes import At, Ghost, Goal, LevelNodes, Rules


def bat(col: int, row: int) -> Ghost:
    return Ghost(start=At(col, row), speed=95, color="orchid")


class BatCaveNodes(LevelNodes):
    """Gather a crowd of bats behind you, and make every power pellet count."""

    title = "Bat Cave"
    maze_file = "level17_bat_cave_maze.txt"
    pellet_file = "level17_bat_cave_pellets.txt"
    wall_color = "#b45cf0"
    pacman_start = At(21, 16)
    home_entrance = At(21, 10)
    portals = ((At(1, 10), At(41, 10)),)

    flit = bat(9, 1)
    flap = bat(33, 1)
    swoop = bat(13, 5)
    swish = bat(29, 5)
    fang = bat(5, 14)
    nip = bat(37, 14)
    dusk = bat(13, 20)
    murk = bat(29, 20)

    rules = Rules(fright={"seconds": 6}, ghosts={"fright_speed": 35})
    goal = Goal(ghosts=24, par=60)

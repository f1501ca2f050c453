from pacman_nodes import At, Direction, Gate, Ghost, Goal, LevelNodes, Theme


class JailbreakNodes(LevelNodes):
    """The more you eat, the more cells spring open, and each holds a prisoner."""

    title = "Jailbreak"
    theme = Theme("keep")
    maze_file = "level09_jailbreak_maze.txt"
    pellet_file = "level09_jailbreak_pellets.txt"
    wall_color = "#c99a5b"
    pacman_start = At(17, 30)
    portals = ((At(28, 7), At(28, 12), Direction.DOWN), (At(1, 21), At(33, 21)))
    fruit_spot = At(17, 21)
    ghost_starts = {"clyde": At(5, 18), "inky": At(29, 24), "pinky": At(29, 18), "blinky": At(5, 24)}

    warder = Ghost(start=At(17, 1), color="silver", speed=90)
    clydes_cell = Gate([(At(1, 15), At(5, 15)), (At(13, 18), At(17, 18))], pellets_left=275)
    inkys_cell = Gate([(At(17, 24), At(21, 24)), (At(29, 27), At(33, 27))], pellets_left=230)
    pinkys_cell = Gate([(At(17, 18), At(21, 18)), (At(29, 15), At(33, 15))], pellets_left=180)
    blinkys_cell = Gate([(At(1, 27), At(5, 27)), (At(13, 24), At(17, 24))], pellets_left=130)
    goal = Goal(par=85)

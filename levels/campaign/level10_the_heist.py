from pacman_nodes import At, Direction, Gate, Ghost, Goal, LevelNodes, Theme


class TheHeistNodes(LevelNodes):
    """Rob the crown and get out, but the key at its top lets the hounds loose."""

    title = "The Heist"
    theme = Theme("keep")
    maze_file = "level10_the_heist_maze.txt"
    pellet_file = "level10_the_heist_pellets.txt"
    wall_color = "#f2c230"
    pacman_start = At(22, 21)
    fruit_spot = At(22, 17)
    portals = ((At(6, 3), At(19, 3), Direction.RIGHT), (At(25, 3), At(38, 3), Direction.RIGHT))

    stairs = Gate([(At(15, 13), At(15, 17)), (At(29, 13), At(29, 17))], pellets_left=140)
    vault = Gate([(At(22, 5), At(22, 9))], keys=[At(1, 3), At(43, 3)])
    # The last key opens the kennels, and both portals for a getaway.
    alarm = Gate(
        [(At(5, 21), At(5, 25)), (At(39, 21), At(39, 25)), (At(6, 3), At(19, 3)), (At(25, 3), At(38, 3))],
        keys=[At(22, 1)],
    )

    west_guard = Ghost(patrol=[At(3, 9), At(6, 9), At(18, 17), At(18, 21), At(5, 21)], color="silver")
    east_guard = Ghost(patrol=[At(41, 9), At(38, 9), At(26, 17), At(26, 21), At(39, 21)], color="silver")
    captain = Ghost(start=At(22, 13), wakes_within=2.5, color="white")
    fang = Ghost(start=At(11, 25), color="tomato")
    snap = Ghost(start=At(33, 25), color="tomato", like="pinky")
    growl = Ghost(start=At(22, 29), color="tomato", like="clyde")
    goal = Goal(pellets=True, exit=At(22, 27), par=110)

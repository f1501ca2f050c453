from pacman_nodes import At, Direction, Gate, Ghost, Goal, LevelNodes, Theme


class WaterClockNodes(LevelNodes):
    """The sluices open in turn, so slip through late and leave the ghosts behind."""

    title = "Water Clock"
    theme = Theme("clockworks")
    maze_file = "level12_water_clock_maze.txt"
    pellet_file = "level12_water_clock_pellets.txt"
    wall_color = "#35a8d8"
    pacman_start = At(5, 9)
    portals = ((At(1, 1), At(42, 29), Direction.LEFT),)  # the pump, from the lowest basin to the highest

    # Each basin is open on one side at a time.
    tick = Gate(
        [(At(9, 5), At(12, 5)), (At(9, 17), At(12, 17)), (At(31, 13), At(34, 13)), (At(31, 25), At(34, 25))],
        cycle=(4, 4),
    )
    tock = Gate(
        [(At(20, 9), At(23, 9)), (At(20, 21), At(23, 21)), (At(1, 1), At(42, 29))],
        cycle=(4, 4),
        open=True,
    )

    blinky = Ghost(start=At(16, 13))
    pinky = Ghost(start=At(27, 13))
    inky = Ghost(start=At(27, 21))
    clyde = Ghost(start=At(38, 17))
    goal = Goal(par=78)

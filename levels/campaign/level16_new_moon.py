from pacman_nodes import At, Direction, Gate, Ghost, Goal, LevelNodes, Rules, Theme


class NewMoonNodes(LevelNodes):
    """Eat in the dark until the gates at the moon's two tips open, for the exit lies beyond."""

    title = "New Moon"
    theme = Theme("midnight")
    maze_file = "level16_new_moon_maze.txt"
    pellet_file = "level16_new_moon_pellets.txt"
    wall_color = "#9d8cff"
    pacman_start = At(29, 31)
    home_entrance = At(9, 13)
    portals = ((At(29, 4), At(29, 10), Direction.DOWN), (At(29, 28), At(29, 22), Direction.UP))

    # Some pellets may be left, so that nobody has to hunt for the last of them in the dark.
    tips = Gate([(At(29, 4), At(29, 10)), (At(29, 28), At(29, 22))], pellets_left=40)
    twinkle = Ghost(patrol=[At(26, 13), At(32, 13), At(32, 19), At(26, 19)], speed=70, color="white")
    rules = Rules(pacman={"sight": 7})
    goal = Goal(exit=At(29, 16), par=55)

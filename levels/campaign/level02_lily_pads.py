from pacman_nodes import At, Direction, Goal, LevelNodes, Theme


class LilyPadsNodes(LevelNodes):
    """Hop from pad to pad through the portals, where ghosts are slow."""

    title = "Lily Pads"
    theme = Theme("garden")
    maze_file = "level02_lily_pads_maze.txt"
    pellet_file = "level02_lily_pads_pellets.txt"
    wall_color = "#3ecf8e"
    pacman_start = At(13, 31)
    portals = (
        (At(11, 8), At(17, 8), Direction.RIGHT),
        (At(27, 8), At(33, 8), Direction.RIGHT),
        (At(9, 13), At(9, 19), Direction.DOWN),
        (At(35, 13), At(35, 19), Direction.DOWN),
        (At(19, 25), At(25, 25), Direction.RIGHT),
        (At(1, 8), At(43, 8), Direction.LEFT),
        (At(7, 25), At(37, 25), Direction.LEFT),
    )
    fruit_spot = At(22, 11)
    ghost_starts = {"blinky": At(22, 1), "pinky": At(22, 6)}

    goal = Goal(par=60)

from pacman_nodes import At, Goal, LevelNodes, Theme


class GyroscopeNodes(LevelNodes):
    """Nobody can turn on a bridge, and a ghost on the other deck cannot touch you."""

    title = "Gyroscope"
    theme = Theme("clockworks")
    maze_file = "level11_gyroscope_maze.txt"
    pellet_file = "level11_gyroscope_pellets.txt"
    wall_color = "#1fc2b0"
    pacman_start = At(20, 27)
    home_entrance = At(20, 13)

    goal = Goal(par=65)

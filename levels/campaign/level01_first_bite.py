from pacman_nodes import At, Ghost, Goal, LevelNodes, Theme


class FirstBiteNodes(LevelNodes):
    """Keep away from the ghost, until the big pellet lets you eat him."""

    title = "First Bite"
    theme = Theme("garden")
    maze_file = "level01_first_bite_maze.txt"
    pellet_file = "level01_first_bite_pellets.txt"
    wall_color = "#9be04f"
    pacman_start = At(9, 22)
    fruit_spot = At(9, 18)

    worm = Ghost(start=At(13, 1), color="pink", speed=70)
    goal = Goal(par=15)

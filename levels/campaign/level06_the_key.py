from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Theme


class TheKeyNodes(LevelNodes):
    """Fetch the key, unlock the inner room, and leave by the door in its middle."""

    title = "The Key"
    theme = Theme("keep")
    maze_file = "level06_the_key_maze.txt"
    pellet_file = "level06_the_key_pellets.txt"
    wall_color = "#e8b23a"
    pacman_start = At(4, 10)
    home_entrance = At(24, 7)
    fruit_spot = At(24, 13)
    ghosts = ("blinky", "pinky", "clyde")

    blinky = Ghost(speed=85)
    doors = Gate([(At(10, 4), At(10, 7)), (At(10, 13), At(10, 16))], keys=[At(42, 22)])
    goal = Goal(pellets=True, exit=At(10, 10), par=72)

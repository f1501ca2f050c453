from pacman_nodes import LevelNodes


class Level1Nodes(LevelNodes):
    """The classic board."""

    title = "Classic"
    wall_color = (64, 110, 255)
    maze_file = "maze.txt"
    pellet_file = "pellets.txt"
    portals = ((31, 35),)
    pacman_start = (43, 45)  # midway between two neighbours, or one node
    home_entrance = (23, 25)  # likewise; the home is built below it
    ghost_one_way = ((22, 23), (24, 25), (42, 43), (44, 45))  # (from, to)

from pacman_nodes import LevelNodes


class Level2Nodes(LevelNodes):
    """Two tunnels, and short corridors that give Pac-Man many ways out."""

    title = "Twin Tunnels"
    wall_color = (0, 190, 170)
    maze_file = "level2_maze.txt"
    pellet_file = "level2_pellets.txt"
    portals = ((29, 38), (53, 59))
    pacman_start = (64, 66)
    home_entrance = (32, 34)
    ghost_one_way = ((55, 56), (57, 58))

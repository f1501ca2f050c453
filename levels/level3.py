from pacman_nodes import LevelNodes


class Level3Nodes(LevelNodes):
    """A wide keep with a shaft from top to bottom, and two passages that only ghosts know."""

    title = "Citadel"
    wall_color = (190, 100, 255)
    maze_file = "level3_maze.txt"
    pellet_file = "level3_pellets.txt"
    portals = ((43, 49), (1, 78))
    pacman_start = 55
    home_entrance = 30
    ghost_one_way = ((52, 53), (56, 57))

    def adjust_ghost_nodes(self) -> None:
        super().adjust_ghost_nodes()
        # Pac-Man's dictionary never gets these links, so to him they are wall.
        self.link(6, 33)
        self.link(17, 40)

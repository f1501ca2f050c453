from pacman_nodes import At, Ghost, Goal, LevelNodes, Theme


class MolehillNodes(LevelNodes):
    """The brown mole digs straight through the hedges that you must walk round."""

    title = "Molehill"
    theme = Theme("garden")
    maze_file = "level04_molehill_maze.txt"
    pellet_file = "level04_molehill_pellets.txt"
    wall_color = "#6fae45"
    pacman_start = At(21, 13)
    portals = ((At(1, 21), At(41, 21)),)
    ghost_starts = {"pinky": At(15, 1), "clyde": At(27, 1)}
    scatter_targets = {"mole": At(7, 25)}

    mole = Ghost(start=At(7, 25), color="#b9814f", speed=95)
    goal = Goal(par=56)

    def adjust_ghost_nodes(self) -> None:
        super().adjust_ghost_nodes()
        if self.entity == "mole":  # each ghost has his own nodes, so his tunnels are wall to the others
            # By column, the rows from which a shaft leads down to the next path.
            shafts = {9: (9, 17), 15: (5, 13), 21: (1, 9, 17, 21), 27: (5, 13), 33: (9, 17)}
            for col, rows in shafts.items():
                for row in rows:
                    self.link(At(col, row), At(col, row + 4))

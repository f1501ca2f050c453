from os import PathLike

from pacman_nodes import At, Direction, Ghost, Goal, LevelNodes, Theme


class ButterflyNodes(LevelNodes):
    """A gardener walks round and round each wing, so fall in behind him."""

    title = "Butterfly"
    theme = Theme("garden")
    maze_file = "level05_butterfly_maze.txt"
    pellet_file = "level05_butterfly_pellets.txt"
    wall_color = "#35c46a"
    pacman_start = At(22, 24)
    portals = (
        (At(1, 9), At(43, 9)),
        (At(16, 1), At(13, 31), Direction.LEFT, Direction.DOWN),
        (At(28, 1), At(31, 31), Direction.RIGHT, Direction.DOWN),
    )

    basil = Ghost(patrol=[At(1, 2), At(14, 6), At(18, 16), At(4, 16)], color="white")
    sage = Ghost(patrol=[At(43, 2), At(30, 6), At(26, 16), At(40, 16)], color="white")
    dill = Ghost(patrol=[At(8, 20), At(5, 31), At(18, 28), At(18, 20)], color="violet")
    mint = Ghost(patrol=[At(36, 20), At(39, 31), At(26, 28), At(26, 20)], color="violet")
    blinky = Ghost(start=At(22, 6))  # only he hunts
    goal = Goal(par=72)

    def create_node_list(self, dump: str | PathLike[str] | None = None) -> None:
        super().create_node_list(dump)
        self.unlink(At(22, 13), At(22, 24), one_way=True)  # the body leads only up, and the feelers back down

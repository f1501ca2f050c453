from itertools import pairwise
from os import PathLike

from pacman_nodes import At, Goal, LevelNodes, Theme


class DaisyWheelNodes(LevelNodes):
    """Go round with the arrows, for nobody can turn back on a one-way street."""

    title = "Daisy Wheel"
    theme = Theme("garden")
    maze_file = "level03_daisy_wheel_maze.txt"
    pellet_file = "level03_daisy_wheel_pellets.txt"
    wall_color = "#a8d93c"
    pacman_start = At(16, 22)
    home_entrance = At(16, 14)
    ghosts = ("blinky", "pinky")

    goal = Goal(par=50)

    def create_node_list(self, dump: str | PathLike[str] | None = None) -> None:
        super().create_node_list(dump)
        # The wheel turns clockwise, and each long petal leads back to an earlier turning.
        self.one_way(At(10, 10), At(14, 10), At(18, 10), At(22, 10), At(22, 14), At(22, 18), At(22, 22))
        self.one_way(At(22, 22), At(18, 22), At(16, 22), At(14, 22), At(10, 22), At(10, 18), At(10, 14), At(10, 10))
        self.one_way(At(18, 10), At(18, 1), At(14, 1), At(14, 10))
        self.one_way(At(22, 18), At(31, 18), At(31, 14), At(22, 14))
        self.one_way(At(14, 22), At(14, 31), At(18, 31), At(18, 22))
        self.one_way(At(10, 14), At(1, 14), At(1, 18), At(10, 18))

    def one_way(self, *street: At) -> None:
        for here, ahead in pairwise(street):
            self.unlink(ahead, here, one_way=True)

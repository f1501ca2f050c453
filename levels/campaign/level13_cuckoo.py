from pacman_nodes import At, Gate, Goal, LevelNodes


class CuckooNodes(LevelNodes):
    """Pull a weight, then run for the door that it opens under the roof."""

    title = "Cuckoo"
    maze_file = "level13_cuckoo_maze.txt"
    pellet_file = "level13_cuckoo_pellets.txt"
    wall_color = "#d9854f"
    pacman_start = At(18, 20)
    home_entrance = At(18, 14)

    # The second switch of each door is inside its room, to let him out again.
    left_door = Gate([(At(6, 11), At(6, 14))], switches=[At(28, 31), At(6, 11)], seconds=9)
    right_door = Gate([(At(30, 11), At(30, 14))], switches=[At(8, 31), At(30, 11)], seconds=9)
    attic_door = Gate([(At(18, 5), At(18, 8))], switches=[At(18, 31), At(18, 5)], seconds=9)

    goal = Goal(par=80)

    def adjust_ghost_nodes(self) -> None:
        super().adjust_ghost_nodes()
        for col in (6, 10, 18, 26, 30):  # no ghost climbs down a chain, so he can pick his moment there
            self.unlink(At(col, 24), At(col, 27))

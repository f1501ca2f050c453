from pacman_nodes import At, Ghost, Goal, LevelNodes, Theme


class HourglassNodes(LevelNodes):
    """Sand only falls: drop out of the bottom to get back to the top."""

    title = "Hourglass"
    theme = Theme("clockworks")
    maze_file = "level14_hourglass_maze.txt"
    pellet_file = "level14_hourglass_pellets.txt"
    wall_color = "#8fb4c9"
    pacman_start = At(17, 8)
    portals = ((At(11, 31), At(11, 1)), (At(23, 31), At(23, 1)))

    blinky = Ghost(start=At(17, 24))
    pinky = Ghost(start=At(1, 31))
    inky = Ghost(start=At(33, 31))
    clyde = Ghost(start=At(17, 31))
    goal = Goal(within=125, par=80)

    def set_portal(self) -> None:
        super().set_portal()
        if self.entity == "pacman":  # ghosts float, and go either way
            for col in (15, 19):
                self.unlink(At(col, 18), At(col, 14), one_way=True)
            for bottom, top in self.portals:
                self.unlink(top, bottom, one_way=True)

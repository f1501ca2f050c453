from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Theme


class CuckooNodes(LevelNodes):
    """Run over a switch, then race to the door that it opens on the other side."""

    title = "Cuckoo"
    theme = Theme("clockworks")
    maze_file = "level13_cuckoo_maze.txt"
    pellet_file = "level13_cuckoo_pellets.txt"
    wall_color = "#d9854f"
    pacman_start = At(18, 20)
    home_entrance = At(18, 14)
    ghosts = ("blinky", "clyde")

    # The second switch of each door is inside its room, to let him out again.
    left_door = Gate([(At(6, 11), At(6, 14))], switches=[At(28, 31), At(6, 11)], seconds=9)
    right_door = Gate([(At(30, 11), At(30, 14))], switches=[At(8, 31), At(30, 11)], seconds=9)
    attic_door = Gate([(At(18, 5), At(18, 8))], pellets_left=40)

    cuckoo = Ghost(start=At(14, 1), like="pinky", color="springgreen")  # he comes out when his door opens
    goal = Goal(par=100)

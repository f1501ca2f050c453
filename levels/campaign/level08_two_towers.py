from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Theme


class TwoTowersNodes(LevelNodes):
    """The switch opens one tower and shuts the other, with whoever is inside."""

    title = "Two Towers"
    theme = Theme("keep")
    maze_file = "level08_two_towers_maze.txt"
    pellet_file = "level08_two_towers_pellets.txt"
    wall_color = "#cf6a45"
    pacman_start = At(22, 24)
    home_entrance = At(22, 13)
    ghosts = ("blinky", "inky", "clyde")

    clyde = Ghost(start=At(41, 20))  # he is shut in until the switch is first passed

    west = Gate([(At(12, 16), At(16, 16)), (At(12, 28), At(16, 28))], switches=[At(22, 21)], open=True)
    east = Gate([(At(28, 16), At(32, 16)), (At(28, 28), At(32, 28))], switches=[At(22, 21)])
    # The key to each roof lies in the other tower.
    east_roof = Gate([(At(32, 8), At(32, 12)), (At(41, 8), At(41, 12))], keys=[At(3, 12)])
    west_roof = Gate([(At(3, 8), At(3, 12)), (At(12, 8), At(12, 12))], keys=[At(30, 1)])
    goal = Goal(par=100)

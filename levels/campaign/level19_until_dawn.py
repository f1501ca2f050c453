from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Rules, Theme


def grave(col: int, opens_after: int) -> Gate:
    return Gate([(At(col, 8), At(col, 11))], cycle=(opens_after, 600))  # it stays open until well after dawn


class UntilDawnNodes(LevelNodes):
    """Every ten seconds a grave opens, with a ghost and a power pellet inside."""

    title = "Until Dawn"
    theme = Theme("midnight")
    maze_file = "level19_until_dawn_maze.txt"
    pellet_file = "level19_until_dawn_pellets.txt"
    wall_color = "#6f66e8"
    pacman_start = At(21, 25)
    portals = ((At(2, 18), At(40, 18)),)

    side_gates = Gate([(At(2, 18), At(40, 18))], cycle=(30, 600), open=True)  # they shut halfway through the night
    first_grave = grave(5, opens_after=5)
    second_grave = grave(37, opens_after=15)
    third_grave = grave(21, opens_after=25)
    fourth_grave = grave(13, opens_after=35)
    last_grave = grave(29, opens_after=45)

    blinky = Ghost(start=At(29, 11))
    pinky = Ghost(start=At(13, 11))
    inky = Ghost(start=At(3, 3))
    clyde = Ghost(start=At(39, 3))
    wisp = Ghost(start=At(19, 2), like="pinky", color="palegreen")
    shade = Ghost(start=At(13, 4), like="inky", color="violet")
    reaper = Ghost(start=At(29, 4), speed=110, color="white")

    rules = Rules(
        pacman={"sight": 11},
        ghosts={"rest": 6},  # so that an eaten ghost does not rise again while Pac-Man is still in his grave
        modes={"cycle": [5, 30]},
        fright={"seconds": 4},
    )
    goal = Goal(survive=60, par=61)  # the medal is for a night without a death

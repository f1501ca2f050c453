from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Rules


def grave(col: int, opens_after: int) -> Gate:
    return Gate([(At(col, 7), At(col, 10))], cycle=(opens_after, 600))  # it stays open until well after dawn


class UntilDawnNodes(LevelNodes):
    """Every ten seconds a grave lets out another ghost, and a power pellet lies in each."""

    title = "Until Dawn"
    maze_file = "level19_until_dawn_maze.txt"
    pellet_file = "level19_until_dawn_pellets.txt"
    wall_color = "#6f66e8"
    pacman_start = (At(21, 25), At(22, 25))
    portals = ((At(1, 18), At(42, 18)),)

    first_grave = grave(4, opens_after=5)
    second_grave = grave(39, opens_after=15)
    third_grave = grave(11, opens_after=25)
    fourth_grave = grave(32, opens_after=35)
    fifth_grave = grave(18, opens_after=45)
    last_grave = grave(25, opens_after=55)

    blinky = Ghost(start=At(22, 10))
    pinky = Ghost(start=At(4, 3))
    inky = Ghost(start=At(39, 3))
    clyde = Ghost(start=At(11, 4))
    wisp = Ghost(start=At(32, 4), like="pinky", color="palegreen")
    shade = Ghost(start=At(18, 2), like="inky", color="violet")
    reaper = Ghost(start=At(25, 2), speed=110, color="white")

    rules = Rules(fright={"seconds": 4})
    goal = Goal(survive=70, par=71)  # the medal is for a night without a death

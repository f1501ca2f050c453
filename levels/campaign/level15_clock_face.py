from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Theme

HOURS = [
    *(At(21, 5), At(28, 11), At(28, 16), At(27, 21), At(21, 28), At(16, 28)),  # one to six
    *(At(11, 27), At(4, 21), At(4, 16), At(5, 11), At(11, 4), At(16, 5)),  # seven to twelve
]


class ClockFaceNodes(LevelNodes):
    """A key lies on every hour, and three guards go round like the hands of the clock."""

    title = "Clock Face"
    theme = Theme("clockworks")
    maze_file = "level15_clock_face_maze.txt"
    pellet_file = "level15_clock_face_pellets.txt"
    wall_color = "#e0a070"
    pacman_start = At(16, 8)
    fruit_spot = At(16, 12)

    hub = Gate([(At(16, 20), At(16, 16))], keys=HOURS)
    tick = Gate([(At(8, 4), At(8, 8)), (At(24, 24), At(24, 28))], cycle=(3, 3))
    tock = Gate([(At(24, 4), At(24, 8)), (At(8, 24), At(8, 28))], cycle=(3, 3), open=True)

    # The hands go round clockwise, each on a ring of his own.
    hour_hand = Ghost(patrol=[At(20, 20), At(12, 20), At(12, 12), At(20, 12)], speed=45, color="peru")
    minute_hand = Ghost(patrol=[At(24, 24), At(8, 24), At(8, 8), At(24, 8)], speed=75, color="silver")
    second_hand = Ghost(patrol=[At(16, 31), At(1, 16), At(16, 1), At(31, 16)], speed=105, color="white")
    blinky = Ghost(start=At(31, 24))
    pinky = Ghost(start=At(1, 24))
    inky = Ghost(start=At(8, 31))
    goal = Goal(pellets=True, exit=At(16, 16), within=140, par=80)

from pacman_nodes import At, Direction, Gate, Ghost, Goal, LevelNodes, Theme


class TiptoeNodes(LevelNodes):
    """Snatch the keys without stepping inside the ring of a sleeping guard."""

    title = "Tiptoe"
    theme = Theme("keep")
    maze_file = "level07_tiptoe_maze.txt"
    pellet_file = "level07_tiptoe_pellets.txt"
    wall_color = "#d98e3f"
    pacman_start = At(17, 7)
    pacman_direction = Direction.UP  # he faces the wall, since every other way leads to a sleeper
    fruit_spot = At(17, 19)

    north = Ghost(start=At(17, 1), wakes_within=2.5, color="white")
    west = Ghost(start=At(7, 7), wakes_within=2.5, color="white", like="pinky")
    east = Ghost(start=At(27, 7), wakes_within=2.5, color="white", like="inky")
    middle = Ghost(start=At(17, 13), wakes_within=2.5, color="white")
    south = Ghost(start=At(17, 24), wakes_within=2.5, color="white", like="pinky")
    # These two are awake, and drive you toward the sleepers.
    blinky = Ghost(start=At(13, 29))
    clyde = Ghost(start=At(21, 29))
    door = Gate([(At(17, 29), At(17, 32))], keys=[At(3, 7), At(31, 7), At(17, 17)])
    goal = Goal(pellets=True, exit=At(17, 32), par=72)

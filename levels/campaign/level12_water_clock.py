from pacman_nodes import Direction, Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, do


class WaterClockNodes(LevelNodes):
    """The sluices open in turn, so slip through late and leave the robots behind."""

    title = "Water Clock"
    theme = Theme("clockworks")
    wall_color = "#35a8d8"
    maze = Maze("""
        u - - - - - - - d . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        | . . . . . . . | . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        + - - - + - - - + t - + - d - + - - - P . . . . . . . . . . . . . . . . . . . . . .
        | . . . | . . . | . . | . . . | . . . | . . . . . . . . . . . . . . . . . . . . . .
        | . . . | . . . | . . | . . . | . . . | . . . . . . . . . . . . . . . . . . . . . .
        | . . . | . . . | . . | . . . | . . . | . . . . . . . . . . . . . . . . . . . . . .
        | . . . S . . . | . . | . . . + - - - + o - + - - - + - d - + . . . . . . . . . . .
        | . . . | . . . | . . | . . . | . . . | . . | . . . | . . . | . . . . . . . . . . .
        | . . . | . . . | . . | . . . | . . . | . . | . . . | . . . | . . . . . . . . . . .
        | . . . | . . . | . . | . . . | . . . | . . | . . . | . . . | . . . . . . . . . . .
        d - - - + - - - + . . + - - - a - - - + . . + - - - b - - - + t - + - - - d - - - P
        | . . . . . . . | . . | . . . | . . . | . . | . . . . . . . | . . | . . . . . . . |
        | . . . . . . . | . . | . . . | . . . d . . | . . . . . . . | . . | . . . . . . . |
        | . . . . . . . | . . | . . . | . . . | . . | . . . . . . . | . . | . . . . . . . |
        P - - - - d - - + t - + - c - + . . . | . . + - - - d - - - + . . + - - - e - - - +
        . . . . . . . . . . . | . . . | . . . | . . | . . . . . . . | . . | . . . | . . . |
        . . . . . . . . . . . | . . . | . . . | . . | . . . . . . . c . . | . . . | . . . |
        . . . . . . . . . . . | . . . | . . . | . . | . . . . . . . | . . | . . . | . . . |
        . . . . . . . . . . . + - - - + - d - + o - + - - - f - - - + . . | . . . c . . . |
        . . . . . . . . . . . . . . . . . . . . . . | . . . | . . . | . . | . . . | . . . d
        . . . . . . . . . . . . . . . . . . . . . . | . . . | . . . | . . | . . . | . . . |
        . . . . . . . . . . . . . . . . . . . . . . | . . . | . . . | . . | . . . | . . . |
        . . . . . . . . . . . . . . . . . . . . . . P - d - + - - - + t - + - - - + - - - +
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . | . . . . . . . |
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . + - d - - - - - v
    """)
    pacman_start = "S"
    portals = (("u", "v", Direction.LEFT),)  # The pump leads from the lowest basin to the highest.

    tick = Gate("t", cycle=(2.5, 2.5))
    tock = Gate("o", cycle=(2.5, 2.5), open=True)
    drop = Thing("d", looks="potion", color="deepskyblue", on_touch=[do.Score(100), do.Hide()])
    clock = Thing("c", looks="clock", on_touch=[do.Speed(0, seconds=3, who="ghosts"), do.Hide()])
    drip, splash, gush = (Ghost(start=start, looks="robot") for start in "abe")
    ripple = Ghost(start="f", looks="robot", like="pinky")
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="drop", par=33)

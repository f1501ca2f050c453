from pacman_nodes import Direction, Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class TiptoeNodes(LevelNodes):
    """Snatch the gems without stepping inside the ring of a sleeping knight."""

    title = "Tiptoe"
    theme = Theme("keep")
    wall_color = "#d98e3f"
    maze = Maze("""
        P - - - - - + - - - - - g - - - n - - - g - - - - - + - - - - - P
        | . . . . . | . . . . . | . . . . . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . . . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . . . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . . . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . . . . . | . . . . . | . . . . . |
        + - g - - - w - - - - - + - - - S - - - + - - - - - e - - - g - +
        | . . . . . | . . . . . | . . . | . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . | . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . | . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . | . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . | . . . | . . . . . | . . . . . |
        + - - - - - + - + - - - + - - - m - - - + - - - + - + - - - - - +
        | . . . . . . . | . . . | . . . | . . . | . . . | . . . . . . . |
        | . . . . . . . | . . . | . . . | . . . | . . . | . . . . . . . |
        | . . . . . . . | . . . | . . . g . . . | . . . | . . . . . . . |
        + - - + - - - - + - - - + . . . | . . . + - - - + - - - - + - - +
        . . . | . . . . . . . . | . . . | . . . | . . . . . . . . | . . .
        . . . | . . . . . . . . + - - - t - - - + . . . . . . . . | . . .
        . . . | . . . . . . . . | . . . | . . . | . . . . . . . . | . . .
        . . . | . . . . . . . . | . . . | . . . | . . . . . . . . | . . .
        . . . P - - - + - - - - + . . . | . . . + - - - - + - - - P . . .
        . . . . . . . | . . . . | . . . | . . . | . . . . | . . . . . . .
        . . . . . . . | . . . . + - - - s - - - + . . . . | . . . . . . .
        . . . . . . . | . . . . | . . . | . . . | . . . . | . . . . . . .
        . . . . . . . + - - - - + . . . | . . . + - - - - + . . . . . . .
        . . . . . . . . . . . . | . . . | . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . | . . . | . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . b - - - + - - - c . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . d . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . X . . . . . . . . . . . . . . . .
    """)
    pacman_start = "S"
    pacman_direction = Direction.UP  # He faces the wall, since every other way leads to a sleeper.

    gem = Thing("g", looks="gem", on_touch=[do.Score(200), do.Hide()])
    north, west, east, middle, south = (Ghost(start=bed, looks="knight", wakes_within=2.5, speed=90) for bed in "nwems")
    # These two are awake, and drive you toward the sleepers.
    blinky = Ghost(start="b", speed=90)
    clyde = Ghost(start="c")
    watch = Ghost(start="t", looks="knight", color="orchid", hidden=True)
    door = Gate("d")
    alarm = When(
        events.ThingTouched, nth=5, then=[do.Refill(), do.Open("door"), do.Show("watch"), do.Say("Stop, thief!")]
    )
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="gem", exit="X", par=40)

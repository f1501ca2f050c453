from pacman_nodes import At, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class GyroscopeNodes(LevelNodes):
    """A cog rolls round each ring, but nothing on the other deck of a bridge can touch you."""

    title = "Gyroscope"
    theme = Theme("clockworks")
    wall_color = "#1fc2b0"
    maze = Maze("""
        . . . . . . . . . . . . . . . + - b - P - b - + . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . r - - - - + - - - - - - - + - - - - u . . . . . . . . . .
        . . . . . . . . . . | . . . . | . . . . . . . | . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . | . . . . . . . | . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . | . . . . . . . | . . . . | . . . . . . . . . .
        . . . . . b - - - - + - - - - = - - - b - - - = - - - - + - - - - b . . . . .
        . . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . .
        . . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . .
        . . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . .
        + - - w - + - - - - = - - - - = - - - H - - - = - - - - = - - - - + - - - - +
        | . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . |
        | . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . |
        P . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . P
        | . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . |
        | . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . |
        + - b - - + - - - - = - - - - = - - - b - - - = - - - - = - - - - + - - b - +
        . . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . .
        . . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . .
        . . . . . | . . . . | . . . . | . . . . . . . | . . . . | . . . . | . . . . .
        . . . . . b - - - - + - - - - = - - - - - - - = - - - - + - - - - b . . . . .
        . . . . . . . . . . | . . . . | . . . . . . . | . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . | . . . . . . . | . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . | . . . . . . . | . . . . | . . . . . . . . . .
        . . . . . . . . . . + - - - - + - - - S - - - + - - - - + . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . t . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . + - b - P - b - + . . . . . . . . . . . . . . .
    """)
    pacman_start = "S"
    home_entrance = "H"
    ghosts = ("blinky",)

    bolt = Thing("b", looks="bolt", on_touch=[do.Score(100), do.Speed(120, seconds=1.5), do.Hide()])
    wide_cog = Thing(
        "w", looks="cog", speed=45, patrol=[At(0, 12), At(38, 12), At(38, 18), At(0, 18)], on_touch=do.Kill()
    )
    tall_cog = Thing(
        "t", looks="cog", speed=45, patrol=[At(23, 30), At(15, 30), At(15, 0), At(23, 0)], on_touch=do.Kill()
    )
    sprocket = Ghost(start="r", looks="robot", like="pinky", speed=90)
    ratchet = Ghost(start="u", looks="robot", hidden=True)
    spin = When(
        events.ThingTouched, thing="bolt", nth=7, then=[do.Refill(), do.Show("ratchet"), do.Say("Intruder detected.")]
    )
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="bolt", par=35)

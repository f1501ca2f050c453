from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class ClockmakerNodes(LevelNodes):
    """Stop all twelve hours between the sweeping hands, and the hub will give you the clockmaker."""

    title = "The Clockmaker"
    theme = Theme("clockworks")
    wall_color = "#e0a070"
    maze = Maze("""
        . . . . . . . + - h - - - - - h - - - - - h - + . . . . . . .
        . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . .
        . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . .
        . . . + - - - + . . . . . . . w . . . . . . . + - - - + . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . .
        + - - + - - - + - - - - - - - S - - - - - - - + - - - + - - +
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        h . . . . . . | . . . . . . . | . . . . . . . | . . . . . . h
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        | . . . . . . | . . . + - - - j - - - + . . . | . . . . . . |
        | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . |
        h - - w - - - + - - - + . . . m . . . + - - - + - - - w - - h
        | . . . . . . | . . . | . . . | . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . u . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . | . . . | . . . | . . . . . . |
        | . . . . . . | . . . + - - - + - s - + . . . l . . . . . . |
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        h . . . . . . | . . . . . . . | . . . . . . . | . . . . . . h
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        a - - + - - - + - - - - - - - + - - - - - - - + - - - + - - C
        . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . .
        . . . + - - - + . . . . . . . w . . . . . . . + - - - + . . .
        . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . .
        . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . .
        . . . . . . . + - h - - - - - h - - - - - h - + . . . . . . .
    """)
    pacman_start = "S"

    hour = Thing("h", looks="clock", on_touch=[do.Score(100), do.Hide()])
    mainspring = Thing("m", looks="star", on_touch=do.Frighten(8))
    hub = Gate("u")
    long_hand = Thing(
        "l", looks="cog", speed=60, patrol=[At(23, 23), At(23, 7), At(7, 7), At(7, 23)], on_touch=do.Kill()
    )
    short_hand = Thing(
        "s",
        looks="cog",
        speed=35,
        patrol=[At(19, 19), At(11, 19), At(11, 11), At(19, 11)],
        hidden=True,
        on_touch=do.Kill(),
    )
    clockmaker = Ghost(start="C", looks="robot", color="gold")
    apprentice = Ghost(start="a", looks="robot", like="pinky", speed=105)
    journeyman = Ghost(start="j", looks="robot", hidden=True)
    shutters = Gate("w", open=True, wall=True)

    four = When(
        events.ThingTouched, thing="hour", nth=4, then=[do.Refill(), do.Show("short_hand"), do.Say("Four o'clock!")]
    )
    eight = When(
        events.ThingTouched,
        thing="hour",
        nth=8,
        then=[do.Refill(), do.Shut("shutters"), do.Show("journeyman"), do.Say("Eight! Close the case!")],
    )
    twelve = When(
        events.ThingTouched,
        thing="hour",
        nth=12,
        then=[do.Refill(), do.Open("hub"), do.Hide("short_hand"), do.Say("Midnight!")],
    )
    rules = Rules(brisk=True, modes={"cycle": [0]}, ghosts={"fright_speed": 30, "look_ahead": 30})
    goal = Goal(collect="hour", ghosts=2, boss="clockmaker", par=54)

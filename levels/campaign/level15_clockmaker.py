from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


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
        + - - + - - - f - - - - - - - S - - - - - - - e - - - + - - +
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        h . . . . . . | . . . . . . . | . . . . . . . | . . . . . . h
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        | . . . . . . | . . . t - - - j - - - + . . . | . . . . . . |
        | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . |
        h - - w - - - + - - - + . . . m . . . + - - - + - - - w - - h
        | . . . . . . | . . . | . . . | . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . u . . . | . . . | . . . . . . |
        | . . . . . . | . . . | . . . | . . . | . . . | . . . . . . |
        | . . . . . . | . . . + - - - + - - - s . . . | . . . . . . |
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        h . . . . . . | . . . . . . . | . . . . . . . | . . . . . . h
        | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . |
        a - - + - - - g - - - - - - - + - - - - - - - l - - - + - - C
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
    long_hand = Thing("l", looks="cog", speed=60, patrol=["l", "e", "f", "g"], on_touch=do.Kill())
    short_hand = Thing("s", looks="cog", speed=35, patrol=["s", "t"], hidden=True, on_touch=do.Kill())
    clockmaker = Ghost(start="C", looks="robot", color="orchid")
    apprentice = Ghost(start="a", looks="robot", like="pinky", speed=85)
    tinker = Ghost(start="j", looks="robot", speed=85, hidden=True)
    case = Gate("w", open=True, wall=True)

    four = When(events.ThingTouched, thing="hour", nth=4, then=[do.Refill(), do.Show("short_hand")])
    eight = When(events.ThingTouched, thing="hour", nth=8, then=[do.Refill(), do.Shut("case"), do.Show("tinker")])
    twelve = When(events.ThingTouched, thing="hour", nth=12, then=[do.Refill(), do.Open("hub"), do.Hide("short_hand")])
    wound_up = When(events.GhostEaten, ghost="clockmaker", then=do.Speed(110, seconds=600, who="clockmaker"))
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]}, ghosts={"fright_speed": 30, "look_ahead": 30})
    goal = Goal(collect="hour", ghosts=2, boss="clockmaker", par=42)

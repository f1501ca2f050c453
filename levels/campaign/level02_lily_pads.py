from pacman_nodes import Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class LilyPadsNodes(LevelNodes):
    """Hop from pad to pad for the lilies, but each splash brings another frog."""

    title = "Lily Pads"
    theme = Theme("garden")
    wall_color = "#3ecf8e"
    maze = Maze("""
        . . . . . . . . . . . . . . . . . . l - - h - - l . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . | . . | . . | . . . . . . . . . . . . . . . . . .
        . . l - - - - - + . . . . . . . + - + . . | . . + - + . . . . . . . + - - - - - l . .
        . . | . . . . . | . . . . . . . | . . . . | . . . . | . . . . . . . | . . . . . | . .
        + - + . . . . . + - + . . . . . | . . . . | . . . . | . . . . . + - + . . . . . + - +
        | . . . . . . . . . | . . . . . + - - - - k - - - - + . . . . . | . . . . . . . . . |
        | . . . . . . . . . | . . . . . | . . . . . . . . . | . . . . . | . . . . . . . . . |
        F - - - - - - - - - A . . . . . A . . . . . . . . . B . . . . . B - - - - - - - - - F
        | . . . . . . . . . | . . . . . + - + . . . . . + - + . . . . . | . . . . . . . . . |
        | . . . . . . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . . . . . . |
        + - + . . . . . + - + . . . . . . . l - - j - - l . . . . . . . + - + . . . . . + - +
        . . | . . . . . | . . . . . . . . . . . . . . . . . . . . . . . . . | . . . . . | . .
        . . l - - - - - C . . . . . . . . . . . . . . . . . . . . . . . . . D - - - - - l . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . C - - - l - - - + . . . . . . . . . + - - - l - - - D . . . . . . . .
        . . . . . . . . | . . . | . . . | . . . . . . . . . | . . . | . . . | . . . . . . . .
        . . . . . . + - + . . . | . . . + - + . . . . . + - + . . . | . . . + - + . . . . . .
        . . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . .
        . . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . .
        . . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . .
        . . . . . . G - - - - - P - - - - - E . . . . . E - - - - - P - - - - - G . . . . . .
        . . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . .
        . . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . .
        . . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . | . . . . . .
        . . . . . . + - + . . . | . . . + - + . . . . . + - + . . . | . . . + - + . . . . . .
        . . . . . . . . | . . . | . . . | . . . . . . . . . | . . . | . . . | . . . . . . . .
        . . . . . . . . l - - - S - - - + . . . . . . . . . + - - - + - - - l . . . . . . . .
    """)
    pacman_start = "S"
    portals = ("A", "B", "C", "D", "E", "F", "G")

    lily = Thing("l", looks="lily", color="pink", on_touch=[do.Score(100), do.Hide()])
    hop = Ghost(start="h", looks="frog")
    skip = Ghost(start="k", looks="frog", like="pinky", hidden=True)
    jump = Ghost(start="j", looks="frog", hidden=True)
    splash = When(events.ThingTouched, nth=3, then=[do.Refill(), do.Show("skip"), do.Say("Splash!")])
    ripple = When(events.ThingTouched, nth=6, then=do.Refill())
    splosh = When(events.ThingTouched, nth=8, then=[do.Refill(), do.Show("jump"), do.Say("The whole pond is awake!")])
    rules = Rules(brisk=True, modes={"cycle": [0]}, ghosts={"look_ahead": 30})
    goal = Goal(collect="lily", par=34)

from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class TwoTowersNodes(LevelNodes):
    """The switch opens one tower and shuts the other, with whoever is inside."""

    title = "Two Towers"
    theme = Theme("keep")
    wall_color = "#cf6a45"
    maze = Maze("""
        P - - - + . . . . + - - - + . . . . . . . . . . . . . . . + - - - + . . . . + - - - P
        | . . . | . . . . | . . . | . . . . . . . . . . . . . . . | . . . | . . . . | . . . |
        | . . . | . . . . | . . . | . . . . . . . . . . . . . . . | . . . | . . . . | . . . |
        | . . . + - - - - + . . . | . . . . . . . . . . . . . . . | . . . + - - - - + . . . |
        | . . . | . . . . | . . . | . . . . . . . . . . . . . . . | . . . | . . . . | . . . |
        | . . . | . . . . | . . . | . . . . . . . . . . . . . . . | . . . | . . . . | . . . |
        | . . . | . . . . | . . . | . . . . . . . . . . . . . . . | . . . | . . . . | . . . |
        + - a - + - c - - + - + - + . . . . . . . . . . . . . . . + - l - + - - c - + - + - +
        . . | . . . . . . . . | . . . . . . . . . . . . . . . . . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . . . . . . . . . . . . . . . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . . . . . . . . . . . . . . . . . | . . . . . . . . | . .
        . . + - - - + - - - - + . . . . . . . . . . . . . . . . . . . + - - - - + - - - + . .
        . . | . . . | . . . . | . . . + - - - - - H - - - - - + . . . | . . . . | . . . | . .
        . . | . . . c . . . . | . . . | . . . . . . . . . . . | . . . | . . . . c . . . | . .
        . . | . . . | . . . . | . . . | . . . . . . . . . . . | . . . | . . . . | . . . | . .
        . . | . . . P - - - - + - w - + . . . . . . . . . . . + - e - + - - - - P . . . | . .
        . . | . . . . . . . . | . . . | . . . . . . . . . . . | . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . | . . . . . . . . . . . | . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . + - - - - - + - - - - - + . . . | . . . . . . . . | . .
        . . + - - - + - - - - + . . . | . . . . . | . . . . . | . . . + - - - - + - - - b . .
        . . | . . . | . . . . | . . . | . . . . . s . . . . . | . . . | . . . . | . . . | . .
        . . | . . . | . . . . | . . . | . . . . . | . . . . . | . . . | . . . . | . . . | . .
        . . | . . . | . . . . | . . . | . . . . . | . . . . . | . . . | . . . . | . . . | . .
        . . c . . . + - - - - + . . . + - - - - - S - - - - - + . . . + - - - - + . . . c . .
        . . | . . . . . . . . | . . . | . . . . . . . . . . . | . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . | . . . . . . . . . . . | . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . | . . . . . . . . . . . | . . . | . . . . . . . . | . .
        . . P - - - - - - - - + - w - + . . . . . . . . . . . + - e - + - - - - - - - - P . .
    """)
    pacman_start = "S"
    home_entrance = "H"
    ghosts = ("blinky",)

    west = Gate("w", switches="s", open=True)
    east = Gate("e", switches="s")
    crown = Thing("c", looks="crown", on_touch=[do.Score(300), do.Hide()])
    west_knight = Ghost(start="a", looks="knight", like="pinky", speed=90)
    east_knight = Ghost(start="b", looks="knight", speed=90)
    lord = Ghost(start="l", looks="knight", color="orchid", speed=90, hidden=True)
    looted = When(events.ThingTouched, nth=5, then=do.Refill())
    alarm = When(
        events.ThingTouched, nth=3, then=[do.Refill(), do.Show("lord"), do.Say("The lord of the towers is home!")]
    )
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]}, ghosts={"look_ahead": 30})
    goal = Goal(collect="crown", par=40)

from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class UntilDawnNodes(LevelNodes):
    """Each lantern that you take opens another grave, with a lantern and a ghost inside."""

    title = "Until Dawn"
    theme = Theme("midnight")
    wall_color = "#6f66e8"
    maze = Maze("""
        . . . . . . . . . . . P . . . . . . . . . . . . . . . P . . . . . . . . . . .
        . . . . . . . . . . . r . . . . . R - P - + . . . . . C . . . . . . . . . . .
        . w - P - + . . . . . | . . . . . | . . . | . . . . . | . . . . . + - P - s .
        . | . . . | . . . + - + - + . . . | . . . | . . . + - + - + . . . | . . . | .
        . | . . . | . . . . . | . . . . . | . . . | . . . . . | . . . . . | . . . | .
        . | . . . | . . . . . | . . . . . | . . . | . . . . . | . . . . . | . . . | .
        . | . . . | . . . . . | . . . . . | . . . | . . . . . | . . . . . | . . . | .
        . + - l - + . . . . . l . . . . . + - l - + . . . . . l . . . . . + - l - + .
        . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . .
        . . . a . . . . . . . c . . . . . . . e . . . . . . . d . . . . . . . b . . .
        . . . K - - - - - - - + - - - - - - - B - - - - - - - + - - - - - - - + . . .
        . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . .
        . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . .
        . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . .
        . . . | . . . + - - - + - - - + - - - + - - - + - - - + - - - + . . . | . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . | . . .
        . . . | . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . | . . .
        A - - + - - - + . . . . . . . | . . . . . . . | . . . . . . . + - - - + - - A
        . . . | . . . | . . . + - - - + - - - + - - - + - - - + . . . | . . . | . . .
        . . . | . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . | . . .
        . . . | . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . | . . .
        . . . + - - - l - - - + - - - + . . . . . . . + - - - + - - - l - - - + . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . + - - - S - - - + . . . . . . . . . . . . . . .
    """)
    pacman_start = "S"
    portals = ["A"]

    lantern = Thing("l", looks="lantern", on_touch=[do.Score(200), do.Hide()])
    first, second, third, fourth, last = (Gate(lid) for lid in "acedb")
    one, two, three, four, five = (
        When(events.ThingTouched, nth=nth, then=[do.Open(grave), do.Refill()])
        for nth, grave in enumerate(["first", "second", "third", "fourth", "last"], start=2)
    )
    blinky = Ghost(start="B", speed=95)
    pinky = Ghost(start="K", speed=90)
    wisp, shade, wraith = (Ghost(start=grave, looks="bat", like="pinky", speed=85) for grave in "wsr")
    clyde = Ghost(start="C", speed=85)
    reaper = Ghost(start="R", looks="spider", speed=85)
    rules = Rules(
        brisk=True, lives=5, modes={"cycle": [0]}, pacman={"sight": 11}, ghosts={"rest": 5}, fright={"seconds": 5}
    )
    goal = Goal(collect="lantern", par=48)

from pacman_nodes import At, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class MowersNodes(LevelNodes):
    """Mowers run up and down every lane of the lawn, and the flowers grow right in their way."""

    title = "Mowers"
    theme = Theme("garden")
    wall_color = "#58c878"
    maze = Maze("""
        P - - - - - k - - - - - - - - - - - h - - - - - - - - - - - + - - - - - P
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        + - - f - - + - - - - - + - - f - - + - - f - - + - - - - - + - - f - - +
        | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . |
        + - - - - - + - - f - - + - - - - - + - - - - - + - - f - - + - - - - - +
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        + - - f - - + - - - - - + - - f - - + - - f - - + - - - - - + - - f - - +
        | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . |
        + - - - - - + - - f - - + - - - - - + - - - - - + - - f - - + - - - - - +
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        + - - - - - + - - - - - - - - - - - S - - - - - - - - - - - + - - - - - +
    """)
    pacman_start = "S"

    flower = Thing("f", looks="flower", on_touch=[do.Score(100), do.Hide()])
    first, second, third, fourth = (
        Thing(
            At(start, row), looks="cog", speed=speed, patrol=[At(36 - start, row), At(start, row)], on_touch=do.Kill()
        )
        for start, row, speed in ((0, 4, 65), (36, 8, 50), (0, 12, 65), (36, 16, 50))
    )
    hop = Ghost(start="h", looks="frog")
    skip = Ghost(start="k", looks="frog", like="pinky", speed=85, hidden=True)
    halfway = When(events.ThingTouched, thing="flower", nth=6, then=[do.Refill(), do.Show("skip")])
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="flower", par=48)

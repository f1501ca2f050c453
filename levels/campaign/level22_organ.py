from pacman_nodes import Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


class OrganNodes(LevelNodes):
    """A wave of spikes sweeps through the hall, so run just behind it and let it catch the knights."""

    title = "The Spike Organ"
    theme = Theme("keep")
    wall_color = "#d0784a"
    maze = Maze("""
        i - - - - - + - - y - - - - - - - - j - - x - - - - - - - - + - - z - - k
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . c . . . . . . . . . . . | . . . . . . . . . . . c . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        c - - x - - + - - - - - + - - z - - + - - - - - + - - y - - + - - - - - c
        | . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . c . . . . . c . . . . . c . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . |
        A - - - - - + - - y - - + - - - - - + - - x - - + - - - - - + - - z - - A
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . c . . . . . . . . . . . c . . . . . . . . . . . c . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . |
        + - - x - - + - - - - - + - - z - - + - - - - - + - - y - - + - - - - - +
        | . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . c . . . . . | . . . . . c . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . |
        | . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . |
        c - - - - - - - - y - - + - - - - - S - - x - - + - - - - - - - - z - - c
    """)
    pacman_start = "S"
    portals = ["A"]

    coin = Thing("c", looks="coin", on_touch=[do.Score(100), do.Hide()])
    low, middle, high = (Thing(at, looks="spikes", hidden=True, touched_by="all", on_touch=do.Kill()) for at in "xyz")
    first = When(after=1, every=3, then=[do.Show("low"), do.Hide("high")])
    second = When(after=2, every=3, then=[do.Show("middle"), do.Hide("low")])
    third = When(every=3, then=[do.Show("high"), do.Hide("middle")])
    bass, tenor, treble = (Ghost(start=start, looks="knight") for start in "ijk")
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="coin", par=40)

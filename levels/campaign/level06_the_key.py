from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class TheKeyNodes(LevelNodes):
    """Time your run over the spikes, which catch knights too, and pay the toll to the inner room."""

    title = "The Key"
    theme = Theme("keep")
    wall_color = "#e8b23a"
    maze = Maze("""
        . . . P - - - - - + - - c - - + . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . | . . . . . | . . . . . | . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . | . . . . . | . . . . . | . . . . . . . . . . . . . . . . . . . . . . . . . .
        + - - + - - - - - + - - - - - + - - + . . . . . . . . . . . . . . . . . . . . . . .
        | . . | . . . . . d . . . . . | . . | . . . . . . . . . . . . . . . . . . . . . . .
        | . . | . . . . . | . . . . . | . . | . . . . . . . . . . . . . . . . . . . . . . .
        | . . | . . + - - + - - + . . | . . + - - - - q - - - - + - - - + - - x - + - c - P
        | . . | . . | . . . . . | . . | . . | . . . . . . . . . | . . . | . . . . | . . . |
        | . . | . . | . . . . . | . . | . . | . . . . . . . . . | . . . | . . . . | . . . |
        + - - S . . | . . X . . | . . + - - w . . . . . . . . . | . . . | . . . . | . . . c
        | . . | . . | . . | . . | . . | . . | . . . . . . . . . | . . . | . . . . | . . . |
        | . . | . . | . . | . . | . . | . . | . . . . . . . . . | . . . | . . . . | . . . |
        | . . | . . + - - + - - + . . | . . + - - x - - - - - - + - - - k - - x - + - - - +
        | . . | . . . . . | . . . . . | . . | . . . . . . . . . | . . . | . . . . | . . . |
        | . . | . . . . . d . . . . . | . . | . . . . . . . . . | . . . | . . . . | . . . |
        + - - + - - - - - + - - - - - + - - + . . . . . . . . . | . . . | . . . . | . . . |
        . . . | . . . . . | . . . . . | . . . . . . . . . . . . | . . . + - - - - + - x - +
        . . . | . . . . . | . . . . . | . . . . . . . . . . . . | . . . | . . . . | . . . |
        . . . P - - - - - + - - - - - + . . . . . . . . . . . . | . . . | . . . . | . . . |
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . c - - - + . . . . | . . . |
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . | . . . |
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . P - c - +
    """)
    pacman_start = "S"

    spikes = Thing("x", looks="spikes", touched_by="all", on_touch=do.Kill())
    down = When(after=1.2, every=3, then=do.Hide("spikes"))
    up = When(every=3, then=do.Show("spikes"))
    coin = Thing("c", looks="coin", on_touch=[do.Score(100), do.Hide()])
    doors = Gate("d")
    squire = Ghost(start="k", looks="knight")
    page = Ghost(start="q", looks="knight", like="pinky")
    warden = Ghost(start="w", looks="knight", color="orchid", speed=90, hidden=True)
    tip = When(events.ThingTouched, thing="coin", nth=2, then=do.Refill())
    paid = When(
        events.ThingTouched,
        thing="coin",
        nth=5,
        then=[do.Refill(), do.Open("doors"), do.Show("warden"), do.Say("Paid! Run!")],
    )
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="coin", exit="X", par=42)

from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class QueenBeeNodes(LevelNodes):
    """Steal her honey until the flower blooms, then catch the queen before the hive is sealed."""

    title = "Queen Bee"
    theme = Theme("garden")
    wall_color = "#e0c040"
    maze = Maze("""
        . . . . . . . . . . d - - - - - Q - - - - - g . . . . . . . . . .
        . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . .
        . . . . . h - - - - + - - + - - + - - + - - + - - - - h . . . . .
        . . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . .
        . . . . . | . . . . . . . w . . . . . w . . . . . . . | . . . . .
        . . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . .
        + - - - - + - - - + - - - + - - + - - + - - - + - - - + - - - - +
        | . . . . . . . . | . . . . . . | . . . . . . | . . . . . . . . |
        A . . . . . . . . | . . . . . . f . . . . . . | . . . . . . . . A
        | . . . . . . . . | . . . . . . | . . . . . . | . . . . . . . . |
        + - - - - + - - - + - - - + - - + - - + - - - + - - - + - - - - +
        . . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . .
        . . . . . | . . . . . . . x . . . . . x . . . . . . . | . . . . .
        . . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . .
        . . . . . + - - - - + - - + - - h - - + - - + - - - - + . . . . .
        . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . .
        . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . .
        . . . . . . . . . . + - - - - - S - - - - - + . . . . . . . . . .
    """)
    pacman_start = "S"
    portals = ["A"]

    honey = Thing("h", looks="potion", color="gold", on_touch=[do.Score(100), do.Hide()])
    flower = Thing("f", looks="flower", hidden=True, on_touch=do.Frighten(6))
    queen = Ghost(start="Q", looks="bee", color="orangered", speed=95)
    drone = Ghost(start="d", looks="bee", like="pinky", speed=90, hidden=True)
    guard = Ghost(start="g", looks="bee", like="clyde", speed=90, hidden=True)
    wax = Gate("w", open=True, wall=True)
    more_wax = Gate("x", open=True, wall=True)

    bloom, second_bloom, last_bloom = (
        When(events.ThingTouched, thing="honey", nth=nth, then=[do.Refill(), do.Show("flower")]) for nth in (3, 6, 9)
    )
    stung = When(events.GhostEaten, ghost="queen", then=[do.Hide("flower"), do.Show("honey"), do.Refill()])
    cross = When(
        events.GhostEaten, ghost="queen", nth=1, then=[do.Shut("wax"), do.Show("drone"), do.Say("Seal the hive!")]
    )
    furious = When(
        events.GhostEaten, ghost="queen", nth=2, then=[do.Shut("more_wax"), do.Show("guard"), do.Say("Swarm!")]
    )
    rules = Rules(brisk=True, modes={"cycle": [0]}, ghosts={"fright_speed": 30, "look_ahead": 30})
    goal = Goal(ghosts=3, boss="queen", par=52)

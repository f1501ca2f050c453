from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class CaptainNodes(LevelNodes):
    """No pellet frightens the captain, so gather powder for a bomb and lead him onto it."""

    title = "The Captain"
    theme = Theme("keep")
    wall_color = "#f2c230"
    maze = Maze("""
        s - - - - + . . . . . . . . + - - - C - - - + . . . . . . . . + - - - - t
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        + - - - - p . . . . . . . . + - - - - - - - + . . . . . . . . p - - - - +
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        | . . . . | . . . . . . . . | . . . . . . . | . . . . . . . . | . . . . |
        + - + - - + - b - - - + - - + - - - - - - - + - - + - - - b - + - - + - +
        . . | . . . . . . . . | . . . . . . . . . . . . . | . . . . . . . . | . .
        . . | . . . . . . . . g . . . . . . . . . . . . . g . . . . . . . . | . .
        . . | . . . . . . . . | . . . . . . . . . . . . . | . . . . . . . . | . .
        . . + - - - - - - - - + - - - - - - b - - - - - - + - - - - - - - - + . .
        . . | . . . . . . . . | . . . . . . . . . . . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . . . . . . . . . . . | . . . . . . . . | . .
        . . | . . . . . . . . | . . . . . . . . . . . . . | . . . . . . . . | . .
        . . + - - - - + - - - + - - - + - - - - - + - - - + - - - + - - - - + . .
        . . | . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . | . .
        . . | . . . . h . . . . . . . | . . . . . | . . . . . . . h . . . . | . .
        . . | . . . . | . . . . . . . | . . . . . | . . . . . . . | . . . . | . .
        . . + - - - - + - - - b - - - + - - S - - + - - - b - - - + - - - - + . .
    """)
    pacman_start = "S"

    powder = Thing("p", looks="flame", on_touch=[do.Score(100), do.Hide()])
    bomb = Thing("b", looks="bomb", hidden=True, touched_by="ghosts", on_touch=do.Kill())
    captain = Ghost(start="C", looks="knight", color="orchid", speed=90)
    sergeant = Ghost(start="s", looks="knight", like="pinky", speed=70, hidden=True)
    corporal = Ghost(start="t", looks="knight", like="clyde", speed=70, hidden=True)
    gallery = Gate("g", open=True, wall=True)
    hall = Gate("h", open=True, wall=True)

    first_bomb, second_bomb, last_bomb = (
        When(events.ThingTouched, thing="powder", nth=nth, then=[do.Refill(), do.Show("bomb")]) for nth in (2, 4, 6)
    )
    blast = When(events.GhostEaten, ghost="captain", then=[do.Hide("bomb"), do.Show("powder")])
    rubble = When(
        events.GhostEaten,
        ghost="captain",
        nth=1,
        then=[do.Refill(), do.Shut("gallery"), do.Show("sergeant"), do.Say("The roof!")],
    )
    ruin = When(
        events.GhostEaten,
        ghost="captain",
        nth=2,
        then=[do.Refill(), do.Shut("hall"), do.Show("corporal"), do.Say("To arms!")],
    )
    rules = Rules(brisk=True, lives=5, modes={"cycle": [0]})
    goal = Goal(ghosts=3, boss="captain", par=40)

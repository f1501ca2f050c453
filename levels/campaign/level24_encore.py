from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


class EncoreNodes(LevelNodes):
    """All four bosses are back, and only a swirl or a star stands between you and them."""

    title = "Encore"
    theme = Theme("midnight")
    wall_color = "#e070ff"
    maze = Maze("""
        . . . . . . q - - - - - - - m . . . . . . . k - - - - - - - c . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . .
        . . . + - - + - - - + - - - + - - - h - - - + - - - + - - - + - - + . . .
        . . . | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . | . . .
        . . . | . . . . . . + - - - + - - - + - - - + - - - + . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . t . . . . . . . o . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . | . . .
        w - - + - - - - - - + - - - + - - - s - - - + - - - + - - - - - - + - - e
        . . . | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . o . . . . . . . t . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . . . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . + - - - + - - - + - - - + - - - + . . . . . . | . . .
        . . . | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . . . . . | . . . . . . . | . . . . . . | . . .
        . . . + - - + - - - + - - - - - - - + - - - - - - - + - - - + - - + . . .
        . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . .
        . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . .
        . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . .
        . . . . . . s - - - - - - - - - - - S - - - - - - - - - - - s . . . . . .
    """)
    pacman_start = "S"

    star = Thing("s", looks="star", on_touch=[do.Frighten(4), do.Hide()])
    relit = When(every=7, then=[do.Show("star"), do.Refill()])
    west = Thing("w", looks="swirl", on_touch=do.Teleport("e"))
    east = Thing("e", looks="swirl", on_touch=do.Teleport("w"))
    queen = Ghost(start="q", looks="bee", color="orangered", like="pinky")
    captain = Ghost(start="c", looks="knight", color="orchid", speed=105)
    clockmaker = Ghost(start="m", looks="robot", color="orchid", like="clyde")
    king = Ghost(start="k", looks="king", speed=110)
    herald = Ghost(start="h", looks="bat", like="pinky")
    tick = Gate("t", cycle=(6, 6), wall=True)
    tock = Gate("o", cycle=(6, 6), wall=True, open=True)
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]}, ghosts={"fright_speed": 30, "look_ahead": 30})
    goal = Goal(ghosts=9, par=48)

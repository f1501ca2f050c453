from pacman_nodes import Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


class CuckooNodes(LevelNodes):
    """The walls shift at every tick of the clock, and on the hour the cuckoo flies out."""

    title = "Cuckoo"
    theme = Theme("clockworks")
    wall_color = "#d9854f"
    maze = Maze("""
        . . . . . . . . . . . . . w - - - P - - - + . . . . . . . . . . . . .
        . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . .
        . . . . . . . . . . . . . | . . . . . . . | . . . . . . . . . . . . .
        . . . . . + - b - - P . . | . . . . . . . | . . P - - b - + . . . . .
        . . . . . | . . . . | . . + - - - b - - - + . . | . . . . | . . . . .
        . . . . . | . . . . | . . . . . . | . . . . . . | . . . . | . . . . .
        . . . . . | . . . . | . . . . . . | . . . . . . | . . . . | . . . . .
        b - - - - + . . . . | . . + - - - c - - - + . . | . . . . + - - - - b
        | . . . . . . . . . | . . | . . . . . . . | . . | . . . . . . . . . |
        | . . . . . . . . . | . . | . . . . . . . | . . | . . . . . . . . . |
        + - - - - + - - - - + . . + - - - b - - - + . . + - - - - + - - - - +
        . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . .
        . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . .
        . . . . . + - - - + - - - + - - - H - - - + - - - + - - - + . . . . .
        . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . .
        . . . . . o . . . | . . . | . . . . . . . | . . . | . . . t . . . . .
        . . . . . | . . . + - t - + . . . . . . . + - o - + . . . | . . . . .
        . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . .
        . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . .
        . . . . . + - o - + . . . + - - - S - - - + . . . + - t - + . . . . .
        . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . .
        . . . . . | . . . t . . . o . . . . . . . t . . . o . . . | . . . . .
        . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . .
        . . . . . + - - - + - - - + - - - + - - - + - - - + - - - + . . . . .
        . . . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . . . .
        . . . . . | . . . | . . . . . . . | . . . . . . . | . . . | . . . . .
        . . . + - + . . . + - + - - - + - + - + - - - + - + . . . + - + . . .
        . . . | . . . . . . . | . . . | . . . | . . . | . . . . . . . | . . .
        . . . | . . . . . . . | . . . | . . . | . . . | . . . . . . . | . . .
        . . . | . . . . . . . | . . . | . . . | . . . | . . . . . . . | . . .
        . . . b - - - + - b - + . . . + - P - + . . . + - b - + - - - b . . .
    """)
    pacman_start = "S"
    home_entrance = "H"
    ghosts = ("blinky",)

    tick = Gate("t", cycle=(4, 4), wall=True)
    tock = Gate("o", cycle=(4, 4), wall=True, open=True)
    bell = Thing("b", looks="bell", on_touch=[do.Score(100), do.Hide()])
    winder = Ghost(start="w", looks="robot", like="pinky")
    cuckoo = Ghost(start="c", looks="owl", speed=110, hidden=True)
    hour = When(after=6, every=12, then=[do.Show("cuckoo"), do.Refill(), do.Say("Cuckoo!")])
    past = When(every=12, then=do.Hide("cuckoo"))
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="bell", par=48)

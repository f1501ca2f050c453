from pacman_nodes import Direction, Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


class JailbreakNodes(LevelNodes):
    """The more you eat, the more cells spring open, and each holds a prisoner."""

    title = "Jailbreak"
    theme = Theme("keep")
    wall_color = "#c99a5b"
    maze = Maze("""
        . . . . . + - - - - - - - - - - + - - - - - - - - - - + . . . . .
        . . . . . | . . . . . . . . . . | . . . . . . . . . . | . . . . .
        . . . . . | . . . . . . . . . . | . . . . . . . . . . | . . . . .
        . . . . . + - - + - - - - - - - + - - - - - - - + - - + . . . . .
        . . . . . | . . | . . . . . . . . . . . . . . . | . . | . . . . .
        . . . . . | . . | . . . . . . . . . . . . . . . | . . | . . . . .
        . . . . . | . . | . . . . . . . . . . . . . . . + - - u . . . . .
        . . . . . + - - + . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . | . . | . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . | . . | . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . | . . | . . . . . . . . . . . . . . . . . . . . . . . .
        + - - - - + - - + - - - - - - - w - - - - - - - - - - v - - - - +
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        + - c - + - - - P - - - + . . . | . . . + - - - P - - - + - k - +
        | . . . | . . . . . . . | . . . | . . . | . . . . . . . | . . . |
        | . . . | . . . . . . . | . . . | . . . | . . . . . . . | . . . |
        | . . . C - - - - - - - + - c - + - k - + - - - - - - - K . . . |
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        A - - - - - - - x - - - - - - - + - - - - - - - x - - - - - - - A
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        | . . . B - - - - - - - + - b - + - i - + - - - - - - - I . . . |
        | . . . | . . . . . . . | . . . | . . . | . . . . . . . | . . . |
        | . . . | . . . . . . . | . . . | . . . | . . . . . . . | . . . |
        + - b - + - - - P - - - + . . . | . . . + - - - P - - - + - i - +
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        | . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . |
        + - - - - - - - - - - - - - - - S - - - - - - - - - - - - - - - +
    """)
    pacman_start = "S"
    portals = (("u", "v", Direction.DOWN), "A")

    warder = Ghost(start="w", looks="knight")
    clyde, inky, pinky, blinky = (Ghost(start=bunk) for bunk in "CIKB")
    clydes_cell = Gate("c", pellets_left=270)
    inkys_cell = Gate("i", pellets_left=230)
    pinkys_cell = Gate("k", pellets_left=190)
    blinkys_cell = Gate("b", pellets_left=150)
    spikes = Thing("x", looks="spikes", touched_by="all", on_touch=do.Kill())
    down = When(after=1.2, every=3, then=do.Hide("spikes"))
    up = When(every=3, then=do.Show("spikes"))
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(pellets=200, par=38)

from pacman_nodes import Ghost, Goal, LevelNodes, Maze, Rules, Theme, When, do


class BatCaveNodes(LevelNodes):
    """Gather a crowd of bats behind you, and make every power pellet count."""

    title = "Bat Cave"
    theme = Theme("midnight")
    wall_color = "#b45cf0"
    maze = Maze("""
        P - - - a . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . b - - - P
        | . . . | . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . | . . . |
        | . . . | . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . | . . . |
        | . . . + - - - c . . . . . . . . . . . . . . . . . . . . . . . d - - - + . . . |
        | . . . | . . . | . . . . . . . . . P . . . P . . . . . . . . . | . . . | . . . |
        | . . . | . . . | . . . . . . . . . | . . . | . . . . . . . . . | . . . | . . . |
        + - - - e - - - P - - - + . . . . . | . . . | . . . . . + - - - P - - - f - - - +
        | . . . | . . . | . . . | . . . . . + - - - + . . . . . | . . . | . . . | . . . |
        | . . . | . . . | . . . | . . . . . | . . . | . . . . . | . . . | . . . | . . . |
        | . . . | . . . | . . . | . . . . . | . . . | . . . . . | . . . | . . . | . . . |
        A - - - + - - - + - - - + - - - + - + - H - + - + - - - + - - - + - - - + - - - A
        | . . . | . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . | . . . |
        | . . . | . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . | . . . |
        | . . . + - + - + - - - + . . . | . . . . . . . | . . . + - - - + - + - + . . . |
        P . . . . . | . . . . . | . . . | . . . . . . . | . . . | . . . . . | . . . . . P
        . . . . . . | . . . . . | . . . | . . . . . . . | . . . | . . . . . | . . . . . .
        . . . . . . | . . . . . + - - - + - - - + - - - + - - - + . . . . . | . . . . . .
        . . . . . . | . . . . . | . . . | . . . . . . . | . . . | . . . . . | . . . . . .
        . . . . . . P . . . . . | . . . | . . . . . . . | . . . | . . . . . P . . . . . .
        . . . . . . . . . . . . | . . . | . . . . . . . | . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . | . . . + - - - S - - - + . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . P . . . . . . . | . . . . . . . P . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . | . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . P . . . . . . . . . . . . . . . . . . . .
    """)
    pacman_start = "S"
    home_entrance = "H"
    portals = ["A"]
    ghosts = ()

    flit, flap, swoop, swish, fang, nip = (
        Ghost(start=roost, looks="bat", like=like, speed=90)
        for roost, like in zip("abcdef", ["pinky", "blinky", "clyde"] * 2, strict=True)
    )
    dusk, murk, gloom = (Ghost(looks="bat", speed=90) for _ in range(3))
    flock = When(every=8, then=do.Refill())
    rules = Rules(brisk=True, lives=5, modes={"cycle": [0]}, fright={"seconds": 6}, ghosts={"fright_speed": 35})
    goal = Goal(ghosts=15, par=42)

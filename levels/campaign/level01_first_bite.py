from pacman_nodes import At, Ghost, Goal, LevelNodes, Maze, Rules, Theme


class FirstBiteNodes(LevelNodes):
    """Steer with the arrow keys or WASD, and let the big pellet turn the tables on the ghost."""

    title = "First Bite"
    theme = Theme("garden")
    wall_color = "#9be04f"
    maze = Maze("""
        . . . . . . . . + - - - w . . . .
        . . . . . . . . | . . . . . . . .
        . . . . . . . . | . . . . . . . .
        . . . . . . . . | . . . . . . . .
        . . . . . + - - + - - + . . . . .
        . . . . . | . . . . . | . . . . .
        . . . . . | . . . . . | . . . . .
        . . . . . | . . . . . | . . . . .
        . . . . . | . . . . . | . . . . .
        . . . + - + . . . . . + - + . . .
        . . . | . . . . . . . . . | . . .
        . . . | . . . . . . . . . | . . .
        . . . | . . . . . . . . . | . . .
        + - - + - - - - P - - - - + - - +
        | . . . . . . . | . . . . . . . |
        | . . . . . . . | . . . . . . . |
        | . . . . . . . | . . . . . . . |
        | . . . . . . . | . . . . . . . |
        + - - + . . . . | . . . . + - - +
        . . . | . . . . | . . . . | . . .
        . . . | . . . . | . . . . | . . .
        . . . + - - - - S - - - - + . . .
    """)
    pacman_start = "S"
    fruit_spot = At(8, 17)

    worm = Ghost(start="w", color="pink", speed=80)
    rules = Rules(brisk=True, modes={"cycle": [0]})
    goal = Goal(pellets=70, par=11)

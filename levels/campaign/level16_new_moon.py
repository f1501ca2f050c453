from pacman_nodes import At, Direction, Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


class NewMoonNodes(LevelNodes):
    """Eat in the dark, and mind the webs, until the gates at the moon's two tips open."""

    title = "New Moon"
    theme = Theme("midnight")
    wall_color = "#9d8cff"
    maze = Maze("""
        . . . . . . . . . . . + - - - - - + - - - - - - - - - - + . . . . . . .
        . . . . . . . . . . . | . . . . . | . . . . . . . . . . | . . . . . . .
        . . . . . . . . . . . | . . . . . | . . . . . . . . . . | . . . . . . .
        . . . . . . + - - - - + - - + - - + - w - - P - - - - - a . . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . . . . . . .
        . . . P - - + - - + - w - - + - - - - + - - + . . . . . . . . . . . . .
        . . . | . . . . . | . . . . . . . . . | . . . . . . . . . . . . . . . .
        . . . | . . . . . | . . . . . . . . . | . . . . . . . . . . . . . . . .
        + - - + - - + - - + - - + - - - + - - + . . . . . . . . b . . . . . . .
        | . . . . . | . . . . . | . . . | . . . . . . . . . . . | . . . . . . .
        | . . . . . | . . . . . | . . . | . . . . . . . . . . . | . . . . . . .
        | . . . + - + - H - - - + . . . | . . . . . . . . + - - + - - + . . . .
        | . . . | . . . . . . . | . . . | . . . . . . . . | . . . . . | . . . .
        | . . . | . . . . . . . | . . . | . . . . . . . . | . . . . . | . . . .
        w - - - + . . . . . . . + - - - w . . . . . + - - + - - X - - + - - - +
        | . . . | . . . . . . . | . . . | . . . . . . . . | . . . . . | . . . .
        | . . . | . . . . . . . | . . . | . . . . . . . . | . . . . . | . . . .
        | . . . + - + - - - - - + . . . | . . . . . . . . + - - + - - + . . . .
        | . . . . . | . . . . . | . . . | . . . . . . . . . . . | . . . . . . .
        | . . . . . | . . . . . | . . . | . . . . . . . . . . . | . . . . . . .
        + - - + - - + - - + - - + - - - + - - + . . . . . . . . d . . . . . . .
        . . . | . . . . . | . . . . . . . . . | . . . . . . . . . . . . . . . .
        . . . | . . . . . | . . . . . . . . . | . . . . . . . . . . . . . . . .
        . . . P - - + - - + - w - - + - - - - + - - + . . . . . . . . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . . . . . . .
        . . . . . . | . . . . . . . | . . . . . . . | . . . . . . . . . . . . .
        . . . . . . + - - - - + - - + - - + - w - - P - - - - - c . . . . . . .
        . . . . . . . . . . . | . . . . . | . . . . . . . . . . | . . . . . . .
        . . . . . . . . . . . | . . . . . | . . . . . . . . . . | . . . . . . .
        . . . . . . . . . . . + - - - - - + - - - - - - - - - - S . . . . . . .
    """)
    pacman_start = "S"
    home_entrance = "H"
    ghosts = ("blinky",)
    portals = (("a", "b", Direction.DOWN), ("c", "d", Direction.UP))

    tips = Gate([("a", "b"), ("c", "d")], pellets_left=110)
    web = Thing("w", looks="web", on_touch=[do.Speed(55, seconds=0.5), do.Hide()])
    spinner = Ghost(looks="spider", like="pinky")
    weaver = Ghost(looks="spider", like="clyde")
    stalker = Ghost(looks="spider")
    widow = Ghost(patrol=[At(25, 12), At(31, 12), At(31, 18), At(25, 18)], start=At(25, 12), looks="spider", speed=60)
    spun = When(every=12, then=do.Show("web"))
    rules = Rules(brisk=True, lives=5, modes={"cycle": [0]}, pacman={"sight": 7})
    goal = Goal(exit="X", par=45)

from pacman_nodes import At, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class MolehillNodes(LevelNodes):
    """Catch the rolling apples, while the moles dig through hedges that you must walk round."""

    title = "Molehill"
    theme = Theme("garden")
    wall_color = "#6fae45"
    maze = Maze("""
        . . . . . . . . . . . . . . g - - a - - + - - a - - e . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . . . .
        . . . . . . . . P - - a - - + - - - - - + - - - - - + - - a - - P . . . . . . . .
        . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . .
        . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . .
        . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . .
        . . . . a - - - + - - - - - + - - m - - + - - m - - + - - - - - + - - - a . . . .
        . . . . | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . | . . . .
        . . . . | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . | . . . .
        . . . . | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . | . . . .
        . . a - + - - - + - - m - - + - - - - - S - - - - - + - - m - - + - - - + - a . .
        . . | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . | . .
        . . | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . | . .
        . . | . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . | . .
        + - P - - - - - + - - - - - + - - m - - + - - m - - + - - - - - + - - - - - P - +
        | . . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . . . |
        | . . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . . . |
        | . . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . . . |
        A - - - - a - - + - - - - - + - - a - - + - - a - - + - - - - - + - - a - - - - A
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . d - - - + . . . . . + - - - + . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . | . . . . . | . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . + - - - - - + . . . . . . . . . . . . . . . . . . . . . . . .
    """)
    pacman_start = "S"
    portals = ["A"]

    apple = Thing("a", looks="apple", speed=40, on_touch=[do.Score(200), do.Hide()])
    mud = Thing("m", looks="mud", touched_by="all", on_touch=do.Speed(55, seconds=0.4))
    digger = Ghost(start="d", looks="mole", speed=88)
    delver = Ghost(start="e", looks="mole", speed=88, like="pinky")
    grub = Ghost(start="g", looks="mole", speed=88, hidden=True)
    windfall = When(events.ThingTouched, thing="apple", nth=9, then=do.Refill())
    third = When(
        events.ThingTouched, thing="apple", nth=4, then=[do.Refill(), do.Show("grub"), do.Say("Another one is up!")]
    )
    rules = Rules(brisk=True, modes={"cycle": [0]})
    goal = Goal(collect="apple", par=36)

    def adjust_ghost_nodes(self) -> None:
        """Each entity has its own nodes, so the moles' shafts are wall to Pac-Man."""
        super().adjust_ghost_nodes()
        for col, rows in {8: (8, 16), 14: (4, 12), 20: (0, 8, 16, 20), 26: (4, 12), 32: (8, 16)}.items():
            for row in rows:
                self.link(At(col, row), At(col, row + 4))

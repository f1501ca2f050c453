from pacman_nodes import Ghost, Goal, LevelNodes, Maze, OneWay, Rules, Theme, Thing, When, do, events


class HourglassNodes(LevelNodes):
    """Sand only falls, so drop out of the bottom to get back to the top before the time runs out."""

    title = "Hourglass"
    theme = Theme("clockworks")
    wall_color = "#8fb4c9"
    maze = Maze("""
        m - - - - - - - - - b - - - - - + - - - - - d - - - - - - - - - m
        | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . |
        | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . |
        + - - + - - - - - - + - - - m . . . m - - - + - - - - - - + - - +
        . . . | . . . . . . | . . . | . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . | . . . | . . . . . . | . . .
        . . . + - - - + - - + . . . + - S - + . . . + - - + - - - + . . .
        . . . . . . . | . . . . . . | . . . | . . . . . . | . . . . . . .
        . . . . . . . | . . . . . . | . . . | . . . . . . | . . . . . . .
        . . . . . . . m - - - + - - + . . . + - - + - - - m . . . . . . .
        . . . . . . . . . . . | . . . . . . . . . | . . . . . . . . . . .
        . . . . . . . . . . . | . . . . . . . . . | . . . . . . . . . . .
        . . . . . . . . . . . + - - e - k - g - - + . . . . . . . . . . .
        . . . . . . . . . . . . . . | . . . | . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . s . . . s . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . | . . . | . . . . . . . . . . . . . .
        . . . . . . . . . . . + - - f - - - h - - + . . . . . . . . . . .
        . . . . . . . . . . . | . . . . . . . . . | . . . . . . . . . . .
        . . . . . . . . . . . | . . . . . . . . . | . . . . . . . . . . .
        . . . . . . . m - - - + - - + . . . + - - + - - - m . . . . . . .
        . . . . . . . | . . . . . . | . . . | . . . . . . | . . . . . . .
        . . . . . . . | . . . . . . | . . . | . . . . . . | . . . . . . .
        . . . P - - - + - - + . . . + - r - + . . . + - - + - - - P . . .
        . . . | . . . . . . | . . . | . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . | . . . | . . . . . . | . . .
        . . . | . . . . . . | . . . | . . . | . . . | . . . . . . | . . .
        m - - + - - - - - - + - - - m . . . m - - - + - - - - - - + - - m
        | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . |
        | . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . |
        t - - - - - - - - - a - - - - - k - - - - - c - - - - - - - - - u
    """)
    pacman_start = "S"
    portals = (("a", "b"), ("c", "d"))

    neck = OneWay([("e", "f"), ("g", "h")])  # Robots float, and go either way.
    sand = Thing("s", looks="mud", color="khaki", touched_by="ghosts", on_touch=do.Speed(50, seconds=1))
    gem = Thing("m", looks="gem", on_touch=[do.Score(100), do.Hide()])
    clock = Thing("k", looks="clock", on_touch=[do.Speed(0, seconds=3, who="ghosts"), do.Hide()])
    grit = Ghost(start="r", looks="robot")
    grain = Ghost(start="t", looks="robot", like="pinky")
    dust = Ghost(start="u", looks="robot", like="clyde")
    poured = When(every=10, then=do.Refill())
    turned = When(
        events.ThingTouched, thing="gem", nth=7, then=[do.Refill(), do.Teleport("S", who="dust"), do.Show("clock")]
    )
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(collect="gem", within=70, par=40)

    def set_portal(self) -> None:
        super().set_portal()
        if self.entity == "pacman":
            for bottom, top in self.portals:
                self.unlink(top, bottom, one_way=True)

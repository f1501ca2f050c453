from itertools import pairwise
from os import PathLike

from pacman_nodes import At, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


class DaisyWheelNodes(LevelNodes):
    """Nobody can turn back on a one-way street, so ride the arrows to every flower."""

    title = "Daisy Wheel"
    theme = Theme("garden")
    wall_color = "#a8d93c"
    maze = Maze("""
        . . . . . . . . . . . . . + - f - + . . . . . . . . . . . . .
        . . . . . . . . . . . . . | . . . | . . . . . . . . . . . . .
        . . . . . . . . . . . . . | . . . | . . . . . . . . . . . . .
        . . . P - - - - - b . . . | . . . | . . . + - - - - - P . . .
        . . . | . . . . . | . . . | . . . | . . . | . . . . . | . . .
        . . . | . . . . . | . . . | . . . | . . . | . . . . . | . . .
        . . . f . . . . . | . . . | . . . | . . . | . . . . . f . . .
        . . . | . . . . . | . . . | . . . a . . . | . . . . . | . . .
        . . . | . . . . . | . . . | . . . | . . . | . . . . . | . . .
        . . . + - - - - - + - - - + - - - + - - - + - - - - - + . . .
        . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . .
        . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . .
        . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . .
        + - - - - - - a - + - - - - - H - - - - - + - - - - - - - - +
        | . . . . . . . . | . . . . . . . . . . . | . . . . . . . . |
        f . . . . . . . . | . . . . . . . . . . . | . . . . . . . . f
        | . . . . . . . . | . . . . . . . . . . . | . . . . . . . . |
        + - - - - - - - - + . . . . . . . . . . . + - a - - - - - - +
        . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . .
        . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . .
        . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . .
        . . . + - - - - - + - - - + - S - + - - - + - - - - - + . . .
        . . . | . . . . . | . . . | . . . | . . . | . . . . . | . . .
        . . . | . . . . . | . . . a . . . | . . . | . . . . . | . . .
        . . . f . . . . . | . . . | . . . | . . . | . . . . . f . . .
        . . . | . . . . . | . . . | . . . | . . . | . . . . . | . . .
        . . . | . . . . . | . . . | . . . | . . . | . . . . . | . . .
        . . . P - - - - - + . . . | . . . | . . . + - - - - - P . . .
        . . . . . . . . . . . . . | . . . | . . . . . . . . . . . . .
        . . . . . . . . . . . . . | . . . | . . . . . . . . . . . . .
        . . . . . . . . . . . . . + - f - + . . . . . . . . . . . . .
    """)
    pacman_start = "S"
    home_entrance = "H"
    ghosts = ("blinky", "pinky")

    blinky = Ghost(speed=90)
    arrow = Thing("a", looks="bolt", on_touch=do.Speed(135, seconds=1.2))
    flower = Thing("f", looks="flower", on_touch=[do.Score(100), do.Hide()])
    buzz = Ghost(start="b", looks="bee", like="pinky", hidden=True)
    scout = When(
        events.ThingTouched,
        thing="flower",
        nth=3,
        then=[do.Refill(), do.Show("buzz"), do.Say("A bee wants that back!")],
    )
    sprung = When(events.ThingTouched, thing="flower", nth=6, then=do.Refill())
    rules = Rules(brisk=True, modes={"cycle": [0]})
    goal = Goal(collect="flower", par=38)

    def create_node_list(self, dump: str | PathLike[str] | None = None) -> None:
        super().create_node_list(dump)
        # The wheel turns clockwise, and each long petal leads back to an earlier turning.
        self.one_way(At(9, 9), At(13, 9), At(17, 9), At(21, 9), At(21, 13), At(21, 17), At(21, 21))
        self.one_way(At(21, 21), At(17, 21), At(15, 21), At(13, 21), At(9, 21), At(9, 17), At(9, 13), At(9, 9))
        self.one_way(At(17, 9), At(17, 0), At(13, 0), At(13, 9))
        self.one_way(At(21, 17), At(30, 17), At(30, 13), At(21, 13))
        self.one_way(At(13, 21), At(13, 30), At(17, 30), At(17, 21))
        self.one_way(At(9, 13), At(0, 13), At(0, 17), At(9, 17))

    def one_way(self, *street: At) -> None:
        for here, ahead in pairwise(street):
            self.unlink(ahead, here, one_way=True)

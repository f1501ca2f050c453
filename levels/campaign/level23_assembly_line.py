from typing import Any

from pacman_nodes import Direction, Game, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do


def carry(game: Game, thing: object, actor: Any) -> do.Effect:
    return do.Speed(150 if actor.direction is Direction.RIGHT else 65, seconds=0.35)


class AssemblyLineNodes(LevelNodes):
    """The belts carry you to the right and hold you back to the left, and the robots too."""

    title = "Assembly Line"
    theme = Theme("clockworks")
    wall_color = "#50b8b0"
    maze = Maze("""
        i - - - - - - - - P - - - - - - - - k - - - - - - - - P - - - - - - - - j
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        A - - b - - b - - + - - b - - b - - + - - b - - b - - + - - b - - b - - A
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        + - - - - - - - - + - - - - - - - - x - - - - - - - - + - - - - - - - - +
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . . . . . . . . . . | . . . . . . . . |
        B - - b - - b - - + - - b - - b - - g - - b - - b - - + - - b - - b - - B
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . |
        P - - - - - - - - + - - - - - - - - S - - - - - - - - + - - - - - - - - P
    """)
    pacman_start = "S"
    portals = ("A", "B")

    belt = Thing("b", looks="arrow", touched_by="all", on_touch=carry)
    press = Thing("x", looks="spikes", touched_by="all", on_touch=do.Kill())
    lifted = When(after=1, every=3, then=do.Hide("press"))
    dropped = When(every=3, then=do.Show("press"))
    welder, riveter = (Ghost(start=start, looks="robot") for start in "ij")
    grinder = Ghost(start="g", looks="robot", like="clyde")
    foreman = Ghost(start="k", looks="robot", color="orchid", like="pinky")
    rules = Rules(brisk=True, lives=4, modes={"cycle": [0]})
    goal = Goal(pellets=220, par=45)

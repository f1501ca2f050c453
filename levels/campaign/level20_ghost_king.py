from pacman_nodes import Game, Gate, Ghost, Goal, LevelNodes, Maze, Rules, Theme, Thing, When, do, events


def cut_off(game: Game, ghost: object) -> tuple[float, float]:
    """The king makes for the node that Pac-Man will come to next."""
    return game.pacman.next_node.position


class GhostKingNodes(LevelNodes):
    """Put out the king's two eyes, and the star in his crown will turn him blue."""

    title = "The Ghost King"
    theme = Theme("midnight")
    wall_color = "#c66bff"
    maze = Maze("""
        . . . . . . . . . . . . + . . . . . K . . . . . + . . . . . . . . . . . .
        . . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . | . . . . . | . . . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . + - - - - - + - - - - - + . . . . . . . . . . . .
        . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . .
        . . . . . . . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . .
        . . . . . . + - - - w - + - - - - - s - - - - - + - w - - - + . . . . . .
        . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . .
        . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . .
        . . . . . . | . . . . . . . . . . . | . . . . . . . . . . . | . . . . . .
        . . . + - - + - - - + - - - + . . . | . . . + - - - + - - - + - - + . . .
        . . . | . . | . . . | . . . | . . . | . . . | . . . | . . . | . . | . . .
        . . . | . . | . . . | . . . | . . . | . . . | . . . | . . . | . . | . . .
        + - - + - - + . . . | . . . | . . . | . . . | . . . | . . . + - - + - - b
        | . . . . . | . . . + - e - + . . . | . . . + - e - + . . . | . . . . . |
        | . . . . . w . . . . . . . | . . . c . . . | . . . . . . . w . . . . . |
        | . . . . . | . . . . . . . | . . . | . . . | . . . . . . . | . . . . . |
        + - - - - - + - - - - - w - + - - - + - - - + - w - - - - - + - - - - - +
        | . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . |
        | . . . . . | . . . . . . . | . . . . . . . | . . . . . . . | . . . . . |
        A - - - - - = - - - + - c - + . . . . . . . + - c - + - - - = - - - - - A
        | . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . . |
        | . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . . |
        + - - - - - + - - - + . . . + - - - S - - - + . . . + - - - + - - - - - +
        | . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . . |
        | . . . . . | . . . | . . . | . . . . . . . | . . . | . . . | . . . . . |
        + - - f - - + - - - + . . . + - - - + - - - + . . . + - - - + - - f - - +
        | . . . . . | . . . | . . . | . . . | . . . | . . . | . . . | . . . . . |
        | . . . . . | . . . | . . . | . . . | . . . | . . . | . . . | . . . . . |
        | . . . . . | . . . | . . . | . . . | . . . | . . . | . . . | . . . . . |
        h - - - - - + . . . + - - - + . . . + . . . + - - - + . . . + - - - - - j
    """)
    pacman_start = "S"
    portals = ["A"]

    eye = Thing("e", looks="lantern", on_touch=[do.Score(200), do.Hide()])
    star = Thing("s", looks="star", hidden=True, on_touch=do.Frighten(8))
    king = Ghost(start="K", looks="king", aim=cut_off)
    herald = Ghost(start="h", looks="bat", like="pinky")
    jester = Ghost(start="j", looks="bat", hidden=True)
    blinky = Ghost(start="b")
    web = Thing("w", looks="web", hidden=True, on_touch=[do.Speed(55, seconds=0.5), do.Hide()])
    fire = Thing("f", looks="flame", speed=35, hidden=True, on_touch=do.Kill())
    cheeks = Gate("c", open=True, wall=True)

    blinded, blinded_again, blinded_for_good = (
        When(events.ThingTouched, thing="eye", nth=nth, then=[do.Refill(), do.Show("star")]) for nth in (2, 4, 6)
    )
    hurt = When(events.GhostEaten, ghost="king", then=[do.Hide("star"), do.Show("eye"), do.Show("web"), do.Refill()])
    angry = When(
        events.GhostEaten, ghost="king", nth=1, then=[do.Shut("cheeks"), do.Show("jester"), do.Say("You dare?")]
    )
    raging = When(
        events.GhostEaten, ghost="king", nth=2, then=[do.Refill(), do.Show("fire"), do.Say("Then let it all burn!")]
    )
    rules = Rules(brisk=True, lives=5, modes={"cycle": [0]}, ghosts={"fright_speed": 30, "look_ahead": 30})
    goal = Goal(ghosts=3, boss="king", par=52)

from pacman_nodes import At, Game, Gate, Ghost, Goal, LevelNodes, Theme


def cut_off(game: Game, ghost: object) -> tuple[float, float]:
    """The King makes for the node that Pac-Man will come to next."""
    return game.pacman.next_node.position


class GhostKingNodes(LevelNodes):
    """Take a key from each eye, eat until the crown opens, and steal the last key from the King."""

    title = "The Ghost King"
    theme = Theme("midnight")
    maze_file = "level20_ghost_king_maze.txt"
    pellet_file = "level20_ghost_king_pellets.txt"
    wall_color = "#c66bff"
    pacman_start = At(19, 24)
    home_entrance = At(19, 18)
    portals = ((At(1, 21), At(37, 21)),)

    # The eyes wink in turn.
    left_eye = Gate([(At(15, 15), At(15, 18)), (At(7, 11), At(11, 11))], cycle=(6, 3))
    right_eye = Gate([(At(23, 15), At(23, 18)), (At(27, 11), At(31, 11))], cycle=(3, 6), open=True)
    crown = Gate([(At(13, 4), At(13, 7)), (At(25, 4), At(25, 7))], pellets_left=80)
    way_out = Gate([(At(19, 27), At(19, 31))], keys=[At(13, 15), At(25, 15), At(19, 1)])

    king = Ghost(start=At(19, 1), aim=cut_off, speed=110, color="white")
    goal = Goal(pellets=True, exit=At(19, 31), par=118)

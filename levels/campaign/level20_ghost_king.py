from pacman_nodes import At, Game, Gate, Ghost, Goal, LevelNodes


def cut_off(game: Game, ghost: object) -> tuple[float, float]:
    """The King makes for the node that Pac-Man will come to next."""
    return game.pacman.next_node.position


class GhostKingNodes(LevelNodes):
    """Take a key from each eye, eat until the crown opens, and steal the last key from the King."""

    title = "The Ghost King"
    maze_file = "level20_ghost_king_maze.txt"
    pellet_file = "level20_ghost_king_pellets.txt"
    wall_color = "#c66bff"
    pacman_start = At(19, 24)
    home_entrance = At(19, 18)
    portals = ((At(1, 21), At(37, 21)),)

    # A switch in each foot opens the eye on the other side, and one inside lets him out.
    left_eye = Gate([(At(13, 15), At(13, 18))], switches=[At(34, 31), At(13, 15)], seconds=9)
    right_eye = Gate([(At(25, 15), At(25, 18))], switches=[At(4, 31), At(25, 15)], seconds=9)
    nose = Gate([(At(19, 11), At(19, 15))], cycle=(4, 4))
    crown = Gate([(At(13, 4), At(13, 7)), (At(25, 4), At(25, 7))], pellets_left=80)
    way_out = Gate([(At(19, 27), At(19, 31))], keys=[At(13, 11), At(25, 11), At(19, 1)])

    king = Ghost(start=At(19, 4), aim=cut_off, speed=110, color="gold")
    goal = Goal(exit=At(19, 31), par=90)

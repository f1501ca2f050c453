"""Level 1 with a fifth ghost, whom a function steers: `pacman-nodes play steered_ghost.py`."""

from math import inf

from pacman_nodes import Ghost, Mode, load_level


def cut_him_off(game, ghost):
    """Take the shortest way to the node that Pac-Man is heading for or, while blue, the longest."""

    def tiles_by(way):
        junction = ghost.next_node
        ahead = junction.exits[way].position
        rest = game.distance(ahead, game.pacman.next_node.position, ghost.name)
        return inf if rest is None else game.distance(junction.position, ahead, ghost.name) + rest

    choose = max if ghost.mode is Mode.FREIGHT else min
    return choose(ghost.ways, key=tiles_by)


class AmbushNodes(load_level(1)):
    """Sue knows where you are going."""

    title = "Ambush"
    sue = Ghost(color="violet", speed=90, steer=cut_him_off)

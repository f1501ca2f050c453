"""A bot that looks no further than its next turn: `pacman-nodes playtest 1 --bot reflex_bot.py:play`."""

from math import dist

from pacman_nodes import Mode


def play(game):
    pacman = game.pacman
    node = pacman.next_node
    # The way back would turn him at once, before he gets to the node.
    ways = [way for way in node.exits if way is not pacman.direction.opposite] or list(node.exits)
    if not game.playing or not ways:
        return None
    if pacman.position == pacman.node.position != node.position:
        return pacman.direction  # a key that is meant for the next node would turn him on this one
    hunters = [ghost.position for ghost in game.ghosts.values() if ghost.mode in (Mode.SCATTER, Mode.ATTACK)]
    food = game.pellets | game.power_pellets

    def cost(way):
        tile = node.position[0] + way.dx, node.position[1] + way.dy
        fear = sum(max(0, 6 - dist(tile, hunter)) for hunter in hunters)
        return min((dist(tile, pellet) for pellet in food), default=0) + 3 * fear

    return min(ways, key=cost)

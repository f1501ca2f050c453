"""Small random levels with random features, each from a seed."""

from itertools import product
from random import Random

from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Rules
from pacman_nodes.files.text import Text
from pacman_nodes.loading.discovery import level_from_text


def random_level(seed, tiny=False):
    """The level's class, which may have problems, and words that describe it. Brute force can search a `tiny` one."""
    random = Random(seed)
    cells, edges = _maze(random, range(2, 7 if tiny else 13, 2))
    tiles = sorted(tile for tile, mark in cells.items() if mark != "=")
    nodes = [tile for tile in tiles if cells[tile] == "+"]
    attributes = {"pacman_start": At(*random.choice(nodes)), "ghosts": ()}
    if random.random() < 0.3:
        attributes["portals"] = ((At(*nodes[0]), At(*nodes[-1])),)
        edges.append((nodes[0], nodes[-1]))
    pellets = dict.fromkeys(random.sample(sorted(cells), random.randint(3, 4 if tiny else len(cells) // 2)), "p")
    pellets |= dict.fromkeys(random.sample(tiles, 0 if tiny else 2), "P")
    spots = [At(*tile) for tile in random.sample(tiles, 5)]
    for number in range(random.randint(1, 4)):
        attributes[f"gate{number}"] = _gate(random, edges, spots, len(pellets), functions=not tiny)
    for number in range(0 if tiny else random.randint(0, 3)):
        way = random.choice([{}, {"wakes_within": 2}, {"patrol": [At(*node) for node in random.sample(nodes, 2)]}])
        attributes[f"ghost{number}"] = Ghost(start=At(*random.choice(nodes)), **way)
    exit_spot = At(*random.choice(tiles))
    goals = [
        {"pellets": True},
        {"exit": exit_spot},
        {"exit": exit_spot, "pellets": True},
        {"score": 30 if tiny else 60},
    ]
    attributes["goal"] = Goal(**random.choice([*goals, {"survive": 3, "exit": exit_spot}]))
    if tiny:
        attributes["rules"] = Rules(fruit={"cherry": None, "blue_cherry": None})
    one_ways = [random.sample(edge, 2) for edge in random.sample(edges[:-1], random.choice([0, 0, 1, 2]))]

    class OneWays(LevelNodes):
        def set_pac_node(self):
            for start, end in one_ways:
                self.unlink(At(*start), At(*end), one_way=True)
            return super().set_pac_node()

    maze, dots = _text(cells, cells), _text(pellets, cells)
    level = level_from_text(Text("maze.txt", maze), Text("pellets.txt", dots), attributes, OneWays)
    return level, f"seed {seed}\n{maze}\n\n{dots}\n{attributes}\nno way: {one_ways}"


def _maze(random, lines):
    cols, rows = ([0, *sorted(random.sample(lines, random.randint(2, 3)))] for _ in range(2))
    nodes = set(product(cols, rows))
    cells = {}
    if random.random() < 0.4:
        nodes.remove((cols[1], rows[1]))
    edges = []
    for col, row in sorted(nodes):
        right = min((node for node in nodes if node[1] == row and node[0] > col), default=None)
        below = min((node for node in nodes if node[0] == col and node[1] > row), default=None)
        for end, mark in ((right, "-"), (below, "|")):
            if end and (mark == "-" or col == 0 or random.random() < 0.7):
                edges.append(((col, row), end))
                for tile in product(range(col, end[0] + 1), range(row, end[1] + 1)):
                    cells[tile] = mark if cells.get(tile, mark) == mark else "="
    return cells | dict.fromkeys(nodes, "+"), edges


def _gate(random, edges, spots, pellets, functions):
    some = random.sample(spots, random.randint(1, 2))
    ways = [
        {"keys": some},
        {"switches": some},
        {"switches": some[:1]},
        {"switches": some, "seconds": random.choice([0.5, 1, 2, 4])},
        {"cycle": (random.choice([0.5, 1, 3]), random.choice([0.5, 2]))},
        {"pellets_left": random.randrange(pellets)},
        {"open_when": lambda game: game.tick // 100 % 2 == 0},
    ]
    barred = [(At(*start), At(*end)) for start, end in random.sample(edges, random.randint(1, 4))]
    return Gate(barred, open=random.random() < 0.3, **random.choice(ways if functions else ways[:-1]))


def _text(marks, cells):
    width, height = (max(tile[axis] for tile in cells) + 1 for axis in (0, 1))
    return "\n".join(" ".join(marks.get((col, row), ".") for col in range(width)) for row in range(height))

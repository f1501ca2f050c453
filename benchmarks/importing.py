"""How many mazes `import` reads whole with no option, when they are stored as other games store them.

python benchmarks/importing.py [FIRST_SEED] [NUMBER]

Each seed generates a maze, gives it a legend and writes it in one of the ways in `importing_files.py`. A maze is whole
if its paths, pellets and power pellets are all right. One that is not is doubted if a note questions a symbol, and else
wrong in silence. One that is right but for a start that the file marks for Pac-Man is misplaced.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from importing_files import WRITERS

from pacman_nodes import LevelError
from pacman_nodes.maze.board import Home
from pacman_nodes.maze.geometry import Box
from pacman_nodes.ui.pictures import read_pixels
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.importers import import_file
from pacman_nodes.workshop.importers.starts import position_of

WALKED = ("floor", "pellet", "power", "player", "fruit", "tunnel", "blinky")
OUTCOMES = ("whole", "misplaced", "refused", "doubted", "wrong")


def generated_maze(rng):
    """Rows of words such as "wall" and "pellet"."""
    draft = generate(
        rng.randrange(10**6), rng.choice((19, 21, 23, 27, 28, 28, 28, 30)), rng.choice((21, 22, 27, 31, 31))
    )
    tiles = dict.fromkeys(draft.floor, "floor") | dict.fromkeys(draft.pellets, "pellet")
    tiles |= dict.fromkeys(draft.power_pellets, "power" if rng.random() < 0.85 else "pellet")
    home = Home(position_of(draft.home_entrance))
    left, top, right, bottom = home.block
    tiles |= dict.fromkeys(Box(left + 1, top + 1, right - 1, bottom - 1).tiles(), "house")
    tiles |= dict.fromkeys(home.door, "door")
    if rng.random() < 0.55:
        tiles[tuple(map(int, position_of(draft.pacman_start)))] = "player"
        tiles[tuple(map(int, home.entrance))] = "blinky"
        tiles |= {(left + 2 + turn, top + 2): name for turn, name in enumerate(("pinky", "inky", "clyde"))}
        if rng.random() < 0.3 and tiles.get((left + 3, bottom + 1)) == "floor":
            tiles[left + 3, bottom + 1] = "fruit"
    if rng.random() < 0.3:
        tiles |= {mouth.tile: "tunnel" for portal in draft.portals for mouth in portal}
    return [[tiles.get((col, row), "wall") for col in range(draft.width)] for row in range(draft.height)]


def outcome(path, maze):
    """Tiles are compared from the top left of the pellets, since a file may have a margin."""
    try:
        imported = import_file(path, read_pixels)
    except LevelError:
        return "refused"
    draft = imported.draft

    def tiles(*words):
        return {(col, row) for row, line in enumerate(maze) for col, word in enumerate(line) if word in words}

    (col, row), (true_col, true_row) = min(draft.pellets or [(0, 0)]), min(tiles("pellet"))
    floor, pellets, power, start = (
        {(x - col + true_col, y - row + true_row) for x, y in found}
        for found in (draft.floor, draft.pellets, draft.power_pellets, draft.pacman_start)
    )
    house = tiles("door", "house", "pinky", "inky", "clyde")
    has_paths = tiles(*WALKED) == floor - house
    if has_paths and (pellets, power) == (tiles("pellet"), tiles("power")):
        return "whole" if tiles("player") <= start else "misplaced"
    return "doubted" if any("if not, try" in note.message for note in imported.notes) else "wrong"


def measure(seeds, folder, make_maze=generated_maze, writers=WRITERS):
    totals = defaultdict(Counter)
    for seed in seeds:
        rng = Random(seed)
        maze, writer = make_maze(rng), writers[seed % len(writers)]
        content = writer(rng, maze)
        path = folder / f"{seed}_{writer.__name__}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = outcome(path, maze)
        totals[writer.__name__][result] += 1
        if result != "whole":
            print(f"seed {seed}, {writer.__name__}: {result}")
    for name, results in {**totals, "all": sum(totals.values(), Counter())}.items():
        print(f"{name:16}" + "".join(f"{results[kind]:5} {kind}" for kind in OUTCOMES))


if __name__ == "__main__":
    first, number = map(int, [*sys.argv[1:], *("0", "300")[len(sys.argv) - 1 :]])
    with tempfile.TemporaryDirectory() as scratch:
        measure(range(first, first + number), Path(scratch))

"""Putting a level into a folder to be designed: the starter, a generated or blank one, or a copy."""

from __future__ import annotations

import random
from pathlib import Path

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import is_file, read_text
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.maze.colors import WALL_COLORS
from pacman_nodes.maze.geometry import LEFT, MOST_TILES, RIGHT, Tile
from pacman_nodes.workshop.draft import FEWEST_BLANK_TILES, Draft, Mouth
from pacman_nodes.workshop.editor.stored_level import StoredLevel
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.writer import (
    MAZE_HEADER,
    PELLET_HEADER,
    class_name,
    class_text,
    free_name,
    level_paths,
    literal,
    title_for,
    write_files,
    write_level,
)

# p and P are pellets and _ is bare floor. H is above the home, S is Pac-Man's start, and O is a portal.
_PICTURE = """\
.....................
.pppppppp...pppppppp.
.P......p...p......P.
.p......p...p......p.
.ppppppppppppppppppp.
...p...._..._....p...
...p...._..._....p...
...p..____H____..p...
...p.._......._..p...
...p.._......._..p...
O__p___.......___p__O
...p.._......._..p...
...p.._......._..p...
.ppp.._________..ppp.
.p....p.......p....p.
.P....p.......p....P.
.pppppppppSppppppppp.
.p......p...p......p.
.p......p...p......p.
.ppppppppppppppppppp.
.....................
""".splitlines()


_ONE_FILE = '''\
from pacman_nodes import Goal, LevelNodes, Maze, Theme, Thing, do


class {name}(LevelNodes):
    """Take all three gems, and keep out of the mud."""

    title = {title}
    # + is a node, - and | are paths, and . is nothing. P is a power pellet. The class names the other letters.
    maze = Maze("""
        P - - - - - + - - g - - + - - - - - P
        | . . . . . | . . . . . | . . . . . |
        | . . . . . | . . . . . | . . . . . |
        + - - + - - + - - H - - + - - + - - +
        . . . | . . . . . . . . . . . | . . .
        . . . | . . . . . . . . . . . | . . .
        A - - + . . . . . . . . . . . + - - A
        . . . | . . . . . . . . . . . | . . .
        . . . | . . . . . . . . . . . | . . .
        + - - + - m m - - + - - m m - + - - +
        | . . . . . . . . | . . . . . . . . |
        | . . . . . . . . | . . . . . . . . |
        g - - - - - - - - S - - - - - - - - g
    """)
    theme = Theme("garden")
    pacman_start = "S"
    home_entrance = "H"
    portals = ["A"]

    mud = Thing("m", looks="mud", on_touch=do.Speed(50, seconds=0.5))
    gem = Thing("g", looks="gem", on_touch=[do.Score(500), do.Hide()])
    goal = Goal(collect="gem")
'''


def write_one_file(name: str, folder: Path, force: bool, draft: Draft | None = None) -> list[Path]:
    """Write a draft, or else a small level with some things, as a single file."""
    text = (
        class_text(draft, name, one_file=True)
        if draft
        else _ONE_FILE.format(name=class_name(name), title=literal(title_for(name)))
    )
    return write_files({level_paths(name, folder)[0]: text}, force)


def starter() -> Draft:
    left, right = _tiles("O")
    return Draft(
        len(_PICTURE[0]),
        len(_PICTURE),
        Floor.of_tiles(set(_tiles("pP_HSO")), _tiles("HS")),
        pellets=set(_tiles("p")),
        power_pellets=set(_tiles("P")),
        portals=[(Mouth(left, LEFT), Mouth(right, RIGHT))],
        pacman_start=_tiles("S"),
        home_entrance=_tiles("H"),
        ghost_one_way=[((8, 4), (8, 7)), ((12, 4), (12, 7))],
        wall_color=WALL_COLORS[0],
    )


def _tiles(symbols: str) -> tuple[Tile, ...]:
    return tuple((col, row) for row, line in enumerate(_PICTURE) for col, mark in enumerate(line) if mark in symbols)


def start_level(folder: Path, generated: bool) -> Path:
    draft = generate(random.randrange(100_000)) if generated else starter()
    return write_level(draft, free_name("my_level", folder), folder)[0]


def start_blank_level(folder: Path, width: int, height: int) -> Path:
    """Return a level with no paths yet, which only the design window can open.

    Its paths fill with pellets as they come.

    One of that size on which nobody has drawn is used again.
    """
    if not (FEWEST_BLANK_TILES <= width <= MOST_TILES and FEWEST_BLANK_TILES <= height <= MOST_TILES):
        raise InputError.about(f"{width}x{height}", f"each side needs {FEWEST_BLANK_TILES} to {MOST_TILES} tiles")
    draft = Draft(width, height, wall_color=WALL_COLORS[0], fills_paths=True)

    def contents(name: str) -> dict[Path, str]:
        script, maze, _ = level_paths(name, folder)
        return {script: class_text(draft, name), maze: MAZE_HEADER + draft.maze_text()}

    for script in sorted(folder.glob("my_level*.py")):
        if _is_written(contents(script.stem)):
            return script
    files = contents(free_name("my_level", folder))
    write_files(files)
    return next(iter(files))


def copy_level(path: Path, folder: Path) -> Path:
    """Copy a level with its hooks and comments. A copy that nobody has changed yet is used again."""
    with level_time_limit(path):
        stored = StoredLevel(path, level_class(path))
    stem = f"my_{path.stem}"
    contents = _contents(stored, stem, folder)
    if not _is_written(contents):
        contents = _contents(stored, free_name(stem, folder), folder)
        write_files(contents)
    return next(iter(contents))


def _is_written(contents: dict[Path, str]) -> bool:
    try:
        return all(is_file(file) and read_text(file).content == text for file, text in contents.items())
    except InputError:
        return False


def _contents(stored: StoredLevel, name: str, folder: Path) -> dict[Path, str]:
    script, maze, pellets = level_paths(name, folder)
    title = stored.built.board.title if stored.built.board else "level"
    source = stored.source.with_value("title", f"My {title}")
    if stored.maze_name:
        return {script: source.text.replace(source.newline, "\n")}
    source = source.with_value("maze_file", maze.name)
    texts = {maze: MAZE_HEADER + stored.draft.maze_text()}
    if not stored.draft.fills_paths:
        source = source.with_value("pellet_file", pellets.name)
        texts[pellets] = PELLET_HEADER + stored.draft.pellet_text()
    return {script: source.text.replace(source.newline, "\n"), **texts}

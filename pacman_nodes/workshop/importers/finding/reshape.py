"""Grids that are not yet one cell a tile: doubled columns, walls as bits, and the left half of a maze."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise, permutations

from pacman_nodes.files.problems import count
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.finding.found import BLANK, Symbols, grid_of_symbols, symbols_of

_COMMON = 16  # a symbol with this many tiles is no start or power pellet
_SIDE_BITS = (1, 2, 4, 8)


def one_cell_a_tile(grid: Grid) -> Grid:
    return _from_wall_bits(grid) or _narrowed(_with_long_rows_cut(_without_overhang(grid)))


def _without_overhang(grid: Grid) -> Grid:
    """A top or bottom wall that is a little too long would make a corridor of the blanks beside the other rows."""
    width = grid.width
    while grid.height > 5 and width > max(4, grid.width - 2):
        filled = [number for number, row in enumerate(grid.rows) if row[width - 1].symbol != BLANK]
        if filled not in ([0], [grid.height - 1]):
            break
        width -= 1
    return replace(grid, rows=[{col: row[col] for col in range(width)} for row in grid.rows], width=width)


def _with_long_rows_cut(grid: Grid) -> Grid:
    """A few rows that are too long would open the side of the maze. Each keeps its last cell, which is its wall."""
    lengths = [sum(cell.symbol != BLANK for cell in row.values()) for row in grid.rows]
    width, alike = Counter(lengths).most_common(1)[0]
    has_blank_tiles = any(
        row[col].symbol == BLANK for row, end in zip(grid.rows, lengths, strict=True) for col in range(end)
    )
    if has_blank_tiles or not 1 < width < grid.width or alike * 4 < grid.height * 3:
        return grid
    rows, notes = [], []
    for number, (row, length) in enumerate(zip(grid.rows, lengths, strict=True)):
        rows.append({col: row[col] for col in range(width)})
        if length > width:
            rows[-1][width - 1] = row[length - 1]
            message = f"left out {count(length - width, 'cell')} here, to make this row as long as the rest"
            notes.append(grid.problem((width - 1, number), message))
    return replace(grid, rows=rows, width=width, problems=[*grid.problems, *notes])


def _narrowed(grid: Grid) -> Grid:
    """Return one column of every two or three, where a maze was widened to look square in a terminal."""
    rows = symbols_of(grid)
    columns, counts = list(map(list, zip(*rows, strict=True))), grid.counts()
    if grid.width < 12 or grid.height < 5 or any(len(symbol) > 1 for symbol in counts):
        return grid
    is_scaled = any(_is_repeated(columns, counts, pitch) for pitch in (3, 2))
    for pitch in (3, 2):
        first = _spaced_column(rows, counts, pitch)
        # Where rows repeat as well, it is a collision map, and narrowing it would stretch the maze.
        if (first is None and not _is_repeated(rows, counts, pitch)) or is_scaled:
            continue
        kept = []
        for row in grid.rows:
            cells = [row[col] for col in range(first or 0, grid.width, pitch)]
            for col, cell in row.items():  # a mark may stand in a column that goes
                index = min(col // pitch, len(cells) - 1)
                if counts[cell.symbol] < _COMMON and cells[index].symbol == BLANK:
                    cells[index] = cell
            kept.append(dict(enumerate(cells)))
        note = grid.problem((0, 0), f"read every {pitch} columns as one tile")
        return replace(grid, rows=kept, width=len(kept[0]), problems=[*grid.problems, note])
    return grid


def _spaced_column(rows: Symbols, counts: Counter[str], pitch: int) -> int | None:
    """Return the first column of pellets that are written `. . .`, with a blank beside them even along a wall."""
    for symbol, number in counts.most_common(6):
        places = [(row, col) for row in rows for col, cell in enumerate(row) if cell == symbol]
        columns = {col % pitch for _, col in places}
        if symbol == BLANK or number < _COMMON or len(columns) > 1:
            continue
        in_line = sum(row[col + 1 : col + pitch + 1] == [*BLANK * (pitch - 1), symbol] for row, col in places)
        padded = max(sum(row[col + side : col + side + 1] == [BLANK] for row, col in places) for side in (-1, 1))
        if in_line * 4 > number and padded * 10 >= number * 9:
            return columns.pop()
    return None


def _is_repeated(rows: Symbols, counts: Counter[str], pitch: int) -> bool:
    changes = [
        col % pitch
        for row in rows
        for col, pair in enumerate(pairwise(row), 1)
        if pair[0] != pair[1] and min(counts[pair[0]], counts[pair[1]]) >= _COMMON
    ]
    return len(changes) > len(rows) * 2 and not any(changes)


def _from_wall_bits(grid: Grid) -> Grid | None:
    """Give the maze tiles for its walls, where each number has a bit for each side of its tile."""
    symbols = symbols_of(grid)
    kinds = {symbol for row in symbols for symbol in row}
    are_bytes = all(symbol.isascii() and symbol.isdecimal() and len(symbol) < 4 for symbol in kinds)
    if (
        not are_bytes
        or len({int(symbol) & 15 for symbol in kinds}) < 7
        or max(grid.width, grid.height) * 2 >= MOST_TILES
    ):
        return None
    rows = [list(map(int, row)) for row in symbols]
    across = Counter(pair for row in rows for pair in pairwise(row) if all(pair))
    down = Counter(pair for column in zip(*rows, strict=True) for pair in pairwise(column) if all(pair))

    def agreement(sides: tuple[int, ...]) -> float:
        """Return how well neighbours agree about the side between them."""
        left, right, top, bottom = sides
        shares = []
        for pairs, first, second in ((across, right, left), (down, bottom, top)):
            both = sum(number for (one, other), number in pairs.items() if one & first and other & second)
            either = sum(number for (one, other), number in pairs.items() if one & first or other & second)
            shares.append(both / either if either else 1)
        borders = ([row[0] for row in rows], [row[-1] for row in rows], rows[0], rows[-1])
        for border, bit in zip(borders, sides, strict=True):
            marked = [bool(cell & bit) for cell in border if cell] or [True]
            shares.append(sum(marked) / len(marked) if means_wall(left) else 1 - sum(marked) / len(marked))
        return min(shares)

    def means_wall(left: int) -> bool:
        return sum(bool(row[0] & left) for row in rows) * 2 > sum(bool(row[0]) for row in rows)

    sides = max(permutations(_SIDE_BITS), key=agreement)
    if agreement(sides) < 0.75:
        return None
    tiles = _with_wall_tiles(rows, sides, means_wall(sides[0]))
    lines = [grid.line_numbers[min(row // 2, grid.height - 1)] for row in range(len(tiles))]
    note = grid.problem(
        (0, 0), "read each number as bits for a tile's four sides, and gave the walls tiles of their own"
    )
    return grid_of_symbols(grid.name, tiles, lines, [note])


def _with_wall_tiles(rows: list[list[int]], sides: tuple[int, ...], means_wall: bool) -> Symbols:
    extras = [extra for extra, _ in Counter(cell >> 4 for row in rows for cell in row if cell >> 4).most_common()]
    names = dict(zip(extras, ("pellet", "power"), strict=False))
    tiles = [["wall"] * (len(rows[0]) * 2 + 1) for _ in range(len(rows) * 2 + 1)]
    closed = set()
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            x, y = col * 2 + 1, row * 2 + 1
            is_solid = cell == 0 and (bool(extras) or not means_wall)
            if not is_solid:
                tiles[y][x] = names.get(cell >> 4, "floor")
            for bit, (dx, dy) in zip(sides, ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True):
                if is_solid or bool(cell & bit) == means_wall:
                    closed.add((x + dx, y + dy))
                tiles[y + dy][x + dx] = "wall" if (x + dx, y + dy) in closed else "floor"
    return tiles


def mirrored_half(grid: Grid, legend: Mapping[str, str]) -> Grid | None:
    """Return the whole maze, if this is tall enough to be its left half, and pellets run up to the cut."""
    pellets = [legend[row[-1]] == "pellet" for row in symbols_of(grid)]
    if sum(pellets) < 2 or grid.height < grid.width or grid.width * 2 > MOST_TILES:
        return None
    # A corridor down the last column is the middle of the maze. It would be two tiles wide if it were repeated.
    last = grid.width - (2 if any(map(all, pairwise(pellets))) else 1)
    whole = [dict(enumerate([*row.values(), *(row[col] for col in range(last, -1, -1))])) for row in grid.rows]
    note = grid.problem((grid.width - 1, 0), "read this as the left half of a maze, and mirrored it")
    return replace(grid, rows=whole, width=len(whole[0]), problems=[*grid.problems, note])

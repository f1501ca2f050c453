"""The ways in which games store a maze, for `importing.py`. Each writer takes rows of words and returns a file."""

import base64
import io
import json
import struct
import zlib

from PIL import Image

GHOSTS = ("blinky", "pinky", "inky", "clyde")
BOX_LINES = "■│││─┘┐┤─└┌├─┴┬┼"  # by which of up, down, left and right are wall too
OTHER_CODE = (
    "speeds = [75, 85, 85, 95, 95, 100]\nsteps = [[0, 1], [1, 0], [0, -1], [-1, 0]]\nghostCount = 4\nDOT_SCORE = 10\n"
    'names = ["Shadow", "Speedy", "Bashful", "Pokey"]\n'
    "sprite = [[0,1,1,1,1,0],[1,1,0,1,0,1],[1,1,1,1,1,1],[1,1,1,1,1,1],[1,0,1,0,1,1],[1,0,0,1,0,1]]\n"
)


def outlined(rng, maze):
    """As most games draw walls: some hollow, and some with a tile for each shape."""

    def is_wall(col, row):
        return not (0 <= row < len(maze) and 0 <= col < len(maze[0])) or maze[row][col] == "wall"

    def is_buried(col, row):
        return all(is_wall(col + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1))

    def is_line(col, row):
        return 0 <= row < len(maze) and 0 <= col < len(maze[0]) and is_wall(col, row) and not is_buried(col, row)

    has_shapes = rng.random() < 0.35
    is_hollow = has_shapes or rng.random() < 0.3

    def cell(col, row):
        if not is_wall(col, row):
            return maze[row][col]
        if is_hollow and is_buried(col, row):
            return "void"
        sides = (is_line(col, row - 1), is_line(col, row + 1), is_line(col - 1, row), is_line(col + 1, row))
        return "wall" + BOX_LINES[sum(side << bit for bit, side in enumerate(sides))] if has_shapes else "wall"

    return [[cell(col, row) for col in range(len(maze[0]))] for row in range(len(maze))]


def shared_symbols(rng):
    """The words that have no symbol of their own in this game."""
    same = {word: "floor" for word in ("void", "house") if rng.random() < 0.7}
    return same | (dict.fromkeys(GHOSTS, "ghost") if rng.random() < 0.4 else {})


def words(rng, maze):
    same = shared_symbols(rng)
    return [[same.get(word, word) for word in row] for row in outlined(rng, maze)]


def numbered(rng, maze):
    rows = words(rng, maze)
    kinds = sorted({word for row in rows for word in row})
    usual = [word for word in rng.sample(["floor", "wall", "pellet"], 3) if word in kinds]
    order = usual + rng.sample([word for word in kinds if word not in usual], len(kinds) - len(usual))
    numbers = rng.sample(range(300), len(order)) if rng.random() < 0.15 else range(len(order))
    legend = dict(zip(order, numbers, strict=True))
    return [[legend[word] for word in row] for row in rows], legend


def lettered(rng, maze):
    rows = words(rng, maze)
    usual = {"wall": "####XW%=1B█", "pellet": "......o*·d0 ", "floor": "     _e-0", "power": "oO*@+PX$0"}
    usual |= {"player": "PP@SCM<", "door": "--=_D~^", "ghost": "GGgME", "tunnel": "Tt<", "fruit": "F%", "house": "Hhg"}
    usual |= {ghost: ghost[0] + ghost[0].upper() for ghost in GHOSTS}
    kinds = sorted({word for row in rows for word in row})
    spare = list(rng.choice(("123456789abcdefghijklmnqrsuv", "qwertyuiasdfghjklzxcvbnmQRUV")))
    is_boxed = rng.random() < 0.5
    legend = {}
    for word in [word for word in usual if word in kinds] + [word for word in kinds if word not in usual]:
        choices = word[4:] if word.startswith("wall") and word != "wall" and is_boxed else usual.get(word, "")
        free = [char for char in choices if char not in legend.values()]
        legend[word] = rng.choice(free) if free else next(char for char in spare if char not in legend.values())
    return ["".join(legend[word] for word in row) for row in rows]


def joined(rows, row_form, gap=", ", cell="{}"):
    return "\n".join(row_form.replace("ROW", gap.join(map(cell.format, row))) for row in rows)


def nested_arrays(rng, maze):
    rows, legend = numbered(rng, maze)
    start, row, end = rng.choice(
        (
            ("const layout = [", "  [ROW],", "];"),
            ("int[][] board = new int[][] {", "  new int[] {ROW}, // it's a row", "};"),
            ("local map = { -- the level", "  {ROW},", "}"),
            ("val level = arrayOf(", "  intArrayOf(ROW),", ")"),
            ("let grid: Vec<Vec<u8>> = vec![", "  vec![ROW],", "];"),
            ("var maze = [][]int{", "\t{ROW},", "}"),
            ("private int[,] tiles = {", "  /* row */ {ROW},", "};"),
        )
    )
    remark = "// " + ", ".join(f"{number} = {word}" for word, number in legend.items()) if rng.random() < 0.3 else ""
    cell = rng.choice(("{}", "{}", "{:2}", "0x{:02X}"))
    return f"{OTHER_CODE}{remark}\n{start}\n{joined(rows, row, cell=cell)}\n{end}\n{OTHER_CODE}"


def flat_array(rng, maze):
    rows, _ = numbered(rng, maze)
    width = f"#define MAP_WIDTH {len(rows[0])}\n" if rng.random() < 0.5 else ""
    return f"{width}{OTHER_CODE}const uint8_t map[] = {{\n{joined(rows, rng.choice(('ROW,', '  ROW,')), ',')}\n}};\n"


def named_cells(rng, maze):
    rows, legend = numbered(rng, maze)
    if rng.random() < 0.5:
        names = {
            number: f"Tile.{word[:6].title() if word.isascii() else f'Wall{number}'}" for word, number in legend.items()
        }
    else:
        names = dict(zip(legend.values(), rng.sample("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", len(legend)), strict=True))
    constants = "".join(f"let {name} = {number}\n" for number, name in names.items() if "." not in name)
    return f"{constants}let board = [\n{joined([[names[cell] for cell in row] for row in rows], '  [ROW],')}\n]\n"


def string_rows(rng, maze):
    start, row, end = rng.choice(
        (
            ("String[] tileMap = {", '  "ROW",', "};"),
            ("LEVEL = [", "    'ROW',  # row", "]"),
            ("const char* tiles =", '  "ROW"', ";"),
            ("var map =", '  "ROW\\n" +', '  "";'),
            ("void load() {", '  rows.push_back("ROW");', "}"),
            ('MAZE = """', "ROW", '"""'),
            ("const level = `", "    ROW", "`;"),
            ("local level = [[", "ROW", "]]"),
        )
    )
    return f"{OTHER_CODE}{start}\n{joined(lettered(rng, maze), row, '')}\n{end}\n{OTHER_CODE}"


def quoted_cells(rng, maze):
    return "char board[][40] = {\n" + joined(lettered(rng, maze), "  {ROW},", ",", "'{}'") + "\n};\n"


def plain_text(rng, maze):
    head = rng.choice(("", "", "Level 1\n", f"{len(maze[0])} {len(maze)}\n"))
    return head + "\n".join(row.rstrip() if rng.random() < 0.5 else row for row in lettered(rng, maze))


def number_text(rng, maze):
    rows, legend = numbered(rng, maze)
    return joined(rows, "ROW", rng.choice((" ", ",", "\t", "" if max(legend.values()) < 10 else " ")))


def among_prose(rng, maze):
    row = rng.choice(("ROW", "    ROW"))
    text = f"Here's my maze (it took ages):\n\n```\n{joined(lettered(rng, maze), row, '')}\n```\nDo you like it?"
    return "\n".join(f"> {line}" for line in text.split("\n")) if rng.random() < 0.3 else text


def doubled_columns(rng, maze):
    wall, pellet, power = rng.choice(("█·●", "#.o", "X.O"))
    cells = {"wall": wall * 2, "pellet": f"{pellet} ", "power": f"{power} ", "door": "--", "player": "C "}
    return "\n".join("".join(cells.get(word, "  ") for word in row) for row in maze)


def json_file(rng, maze):
    rows = rng.choice((numbered(rng, maze)[0], lettered(rng, maze)))
    return json.dumps({"name": "one", "speeds": [1, 2, 3], "map": rows}, indent=rng.choice((None, 2)))


def tiled_map(rng, maze):
    rows, legend = numbered(rng, maze)
    cells = [cell + 1 for row in rows for cell in row]
    food = {legend[word] + 1 for word in ("pellet", "power") if word in legend}
    blank = legend.get("floor", -2) + 1
    layers = [cells]
    if rng.random() < 0.6:
        layers = [[0 if cell in (*food, blank) else cell for cell in cells], [cell * (cell in food) for cell in cells]]
    names = rng.choice((("Walls", "Dots"), ("Tile Layer 1", "Tile Layer 2")))
    size = {"width": len(rows[0]), "height": len(rows)}
    if rng.random() < 0.5:
        records = [{"type": "tilelayer", "name": name, "data": data} for name, data in zip(names, layers, strict=False)]
        return json.dumps({**size, "layers": records})
    text = '<map width="{width}" height="{height}">'.format(**size)
    for name, data in zip(names, layers, strict=False):
        packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(data)}I", *data))).decode()
        text += f'<layer name="{name}"><data encoding="base64" compression="zlib">{packed}</data></layer>'
    return text + "</map>"


def picture(rng, maze):
    same = shared_symbols(rng)
    kinds = sorted({same.get(word, word) for row in maze for word in row})
    colors = {word: tuple(rng.randrange(256) for _ in "rgb") for word in kinds}
    colors |= dict(zip(("wall", "floor", "pellet"), rng.sample([(0, 0, 0), (0, 0, 255), (255,) * 3], 3), strict=True))
    image = Image.new("RGB", (len(maze[0]), len(maze)))
    image.putdata([colors[same.get(word, word)] for row in maze for word in row])
    scale, file = rng.choice((1, 1, 8, 20)), io.BytesIO()
    image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST).save(file, "png")
    return file.getvalue()


WRITERS = (
    *(nested_arrays, nested_arrays, flat_array, named_cells, string_rows, string_rows, quoted_cells),
    *(plain_text, plain_text, number_text, among_prose, doubled_columns, json_file, tiled_map, picture),
)

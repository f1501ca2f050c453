"""One maze, stored as games store it, comes in the same with no option."""

import base64
import gzip
import json
import shlex
import struct
import zlib

import pygame
import pytest
from test_import_samples import notes, read, refusal

from pacman_nodes import LevelError
from pacman_nodes.files import shell
from pacman_nodes.files.text import Text
from pacman_nodes.ui.pictures import read_pixels
from pacman_nodes.workshop.importers import MazeFile, import_file, preview

YARD = """\
#################
#o......#......o#
#.##.##.#.##.##.#
#...............#
#.##.#######.##.#
#....#.....#....#
####.#.###.#.####
    ....G....   \x20
####.###.###.####
#...............#
#.###.#####.###.#
#o......P......o#
#################""".splitlines()
WIDTH, HEIGHT = len(YARD[0]), len(YARD)


def tiles(symbols):
    return {(col, row) for row, line in enumerate(YARD) for col, symbol in enumerate(line) if symbol in symbols}


def cells(*symbols):
    """The yard with these in place of its wall, pellet, power pellet, blank, player and ghost."""
    legend = dict(zip("#.o PG", symbols, strict=True))
    return [[legend[symbol] for symbol in row] for row in YARD]


def lines(rows, form="{}", gap=""):
    return "".join(form.format(gap.join(map(str, row))) + "\n" for row in rows)


def flat(rows):
    return [cell for row in rows for cell in row]


def is_the_yard(draft):
    assert (draft.floor.keys(), draft.pellets, draft.power_pellets) == (tiles(".o PG"), tiles("."), tiles("o"))
    assert (draft.pacman_start, len(draft.portals)) == (((8, 11),), 1)
    return bool(draft.ghosts)


NUMBERS, LETTERS = cells(1, 0, 3, 4, 7, 9), cells(*"Wde_@m")
ENUM = ("T::Wall", "T::Dot", "T::BigDot", "T::Empty", "T::Pacman", "T::Ghost")
DECOYS = (
    "steps = [[0, 1], [1, 0], [0, -1], [-1, 0]]\nicon = [[0,1,1,0],[1,1,1,1],[1,0,0,1],[1,1,1,1]]\nGHOST_COUNT = 3\n"
)
FILES = {
    "nested": f"{DECOYS}const map = [\n{lines(NUMBERS, '  [{}], // [it is a row', ', ')}];\n{DECOYS}",
    "calls": f"val map = arrayOf(\n{lines(NUMBERS, 'intArrayOf({}),', ',')})",
    "hexadecimal": "int m[][17] = {" + lines(cells(*map(hex, (255, 16, 32, 0, 48, 64))), "{{{}}},", ",") + "};",
    "flat": f"uint8_t map[] = {{{', '.join(map(str, flat(NUMBERS)))}}};",
    "enum": "[" + lines(cells(*ENUM), "vec![{}],", ",") + "]",
    "strings": 'String[] menu = {"start", "options", "quit"};\nString[] rows = {\n' + lines(LETTERS, '"{}",') + "};",
    "joined strings": "var map =\n" + lines(LETTERS, '  "{}\\n" +') + '"";',
    "one string": f'map = "{"".join(flat(LETTERS))}"',
    "long string": f'def level():\n    return """\n{lines(LETTERS, "    {}")}    """\n',
    "after a raw string": f'r"""Help."""\nmap = {NUMBERS}',
    "fenced code": f"Try this:\n```json\n{json.dumps({'map': LETTERS}, indent=1)}\n```\n",
    "decimals": lines(cells("1.0", "0.0", "3.0", "4.0", "7.0", "9.000e+00"), gap=","),
    "tags": f"<level>\n{lines(NUMBERS, ' <row>{}</row>', ',')}</level>",
    "keys": "[map]\n" + "".join(f"row{number}={''.join(row)}\n" for number, row in enumerate(LETTERS)),
    "characters": repr(LETTERS),
    "comment": f"/*\n{lines(LETTERS, ' * {}')} */\n",
    "json": json.dumps({"lives": 3, "tiles": cells("wall", "dot", "power", "", "player", "ghost")}, indent=1),
    "json in a string": f"String level = {json.dumps(json.dumps({'map': NUMBERS}))};",
    "records": json.dumps([{"x": x, "y": y, "type": n} for y, row in enumerate(NUMBERS) for x, n in enumerate(row)]),
    "large numbers": f"# width {WIDTH}\n\n{lines(cells(100, 2, 3, 0, 4, 10), gap=' ')}# end of level\n",
    "digits": f"{WIDTH} {HEIGHT}\n{lines(NUMBERS)}",
    "assembler": "maze:\n" + lines(NUMBERS, "  db {}", ","),
    "a blank is the pellet": lines(cells(*"X *_PG")),
    "box drawing": lines(cells(*"█·● @&")),
    "doubled columns": lines(cells("██", "· ", "● ", "  ", " @", " &")),
    "prose": f"Here is the maze that I drew (at last):\n{lines(YARD)}Score: 120 for the best of us.\n",
    "indented": lines(YARD, "\t  {}"),
    "quoted and fenced": lines(["```", *YARD, "```"], "> {}").replace(" ", "\xa0"),
    "widely spaced": lines(YARD, gap="   "),
}


@pytest.mark.parametrize("name", FILES)
def test_the_maze_is_found_and_its_legend_worked_out(name):
    assert is_the_yard(read(FILES[name]).draft)


@pytest.mark.parametrize("name", FILES)
def test_the_printed_legend_reads_the_file_the_same(name, monkeypatch):
    monkeypatch.setattr(shell.sys, "platform", "linux")
    options = read(FILES[name]).options
    _, legend = shlex.split(options)
    again = read(FILES[name], legend=legend)
    assert is_the_yard(again.draft)
    assert again.options == options


def test_walls_may_have_a_symbol_for_each_shape():
    walls = tiles("#")

    def shape(col, row):
        return 20 + sum(
            bit * ((col + x, row + y) in walls) for bit, x, y in ((1, 1, 0), (2, -1, 0), (4, 0, 1), (8, 0, -1))
        )

    rows = [[shape(x, y) if (x, y) in walls else n for x, n in enumerate(row)] for y, row in enumerate(NUMBERS)]
    assert is_the_yard(read(repr(rows)).draft)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        (FILES["large numbers"], "wall=100-199,pellet=3,floor=0 2"),
        (FILES["hexadecimal"], "pellet=0x20,floor=16"),
        (FILES["json"], "pellet=POWER,floor=dot"),
        (FILES["strings"], "pellet=e,floor=d"),
    ],
)
def test_a_given_legend_wins_and_names_numbers_and_words(text, legend):
    draft = read(text, legend=legend).draft
    assert (draft.pellets, draft.power_pellets) == (tiles("o"), set())


def test_a_legend_wins_over_a_format_that_has_the_same_symbols():
    text = lines(["+-----+", "|70000|", "|0|1|0|", "|0P007|", "+-----+"])
    assert len(read(text, legend="wall=1+-|,pellet=0,power=7").draft.pellets) == 9


def test_a_legend_of_numbers_is_not_taken_apart_for_the_files_other_arrays():
    assert is_the_yard(read(f"{DECOYS}map = {cells(10, 1, 3, 0, 7, 9)}", legend="wall=10,pellet=1").draft)


def test_long_data_beside_the_maze_does_not_stop_it():
    sound = lines([["Ab3" * 200 + str(number)] for number in range(5)], '"{}",')
    assert is_the_yard(read(f"sound = [{sound}]\n{FILES['nested']}").draft)


def test_much_documentation_before_the_maze_does_not_stop_it():
    words = '"""\n' + lines(["Returns: quick_brown(fox) jumps #1;", "over: lazy.dogs[2] with/VIGOUR!!", "x=" * 16] * 2)
    assert is_the_yard(read(f'def f():\n{words}"""\n' * 100 + FILES["nested"]).draft)


def test_a_symbol_named_twice_is_refused():
    assert "'d' is given as both wall and pellet" in refusal(FILES["strings"], legend="wall=Wd,pellet=d")


TWO_KINDS_OF_FOUR = [list(row) for row in cells(1, 2, 5, 0, 2, 2)]
for x, y in ((1, 3), (15, 3), (1, 9), (15, 9)):
    TWO_KINDS_OF_FOUR[y][x] = 7


def test_two_close_readings_are_refused_and_both_shown():
    message = refusal(repr(TWO_KINDS_OF_FOUR))
    assert "they differ in '5', '7'" in message
    assert ("power=5" in message, "power=7" in message, message.count("P Pac-Man")) == (True, True, 2)


@pytest.mark.parametrize("remark", ["// 7 = energizer, 5 = fruit", "#define TILE_POWER_PILL 7", "{ BigDot: 0x07 }"])
def test_a_comment_or_a_constant_decides_between_them(remark):
    assert (1, 3) in read(f"{remark}\nmap = {TWO_KINDS_OF_FOUR}").draft.power_pellets


def test_a_maze_of_only_wall_and_floor_gets_pellets():
    assert read(repr(cells(1, 0, 0, 0, 0, 0))).draft.pellets == tiles(".o PG")
    imported = read(lines(cells(*"%   PG")).replace("\n ", "\n%").replace(" \n", "%\n"))
    assert imported.draft.pellets == tiles(".o ") - {(0, 7), (16, 7)}
    assert "they were put on all the floor" in notes(imported)


def test_a_tunnel_does_not_lead_into_a_blank_margin():
    draft = read(repr([[4] * (WIDTH + 4), *([4, 4, *row, 4, 4] for row in NUMBERS), [4] * (WIDTH + 4)])).draft
    assert len(draft.floor) == len(tiles(".o PG")) + 4
    assert [mouth.tile for mouth in draft.portals[0]] == [(0, 8), (WIDTH + 3, 8)]


def test_half_a_maze_is_mirrored():
    imported = read(lines(row[: WIDTH // 2 + 1] for row in LETTERS))
    assert is_the_yard(imported.draft)
    assert "mirrored" in notes(imported)


@pytest.mark.parametrize("wall", "#%")
def test_half_a_maze_with_familiar_symbols_is_mirrored_though_it_is_not_tall(wall):
    half = ["########", "#.......", "#.##.###", "#.......", "#.##.###", "#...P...", "#.##.###", "#.......", "########"]
    imported = read(lines(half).replace("#", wall))
    assert (imported.draft.width, len(imported.draft.pellets)) == (16, 66)
    assert "mirrored" in notes(imported)


@pytest.mark.parametrize(("rows", "side"), [(YARD[:10], "bottom"), ([row[8:] for row in YARD], "left")])
def test_a_cut_maze_with_familiar_symbols_gets_a_note(rows, side):
    assert f"corridors run off the {side}" in notes(read(lines(rows)))
    assert "run off" not in notes(read(lines(YARD)))


def test_one_long_row_does_not_make_half_a_maze():
    rows = ["#######", "#.....#", "#.###.##", *["#.###.#"] * 2, " ..... ", *["#.###.#"] * 2, "#.....#", "#######"]
    assert read(lines(rows)).draft.width == 8


def test_four_lone_marks_together_are_the_ghosts_and_what_shuts_them_in_is_a_door():
    rows = [
        "11111111111111111",
        "13222222222222231",
        "12111211111211121",
        "12222222222222221",
        "12111211111211121",
        "12222222222222921",
        "11141111211111121",
        "10000001222222221",
        "15678001211111121",
        "10000004322222231",
        "11111111111111111",
    ]
    imported = read(lines(rows, gap=" "))
    assert imported.draft.pacman_start == ((14, 5),)
    assert all(entry in imported.options for entry in ("ghost=5 6 7 8", "door=4"))


def test_a_second_kind_of_bare_floor_is_doubted():
    rows = [list(row) for row in NUMBERS]
    for col in range(3, 14):
        rows[3][col] = 8 if col != 8 else 0
    rows[7][4:8] = [4] * 4
    rows[7][9:13] = [4] * 4
    said = notes(read(repr(rows))).replace('"', "")  # Windows needs the legend in quotes
    assert "read '8' as floor; if not, try --legend door=8" in said


def test_a_maze_with_its_lower_rows_missing_is_refused():
    assert "not a maze" in refusal(repr(NUMBERS[:10]))


def test_walls_as_bits_get_tiles_of_their_own():
    rows = [[19, 26, 18, 26, 22], [21, 0, 21, 0, 21], [17, 26, 16, 26, 20], [21, 0, 21, 0, 21], [25, 26, 24, 26, 28]]
    draft = read(f"short levelData[] = {{{', '.join(map(str, flat(rows)))}}};").draft
    assert (draft.width, len(draft.pellets), len(draft.floor)) == (11, 21, 45)


def test_pellets_may_be_in_a_second_array():
    draft = read(f"walls = {cells(1, 0, 0, 0, 0, 0)}\ndots = {cells(0, 1, 2, 0, 0, 0)}").draft
    assert (draft.floor.keys(), draft.pellets, draft.power_pellets) == (tiles(".o PG"), tiles("."), tiles("o"))


@pytest.mark.parametrize("gap", ["", "# the middle part"])
def test_a_gap_inside_a_maze_does_not_cut_it_in_two(gap):
    rows = [row.replace("#", "%") for row in YARD]
    rows[7] = f"%{rows[7][1:-1]}%"
    assert read(lines([*rows[:5], gap, *rows[5:]])).draft.pellets == tiles(".")


def test_a_title_as_long_as_the_rows_is_no_row():
    assert is_the_yard(read(lines(["# drawn in (2020)", *YARD])).draft)


def test_mazes_in_one_text_are_told_apart_and_named():
    file = MazeFile.of_text(Text("mazes.txt", f"First yard\n{lines(YARD)}\nSecond yard\n{lines(LETTERS)}"))
    assert [maze.name for maze in file.mazes] == ["First yard", "Second yard"]
    assert is_the_yard(file.imported(2).draft)


WALLS, FOOD = flat(cells(0x80000005, 0, 0, 0, 0, 0)), flat(cells(0, 8, 9, 0, 0, 0))
ENCODINGS = {
    "csv": lambda data: f'<data encoding="csv">{",".join(map(str, data))}</data>',
    "tags": lambda data: "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in data) + "</data>",
    "base64": lambda data: packed(struct.pack(f"<{len(data)}I", *data), ""),
    "zlib": lambda data: packed(zlib.compress(struct.pack(f"<{len(data)}I", *data)), "zlib"),
    "gzip": lambda data: packed(gzip.compress(struct.pack(f"<{len(data)}I", *data)), "gzip"),
}


def packed(data, compression):
    return f'<data encoding="base64" compression="{compression}">\n{base64.b64encode(data).decode()}\n</data>'


def tmx(*layers):
    starts = '<object name="Pac-Man" x="68" y="92"/><object type="ghost" x="64" y="56" width="8" height="8"/>'
    inside = "".join(f"<layer>{layer}</layer>" for layer in layers) + f"<objectgroup>{starts}</objectgroup>"
    return f'<map width="{WIDTH}" height="{HEIGHT}" tilewidth="8" tileheight="8">{inside}</map>'


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_tiled_layers_and_objects(encoding):
    assert is_the_yard(read(tmx(*map(ENCODINGS[encoding], (WALLS, FOOD)))).draft)


def test_tiled_json_leaves_out_a_layer_that_is_a_picture():
    data = (list(range(1000, 1000 + WIDTH * HEIGHT)), flat(cells(1, 2, 3, 0, 4, 5)))
    layers = [{"type": "tilelayer", "name": "art", "data": one} for one in data]
    imported = read(json.dumps({"width": WIDTH, "height": HEIGHT, "layers": [{"layers": layers}]}))
    assert is_the_yard(imported.draft)
    assert "left out the layer 'art'" in notes(imported)


def test_a_world_file():
    terrain, food = cells("#03", *["#00"] * 5), cells("#00", "#01", "#02", *["#00"] * 3)
    starts = "pos_pac=(8,11)\npos_ghost_1_red=(8,7)\npos_scatter_ghost_1_red=(4,7)"
    text = f"!terrain\n{starts}\n!data\n{lines(terrain, gap=',')}!food\n!data\n{lines(food, gap=',')}"
    assert is_the_yard(read(text).draft)


def png(path, scale):
    picture = pygame.Surface((WIDTH, HEIGHT))
    for row, colors in enumerate(cells("#2020c0", "#f0d0a0", "#ffffff", "#000000", "#ffff00", "#ff0000")):
        for col, color in enumerate(colors):
            picture.set_at((col, row), color)
    pygame.image.save(pygame.transform.scale_by(picture, scale), path)
    return path


@pytest.mark.parametrize("scale", [1, 12])
def test_a_picture(scale, tmp_path):
    imported = import_file(png(tmp_path / "yard.png", scale), read_pixels)
    assert is_the_yard(imported.draft)
    assert "power=#ffffff" in imported.options


def test_a_legend_names_colours(tmp_path):
    file = MazeFile.read(png(tmp_path / "yard.png", 1), read_pixels, legend=[("floor", "FFFFFF")])
    assert not file.imported().draft.power_pellets


def test_a_huge_picture_is_refused_before_it_is_decoded(tmp_path):
    data = png(tmp_path / "yard.png", 1).read_bytes()
    (tmp_path / "yard.png").write_bytes(data[:16] + struct.pack(">II", 90_000, 90_000) + data[24:])
    with pytest.raises(LevelError, match="90000 x 90000"):
        import_file(tmp_path / "yard.png", lambda _: pytest.fail("decoded"))


def test_a_file_of_several_mazes_gives_its_first_with_a_note(tmp_path):
    (tmp_path / "game.js").write_text(f"a = {NUMBERS}\nb = {LETTERS}")
    assert "the first of 2 mazes" in notes(import_file(tmp_path / "game.js", read_pixels))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]>' + tmx("<data>&a;</data>"), "declares entities"),
        (tmx(packed(zlib.compress(bytes(20_000_000)), "zlib")), "does not have 17 x 13 tiles"),
        (tmx(packed(b"1234", "zstd")), "save them as CSV or zlib"),
        (tmx("<data>"), "cannot read this Tiled map"),
        ('{"layers": [{"type": "tilelayer"}], "width": 9999999, "height": 9}', "the limit is 256 x 256"),
        ('{"layers": "tilelayer", "a":' + "[" * 100_000, "cannot read this Tiled map"),
        ("x = [\n" + "[[[[[[[[\n" * 3000, "not a maze"),
        (DECOYS, "not a maze"),
        ("y = 3*r + 5*g + 1*b\ni = 7*y - 2*b + 1*r\nq = 4*y + 4*b - 1*g\n", "not a maze"),
        (repr([[(x * x * 7 + y * y * 13 + x * y) % 11 % 3 for x in range(20)] for y in range(20)]), "not a maze"),
        (repr([[0] * 9, *[[0, *[1] * 8]] * 8]), "not a maze"),
        (json.dumps({f"wall {number}": [[number, 0], [1.5, 2]] for number in range(40)}, indent=1), "not a maze"),
    ],
    ids=range(12),
)
def test_what_is_hostile_or_no_maze_is_refused(text, message):
    assert message in refusal(text)


def test_the_preview():
    assert preview(read("#######\n#P.o G#\n#######\n", legend="power=o").draft).splitlines()[:3] == [
        "#" * 14,
        "##P . o   G ##",
        "#" * 14,
    ]

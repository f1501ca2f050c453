"""An import ends in a right level, or in a refusal that shows its guess."""

import json
from pathlib import Path

import pytest
from test_import_samples import drawn, read, refusal

from pacman_nodes import LevelError
from pacman_nodes.workshop.importers import import_file

SAMPLES = Path(__file__).parent / "samples"
RING = ["1111111", "1222221", "1211121", "1222221", "1111111"]
WALLS = ",".join("".join(RING))


def test_letters_behind_a_door_are_the_ghosts():
    imported = import_file(SAMPLES / "ghost_letters.txt", None)
    assert ("ghost=rsu" in imported.options, "door=D" in imported.options) == (True, True)


def test_coins_and_a_key_among_the_pellets_are_no_ghosts():
    rows = "###########/#o.$...$.o#/#.###.###.#/#....G....#/#.###.###.#/#.k..P..$.#/#.###.###.#/#o.......o#/###########"
    assert list(read(drawn(rows)).draft.ghost_starts.values()) == [(5, 3)]


def test_a_collision_map_is_refused_until_its_legend_is_given():
    rows = ["111111111", "100010001", "101010101", "100000001", "101110101", "100000001", "111111111"]
    maze = "".join(" ".join(cell for cell in row for _ in range(3)) + "\n" for row in rows for _ in range(3))
    message = refusal(maze)
    assert ("collision map" in message, "--legend" in message, "P Pac-Man" in message) == (True, True, True)
    assert read(maze, legend="wall=1,floor=0").draft.width == 27


@pytest.mark.parametrize(("name", "counts"), [("nested_records.json", (22, 4)), ("outside_tileset.tmx", (11, 1))])
def test_nested_records_and_a_tileset_beside_its_map(name, counts):
    draft = import_file(SAMPLES / name, None).draft
    assert (len(draft.pellets), len(draft.power_pellets)) == counts


def test_a_legend_of_words_for_records():
    words = {"1": "old rock", "2": "crumb"}
    records = [{"x": x, "y": y, "type": words[cell]} for y, row in enumerate(RING) for x, cell in enumerate(row)]
    assert len(read(json.dumps(records), legend="wall=old rock,pellet=crumb").draft.pellets) == 12


def tiled(folder, inside="", orientation="orthogonal"):
    classes = "".join(f'<tile id="{id}" type="{name}"/>' for id, name in enumerate(["wall", "pellet", "power"]))
    (folder / "big.tx").write_text('<template><object type="power" width="8" height="8"/></template>')
    (folder / "map.tmx").write_text(
        f'<map orientation="{orientation}" width="7" height="5" tilewidth="8" tileheight="8">'
        f'<tileset firstgid="1" tilewidth="8" tileheight="8">{classes}</tileset>'
        f'<layer name="a"><data encoding="csv">{WALLS}</data></layer>{inside}</map>'
    )
    return import_file(folder / "map.tmx", None).draft


def objects(attributes, layer=""):
    return f"<objectgroup {layer}><object {attributes}/></objectgroup>"


TILE = 'gid="3" x="8" y="16" width="8" height="8"'


@pytest.mark.parametrize(
    ("inside", "power_pellets"),
    [
        (objects(TILE), {(1, 1)}),
        (objects(TILE, 'visible="0"'), set()),
        (f'<group visible="0">{objects(TILE)}</group>', set()),
        (f'<group offsetx="8"><group offsetx="8">{objects(TILE)}</group></group>', {(3, 1)}),
        (objects(f'{TILE} rotation="90"'), {(1, 2)}),
        (objects('template="big.tx" x="40" y="8"'), {(5, 1)}),
    ],
    ids=range(6),
)
def test_tileds_objects_lie_where_tiled_shows_them(tmp_path, inside, power_pellets):
    assert tiled(tmp_path, inside).power_pellets == power_pellets


@pytest.mark.parametrize("orientation", ["isometric", "hexagonal", "staggered"])
def test_other_kinds_of_tiled_map_are_refused_by_name(tmp_path, orientation):
    with pytest.raises(LevelError, match=orientation):
        tiled(tmp_path, orientation=orientation)

"""Making packs, and opening those that somebody else made."""

import stat
import zipfile
from pathlib import Path

import pytest

from pacman_nodes import Game, LevelError, load_level
from pacman_nodes.cli import main
from pacman_nodes.loading.builder import board_of
from pacman_nodes.saves.folders import is_trusted, trust
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.workshop.packs.literal_level import HoldsCodeError
from pacman_nodes.workshop.packs.pack import Pack

SAMPLES = Path(__file__).parent / "samples"
MAZE = "1 - - - 2 - - - 3\n"
FEATURES = """\
from __future__ import annotations
from pacman_nodes import At, Direction, Gate as Door, Ghost, Goal, LevelNodes, Rules

KEY = At(1, 0)


class Base(LevelNodes):
    maze_file: str = "maze.txt"


class VaultNodes(Base):
    '''Fetch the key.'''

    pacman_start = 2
    pacman_direction = Direction.RIGHT
    scatter_targets = {"sue": (-2, 0.5)}
    door = Door([(2, 3)], keys=[KEY], stops={"pacman"})
    sue = Ghost(start=1, color="violet")
    rules = Rules(fright={"seconds": 3})
    goal = Goal(exit=3, par=9)
"""


def level_text(*lines, maze_file="maze.txt"):
    body = [f"maze_file = {maze_file!r}", "pacman_start = 2", *lines]
    return "from pacman_nodes import *\nclass MineNodes(LevelNodes):\n" + "".join(f"    {line}\n" for line in body)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile("pack.zip", "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Path("pack.zip")


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)


def key(level):
    return levels_key([board_of(level)])


def refusal(open_it):
    with pytest.raises(LevelError) as error:
        open_it()
    return str(error.value)


def test_packed_levels_keep_their_order_and_play_the_same(capsys):
    write(
        {
            "b/mine.py": FEATURES,
            "b/maze.txt": MAZE,
            "a/mine.py": level_text(maze_file="../mazes/m.txt"),
            "mazes/m.txt": "1 - 2",
        }
    )
    names = ["b/mine.py", "1", "a/mine.py", "3"]
    assert main(["pack", *names, "-o", "out/Friday night.zip"]) == 0
    pack = Pack(Path("out/Friday night.zip"))
    assert [key(pack.load(name, trusted=True)) for name in pack.levels] == [key(load_level(name)) for name in names]
    assert (pack.title, list(pack.code)) == ("Friday night", [])
    assert "note" not in capsys.readouterr().err
    write({"c.py": "from pacman_nodes import *\nclass C(load_level(1)):\n    title = 'a' * 3\n"})
    assert main(["pack", "c.py", "-o", "c.zip"]) == 0
    assert "c.py:3:13: note: this level has code of its own, so players" in capsys.readouterr().err


def test_the_files_that_a_level_imports_go_with_it():
    write(
        {
            "_base.py": level_text(),
            "maze.txt": MAZE,
            "mine.py": "from _base import MineNodes\nclass Two(MineNodes): title = 'Two'",
        }
    )
    assert main(["pack", "mine.py", "-o", "pack.zip"]) == 0
    for name in ("_base.py", "maze.txt", "mine.py"):
        Path(name).unlink()
    pack = Pack(Path("pack.zip"))
    assert board_of(pack.load(*pack.levels, trusted=True)).title == "Two"


def test_pack_writes_nothing_for_a_bad_level_and_overwrites_only_a_pack():
    write({"bad.py": level_text(), "mine.zip": "precious"})
    assert [main(["pack", "1", "bad.py", "-o", "pack.zip"]), Path("pack.zip").exists()] == [1, False]
    assert [main(["pack", "1", "-o", "mine.zip"]), Path("mine.zip").read_text()] == [1, "precious"]
    assert [main(["pack", level, "-o", "pack.zip"]) for level in "12"] == [0, 0]
    assert Pack(Path("pack.zip")).levels == ["01-level2/level2.py"]


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_format_opens(version):
    pack = Pack(SAMPLES / f"pack-{version}.zip")
    assert [board_of(pack.load(name, trusted=False)).title for name in pack.levels] == ["Vault", "Mine"]


def test_a_folder_zipped_by_a_file_manager():
    files = {
        "level10.py": level_text(),
        "level2.py": level_text(),
        "maze.txt": MAZE,
        "setup.py": "1 / 0",
        ".DS_Store": "",
    }
    pack = Pack(
        zipped(
            {"Mine/": "", "__MACOSX/Mine/._level2.py": "\0", **{f"Mine\\{name}": text for name, text in files.items()}}
        )
    )
    assert (pack.levels, pack.code) == (["level2.py", "level10.py"], {})
    assert Game(levels=[pack.load("level10.py", trusted=False)]).pellets_left == 8


def test_names_in_utf_8_that_are_not_marked_so():
    path = zipped({"mine.py": level_text(maze_file="é.txt"), "eXX.txt": MAZE}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"eXX", "e\u0301".encode()))
    assert Game(levels=[Pack(path).load("mine.py", trusted=False)]).pellets_left == 8


def test_a_level_of_literals_and_features_is_the_same_read_as_run():
    write({"mine.py": FEATURES, "maze.txt": MAZE})
    level = Pack(zipped({"mine.py": FEATURES, "maze.txt": MAZE})).load("mine.py", trusted=False)
    assert key(level) == key(load_level("mine.py"))
    assert board_of(level).attributes.introduction == "Fetch the key."
    extended = "from pacman_nodes import *\nclass Mine(load_level(1)):\n    ghosts = ()"
    assert Game(levels=[Pack(zipped({"mine.py": extended})).load("mine.py", trusted=False)]).pellets_left == 244


@pytest.mark.parametrize(
    "text",
    [
        level_text("title = RUN"),
        level_text('title = f"{RUN}"'),
        level_text("door = Gate([(1, 2)], keys=[RUN and 3])"),
        level_text("def set_portal(self): RUN"),
        level_text("_x = [RUN for _ in [1]]"),
        level_text("door = Gate([(1, 2)], open_when=load_level)") + "RUN",
        level_text("__slots__ = ()") + "RUN",
        level_text().replace("class", "@(RUN and (lambda c: c))\nclass"),
        level_text().replace("(LevelNodes)", "(RUN and LevelNodes)"),
        "from _helper import *\n" + level_text(),
    ],
)
def test_code_runs_only_when_it_is_trusted(text):
    run = "str(open('ran', 'w').close())"
    pack = Pack(zipped({"mine.py": text.replace("RUN", run), "maze.txt": MAZE, "_helper.py": run}))
    assert Path(pack.code["mine.py"].file) == Path("pack.zip/mine.py")
    with pytest.raises(HoldsCodeError):
        pack.load("mine.py", trusted=False)
    assert not Path("ran").exists()
    pack.load("mine.py", trusted=True)
    assert Path("ran").exists()


def test_trust_is_kept_for_a_packs_content_however_it_is_zipped():
    files = {"mine.py": level_text("def set_portal(self): pass"), "maze.txt": MAZE}
    digest = Pack(zipped(files)).digest
    assert not is_trusted(digest)
    trust(digest)
    assert is_trusted(Pack(zipped({f"folder/{name}": files[name] for name in reversed(files)})).digest)
    assert not is_trusted(Pack(zipped(files | {"_helper.py": ""})).digest)


@pytest.mark.parametrize(
    "name", ["../evil.py", "a/../../evil.py", "/evil.py", "..\\evil.py", "C:evil.py", "a/.. /x", "nul.txt"]
)
def test_a_path_that_leaves_the_folder_is_refused(name):
    assert "would lead out of the pack's folder" in refusal(lambda: Pack(zipped({"mine.py": level_text(), name: ""})))


def test_a_link_is_refused():
    link = zipfile.ZipInfo("maze.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "would lead out" in refusal(lambda: Pack(zipped({"mine.py": level_text(), link: "../maze.txt"})))


@pytest.mark.parametrize("trusted", [False, True])
def test_a_level_reads_no_file_outside_its_pack(tmp_path, trusted):
    write({"secret.txt": MAZE})
    for name in (str(tmp_path / "secret.txt"), "../secret.txt"):
        pack = Pack(zipped({"mine.py": level_text("def set_portal(self): pass" if trusted else "", maze_file=name)}))
        message = refusal(lambda pack=pack: pack.load("mine.py", trusted))
        assert message == f"{Path('pack.zip/mine.py')}:3:5: maze_file: a level in a pack reads no file outside it"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"mine.py": level_text(), "big": " " * (33 << 20)}, "over 32 MB"),
        ({str(number): "" for number in range(2001)}, "the limit for a pack is 2000"),
        ({"notes.txt": ""}, "there is no level in it"),
        ({"mine.py": "", "MINE.py": ""}, "twice"),
        ({"mine.py": level_text(), "pack.yaml": "version: 3\nmusic: yes"}, "a newer version"),
        ({"mine.py": level_text(), "pack.yaml": "levels: [other.py]"}, "pack.yaml:1:1: the pack lacks 'other.py'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_refusals(files, words):
    assert words in refusal(lambda: Pack(zipped(files)))


def test_a_damaged_file_is_refused_or_read_whole():
    path = zipped({"mine.py": level_text(), "maze.txt": MAZE})
    whole, refused = path.read_bytes(), 0
    for data in (
        *(whole[:at] for at in range(0, len(whole), 9)),
        *(whole[:at] + b"\xfe" + whole[at + 1 :] for at in range(0, len(whole), 2)),
    ):
        path.write_bytes(data)
        try:
            assert Game(levels=[Pack(path).load("mine.py", trusted=False)]).pellets_left == 8
        except LevelError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (level_text("portals = ((1, 9),)"), "mine.py:5:20: portals: there is no node 9"),
        (level_text("title = ("), "mine.py:5:13: SyntaxError"),
        (level_text("sue = Ghost(1)"), "mine.py:5:11: TypeError"),
        (level_text("a = 1", *["a = (a, a, a, a)"] * 30), "more values than any level needs"),
        (level_text("a = " + "[" * 5000), "mine.py:"),
    ],
    ids=range(5),
)
def test_a_mistake_is_placed_in_the_pack(text, words):
    message = refusal(lambda: Pack(zipped({"mine.py": text, "maze.txt": MAZE})).load("mine.py", trusted=False))
    assert message.startswith("pack.zip")
    assert words in message


def test_a_level_that_extends_one_in_another_file_plays_too():
    yard = level_text().replace("MineNodes", "Yard")
    night = "from yard import Yard\nclass Night(Yard):\n    title = 'Night'\n"
    pack = Pack(zipped({"yard.py": yard, "night.py": night, "maze.txt": MAZE, "tool.py": "class Tool(dict): pass"}))
    assert [board_of(pack.load(name, trusted=True)).title for name in pack.levels] == ["Night", "Yard"]


@pytest.mark.parametrize("manifest", ["pack.yaml", "pack.yml", "Pack.YAML"])
@pytest.mark.parametrize("beside", [{}, {"read me.txt": ""}])
def test_a_manifest_in_a_zipped_folder_counts(manifest, beside):
    files = {"a.py": level_text(), "b.py": level_text(), "maze.txt": MAZE, manifest: "title: T\nlevels: [b.py, a.py]"}
    pack = Pack(zipped({f"mine/{name}": text for name, text in files.items()} | beside))
    assert (pack.title, list(pack.level_ids.values())) == ("T", ["b", "a"])


@pytest.mark.parametrize(
    ("name", "code_page"), [("Ørn_ã", "cp850"), ("Łódź", "cp852"), ("ёж", "cp866"), ("表", "cp932")]
)
def test_names_in_the_code_page_of_windows_explorer(name, code_page):
    stand_in = "Q" * len(name.encode(code_page)) + "QQ"
    path = zipped({"mine.py": level_text(maze_file=f"{name}QQ.txt"), f"{stand_in}.txt": MAZE}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), f"{name}QQ".encode(code_page)))
    assert Game(levels=[Pack(path).load("mine.py", trusted=False)]).pellets_left == 8


def test_what_tools_leave_in_a_folder_counts_for_nothing():
    link = zipfile.ZipInfo(".venv/bin/python")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    litter = {f"{folder}/{number}": "" for folder in (".git", "__MACOSX") for number in range(1100)}
    assert Pack(zipped({"mine.py": level_text(), link: "/usr/bin/python", **litter})).levels == ["mine.py"]


def test_a_huge_level_of_literals_is_refused_unread():
    huge = level_text(f"portals = [{'(1, 2), ' * 230_000}]")
    assert "over 128 KB, the limit" in refusal(lambda: Pack(zipped({"mine.py": huge})))


def test_nobody_is_told_to_unzip_a_pack():
    assert "unzip" not in refusal(lambda: load_level(zipped({"mine.py": level_text()})))

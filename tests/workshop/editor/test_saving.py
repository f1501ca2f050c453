import os
import time

import pytest
from helpers import dedent

from pacman_nodes import load_level
from pacman_nodes.loading.discovery import level_path
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.new_levels import copy_level

MAZE = "+ - - - + - - - +\n| . . . | . . . |\n+ - - - + - - - +\n"
HEAD = """from pacman_nodes import LevelNodes

class Mine(LevelNodes):
    maze_file = "m.txt"
    pellet_file = "p.txt"
"""


@pytest.fixture
def level(tmp_path):
    def write(body="    pacman_start = 1\n", maze=MAZE, encode=str.encode):
        for name, text in (("m.txt", maze), ("p.txt", ". p p\n"), ("mine.py", HEAD + body)):
            (tmp_path / name).write_bytes(encode(text))
        return Document(tmp_path / "mine.py")

    return write


def polled(document):
    return [document.poll(), document.poll()] == [False, True]


def replace(path, old, new):
    """As an editor that saves by renaming does."""
    scratch = path.with_suffix(".tmp")
    scratch.write_text(path.read_text().replace(old, new))
    scratch.replace(path)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_only_the_changed_value_is_rewritten(level, encoding, newline):
    body = '    title = "Café"; pacman_start   =  1   # née là\n\n    def set_portal(self):  # mine\n        pass'

    def encode(text):
        return text.replace("\n", newline).encode(encoding)

    document = level(body, encode=encode)
    document.edit(lambda edit: edit.attributes.place_pacman((2, 0)))
    document.save()
    assert document.path.read_bytes() == encode(HEAD + body.replace("=  1 ", "=  (1, 2) "))
    assert document.path.with_name("m.txt").read_bytes() == encode(MAZE)


def test_comments_inside_a_value_stay_beside_their_pairs(level):
    body = """
        pacman_start = 1
        ghost_one_way = (  # all of them
            (1, 2),  # top left
            (2, 4),
            # the last
            (3, 5)
        )
    """
    document = level(body.replace("\n    ", "\n"))
    document.edit(lambda edit: edit.attributes.set_one_way((6, 0), None))
    document.edit(lambda edit: edit.attributes.turn_one_way((6, 2)))
    document.save()
    expected = body.replace("            (2, 4),\n", "").replace("(3, 5)\n", "(3, 5),\n            (5, 6),\n")
    assert document.path.read_text() == HEAD + expected.replace("\n    ", "\n")


def test_a_new_attribute_goes_before_the_hooks_and_needs_no_import(level):
    document = level("    pacman_start = 1\n\n    def helper(self):\n        pass\n")
    document.edit(lambda edit: edit.attributes.add_portal((0, 0), (8, 0)))
    document.edit(lambda edit: edit.attributes.add_portal((0, 0), (0, 2)))
    document.save()
    assert "pacman_start = 1\n    portals = " in document.path.read_text()
    assert len(load_level(document.path)().node_dict[1].portals) == 2


@pytest.mark.parametrize(
    "body",
    [
        "    pacman_start = max(1, 0)\n",
        "    pacman_start = 0\n    pacman_start += 1\n",
        "    @property\n    def pacman_start(self):\n        return 1\n",
        "Mine.pacman_start = 1\n",
    ],
)
def test_a_computed_value_is_left_for_its_author(level, body):
    document = level(body)
    document.edit(lambda edit: edit.attributes.place_pacman((4, 0)))
    document.edit(lambda edit: edit.paint_pellets([(4, 1)]))
    document.save()
    assert document.manual_changes == ["Your code computes pacman_start. Change it to give: pacman_start = 2"]
    assert document.path.read_text() == HEAD + body
    assert (4, 1) in load_level(document.path)().pellets
    assert document.unsaved
    document.path.write_text(HEAD + "    pacman_start = 1 + 1\n")
    assert polled(document)
    assert (document.unsaved, document.manual_changes) == (False, [])


def test_a_maze_keeps_its_comments_and_its_delimiter(level):
    document = level(maze="# top\n" + MAZE.replace(" ", ";").replace("\n", "\n# between\n", 1) + "# end\n")
    document.edit(lambda edit: edit.erase([(4, 1)]))
    document.save()
    assert document.path.with_name("m.txt").read_text() == dedent("""
        # top
        1;-;-;-;-;-;-;-;4
        # between
        |;.;.;.;.;.;.;.;|
        3;-;-;-;-;-;-;-;6
        # end
        """)


def test_a_level_that_extends_another_gets_files_of_its_own(tmp_path):
    (tmp_path / "heir.py").write_text("from pacman_nodes import load_level\n\nclass Heir(load_level(1)):\n    pass\n")
    document = Document(tmp_path / "heir.py")
    document.edit(lambda edit: edit.clear_pellets([(1, 1)]))
    document.save()
    assert (len(load_level(document.path)().pellets), len(load_level(1)().pellets)) == (239, 240)


def test_a_built_in_level_is_copied_once_until_it_is_changed(tmp_path):
    first = copy_level(level_path(3), tmp_path)
    assert copy_level(level_path(3), tmp_path) == first
    replace(first, "Citadel", "Fort")
    assert copy_level(level_path(3), tmp_path) != first
    assert "self.link(6, 33)" in first.read_text()


@pytest.mark.parametrize(
    ("name", "old", "new"), [("mine.py", "= 1", "= 2"), ("m.txt", ". | .", ". . ."), ("p.txt", "p p", "P p")]
)
def test_a_save_of_any_file_is_taken_up(level, name, old, new):
    document = level()
    before = document.draft
    replace(document.path.with_name(name), old, new)
    assert polled(document)
    assert document.draft != before
    assert not document.unsaved
    assert not document.poll()


def test_a_broken_save_keeps_the_last_good_level_and_is_not_written_over(level):
    document = level()
    document.edit(lambda edit: edit.attributes.place_pacman((4, 0)))
    replace(document.path, "class", "klass")
    assert polled(document)
    assert (document.broken[0].line, len(document.preview()[1].board.pellets)) == (3, 2)
    assert not document.save()
    replace(document.path, "klass", "class")
    assert polled(document)
    assert document.save()


@pytest.mark.parametrize(("name", "old", "new"), [("m.txt", "+ - - - + -", "+ - * - + -"), ("p.txt", "p p", "p o p")])
def test_a_typo_in_a_text_shows_over_the_last_good_level_and_survives_a_save(level, name, old, new):
    document = level()
    good = document.draft
    replace(document.path.with_name(name), old, new)
    assert polled(document)
    assert (document.broken[0].tile, document.draft) == ((2, 0), good)

    opened_so = Document(document.path)
    opened_so.edit(lambda edit: edit.erase([(4, 1)]))
    assert opened_so.save()
    assert Document(document.path).preview()[1].problems[0].message == document.broken[0].message


def test_a_level_that_opens_broken_comes_to_life_when_its_maze_appears(level):
    maze = level().path.with_name("m.txt")
    maze.unlink()
    document = Document(maze.with_name("mine.py"))
    assert "no file" in document.broken[0].message
    maze.write_text(MAZE)
    assert polled(document)
    assert (document.broken, len(document.draft.numbers)) == ((), 6)


def test_changes_that_do_not_meet_are_merged(level):
    document = level()
    document.edit(lambda edit: edit.erase([(4, 1)]))
    replace(document.path, "= 1", "= 6  # theirs")
    assert document.save()
    assert "# theirs" in document.path.read_text()
    assert ((4, 1) in document.draft.floor, document.draft.pacman_start) == (False, ((8, 2),))


@pytest.mark.parametrize("keep_drawing", [True, False])
def test_a_conflict_waits_for_an_answer(level, keep_drawing):
    document = level()
    document.edit(lambda edit: edit.erase([(4, 1)]))
    drawn = document.draft
    replace(document.path.with_name("m.txt"), ". . . |\n", ". . . .\n")
    assert not document.save()
    assert document.conflict
    document.resolve_conflict(keep_drawing)
    assert ((8, 1) in document.draft.floor, document.unsaved) == (keep_drawing, keep_drawing)
    if not keep_drawing:
        document.undo()
    assert document.draft == drawn


def test_a_failed_save_loses_neither_the_files_nor_the_drawing(level, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    document = level()
    document.edit(lambda edit: edit.erase([(4, 1)]))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        document.save()
    assert document.unsaved
    assert document.path.with_name("m.txt").read_text() == MAZE


def test_a_background_playtest_plays_the_unsaved_level(level):
    document = level()
    document.edit(lambda edit: edit.paint_pellets([(4, 1)]))
    playtest = BackgroundPlaytest(document.stored, document.draft, "easy", games=2)
    while playtest.running:
        playtest.collect()
        time.sleep(0.02)
    # Three pellets, and perhaps a cherry.
    assert [(outcome.ending, outcome.score % 50) for outcome in playtest.outcomes] == [("cleared", 30)] * 2


def test_a_background_playtest_says_why_its_level_did_not_load(level):
    document = level()
    document.path.write_text(HEAD + "input()\n")
    playtest = BackgroundPlaytest(document.stored, document.draft, "easy", games=2)
    while playtest.running:
        playtest.collect()
        time.sleep(0.02)
    assert (playtest.outcomes, "mine.py:6:1: nobody can type" in str(playtest.error)) == ([], True)

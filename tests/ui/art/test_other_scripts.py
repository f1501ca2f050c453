import pygame
import pytest

from pacman_nodes.ui.art import other_scripts
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.other_scripts import visual_runs

ALI, PEACE = "علي", "سلام"
SEEN, ALEF = "\N{ARABIC LETTER SEEN}", "\N{ARABIC LETTER ALEF}"


def needs_font(*families):
    if not set(families) & set(pygame.font.get_fonts()):
        pytest.skip(f"needs one of the fonts {', '.join(families)}")


def shapes(text):
    """The boxes around the connected shapes of a text, from left to right."""
    surface = pygame.Surface((500, 100), pygame.SRCALPHA)
    write(surface, text, (10, 50), 40)
    return sorted(pygame.mask.from_surface(surface, 100).get_bounding_rects(), key=lambda box: box.left)


def test_chinese_is_not_drawn_as_boxes():
    needs_font("notosanscjksc", "microsoftyahei", "hiraginosansgb")
    assert [len(shapes(number)) for number in "一二三"] == [1, 2, 3]


def test_arabic_is_joined_and_runs_from_the_right():
    needs_font("dejavusans", "segoeui", "geezapro")
    assert len(shapes(SEEN * 3)) == 1
    for text in (ALEF + SEEN, f"{ALEF} {SEEN}"):
        seen, alef = shapes(text)
        assert alef.width < seen.width / 3


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("Bob 王", [("Bob 王", False)]),
        (f"{ALI} 1.5", [("1.5", False), (f"{ALI} ", True)]),
        (f"1. Top: {PEACE} {ALI}!", [("1. Top: ", False), (f"{PEACE} {ALI}", True), ("!", False)]),
        (f"{ALI} (Bob)", [("(", True), ("Bob", False), (f"{ALI} )", True)]),
    ],
)
def test_the_order_of_a_mixed_line(text, runs):
    assert visual_runs(text) == runs


@pytest.mark.parametrize(
    "text", ["迷宫" * 30, f"{PEACE} {ALI} " * 9, "a\u0363\u200b\U0010ffff\ud800" * 20], ids=["Chinese", "Arabic", "odd"]
)
def test_any_script_keeps_to_its_room(text):
    assert 75 < width_of(fitted(text, 12, 150), 12) <= 150
    lines = wrapped(text, 12, 150)
    assert all(width_of(line, 12) <= 150 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_our_own_letters_need_no_font(monkeypatch):
    monkeypatch.setattr(other_scripts, "_font_for", lambda char: pytest.fail(f"looked for a font with {char}"))
    assert shapes("Zoë · 1200…")

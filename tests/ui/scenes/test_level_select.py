import time

import pygame
import pytest

from pacman_nodes.workshop.starter import starter
from pacman_nodes.workshop.writer import write_level


def wait_for(ui, done):
    """Levels load in real time, in another process."""
    for _ in range(6000):
        if done():
            return
        time.sleep(0.01)
        ui.frame()
    raise AssertionError("still not so after a minute")


def open_levels(ui):
    ui.choose("Levels")
    wait_for(ui, lambda: not ui.scene.catalog.loading)


def own_cards(ui):
    return [card for card in ui.scene.cards if card.entry and not card.entry.number]


def test_a_broken_level_shows_its_reason_and_stops_nothing(ui, home):
    write_level(starter(), "good", home / "levels")
    (home / "levels" / "bad.py").write_text("\nraise SystemExit('no')")
    (home / "levels" / "helpers.py").write_text("X = 1")
    (home / "levels" / "loop.py").write_text("\n\nwhile True: pass")
    open_levels(ui)
    bad, good, loop = own_cards(ui)
    assert [(card.title, card.broken) for card in own_cards(ui)] == [("bad.py", 1), ("Good", 0), ("loop.py", 1)]
    assert (bad.about[:9], loop.about[:10]) == ("bad.py:2:", "loop.py:3:")
    ui.click(ui.scene.places[ui.scene.cards.index(good)].center)
    ui.choose("Play")
    assert ui.scene.game.pellets == starter().pellets


def test_the_screen_is_up_before_any_level_is_loaded_and_the_page_in_view_fills_in_first(ui, home):
    for number in range(40):
        write_level(starter(), f"level_{number:02}", home / "levels")
    ui.choose("Levels")
    assert [card.thumbnail for card in own_cards(ui)] == [None] * 40
    ui.post(pygame.MOUSEWHEEL, y=1)  # round to the last page
    ui.frame()
    empty = ui.picture()
    wait_for(ui, lambda: all(ui.scene.cards[index].thumbnail for index in ui.scene.places))
    assert not any(card.thumbnail for card in own_cards(ui)[:20])
    assert ui.picture() != empty


def test_a_second_visit_loads_nothing(ui, home, capfd):
    (script, *_) = write_level(starter(), "good", home / "levels")
    script.write_text(script.read_text() + "\nprint('running')")
    open_levels(ui)
    first_visit = ui.picture()
    ui.tap("escape")
    ui.choose("Levels")
    assert (ui.picture() == first_visit, ui.scene.catalog.loading) == (True, False)
    assert capfd.readouterr().err.count("running") == 1


def test_pictures_are_drawn_anew_for_another_window_size(ui):
    open_levels(ui)
    width = ui.scene.cards[0].thumbnail.size[0]
    ui.resize((ui.surface.width * 2, ui.surface.height * 2))
    wait_for(ui, lambda: not ui.scene.catalog.loading)
    assert ui.scene.cards[0].thumbnail.size[0] == pytest.approx(2 * width, abs=3)


def test_the_selection_stays_on_its_level_when_a_stray_file_drops_out(ui, home):
    for name in ("b", "c"):
        write_level(starter(), name, home / "levels")
    (home / "levels" / "a.py").write_text("X = 1")
    ui.choose("Levels")
    ui.scene.selected = ui.scene.cards.index(own_cards(ui)[1])
    wait_for(ui, lambda: not ui.scene.catalog.loading)
    assert ui.scene.cards[ui.scene.selected].title == "B"


def test_playing_a_level_that_is_not_yet_known_to_be_broken_reports_it(ui, home, capsys):
    (home / "levels").mkdir()
    (home / "levels" / "ask.py").write_text("input()")
    ui.choose("Levels")
    own_cards(ui)[0].choose()
    ui.frame()
    ui.choose("Play")
    assert ui.showing == "LevelSelect"
    assert "ask.py:1:1: nobody can type" in capsys.readouterr().err

import pygame
import pytest
from menus import wait_for, write_plain_level

from pacman_nodes.saves.scores import Score
from pacman_nodes.workshop import catalog
from pacman_nodes.workshop.new_levels import starter
from pacman_nodes.workshop.writer import write_level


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
    ui.click(ui.scene.focus.cells[ui.scene.cards.index(good)].center)
    ui.choose("Play")
    assert ui.scene.game.pellets == starter().pellets


def test_the_screen_is_up_before_any_level_is_loaded_and_the_page_in_view_fills_in_first(ui, home, monkeypatch):
    monkeypatch.setattr(catalog, "_MOST_WORKERS", 1)  # a second would go on to other pages while the first is slow
    for number in range(40):
        write_level(starter(), f"level_{number:02}", home / "levels")
    ui.choose("Levels")
    assert [card.thumbnail for card in own_cards(ui)] == [None] * 40
    ui.post(pygame.MOUSEWHEEL, y=1)  # round to the last page
    ui.frame()
    empty = ui.picture()
    wait_for(ui, lambda: all(ui.scene.cards[index].thumbnail for index in ui.scene.focus.cells))
    # Only the first page was in view before, and only for a frame.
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
    ui.scene.focus.selected = ui.scene.cards.index(own_cards(ui)[1])
    wait_for(ui, lambda: not ui.scene.catalog.loading)
    assert ui.scene.cards[ui.scene.focus.selected].title == "B"


def test_playing_a_level_that_is_not_yet_known_to_be_broken_reports_it(ui, home, capsys):
    (home / "levels").mkdir()
    (home / "levels" / "ask.py").write_text("input()")
    ui.choose("Levels")
    own_cards(ui)[0].choose()
    ui.frame()
    ui.choose("Play")
    assert ui.showing == "LevelSelect"
    assert "ask.py:1:1: nobody can type" in capsys.readouterr().err


def test_a_card_shows_the_best_score_on_the_chosen_difficulty(ui):
    open_levels(ui)
    ui.tap("return")
    ui.choose("Play")
    contest = ui.scene.mode.leaderboard
    for difficulty, points in (("medium", 700), ("medium", 1200), ("easy", 9000)):
        ui.app.scores.add(contest._replace(difficulty=difficulty), Score("A", points, 1, "2026-01-01"))
    ui.app.pop()
    assert [card.best for card in ui.scene.cards[:2]] == ["Best 1200", ""]
    ui.tap("return")
    ui.choose("Two players")
    assert ui.showing == "Round"


def test_two_players_choose_among_the_levels_that_have_a_ghost(ui, home):
    write_level(starter(), "haunted", home / "levels")
    write_plain_level(home / "levels", "empty")
    ui.choose("Two players")
    wait_for(ui, lambda: all(card.entry.summary for card in own_cards(ui)))
    (card,) = own_cards(ui)
    card.choose()
    assert (ui.showing, ui.scene.board.title) == ("Round", "Haunted")

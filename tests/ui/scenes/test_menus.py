import ctypes
from pathlib import Path

import pygame
import pytest
from helpers import draw_level

from pacman_nodes import Direction, Game, load_level
from pacman_nodes.saves.settings import Keys
from pacman_nodes.ui.app import App
from pacman_nodes.ui.menus.settings import rebound
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.ui.title import DEMO_AFTER

ONE_LIFE = {"lives": 1, "pauses": {"first_ready": 0, "death": 0}, "pacman": {"shield": 0}}
TRAP = draw_level("+ - - - - - + +", ". p . . . . . p", pacman_start=1, ghost_starts={"blinky": 2})


def lose(ui, rules=ONE_LIFE):
    ui.play(TRAP, rules=rules)
    ui.until(lambda: ui.showing != "Play", rate=10)


def names(ui):
    return [score.name for table in ui.app.scores.tables().values() for score in table]


SCREENS = {
    "Campaign": "Map",
    "Classic": "Play",
    "Rush": "Rush",
    "Two players": "LevelSelect",
    "Make a level": "Dialog",
    "Endless": "Endless",
    "Levels": "LevelSelect",
    "Leaderboard": "Leaderboard",
    "Settings": "Settings",
}


@pytest.mark.parametrize("label", SCREENS)
@pytest.mark.parametrize("device", ["mouse", "keyboard", "pad"])
def test_every_screen_opens_by_every_device(ui, label, device):
    for step in [label] if label in [item.label for item in ui.scene.menu.items] else ["More", label]:
        assert len(ui.scene.menu.items) <= 6
        downs = [item.label for item in ui.scene.menu.items].index(step)
        if device == "mouse":
            ui.choose(step)
        elif device == "keyboard":
            ui.tap(*["down"] * downs, "return")
        else:
            ui.buttons(*["dpad_down"] * downs, "a")
    assert ui.showing == SCREENS[label]


def test_the_demo_plays_when_nobody_touches_anything_and_keeps_no_score(ui):
    ui.wait(DEMO_AFTER + 4)
    assert ui.showing == "Demo"
    assert ui.scene.game.score > 0
    ui.tap("return")
    assert (ui.showing, names(ui)) == ("Title", [])


def test_a_held_direction_repeats_in_a_menu(ui):
    ui.key("down")
    ui.wait(0.7, 60)
    assert ui.scene.menu.selected > 2


def test_a_name_is_entered_by_pad_alone_and_another_game_follows(ui):
    lose(ui)
    ui.buttons("dpad_down", "a", "dpad_left", "a", "a", "b", "start")
    assert (ui.showing, names(ui)) == ("Summary", ["IH"])
    ui.buttons("a")
    assert (ui.showing, ui.scene.game.score, len(ui.app.scenes)) == ("Play", 0, 2)


def test_typed_letters_are_not_taken_for_commands(ui):
    lose(ui)
    for letter in "mwp":
        ui.key(letter)
        ui.post(pygame.TEXTINPUT, text=letter)
    ui.post(pygame.TEXTINPUT, text="e\u0308")
    ui.tap("return")
    assert (names(ui), ui.app.muted) == (["mwpë"], False)


def test_closing_the_window_at_name_entry_keeps_the_score(ui):
    lose(ui)
    ui.post(pygame.QUIT)
    ui.frame()
    assert (ui.app.scenes, names(ui)) == ([], ["PLAYER"])


def test_a_game_without_points_offers_another_go(ui):
    lose(ui, ONE_LIFE | {"points": {"pellet": 0}, "fruit": {"cherry": None}})
    assert ui.showing == "Summary"
    ui.choose("Play again")
    assert ui.scene.game.lives == 1


def test_settings_are_changed_by_mouse_and_outlast_a_restart(ui):
    ui.choose("Settings")
    ui.click(ui.scene.menu.clickables[2][0].center)
    ui.choose("Reduced flashing")
    again = App(open_dropped_file).settings
    assert (again.volume, again.reduced_flashing) == (60, True)


def test_a_rebound_key_steers_and_the_old_one_does_not(ui):
    ui.choose("Settings")
    ui.choose("Controls")
    ui.choose("Right")
    ui.tap("escape", "right", "return", "l", "escape")
    assert ui.app.settings.keys.right == ("right", "l")
    game = ui.play(rules={"pauses": {"first_ready": 0}})
    for key, direction in (("d", Direction.LEFT), ("l", Direction.RIGHT)):
        ui.tap(key)
        ui.wait(0.1)
        assert game.pacman.direction is direction


def test_taking_an_actions_only_key_gives_it_another_or_is_refused():
    keys = {"pause": ("p",), "mute": ("m",), "confirm": ("return",)}
    assert rebound(keys, "mute", "p", 0) == keys | {"pause": ("m",), "mute": ("p",)}
    assert rebound(keys, "mute", "return", 1) == keys


@pytest.mark.parametrize("way_out", ["Leave", "Restart", "close the window"])
def test_a_game_that_has_cleared_a_level_counts_even_if_it_is_given_up(ui, way_out):
    game = ui.play(draw_level("+ - - +", ". p", pacman_start=1), rules=ONE_LIFE)
    ui.until(lambda: game.level_number == 2, rate=10)
    ui.tap("p")
    if way_out in ("Leave", "Restart"):
        ui.choose(way_out)
        ui.choose(way_out)
        ui.tap("return")
        assert ui.showing == {"Leave": "Summary", "Restart": "Play"}[way_out]
    ui.post(pygame.QUIT)
    ui.frame()
    assert names(ui) == ["PLAYER"]


def test_a_game_given_up_on_its_first_level_does_not_count(ui):
    game = ui.play()
    ui.until(lambda: game.score, rate=10)
    ui.tap("p")
    ui.choose("Leave")
    ui.choose("Leave")
    assert (ui.showing, names(ui)) == ("Title", [])


def test_an_unknown_key_name_is_reported_and_locks_nobody_out(ui, capsys):
    ui.app.change(keys=Keys(down=("dwon",)))
    ui.tap("down")
    assert "did you mean down" in capsys.readouterr().err
    assert ui.scene.menu.selected == 1


def test_the_endless_run_has_a_new_maze_for_every_level(ui):
    ui.choose("Levels")
    ui.tap("down", "return")
    sequence = ui.scene.mode.match.sequence(5)
    assert len({sequence.board(number).pellets for number in range(1, 8)}) == 7
    assert not any(map(sequence.is_last, range(1, 50)))


def test_a_maze_of_the_endless_run_is_kept_once_from_the_pause_menu_or_the_summary(ui, home):
    ui.choose("Endless")
    endless = ui.scene
    assert f"seed {endless.mode.seed}" in endless.stage.caption
    ui.tap("p")
    ui.choose("Keep this maze")
    ui.app.pop(then=endless.mode.summary(None))
    ui.frame()
    ui.choose("Keep this maze")
    (script,) = (home / "levels").glob("*.py")
    assert Game(levels=[load_level(script)]).pellets == endless.game.pellets


def test_a_blank_level_is_started_at_a_chosen_size(ui):
    ui.choose("Make a level")
    ui.choose("From a blank sheet")
    ui.tap("left", "left", "down", "right", "down", "return")
    assert (ui.scene.document.draft.width, ui.scene.document.draft.height) == (26, 32)


@pytest.fixture
def sdl(monkeypatch):
    """The SDL that pygame has loaded, for its virtual pad."""
    maps = Path("/proc/self/maps")
    loaded = [line.split()[-1] for line in maps.read_text().splitlines() if "libSDL2-" in line] if maps.exists() else []
    if not loaded:
        pytest.skip("SDL's library is found only on Linux")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    library = ctypes.CDLL(loaded[0])
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


def test_a_pad_is_plugged_in_steers_by_stick_and_is_unplugged(sdl, ui):
    game = ui.play(rules={"pauses": {"first_ready": 0}})
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    ui.frame()
    ui.post(pygame.CONTROLLERDEVICEADDED, device_index=index)
    ui.post(pygame.CONTROLLERDEVICEADDED, device_index=99)
    ui.frame()
    assert len(ui.app.controls.pads) == 1
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    for tilt, direction in ((9000, Direction.LEFT), (30000, Direction.RIGHT)):
        sdl.SDL_JoystickSetVirtualAxis(pad, 0, tilt)
        ui.wait(0.1, 60)
        assert game.pacman.direction is direction
    sdl.SDL_JoystickDetachVirtual(index)
    ui.wait(0.1, 60)
    assert (ui.showing, ui.app.controls.pads, ui.app.controls.directions.held) == ("Pause", {}, {})


def test_each_player_keeps_his_pad_when_the_first_is_unplugged_and_plugged_in_again(sdl, ui):
    def plug_in():
        index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
        ui.post(pygame.CONTROLLERDEVICEADDED, device_index=index)
        ui.frame()
        return sdl.SDL_JoystickGetDeviceInstanceID(index)

    def player_of(pad):
        ui.post(pygame.CONTROLLERBUTTONDOWN, instance_id=pad, button=pygame.CONTROLLER_BUTTON_X)
        ui.frame()
        return ui.app.controls.last_player

    first, second = plug_in(), plug_in()
    assert (player_of(first), player_of(second)) == (0, 1)
    sdl.SDL_JoystickDetachVirtual(0)
    ui.wait(0.1, 60)
    assert (player_of(second), ui.app.controls.has_pad(0)) == (1, False)
    first = plug_in()
    assert (player_of(first), player_of(second)) == (0, 1)


def test_the_title_fades_to_the_backdrop_of_the_chosen_mode_and_has_it_again_after_a_visit(ui):
    def corner():
        return ui.surface.get_at((2, ui.surface.height * 3 // 5))

    ui.wait(1)
    garden = corner()
    ui.tap("down", "down")
    ui.frame(0.1)
    halfway = corner()
    ui.wait(1)
    rush = corner()
    assert garden.g > garden.r
    assert garden.g > halfway.g > rush.g
    ui.tap("return")
    ui.app.pop()
    ui.frame(0)
    assert corner() == rush

import pygame
import pytest
from recordings import featured_level, file_of, parts_of, record, short_file

from pacman_nodes import Direction, Game
from pacman_nodes.ui.replay.viewer import LEAD_TICKS, replay_scene, watch_file


@pytest.fixture(scope="module")
def replay():
    """He runs into the guard again and again."""
    return record(Game(levels=[featured_level()], rules={"lives": 9}), 1500, lambda game: Direction.RIGHT)[0]


@pytest.fixture
def playback(ui, replay):
    ui.app.push(replay_scene(ui.app, replay))
    ui.frame(0)
    return ui.scene.playback


@pytest.mark.parametrize(("keys", "ticks"), [([], 60), (["down"] * 4, 15), (["up"], 120), (["up"] * 5, 480)])
def test_a_second_at_each_speed_and_sound_only_at_the_normal_one(ui, playback, keys, ticks):
    ui.tap(*keys)
    ui.wait(1, rate=8)
    assert (playback.index, ui.app.speaker.heard is not None) == (ticks, ticks == 60)


def test_arrows_skip_while_it_runs_and_step_while_it_is_paused(ui, playback):
    ui.tap("right", "space", "left", "right")
    ui.wait(1)
    before = ui.picture()
    ui.tap("right", "right", "right")
    assert (playback.stage.snapshot.tick, ui.picture() == before) == (303, False)
    ui.buttons("dpad_left", "dpad_left", "dpad_left")
    assert (playback.stage.snapshot.tick, ui.picture() == before) == (300, True)


def test_keys_pad_and_mouse_go_to_the_seconds_before_a_death(ui, playback, replay):
    first, second = (mark.frame - LEAD_TICKS for mark in replay.marks[:2])
    ui.key("pagedown", key=pygame.K_PAGEDOWN)
    ui.frame(0)
    assert playback.index == first
    ui.buttons("rightshoulder")
    assert playback.index == second
    panel = ui.scene.panel
    ui.click((round(panel.x_of(replay.marks[0].frame, 1500)), panel.bar.top + 2))
    assert playback.index == first


def test_dragging_along_the_bar(ui, playback):
    bar = ui.scene.panel.bar
    ui.post(pygame.MOUSEBUTTONDOWN, pos=(bar.centerx, bar.bottom - 2), button=1)
    ui.wait(0.5)
    assert playback.index == pytest.approx(750, abs=3)
    ui.post(pygame.MOUSEMOTION, pos=(-50, 0))
    ui.post(pygame.MOUSEBUTTONUP, pos=(-50, 0), button=1)
    ui.wait(0.5)
    assert playback.index == 30


def test_it_waits_at_the_end_and_at_a_given_stop(ui, replay):
    ui.app.push(replay_scene(ui.app, replay, 1400, 1410))
    for reached in (1410, 1500, 1410):
        ui.wait(2)
        assert ui.scene.playback.index == reached
        ui.tap("return")
    ui.tap("g")
    assert ui.scene.playback.stage.graph_overlay.entity == "pacman"
    ui.tap("escape")
    assert ui.showing == "Title"


@pytest.mark.parametrize("size", [(200, 200), (1500, 300), (300, 1200)])
def test_the_controls_stay_in_a_window_of_any_shape(ui, playback, size):
    ui.resize(size)
    assert all(ui.surface.get_rect().collidepoint(button.center) for button in ui.scene.panel.buttons.values())


def test_damage_in_the_middle_is_shown_and_the_window_lives(ui, tmp_path, capsys):
    parts = parts_of(short_file())
    del parts[-1]["snapshot"]["score"]
    (tmp_path / "torn.replay").write_bytes(file_of(parts))
    watch_file(ui.app, tmp_path / "torn.replay")
    ui.tap("right", "right")
    ui.wait(1)
    assert ui.scene.damage == "torn.replay: this replay is damaged from 10 s on (snapshot: score is missing)"
    assert capsys.readouterr().err.count("damaged") == 1
    ui.tap("escape")
    assert ui.showing == "Title"

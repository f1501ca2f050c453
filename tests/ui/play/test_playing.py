from itertools import pairwise

import pygame
import pytest
from helpers import draw_level

from pacman_nodes import At, Direction, Game, Gate, Mode
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.modes import Phase
from pacman_nodes.ui.art.palette import BACKGROUND, FRIGHT, PELLET, TEXT, YELLOW, color_of
from pacman_nodes.ui.design.trials import TrialMode
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.window import first_size
from pacman_nodes.workshop.generator import generate

QUICK = {"pauses": {"first_ready": 0.1, "ready": 0.5}, "pacman": {"shield": 0}}
TRAP = draw_level("+ - - - - - + +", ". p . . . . . p", pacman_start=1, ghost_starts={"blinky": 2})
LANE = draw_level("+ - - - - - +", ". . p", pacman_start=1)


def in_play(ui, *levels, rules=QUICK):
    game = ui.play(*levels, rules=rules)
    ui.until(lambda: game.playing)
    return game


def color_at(ui, position):
    stage = ui.scene.stage
    x, y = stage.viewport.camera.pixel(position)
    return ui.surface.get_at((int(x), int(y) + stage.viewport.area.top))[:3]


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_game_runs_at_one_speed_on_any_display(ui, rate):
    game = ui.play()
    ui.wait(1, rate)
    assert game.tick in (59, 60)


def test_a_fast_display_gets_a_new_picture_between_ticks(ui):
    game = in_play(ui)
    ui.frame()
    tick, before = game.tick, ui.picture()
    ui.frame(0.6 / 60)
    assert game.tick == tick
    assert ui.picture() != before


def test_a_hitch_causes_no_jump_and_no_catching_up(ui):
    game = ui.play()
    ui.frame(5)
    ui.frame()
    assert game.tick == 2


def test_a_slower_game_counts_apart_even_if_it_is_sped_up_again(ui):
    game = ui.play()
    ui.tap("p")
    ui.app.change(game_speed=50)
    ui.tap("p")
    ui.wait(1)
    assert game.tick in (29, 30)
    ui.tap("p")
    ui.app.change(game_speed=100)
    ui.tap("p")
    assert ui.scene.mode.leaderboard.speed == 50


def test_a_tap_within_one_frame_is_taken_at_the_junction(ui):
    game = in_play(ui)
    ui.tap("up")
    ui.wait(0.4)
    assert (game.pacman.position[0], game.pacman.direction) == (12, Direction.UP)


def test_a_tap_is_taken_while_another_key_stays_down(ui):
    game = in_play(ui)
    ui.key("left")
    ui.frame()
    ui.tap("up")
    ui.wait(0.3)
    assert (game.pacman.position[0], game.pacman.direction) == (12, Direction.UP)


def test_a_held_key_turns_him_much_later_and_other_keys_do_not_stop_him(ui):
    game = in_play(ui)
    ui.key("down")
    ui.tap("x", "g", "space")
    ui.wait(0.8)
    assert (game.pacman.position[0], game.pacman.direction) == (9, Direction.DOWN)


@pytest.mark.parametrize(("late_turns", "heading"), [(True, Direction.UP), (False, Direction.LEFT)])
def test_a_key_pressed_just_past_a_junction_takes_it_unless_that_is_turned_off(ui, late_turns, heading):
    ui.app.change(late_turns=late_turns)
    game = in_play(ui)
    ui.until(lambda: game.pacman.position[0] < 11.8)
    ui.tap("up")
    ui.wait(0.1, 60)
    assert game.pacman.direction is heading


def test_wasd_goes_by_position(ui):
    game = in_play(ui)
    ui.key("w", key=pygame.K_z)  # as a French keyboard reports it
    ui.wait(0.4)
    assert game.pacman.direction is Direction.UP


@pytest.mark.parametrize(
    ("level", "phase"), [(TRAP, Phase.READY), (TRAP, Phase.PLAY), (TRAP, Phase.DYING), (LANE, Phase.CLEARED)]
)
@pytest.mark.parametrize("key", ["p", "escape"])
def test_pausing_stops_every_timer(ui, level, phase, key):
    game = ui.play(level, rules=QUICK)
    ui.until(lambda: ui.scene.stage.snapshot.phase is phase)
    ui.tap(key)
    tick, picture = game.tick, ui.picture()
    ui.wait(5)
    assert (ui.showing, game.tick, ui.picture()) == ("Pause", tick, picture)
    ui.tap(key)
    if phase is Phase.PLAY:
        ui.wait(1.5, rate=4)  # the count of three
    assert game.tick == tick
    ui.frame(1.01 / 60)
    assert game.tick == tick + 1


def test_losing_focus_pauses_and_the_menu_restarts_or_leaves(ui):
    game = in_play(ui)
    ui.post(pygame.WINDOWFOCUSLOST)
    ui.frame()
    ui.choose("Restart")
    assert (ui.showing, ui.scene.game.tick, ui.scene.game is game) == ("Play", 0, False)
    ui.tap("escape")
    ui.choose("Leave")
    assert ui.showing == "Title"


def test_an_idle_menu_draws_nothing(ui, monkeypatch):
    ui.choose("Settings")
    drawn = []
    monkeypatch.setattr(ui.scene, "draw", drawn.append)
    ui.wait(3)
    assert drawn == []


@pytest.mark.parametrize("size", [first_size((1366, 768)), (300, 300), (1900, 500), (400, 1000)])
def test_the_maze_is_whole_and_centred_at_any_size(ui, size):
    ui.play()
    ui.tap("return")  # puts the introduction away
    ui.resize(size)
    walls = ui.where((64, 110, 255))
    assert ui.surface.get_rect().inflate(-2, -2).contains(walls)
    assert abs(walls.centerx - size[0] / 2) <= 2
    assert abs(walls.centery - ui.scene.stage.viewport.area.centery) <= 2
    assert max(walls.width / size[0], walls.height / size[1]) > 0.7


def test_a_large_maze_scrolls_with_pacman_and_leaves_no_smears(ui):
    game = in_play(ui, generate(1, 120, 120).level())
    stage = ui.scene.stage
    before = stage.viewport.camera
    for key in ("up", "left", "down"):
        ui.tap(key)
        ui.wait(0.3, 60)
    assert stage.viewport.camera != before
    assert abs(stage.viewport.camera.pixel(game.pacman.position)[0] - stage.viewport.area.width / 2) < before.size
    scrolled = pygame.image.tobytes(stage.viewport.maze.surface, "RGB")
    stage.viewport.maze.repaint(stage.viewport.maze.surface.get_rect())
    assert pygame.image.tobytes(stage.viewport.maze.surface, "RGB") == scrolled


def test_gates_and_keys_scroll_with_a_large_maze(ui):
    plain = generate(1, 120, 120).level()
    here = Game(levels=[plain]).pacman.node
    beyond = next(iter(here.exits.values()))
    door = Gate([(At(*beyond.position), At(*next(iter(beyond.exits.values())).position))], cycle=(60, 1))
    in_play(ui, type("Gated", (plain,), {"door": door}))
    stage = ui.scene.stage
    painted_from = stage.viewport.maze.camera
    for key in ("left", "up", "left", "down"):
        ui.tap(key)
        ui.wait(0.3, 60)
    assert stage.viewport.maze.camera != painted_from
    scrolled = ui.picture()
    stage.free_pictures()
    ui.frame(0)
    assert ui.picture() == scrolled


def test_an_eaten_pellet_goes_from_the_screen(ui):
    in_play(ui)
    assert color_at(ui, (11, 23)) == PELLET
    ui.wait(1)
    assert color_at(ui, (11, 23)) == BACKGROUND


def test_he_slides_out_of_one_portal_and_in_at_the_other(ui):
    game = in_play(ui, draw_level("+ - + - +\n. . +", ". .\n. . p", pacman_start=2, portals=((1, 3),)))
    ui.scene.stage.viewport.hud.draw = lambda *figures: None
    ui.surface.fill(BACKGROUND)
    widths = []
    ui.until(lambda: game.pacman.in_portal)
    while game.pacman.in_portal:
        ui.frame()
        widths.append(box.width if (box := ui.where(YELLOW)) else 0)
    hidden = widths.index(0)
    assert widths[0] > widths[hidden - 1] > 0
    assert widths[-1] > 0


@pytest.mark.parametrize(("reduced", "changes"), [(False, range(9, 11)), (True, range(1, 2))])
def test_frightened_ghosts_flash_near_the_end_unless_flashing_is_reduced(ui, reduced, changes):
    ui.app.change(reduced_flashing=reduced)
    level = draw_level("+ - + . + - +\n. . +", ". P .\n. . p", pacman_start=1, ghost_starts={"blinky": 4})
    game = in_play(ui, level, rules=QUICK | {"fright": {"seconds": 3}})
    blinky = game.ghosts["blinky"]
    ui.until(lambda: blinky.mode is Mode.FREIGHT)
    colors = []
    while blinky.mode is Mode.FREIGHT:
        colors.append(color_at(ui, (blinky.position[0], blinky.position[1] - 0.5)))
        ui.frame()
    assert set(colors) == {FRIGHT, TEXT}
    assert sum(one != other for one, other in pairwise(colors)) in changes


def test_the_graph_key_goes_through_every_entity(ui):
    ui.play()
    plain, pictures = ui.picture(), set()
    for _ in range(5):
        ui.tap("g")
        pictures.add(ui.picture())
    ui.tap("g")
    assert len(pictures - {plain}) == 5
    assert ui.picture() == plain


def test_the_colour_blind_palette_recolours_the_ghosts(ui):
    ui.play()
    ui.app.change(color_blind=True)
    ui.frame()
    assert ui.where(color_of(CLASSIC_GHOSTS["clyde"], True))
    assert not ui.where(color_of(CLASSIC_GHOSTS["clyde"]))


def click(ui, point, count):
    """The `count`th click of a quick series."""
    ui.post(pygame.MOUSEBUTTONDOWN, pos=point, button=1, clicks=count)
    ui.frame(0)


@pytest.mark.parametrize("row", range(4))
def test_a_double_click_in_a_game_only_pauses_it(ui, row):
    game = in_play(ui)
    ui.tap("p")
    point = ui.scene.menu.cells[row].center
    ui.tap("p")
    for count in (1, 2, 3):
        click(ui, point, count)
    assert (ui.showing, ui.scene.mode.play.game) == ("Pause", game)


def test_a_double_click_on_resume_does_not_pause_again(ui):
    in_play(ui)
    ui.tap("p")
    point = ui.scene.menu.cells[0].center
    for count in (1, 2):
        click(ui, point, count)
    assert ui.showing == "Play"


def test_a_double_click_on_levels_starts_no_level(ui):
    ui.choose("Levels")
    for row in range(1, 10):
        click(ui, (ui.surface.width // 3, ui.surface.height * row // 10), 2)
    assert ui.showing == "LevelSelect"


def test_a_double_click_on_a_control_leaves_its_prompt_open(ui):
    ui.choose("Settings")
    ui.choose("Controls")
    for count in (1, 2):
        click(ui, ui.scene.menu.cells[0].center, count)
    assert ui.scene.listening


def test_a_dial_takes_quick_clicks_but_not_the_rest_of_one_that_opened_its_menu(ui):
    ui.choose("Settings")
    point, volume = ui.scene.menu.clickables[2][0].center, ui.app.settings.volume
    click(ui, point, 2)
    assert ui.app.settings.volume == volume
    for count in (1, 2, 3):
        click(ui, point, count)
    assert ui.app.settings.volume == volume - 30


@pytest.mark.parametrize(("label", "then"), [("Restart", "Play"), ("Leave", "Title")])
def test_giving_up_a_game_asks_first(ui, label, then):
    game = in_play(ui)
    ui.until(lambda: game.score)
    ui.tap("p")
    ui.choose(label)
    click(ui, ui.scene.menu.cells[1].center, 2)
    assert ui.showing == "Dialog"
    ui.tap("return")
    assert (ui.showing, ui.scene.mode.play.game) == ("Pause", game)
    ui.choose(label)
    ui.choose(label)
    assert ui.showing == then
    assert all(getattr(scene, "game", None) is not game for scene in ui.app.scenes)


def test_a_design_trial_ends_with_its_level(ui):
    ui.app.push(trial := PlayScene(TrialMode(ui.app, Match.of([LANE]))))
    ui.until(lambda: ui.showing == "Title", rate=10)
    assert (trial.game.level_number, trial.game.over) == (2, False)


def test_the_graph_does_not_lift_the_dark_in_a_game_that_counts(ui):
    game = ui.play(1, rules={"pacman": {"sight": 3}})
    ui.until(lambda: game.playing)
    ui.tap("g")
    assert ui.scene.stage.graph_overlay.entity == "pacman"
    assert not ui.where(color_of(CLASSIC_GHOSTS["blinky"]))
    ui.scene.stage.graph_lifts_dark = True
    ui.frame(0)
    assert ui.where(color_of(CLASSIC_GHOSTS["blinky"]))

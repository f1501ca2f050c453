import pickle
from pathlib import Path
from random import Random

import msgspec
import pygame
import pytest
from helpers import draw_level
from msgspec import structs

import pacman_nodes.ui
from pacman_nodes import Direction, Game, Mode
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.modes import Phase
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.play.bots import DemoScene
from pacman_nodes.ui.stage import graph_overlay, hud, messages
from pacman_nodes.ui.stage.stage import Stage
from pacman_nodes.workshop.generator import generate

LANE = draw_level("+ - - - - - - - - - - - - +", ". p p p . . . . . . . . . p", pacman_start=1, fruit_spot=(1, 2))


def record(game, ticks, bot=None):
    """The board, the snapshot and the events of each tick."""
    observer, bot = Observer(game), bot or GoodBot()
    frames = [(observer.board, observer.snapshot, [])]
    for _ in range(ticks):
        happened = game.step(bot(game))
        observer.update(happened)
        frames.append((observer.board, observer.snapshot, happened))
    return frames


def picture(stage):
    surface = pygame.Surface((420, 555), 0, 32)
    stage.draw(surface, Settings())
    return surface


def pixels(stage):
    return pygame.image.tobytes(picture(stage), "RGB")


@pytest.fixture
def written(monkeypatch):
    """The words that the HUD, the overlay, the banners and the popups have written, by module."""
    words = {module: set() for module in (hud, graph_overlay, messages)}
    for module, found in words.items():
        monkeypatch.setattr(module, "write", lambda surface, text, *_, found=found: found.add(text))
    return words


def test_no_part_of_the_window_reaches_into_a_game():
    # import-linter keeps out the modules of the game's insides, but cannot see a single function.
    files = list(Path(pacman_nodes.ui.__file__).parent.rglob("*.py"))
    assert files
    assert [file.name for file in files if "import world_of" in file.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize("size", [None, 120])
def test_after_a_jump_to_any_tick_the_picture_is_that_of_a_new_stage(size):
    small = draw_level("+ - - +", ". p p p", pacman_start=1)
    frames = record(Game(levels=[small, generate(1, size, size).level() if size else 1]), 1500)
    assert frames[0][0] is not frames[-1][0]
    stage = Stage(*frames[0][:2])
    for tick in (1500, 900, 1400, 3, 1100):
        board, snapshot, _ = frames[tick]
        stage.jump(board, snapshot)
        assert pixels(stage) == pixels(Stage(board, snapshot))


def test_a_recording_is_plain_data_that_draws_the_same_without_its_game():
    frames = record(Game(levels=[2]), 900)
    board, snapshot, _ = frames[-1]
    assert msgspec.json.decode(msgspec.json.encode([board, snapshot]))[1]["score"] == snapshot.score > 0
    live, stored = Stage(*frames[0][:2]), Stage(*pickle.loads(pickle.dumps((board, snapshot))))
    picture(live)
    for frame in frames[1:]:
        live.follow(*frame)
    live.jump(board, snapshot)
    for _ in range(3):
        assert pixels(live) == pixels(stored)
        live.graph_overlay.show_next()
        stored.graph_overlay.show_next()


def test_snapshots_agree_with_the_game_through_deaths_and_levels():
    game, bot, chance = Game(levels=[LANE, 1], rules={"lives": 2}), GoodBot(), Random(1)
    observer = Observer(game)
    while not game.over:
        observer.update(game.step(bot(game) if game.tick < 2000 else chance.choice(list(Direction))))
        board, snapshot = observer.board, observer.snapshot
        lying = {tile for tile, there in zip(board.all_pellets, snapshot.pellets, strict=True) if there}
        assert lying == game.pellets | game.power_pellets
        assert [(ghost.position, ghost.mode, ghost.target) for ghost in snapshot.ghosts] == [
            (ghost.position, ghost.mode, ghost.target) for ghost in game.ghosts.values()
        ]
    assert (snapshot.phase, snapshot.level_number) == (Phase.OVER, 2)


def test_sixteen_ghosts_are_drawn_by_their_records():
    board, snapshot, _ = record(Game(), 0)[0]
    colors = [(250 - 10 * index, 15 * index, 90) for index in range(16)]
    first = board.ghosts[0]
    ghosts = [
        structs.replace(first, spec=structs.replace(first.spec, name=str(color), color=color)) for color in colors
    ]
    places = [structs.replace(snapshot.ghosts[0], position=(6, 1 + 1.7 * index)) for index in range(16)]
    stage = Stage(structs.replace(board, ghosts=tuple(ghosts)), structs.replace(snapshot, ghosts=tuple(places)))
    for _ in range(17):
        stage.graph_overlay.show_next()
    assert stage.graph_overlay.entity == str(colors[-1])
    surface = picture(stage)
    assert all(pygame.mask.from_threshold(surface, color, (2, 2, 2)).count() > 50 for color in colors)


@pytest.mark.parametrize(
    ("affects", "percent", "label"),
    [
        ("pacman", 150, "SPEED UP"),
        ("pacman", 50, "SLOW DOWN"),
        ("ghosts", 50, "SLOW GHOSTS"),
        ("ghosts", 150, "FAST GHOSTS"),
        (None, None, "0"),
    ],
)
def test_a_fruit_without_points_shows_its_effect(affects, percent, label):
    effect = {"affects": affects, "speed_percent": percent, "seconds": 3} if affects else None
    fruit = {"cherry": {"points": 0, "at_percent": [25], "effect": effect}, "blue_cherry": None, "bonus": None}
    frames = record(Game(levels=[LANE], rules={"fruit": fruit}), 500, lambda game: Direction.RIGHT)
    stage, shown = Stage(*frames[0][:2]), set()
    for frame in frames[1:]:
        stage.follow(*frame)
        shown |= {popup.text for popup in stage.reactions.popups}
    assert shown == {label}


def test_the_hud_and_the_overlay_have_one_word_for_fright(written):
    level = draw_level("+ - + . + - +\n. . +", ". P .\n. . p", pacman_start=1, ghost_starts={"blinky": 4})
    frames = record(Game(levels=[level]), 400, lambda game: Direction.RIGHT)
    stage = Stage(*next(frame for frame in frames if frame[1].ghosts[0].mode is Mode.FREIGHT)[:2])
    stage.graph_overlay.show_next()
    picture(stage)
    assert written[graph_overlay] == {"FRIGHT"} < written[hud]


def test_only_a_persons_game_shows_a_high_score(ui, written):
    ui.app.push(DemoScene(ui.app))
    ui.wait(3)
    assert ui.scene.game.score > 0
    assert "HIGH SCORE" not in written[hud]
    ui.play()
    assert "HIGH SCORE" in written[hud]


@pytest.mark.parametrize(("levels", "wins"), [([LANE], False), ([LANE, LANE], True)])
def test_the_banner_and_the_tune_of_a_win_only_end_a_set_of_levels(ui, written, monkeypatch, levels, wins):
    heard = []
    monkeypatch.setattr(ui.app.speaker, "_play", lambda name, *_, **__: heard.append(name))
    game = ui.play(*levels)
    ui.until(lambda: game.level_number > len(levels), rate=10)
    assert ("YOU WIN!" in written[messages], "win" in heard) == (wins, wins)

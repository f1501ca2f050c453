import pygame
import pytest
from arena import level, row
from helpers import draw_level
from msgspec import structs

from pacman_nodes import Direction, Game, Gate, events, load_level
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.game.snapshot import FruitSnapshot
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.description import describe
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.saves.settings import Settings, SettingsFile
from pacman_nodes.ui.art.lettering import width_of
from pacman_nodes.ui.art.palette import PELLET, color_of
from pacman_nodes.ui.art.themes import CLASSIC, THEMES, draw_backdrop, theme_named
from pacman_nodes.ui.features.gate import GatePicture
from pacman_nodes.ui.stage.messages import HINTS, Hints
from pacman_nodes.ui.stage.stage import Stage
from pacman_nodes.workshop.generator.rush import rush_sequence

SIZE = 800, 450


class Show:
    """The good bot's game on a stage."""

    def __init__(self, levels, **settings):
        self.game, self.bot, self.settings = (
            Game(levels=levels, rules=settings.pop("rules", None)),
            GoodBot(),
            Settings(**settings),
        )
        self.observer = Observer(self.game)
        self.stage = Stage(self.observer.board, self.observer.snapshot)
        self.picture()

    def run(self, ticks=1):
        for _ in range(ticks):
            happened = self.game.step(self.bot(self.game))
            self.observer.update(happened)
            self.stage.follow(self.observer.board, self.observer.snapshot, happened)
        return happened

    def until(self, kind):
        while not any(isinstance(event, kind) for event in self.run()):
            assert self.game.tick < 6000

    def picture(self, stage=None):
        surface = pygame.Surface(SIZE, 0, 32)
        (stage or self.stage).draw(surface, self.settings)
        return surface

    def lingering(self):
        """How many pixels differ from those of a stage that begins at this tick."""
        fresh = self.picture(Stage(self.observer.board, self.observer.snapshot))
        same = pygame.mask.from_threshold(self.picture(), (0, 0, 0), (1, 1, 1, 255), fresh)
        return SIZE[0] * SIZE[1] - same.count()


@pytest.mark.parametrize(
    ("level", "theme"),
    [
        (1, "classic"),
        ("campaign:5", "garden"),
        ("campaign:6", "keep"),
        ("campaign:15", "clockworks"),
        ("campaign:20", "midnight"),
    ],
)
def test_a_levels_theme_follows_from_where_it_lies(level, theme):
    assert describe(board_of(load_level(level))).theme == theme


def test_an_own_wall_colour_counts_in_a_world_and_an_unknown_theme_is_classic():
    level = load_level("campaign:1")
    board = describe(board_of(type("Own", (level,), {"__module__": level.__module__, "wall_color": (1, 2, 3)})))
    assert (board.theme, board.wall_color, theme_named("moon")) == ("garden", (1, 2, 3), CLASSIC)


@pytest.mark.parametrize("size", [(1, 1), (280, 900), (900, 40), SIZE])
def test_backdrops_fill_any_shape_and_stay_dark(size):
    colors = set()
    for theme in THEMES.values():
        surface = pygame.Surface(size, 0, 32)
        surface.fill((255, 255, 255))
        draw_backdrop(surface, theme)
        colors.add(pygame.transform.average_color(surface)[:3])
    assert len(colors) == len(THEMES)
    assert size == (1, 1) or max(map(max, colors)) < 70


@pytest.mark.parametrize("sight", [None, 4])
def test_the_margins_show_the_backdrop_even_in_the_dark(sight):
    backdrop, margin = pygame.Surface(SIZE, 0, 32), (0, 40, 90, SIZE[1] - 90)
    draw_backdrop(backdrop, THEMES["garden"])
    shown = Show(["campaign:3"], rules={"pacman": {"sight": sight}}, reduced_flashing=True).picture()
    assert pygame.image.tobytes(shown.subsurface(margin), "RGB") == pygame.image.tobytes(
        backdrop.subsurface(margin), "RGB"
    )


@pytest.mark.parametrize("kind", [events.PowerPelletEaten, events.GhostEaten, events.FruitAppeared])
def test_an_event_has_an_effect_which_a_jump_drops(kind):
    show = Show([1])
    show.until(kind)
    show.run(6)
    assert show.lingering() > 100
    show.stage.jump(show.observer.board, show.observer.snapshot)
    assert show.lingering() == 0


def test_reduced_flashing_does_not_shake_the_maze():
    changed = []
    for reduced in (False, True):
        show = Show([1], reduced_flashing=reduced)
        show.until(events.GhostEaten)
        changed.append(show.lingering())
    assert changed[0] > 2 * changed[1]


@pytest.mark.parametrize("level", ["campaign:7", "campaign:12", "campaign:15"])
def test_gates_and_marks_that_are_kept_between_frames_leave_nothing_behind(level):
    show = Show([level])
    for _ in range(8):
        for _ in range(20):
            show.run(5)
            show.picture()
        show.stage.jump(show.observer.board, show.observer.snapshot)
        assert show.lingering() == 0


def test_a_rushs_refill_sweeps_in_and_is_whole_after_a_jump():
    show = Show(rush_sequence(5))
    show.until(events.FruitEaten)
    board, snapshot = show.observer.board, show.observer.snapshot
    assert (board.theme, snapshot.rush.ticks_left) == ("rush", snapshot.rush.length - snapshot.level_ticks)
    assert len(show.stage.pellets.tiles) < snapshot.pellets_left - 20
    show.run(10)
    show.stage.jump(board, snapshot)
    assert len(show.stage.pellets.tiles) == snapshot.pellets_left
    show.run(60)
    assert show.stage.pellets.tiles == show.game.pellets | show.game.power_pellets


def test_only_the_marked_ghost_shows_in_the_dark():
    show = Show([1], rules={"pacman": {"sight": 2}})
    show.stage.marked_ghost = "pinky"
    seen = [
        pygame.mask.from_threshold(show.picture(), color_of(CLASSIC_GHOSTS[name]), (2, 2, 2)).count()
        for name in ("pinky", "blinky")
    ]
    assert seen[0] > 50
    assert seen[1] == 0


@pytest.mark.parametrize(("name", "value"), [("countdown", 3), ("rival", ((6, 5), Direction.LEFT))])
def test_a_scene_can_add_a_count_or_a_rival(name, value):
    show = Show([1])
    setattr(show.stage, name, value)
    assert show.lingering() > 100


def test_a_hint_is_shown_once_and_remembered(tmp_path):
    def hints_in_a_game():
        show, shown = Show([1]), []
        show.stage.hints = hints = Hints(SettingsFile(tmp_path / "settings.yaml", pytest.fail))
        show.until(events.PowerPelletEaten)
        for _ in range(60):
            show.run(10)
            shown.append(hints.text)
        hints.save()
        return shown

    assert HINTS["fright"] in hints_in_a_game()
    assert HINTS["fright"] not in hints_in_a_game()


def test_every_hint_fits_its_plate():
    assert [name for name, text in HINTS.items() if width_of(text, 0.6 * 20) > 24 * 20] == []


def test_badges_of_gates_that_lie_close_together_do_not_overlap():
    maze = "+ - - - - +\n| . . . . |\n+ - - - - +\n| . . . . |\n+ - - - - +"
    gates = {f"gate{n}": Gate([(2 * n + 1, 2 * n + 2)], cycle=(1, 1)) for n in range(3)}
    art = GatePicture(describe(board_of(draw_level(maze, None, pacman_start=1, **gates))))
    places = [pygame.Vector2(part.at(part.badges[0], part.aside)) for parts in art.stretches for part in parts]
    assert min(one.distance_to(other) for one in places for other in places if one is not other) >= 1.5


def test_fruit_on_the_lower_path_shows_through_a_bridge_dimly():
    show = Show(["campaign:11"])
    show.until(events.PlayStarted)
    board, snapshot = show.observer.board, show.observer.snapshot
    reds = []
    for facing in (Direction.RIGHT, Direction.UP, None):
        fruit = facing and FruitSnapshot("apple", board.bridges[0], None, facing)
        stage = Stage(board, structs.replace(snapshot, fruit=fruit))
        picture = show.picture(stage).subsurface(stage.viewport.area)
        reds.append(pygame.transform.average_color(picture, stage.viewport.camera.rect(board.bridges[0]))[0])
    assert reds[0] > reds[1] + 30 > reds[2] + 60


def test_the_hint_on_blue_ghosts_comes_at_once_and_goes_with_their_fright(tmp_path):
    show = Show(["campaign:1"], rules={"fright": {"seconds": 3}})
    show.stage.hints = hints = Hints(SettingsFile(tmp_path / "settings.yaml", pytest.fail))
    show.until(events.PowerPelletEaten)
    show.run(10)
    assert hints.text == HINTS["fright"]
    while show.game.fright_ticks_left:
        show.run()
    show.run(10)
    assert hints.text != HINTS["fright"]


@pytest.mark.parametrize(("level", "longest"), [(1, None), ("campaign:1", 20)])
def test_pellets_make_a_chain_only_under_brisk_rules(level, longest):
    show, chains = Show([level]), []
    for _ in range(600):
        show.run()
        chains.append(show.observer.snapshot.pellet_chain)
    assert max(chains) >= longest if longest else set(chains) == {None}


@pytest.mark.parametrize(("brisk", "is_slowed"), [(True, True), (False, False)])
def test_time_slows_just_before_a_ghost_would_catch_him(ui, brisk, is_slowed):
    stage = level(row(0, 20, 21), [(21, 0)], pacman_start=1, ghost_starts={"blinky": 2})
    game = ui.play(stage, rules={"brisk": brisk, "pacman": {"shield": 0}})
    ui.until(lambda: game.playing)
    frames, began = 0, game.tick
    while game.playing:
        ui.frame()
        frames += 1
    assert (frames - (game.tick - began) > 15) is is_slowed


@pytest.mark.parametrize("reduced_flashing", [False, True])
def test_power_pellets_pulse_but_never_vanish(reduced_flashing):
    show, sizes = Show([1], reduced_flashing=reduced_flashing), set()
    show.until(events.PlayStarted)
    for _ in range(40):
        show.run()
        tile = show.stage.viewport.camera.rect((1, 3)).move(show.stage.viewport.area.topleft)
        sizes.add(pygame.mask.from_threshold(show.picture().subsurface(tile), PELLET, (9, 9, 9, 255)).count())
    assert (min(sizes) > 0, len(sizes) > 1) == (True, not reduced_flashing)

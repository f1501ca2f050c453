"""What a player sees and hears of a level's features."""

import msgspec
import pygame
import pytest
from helpers import dedent, draw_level

from pacman_nodes import At, Game, Gate, Ghost, Goal, Rules
from pacman_nodes.features.gate import MOST_GATES
from pacman_nodes.features.goal import GoalDescription
from pacman_nodes.files import time_limit
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.modes import Phase
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, GOOD, TEXT, YELLOW
from pacman_nodes.ui.audio.speaker import Speaker
from pacman_nodes.ui.design.trials import TrialMode
from pacman_nodes.ui.features import draw_features, gate_sprites, pictures_of
from pacman_nodes.ui.features.gate import GatePicture
from pacman_nodes.ui.features.goal import goal_sentence
from pacman_nodes.ui.features.picture import Still, emblem
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.stage import messages
from pacman_nodes.ui.stage.stage import Stage

LANE = "+ - - - + - - - - - + - - - +"
GATE = [(At(4, 0), At(10, 0))]
CROSS = """
    . . . + . . .
    . . . | . . .
    . . . | . . .
    + - - = - - +
    | . . | . . .
    | . . | . . .
    + - - + . . .
"""
AMBER = emblem(0, False).color


def lane(**features):
    return draw_level(LANE, None, **{"pacman_start": At(0, 0), **features})


class Show:
    """A game on a stage, with the names of the sounds that it has made."""

    def __init__(self, level, **settings):
        self.game = Game(levels=[level], rules={"pacman": {"shield": 0}})
        self.observer = Observer(self.game)
        self.stage = Stage(self.observer.board, self.observer.snapshot)
        self.settings = Settings(**settings)
        self.speaker, self.sounds = Speaker(), []
        self.speaker._play = lambda name, channel: self.sounds.append(name)
        self.until(lambda: self.game.playing)

    @property
    def snapshot(self):
        return self.observer.snapshot

    @property
    def col(self):
        return self.game.pacman.position[0]

    def until(self, done, direction=None):
        for _ in range(3000):
            if done():
                return self
            happened = self.game.step(direction)
            self.observer.update(happened)
            self.stage.follow(self.observer.board, self.snapshot, happened)
            self.speaker.hear(self.snapshot, happened)
        raise AssertionError("it never happened")

    def wait(self, ticks):
        end = self.game.tick + ticks
        return self.until(lambda: self.game.tick >= end)

    def area(self):
        surface = pygame.Surface((560, 740), 0, 32)
        self.stage.draw(surface, self.settings)
        return surface.subsurface(self.stage.viewport.area)

    def color_at(self, col, row):
        area = self.area()
        return tuple(area.get_at([round(value) for value in self.stage.viewport.camera.pixel((col, row))]))[:3]

    def count(self, color):
        return pygame.mask.from_threshold(self.area(), color, (3, 3, 3)).count()

    def cards(self):
        return {card.label: card.value for card in self.stage.gauges()}


def test_he_stops_just_short_of_a_shut_door():
    show = Show(lane(gate=Gate(GATE, keys=[At(14, 0)]), goal=Goal(survive=60))).wait(120)
    assert show.col == 4
    assert show.color_at(4.9, 0.3) == show.color_at(9.1, 0.3) == AMBER


def test_a_key_opens_the_doors_and_is_heard():
    show = Show(lane(gate=Gate(GATE, keys=[At(2, 0)])))
    assert show.cards()["KEYS"] == "0/1"
    show.until(lambda: show.col > 11)
    assert show.color_at(4.9, 0.3) == BACKGROUND
    assert show.cards()["KEYS"] == "1/1"
    assert {"key", "gate_open"} <= set(show.sounds)


def test_a_door_parts_for_somebody_who_was_inside_as_it_shut():
    show = Show(lane(gate=Gate(GATE, open=True, switches=[At(5, 0)])))
    show.until(lambda: show.col > 8.7)
    assert not show.game.gates["gate"]
    assert (show.color_at(4.9, 0.3), show.color_at(9.1, 0.4) == AMBER) == (AMBER, False)
    show.until(lambda: show.col > 12)
    assert show.color_at(9.1, 0.4) == AMBER
    assert [show.sounds.count(name) for name in ("switch", "gate_shut")] == [1, 1]


def test_a_gate_that_lets_him_pass_is_not_barred():
    gate = Gate(GATE, keys=[At(14, 0)], stops=["sue"])
    show = Show(lane(gate=gate, sue=Ghost(start=At(14, 0))))
    assert (show.color_at(4.9, 0.32), show.color_at(4.9, 0.48)) == (BACKGROUND, AMBER)


@pytest.mark.parametrize(("reduced", "colors"), [(False, {AMBER, TEXT}), (True, {TEXT})])
def test_a_timed_gate_warns_before_it_changes(reduced, colors):
    show = Show(lane(gate=Gate(GATE, cycle=(6, 6))), reduced_flashing=reduced).wait(200)
    assert show.color_at(9.1, 0.86) == AMBER
    assert "gate_warning" not in show.sounds
    show.wait(80)
    assert {show.wait(7).color_at(9.1, 0.86) for _ in range(6)} == colors
    assert "gate_warning" in show.sounds


@pytest.mark.parametrize("color_blind", [False, True])
def test_every_gate_has_a_shape_of_its_own(color_blind):
    keys = [gate_sprites.key(20, (emblem(number, color_blind)._replace(color=TEXT),)) for number in range(MOST_GATES)]
    assert len({pygame.image.tobytes(key, "RGBA") for key in keys}) == MOST_GATES


def test_a_key_bears_the_colour_of_each_gate_that_it_serves():
    first = Gate(GATE, keys=[At(2, 0)])
    second = Gate([(At(10, 0), At(14, 0))], keys=[At(2, 0), At(3, 0)])
    art = GatePicture(Show(lane(first=first, second=second)).observer.board)

    def colors_of(key):
        picture = art.key_picture(key, 40, False)
        found = (pygame.mask.from_threshold(picture, art.emblem_of(gate, False).color, (3, 3, 3)) for gate in (0, 1))
        return [mask.count() > 50 for mask in found]

    assert (colors_of((2, 0)), colors_of((3, 0))) == ([True, True], [False, True])


def test_a_gate_on_a_portal_has_a_door_at_each_mouth():
    ends = (At(0, 0), At(14, 0))
    board = Show(lane(portals=[ends], gate=Gate([ends], keys=[At(2, 0)]))).observer.board
    for open_gates, color in ((0, AMBER), (1, BACKGROUND)):
        surface, camera = pygame.Surface((600, 150), 0, 32), Camera(30, 60, 60)
        surface.fill(BACKGROUND)
        draw_features(surface, pictures_of(board), camera, Still(open_gates=open_gates))
        doors = [surface.get_at([round(value) for value in camera.pixel((col, 0.2))])[:3] for col in (-0.45, 14.45)]
        assert doors == [color, color]


def test_a_description_holds_no_code():
    level = lane(gate=Gate(GATE, open_when=lambda game: True), sue=Ghost(start=At(14, 0), aim=lambda *_: (0, 0)))
    show = Show(level).wait(5)
    assert msgspec.to_builtins(show.observer.board)["gates"][0]["kind"] == "open_when"
    assert msgspec.to_builtins(show.snapshot)["open_gates"] == 1


def test_he_is_dimmed_under_a_bridge_but_not_on_it():
    over = Show(draw_level(CROSS, None, pacman_start=At(0, 3), pacman_direction="right"))
    over.until(lambda: over.col >= 3)
    assert over.color_at(2.6, 3) == YELLOW
    under = Show(draw_level(CROSS, None, pacman_start=At(3, 0)))
    under.until(lambda: under.game.pacman.position[1] >= 3)
    red, _, blue = under.color_at(3, 2.65)
    assert blue + 20 < red < 160


def test_a_sleeper_is_seen_and_heard_to_wake():
    show = Show(lane(sue=Ghost(start=At(10, 0), wakes_within=4)))
    states = []
    show.until(lambda: states.append(show.snapshot.ghosts[0].sleep) or states[-1] == "awake")
    assert list(dict.fromkeys(states)) == ["asleep", "waking", "awake"]
    assert show.sounds.count("wake") == 1


def test_the_dark_hides_all_but_a_ghosts_eyes():
    sue = Ghost(start=At(14, 0), color=(0, 255, 0), speed=1)
    lit, dark = Show(lane(sue=sue)), Show(lane(sue=sue, rules=Rules(pacman={"sight": 4})))
    assert lit.count((0, 255, 0)) > 100
    assert dark.count((0, 255, 0)) == 0
    assert dark.count(TEXT) > 100
    pellets = [sum(dark.color_at(col, 0)) for col in (2, 4, 6)]
    assert pellets[0] > pellets[1] > pellets[2] == sum(BACKGROUND)


def test_a_dark_maze_that_scrolls_has_no_map():
    maze = "+ " + "- " * 120 + "+"
    shows = [Show(draw_level(maze, None, pacman_start=1, rules=Rules(pacman={"sight": sight}))) for sight in (None, 3)]
    assert [show.count(FAINT) > 0 for show in shows] == [True, False]


def test_every_ghost_of_a_crowd_shows_in_the_home():
    maze = "\n".join(["+ - - - - - - - +", *["| . . . . . . . |"] * 5, "+ - - - - - - - +"])
    colors = [(250, 15 * number, 100) for number in range(15)]
    ghosts = {f"ghost{number}": Ghost(color=color) for number, color in enumerate(colors)}
    level = draw_level(maze, None, pacman_start=At(0, 6), home_entrance=At(4, 0), ghosts=(), **ghosts)
    show = Show(level)
    seen = [show.count(color) for color in colors]
    assert min(seen) > max(seen) / 2 > 0


def test_a_black_ghost_has_a_light_outline():
    show = Show(lane(sue=Ghost(start=At(10, 0), color=(0, 0, 0))))
    assert sum(show.color_at(9.35, 0.1)) > 250


def test_the_introduction_hides_neither_pacman_nor_the_exit():
    column = "\n".join(["+", *"|" * 14, "+"])
    show = Show(draw_level(column, None, pacman_start=At(0, 0), goal=Goal(exit=At(0, 15))))
    plain = [show.color_at(0, row) for row in range(16)]
    show.stage.introducing = True
    hidden = [row for row in range(16) if show.color_at(0, row) != plain[row]]
    assert hidden
    assert 1 < min(hidden) <= max(hidden) < 15


def test_the_band_counts_the_pellets_that_a_gate_before_the_exit_waits_for():
    door = Gate([(At(10, 0), At(14, 0))], pellets_left=9)
    show = Show(lane(door=door, goal=Goal(exit=At(14, 0))))
    eaten, total = len(show.snapshot.pellets) - show.game.pellets_left, len(show.snapshot.pellets)
    assert show.cards()["PELLETS FOR GATE"] == f"{eaten}/{total - 9}"
    show.until(lambda: show.game.gates["door"])
    assert show.cards() == {"GET TO THE": "EXIT"}


def test_the_exit_turns_green_when_the_rest_is_done():
    show = Show(lane(goal=Goal(score=50, exit=At(14, 0))))
    assert (show.cards(), show.count(GOOD)) == ({"POINTS": f"{show.game.score}/50", "EXIT": "LOCKED"}, 0)
    show.until(lambda: show.col > 8)
    assert show.cards() == {"POINTS": "50/50", "GET TO THE": "EXIT"}
    assert show.count(GOOD) > 50
    assert show.sounds.count("exit") == 1


def test_time_runs_out_on_a_level_without_pellets(monkeypatch):
    plates = []
    monkeypatch.setattr(messages, "draw_plate", lambda surface, text, *_: plates.append(text))
    show = Show(draw_level(LANE, ". " * 14 + ".", pacman_start=At(4, 0), goal=Goal(exit=At(14, 0), within=12)))
    assert show.wait(60).cards()["TIME LEFT"] == "0:11"
    show.until(lambda: show.snapshot.phase is Phase.DYING).area()
    assert plates == ["TIME UP"]
    assert (show.sounds.count("countdown"), show.sounds.count("time_up")) == (10, 1)


@pytest.mark.parametrize(
    ("goal", "sentence"),
    [
        (GoalDescription(within=90), "Eat every pellet. You have 1:30."),
        (GoalDescription(pellets=False, exit=(1, 1)), "Reach the exit."),
        (GoalDescription(pellets=False, ghosts=1, survive=20), "Eat 1 ghost and survive for 20 seconds."),
        (
            GoalDescription(score=9, ghosts=2, exit=(1, 1)),
            "Eat every pellet, score 9 points and eat 2 ghosts, then reach the exit.",
        ),
    ],
)
def test_the_goal_is_put_into_words(goal, sentence):
    assert goal_sentence(goal) == sentence


def write_level(folder, *lines):
    (folder / "lane_maze.txt").write_text(LANE)
    head = """
        from pacman_nodes import *
        def forever(*arguments):
            while True: pass
        class LaneNodes(LevelNodes):
    """
    body = [*lines, 'maze_file = "lane_maze.txt"', "pacman_start = At(0, 0)"]
    (folder / "lane.py").write_text(dedent(head) + "".join(f"    {line}\n" for line in body))
    return folder / "lane.py"


LONG_INTRODUCTION = '"""' + "Read this with care. " * 6 + '"""'


def test_the_game_waits_for_the_introduction_once(ui, tmp_path):
    game = ui.play(write_level(tmp_path, LONG_INTRODUCTION, "goal = Goal(within=1.5)"))
    ui.wait(4)
    assert (game.tick, ui.scene.stage.introducing) == (0, True)
    ui.until(lambda: not ui.scene.stage.introducing, rate=10)
    assert game.tick
    assert not game.playing
    ui.until(lambda: game.lives == 1 or ui.scene.stage.introducing, rate=10)
    ui.scene.restart()
    assert not ui.scene.stage.introducing


def test_a_key_skips_the_introduction(ui, tmp_path):
    game = ui.play(write_level(tmp_path, LONG_INTRODUCTION))
    ui.tap("right")
    ui.wait(0.5)
    assert (game.tick > 20, ui.scene.stage.introducing) == (True, False)


@pytest.mark.parametrize("trial", [False, True])
@pytest.mark.parametrize(
    ("feature", "place", "cause"),
    [
        ("Gate([(1, 2)], open_when=lambda game: 1 / 0)", "lane.py:5:", "ZeroDivisionError"),
        ("Gate([(1, 2)], open_when=lambda game: input())", "lane.py:5:", "remove this input()"),
        ("Gate([(1, 2)], open_when=forever)", "lane.py:3:", "never end"),
        ("Ghost(start=4, wakes_within=50, aim=lambda game, ghost: 'there')", "lane.py:5:", "return a position"),
    ],
)
def test_the_window_survives_a_levels_function(ui, tmp_path, capsys, monkeypatch, trial, feature, place, cause):
    path = write_level(tmp_path, f"thing = {feature}")
    if trial:
        ui.app.push(PlayScene(TrialMode(ui.app, Match.of([path]))))
    else:
        ui.play(path)
    monkeypatch.setattr(time_limit, "LEVEL_SECONDS", 0.2)
    ui.until(lambda: ui.showing == "BrokenLevel", rate=10)
    for told in (ui.scene.text, capsys.readouterr().err):
        assert place in told
        assert cause in told
    ui.tap("escape")
    assert ui.showing == "Title"

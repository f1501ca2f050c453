"""Things, effects and `When`s, on levels that are one file."""

import json
import pickle
import random
import textwrap
import zipfile
from pathlib import Path

import pytest
from arena import DOWN, FLEE, LEFT, RIGHT, only, play, run, snapshot, wait_for
from helpers import run_until
from PIL import Image

from pacman_nodes import Direction, Game, LevelError, events, load_level
from pacman_nodes.cli import main
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.gym import PLANES, PacmanNodesEnv
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.description import describe
from pacman_nodes.replays.file import read_replay
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.ui.campaign.campaign import Campaign
from pacman_nodes.ui.campaign.map import MapScene
from pacman_nodes.workshop.packs.pack import Pack

HEAD = """\
from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Maze, OneWay, Rules, Theme, Thing, When, do, events


class Mine(LevelNodes):
    pacman_start = "S"
"""
ROW = "S - a - - - b - - - - - Z"
MARSH = """
    S - m m - + - - - g
    | . . . . | . . . |
    + - - f - + - d - k
    | . . . . . . . . |
    P - - - - g - - - X
"""
MARSH_LINES = """
    mud = Thing("m", looks="mud", on_touch=do.Speed(50, seconds=0.5))
    frost = Thing("f", looks="snowflake", speed=40, touched_by="all", on_touch=do.Speed(0, seconds=1, who="ghosts"))
    gem = Thing("g", looks="gem", on_touch=[do.Score(500), do.Hide()])
    keeper = Ghost(start="k", looks="mole", hidden=True)
    door = Gate("d", open=True)
    alarm = When(events.ThingTouched, thing="gem", nth=1, after=0.5, then=[do.Show("keeper"), do.Shut("door")])
    goal = Goal(collect="gem", exit="X")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(lines, maze=ROW):
    """The features begin on line 6. Letters that they do not name are named for them."""
    drawing = textwrap.indent(textwrap.dedent(maze).strip(), " " * 8)
    body = textwrap.indent(textwrap.dedent(lines).strip(), "    ")
    Path("mine.py").write_text(f'{HEAD}{body}\n    _spare = "a", "b", "Z"\n    maze = Maze("""\n{drawing}\n    """)\n')
    return "mine.py"


def game_of(lines, maze=ROW):
    return play(load_level(write(lines, maze)))


def verdict(capsys, lines, maze=ROW):
    main(["check", write(lines, maze), "--json"])
    (report,) = json.loads(capsys.readouterr().out)
    return report["finishable"]


def test_a_letter_is_a_node_unless_it_lies_on_a_straight_path():
    game = game_of(MARSH_LINES, MARSH)
    nodes = {node.position for node in game.pacman.node_dict.values()}
    assert nodes == {(0, 0), (5, 0), (9, 0), (0, 2), (5, 2), (9, 2), (0, 4), (9, 4)}
    assert game.power_pellets == {(0, 4)}
    assert game.pellets.isdisjoint({(0, 0), (2, 0), (7, 2), (9, 2)})


def test_nodes_numbers_a_maze_as_it_does_a_file(capsys):
    Path("maze.txt").write_text(textwrap.dedent(MARSH).lstrip("\n"))
    dumps = [(main(["nodes", name]), capsys.readouterr().out) for name in (write(MARSH_LINES, MARSH), "maze.txt")]
    assert dumps[0][0] == dumps[1][0] == 0
    assert dumps[0][1].splitlines()[:5] == dumps[1][1].splitlines()[:5]


def test_a_touch_happens_once_each_time_that_he_comes_onto_it():
    game = game_of('bell = Thing("a", looks="bell", on_touch=do.Score(1000))')
    happened = run(game, 30, RIGHT) + run(game, 40, LEFT)
    assert only(events.ThingTouched, happened) == [events.ThingTouched("bell", (2, 0), "pacman")] * 2
    assert game.score // 1000 == 2


def test_speeds_multiply_and_the_same_one_only_restarts():
    game = game_of("""
        mud = Thing(["a", At(3, 0)], looks="mud", on_touch=do.Speed(50, seconds=5))
        web = Thing("b", looks="web", on_touch=do.Speed(40, seconds=5))
    """)
    usual, speeds = game.pacman.speed, []
    for _ in range(3):
        wait_for(game, events.ThingTouched, RIGHT)
        speeds.append(round(game.pacman.speed / usual, 2))
    assert speeds == [0.5, 0.5, 0.2]


def test_a_death_ends_what_is_timed_and_keeps_the_rest():
    game = game_of("""
        gem = Thing("a", looks="gem", on_touch=[do.Hide(), do.Set("had", 1), do.Speed(90, seconds=60), do.Open("door")])
        door = Gate([("S", "Z")], open=True)
        later = When(events.ThingTouched, thing="gem", after=2, then=do.Score(9000))
        spikes = Thing("b", looks="spikes", on_touch=[do.Kill(), do.Hide()])
    """)
    usual = game.pacman.speed
    assert wait_for(game, events.PacmanDied, RIGHT).cause == "spikes"
    run(game, 300, LEFT)
    game.step(RIGHT)
    assert (game.memory, game.things["gem"][0].hidden, game.pacman.speed) == ({"had": 1}, True, usual)
    assert game.score < 9000
    with pytest.raises(TypeError):
        game.memory["had"] = 2


def test_a_shield_keeps_off_a_kill():
    game = game_of("""
        shield = Thing("a", looks="shield", on_touch=do.Shield(3))
        spikes = Thing("b", looks="spikes", on_touch=do.Kill())
    """)
    assert only(events.PacmanDied, run(game, 70, RIGHT)) == []


def test_to_arrive_by_teleport_is_no_touch():
    game = game_of("""
        there = Thing("a", looks="swirl", on_touch=do.Teleport("b"))
        back = Thing("b", looks="swirl", on_touch=do.Teleport("a"))
        goal = Goal(exit="Z")
    """)
    happened = run(game, 70, RIGHT)
    assert [touch.thing for touch in only(events.ThingTouched, happened)] == ["there"]
    assert only(events.LevelCleared, happened)


def test_a_ghost_who_is_killed_flees_and_counts_as_eaten():
    game = game_of("""
        sue = Ghost(start="Z")
        trap = Thing("b", looks="web", touched_by="ghosts", on_touch=do.Kill())
    """)
    assert wait_for(game, events.GhostEaten, LEFT).ghost == "sue"
    assert game.ghosts["sue"].mode is FLEE


def test_a_hidden_ghost_is_out_of_play():
    game = game_of('sue = Ghost(start="b", hidden=True)', "S - - - b - - Z\n. . . . | . . .\n. . . . a . . .")
    assert only(events.PacmanDied, run(game, 100, RIGHT)) == []
    assert (game.ghosts["sue"].hidden, game.ghosts["sue"].position) == (True, (4, 0))


def test_a_thing_walks_its_patrol():
    maze = "S - - a - - b\n. . . | . . |\n. . . Z - - +"
    game, seen = game_of('cog = Thing("a", looks="cog", speed=100, patrol=["a", "b"])', maze), set()
    for _ in range(200):
        game.step(LEFT)
        seen.add(tuple(map(round, game.things["cog"][0].position)))
    assert seen == {(3, 0), (4, 0), (5, 0), (6, 0)}


def test_refill_puts_the_pellets_back():
    game = game_of('more = Thing("b", looks="star", on_touch=do.Refill())')
    before = game.pellets
    wait_for(game, events.ThingTouched, RIGHT)
    assert (game.pellets, game.score) == (before, 40)


def test_only_the_boss_counts():
    game = game_of("""
        sue = Ghost(start="b")
        king = Ghost(start="Z", speed=30)
        trap = Thing("a", looks="web", touched_by="ghosts", on_touch=do.Kill())
        goal = Goal(ghosts=1, boss="king")
    """)
    happened = run_until(game, lambda game: not game.playing, LEFT)
    eaten = [event.ghost for event in only(events.GhostEaten, happened)]
    assert (eaten[0], eaten[-1], happened[-1]) == ("sue", "king", events.LevelCleared(1))


def test_a_gate_that_is_a_wall_is_painted_as_one(ui):
    def picture(lines, maze):
        ui.play(load_level(write(lines + "\ngoal = Goal(score=999)", maze)))
        ui.wait(0.5)
        return ui.scene.stage.viewport.maze.scenery.walls

    ring = "S - - + - - +\n| . . {0} . . |\n| . . {1} . . |\n+ - - + - - +"
    assert picture('hedge = Gate("a", wall=True)', ring.format("a", "|")) == picture("", ring.format(".", "."))


def test_a_quota_of_pellets():
    game = game_of("goal = Goal(pellets=3)")
    before = game.pellets_left
    wait_for(game, events.LevelCleared, RIGHT)
    assert before - game.pellets_left == 3


def test_a_one_way_path_binds_pacman():
    game = game_of('slide = OneWay([("S", "Z")])\ngoal = Goal(score=9999)', "S - - Z\n| . . |\n+ - - +")
    run(game, 40, RIGHT)
    assert list(game.pacman.node_dict[2].exits) == [DOWN]


@pytest.mark.parametrize("seed", range(8))
def test_copies_pickles_and_reruns_agree(seed):
    level, rng = load_level(write(MARSH_LINES, MARSH)), random.Random(seed)
    keys = [way for way in rng.choices(list(Direction), k=60) for _ in range(12)]
    game, rerun, split = play(level, seed=seed), play(level, seed=seed), rng.randrange(300)
    for twin in (game, rerun):
        for key in keys[:split]:
            twin.step(key)

    def ending(twin):
        return [twin.step(key) for key in keys[split:]], snapshot(twin), repr(twin.things)

    endings = [ending(twin) for twin in (game.copy(), pickle.loads(pickle.dumps(game)), rerun, game)]
    assert endings[1:] == endings[:-1]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ('spikes = Thing("b", looks="spikes", on_touch=do.Kill())', False),
        ('spikes = Thing("b", looks="spikes", on_touch=do.Kill())\nz = When(after=2, then=do.Hide("spikes"))', True),
        (
            'x = Thing("b", looks="spikes", on_touch=do.Kill())\ns = Thing("a", looks="star", on_touch=do.Shield(2))',
            True,
        ),
        ('back = Thing("b", looks="swirl", on_touch=do.Teleport("a"))', False),
        (
            'x = Thing("b", looks="flame", on_touch=do.Kill())\ny = Thing("a", looks="pad", on_touch=do.Teleport("b"))',
            True,
        ),
        ('door = Gate([("S", "Z")])', False),
        ('door = Gate([("S", "Z")])\nsoon = When(after=1, then=do.Open("door"))', True),
        ('x = Thing("b", looks="flame", on_touch=do.Kill())\nwin = Thing("a", looks="flag", on_touch=do.Win())', True),
        ('x = Thing("b", looks="flame", on_touch=lambda game, thing, actor: do.Kill())', None),
    ],
)
def test_check_follows_effects(capsys, lines, expected):
    assert verdict(capsys, lines + '\ngoal = Goal(exit="Z")\nrules = Rules(pacman={"shield": 0})') is expected


def test_check_takes_the_only_order_that_works(capsys):
    maze = "a - - S - b - + - d - Z"
    lines = """
        door = Gate("d")
        opener = Thing("a", looks="pad", on_touch=do.Open("door"))
        goal = Goal(exit="Z")
    """
    assert verdict(capsys, lines, maze) is True
    assert verdict(capsys, lines + '    slam = Thing("b", looks="pad", on_touch=do.Shut("door"))', maze) is False


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ('gem = Thing("a", looks="gme")', "mine.py:6:22: gem: looks must be one of gem, coin"),
        (
            'gem = Thing("a", looks="gem", on_touch=[do.Hide(), do.Show("gme")])',
            "6:56: gem: Show: 'gme' is no thing or ghost (did you mean gem?)",
        ),
        (
            'gem = Thing("a", looks="gem", on_touch=do.Speed(50, second=1))',
            "Speed has no argument second (did you mean seconds?)",
        ),
        ('gem = Thing("a", looks="gem", on_touch=do.Hide)', "an effect needs brackets"),
        ('gem = Thing("q", looks="gem")', "mine.py:6:17: gem: "),
        ('x = When(events.GhostEaten, gost="sue", then=do.Win())', "has no argument gost (did you mean ghost?)"),
        ("x = When(then=do.Win())", "give it an event"),
        ('x = When(after=1, then=do.Set("list", []))', "a value that cannot change"),
        ('theme = Theme("gardn")', "did you mean garden?"),
        ('goal = Goal(collect="gem")', "mine.py:6:"),
        ("\n".join(f'x{n} = Thing("a", looks="gem")' for n in range(101)), "x100: a level may have 100 kinds"),
        (
            "\n".join(f"x{n} = When(after=1, then=do.Win())" for n in range(201)),
            "mine.py:206:5: x200: a level may have 200",
        ),
        ('gem = Thing("a", looks="gone.png")', "gone.png is not there"),
        ('gem = Thing("a", looks="cut.png")', "mine.py:6:22: gem: cut.png is damaged"),
        ('gem = Thing("a", looks="huge.png")', "512"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named_at_its_place(capsys, lines, expected):
    Image.new("RGB", (600, 20)).save("huge.png")
    Image.effect_noise((32, 32), 50).save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:200])
    assert main(["check", write(lines)]) == 1
    assert expected in capsys.readouterr().err


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ('x = Thing("a", looks="gem", on_touch=lambda game, thing, actor: 1 / 0)', r"mine.py:6:.*ZeroDivisionError"),
        ('x = Thing("a", looks="gem", on_touch=lambda game, thing, actor: 5)', r"mine.py:6:.*expected an effect"),
        ('x = When(after=0.1, then=lambda game, event: do.Open("gone"))', r"mine.py:6:.*'gone' is no gate"),
        (
            'g = Gate([("S", "Z")], open=True)\ngo = When(after=0.1, then=do.Shut("g"))\n'
            'loop = When(events.GateChanged, then=[do.Open("g"), do.Shut("g")])',
            r"mine.py:8:5: loop: its effects set it off again",
        ),
    ],
)
def test_what_goes_wrong_in_play_is_told_and_the_window_survives(ui, lines, expected):
    with pytest.raises(LevelError, match=expected):
        run(game_of(lines), 60, RIGHT)
    ui.play(load_level("mine.py"))
    scene = ui.scene
    ui.key("right")
    ui.until(lambda: ui.scene is not scene)
    ui.frame()


def test_a_png_travels_in_packs_and_replays(ui, capsys):
    Image.new("RGB", (8, 8), (1, 250, 2)).save("toad.png")
    write('toad = Thing("b", looks="toad.png", on_touch=do.Hide())\nlate = When(events.PelletEaten, then=do.Score(1))')
    assert main(["check", "mine.py", "--solution", "proof.replay"]) == 0
    assert main(["pack", "mine.py", "-o", "mine.zip", "--author", "The Toads"]) == 0
    picture = Path("toad.png").read_bytes()
    Path("toad.png").unlink()
    Path("mine.py").unlink()
    assert main(["check", "mine.zip"]) == 0
    assert Pack(Path("mine.zip")).manifest.author == "The Toads"
    assert read_replay(Path("proof.replay")).at(0)[0].pictures == (("toad.png", picture),)
    zipfile.ZipFile("mine.zip").extractall("out")
    ui.play(load_level(next(Path("out").rglob("mine.py"))))
    ui.wait(1)
    assert ui.where((1, 250, 2))


def test_only_what_affects_play_counts_for_the_leaderboard():
    def key(lines):
        return levels_key(LevelSequence([write(lines)]).boards)

    gem = 'gem = Thing("a", looks="gem", on_touch=do.Score(5))'
    assert key(gem) == key(gem.replace('"gem"', '"coin"') + '\ntheme = Theme("keep")')
    assert len({key(""), key(gem), key(gem.replace("5", "6")), key(gem + "\nx = When(after=1, then=do.Win())")}) == 4


def test_gymnasium_has_a_plane_for_each_thing_after_the_usual_ones():
    plain, _ = PacmanNodesEnv(write("")).reset(seed=0)
    env = PacmanNodesEnv(write('gem = Thing("a", looks="gem", on_touch=do.Hide())'))
    first, _ = env.reset(seed=0)
    assert (len(plain), len(first), first[-1].nonzero()[1].tolist()) == (len(PLANES), len(PLANES) + 1, [2])
    assert not [env.step(4)[0] for _ in range(8)][-1][-1].any()


def test_the_good_bot_goes_round_what_kills_and_takes_what_helps():

    maze = "S - - a - - Z\n| . . . . . |\n+ - - b - - +"
    lines = 'x = Thing("a", looks="flame", on_touch=do.Kill())\ngem = Thing("b", looks="gem", on_touch=do.Hide())'
    game, bot = Game(levels=[write(lines + '\ngoal = Goal(collect="gem", pellets=True)', maze)]), GoodBot(0)
    happened = [event for _ in range(900) for event in game.step(bot(game)) if game.level_number == 1]
    assert (only(events.PacmanDied, happened), only(events.LevelCleared, happened)) == ([], [events.LevelCleared(1)])


def test_a_packs_worlds_are_rows_on_the_map_with_their_themes(ui):
    manifest = """
        author: The Toads
        worlds:
          - {title: Pond, theme: garden, levels: [b.py, a.py]}
          - {title: Cellar, theme: keep, levels: [c.py]}
    """
    with zipfile.ZipFile("toads.zip", "w") as pack:
        pack.writestr("pack.yaml", textwrap.dedent(manifest))
        for name in "abc":
            pack.write(write('gem = Thing("a", looks="gem", on_touch=do.Hide())'), f"{name}.py")
    campaign = Campaign(ui.app, Pack(Path("toads.zip")))
    ui.app.push(MapScene(ui.app, campaign))
    ui.frame()
    assert (campaign.rows, campaign.pack.levels, campaign.pack.code) == ([[0, 1], [2]], ["b.py", "a.py", "c.py"], {})
    assert [(level.world, level.theme.name) for level in campaign.levels[1:]] == [
        ("Pond", "Garden"),
        ("Cellar", "Keep"),
    ]
    assert describe(board_of(campaign.load(2))).theme == "keep"

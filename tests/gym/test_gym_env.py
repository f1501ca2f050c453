import copy
import pickle
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import dedent, draw_level

from pacman_nodes import At, Direction, Game, Gate, Goal, LevelError, Mode, load_level
from pacman_nodes.gym import ACTIONS, PLANES, PacmanNodesEnv
from pacman_nodes.workshop.generator import generate

UP, LEFT, DOWN, RIGHT = range(1, 5)
MAZE = """
    1 - - 2 - - 3
    | . . | . . |
    | . . | . . |
    4 - - 5 - - 6
    """
FEATURES = """
    from pacman_nodes import At, Gate, Ghost, LevelNodes

    class Vault(LevelNodes):
        maze_file = "maze.txt"
        pacman_start = 4
        ghosts = ()
        portals = ((4, 6),)
        door = Gate([(2, 3)], keys=[At(0, 1)])
        rich = Gate([(2, 5)], open_when=lambda game: game.score > 30)
        sue = Ghost(start=3, steer=lambda game, ghost: ghost.ways[game.tick % len(ghost.ways)])
        dozy = Ghost(start=2, wakes_within=1)
    """


def make(**options):
    return gymnasium.make("PacmanNodes-v0", **options)


def small(**attributes):
    return draw_level(MAZE, None, **{"pacman_start": 4, "ghosts": (), **attributes})


def tiles(observation, plane):
    return {(int(col), int(row)) for row, col in np.argwhere(observation[PLANES.index(plane)])}


def trace(env, steps=60, seed=1):
    """What some random steps give, in a form that can be compared."""
    results = []
    for action in random.Random(seed).choices(range(5), k=steps):
        observation, reward, terminated, truncated, info = env.step(action)
        results.append((observation.tobytes(), reward, terminated, truncated, info["legal_actions"]))
        if terminated or truncated:
            env.reset()
    return results


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "maze.txt").write_text(dedent(MAZE))
    (tmp_path / "vault.py").write_text(dedent(FEATURES))
    return str(tmp_path / "vault.py")


@pytest.fixture(params=["plain", "generated", "features", "rgb"])
def options(request, vault):
    return {
        "plain": {"difficulty": "easy"},
        "generated": {"level": "generated"},
        "features": {"level": vault},
        "rgb": {"level": vault, "observation": "rgb", "render_mode": "rgb_array"},
    }[request.param]


def test_it_passes_gymnasiums_checks_without_a_warning(options, monkeypatch):
    monkeypatch.setattr("pacman_nodes.ui.viewers.TICKS_PER_SECOND", 0)  # no waiting between frames
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(rules={"pauses": {"first_ready": 0.05}}, **options).unwrapped)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_copy_goes_on_identically_and_independently(options, clone):
    env = clone(make(**options))
    env.reset(seed=3)
    trace(env, 20)
    twin = clone(env)
    assert trace(twin, 150) == trace(env, 150)
    assert np.array_equal(twin.reset()[0], env.reset()[0])


def test_a_pickle_with_lambdas_goes_on_in_another_process(vault):
    env = make(level=vault)
    env.reset(seed=0)
    script = "import pickle, sys; env = pickle.load(sys.stdin.buffer); print([env.step(4)[1] for _ in range(30)])"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(env))
    assert printed.decode().strip() == str([env.step(RIGHT)[1] for _ in range(30)])


@pytest.mark.parametrize("level", ["generated", "features"])
def test_vectors_give_the_same_in_one_process_and_in_spawned_ones(level, vault):
    results = []
    for mode, arguments in (("sync", {}), ("async", {"context": "spawn"})):
        chosen = vault if level == "features" else level
        envs = gymnasium.make_vec("PacmanNodes-v0", 2, mode, arguments, level=chosen, rules={"lives": 1})
        envs.reset(seed=0)
        envs.action_space.seed(0)
        steps = [envs.step(envs.action_space.sample()) for _ in range(400)]
        envs.close()
        assert any(terminated.any() for _, _, terminated, _, _ in steps)
        results.append([(step[0].tobytes(), step[1].tolist(), step[4]["action_mask"].tolist()) for step in steps])
    assert results[0] == results[1]


def test_a_seed_is_the_games_and_the_generators_and_later_resets_follow_from_it():
    env = make(level="generated")
    for seed in range(4):
        observation, info = env.reset(seed=seed)
        assert observation in env.observation_space
        assert (tiles(observation, "pellet"), info["seed"]) == (generate(seed).pellets, seed)
    runs = [[env.reset(seed=0)[0].tobytes(), env.reset()[0].tobytes(), env.reset()[0].tobytes()] for _ in range(2)]
    assert runs[0] == runs[1]
    assert len(set(runs[0])) == 3


def test_a_step_is_frameskip_ticks_of_the_game():
    env, game = make(difficulty="easy", frameskip=3), Game(levels=[1], difficulty="easy", seed=5)
    env.reset(seed=5)
    while not game.playing:
        game.step()
    rewards = [env.step(LEFT)[1] for _ in range(40)]
    for _ in range(120):
        game.step(Direction.LEFT)
    assert sum(rewards) == game.score > 0
    assert env.unwrapped.game.ghosts["blinky"].position == game.ghosts["blinky"].position


def test_the_planes_agree_with_the_game_through_a_whole_episode():
    from pacman_nodes.game.bots.builtin import GoodBot

    env, bot, seen = make(difficulty="easy", frameskip=1), GoodBot(0), set()
    env.reset(seed=0)
    game, terminated = env.unwrapped.game, False
    kinds = {Mode.FREIGHT: "blue_ghost", Mode.FLEE: "eaten_ghost"}
    while not terminated:
        observation, _, terminated, _, info = env.step(ACTIONS.index(bot(game)))
        if game.tick % 15:
            continue
        seen |= {plane for plane, cells in zip(PLANES, observation, strict=True) if cells.any()}
        assert tiles(observation, "pellet") == game.pellets
        assert tiles(observation, "power_pellet") == game.power_pellets
        assert len(tiles(observation, "fruit")) == bool(game.fruit)
        assert not tiles(observation, "pacman") & tiles(observation, "wall")
        actors = [(game.pacman, "pacman"), *((ghost, kinds.get(ghost.mode, "ghost")) for ghost in game.ghosts.values())]
        for actor, plane in actors:
            if not actor.in_portal:
                assert actor.tile in tiles(observation, plane) & tiles(observation, f"facing_{actor.direction.word}")
    assert info["cleared"]
    assert seen >= {"blue_ghost", "eaten_ghost", "fruit", "portal"}


def test_gates_keys_switches_and_the_exit_have_planes():
    level = small(
        door=Gate([(2, 3)], keys=[At(0, 1)]),
        flap=Gate([(2, 5)], switches=[At(0, 2)], open=True),
        goal=Goal(exit=3),
    )
    env = make(level=level)
    before, _ = env.reset(seed=0)
    after = [env.step(UP)[0] for _ in range(8)][-1]
    door, flap, planes = {(4, 0), (5, 0)}, {(3, 1), (3, 2)}, ("shut_gate", "open_gate", "key", "switch", "exit")
    assert [tiles(before, plane) for plane in planes] == [door, flap, {(0, 1)}, {(0, 2)}, {(6, 0)}]
    assert [tiles(after, plane) for plane in planes] == [flap, door, set(), {(0, 2)}, {(6, 0)}]
    assert np.array_equal(env.reset(seed=0)[0], before)


def test_a_sleeper_has_his_own_plane_and_whoever_is_in_a_portal_shows_at_a_mouth(vault):
    env = make(level=vault)
    assert tiles(env.reset(seed=0)[0], "sleeping_ghost") == {(3, 0)}
    places = []
    for _ in range(8):
        places += tiles(env.step(LEFT)[0], "pacman")
        assert env.unwrapped.game.pacman.in_portal
    assert (places[0], places[-1]) == ((0, 3), (6, 3))


def test_legal_actions_are_the_ways_ahead_and_the_way_back():
    env = make(level=small(door=Gate([(2, 5)], keys=[1])))
    env.reset(seed=0)
    info = env.step(RIGHT)[4]
    assert info["legal_actions"] == (0, LEFT, RIGHT)  # the way up from the next node is shut
    assert info["action_mask"].tolist() == [1, 0, 1, 0, 1]
    assert [env.step(RIGHT)[4] for _ in range(20)][-1]["legal_actions"] == (0, UP, LEFT)


def test_an_episode_goes_through_deaths_and_stays_ended_after_the_last():
    env, lives, terminated = make(), [], False
    env.reset(seed=0)
    while not terminated:
        _, _, terminated, truncated, info = env.step(0)
        lives.append(info["lives"])
        assert env.unwrapped.game.playing != terminated
    assert (sorted(set(lives)), truncated, info["cleared"]) == ([0, 1, 2, 3], False, False)
    assert env.step(LEFT)[1:4] == (0, True, False)


def test_an_episode_in_which_nothing_happens_is_truncated_after_five_minutes():
    env = make(level=small(), frameskip=60)
    env.reset(seed=0)
    assert [env.step(0)[2:4] for _ in range(300)] == [(False, False)] * 299 + [(False, True)]


def test_pictures_show_the_game_move():
    env = make(observation="rgb", render_mode="rgb_array")
    first, _ = env.reset(seed=0)
    assert (first.shape, env.render().shape) == ((320, 256, 3), (640, 512, 3))
    assert 0 < (env.step(LEFT)[0] != first).any(axis=2).mean() < 0.05


def test_the_window_shows_every_tick_until_it_is_closed(monkeypatch):
    import pygame

    frames = []
    monkeypatch.setattr("pacman_nodes.ui.window.Window.flip", lambda window: frames.append(window))
    env = make(render_mode="human", rules={"pauses": {"first_ready": 0.05}})
    env.reset(seed=0)
    env.step(LEFT)
    assert len(frames) == env.unwrapped.game.tick == 7
    pygame.event.post(pygame.Event(pygame.QUIT))
    env.step(LEFT)
    assert (len(frames), env.unwrapped.game.tick) == (7, 11)
    env.close()


@pytest.mark.parametrize("name", ["frameskip", "observation", "render_mode"])
def test_a_bad_argument_is_refused_by_name(name):
    with pytest.raises(ValueError, match=f"{name} must be .*, not 0"):
        PacmanNodesEnv(**{name: 0})


def test_other_misuse_is_refused():
    with pytest.raises(LevelError, match="no such level"):
        make(level=99)
    env = PacmanNodesEnv(load_level(2))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (-1, 5):
        with pytest.raises(gymnasium.error.InvalidAction, match="from 0 to 4"):
            env.step(action)


def test_the_grid_needs_no_pygame():
    script = "import sys, gymnasium; env = gymnasium.make('pacman_nodes.gym:PacmanNodes-v0', level='generated'); "
    script += "env.reset(); env.step(1); env.close(); print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"


def test_without_the_extra_the_import_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import pacman_nodes.gym"
    assert (
        b'pip install "pacman-nodes[gym]"' in subprocess.run([sys.executable, "-c", script], capture_output=True).stderr
    )


def test_numpys_numbers_serve_as_a_level_and_as_actions():
    scores = []
    for level, action in ((2, LEFT), (np.int64(2), np.array([LEFT])), (2, np.int8(LEFT))):
        env = PacmanNodesEnv(level=level)
        env.reset(seed=1)
        scores.append([env.step(action)[1] for _ in range(20)])
    assert scores[0] == scores[1] == scores[2] != [0] * 20


AFTER_QUIT = """
    import os, signal, pygame
    from pacman_nodes.gym import PacmanNodesEnv
    pictures, window = PacmanNodesEnv(render_mode="rgb_array"), PacmanNodesEnv(render_mode="human", rules=QUICK)
    for env in (pictures, window):
        env.reset(seed=0)
    before = pictures.render()
    pygame.quit()
    window.step(2)
    print((pictures.render() == before).all(), flush=True)
    os.kill(os.getpid(), signal.SIGTERM)
    window.step(2)
    print("still running")
    """.replace("QUICK", "{'pauses': {'first_ready': 0.1}}")


def test_it_outlasts_pygame_quit_but_not_sigterm():
    result = subprocess.run([sys.executable, "-c", dedent(AFTER_QUIT)], capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("True\n", "")

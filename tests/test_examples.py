"""The programs in examples/, on a small scale, and the manual's quotations from them."""

import json
import re
import runpy
from pathlib import Path

from helpers import run_until, started

from pacman_nodes import Game, Mode, load_level
from pacman_nodes.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def test_expectimax_beats_the_reflex_bot_which_beats_random_keys(capfd, tmp_path):
    (tmp_path / "short.yaml").write_text("lives: 1")
    bots = [f"{EXAMPLES / 'expectimax_bot.py'}:play", f"{EXAMPLES / 'reflex_bot.py'}:play", "random"]
    options = ["--games=2", "--jobs=1", "--json", f"--rules={tmp_path / 'short.yaml'}"]
    assert main(["playtest", "1", *options, *(f"--bot={bot}" for bot in reversed(bots))]) == 0
    standings = json.loads(capfd.readouterr().out)["bots"]
    assert [(one["bot"], one["errors"]) for one in standings] == [(bot, []) for bot in bots]


def test_the_steered_ghost_comes_straight_for_a_pacman_who_waits():
    class Alone(load_level(EXAMPLES / "steered_ghost.py")):
        ghosts = ()

    game = started(Game(levels=[Alone], rules={"modes": {"cycle": [3600]}}))  # her own mind would keep to a corner
    run_until(game, lambda game: game.lives < 3, limit=8 * 60)
    assert game.ghosts["sue"].mode is Mode.SCATTER


def test_the_agent_learns_to_score_twice_what_random_play_does(capsys):
    program = runpy.run_path(str(EXAMPLES / "q_learning.py"))
    program["main"](episodes=12, test_seeds=program["TEST_SEEDS"][:4])
    at_random, learned = map(int, re.findall(r"\d+", capsys.readouterr().out)[:2])
    assert learned >= 2 * at_random > 0


def test_the_manual_quotes_the_examples_as_they_are(capsys):
    sources = "".join(path.read_text("utf-8") for path in EXAMPLES.glob("*.py"))
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "bots.md").read_text("utf-8"), re.DOTALL)
    (episode,) = [block for block in blocks if block not in sources]
    exec(episode, {})
    assert int(capsys.readouterr().out) > 0

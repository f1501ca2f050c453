"""The manual's commands and code, run as they are written, and its tables, held against the code."""

import argparse
import inspect
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import msgspec
import pytest
import yaml
from helpers import run_command

import pacman_nodes
from pacman_nodes import Direction, Game, Mode, events, load_level
from pacman_nodes.cli import COMMANDS, main
from pacman_nodes.saves.settings import FORMAT_VERSION, Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def section(page, heading):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.search(rf"^#+ {heading}\n(.*?)(?=^##|\Z)", text, re.DOTALL | re.MULTILINE)[1]


def tables(page, heading):
    """The tables under a heading, each as rows of cells, without its header."""
    return [
        [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in table.splitlines()[2:]]
        for table in re.findall(r"(?:^\|.*\n)+", section(page, heading), re.MULTILINE)
    ]


def names_in(text):
    """The name with which each piece of code begins."""
    return re.findall(r"`(\w+)[^`]*`", text)


def test_the_walk_from_an_empty_folder(tmp_path, monkeypatch):
    import pygame

    page = "docs/first-level.md"
    (tmp_path / "courtyard.py").write_text(*blocks(page, "python"))
    play, check, dump, playtest = (shlex.split(line)[1:] for line in "".join(blocks(page, "sh")).splitlines())
    assert run_command(*dump, cwd=tmp_path).returncode == 0
    assert ": ok" in run_command(*check, cwd=tmp_path).stdout
    assert re.search(r"cleared +(10|[7-9]) ", run_command(*playtest, cwd=tmp_path).stdout)

    frames = iter([[], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    monkeypatch.chdir(tmp_path)
    assert main(play) == 0
    assert next(frames, "all shown") == "all shown"


def test_the_readmes_level(tmp_path, capsys):
    for name in ("maze.txt", "pellets.txt"):
        shutil.copy(ROOT / "data" / name, tmp_path)
    assert main(["nodes", str(tmp_path / "maze.txt"), "-o", str(tmp_path / "maze.txt")]) == 0
    for name, text in zip(("tunnel.py", "marsh.py"), blocks("README.md", "python"), strict=True):
        (tmp_path / name).write_text(text)
    game = Game(levels=[load_level(tmp_path / "tunnel.py")])
    assert (len(game.ghosts), game.gates) == (5, {"door": False})
    assert main(["check", str(tmp_path / "tunnel.py"), str(tmp_path / "marsh.py")]) == 0
    assert "note" not in capsys.readouterr().err


def test_the_references_example(capsys):
    exec(*blocks("docs/reference.md", "python"), {})
    assert capsys.readouterr().out == blocks("docs/reference.md", "text")[-1]


def test_the_reference_lists_every_command_with_its_flags():
    documented = {}
    for usage, _ in tables("docs/reference.md", "The command line")[0]:
        documented[usage.strip("`").split()[0]] = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", usage))
    assert set(documented) == {"pacman-nodes", *COMMANDS}
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"pacman_nodes.cli.{'import_' if command == 'import' else command}").configure(parser)
        flags = {action.option_strings[0] for action in parser._actions if action.option_strings}
        assert documented[command] == flags, command


def test_the_reference_lists_what_is_exported():
    exports = re.search(r"It exports (.*?)\.\s", section("docs/reference.md", "Python"), re.DOTALL)[1]
    assert sorted(names_in(exports)) == sorted(pacman_nodes.__all__)
    meanings = dict(tables("docs/reference.md", "Levels")[0])
    assert names_in(meanings["`Mode`"]) == list(Mode.__members__)
    directions, members = meanings["`Direction`"].split("each with")
    assert names_in(directions) == list(Direction.__members__)
    assert all(hasattr(Direction.UP, name) for name in names_in(members))


def test_the_reference_lists_the_members_of_a_game_and_its_actors():
    game = Game()
    game_rows, actor_rows = tables("docs/reference.md", "Game")
    for thing, rows in ((game, game_rows), (game.ghosts["blinky"], actor_rows)):
        documented = {name for cell, _ in rows for name in names_in(cell)}
        assert documented == {name for name in dir(thing) if not name.startswith("_")}


def test_the_references_calls_have_the_real_arguments_and_defaults():
    text = section("docs/reference.md", "Game")
    calls = [re.search(r"`(Game)\((.*?)\)`", text).groups(), *re.findall(r"^\| `(\w+)\((.*?)\)`", text, re.MULTILINE)]
    assert len(calls) > 1
    for name, arguments in calls:
        real = inspect.signature(Game if name == "Game" else getattr(Game(), name)).parameters.values()
        documented = inspect.signature(eval(f"lambda {arguments}: None")).parameters.values()
        assert [(one.name, one.default) for one in documented] == [(one.name, one.default) for one in real], name


def test_the_reference_lists_every_event_with_its_fields():
    documented = {}
    for classes, fields in tables("docs/reference.md", "Events")[0]:
        documented |= dict.fromkeys(names_in(classes), tuple(names_in(fields.partition(";")[0])))
    real = {name: getattr(events, name).__match_args__ for name in events.__all__ if name != "Event"}
    assert documented == real


def test_the_settings_table_has_every_key_and_its_default():
    documented = {
        name: default for keys, _, default in tables("docs/playing.md", "Settings")[0] for name in names_in(keys)
    }
    defaults = {"version": FORMAT_VERSION, **msgspec.json.decode(msgspec.json.encode(Settings()))}
    assert documented.keys() == defaults.keys()
    for name in documented.keys() - {"keys", "buttons"}:
        assert yaml.safe_load(documented[name].strip("`")) == defaults[name], name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

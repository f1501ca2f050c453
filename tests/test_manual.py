"""The manual's commands and code, run as they are written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import run_command

import pacman_nodes
from pacman_nodes import Game, load_level
from pacman_nodes.cli import COMMANDS, main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_walk_from_an_empty_folder(tmp_path, monkeypatch):
    import pygame

    page = "docs/first-level.md"
    maze, pellets, numbers = blocks(page, "text")
    (tmp_path / "maze.txt").write_text(maze)
    (tmp_path / "pellets.txt").write_text(pellets)
    (tmp_path / "courtyard.py").write_text(*blocks(page, "python"))
    dump, check, playtest, play = (shlex.split(line)[1:] for line in "".join(blocks(page, "sh")).splitlines())
    assert numbers in run_command(*dump, cwd=tmp_path).stdout
    assert ": ok" in run_command(*check, cwd=tmp_path).stdout
    assert re.search(r"cleared +(10|[7-9]) ", run_command(*playtest, cwd=tmp_path).stdout)

    frames = iter([[], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    monkeypatch.chdir(tmp_path)
    assert main(play) == 0
    assert next(frames, "all shown") == "all shown"


def test_the_readmes_level(tmp_path):
    for name in ("maze.txt", "pellets.txt"):
        shutil.copy(ROOT / "data" / name, tmp_path)
    (tmp_path / "harbour.py").write_text(*blocks("README.md", "python"))
    assert len(Game(levels=[load_level(tmp_path / "harbour.py")]).ghosts) == 4


def test_the_references_example(capsys):
    exec(*blocks("docs/reference.md", "python"), {})
    assert capsys.readouterr().out == blocks("docs/reference.md", "text")[-1]


def test_the_reference_names_the_whole_interface():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    game = Game()
    members = [name for thing in (game, game.ghosts["blinky"]) for name in dir(thing) if not name.startswith("_")]
    for name in (*pacman_nodes.__all__, *pacman_nodes.events.__all__, *members, *COMMANDS):
        assert re.search(rf"\b{name}\b", page), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

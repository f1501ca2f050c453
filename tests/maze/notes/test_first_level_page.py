import re
import shlex
from pathlib import Path

from pacman_nodes.cli import main

PAGE = (Path(__file__).parents[3] / "docs" / "first-level.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_walk_ends_with_the_output_that_it_shows_and_no_notes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    maze, pellets, _ = blocks("text")
    Path("maze.txt").write_text(maze)
    Path("pellets.txt").write_text(pellets)
    Path("courtyard.py").write_text(*blocks("python"))
    assert main(shlex.split(re.search("Now run `pacman-nodes (.*?)`", PAGE)[1])) == 0
    capsys.readouterr()
    assert main(["check", "courtyard.py"]) == 0
    assert capsys.readouterr() == (*blocks("console"), "")

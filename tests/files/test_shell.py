import json
import subprocess
import sys
from pathlib import Path

import pytest

from pacman_nodes.files.shell import command_line, expand_arguments

WORDS = [
    "plain.py",
    "my level.py",
    "it's",
    "a&b",
    "(1)",
    "100%",
    "%PATH%",
    "$HOME",
    'say "hi"',
    "dir x\\",
    "é",
    "a^b",
    "",
]


def test_this_systems_shell_reads_the_words_back():
    line = command_line(sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", *WORDS)
    assert json.loads(subprocess.check_output(line, shell=True)) == WORDS


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"levels\café.py", r"levels\café.py"),
        (r"C:\My Levels\a.py", r'"C:\My Levels\a.py"'),
        ("R&D.py", '"R&D.py"'),
        ("power=X,player=@", '"power=X,player=@"'),
        ("my folder\\", r'"my folder\\"'),
        ('wall="', '"wall="""'),
        ("a%TEMP%b", '"a"%"TEMP"%"b"'),
    ],
)
def test_quotes_for_cmd(word, quoted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        line = command_line("play", word)
    assert line == f"play {quoted}"


def test_wildcards_and_the_home_folder_are_expanded(tmp_path, monkeypatch):
    for name in ("b.py", "a.py", "[old] c.py", "maze.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert expand_arguments(["check", "?.py", "[old]*", "--json"]) == ["check", "a.py", "b.py", "[old] c.py", "--json"]
    assert list(map(Path, expand_arguments(["~", "~/*.txt"]))) == [tmp_path, tmp_path / "maze.txt"]
    untouched = ["*.yaml", "wall=*", "~draft.py", "--legend=pellet=?"]
    assert expand_arguments(untouched) == untouched

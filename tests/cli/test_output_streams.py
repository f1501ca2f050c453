import errno
import os
import subprocess
import sys

import pytest
from helpers import run_command

from pacman_nodes.cli import levels, main


def test_redirected_output_is_utf8_whatever_the_locale(tmp_path):
    run_command("new", "maze", cwd=tmp_path)
    with (tmp_path / "maze.py").open("a", encoding="utf-8") as file:
        file.write("\nraise ValueError('迷宫')\n")
    legacy_locale = os.environ | {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    result = run_command("check", "maze.py", cwd=tmp_path, env=legacy_locale)
    assert "迷宫" in result.stdout + result.stderr


@pytest.mark.parametrize("arguments", [["nodes", "1", "--format", "json"], ["levels"], ["--help"]])
def test_a_closed_pipe_is_no_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "pacman_nodes", *arguments]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=buffered)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize(("filename", "status"), [(None, 0), ("what?.py", 1)])
def test_einval_is_a_closed_pipe_unless_it_names_a_file(filename, status, capsys, monkeypatch):
    def fail(args):
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr(levels, "run", fail)
    reader, writer = os.pipe()
    with os.fdopen(reader), os.fdopen(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(["levels"]) == status
    assert bool(capsys.readouterr().err) == bool(filename)


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands wildcards")
def test_wildcards_work_on_windows(tmp_path):
    for name in ("one", "two"):
        run_command("new", name, cwd=tmp_path)
    assert run_command("check", "*.py", cwd=tmp_path).stdout.count(": ok") == 2

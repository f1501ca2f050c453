"""Making a pack of levels."""

from __future__ import annotations

import io
import json
import os
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath

from pacman_nodes.features.feature import written_features
from pacman_nodes.features.maze import maze_name
from pacman_nodes.files.outputs import Output
from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.yaml_text import dump
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import LevelName, level_path, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.notes.level_code import parse_script, with_imported_neighbours
from pacman_nodes.maze.source import module_file, owner_of, text_path
from pacman_nodes.workshop.packs.literal_level import BUILTIN_NAME, HoldsCodeError, read_literal_level
from pacman_nodes.workshop.packs.pack import FORMAT_VERSION, MANIFEST, Pack, is_numbered, plain_name
from pacman_nodes.workshop.proof import dead_end

_DATE = 2000, 1, 1, 0, 0, 0  # so that the same levels always give the same file


def make_pack(names: Sequence[LevelName], output: Path, author: str = "") -> tuple[bytes, list[Problem]]:
    """Return the zip, and the place of each level's code, which its players will be asked about.

    It raises `LevelError`.
    """
    problems: list[Problem] = []
    files: dict[PurePosixPath, bytes] = {}
    scripts = {}
    for number, name in enumerate(names, 1):
        try:
            level = load_level(name)
        except LevelError as error:
            problems += error.problems
            continue
        if problem := dead_end(level, board_of(level)):
            problems.append(problem)
        # A folder for each, since two levels may well have files of one name.
        script = Path(os.path.abspath(level_path(name)))  # noqa: PTH100 - a link must keep its own name
        folder = PurePosixPath(f"{number:02}-{script.stem}")
        own_files = _naming_of_builtin(name, level, script) or _files_of(level, script)
        common = Path(os.path.commonpath([path.parent for path in own_files]))
        files |= {folder / path.relative_to(common).as_posix(): data for path, data in own_files.items()}
        scripts[str(folder / script.relative_to(common).as_posix())] = script
    if problems:
        raise LevelError(problems)
    identity = _identity_of_earlier_version(output, scripts.values()) or {"id": sha256(_zipped(files)).hexdigest()[:16]}
    identity |= {"author": author} if author else {}
    files[PurePosixPath(MANIFEST)] = dump({"version": FORMAT_VERSION, **identity, "levels": list(scripts)}).encode()
    data = _zipped(files)
    return data, _try_out(data, scripts)


def _identity_of_earlier_version(output: Path, scripts: Iterable[Path]) -> dict[str, str] | None:
    """Look at the file which is replaced, or at one such as `friday-v1.zip` beside it that has a level in common."""
    stems = {script.stem for script in scripts}
    alike = [path for path in output.parent.glob("*.zip") if plain_name(path.stem) == plain_name(output.stem)]
    for path in dict.fromkeys([output, *sorted(alike, reverse=True)]):
        with suppress(LevelError):
            pack = Pack(path)
            if path == output or (is_numbered(output) and stems & {*pack.level_ids.values()}):
                former_name = pack.manifest.former_name if pack.manifest.id else pack.identity.names[0]
                return {"id": pack.identity.id} | ({"former_name": former_name} if former_name else {})
    return None


def _seal(archive: zipfile.ZipFile) -> bytes:
    """Return the comment by which `pack` knows a zip of its own that nobody has changed."""
    contents = sorted((member.filename, member.CRC) for member in archive.infolist())
    return f"pacman-nodes {sha256(json.dumps(contents).encode()).hexdigest()[:16]}".encode()


def _is_sealed(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.comment == _seal(archive)


def _was_written_by_pack(data: bytes) -> bool:
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:  # A damaged zip can raise anything.
        # Format 1 had no seal, and only its dates tell that no other program has added to it.
        is_untouched = all(member.date_time == _DATE for member in archive.infolist())
        return _is_sealed(data) or (is_untouched and archive.open(MANIFEST).readline(99) == b"version: 1\n")
    return False


PACK = Output("a pack just as `pack` wrote it", _was_written_by_pack, lambda old, new: _is_sealed(old))


def _naming_of_builtin(name: LevelName, level: type[LevelNodes], script: Path) -> dict[Path, bytes] | None:
    """Return a file that only names a built-in level, where that has code.

    Every player has it, so none need be asked.
    """
    if not BUILTIN_NAME.fullmatch(str(name).lower()):
        return None
    try:
        read_literal_level(script)
    except HoldsCodeError:
        heading = f"class {level.__name__}(load_level({str(name).lower()!r})):"
        return {script: f"from pacman_nodes import load_level\n\n\n{heading}\n    {level.__doc__ or ''!r}\n".encode()}
    return None


def _files_of(level: type[LevelNodes], script: Path) -> dict[Path, bytes]:
    """Return a level's files by the place where it looks for each."""
    parsed = parse_script(script)
    scripts = {script, *(found.path for found in with_imported_neighbours([parsed] if parsed else []))}
    files = {path: path.read_bytes() for path in scripts}
    pictures = [(name, feature.arguments.get("looks")) for name, feature in written_features(level).items()]
    texts = [] if maze_name(level) else [(name, getattr(level, name)) for name in ("maze_file", "pellet_file")]
    for attribute, name in (*texts, *(pair for pair in pictures if pair[1] in board_of(level).attributes.pictures)):
        module = module_file(owner_of(level, attribute))
        # The files of a built-in level that it extends come with the game.
        if isinstance(name, str | os.PathLike) and module and Path(os.path.normpath(module)) in scripts:
            if Path(name).is_absolute():
                raise LevelError.about(
                    shown_path(script), f"{attribute} is a full path; move the file beside the level"
                )
            files[Path(os.path.normpath(module.parent / name))] = text_path(level, attribute, Path(name)).read_bytes()
    return files


def _zipped(files: dict[PurePosixPath, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(str(name), _DATE)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        archive.comment = _seal(archive)
    return data.getvalue()


def _try_out(data: bytes, scripts: dict[str, Path]) -> list[Problem]:
    """Load each level from the pack, so that one that needs a file which was left behind is told of now."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pack.zip"
        path.write_bytes(data)
        pack = Pack(path)
    for name, script in scripts.items():
        try:
            pack.load(name, trusted=True)
        except LevelError as error:
            cause = error.problems[0].message.replace(str(path), "the pack")
            raise LevelError.about(
                shown_path(script), f"it needs a file that cannot be packed with it: {cause}"
            ) from None
    return [
        Problem(shown_path(scripts[name]), code.line, code.column, code.message) for name, code in pack.code.items()
    ]

"""A submission: the text files of a folder, a single source file or an archive."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from grader.errors import SubmissionError
from grader.intake.allowance import Allowance
from grader.intake.folders import is_wanted, read_file, read_folder
from grader.intake.names import SOURCES, is_archive, is_clutter, is_document, tidy
from grader.limits import Limits

_LONGEST_NAME, _LONGEST_PATH, _DEEPEST_PATH = 255, 1024, 40
_MOST_NOTES = 10


@dataclass(frozen=True)
class Submission:
    name: str
    files: Mapping[str, bytes]  # by relative path, sorted
    notes: tuple[str, ...] = ()  # what was left out, where a person should know
    main: str | None = None  # set when one file was named: its neighbours only support it
    folder: Path | None = None  # in which that file lies
    incomplete: bool = False  # an archive in it could not be read, so a person must look


def read_submission(path: Path, limits: Limits) -> Submission:
    name = tidy(str(path))
    allowance = Allowance(name, limits)
    try:
        if path.is_dir():
            return _assemble(name, *read_folder(path, allowance), limits)
        if not path.is_file():
            problem = "is no ordinary file" if path.exists() else "does not exist"
            raise SubmissionError(f"{name} {problem}; give a folder, a source file or a zip")
        data = read_file(path, tidy(path.name), allowance)
    except OSError as error:
        file = tidy(str(error.filename or path))
        raise SubmissionError(f"cannot read {file}: {error.strerror}") from error
    if not is_archive(path.name) and (data is not None or is_document(path.name)):
        _refuse_unless_source(path.name, data or b"")
    if data is None:
        raise SubmissionError(f"{name} is not text; give a folder, a source file or a zip")
    if is_archive(path.name):
        return _assemble(name, {path.name: data}, [], limits)
    from grader.intake.neighbours import with_neighbours

    files = {tidy(file): content for file, content in with_neighbours(path, data).items()}
    return Submission(name, dict(sorted(files.items())), main=tidy(path.name), folder=path.parent)


def submission_from_files(name: str, files: Mapping[str, bytes], limits: Limits) -> Submission:
    """A submission from files that are already in memory, by their relative paths."""
    for file in files:
        if {"", ".", ".."} & set(file.split("/")):
            raise SubmissionError(f"{tidy(name)} is refused: {tidy(file)} is no path inside it")
    return _assemble(tidy(name), files, [], limits)


def _refuse_unless_source(name: str, data: bytes) -> None:
    if not name.lower().endswith(SOURCES):
        from grader.intake.ungraded import why_not_graded

        reason = why_not_graded(name, data, only=True) or "it is no source file"
        raise SubmissionError(f"{tidy(name)} was not graded: {reason}")


def _assemble(
    name: str, given: Mapping[str, bytes], notes: list[str], limits: Limits
) -> Submission:
    allowance = Allowance(name, limits)
    kept = _kept(given)
    for file, data in kept.items():
        if not is_archive(file) and not is_document(file):
            allowance.take(file, len(data))
    unreadable: list[SubmissionError] = []
    files = _unpacked(kept, allowance, unreadable, depth=1)
    if unreadable and not any(file.lower().endswith(SOURCES) for file in files):
        raise unreadable[0]
    _check_paths(name, [file for file in files if not is_document(file)])
    notes = [*(f"Left out: {error}." for error in unreadable), *notes]
    if not all(file.lower().endswith(SOURCES) for file in files):
        from grader.intake.ungraded import reasons

        notes += reasons(dict(sorted(files.items())))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES} more were left out."]
    files = {file: files[file] for file in sorted(files) if not is_document(file)}
    return Submission(name, files, tuple(notes), incomplete=bool(unreadable))


def _kept(files: Mapping[str, bytes]) -> dict[str, bytes]:
    environments = tuple(n.removesuffix("pyvenv.cfg") for n in files if n.endswith("/pyvenv.cfg"))
    return {
        tidy(name): b"" if is_document(name) else data
        for name, data in sorted(files.items())
        if not name.startswith(environments)
        and (is_document(name) or (not is_clutter(name) and is_wanted(name, data)))
    }


def _unpacked(
    files: dict[str, bytes], allowance: Allowance, unreadable: list[SubmissionError], depth: int
) -> dict[str, bytes]:
    """Each archive gives way to its files: beside it, or where they would clash, in a folder."""
    result = {name: data for name, data in files.items() if not is_archive(name)}
    for name in filter(is_archive, files):
        from grader.intake.archives import UnreadableArchive, read_archive

        if depth > allowance.limits.archive_depth:
            raise SubmissionError(
                f"{name} is refused: archives may be nested only "
                f"{allowance.limits.archive_depth} deep (`archive_depth`)"
            )
        try:
            documents: dict[str, bytes] = {}
            read = read_archive(name, files[name], allowance, partial(_passed_over, documents))
        except UnreadableArchive as error:
            unreadable.append(error)
            continue
        inner = _unwrapped(_unpacked(_kept(read), allowance, unreadable, depth + 1))
        result |= {f"{name}/{file}": data for file, data in _kept(documents).items()}
        placed = {posixpath.join(posixpath.dirname(name), n): data for n, data in inner.items()}
        if any(result.get(file, data) != data for file, data in placed.items()):
            placed = {f"{name}/{file}": data for file, data in inner.items()}
        result |= placed
    return result


def _passed_over(documents: dict[str, bytes], path: str) -> bool:
    """A virtual environment of any name holds links to its interpreter, which are no attack."""
    if is_document(path):
        documents[path] = b""
    folder, name = posixpath.split(path)
    interpreter = folder.endswith("/bin") and name.rstrip("0123456789.") == "python"
    return is_clutter(path) or interpreter or name == "lib64"


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Without the folders that hold everything."""
    folders = [posixpath.dirname(name) for name in files if not is_document(name)]
    wrapper = posixpath.commonpath(folders or [""])
    return {name.removeprefix(f"{wrapper}/"): data for name, data in files.items()}


def _check_paths(name: str, paths: list[str]) -> None:
    """An archive can hold paths that no disk can."""
    files = set(paths)
    for file in paths:
        parts = file.encode().split(b"/")
        if (
            len(parts) > _DEEPEST_PATH
            or len(file.encode()) > _LONGEST_PATH
            or max(map(len, parts)) > _LONGEST_NAME
        ):
            raise SubmissionError(f"{name} is refused: the path {file[:80]}… is too long")
        for folder in map(str, PurePosixPath(file).parents):
            if folder in files:
                raise SubmissionError(f"{name} is refused: {folder} is both a file and a folder")

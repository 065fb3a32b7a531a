"""Finding each student's work in a download, whichever platform made it."""

from __future__ import annotations

import shutil
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from grader.classroom.download import Node, open_download
from grader.classroom.platforms import blackboard, brightspace, canvas, folders, gradescope, moodle
from grader.classroom.platforms.names import could_be_work
from grader.classroom.platforms.work import Handins, Stray, strays
from grader.errors import UsageError
from grader.intake.names import SOURCES
from grader.limits import MB

_PLATFORMS = (gradescope, moodle, brightspace, blackboard, canvas)  # the loosest pattern comes last
_DEEPEST, _LARGEST_INNER_ZIP = 8, 2048 * MB


def find_handins(path: Path, scratch: Path, ours: list[Path]) -> Handins:
    """`ours` are the results and the instructor's own files, which may lie among the work."""
    top, unsafe = open_download(path)
    skipped = {each.resolve() for each in ours}
    try:
        found = _search(top, scratch, skipped, _DEEPEST)
    except OSError as error:
        raise UsageError(f"cannot read {error.filename or path}: {error.strerror}") from error
    if not found.works:
        raise UsageError(f"{path} holds no student's folder, zip or source file")
    return _with(found, _unsafe(unsafe))


def _search(folder: Node, scratch: Path, skipped: set[Path], depth: int) -> Handins:
    nodes = [node for node in folder.children() if node.path.resolve() not in skipped]
    for platform in _PLATFORMS:
        found: Handins | None = platform.recognise(nodes)
        if found:
            return found
    candidates = list(filter(could_be_work, nodes))
    if len(candidates) == 1 and depth and (opened := _opened(candidates[0], scratch)):
        inner = _search(opened[0], scratch, skipped, depth - 1)
        if _is_a_class(inner, zipped=folder.inside is not None and not folder.label):
            beside = strays([node for node in nodes if node is not candidates[0]])
            return _with(inner, beside + _unsafe(opened[1]))
    return folders.by_name(nodes)


def _is_a_class(inner: Handins, zipped: bool) -> bool:
    """Whether a lone folder wraps the class, rather than being its only student.

    Loose source files suggest one student, except where a folder was zipped as a whole.
    """
    loose = any(name.lower().endswith(SOURCES) for work in inner.works for name in work.files)
    several = len(inner.works) > 1
    with_folders = sum("" in work.files for work in inner.works) > 2
    return bool(inner.platform) or (several and (zipped or with_folders or not loose))


def _opened(node: Node, scratch: Path) -> tuple[Node, list[str]] | None:
    if node.is_folder:
        return node, []
    path = node.path
    if not node.name.lower().endswith(".zip"):
        return None
    if node.member:
        if node.member.file_size > _LARGEST_INNER_ZIP:
            return None
        with node.open() as source, tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
            shutil.copyfileobj(source, copy)
        path = Path(copy.name)
    return open_download(path) if zipfile.is_zipfile(path) else None


def _unsafe(paths: list[str]) -> list[Stray]:
    return [Stray(path, "no folder can hold this path") for path in paths]


def _with(handins: Handins, more: list[Stray]) -> Handins:
    return replace(handins, strays=[*handins.strays, *more])

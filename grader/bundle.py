"""The grader and one assignment as files, for a student's kit or a course platform.

Of the assignment's folder only what grading reads is taken: assignment.yaml, the transcripts that
it names, and the referee. So a solution stays behind wherever it is kept and whatever it is called.
The YAML is written afresh, because comments can give away as much as hidden checks.
"""

from __future__ import annotations

import importlib.metadata
import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from grader.errors import MachineError, SpecError
from grader.spec.assignment import Assignment
from grader.spec.course_files import read_provided
from grader.spec.document import Document
from grader.spec.referee_code import referee_file
from grader.spec.transcript_file import named_files
from grader.spec.transcript_model import TranscriptFile
from grader.text import decode

_PACKAGE = Path(__file__).resolve().parent
_HIDDEN_CODE = ("referee/hidden.py", "referee/hidden/")
_NOT_FOR_GRADING = r"extra ==|^(flask|openpyxl|rapidfuzz)\b"  # these serve a class and its marking
_LEFTOVERS = (".pyc", "~", ".bak", ".orig")


def bundle(assignment: Assignment, *, hidden: bool) -> dict[str, bytes]:
    """A `grader` package, by path, whose only assignment is this one.

    With `hidden`, the hidden checks are in it. So is the reference, if programs are judged by
    it. Fixtures and recordings never are.
    """
    own = {
        f"grader/{name}": file.read_bytes()
        for name, file in _files_under(_PACKAGE)
        if not name.startswith("bundled/")
    }
    folder = f"grader/bundled/specs/{plain_name(assignment)}"
    specs = _specs(assignment, hidden) | _referee(assignment, hidden)
    return own | {f"{folder}/{name}": data for name, data in specs.items()}


def dependencies() -> list[str]:
    """What pip must install beside a bundle."""
    try:
        required = importlib.metadata.requires("console-grader") or []
    except importlib.metadata.PackageNotFoundError as error:
        raise MachineError("this needs a grader that was installed with pip") from error
    return [line for line in required if not re.search(_NOT_FOR_GRADING, line)]


def plain_name(assignment: Assignment) -> str:
    """The assignment's name, fit to be a file's."""
    return re.sub(r"\W+", "-", assignment.name).strip("-") or "assignment"


def _files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    for file in sorted(folder.rglob("*")):
        relative = file.relative_to(folder)
        aside = any(step.startswith(".") or step == "__pycache__" for step in relative.parts)
        if file.is_file() and not aside and not file.name.endswith(_LEFTOVERS):
            yield relative.as_posix(), file


def _specs(assignment: Assignment, hidden: bool) -> dict[str, bytes]:
    secret = [] if hidden else _hidden_rules(assignment)
    top = assignment.document.convert(dict[str, Any])
    for key in ("extends", "fixtures", "rubric"):
        top.pop(key, None)
    for name in secret:
        del top["rules"][name]
    files = {"assignment.yaml": top}
    kept = read_provided(assignment.spec, assignment.locate)
    if kept:
        top["provided"] = list(kept)
    for number, (part, written) in enumerate(zip(assignment.spec.parts, top["parts"], strict=True)):
        written.pop("reference", None)
        if part.shown_by in secret:
            del written["shown_by"]
        written["transcripts"] = []
        unseen = [name for name, rule in assignment.rules[part.id].items() if rule.hidden]
        for file in part.transcripts:
            content = _transcripts(assignment.locate(file), hidden, unseen)
            kept |= _kept_files(assignment, content)
            if content["transcripts"]:
                name = f"transcripts/{number + 1}-{len(written['transcripts']) + 1}.yaml"
                files[name] = content
                written["transcripts"].append(name)
    if assignment.explored:
        from grader.explore.store import bundled

        kept |= bundled(assignment, top, reference=hidden)
    return kept | {name: _as_yaml(content) for name, content in files.items()}


def _as_yaml(content: dict[str, Any]) -> bytes:
    """A long line that was folded would be refused as a transcript without its `|`."""
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=sys.maxsize).encode()


def _kept_files(assignment: Assignment, content: dict[str, Any]) -> dict[str, bytes]:
    """The drivers, tests, inputs and expected outputs that these transcripts name."""
    entries = Document.parse("", _as_yaml(content)).convert(TranscriptFile)
    names = [posixpath.normpath(n) for entry in entries.transcripts for n in named_files(entry)]
    if outside := [name for name in names if name.startswith(("/", "../"))]:
        raise SpecError(
            f"{outside[0]} lies outside {assignment.folder}; move it in, to send it along"
        )
    return {name: assignment.locate(name).read_bytes() for name in names}


def _hidden_rules(assignment: Assignment) -> list[str]:
    return [name for name, rule in assignment.spec.rules.items() if rule.hidden]


def _transcripts(file: Path, hidden: bool, secret: list[str]) -> dict[str, Any]:
    document = Document.read(file)
    content = document.convert(dict[str, Any])
    entries = zip(document.convert(TranscriptFile).transcripts, content["transcripts"], strict=True)
    content["transcripts"] = [
        written
        for entry, written in entries
        if hidden or not (entry.hidden or entry.rule in secret)
    ]
    return content


def _referee(assignment: Assignment, hidden: bool) -> dict[str, bytes]:
    if not (main := referee_file(assignment.folders)):
        return {}
    folder = main.parent if main.name == "referee.py" else main.parent.parent
    files = {f"referee/{name}": file for name, file in _files_under(folder / "referee")}
    files[main.relative_to(folder).as_posix()] = main
    named = (assignment.spec.fixtures, *(part.reference for part in assignment.spec.parts))
    private = [assignment.locate(path).resolve() for path in named if path]
    private = [path for path in private if not folder.is_relative_to(path)]
    taken = {
        name: file.read_bytes()
        for name, file in files.items()
        if not any(file.resolve().is_relative_to(path) for path in private)
        and (hidden or not name.startswith(_HIDDEN_CODE))
    }
    if not hidden:
        _refuse_hidden_code(assignment, taken)
    return taken


def _refuse_hidden_code(assignment: Assignment, referee: dict[str, bytes]) -> None:
    for rule in _hidden_rules(assignment):
        for name, data in referee.items():
            if re.search(f"[\"']{re.escape(rule)}[\"']", decode(data)):
                raise SpecError(
                    f"{assignment.folder / name} checks the hidden rule `{rule}`, and students "
                    f"would get that code. Move it to {_HIDDEN_CODE[0]}, which they do not get, "
                    "and import that inside `try: ... except ImportError:`"
                )

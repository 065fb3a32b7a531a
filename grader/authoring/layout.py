"""`grader new`: an assignment's folder, ready for `grader record`."""

from __future__ import annotations

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from grader.authoring import schema
from grader.authoring.exploring import first_proposal
from grader.errors import UsageError
from grader.intake.submission import read_submission
from grader.limits import Limits
from grader.result import points
from grader.spec.section import FORMAT
from grader.spec.transcript import BRACKETS
from grader.spec.transcript_model import Markers

_ASSIGNMENT = """\
# yaml-language-server: $schema={schemas}/assignment.json
format: 1
name: {name}

whitespace: exact  # `loose` overlooks blank lines and the width of gaps
case: exact  # `ignore` takes capitals for small letters
prompts: exact  # `any` leaves a prompt's wording to the student
extra_lines: fail  # `allow` overlooks lines that a transcript does not have
# provided: [course.h]
# languages: [c, c++, java, python]
# late: {{per_day: 10}}

# Slips of wording cost this much, once, and the rest is still judged.
# Without this price, a slip fails every transcript that shows it.
topics:
  format: {{price: {wording}}}

parts:
  - id: main
    title: {name}
    cap: {cap}
    reference: reference
    transcripts: [transcripts.yaml]
"""
_TRANSCRIPTS = """\
# yaml-language-server: $schema={schemas}/transcripts.json
#
# `grader record` adds to this file, and you may edit what it writes:
#   «42»  typed     «*»  any text     «...»  any lines     «/\\d+/»  a pattern
#   «3.14 +- 0.01»  a number that near     «clear»     «pause 2»
#   «eof»  Ctrl-D     «waiting»  it asks again     «red: text»  in that colour
format: {format}
markers: {markers}
transcripts: []
"""
_WORDING_SHARE = 0.05
_SHELVES = ("reference", "fixtures/correct", "fixtures/faulty")


def lay_out(
    folder: Path, solution: Sequence[Path], cap: float, markers: Markers, recorded: bool = False
) -> str:
    """Make the folder, and return what to do next. `recorded` says that transcripts will follow."""
    opening, closing = BRACKETS[markers]
    name = json.dumps(folder.resolve().name, ensure_ascii=False)  # JSON's quoting is YAML's too
    common = {"schemas": schema.FOLDER, "format": FORMAT}
    transcripts = _TRANSCRIPTS.format(markers=markers, **common)
    wording = max(points(cap * _WORDING_SHARE), 0.01)
    spec = _ASSIGNMENT.format(name=name, cap=points(cap), wording=wording, **common)
    texts = {
        "assignment.yaml": f"{spec}\n{first_proposal()}",
        "transcripts.yaml": transcripts.replace("«", opening).replace("»", closing),
    }
    files = {file: text.encode(errors="replace") for file, text in texts.items()}
    _write(folder, files | _solution_files(solution))
    schema.write_schemas(folder)
    return _next_steps(folder, bool(solution), recorded)


def _solution_files(paths: Sequence[Path]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in paths:
        for name, data in read_submission(path, Limits()).files.items():
            if files.setdefault(f"reference/{name}", data) != data:
                raise UsageError(f"two different files are called {name}; give one solution")
    return files


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        if taken := [name for name in files if (folder / name).exists()]:
            raise UsageError(f"{folder / taken[0]} exists already; choose another NAME")
        for shelf in _SHELVES:
            (folder / shelf).mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise UsageError(f"cannot write {error.filename}: {error.strerror}") from error


def _next_steps(folder: Path, has_solution: bool, recorded: bool) -> str:
    # A bare name could be a bundled assignment's, or pass for an option.
    where = shlex.quote(str(folder) if folder.is_absolute() or not folder.name else f"./{folder}")
    steps = {
        f"grader record {where}": "run your solution, and keep the run as a check",
        f"grader verify {where}": "try the checks on your solution and on fixtures/",
        f"grader grade PATH -a {where}": "score a submission",
    }
    if recorded:
        del steps[f"grader record {where}"]
    width = max(map(len, steps))
    first = "Next:" if has_solution else f"Put your solution in {folder / 'reference'}, and then:"
    lines = [f"  {command:<{width}}   {purpose}" for command, purpose in steps.items()]
    return "\n".join([f"Made {folder}. {first}", *lines])

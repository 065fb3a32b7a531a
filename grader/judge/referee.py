"""What judges an assignment: its own Python, or else its transcripts alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import ModuleType

from grader.errors import SpecError
from grader.judge.finding import Finding
from grader.judge.program import Program
from grader.judge.transcripts import judge_transcripts
from grader.spec.assignment import Assignment
from grader.spec.referee_code import import_referee


@dataclass(frozen=True)
class Referee:
    judge: Callable[[Program, str], Iterable[Finding]]
    classify: Callable[[Program], str | tuple[str, str] | None] | None = None


def load_referee(assignment: Assignment) -> Referee:
    module = referee_module(assignment)
    if module is None:
        for part, transcripts in assignment.transcripts.items():
            if not transcripts and part not in assignment.explored:
                raise SpecError(
                    f"{assignment.folder / 'assignment.yaml'}: `{part}` has no transcript and "
                    "there is no referee.py, so nothing would be checked; `grader record` adds one"
                )
        return Referee(judge_transcripts)
    if not callable(getattr(module, "judge", None)):
        raise SpecError(f"{module.__file__}: a referee must define `judge(program, part)`")
    return Referee(module.judge, getattr(module, "classify", None))


def referee_module(assignment: Assignment) -> ModuleType | None:
    return import_referee(assignment.folders)

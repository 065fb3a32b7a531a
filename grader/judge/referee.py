"""Loading an assignment's own Python: `referee.py`, or a `referee/` package."""

from __future__ import annotations

import hashlib
import importlib.util
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import ModuleType

from grader.errors import SpecError
from grader.judge.finding import Finding
from grader.judge.program import Program
from grader.judge.transcripts import judge_transcripts
from grader.spec.assignment import Assignment


@dataclass(frozen=True)
class Referee:
    judge: Callable[[Program, str], Iterable[Finding]]
    classify: Callable[[Program], str | None] | None = None


def load_referee(assignment: Assignment) -> Referee:
    module = referee_module(assignment)
    if module is None:
        for part, transcripts in assignment.transcripts.items():
            if not transcripts:
                raise SpecError(
                    f"{assignment.folder / 'assignment.yaml'}: `{part}` has no transcript and "
                    "there is no referee.py, so nothing would be checked; `grader record` adds one"
                )
        return Referee(judge_transcripts)
    if not callable(getattr(module, "judge", None)):
        raise SpecError(f"{module.__file__}: a referee must define `judge(program, part)`")
    return Referee(module.judge, getattr(module, "classify", None))


def referee_module(assignment: Assignment) -> ModuleType | None:
    folder = assignment.folder.resolve()
    files = (folder / "referee" / "__init__.py", folder / "referee.py")
    file = next((file for file in files if file.is_file()), None)
    if file is None:
        return None
    name = f"referee_{hashlib.sha256(bytes(file)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            del sys.modules[name]
            line = f":{error.lineno}" if isinstance(error, SyntaxError) else ""
            raise SpecError(f"{file}{line}: the referee cannot be loaded: {error!r}") from error
    return sys.modules[name]

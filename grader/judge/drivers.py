"""Judging a transcript under its driver, and again with memory checked where it asks for that."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from grader.build.toolchain import NOTE, BuildFailure, Driven, Fault
from grader.judge.finding import Finding, failed
from grader.judge.game import Game
from grader.judge.memory import judge_memory
from grader.judge.program import Program
from grader.run.recording import End, Output
from grader.spec.transcript import Transcript

# A terminal shows nothing after one of these codes, until it is ended.
_SWALLOWING = re.compile(
    rb"(?:\x1b[\]PX^_]|\xc2[\x90\x98\x9d-\x9f])(?![^\x07\n]{0,200}(?:\x07|\x1b\\))"
)
_ENDED_EARLY = Fault(
    "Your code ended the program before the course's driver had finished.",
    "A function should return to its caller, and not call `exit`.",
)
_SILENCED = Fault("Your code closed or redirected the output, which the course's driver needs.")


def judge_with(
    program: Program, transcript: Transcript, judge: Callable[[Program], tuple[Finding, Game]]
) -> Finding:
    """`judge` plays the transcript on the program that it is given, and compares."""
    rule = transcript.rule
    built = program.variant(transcript.driver) if transcript.driver else program
    if isinstance(built, BuildFailure):
        return judge_failure(rule, built)
    if not transcript.driver and built.executable.failure:
        return judge_failure(rule, built.executable.failure)
    finding, game = judge(built)
    if driven := built.executable.driven:
        # Only a transcript that expects a failing status lets the student's code end the program.
        if fault := driver_fault(driven, game, may_fail=bool(transcript.exit)):
            return failed(
                rule, fault.message, game, hint=fault.hint, file=fault.file, line=fault.line
            )
        if finding.status == "failed" and (fault := driven.suspect()):
            message = f"{fault.message} {finding.message}"
            return replace(finding, message=message, file=fault.file, line=fault.line)
    # A crash is just what the memory run can explain.
    if transcript.memory and (finding.status == "passed" or game.ending.how is End.CRASHED):
        return judge_memory(rule, program, game) or finding
    return finding


def judge_failure(rule: str, failure: BuildFailure) -> Finding:
    output = failure.output.splitlines()[:20] or None
    return failed(rule, failure.message, actual=output, file=failure.file, line=failure.line)


def driver_fault(driven: Driven, game: Game, may_fail: bool = False) -> Fault | None:
    """Why the driver did not come to its end, unless that is a crash or a hang."""
    word, _, rest = game.written.get(NOTE, b"").partition(b" ")
    if word == b"gap" and rest.isdigit() and len(rest) < 5 and int(rest) < len(driven.gaps):
        return driven.gaps[int(rest)]
    if word == b"lacks":  # in Python that is found out as the driver runs
        return Fault(rest[:500].decode(errors="replace"))
    printed = b"".join(event.data for event in game.events if isinstance(event, Output))
    if word == b"silenced" or _SWALLOWING.search(printed):
        return _SILENCED
    if game.ending.how is not End.EXITED or (word, rest) == (
        driven.token,
        b"%d" % game.ending.status,
    ):
        return None
    return None if may_fail and game.ending.status and word != driven.token else _ENDED_EARLY

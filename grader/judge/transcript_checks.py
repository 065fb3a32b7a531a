"""Finding checks that cannot fail. A spec with one still opens; `record` and `verify` refuse it."""

from __future__ import annotations

from contextlib import suppress

from grader.judge.compare_steps import Step, wanted_steps, with_any_prompts
from grader.judge.lines import TooSlow, line_matches
from grader.spec.assignment import Assignment
from grader.spec.transcript import Lines, Transcript

_NONSENSE = ("wrong", "-4321 % ?")


def vacuous(assignment: Assignment) -> list[str]:
    """A complaint for each transcript that expects nothing."""
    transcripts = (each for part in assignment.transcripts.values() for each in part)
    found = (f"{t.origin}: {complaint(t)}" for t in transcripts if expects_nothing(t))
    return list(dict.fromkeys(found))


def complaint(transcript: Transcript) -> str:
    return (
        f"`{transcript.name}` expects nothing, so a wrong program would pass it; "
        "add the output, the `exit` status or the file that it must lead to"
    )


def expects_nothing(transcript: Transcript) -> bool:
    """Silence is an expectation, if it answers some input and nothing else may be printed."""
    t = transcript
    if t.call or t.test or t.writes or t.raises or t.memory or t.exit is not None:
        return False
    if t.lines[-1].kind == "waiting" and t.typed:
        return False
    steps = wanted_steps(t.lines, loose=True)
    steps = with_any_prompts(steps) if t.prompts == "any" else steps
    if any(map(_demands_text, steps)) or _demands_errors(t.stderr):
        return False
    has_input = t.typed or t.args or t.files or t.stdin is not None or t.driver
    is_open = any(step.kind == "skip" or (step.kind == "text" and step.text) for step in steps)
    return is_open or t.extra_lines == "allow" or not has_input


def _demands_errors(lines: Lines | None) -> bool:
    return any(map(_demands_text, wanted_steps(lines or (), loose=True)))


def _demands_text(step: Step) -> bool:
    if step.kind != "text" or step.typed:
        return step.kind in ("clear", "pause")
    with suppress(TooSlow):
        return not all(line_matches(step.pieces, line, True, False) for line in _NONSENSE)
    return True

"""Trying the specs on a mutant of a reference: do they notice, and could a user?"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from grader.classifying import whole_referee
from grader.intake.submission import Submission
from grader.judge.finding import Finding
from grader.judge.program import Program
from grader.judge.referee import Referee
from grader.reference import read_reference
from grader.score.program import score_program
from grader.spec.assignment import Assignment
from grader.spec.model import Part
from grader.verify.expectation import flaw
from grader.verify.games import Script, improvise, play_again, script_of
from grader.verify.mutants import Mutant
from grader.verify.recordings import compare_outputs
from grader.verify.references import judge_as, program_of

_LEAST_PATIENCE = 0.2  # seconds


@dataclass(frozen=True)
class Original:
    """A part's reference, and what it shows in many games."""

    part: Part
    submission: Submission
    sources: Mapping[str, str]  # the files that its program is made of
    scripts: tuple[Script, ...]
    slowest: float  # CPU seconds of one game


@dataclass(frozen=True)
class Fate:
    kind: Literal["unbuilt", "noticed", "visible", "invisible"]  # the last two went unnoticed
    part: str = ""
    diff: tuple[str, ...] = ()


def study(assignment: Assignment, part: Part, seed: int, games: int) -> Original:
    """The referee's games reach rare situations; random ones reach what it never thought of."""
    submission = read_reference(assignment, part)
    with program_of(submission, assignment, part, seed) as program:
        assert program, "the reference has just been graded"
        judge_as(program, whole_referee(assignment), part)
        played = [game for _, game in improvise(program, range(games))] + program.games
    scripts = {script.output: script for script in map(script_of, played)}
    slowest = max((game.ending.cpu_seconds for game in played), default=0)
    return Original(part, submission, program.sources, tuple(scripts.values()), slowest)


def try_mutant(
    assignment: Assignment, mutant: Mutant, originals: Sequence[Original], seed: int
) -> Fate:
    """`originals` are the references that use the mutant's file, earliest part first."""
    referee = _stopping_early(whole_referee(assignment))
    for original in originals:
        part, files = original.part, {**original.submission.files, mutant.file: mutant.data}
        submission = replace(original.submission, files=files)
        with program_of(submission, _impatient(assignment, original), part, seed) as program:
            if program is None:
                return Fate("unbuilt")
            if flaw(score_program(judge_as(program, referee, part), assignment)):
                return Fate("noticed")
            for script in original.scripts:
                if (output := play_again(program, script)) != script.output:
                    diff = compare_outputs(script.output, output, ("reference", "changed"))
                    return Fate("visible", part.id, tuple(diff))
    return Fate("invisible")


def _stopping_early(referee: Referee) -> Referee:
    """The first failure settles it, and most mutants fail in their first game."""

    def judge(program: Program, part: str) -> Iterator[Finding]:
        rules = program.assignment.rules[part]
        for finding in referee.judge(program, part):
            yield finding
            rule = rules.get(finding.rule)
            if finding.status == "failed" and rule and rule.topic != "source":
                return
            if program.games and program.games[-1].ending.cut_short:
                return

    return replace(referee, judge=judge)


def _impatient(assignment: Assignment, original: Original) -> Assignment:
    """Many mutants loop for ever, and we know how long the reference needs."""
    limits = assignment.spec.limits
    seconds = min(limits.cpu_seconds, max(_LEAST_PATIENCE, 5 * original.slowest))
    limits = msgspec.structs.replace(limits, cpu_seconds=seconds)
    return replace(assignment, spec=msgspec.structs.replace(assignment.spec, limits=limits))

"""Classifying one program and judging it as a part."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from grader.build.toolchain import BuildFailure
from grader.errors import SpecError
from grader.judge.endings import judge_endings
from grader.judge.finding import Finding, blocked, failed, passed, remark
from grader.judge.program import GaveUp, Program
from grader.judge.referee import Referee
from grader.judge.verdicts import decide
from grader.spec.assignment import BUILDS, DOES_NOT_CRASH, FINISHES, SHOWS_OUTPUT, Assignment
from grader.spec.document import suggest
from grader.spec.model import Rule


@dataclass(frozen=True)
class Judgement:
    part: str | None
    files: tuple[str, ...]
    language: str
    verdicts: Mapping[str, Finding]  # by rule
    remarks: list[Finding] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    games: int = 0


def judge_build(failure: BuildFailure) -> Judgement:
    output = failure.output.splitlines()[:20]
    finding = failed(BUILDS, failure.message, actual=output, file=failure.file, line=failure.line)
    return Judgement(None, failure.files, failure.language, {BUILDS: finding})


def classify(program: Program, referee: Referee) -> str | None:
    """The part that the program behaves as; None if it shows nothing of any."""
    assert referee.classify
    with suppress(GaveUp):
        return referee.classify(program)
    return None


def judge(program: Program, referee: Referee, part: str | None) -> Judgement:
    assignment = program.assignment
    rules = assignment.rules[part or assignment.spec.parts[0].id]
    findings = [passed(BUILDS)]
    try:
        for finding in referee.judge(program, part) if part else ():
            findings.append(_checked(finding, assignment, rules))
    except GaveUp:
        findings += [blocked(rule, "The program ran away in too many games.") for rule in rules]
    findings += judge_endings(program.games, assignment.spec.limits)
    silent = not any(any(game.lines) for game in program.games)
    expects_silence = any(f.status == "passed" and f.rule not in _ENGINE_RULES for f in findings)
    if part is None or (silent and not expects_silence):
        return _judge_nothing(program, findings, rules, silent)
    verdicts = decide(findings, rules, assignment.topics)
    remarks = {(f.message, f.file, f.line): f for f in findings if f.status == "remark"}
    missed = dict.fromkeys(f.message for f in findings if f.status == "unreached")
    return Judgement(
        part,
        program.files,
        program.language,
        verdicts,
        list(remarks.values()),
        list(missed),
        program.played,
    )


_ENGINE_RULES = (BUILDS, DOES_NOT_CRASH, FINISHES, SHOWS_OUTPUT)


def _checked(finding: Finding, assignment: Assignment, rules: Mapping[str, Rule]) -> Finding:
    """Refuse a misspelt rule, and turn a source finding that has no price into a remark."""
    if not isinstance(finding, Finding):
        raise SpecError(f"the referee of {assignment.name} gave {finding!r}, which is no finding")
    rule = rules.get(finding.rule)
    if rule is None and finding.rule:
        known = {name for part in assignment.rules.values() for name in part}
        if finding.rule not in known:
            raise SpecError(
                f"the referee of {assignment.name} names the rule `{finding.rule}`, which "
                f"assignment.yaml lacks; {suggest(finding.rule, sorted(known))}"
            )
    if rule and rule.topic == "source" and finding.status == "failed":
        price = assignment.topics["source"].price if rule.points is None else rule.points
        if not price:
            return remark(f"{finding.message} {rule.hint}".strip(), finding.file, finding.line)
    return finding


def _judge_nothing(
    program: Program, findings: list[Finding], rules: Mapping[str, Rule], silent: bool
) -> Judgement:
    findings = [f for f in findings if f.rule in _ENGINE_RULES]
    if not any(finding.status == "failed" for finding in findings):
        message = "prints nothing" if silent else "prints nothing that this assignment asks for"
        game = program.games[0] if program.games else None
        findings.append(failed(SHOWS_OUTPUT, f"The program {message}.", game))
    verdicts = decide(findings, rules, program.assignment.topics)
    return Judgement(None, program.files, program.language, verdicts, games=program.played)

"""Classifying one program and judging it as a part."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.build.toolchain import BuildFailure
from grader.errors import SpecError
from grader.judge.course_build import judge_course_build
from grader.judge.endings import allowing_for_locales, judge_endings
from grader.judge.finding import Finding, blocked, failed, not_tested, passed, remark
from grader.judge.game import Game
from grader.judge.hidden import hidden_games
from grader.judge.program import GaveUp, Program
from grader.judge.referee import Referee
from grader.judge.time_limit import time_limit
from grader.judge.unjudged import with_unjudged
from grader.judge.verdicts import decide
from grader.spec.assignment import BUILDS, ENGINE_RULES, SHOWS_OUTPUT, Assignment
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
    deal: str = ""


def judge_build(failure: BuildFailure) -> Judgement:
    output = failure.output.splitlines()[:20]
    finding = failed(BUILDS, failure.message, actual=output, file=failure.file, line=failure.line)
    return Judgement(None, failure.files, failure.language, {BUILDS: finding})


def classify(program: Program, referee: Referee) -> tuple[str, ...]:
    """The part that the program behaves as; none if it shows nothing of any.

    A second one is what it is when the part that the first requires was not handed in.
    """
    assert referee.classify
    with time_limit(program), suppress(GaveUp):
        found = referee.classify(program)
        return (found,) if isinstance(found, str) else tuple(found or ())
    return ()


def judge(program: Program, referee: Referee, part: str | None) -> Judgement:
    assignment = program.assignment
    rules_of = part or assignment.spec.parts[0].id
    rules = assignment.rules[rules_of]
    findings = _findings(program, referee, part) if part else []
    is_hidden = hidden_games(program, rules_of, findings)
    findings += _endings(program, rules_of, is_hidden)
    findings = allowing_for_locales(findings, program.lacking_locales)
    silent = not any(any(game.lines) for game in program.games)
    off_screen = not all(transcript.prints for transcript in assignment.transcripts[rules_of])
    if part and silent and (not program.games or off_screen or _expects_silence(findings)):
        silent = False
    if part is None or silent:
        findings = _nothing_shown(program, findings, silent)
    else:
        findings += judge_course_build(program.executable, assignment.spec.build)
    findings = [replace(f, hidden=True) if f.game and is_hidden(f.game) else f for f in findings]
    verdicts = decide([passed(BUILDS), *findings], rules, assignment.topics)
    if part is None or silent:
        return Judgement(None, program.files, program.language, verdicts, games=program.played)
    verdicts.setdefault(SHOWS_OUTPUT, passed(SHOWS_OUTPUT))
    asides = [finding for finding in findings if not finding.hidden]
    return Judgement(
        part,
        program.files,
        program.language,
        with_unjudged(verdicts, assignment, part),
        list({(f.message, f.file, f.line): f for f in asides if f.status == "remark"}.values()),
        list(dict.fromkeys(f.message for f in asides if f.status == "unreached")),
        program.played,
        _deal(program.games),
    )


def _findings(program: Program, referee: Referee, part: str) -> list[Finding]:
    assignment = program.assignment
    rules = assignment.rules[part]
    findings: list[Finding] = []
    try:
        with time_limit(program):
            for finding in referee.judge(program, part):
                findings += _checked(finding, assignment, rules)
    except GaveUp:
        findings += [blocked(rule, "The program ran away in too many games.") for rule in rules]
    return findings


def _endings(program: Program, part: str, is_hidden: Callable[[Game], bool]) -> list[Finding]:
    """Remarks name no game, so only open games may give rise to them."""
    limits = program.assignment.spec.limits
    judged = any(transcript.exit for transcript in program.assignment.transcripts[part])
    shown = judge_endings([g for g in program.games if not is_hidden(g)], limits, judged)
    hidden = judge_endings([g for g in program.games if is_hidden(g)], limits, judged)
    return [*shown, *(finding for finding in hidden if finding.rule)]


def _expects_silence(findings: list[Finding]) -> bool:
    return any(f.status == "passed" and f.rule not in ENGINE_RULES for f in findings)


def _deal(games: list[Game]) -> str:
    for game in games:
        if game.randomness.draws and not (game.setup.world.draws or game.setup.choices):
            screen = next((each for each in game.screens if each.visible), game.screens[0])
            until = screen.marks[0].row if screen.marks else len(screen.lines)
            shown = [word for line in screen.lines[:until] for word in line.split()]
            return hashlib.sha256(repr((game.setup.world, shown)).encode()).hexdigest()[:16]
    return ""


def _checked(finding: Finding, assignment: Assignment, rules: Mapping[str, Rule]) -> list[Finding]:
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
            text = f"{finding.message} {rule.hint}".strip()
            said = replace(
                remark(text, finding.file, finding.line, finding.rule), hidden=rule.hidden
            )
            return [said, not_tested(finding.rule, "It has no price, and so is only a remark.")]
    return [finding]


def _nothing_shown(program: Program, findings: list[Finding], silent: bool) -> list[Finding]:
    findings = [f for f in findings if f.rule in ENGINE_RULES]
    if not any(finding.status == "failed" for finding in findings):
        message = "prints nothing" if silent else "prints nothing that this assignment asks for"
        game = program.games[0] if program.games else None
        findings.append(failed(SHOWS_OUTPUT, f"The program {message}.", game))
    return findings

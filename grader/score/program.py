"""One program's score: its part's cap, less each mistake once."""

from __future__ import annotations

from collections.abc import Mapping

from grader.judge.evidence import evidence_of
from grader.judge.finding import Finding
from grader.judge.judgement import Judgement
from grader.result import Check, ProgramResult, Remark, points
from grader.spec.assignment import DOES_NOT_CRASH, FINISHES, Assignment
from grader.spec.model import Part
from grader.text import inert

_UNSEEN = ("blocked", "review")


def score_program(judgement: Judgement, assignment: Assignment) -> ProgramResult:
    part = assignment.part(judgement.part) if judgement.part else None
    rules = assignment.rules[(part or assignment.spec.parts[0]).id]
    lost = _deductions(judgement.verdicts, part, assignment) if part else {}
    checks = tuple(
        Check(
            id=name,
            topic=rules[name].topic,
            status=verdict.status,  # type: ignore[arg-type]  # verdicts are never remarks
            title=rules[name].title,
            message=inert(verdict.message, 600),
            hint=verdict.hint or rules[name].hint if verdict.status in ("failed", "review") else "",
            lost=points(lost.get(name, 0)),
            hidden=rules[name].hidden or verdict.hidden,
            file=verdict.file,
            line=verdict.line,
            evidence=evidence_of(verdict),
            excused=verdict.excused,
            smallest_game=inert(verdict.smallest_game),
        )
        for name, verdict in judgement.verdicts.items()
    )
    return ProgramResult(
        part=judgement.part,
        files=judgement.files,
        score=points(max(0, part.cap - sum(lost.values()))) if part else 0,
        cap=points(part.cap) if part else 0,
        title=(part.title or part.id) if part else "",
        language=judgement.language,
        checks=checks,
        remarks=tuple(Remark(inert(r.message), r.file, r.line, r.kind) for r in judgement.remarks),
        unreached=tuple(judgement.unreached),
        games=judgement.games,
        deal=judgement.deal,
    )


def _deductions(
    verdicts: Mapping[str, Finding], part: Part, assignment: Assignment
) -> dict[str, float]:
    """The points lost, by the rule under which each is shown."""
    rules, parts = assignment.rules[part.id], assignment.spec.parts
    verdicts = {name: verdict for name, verdict in verdicts.items() if not verdict.excused}
    failures = [name for name, verdict in verdicts.items() if verdict.status == "failed"]
    # What is in doubt, or hidden by a fault, costs what its failure would: no more, and no less.
    unseen = [name for name, v in verdicts.items() if v.status == "review" or v.forfeits]
    steps = {p.id: p.cap - below for p, below in zip(parts, [0, *(p.cap for p in parts)])}  # noqa: B905
    climbed = parts[: parts.index(part) + 1]
    if assignment.spec.scoring == "all-or-nothing":
        return _all_or_nothing([*failures, *unseen], climbed, assignment)

    older = assignment.rules[climbed[-2].id] if len(climbed) > 1 else {}
    lost: dict[str, float] = {}
    charged = set()
    for name in sorted([*failures, *unseen], key=lambda name: (name in unseen, name not in older)):
        rule = rules[name]
        if rule.topic == "source" and name in unseen:  # the parser's doubt is no one's fault
            continue
        if verdicts[name].points is not None:
            continue
        if rule.points is not None:
            lost[name] = rule.points
        elif rule.topic not in charged:
            lost[name] = assignment.topics[rule.topic].price
            charged.add(rule.topic)
    _add_unseen_topics(lost, verdicts, part, assignment)
    for step in climbed:
        proof = verdicts.get(step.shown_by or "")
        if proof and proof.status in _UNSEEN:
            lost[proof.rule] = steps[step.id]

    # Faults in what this part adds never take a program below the part before.
    room = steps[part.id]
    for name in lost:
        priced_by_topic = rules[name].points is None
        if priced_by_topic and name not in older and name not in (DOES_NOT_CRASH, FINISHES):
            lost[name] = min(lost[name], room)
            room -= lost[name]
    priced = {name: v.points for name, v in verdicts.items() if v.status != "passed"}
    return lost | {name: price for name, price in priced.items() if price is not None}


def _add_unseen_topics(
    lost: dict[str, float], verdicts: Mapping[str, Finding], part: Part, assignment: Assignment
) -> None:
    """A topic never seen to work earns nothing; nor does such a rule with its own points."""
    rules = assignment.rules[part.id]
    for name, topic in assignment.topics.items():
        own = [rule for rule in verdicts if rules[rule].topic == name]
        if own and topic.unseen and all(verdicts[rule].status in _UNSEEN for rule in own):
            shown_under = next((rule for rule in own if rule in lost), own[0])
            lost[shown_under] = max(topic.unseen, lost.get(shown_under, 0))
    for name, verdict in verdicts.items():
        if verdict.status in _UNSEEN and rules[name].topic != "source" and rules[name].points:
            lost[name] = rules[name].points or 0


def _all_or_nothing(
    failures: list[str], climbed: tuple[Part, ...], assignment: Assignment
) -> dict[str, float]:
    """A program earns the cap of the last part in whose rules it has no fault."""
    earned = 0.0
    for part in climbed:
        if broken := [name for name in failures if name in assignment.rules[part.id]]:
            return {broken[0]: climbed[-1].cap - earned}
        earned = part.cap
    return {}

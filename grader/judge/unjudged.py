"""Rules about which nothing was found. Each still gets a verdict, and none gets a pass."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from grader.judge.finding import Finding, blocked, not_tested, review
from grader.spec.assignment import ENGINE_RULES, Assignment

_UNTESTED = "It was never put to the test."


def with_unjudged(
    verdicts: Mapping[str, Finding], assignment: Assignment, part: str
) -> dict[str, Finding]:
    """A verdict for every rule of the part, in the rules' order."""
    rules = assignment.rules[part]
    faulty = any(verdict.status in ("failed", "review") for verdict in verdicts.values())
    seen = any(v.status != "blocked" for name, v in verdicts.items() if name not in ENGINE_RULES)
    if not seen and not faulty:
        verdicts = {name: verdicts[name] for name in ENGINE_RULES if name in verdicts}

    def verdict_on(name: str) -> Finding:
        if name in ENGINE_RULES:
            return blocked(name, _UNTESTED) if faulty else not_tested(name)
        if not seen and not faulty:
            return review(name, "The referee judged nothing, so this was not seen to work.")
        if faulty and needs_own_proof(name, verdicts, assignment, part):
            return blocked(name, _UNTESTED, forfeits=not seen)
        return not_tested(name)

    return {name: verdicts.get(name) or verdict_on(name) for name in rules}


def needs_own_proof(name: str, judged: Collection[str], assignment: Assignment, part: str) -> bool:
    """Whether points rest on this rule that the verdicts on other rules do not account for."""
    rules = assignment.rules[part]
    rule = rules[name]
    if any(step.shown_by == name for step in assignment.spec.parts):
        return True
    if rule.points is not None:
        return rule.points > 0
    topic = assignment.topics[rule.topic]
    others = {rules[other].topic for other in judged if other not in ENGINE_RULES}
    return bool(topic.price or topic.unseen) and rule.topic not in others

"""From many findings to one verdict per rule: one mistake, named once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from grader.judge.finding import Finding
from grader.spec.model import Rule, Topic

_WEIGHT = {"failed": 0, "review": 1, "passed": 2, "blocked": 3}


def decide(
    findings: Iterable[Finding], rules: Mapping[str, Rule], topics: Mapping[str, Topic]
) -> dict[str, Finding]:
    """The weightiest finding about each rule, in the rules' order; among equals, the shortest."""
    relevant = [finding for finding in findings if finding.rule in rules]
    by_rule = defaultdict(list)
    for finding in _without_consequences(relevant, rules, topics):
        by_rule[finding.rule].append(finding)
    return {name: min(by_rule[name], key=_rank) for name in rules if name in by_rule}


def _rank(finding: Finding) -> tuple[int, int, int]:
    game = finding.game
    if game is None:
        return _WEIGHT[finding.status], 0, 0
    until = game.screens[: finding.screen % len(game.screens) + 1]
    return _WEIGHT[finding.status], sum(len(screen.marks) for screen in until), len(game.typed)


def _without_consequences(
    findings: list[Finding], rules: Mapping[str, Rule], topics: Mapping[str, Topic]
) -> list[Finding]:
    """Set aside a topic that fails only in games where a topic that explains it fails too."""
    games = defaultdict(set)
    for finding in findings:
        if finding.status == "failed":
            games[rules[finding.rule].topic].add(finding.game)
    explained: dict[str, str] = {}
    for effect, where in games.items():
        causes = [c for c in games if effect in topics[c].explains and c not in explained]
        if causes and None not in where and where <= set().union(*(games[c] for c in causes)):
            explained[effect] = next(cause for cause in causes if games[cause] & where)
    return [
        replace(
            finding, status="blocked", message=f"It follows from the `{cause}` fault.", game=None
        )
        if finding.status == "failed" and (cause := explained.get(rules[finding.rule].topic))
        else finding
        for finding in findings
    ]

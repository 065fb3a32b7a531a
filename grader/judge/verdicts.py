"""From many findings to one verdict per rule: one mistake, named once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from grader.judge.finding import Finding
from grader.judge.game import Game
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


def _screen(finding: Finding) -> int:
    return finding.screen % len(finding.game.screens) if finding.game else 0


def _rank(finding: Finding) -> tuple[int, ...]:
    """What a student may be shown comes before what is hidden, and a cost before an excuse."""
    weight = (_WEIGHT[finding.status], finding.hidden, finding.excused, not finding.forfeits)
    game = finding.game
    if game is None:
        return *weight, 0, 0, 0
    until = game.screens[: _screen(finding) + 1]
    marks = sum(len(screen.marks) for screen in until)
    return *weight, marks, len(game.typed), len(game.setup.stdin or b"")


def _without_consequences(
    findings: list[Finding], rules: Mapping[str, Rule], topics: Mapping[str, Topic]
) -> list[Finding]:
    """Set aside a topic that fails only in games where a topic that explains it fails too."""
    failures = [finding for finding in findings if finding.status == "failed"]
    # By topic and game, the first screen that fails.
    first: dict[str, dict[Game | None, int]] = {rules[f.rule].topic: {} for f in failures}
    for finding in sorted(failures, key=_screen, reverse=True):
        first[rules[finding.rule].topic][finding.game] = _screen(finding)

    def follows(effect: str, cause: str, game: Game | None) -> bool:
        """What is wrong on a game's first screen does not come from a fault on a later one."""
        together = game is not None and game in first[cause]
        return together and (first[effect][game] > 0 or first[cause][game] == 0)

    explained: dict[str, str] = {}
    for effect, games in first.items():
        causes = [c for c in first if effect in topics[c].explains and c not in explained]
        found = [next((c for c in causes if follows(effect, c, game)), "") for game in games]
        if all(found):
            explained[effect] = found[0]
    return [
        replace(
            finding, status="blocked", message=f"It follows from the `{cause}` fault.", game=None
        )
        if finding.status == "failed" and (cause := explained.get(rules[finding.rule].topic))
        else finding
        for finding in findings
    ]

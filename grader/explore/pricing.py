"""What the findings cost: each mistake its price, and what was never seen to work its share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.explore.steps import turns_of
from grader.explore.trial import Played, Trial
from grader.judge.endings import judge_endings
from grader.judge.finding import Finding, blocked, not_tested, passed
from grader.spec.explore_rules import SEEN, WORDING

_LEAST_RIGHT = 0.2  # of the times that a kind of line is due; less may be chance
_MOST_NAMED = 4


def priced(
    trial: Trial, part: str, findings: Sequence[Finding], steered: bool, stopped: bool
) -> list[Finding]:
    """Together with a crash or a hang, they take no more than the points of `explore`."""
    assignment = trial.program.assignment
    rules, worth = assignment.rules[part], assignment.explored[part]
    endings = judge_endings(trial.program.games, assignment.spec.limits)
    fatal = {rules[each.rule].topic for each in endings if each.status == "failed"}
    charged = for_play = sum(assignment.topics[topic].price for topic in fatal)
    faulty, result, seen = bool(fatal), [], set()
    for finding in findings:
        if finding.status in ("failed", "review"):
            topic = rules[finding.rule].topic
            own = (finding.points, rules[finding.rule].points, assignment.topics[topic].price)
            price = next(each for each in own if each is not None)
            # Left to its topic, a slip is charged once even if a transcript shows it too.
            if finding.rule != WORDING or charged + price > worth:
                finding = replace(finding, points=max(0, min(price, worth - charged)))
            if finding.rule not in seen:
                charged += price
                for_play += price * (topic == "play")
            seen.add(finding.rule)
            faulty |= topic == "play" and finding.status == "failed"
        result.append(finding)
    unseen, share = _unseen_kinds(trial, steered, stopped) if faulty else ([], 0)
    if not unseen:
        return [*result, passed(SEEN)]
    more = min(worth - charged, share * worth - for_play)
    if more <= 0 or (len(unseen) == 1 and share <= 1 / 3):  # that one is the mistake itself
        return [*result, not_tested(SEEN, "The mistakes that were charged account for the rest.")]
    listed = ", ".join(f"`{line}`" for line in unseen[:_MOST_NAMED])
    message = f"Lines such as these never, or hardly ever, came out right: {listed}"
    message += f", and {len(unseen) - _MOST_NAMED} more." if len(unseen) > _MOST_NAMED else "."
    return [*result, replace(blocked(SEEN, message), points=round(more, 2))]


def _unseen_kinds(trial: Trial, steered: bool, stopped: bool) -> tuple[list[str], float]:
    """An example of each kind of line that never came out right, and their share of all kinds.

    A title or a menu counts for nothing. `stopped`: the program ran away before all was played.
    """
    matcher = trial.matcher
    by_variety = sorted(trial.exploration.kinds.items(), key=lambda pair: pair[1].texts)
    kinds = {matcher.label(name): kind for name, kind in by_variety}
    due: Counter[str] = Counter()
    right: Counter[str] = Counter()
    texts: dict[bool, dict[str, set[str]]] = {True: defaultdict(set), False: defaultdict(set)}
    for played in trial.played:
        for text, is_right in _lines(trial, played, steered):
            kind = matcher.label(matcher.read(text).kind)
            due[kind] += 1
            right[kind] += is_right
            texts[is_right][kind].add(text.rstrip())
    games = trial.exploration.games
    planned = {matcher.label(matcher.read(step.text).kind) for run in games for step in run.steps}
    reached = [name for name in kinds if name in (planned if stopped else due)]
    counted = [n for n in reached if not (kinds[n].always and kinds[n].texts == 1)] or reached

    def works(name: str) -> bool:
        varied = len(texts[True][name]) >= min(2, len(texts[True][name] | texts[False][name]))
        return varied and right[name] >= max(1, _LEAST_RIGHT * due[name])

    unseen = [kinds[name].example.strip() for name in counted if not works(name)]
    return unseen, len(unseen) / max(1, len(counted))


def _lines(trial: Trial, played: Played, steered: bool) -> list[tuple[str, bool]]:
    """Each line that was due in this game, and whether it came."""
    matcher, result = trial.matcher, played.result
    cut = played.game.ending.cut_short
    if result is None:
        return []
    due = played.planned.steps if played.planned and cut and steered else result.run.steps
    lines = [(step.text, True) for step in due[: result.match.due] if step.what == "line"]
    if result.match.whole and not cut:
        return lines
    seen = iter(turns_of(played.steps[result.match.seen :]))
    turn, rest = next(seen), due[result.match.due :]
    for at, step in enumerate(rest):
        if step.what == "typed":
            turn = next(seen, [])
        elif step.what == "line" and (steered or not at):
            lines.append((step.text, any(matcher.says_the_same(rest, at, got) for got in turn)))
        elif step.what == "line":  # with unknown luck, all that shows is that it has such a line
            lines.append((step.text, matcher.read(step.text).kind in matcher.printed))
    return lines

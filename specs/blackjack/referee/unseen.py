"""What was never seen. Luck costs nothing; what the student's own fault hid is not earned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.api import End, Finding, Rule, blocked, not_tested, review, unreached

from .situations import met_in, wanted
from .trial import Trial, first_cards

_NOT_THE_REFEREES = ("builds", "does-not-crash", "finishes", "shows-output", "cards-in-an-array")
_SHOWN_BY_ANY_DECK = ("table-layout", "hit-or-stand")
# To leave the dealer to the user is one mistake, though it leaves nothing to pause for.
_PART_OF = {"pause": "dealer"}


def situations(trial: Trial, by_luck: bool) -> Iterator[Finding]:
    """Those that did not come up on a deck that could not be stacked."""
    met = met_in(trial.games)
    one_deck = len({first_cards(notes)[:2] for notes in trial.unsteered}) == 1
    assignment = trial.program.assignment
    prices = {"best-score": assignment.topics["score"].price}
    steered = any(notes.played.plan for notes in trial.games)
    for name, rule in wanted(trial.handout).items():
        if name not in met and by_luck:
            yield from (unreached(name), not_tested(rule, f"Luck never brought this up: {name}."))
        elif name not in met and one_deck and not steered and rule not in _SHOWN_BY_ANY_DECK:
            message = f"Every run deals the same cards, so this never came up: {name}."
            # The rule was seen to work on these cards, so it costs its topic and not a whole step.
            yield replace(blocked(rule, message, forfeits=True), points=prices.get(rule))


def unanswered(trial: Trial) -> Iterator[Finding]:
    """If a question of the program's own kept most games from their end, a person must look."""
    stopped = (notes.played for notes in trial.games if notes.game.ending.how is End.STOPPED)
    stuck = [each for each in stopped if [e.kind for e in each.exchanges[-3:]] == ["other"] * 3]
    if 2 * len(stuck) > len(trial.games) and (asked := stuck[0].exchanges[-3].question.line):
        message = f"The grader found no answer to `{asked.strip()}`."
        yield review("take-turns", message, stuck[0].game)


def hidden_by_faults(
    trial: Trial, findings: Sequence[Finding], rules: Mapping[str, Rule]
) -> Iterator[Finding]:
    """The rules on which nothing was found. A crash has its own price for what it cuts off."""
    died = any(game.ending.cut_short for game in trial.program.games)
    faulty = {rules[f.rule].topic for f in findings if f.status in ("failed", "review")}
    judged = {finding.rule for finding in findings if finding.rule}
    topics = {"hang", *(rules[name].topic for name in judged)}
    message = "Another fault kept this from ever being seen to work."
    message = "The grader could not get this far." if trial.lost and not died else message
    for name, rule in rules.items() if died or faulty else ():
        if name not in judged and name not in _NOT_THE_REFEREES:
            excused = died or rule.topic in topics or _PART_OF.get(rule.topic) in faulty
            yield blocked(name, message, forfeits=not excused)

"""The checks on an `explore` block, and the rules and prices that it brings."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from grader.spec.document import Document
from grader.spec.explore import CARDS, Explore, Mistake
from grader.spec.explore_answers import parse_template
from grader.spec.model import OUTPUT, Part, Rule, Topic
from grader.spec.transcript_file import rule_id

WORDING, TIMING, LUCK, SEEN = "wording", "clears-and-pauses", "luck", "seen-to-work"
PLAY = ("play", "play-2", "play-3", "play-4")  # one for each separate mistake

_SHARES = {"play": 0.15, "luck": 0.1, "crash": 0.1, "hang": 0.1, "format": 0.05}
_MOST_OUTCOMES = 1_000_000
_PLAY_HINT = "Play this game by hand from the handout, and find the first line that differs."
_RULES = {
    PLAY[0]: Rule(topic="play", title="the program does what the handout says", hint=_PLAY_HINT),
    **{
        name: Rule(topic="play", title=f"it makes no {ordinal} mistake", hint=_PLAY_HINT)
        for name, ordinal in zip(PLAY[1:], ("second", "third", "fourth"), strict=True)
    },
    SEEN: Rule(topic="play", title="each part of the output is seen to work"),
    WORDING: Rule(
        topic="format",
        title="the wording and the layout are the handout's",
        hint="Copy the text from the handout, with its capitals, punctuation and spaces.",
    ),
    TIMING: Rule(topic="format", title="it clears the screen and pauses where the handout does"),
    LUCK: Rule(topic="luck", title="its luck is fair"),
}


def check_explore(document: Document, explore: Explore, locate: Callable[[str], Path]) -> None:
    luck = str(explore.luck)
    if explore.luck not in (None, CARDS) and not (
        luck.isascii() and luck.isdigit() and 2 <= int(luck) <= _MOST_OUTCOMES
    ):
        cause = f"`luck` is `{CARDS}`, or a number of outcomes from 2 up, not `{luck}`"
        raise document.error(["explore", "luck"], cause)
    if explore.piped is not None:
        if explore.answers:
            raise document.error(["explore", "piped"], "give `answers` or `piped`, not both")
        if not os.path.isfile(path := locate(explore.piped)):  # noqa: PTH113  # Path's may raise
            raise document.error(["explore", "piped"], f"there is no file {path}")
    for key, texts in explore.answers.items():
        for index, text in enumerate(texts):
            try:
                parse_template(text)
            except ValueError as error:
                raise document.error(["explore", "answers", key, index], str(error)) from error
    names = [mistake_rule(mistake) for mistake in explore.mistakes]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise document.error(["explore", "mistakes", index], "two mistakes have this name")


def mistake_rule(mistake: Mistake) -> str:
    return f"mistake-{rule_id(mistake.name)}"


def with_explore_rules(explore: Explore, others: Mapping[str, Rule]) -> dict[str, Rule]:
    """A spec may give one of these rules a title or a hint of its own."""
    known = {
        mistake_rule(each): Rule(topic="play", title=f"known mistake: {each.name}", hint=each.hint)
        for each in explore.mistakes
    }
    return {**others, **{n: rule for n, rule in (known | _RULES).items() if n not in others}}


def explore_points(explore: Explore, part: Part, others: Mapping[str, Rule]) -> float:
    """What the other checks' own points leave of the cap; half of that if some have none."""
    if explore.points is not None:
        return min(explore.points, part.cap)
    left = max(0, part.cap - sum(rule.points or 0 for rule in others.values()))
    sharing = any(rule.topic == OUTPUT and rule.points is None for rule in others.values())
    return left / 2 if sharing else left


def explore_topics(points: float) -> dict[str, Topic]:
    """The prices, for a spec whose `topics` give none."""
    return {name: Topic(price=round(points * share, 2)) for name, share in _SHARES.items()}

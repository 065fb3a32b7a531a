"""A locked die keeps its value, and a rolled die is rolled."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.api import Finding, passed

from .dice import Locks, contains, kept, spell
from .manners import AllOrNone, Keys, Manner, Picks, Unasked
from .prompts import TITLE, Prompt
from .reading import Played

# A rolled die's old value is among the new dice at most 42% of the time.
ENOUGH_TURNS = 24
NEVER_ASKS = "The program never waits to be told which dice to lock."

_MEANINGS = {"lock": r"lock|keep|hold", "roll": r"(?:re-?)?roll|(?:re-?)?throw"}


def judge_locks(turns: Sequence[Played], manner: Manner) -> Iterator[Finding]:
    if isinstance(manner, Unasked | AllOrNone):
        together = "One answer locks or rolls all three dice; each die should have its own."
        yield turns[0].fails(
            "each-die-asked", NEVER_ASKS if isinstance(manner, Unasked) else together
        )
        return
    if skipped := [played for played in turns if played.turn.skipped_a_die]:
        when = "In a game's first turn, the" if len(skipped) < len(turns) / 2 else "The"
        answers = len(skipped[0].turn.questions)
        message = f"{when} program waits for an answer about only {answers} of the 3 dice."
        yield skipped[0].fails("each-die-asked", message)
        return
    yield passed("each-die-asked")
    turns = [played for played in turns if played.first.dice and played.second.dice]
    if not turns:
        return
    for order in turns[0].orders:
        broken = [p for p in turns if not contains(p.second.dice, kept(p.orders[order], p.locks))]
        if not broken:
            break
    if broken:
        played = max(broken, key=lambda played: sum(played.locks))
        first = played.orders[order]
        message = f"should keep {spell(kept(first, played.locks))}"
        yield played.fails("locked-die-stays", _story(played, manner, message))
    elif effect := _swapped(manner, turns[0].turn.questions[0]):
        played = max(turns, key=lambda played: sum(played.locks) == 1)
        yield played.fails("locked-die-stays", f"The answers work the wrong way round: {effect}.")
    elif any(any(played.locks) for played in turns):
        yield passed("locked-die-stays")
    stuck = stuck_dice(turns)
    for (_, at), group in stuck.items():
        if len(group) >= ENOUGH_TURNS:
            played = max(group, key=lambda played: len(set(played.first.dice)))
            story = _story(played, manner, f"should roll die {at + 1}")
            yield played.fails(
                "rolled-die-changes",
                f"{story} It kept its value in all of {len(group)} such turns.",
            )
            return
    if not stuck:
        yield passed("rolled-die-changes")


def stuck_dice(turns: Sequence[Played]) -> dict[tuple[Locks, int], list[Played]]:
    """For each answer and each die that it rolls: its turns, if the die has never changed."""
    by_locks = defaultdict(list)
    for played in turns:
        if played.first.dice and played.second.dice and not played.turn.skipped_a_die:
            by_locks[played.locks].append(played)
    return {
        (locks, at): group
        for locks, group in by_locks.items()
        for at in range(3)
        if not locks[at] and all(_stayed(played, at) for played in group)
    }


def _stayed(played: Played, at: int) -> bool:
    also = tuple(locked or place == at for place, locked in enumerate(played.locks))
    return all(contains(played.second.dice, kept(dice, also)) for dice in played.orders.values())


def _story(played: Played, manner: Manner, should: str) -> str:
    answers = ", ".join(
        f"`{answer}`" if answer else "Enter" for answer in manner.answers(played.locks)
    )
    first, second = spell(played.first.dice), spell(played.second.dice)
    return f"With the dice {first}, answering {answers} {should}, but the second roll is {second}."


def _swapped(manner: Keys | Picks, question: Prompt) -> str:
    """Only plain English can show this; where the wording leaves any doubt, the keys are right."""
    text = TITLE.sub("", "\n".join(question.lines[-4:]).lower())
    if isinstance(manner, Keys):
        meanings = [_meaning(key.lower(), text) for key in (manner.lock, manner.roll)]
        effect = f"`{manner.roll}` rolls a die, and `{manner.lock}` keeps it"
        return effect if meanings == ["roll", "lock"] else ""
    does, should = ("lock", "roll") if manner.to_lock else ("roll", "lock")
    asks = rf"[^?(,]*\b(?:dice|positions)\b[a-z ]*(?<!not) to (?:{_MEANINGS[should]})\b"
    wrong = manner.offered and re.match(asks, question.line.lower())
    return f"the dice that are named are {does}ed, not {should}ed" if wrong else ""


def _meaning(key: str, text: str) -> str | None:
    if not key:
        return None
    bare = re.sub(r"[(\[](\w)[)\]](?=\w)", r"\1", text)
    explained = rf"(?<![\w'])['\"(\[]?{re.escape(key)}['\"]? ?(?:[=)\].-]|to\b|for\b) ?(?:{{}})\b"
    found = [
        name for name, verb in _MEANINGS.items() if re.search(explained.replace("{}", verb), bare)
    ]
    if not found and key not in ("y", "n", "yes", "no"):  # the word itself, or its initial
        found = [
            name
            for name, verb in _MEANINGS.items()
            if any(word.startswith(key) for word in re.findall(rf"\b(?:{verb})\b", bare))
        ]
    elif not found:  # `Lock die 1? (y/n)`
        line = bare.rstrip().rpartition("\n")[2]
        verbs = [name for name, verb in _MEANINGS.items() if re.search(rf"\b(?:{verb})\b", line)]
        for name in verbs if len(verbs) == 1 else ():
            if re.search(
                rf"(?:^|[.:?)-]|to) *(?:{_MEANINGS[name]})(?: (?:die|dice|it|this|the)\b|\?)", line
            ):
                found = [name if key.startswith("y") else next(n for n in _MEANINGS if n != name)]
    return found[0] if len(found) == 1 else None

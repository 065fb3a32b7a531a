"""A locked die keeps its value, and a rolled die is rolled."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.api import Finding, passed, tries_needed

from .faults import check, for_a_person
from .manners import Keys, Manner
from .model import LOCK_ALL, ROLL_ALL, Locks, alike, contains, kept, spell
from .record import Turn

NEVER_ASKS = "The program never waits to be told which dice to lock."
# A rolled die's old value is among the new dice at most 43% of the time.
ENOUGH_TURNS = tries_needed(1 - 0.43, among=12)


def judge_locks(turns: Sequence[Turn], manner: Manner | None) -> Iterator[Finding]:
    if manner is None:
        yield check("each-die-asked", turns, lambda _: NEVER_ASKS)
        return
    yield check("each-die-asked", turns, _skipped)
    if not (turns := _legible(turns)):
        return
    order = min(turns[0].orders, key=lambda name: sum(_lost(turn, name) for turn in turns))
    locking = [turn for turn in turns if any(turn.locks)]
    stuck = stuck_dice(turns)
    # Where both keys do the same, only their words could say which was meant to lock.
    useless = isinstance(manner, Keys) and all(_lost(t, order) for t in locking if t.throw.second)

    def loses_a_die(turn: Turn) -> str:
        if not _legible([turn]) or not _lost(turn, order) or (useless and all(turn.locks)):
            return ""
        if useless:
            return _story(turn, order, "should keep some dice") + " Neither answer keeps a die."
        return _story(turn, order, f"should keep {spell(kept(turn.orders[order], turn.locks))}")

    if locking:
        most_first = sorted(locking, key=lambda turn: -sum(turn.locks))
        finding = check("locked-die-stays", most_first, loses_a_die)
        yield finding if finding.status == "failed" else _judge_words(turns, manner)
    for (locks, at), group in stuck.items():
        if len(group) >= ENOUGH_TURNS:
            yield _stuck(group, locks, at, order)
            return
    if not stuck and not all(all(turn.locks) for turn in turns):
        yield passed("rolled-die-changes")


def stuck_dice(turns: Sequence[Turn]) -> dict[tuple[Locks, int], list[Turn]]:
    """For each answer and each die that it rolls: its turns, if the die has never changed."""
    by_locks = defaultdict(list)
    for turn in _legible(turns):
        by_locks[turn.locks].append(turn)
    return {
        (locks, at): group
        for locks, group in by_locks.items()
        for at in range(3)
        if not locks[at] and all(_stayed(turn, at) for turn in group)
    }


def works_backwards(turns: Sequence[Turn]) -> bool:
    """A program that draws alike for both answers shows only on its screen which one rolls."""
    same = {(t.locks, alike(t.first.dice, t.second.dice)) for t in _legible(turns)}
    return (ROLL_ALL, False) not in same and {(ROLL_ALL, True), (LOCK_ALL, False)} <= same


def _stuck(group: Sequence[Turn], locks: Locks, at: int, order: str) -> Finding:
    def complaint(turn: Turn) -> str:
        if not _legible([turn]) or turn.locks != locks or not _stayed(turn, at):
            return ""
        story = _story(turn, order, f"should roll die {at + 1}")
        return f"{story} That die kept its value in all of {len(group)} such turns."

    return check(
        "rolled-die-changes", sorted(group, key=lambda t: -len(set(t.first.dice))), complaint
    )


def _judge_words(turns: Sequence[Turn], manner: Manner) -> Finding:
    """Lock and roll are the handout's words. What others mean is for a person to say."""
    words = manner.words_against(turns[0].questions[0])

    def complaint(turn: Turn) -> str:
        if not words or not _legible([turn]) or sum(turn.locks) != 1 or not turn.throw.second:
            return ""
        order = min(turn.orders, key=lambda name: _lost(turn, name))
        keeps = spell(kept(turn.orders[order], turn.locks))
        return (
            f"The answers work the wrong way round. With the dice {spell(turn.orders[order])}, "
            f"answering {_answers(turn)} keeps the {keeps} and rolls the other two."
        )

    finding = check("locked-die-stays", turns, complaint)
    return finding if any("lock" in w or "roll" in w for w in words) else for_a_person(finding)


def _skipped(turn: Turn) -> str:
    if not turn.skipped_a_die:
        return ""
    count = len(turn.answers)
    return (
        f"In turn {turn.number}, the program waits for an answer about only {count} of the 3 dice."
    )


def _legible(turns: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in turns if turn.orders and turn.second.dice and not turn.skipped_a_die]


def _lost(turn: Turn, order: str) -> bool:
    return not contains(turn.second.dice, kept(turn.orders.get(order, turn.first.dice), turn.locks))


def _stayed(turn: Turn, at: int) -> bool:
    also = tuple(locked or place == at for place, locked in enumerate(turn.locks))
    return all(contains(turn.second.dice, kept(dice, also)) for dice in turn.orders.values())


def _answers(turn: Turn) -> str:
    return ", ".join(f"`{answer}`" if answer else "Enter" for answer in turn.answers)


def _story(turn: Turn, order: str, should: str) -> str:
    first, second = spell(turn.orders.get(order, turn.first.dice)), spell(turn.second.dice)
    did = f"With the dice {first}, answering {_answers(turn)}"
    return f"{did} {should}, but the second roll is {second}."

"""Luck that leans one way, and games that are a little unlike one already played."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from random import Random

from grader.explore.dealing import SIZE, as_luck
from grader.explore.exploration import Luck, Run
from grader.explore.lines import Reader
from grader.explore.steps import turns_of
from grader.toolkit.cards import DECK, RANKS, cards_in, rank_of
from grader.world.world import Draw

# An answer that the spec does not allow where it is asked for is replaced by one that it does.
Plan = tuple[tuple[str, ...], Luck]


def leaning_luck(chooser: Random, outcomes: int, cards: bool) -> Luck:
    """Luck in which a few outcomes, or a few ranks, come far more often than the rest."""
    if cards:
        weights = {rank: chooser.choice((1, 1, 1, 4, 20)) for rank in RANKS}
        weights["A"] *= chooser.choice((1, 5))
        return as_luck(sorted(DECK, key=lambda card: chooser.expovariate(weights[rank_of(card)])))
    if not outcomes:
        return ()
    some = [*chooser.choices(range(outcomes), k=min(outcomes, 8)), 0, outcomes - 1]
    shares = [chooser.choice((0.05, 1, 1, 4)) for _ in some]
    return tuple((k, outcomes) for k in chooser.choices(some, shares, k=chooser.choice((8, 120))))


def varied(run: Run, turn: int, chooser: Random, read: Reader, cards: bool) -> Plan:
    """A plan like this game's, changed at about this turn. Where it ends, the game goes on anew."""
    answers, luck, made = list(run.answers), list(run.luck), made_by_turn(run, cards)
    turn = min(turn, len(answers))
    move = chooser.choice(("cut", "cut", "repeat", "answer", "answer", "luck", "luck"))
    if move in ("answer", "luck") and answers:
        # Changing every turn that went like this one gives a game in which that never happens.
        replies = [[read(step.text).kind for step in each][:3] for each in turns_of(run.steps)]
        turn = max(turn, move == "answer")
        alike = [at for at, reply in enumerate(replies) if reply == replies[turn] and at]
        for at in alike if chooser.random() < 0.4 and len(alike) < len(answers) else [turn]:
            if move == "answer":
                answers[at - 1] = _tweaked(answers[at - 1], run.answers, chooser)
            elif luck:
                first = made[at - 1] if at else 0
                _redraw(luck, chooser.randrange(first, max(made[at], first + 1)), chooser, cards)
    elif move == "repeat" and turn:
        first, times = max(0, turn - chooser.choice((1, 1, 2))), chooser.choice((1, 2, 4, 12))
        answers[turn:turn] = answers[first:turn] * times
        if not cards:
            luck[made[turn] : made[turn]] = luck[made[first] : made[turn]] * times
    elif move == "luck" and luck:
        _redraw(luck, chooser.randrange(max(1, made[-1])), chooser, cards)
    else:
        keep = made[turn] if chooser.random() < 0.85 else made[max(0, turn - 1)]
        del answers[turn:], luck[keep:]
        if cards:
            start = len(luck) - len(luck) % SIZE
            rest = [DECK[card] for card, _ in (*luck[start:], *leaning_luck(chooser, 0, True))]
            luck[start:] = as_luck(rest)
    return tuple(answers), tuple(luck)


def _redraw(luck: list[Draw], at: int, chooser: Random, cards: bool) -> None:
    at = at if at < len(luck) else chooser.randrange(len(luck))
    if cards:
        other = at - at % SIZE + chooser.randrange(SIZE // 2, SIZE)
        luck[at], luck[other] = luck[other], luck[at]
    else:
        k, n = luck[at]
        luck[at] = chooser.choice((0, n - 1, (k + 1) % n, (k - 1) % n, chooser.randrange(n))), n


def made_by_turn(run: Run, cards: bool) -> list[int]:
    """How much of the luck has been used before each answer, and at the end."""
    made = [step.made for step in run.steps if step.what == "typed"] + [len(run.luck)]
    if not cards:
        return made
    used, shown = [], set()
    for turn, end in zip(turns_of(run.steps), made, strict=True):
        deck = [DECK[card] for card, _ in run.luck[max(0, end - SIZE) : max(end, SIZE)]]
        lines = "\n".join(step.text for step in turn if step.made == end)
        shown |= {max(0, end - SIZE) + deck.index(c) for c in cards_in(lines) if c in deck}
        used.append(max(shown, default=-1) + 1)
    return used


def _tweaked(answer: str, others: Sequence[str], chooser: Random) -> str:
    """Its words in another order, a number moved a little, or another answer of the game."""
    words = answer.split(" ")
    numbers = [at for at, word in enumerate(words) if re.fullmatch(r"-?\d+(\.\d+)?", word)]
    if len(words) > 1 and chooser.random() < 0.4:
        chooser.shuffle(words)
    elif numbers and chooser.random() < 0.8:
        at = chooser.choice(numbers)
        places = len(words[at].partition(".")[2])
        step = chooser.choice((1, -1)) * chooser.choice((1, 1, 2, 3, 5, 10, 50))
        words[at] = f"{Decimal(words[at]) + Decimal(step).scaleb(-places):.{places}f}"
    else:
        return chooser.choice([*(other for other in others if other != answer), "\n"])
    return " ".join(words)

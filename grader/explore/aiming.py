"""Choosing answers and luck that are likely to meet a tie, a repeat, a limit or a long run."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from random import Random

from grader.explore.dealing import SIZE, as_luck
from grader.explore.exploration import Luck, Run
from grader.explore.playing import MOST_ANSWERS
from grader.explore.steps import turns_of
from grader.spec.explore_answers import Answers, Span, Template
from grader.toolkit.cards import DECK, RANKS, cards_in, rank_of

_PRINTED = re.compile(r"(-?)[$€£]?(\d{1,12}(?:\.\d{1,6})?)")
_REMEMBERED = 12  # numbers, of those last printed or typed

Plan = tuple[tuple[str, ...], Luck]


class Aim:
    """The answers of one game. Each game leans to some answers, so some never quit or go wrong."""

    def __init__(
        self, answers: Answers, constants: Sequence[str], chooser: Random, planned: Sequence[str]
    ) -> None:
        self.answers, self.chooser, self.planned = answers, chooser, planned
        self.constants = [Decimal(constant) for constant in constants] or [Decimal(0)]
        self.numbers: list[Decimal] = []
        self.typed: dict[str, list[str]] = {}
        self.weights = {
            key: [chooser.choice((0.02, 0.02, 0.3, 1, 1)) for _ in templates]
            for key, templates in answers.templates.items()
        }

    def __call__(self, number: int, fresh: Sequence[str]) -> str | None:
        key = self.answers.key_for(fresh)
        if key is None or number >= MOST_ANSWERS:
            return None
        for line in fresh[-6:]:
            found = [Decimal(sign + digits) for sign, digits in _PRINTED.findall(line)]
            if len(found) <= 3:  # more are a menu or a table
                self.numbers += found
        answer = self.planned[number] if number < len(self.planned) else None
        if answer is None or not self.answers.fits(key, answer):
            answer = self._choose(key)
        self.typed.setdefault(key, []).append(answer)
        return answer

    def _choose(self, key: str) -> str:
        chooser = self.chooser
        if key in self.typed and chooser.random() < 0.12:
            earlier = chooser.choice(self.typed[key])
            again = chooser.choice((earlier, earlier.swapcase()))
            return again if self.answers.fits(key, again) else earlier
        template = chooser.choices(self.answers.templates[key], self.weights[key])[0]
        return self._fill(template) if chooser.random() < 0.6 else template.pick(chooser)

    def _fill(self, template: Template) -> str:
        values: list[str] = []
        for hole in template.holes:
            aimed = self._aimed(hole, values) if isinstance(hole, Span) else None
            if not isinstance(hole, Span) and values and self.chooser.random() < 0.3:
                tie = self.chooser.choice(values)
                aimed = tie if re.fullmatch(hole.regex, tie) else None
            values.append(aimed or hole.pick(self.chooser, edge=self.chooser.random() < 0.3))
        return template.fill(values)

    def _aimed(self, span: Span, before: Sequence[str]) -> str | None:
        """A number just printed or typed, a constant, or the sum or difference of two of them."""
        chooser = self.chooser
        own = [Decimal(value) for value in before if _PRINTED.fullmatch(value)]
        recent = own or self.numbers[-chooser.choice((1, 1, 2, _REMEMBERED)) :] or [Decimal(0)]
        for _ in range(4 if chooser.random() < 0.75 else 0):
            near, other = chooser.choice(recent), chooser.choice(recent)
            constant = chooser.choice(self.constants) / chooser.choice((1, 1, 100))
            choices = (near, near, -near, constant, near + constant, constant - near, near + other)
            step = chooser.choice((0, 0, 0, 0, 1, -1, chooser.randint(-99, 99) * bool(span.places)))
            units = span.units(chooser.choice(choices) + Decimal(step).scaleb(-span.places))
            if units is not None:
                return span.written(units)
        return None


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


def varied(run: Run, turn: int, chooser: Random, cards: bool) -> Plan:
    """A plan like this game's, changed at about this turn. Where it ends, the game goes on anew."""
    answers, luck = list(run.answers), list(run.luck)
    turn = min(turn, len(answers))
    made = made_by_turn(run, cards)
    move = chooser.choice(("cut", "cut", "cut", "repeat", "answer", "answer", "luck", "luck"))
    if move == "luck" and luck:
        at = chooser.randrange(max(1, min(made[-1], made[min(turn + 1, len(answers))] + 2)))
        at = max(at, chooser.randrange(at, made[turn] + 1)) if at < made[turn] else at
        at, other = min(at, len(luck) - 1), chooser.randrange(len(luck))
        if cards:
            other = at - at % SIZE + other % SIZE
            luck[at], luck[other] = luck[other], luck[at]
        else:
            luck[at] = (
                chooser.choice((0, luck[at][1] - 1, *[chooser.randrange(luck[at][1])] * 3)),
                luck[at][1],
            )
    elif move == "answer" and answers:
        at = min(turn, len(answers) - 1)
        answers[at] = _tweaked(answers[at], chooser)
    elif move == "repeat" and turn:
        first, times = max(0, turn - chooser.choice((1, 1, 2))), chooser.choice((1, 2, 4, 12))
        answers[turn:turn] = answers[first:turn] * times
        if not cards:
            luck[made[turn] : made[turn]] = luck[made[first] : made[turn]] * times
    else:
        keep = made[turn] if chooser.random() < 0.85 else made[max(0, turn - 1)]
        del answers[turn:], luck[keep:]
        if cards:
            start = len(luck) - len(luck) % SIZE
            rest = [DECK[card] for card, _ in (*luck[start:], *leaning_luck(chooser, 0, True))]
            luck[start:] = as_luck(rest)
    return tuple(answers), tuple(luck)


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


def _tweaked(answer: str, chooser: Random) -> str:
    """Its words in another order, or one number moved a little. What does not fit is replaced."""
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
        return "\n"
    return " ".join(words)

"""Choosing answers that are likely to meet a tie, a repeat, a limit or a long run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from decimal import Decimal
from random import Random

from grader.explore.playing import MOST_ANSWERS
from grader.spec.explore_answers import Answers, Span

_PRINTED = re.compile(r"(-?)[$€£]?(\d{1,12}(?:\.\d{1,6})?)")
_CANDIDATES = 12


class Aims:
    """Numbers to type: one just printed or typed, a constant, or the sum or difference of two.

    The least tried goes first, so that each gets its turn after each kind of earlier answer.
    """

    def __init__(self, constants: Sequence[str], chooser: Random) -> None:
        # Money is often kept in cents.
        scaled = {Decimal(constant) / scale for constant in constants for scale in (1, 100)}
        self.constants, self.chooser = [Decimal(0), *sorted(c for c in scaled if c > 1)], chooser
        self._used: Counter[Hashable] = Counter()

    def choose(
        self, spans: Sequence[Span], recent: Sequence[Decimal], place: Hashable
    ) -> str | None:
        chooser, fitting = self.chooser, []
        for _ in range(_CANDIDATES):
            back, sign = chooser.choice((1, 1, 1, 2, 3)), chooser.choice((1, 1, -1, 0))
            constant = chooser.choice(self.constants) * chooser.choice((1, 1, -1))
            if (way := chooser.random()) < 0.25:
                constant = Decimal(0)
            step = chooser.choice((0, 0, 0, 1, -1, 50, -50))
            recipe = place, back * abs(sign), sign, "sum" if way > 0.9 else constant, step
            number = sign * recent[-min(back, len(recent))]
            number += chooser.choice(recent) if way > 0.9 else constant
            for span in spans if abs(step) < 2 else (each for each in spans if each.places):
                if (units := span.units(number + Decimal(step).scaleb(-span.places))) is not None:
                    oddness = (1 + 2 * bool(step)) * back * (1 + (sign < 1)) * (1 + bool(constant))
                    fitting.append(
                        ((self._used[recipe] + 0.5) * oddness, span.written(units), recipe)
                    )
                    break
        if not fitting:
            return None
        _, text, chosen = min(fitting, key=lambda each: each[0])
        self._used[chosen] += 1
        return text


class Aim:
    """The answers of one game. Each game leans to some answers, so some never quit or go wrong."""

    def __init__(self, answers: Answers, aims: Aims, planned: Sequence[str]) -> None:
        self.answers, self.aims, self.chooser, self.planned = answers, aims, aims.chooser, planned
        self.numbers = [Decimal(0)]
        self.typed: list[tuple[str, str]] = []
        self.weights = {
            key: [self.chooser.choice((0.02, 0.02, 0.3, 1, 1)) for _ in templates]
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
        self.typed.append((key, answer))
        return answer

    def _choose(self, key: str) -> str:
        chooser, templates = self.chooser, self.answers.templates[key]
        earlier = [answer for each, answer in self.typed if each == key]
        if earlier and chooser.random() < 0.12:
            same = chooser.choice(earlier)
            again = chooser.choice((same, same.swapcase()))
            return again if self.answers.fits(key, again) else same
        template = chooser.choices(templates, self.weights[key])[0]
        if chooser.random() < 0.35:
            return template.pick(chooser)
        values: list[str] = []
        after = self.typed[-1][1] if self.typed and self.typed[-1][0] != key else ""
        for at, hole in enumerate(template.holes):
            aimed = None
            if isinstance(hole, Span) and chooser.random() < 0.75:
                # A lone number may be of any entry that is one.
                lone = [t.holes[0] for t in templates if t.texts == template.texts and not at]
                spans = [
                    hole,
                    *(h for h in lone if isinstance(h, Span) and len(template.holes) == 1),
                ]
                own = [Decimal(value) for value in values if _PRINTED.fullmatch(value)]
                aimed = self.aims.choose(spans, own or self.numbers[-3:], (key, at, after[:1]))
            elif hole in template.holes[:at] and chooser.random() < 0.4:
                aimed = values[template.holes.index(hole)]
            values.append(aimed or hole.pick(chooser, edge=chooser.random() < 0.3))
        return template.fill(values)

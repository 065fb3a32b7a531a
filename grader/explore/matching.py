"""Holding a program's game against the reference's, with the wording kept apart from the play."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from grader.explore.exploration import Exploration
from grader.explore.lines import Line, Reader, choices_in, label_of
from grader.explore.sights import kinds_of
from grader.explore.steps import Step, Steps, is_prompt
from grader.toolkit.numbers import shape_of

_PAUSE_TOLERANCE = 0.05
_SIMILAR, _NEARLY_SAME = 0.6, 0.8
_MOST_JOINED = 4
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")

Sort = Literal["wording", "extra", "missing", "spacing", "clear", "pause"]


class Slip(NamedTuple):
    sort: Sort
    due: int  # where, in the reference's steps
    seen: int  # and in the program's


class Match(NamedTuple):
    """How far the play is the same."""

    whole: bool
    due: int
    seen: int
    slips: tuple[Slip, ...]


@dataclass(frozen=True)
class Leeway:
    """What the spec leaves to the student."""

    free: tuple[str, ...] = ()
    prompts: bool = False
    spacing: bool = False
    capitals: bool = False
    tolerance: float = 0


class Matcher:
    """For one program: whether a line is reworded depends on what it prints in its other games."""

    def __init__(self, exploration: Exploration, leeway: Leeway) -> None:
        self.read = Reader(exploration.words, cards=exploration.cards is not None)
        self.kinds, self.leeway = exploration.kinds, leeway
        self.label = partial(label_of, choices=choices_in(self.kinds))
        self.printed: set[str] = set()
        self._meant: dict[str, str] = {}

    def note(self, steps: Steps) -> None:
        self.printed.update(kinds_of(steps, self.read))

    def settle_wording(self, games: Iterable[tuple[Steps, Steps]]) -> None:
        """From now on, a reworded line stands only for the line that it most often stood for."""
        pairs = Counter(
            (shape_of(seen[slip.seen].text), self.read(due[slip.due].text).kind)
            for due, seen in games
            if (match := self.compare(due, seen)).whole
            for slip in match.slips
            if slip.sort == "wording"
        )
        self._meant = dict(pair for pair, _ in reversed(pairs.most_common()))

    def is_free(self, due: Steps, at: int) -> bool:
        if self.leeway.prompts and is_prompt(due, at):
            return True
        return due[at].what == "line" and any(piece in due[at].text for piece in self.leeway.free)

    def compare(self, due: Steps, seen: Steps, strictly: bool = False) -> Match:
        """`strictly`, a slip ends the match as a mistake in the play does."""
        slips: list[Slip] = []
        i = j = 0
        while True:
            want, got = due[i], seen[j]
            if got.what == "cut" or (want.what == "waiting" and got.what in ("typed", "waiting")):
                return Match(True, i, j, tuple(slips))
            if want[:5] == got[:5]:
                i, j = i + 1, j + 1
            else:
                found = self._step(due, i, seen, j)
                if found is None or (strictly and found[2]):
                    return Match(False, i, j, tuple(slips))
                i, j = found[:2]
                slips += found[2]
            if i == len(due):
                return Match(True, i - 1, j - 1, tuple(slips))

    def says_the_same(self, due: Steps, at: int, got: Step) -> bool:
        return self._line(due, at, got) is not None

    def _step(self, due: Steps, i: int, seen: Steps, j: int) -> tuple[int, int, list[Slip]] | None:
        """Where both go on after a step that differs, and the slips that this took."""
        want, k = due[i], j
        after_free = i > 0 and self.is_free(due, i - 1)
        if self._is_left_out(due, i) and is_prompt(seen, j) and not is_prompt(due, i):
            return i + 1, j, [] if self.is_free(due, i) else [Slip("missing", i, j)]
        while True:  # past borders, and lines of a kind that the reference never prints
            sorts = self._line(due, i, seen[k])
            if sorts is not None:
                slips = [Slip("extra", i, j)] if k > j and not after_free else []
                sorts += self._layout(want, seen[j : k + 1], after_free or self.is_free(due, i))
                return i + 1, k + 1, slips + [Slip(sort, i, k) for sort in sorts]
            if k == j and (joined := self._joined(due, i, seen, j)):
                return *joined, [] if self.leeway.spacing else [Slip("spacing", i, j)]
            if k == j and self._is_left_out(due, i) and not self._is_new(seen[j]):
                return i + 1, j, [] if self.is_free(due, i) else [Slip("missing", i, j)]
            if not (self._is_new(seen[k]) or self._is_border(seen[k])):
                break
            k += 1
        if want.what == "end" and k > j and seen[k].what in ("typed", "waiting"):
            return i + 1, k + 1, [Slip("extra", i, j)]  # such as `Press Enter to close`
        return (i + 1, j, [Slip("missing", i, j)]) if self._is_left_out(due, i) else None

    def _line(self, due: Steps, at: int, got: Step) -> list[Sort] | None:
        """The slips in a line that says the same; None if it says something else."""
        want = due[at]
        if want.what != got.what:
            return None
        if want.text == got.text or self._plain(want.text) == self._plain(got.text):
            return []
        if want.what != "line":
            return None
        if due[at + 1].what == "waiting" and want.text == got.text.rstrip():
            return []  # the spaces after a prompt show only once something is typed
        if self.leeway.tolerance and (text := self._rounded(want.text, got.text)) != got.text:
            return self._line(due, at, got._replace(text=text))
        wanted, line = self.read(want.text), self.read(got.text)
        if self.is_free(due, at):
            return [] if line.kind == wanted.kind or line.kind not in self.kinds else None
        same = wanted.tokens == line.tokens or self._reworded(wanted, line, shape_of(got.text))
        return ["wording"] if same else None

    def _rounded(self, wanted: str, text: str) -> str:
        """The text, with the reference's number in place of each that is near enough to it."""
        ours = iter(_DECIMAL.findall(wanted))

        def near(found: re.Match[str]) -> str:
            due = next(ours, found[0])
            same_places = len(due.partition(".")[2]) == len(found[0].partition(".")[2])
            close = abs(Decimal(due) - Decimal(found[0])) <= Decimal(str(self.leeway.tolerance))
            return due if same_places and close else found[0]

        return _DECIMAL.sub(near, text)

    def _plain(self, text: str) -> str:
        if self.leeway.spacing:  # spaces may go, unless two words would then run together
            text = " ".join(re.findall(r"\w+|\S", text))
        return text.casefold() if self.leeway.capitals else text

    def _reworded(self, wanted: Line, line: Line, shape: str) -> bool:
        known = self.kinds.get(wanted.kind)
        steady = {value.casefold() for value in known.steady} if known else set()
        if line.kind == wanted.kind:  # `A tie` and `a tie`
            pairs = zip(wanted.tokens, line.tokens, strict=False)
            alike = all(a == b or (a.casefold() == b.casefold() in steady) for a, b in pairs)
            return alike and len(wanted.tokens) == len(line.tokens)
        rest = iter(line.values)
        if not all(value in rest for value in wanted.values if value.casefold() not in steady):
            return False
        if not {*line.numbers, *line.cards} <= {*wanted.values}:
            return False
        if line.kind in self.kinds:  # the right line for another case, unless as in `1 times`
            return wanted.kind not in self.printed and _singular(line.kind) == _singular(
                wanted.kind
            )
        if shape in self._meant:
            return _singular(self._meant[shape]) == _singular(wanted.kind)
        text = " ".join(line.tokens)
        likeness = _likeness(" ".join(wanted.tokens), text)
        if wanted.kind in self.printed:
            return likeness >= _NEARLY_SAME and len(wanted.values) == len(line.values)
        rivals = (_likeness(kind, line.kind) for kind in self.kinds if kind not in self.printed)
        best = max(rivals, default=0)
        return best < _SIMILAR or _likeness(wanted.kind, line.kind) >= best - 0.05

    def _layout(self, want: Step, got: Sequence[Step], free: bool) -> list[Sort]:
        """A pause is needed where the reference has one, and allowed anywhere."""
        sorts: list[Sort] = []
        if want.gap != got[0].gap and len(got) == 1 and not (self.leeway.spacing or free):
            sorts.append("spacing")
        if want.cleared != any(step.cleared for step in got):
            sorts.append("clear")
        paused = sum(step.pause for step in got)
        if want.pause and abs(paused - want.pause) > _PAUSE_TOLERANCE * want.pause:
            sorts.append("pause")
        return sorts

    def _is_new(self, step: Step) -> bool:
        return step.what == "line" and self.read(step.text).kind not in self.kinds

    def _is_border(self, step: Step) -> bool:
        """A row of dashes or the like, which is the same in every game and says nothing."""
        kind = self.kinds.get(self.read(step.text).kind) if step.what == "line" else None
        return bool(kind and kind.always and kind.texts == 1 and not re.search(r"\w", step.text))

    def _is_left_out(self, due: Steps, at: int) -> bool:
        """A title or the like: the same in every game, and in none of the program's."""
        name = self.read(due[at].text).kind
        kind = self.kinds.get(name)
        if due[at].what != "line" or kind is None or name in self.printed:
            return False
        return kind.always and kind.texts == 1

    def _joined(self, due: Steps, i: int, seen: Steps, j: int) -> tuple[int, int] | None:
        """Where both go on, if they say the same with other line breaks."""
        for many, at, one in ((due, i, seen[j]), (seen, j, due[i])):
            tokens: tuple[str, ...] = ()
            for count, step in enumerate(many[at : at + _MOST_JOINED], 1):
                if not step.what == one.what == "line":
                    break
                tokens += self.read(step.text).tokens
                if count > 1 and tokens == self.read(one.text).tokens:
                    return (i + count, j + 1) if many is due else (i + 1, j + count)
        return None


def _singular(kind: str) -> list[str]:
    return [word.removesuffix("s") for word in kind.split()]


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200]).ratio()

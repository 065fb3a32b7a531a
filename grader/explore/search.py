"""Looking for luck under which the reference plays a given game.

A run that first differs after n draws rules out all luck that starts with those n. The rest is
split by the first draw that is changed, and the part that got furthest is tried first. Two short
cuts put a part off to the end: a draw whose other outcomes look the same, and one whose outcome
is on show. Exploring tries both on the reference's own games before they may decide a fault.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, islice
from operator import mul
from typing import Literal, NamedTuple

from grader.explore.clues import guess_luck, shown_draws
from grader.explore.exploration import Exploration, Luck, Run
from grader.explore.matching import Match, Matcher
from grader.explore.reference import Reference
from grader.explore.secrets import settled_draws, tells_the_same, values_told, with_told
from grader.explore.steps import Steps, answers_in

_SMALL = 216  # so many ways for a few draws to fall are all tried
_SMALL_SECRET = 1000
_SAMPLE = 8  # other outcomes that must each look different, for a draw to be on show
_LEAST_NAMES = 3
_AFTERTHOUGHTS = 60  # runs for what the short cuts put off


class Tried(NamedTuple):
    run: Run
    match: Match
    score: tuple[int, float]  # the steps that match, and how near the next one is


class Result(NamedTuple):
    # `refuted` leans on a short cut; `impossible` does not. `open`: the runs were used up.
    how: Literal["explained", "impossible", "refuted", "open"]
    run: Run  # the nearest that the reference comes
    match: Match
    twice: str = ""  # the card that would have to be in the deck twice
    by_secret: bool = False  # under another secret, it would first go wrong elsewhere


@dataclass
class Search:
    """One game's search. It ends after `budget` runs, or after `patience` with no step gained."""

    reference: Reference
    exploration: Exploration
    matcher: Matcher
    seen: Steps
    budget: int
    patience: int
    piped: str | None = None
    strictly: bool = False
    tried: dict[Luck, Tried] = field(default_factory=dict)
    best: Tried | None = None
    _idle: int = 0
    runs: dict[Luck, tuple[Run, Match]] = field(default_factory=dict)  # with those given up

    @property
    def over(self) -> bool:
        explained = self.best is not None and self.best.match.whole
        return explained or len(self.runs) >= self.budget or self._idle >= self.patience

    def attempt(self, luck: Luck, kept: int = 0, told: int = 0) -> Tried:
        """Secrets that the game tells take the place of those in `luck`, from draw `told` on."""
        if luck not in self.runs:
            run = self.reference.run(answers_in(self.seen), luck, self.piped)
            self.runs[luck] = run, self.matcher.compare(run.steps, self.seen, self.strictly)
        run, match = self.runs[luck]
        known = self.exploration, self.matcher.read
        for start, other in (
            () if match.whole else with_told(run, match.due, self.seen, *known, kept)
        ):
            if start >= told:
                return self.attempt(other, kept, start + 1)
        if luck not in self.tried:
            near = self.nearness(run.steps[match.due].text, self.seen[match.seen].text)
            tried = self.tried[luck] = Tried(run, match, (match.seen + match.whole, near))
            self._idle += 1
            if self.best is None or tried.score > self.best.score or match.whole:
                self.best, self._idle = tried, 0
        return self.tried[luck]

    def nearness(self, one: str, other: str) -> float:
        """Earlier tokens weigh more, since later ones often follow from them."""
        tokens = zip(self.matcher.read(one).tokens, self.matcher.read(other).tokens, strict=False)
        near = 0.0
        for at, (a, b) in enumerate(tokens):
            gap = 0 if a == b else abs(_number(a) - _number(b))
            near += 0 if math.isnan(gap) else 0.9**at / (1 + 2 * math.log1p(gap))
        return near


def find_luck(search: Search, start: Luck | None) -> Result:
    exploration, read = search.exploration, search.matcher.read
    first = search.attempt(guess_luck(search.seen, exploration, read))
    if start is not None and not search.over:
        first = max(search.attempt(start), first, key=lambda tried: tried.score)
    untold = _is_secret(first.run) and not exploration.secrets
    if untold and math.prod(n for _, n in first.run.luck) > _SMALL:
        first = _by_last_line(search, first)
    how = _Tree(search).walk(first)
    assert search.best
    best = search.best
    if best.match.whole:
        return Result("explained", best.run, best.match)
    # Another secret may get further by chance, but hardly to the last line.
    if (exploration.secrets or _is_secret(best.run)) and best.match.seen < len(search.seen) - 2:
        steered, furthest = search.tried.get(start or ()), best

        def rank(tried: Tried) -> tuple[object, ...]:
            meant = _is_meant(search, tried, steered) if _is_secret(furthest.run) else ()
            return _is_told(search, tried, furthest.match.seen), meant, tried.score

        best = max(search.tried.values(), key=rank)
    return Result(how, best.run, best.match, by_secret=_rests_on_secret(search, best))


class _Part(NamedTuple):
    """The luck that is `tried`'s before draw `at`, and has one of `outcomes` there."""

    tried: Tried
    at: int
    first: int  # earlier draws belong to other parts
    outcomes: Iterator[int] | None = None


class _Tree:
    def __init__(self, search: Search) -> None:
        self.search = search
        self._heap: list[tuple[bool, int, float, int, int, _Part]] = []
        self._order = count()

    def walk(self, start: Tried) -> Literal["impossible", "refuted", "open"]:
        search, put_off_since = self.search, None
        self._split(start, 0, put_off=False)
        while self._heap and not search.over:
            put_off, *_, part = heapq.heappop(self._heap)
            if put_off and put_off_since is None:
                put_off_since = len(search.tried)
            enough = put_off and len(search.tried) - (put_off_since or 0) >= _AFTERTHOUGHTS
            if enough and not self._is_small():
                return "refuted"
            self._try(part, put_off)
        if not self._heap:
            return "impossible"
        only_put_off = put_off_since is not None and self._heap[0][0]
        return "refuted" if only_put_off and not self._is_small() else "open"

    def _is_small(self) -> bool:
        """Whether all of a secret can be tried, so that no short cut need decide."""
        assert self.search.best
        run = self.search.best.run
        return _is_secret(run) and math.prod(n for _, n in run.luck) <= _SMALL_SECRET

    def _split(self, tried: Tried, first: int, put_off: bool, below: int | None = None) -> None:
        steps, search = tried.run.steps, self.search
        below = min(steps[tried.match.due].made, len(tried.run.luck)) if below is None else below
        known = search.exploration, search.matcher.read
        shown = shown_draws(steps[: tried.match.due], *known)
        shown |= settled_draws(tried.run, tried.match.due, search.seen, *known)
        if (at := next((n for n in range(below - 1, first - 1, -1) if n not in shown), -1)) >= 0:
            self._push(_Part(tried, at, first), put_off)

    def _push(self, part: _Part, put_off: bool) -> None:
        steps, near = part.tried.score
        heapq.heappush(self._heap, (put_off, -steps, -near, -part.at, next(self._order), part))

    def _try(self, part: _Part, put_off: bool) -> None:
        search, parent, at = self.search, part.tried, part.at
        outcomes = part.outcomes
        if outcomes is None:
            outcomes = _outcomes(search, parent, at)
            self._split(parent, part.first, put_off, below=at)
        best = search.best
        if best and best.run.luck[:at] == parent.run.luck[:at] and best.run.luck[at:]:
            parent = best  # its later draws are as good as any, and have got further
        luck, n = parent.run.luck, parent.run.luck[at][1]
        children: list[Tried] = []
        on_show = False
        for k in outcomes:
            children.append(child := search.attempt((*luck[:at], (k, n), *luck[at + 1 :]), at + 1))
            if len(children) == min(n - 1, _SAMPLE) >= 3 and not put_off:
                ways = math.prod(n for _, n in luck[at : child.run.steps[child.match.due].made])
                on_show = ways > _SMALL and _all_differ(search, parent, children, at)
            if search.over or on_show or child.score > parent.score or put_off:
                self._push(part._replace(outcomes=outcomes), put_off or on_show)
                break
        for child in children:
            later = put_off or on_show or _looks_the_same(child, parent)
            later, end = later and child.score <= parent.score, at + 1
            if later and not (put_off or on_show):  # it may matter with those drawn beside it
                end = _drawn_beside(child.run, at)
                self._split(child, at + 1, put_off=False, below=end)
            self._split(child, end, later)


def _outcomes(search: Search, tried: Tried, at: int) -> Iterator[int]:
    """First those that would move a number of the reference's to where the program has it."""
    (k, n), read = tried.run.luck[at], search.matcher.read
    lines = [(tried.run.steps[tried.match.due].text, search.seen[tried.match.seen].text)]
    lines.append((_last_line(tried.run.steps), _last_line(search.seen)))
    pairs = [p for a, b in lines for p in zip(read(a).numbers, read(b).numbers, strict=False)]
    gaps = [int(gap) for a, b in pairs if math.isfinite(gap := _number(b) - _number(a))]
    gaps += [1, -1] * bool(search.exploration.secrets)  # as where one was taken from the list
    likely = dict.fromkeys(max(0, min(n - 1, k + gap)) for gap in gaps)
    stride = next(s for s in count(int(n * 0.618)) if math.gcd(s, n) == 1)  # evenly, all over
    yield from (other for other in likely if other != k)
    yield from (other for step in range(1, n) if (other := (k + step * stride) % n) not in likely)


def _by_last_line(search: Search, tried: Tried) -> Tried:
    """A secret of many outcomes is often told at the end: make that line right, draw by draw."""
    wanted = _last_line(search.seen)

    def alike(tried: Tried) -> int:
        line = _last_line(tried.run.steps)
        return sum(a == b for a, b in zip(line[::-1], wanted[::-1], strict=False))

    at = 0
    while at < len(tried.run.luck):  # other luck may take fewer draws
        n = tried.run.luck[at][1]
        for k in islice(_outcomes(search, tried, at), 10):
            if search.over or _last_line(tried.run.steps) == wanted:
                return tried
            luck = tried.run.luck
            other = search.attempt((*luck[:at], (k, n), *luck[at + 1 :]), at + 1)
            tried = max(tried, other, key=alike)
        at += 1
    return tried


def _drawn_beside(run: Run, at: int) -> int:
    """Where the draws end that are made with this one, as far as all their ways can be tried."""
    start = max((step.made for step in run.steps if step.made <= at), default=0)
    end = min((step.made for step in run.steps if step.made > at), default=0)
    ways = accumulate((n for _, n in run.luck[start:end]), mul)
    return max(at + 1, start + sum(each <= _SMALL for each in ways))


def _looks_the_same(child: Tried, parent: Tried) -> bool:
    due = parent.match.due
    return child.match.due == due and child.run.steps[due].text == parent.run.steps[due].text


def _all_differ(search: Search, parent: Tried, children: Sequence[Tried], at: int) -> bool:
    """Whether each outcome gives its own text: in the reply that draws it, or in a last line."""
    steps = parent.run.steps
    typed = (n for n, step in enumerate(steps) if step.what == "typed" and step.made > at)
    reply_end = next(typed, len(steps))
    spoilt = {(child.match.due, child.run.steps[child.match.due].text) for child in children}
    places = [due for due, _ in spoilt]
    if len(spoilt) < len(children):  # outcomes may share a name, as a reel's do
        places = [due for due in places if due != parent.match.due]
    if len(places) >= _LEAST_NAMES and min(places) == max(places) <= min(
        reply_end, parent.match.due
    ):
        return all(child.score <= parent.score for child in children)
    endings = {_last_line(tried.run.steps) for tried in (parent, *children)}
    return len(endings) > len(children) and _last_line(parent.run.steps) == _last_line(search.seen)


def _is_secret(run: Run) -> bool:
    """All of its luck is drawn before the first answer."""
    return next((step for step in run.steps if step.what == "typed"), run.steps[0]).made >= len(
        run.luck
    )


def _is_meant(search: Search, tried: Tried, steered: Tried | None) -> tuple[bool, bool]:
    """Whether its secret is told at the end of the program's game, or was the one chosen for it."""
    ours, theirs = (search.matcher.read(_last_line(s)) for s in (tried.run.steps, search.seen))
    ended = tried.run.steps[-1].what == search.seen[-1].what == "end"
    told = ended and bool(ours.values) and ours.values == theirs.values
    if ours.values == ours.numbers:  # it may be a count of turns, which a shorter game also has
        told = told and tried.run.answers == answers_in(search.seen)
    return told, tried is steered and bool(answers_in(search.seen[: tried.match.seen]))


def _is_told(search: Search, tried: Tried, furthest: int) -> bool:
    """Whether it goes wrong in the furthest round, with the secret that the program tells there."""
    known = search.exploration, search.matcher.read
    between = search.seen[tried.match.seen : furthest]
    return not values_told(between, *known) and tells_the_same(
        tried.run, tried.match.due, search.seen, *known
    )


def _rests_on_secret(search: Search, best: Tried) -> bool:
    line = search.seen[best.match.seen :][:1]
    further = any(match.seen > best.match.seen for _, match in search.runs.values())
    return further or bool(values_told(line, search.exploration, search.matcher.read))


def _last_line(steps: Steps) -> str:
    return steps[-2].text if len(steps) > 1 else ""


def _number(token: str) -> float:
    return float(token) if token[-1].isdecimal() and token[0] in "-0123456789" else math.nan

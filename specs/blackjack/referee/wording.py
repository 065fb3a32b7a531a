"""Learning what a program's own words mean, from what was on the table when it printed them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.api import values_in

from .model import DEALER_WINS, PLAYER_WINS, TIE, best_score, is_known
from .notes import Notes, Played
from .reader import Reader, wording_of
from .views import read_views

_KINDS = (("h", "s"), (PLAYER_WINS, DEALER_WINS, TIE))
_CLEARLY = 5  # times as often with one event as with all the others


def score_lines(games: Sequence[Played], reader: Reader) -> dict[str, str]:
    """A line whose two numbers are mostly the two scores is the score line, in whatever words."""
    seen: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for view in (view for played in games for view in read_views(*played[:2], reader)[1]):
        if None in view.scores and is_known(view.player + view.dealer):
            true = [best_score(view.player), best_score(view.dealer)]
            for line in (*view.above, *view.rest):
                seen[wording_of(line.text)] += 1
                right[wording_of(line.text)] += values_in([line.text]) == true
    return {
        words: "scores" for words in seen if right[words] > 2 and 2 * right[words] > seen[words]
    }


def meanings_of(games: Sequence[Notes]) -> dict[str, str]:
    """For lines that could not be read: the one move or winner that each comes with.

    A line that follows every kind of ending, such as a goodbye, means `nothing`.
    """
    events = [event for notes in games for event in notes.events]
    happened = Counter(event.what for event in events)
    came_with: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        for words in set(map(wording_of, event.lines)):
            came_with[words][event.what] += 1
    meanings = {}
    for event in (event for event in events if not event.was_read):
        others = [
            kind for kinds in _KINDS if event.what in kinds for kind in kinds if kind != event.what
        ]
        for words in map(wording_of, event.lines):
            times, otherwise = (
                came_with[words][event.what],
                sum(came_with[words][k] for k in others),
            )
            if event.what == TIE:
                if all(2 * came_with[words][kind] > happened[kind] for kind in others):
                    meanings[words] = "nothing"
            elif happened[others[0]] and times > _CLEARLY * otherwise:
                meanings[words] = event.what
    return meanings

"""Learning what a program's own words mean, from what was on the table when it printed them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.api import values_in

from .model import DEALER_WINS, PLAYER_WINS, TIE, best_score, is_known
from .notes import Notes, Played
from .reader import Reader, wording_of
from .views import read_views

_OPPOSITE = {"h": "s", "s": "h", PLAYER_WINS: DEALER_WINS, DEALER_WINS: PLAYER_WINS}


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

    def share(words: str, what: str) -> float:
        return came_with[words][what] / happened[what] if happened[what] else 0.5

    meanings = {}
    for what, lines, was_read in events:
        for words in () if was_read else map(wording_of, lines):
            if what != TIE and share(words, what) > 2 * share(words, _OPPOSITE[what]):
                meanings[words] = what
            elif what == TIE and min(share(words, PLAYER_WINS), share(words, DEALER_WINS)) > 0.5:
                meanings.setdefault(words, "nothing")
    return meanings

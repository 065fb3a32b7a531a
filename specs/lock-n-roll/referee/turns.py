"""A game has as many turns as were asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.api import Finding, failed, passed

from .notation import values_in
from .prompts import shape
from .sitting import Sitting, recurring_shapes


def judge_turns(sittings: Sequence[Sitting], introduction: Sequence[str]) -> Iterator[Finding]:
    matches = [(sitting, match) for sitting in sittings for match in sitting.matches]
    counts = {(match.asked, len(match.turns)) for _, match in matches if match.over}
    recurring = recurring_shapes(sittings)
    for sitting, match in matches:
        played = len(match.turns)
        said = values_in([s for s in (*introduction, *match.setup) if shape(s) not in recurring])
        empty = sitting.end == "empty" and not played
        if played == match.asked or (match.over and played in said and _only_limits(counts)):
            yield passed("as-many-turns")
        elif match.over or empty or played > match.asked:
            outcome = f"it went on to turn {played}" if played > match.asked else f"it had {played}"
            number = sitting.matches.index(match) + 1
            game = f"Game {number}" if number > 1 else "The game"
            turns = f"{match.asked} turn{'s' * (match.asked > 1)}"
            yield failed(
                "as-many-turns", f"{game} should have {turns}, but {outcome}.", sitting.game
            )


def _only_limits(counts: set[tuple[int, int]]) -> bool:
    """A program may have a least and a most of its own, if it obeys what lies between."""
    obeyed = {asked for asked, played in counts if asked == played}
    return len(obeyed) > 1 and all(
        asked == played or not min(obeyed) <= asked <= max(obeyed) for asked, played in counts
    )

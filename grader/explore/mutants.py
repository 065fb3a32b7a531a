"""Finding games that tell the reference from its mutants, and saying what no game reaches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.explore.exploration import Gap, Run
from grader.explore.features import Found
from grader.explore.instrument import ALWAYS, EQUAL, FIRST_EDGE, FLIPS_AT_EQUAL, NEVER, TAGS, Site

_TRIES = 6  # games for each mutant
# The other side of each boundary: where the left side is one below the right, or one above.
_BEYOND = {"<": -1, "<=": 1, ">": 1, ">=": -1}
_AT_EQUAL = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


@dataclass(frozen=True)
class Mutant:
    site: int
    mode: int
    description: str
    codes: frozenset[int]  # a game with none of these probes cannot tell it from the reference


def mutants_of(sites: Sequence[Site], reached: set[int]) -> Iterator[Mutant]:
    """The boundaries come first: few games tell those, so they matter most."""
    tests = [(at, site) for at, site in enumerate(sites) if site.sort == "test"]
    for at, site in tests:
        tags = {code % TAGS for code in reached if code // TAGS // 2 == at}
        if site.operator in _BEYOND and 0 not in tags:
            slips = {0: f"with `{_AT_EQUAL[site.operator]}`", _BEYOND[site.operator]: "off by one"}
            for far, slip in slips.items():
                codes = frozenset((2 * at + outcome) * TAGS + EQUAL + far for outcome in (0, 1))
                yield Mutant(at, FLIPS_AT_EQUAL + far, f"`{site.text}` {slip}", codes)
    for at, site in tests:
        for mode, word in ((NEVER, "never"), (ALWAYS, "always")):
            start = (2 * at + 1 - mode) * TAGS
            codes = frozenset(range(start, start + FIRST_EDGE))
            yield Mutant(at, mode, f"`{site.text}` {word} true", codes)


def tell_apart(
    mutants: Sequence[Mutant],
    found: Sequence[Found],
    differs: Callable[[Mutant, Run], bool],
    budget: int,
) -> tuple[list[Found], list[Mutant]]:
    """Games that tell these mutants from the reference, and the mutants that none was seen to."""
    telling: dict[int, Found] = {}
    untold = list(mutants)
    candidates = {}
    for mutant in mutants:
        able = sorted((f for f in found if f.probes & mutant.codes), key=lambda f: len(f.run.steps))
        candidates[mutant] = able[:1] + able[: 0 : -max(1, len(able) // _TRIES)]
    tried: dict[Mutant, set[int]] = defaultdict(set)
    for attempt in range(_TRIES):
        for mutant in list(untold):
            kept = [f for f in telling.values() if f.probes & mutant.codes][:1] * (attempt == 0)
            game = next((f for f in kept + candidates[mutant] if id(f) not in tried[mutant]), None)
            if game is None or budget <= 0:
                continue
            budget -= 1
            tried[mutant].add(id(game))
            if differs(mutant, game.run):
                telling[id(game)] = game
                untold.remove(mutant)
    return list(telling.values()), untold


def unreached(sites: Sequence[Site], reached: set[int]) -> tuple[int, list[Gap]]:
    """The number of branches, and those that no game took."""
    taken = {code // TAGS for code in reached}
    branches, gaps = 0, []
    for at, site in enumerate(sites):
        if site.sort == "block":
            missed = ["is never reached"] * (2 * at + 1 not in taken)
        elif site.sort == "test":
            ways = {2 * at: "is never false", 2 * at + 1: "is never true"}
            missed = [way for test, way in ways.items() if test not in taken]
        else:
            continue
        branches += 1 if site.sort == "block" else 2
        gaps += [Gap(site.file, site.line, f"`{site.text}` {way}") for way in missed]
    return branches, gaps

"""Asking whether the reference could have played a game."""

from __future__ import annotations

from dataclasses import dataclass

from grader.explore.card_search import find_deck
from grader.explore.exploration import Exploration, Luck
from grader.explore.matching import Leeway, Matcher
from grader.explore.reference import Reference
from grader.explore.search import Result, Search, find_luck
from grader.explore.steps import Steps, answers_in
from grader.spec.assignment import Assignment

# Runs of the reference, by its language: a glance at one game, and all that settling one may take.
_GLANCE = {"java": 25}, 120
_THOROUGH = {"java": 200}, 1500


@dataclass(frozen=True)
class Explainer:
    reference: Reference
    exploration: Exploration
    matcher: Matcher

    def explain(
        self,
        seen: Steps,
        start: Luck | None = None,
        piped: str | None = None,
        *,
        thorough: bool = False,
        strictly: bool = False,
    ) -> Result:
        """`start` is the luck that the program was steered to have."""
        if not self.exploration.lucky:
            run = self.reference.run(answers_in(seen), (), piped)
            match = self.matcher.compare(run.steps, seen, strictly)
            return Result("explained" if match.whole else "impossible", run, match)
        budget = self.runs(thorough)
        patience = budget if thorough else 60 if self.exploration.cards else 24
        search = Search(
            self.reference, self.exploration, self.matcher, seen, budget, patience, piped, strictly
        )
        result = (find_deck if self.exploration.cards else find_luck)(search, start)
        doubtful = result.how == "refuted" and not self.exploration.searchable
        return result._replace(how="open", twice="") if doubtful else result

    def runs(self, thorough: bool) -> int:
        by_language, otherwise = _THOROUGH if thorough else _GLANCE
        return by_language.get(self.reference.program.language, otherwise)


def leeway_of(assignment: Assignment) -> Leeway:
    spec = assignment.spec
    assert spec.explore
    loose, any_case = spec.whitespace == "loose", spec.case == "ignore"
    return Leeway(spec.explore.free, spec.prompts == "any", loose, any_case, spec.explore.tolerance)

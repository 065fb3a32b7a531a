"""Holding a game against a transcript, column for column.

Only what a person can see is compared. A pause is required where the transcript has one, and
allowed anywhere.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from grader.judge.compare_colours import wrong_look
from grader.judge.compare_messages import Mismatch, mismatch_at
from grader.judge.compare_prompts import asks_again, past_prompt, without_piped_prompts
from grader.judge.compare_steps import Step, observe, parted, wanted_steps, with_any_prompts
from grader.judge.game import Game
from grader.judge.lines import line_matches, written
from grader.spec.transcript import Lines, Transcript, plain_lines

PAUSE_TOLERANCE = 0.05  # as a share of the pause


def compare(transcript: Transcript, game: Game, results: Collection[str] = ()) -> Mismatch | None:
    """`results` are from `results_of`: lines that are never taken for a prompt."""
    wanted, seen = steps_of(transcript, game, transcript.whitespace == "loose", results)
    return Comparison(transcript, seen, game, results).against(wanted)


def compare_text(transcript: Transcript, lines: Lines, text: str) -> Mismatch | None:
    """A file or standard error against its `lines`, as strictly as the transcript's screens."""
    loose = transcript.whitespace == "loose"
    seen = wanted_steps(plain_lines(text), loose)
    return Comparison(transcript, seen).against(wanted_steps(lines, loose))


def steps_of(
    transcript: Transcript, game: Game, loose: bool, results: Collection[str] = ()
) -> tuple[list[Step], list[Step]]:
    """What is wanted, and what was seen."""
    wanted, seen = wanted_steps(transcript.lines, loose), observe(game, loose)
    if transcript.prompts != "any":
        return wanted, seen
    if transcript.stdin is not None:
        same = Comparison(transcript, ()).same_text
        lines = {step.text: step for step in wanted if step.kind == "text"}

        def is_wanted(text: str) -> bool:
            return text in lines or any(same(step, text) for step in lines.values())

        seen = list(without_piped_prompts(seen, is_wanted, results))
    return with_any_prompts(wanted), [each for step in seen for each in parted(step)]


@dataclass(frozen=True)
class Comparison:
    transcript: Transcript  # for its strictness
    seen: Sequence[Step]
    game: Game | None = None
    results: Collection[str] = ()

    def against(self, wanted: Sequence[Step]) -> Mismatch | None:
        seen, extras = self.seen, self.transcript.extra_lines == "allow"
        answers = [step.pieces[-1] for step in seen if step.typed]
        # A referee may have typed more than the transcript does, and «...» then covers that too.
        as_listed = answers == [s.pieces[-1] for s in wanted if s.typed][: len(answers)]
        places: Collection[int] = {0}  # how much of `seen` the steps so far can account for
        for position, step in enumerate(wanted):
            if step.kind == "skip":
                stops = as_listed and any(later.typed for later in wanted[position:])
                places = self._onwards(places) if stops else range(min(places), len(seen) + 1)
                continue
            starts = self._onwards(places) if extras else {*places, *map(self._unpaused, places)}
            if step.kind == "prompt":
                again = asks_again(wanted, position)
                places = {
                    end for at in starts for end in past_prompt(seen, at, again, self.results)
                }
                continue
            # With extra lines allowed, all that a later match leads to is open from the first.
            matches = (at + 1 for at in starts if self._matches(step, at))
            further = set(islice(matches, 1 if extras else None))
            if self._may_be_absent(step):
                further.update(places)
            if not further:
                skipping = extras or (position > 0 and wanted[position - 1].kind == "skip")
                at = min(places) if skipping else max(places if step.kind == "pause" else starts)
                asked = position > 0 and wanted[position - 1].kind == "prompt"
                return self._mismatch(wanted[position - asked :], at, skipping, starts)
            places = further
        at = max(self._onwards(places)) if extras else self._unpaused(max(places))
        return self._mismatch([], at, False, ()) if at < len(seen) else None

    def same_text(self, step: Step, text: str) -> bool:
        loose, any_case = self.transcript.whitespace == "loose", self.transcript.case == "ignore"
        return line_matches(step.pieces, text, loose, any_case)

    def _matches(self, step: Step, at: int, coloured: bool = True) -> bool:
        if at >= len(self.seen):
            return False
        found = self.seen[at]
        if step.kind != found.kind or step.typed != found.typed:
            return False
        if step.kind == "pause":
            return abs(found.seconds - step.seconds) <= PAUSE_TOLERANCE * step.seconds
        same = step.pieces == found.pieces
        if not same and not self.same_text(step.trimmed, written(found.trimmed.pieces)):
            return False
        return not (coloured and step.looks and self.game and wrong_look(step, found, self.game))

    def _may_be_absent(self, step: Step) -> bool:
        loose = self.transcript.whitespace == "loose"
        return loose and step.kind == "text" and not step.literal and self.same_text(step, "")

    def _unpaused(self, at: int) -> int:
        return at + (at < len(self.seen) and self.seen[at].kind == "pause")

    def _onwards(self, places: Collection[int]) -> range:
        """All that can be reached from these places without passing an answer."""
        return range(min(places), self._stops[bisect_left(self._stops, max(places))] + 1)

    @cached_property
    def _stops(self) -> list[int]:
        return [*(at for at, step in enumerate(self.seen) if step.typed), len(self.seen)]

    def _mismatch(
        self, due: Sequence[Step], at: int, skipping: bool, starts: Collection[int]
    ) -> Mismatch:
        cause = None
        if due and due[0].looks and self.game:
            for start in (s for s in sorted(starts) if self._matches(due[0], s, coloured=False)):
                at, cause = start, wrong_look(due[0], self.seen[start], self.game)
        return mismatch_at(due, self.seen, at, skipping, self.game, cause)

"""Exploring a reference: blind games first, then variations of those that found something new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from random import Random
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from grader.explore import vetting
from grader.explore.aiming import Aim, Aims
from grader.explore.explaining import Explainer, leeway_of
from grader.explore.exploration import Account, Exploration, Gap, Luck, Run
from grader.explore.features import Found, Surveyor
from grader.explore.inputs import piped_inputs
from grader.explore.instrument import LOG, Site, instrument, literals, mutant_file
from grader.explore.lines import Reader, words_of
from grader.explore.matching import Matcher
from grader.explore.mutants import Mutant, mutants_of, tell_apart, unreached
from grader.explore.near_misses import NearMisses
from grader.explore.odds import study_luck
from grader.explore.playing import Answerer
from grader.explore.pool import Pool
from grader.explore.reference import NotBuilt, Reference, edited, learn_cards, opened
from grader.explore.sights import kinds_in
from grader.explore.varying import leaning_luck, varied
from grader.intake.submission import Submission
from grader.spec.assignment import Assignment
from grader.spec.explore import CARDS

T = TypeVar("T")
Progress = Callable[[str, float], None]  # what is being done, and the share of all that is done


class _Effort(NamedTuple):
    """In runs, never in seconds: the same spec must give the same games on any machine."""

    blind: int
    guided: int
    mutants: int
    repeats: int


_EFFORTS = {"java": _Effort(60, 110, 60, 16), "python": _Effort(200, 1000, 250, 24)}
_NATIVE = _Effort(200, 1600, 400, 24)
_MOST_GAMES, _MOST_LINES, _MOST_SPARE = 120, 7000, 120
_MOST_WITH_RANDOM = 160
_PATIENCE = 400  # games with nothing new, after which no more are looked for
_INPUTS = 700


def explore(
    submission: Submission, assignment: Assignment, part: str, report: Progress
) -> Exploration:
    with ExitStack() as stack:
        report("building", 0)
        plain = stack.enter_context(opened(submission, assignment, part))
        explorer = _Explorer(plain, stack, submission, part, report)
        explorer.instrument()
        explorer.play_blind()
        explorer.play_guided()
        return explorer.conclude()


class _Explorer:
    def __init__(
        self,
        plain: Reference,
        stack: ExitStack,
        submission: Submission,
        part: str,
        report: Progress,
    ) -> None:
        self.plain = self.probed = plain
        self.stack, self.submission, self.part, self.report = stack, submission, part, report
        self.assignment, self.chooser = plain.assignment, Random(0)
        self.effort = _EFFORTS.get(plain.program.language, _NATIVE)
        texts, constants = literals(plain.program.sources)
        self.aims = Aims(constants, self.chooser)
        self.words = words_of(" ".join(texts))
        self.words |= {f"{word}s" for word in self.words if len(word) > 2}  # as in f"{noun}s"
        self.cards = plain.spec.luck == CARDS
        self.read = Reader(self.words, self.cards)
        self.inputs: Sequence[str | None] = [None]
        if plain.spec.piped:
            count = min(_INPUTS, self.effort.blind + self.effort.guided)
            made = self._counted(
                "making inputs", piped_inputs(self.assignment, count), count, 0, 0.1
            )
            self.inputs = list(made)
        if self.cards:
            plain.cards = learn_cards(plain, self.inputs[0])
        self.pool, self.notes = Pool(), list[str]()
        self.near_misses = NearMisses(self.read)
        self.sites: list[Site] = []
        self.blind: list[Run] = []
        self.surveyor = Surveyor(self.read, plain.answers, self.sites)

    def instrument(self) -> None:
        """Without probes, exploring goes by the screens alone."""
        try:
            copy, sites = instrument(self.submission, self.plain.program.sources)
            probed = self.stack.enter_context(opened(copy, self.assignment, self.part))
            probed.cards, probed.files, probed.collect = self.plain.cards, mutant_file(), (LOG,)
            ours, game = self.plain.play(self.plain.following((), Random(0)), (), self.inputs[0])
            vetting.require_sound(self.plain, ours, game)
            _, game = probed.play(probed.following(ours.answers), ours.luck, ours.piped)
        except (NotBuilt, RecursionError):
            game = None
        if game is None or game.ending.cut_short:
            self.notes.append("the reference could not be given probes, so only its screens led")
        else:
            self.probed = probed
            self.sites += sites

    def play_blind(self) -> None:
        for number in self._counted(
            "playing", range(self.effort.blind), self.effort.blind, 0.1, 0.25
        ):
            piped = self.inputs[number % len(self.inputs)]
            answerer = self.plain.following((), Random(f"blind {number}"))
            self.blind.append(self._play(answerer, (), piped)[0].run)
            if number >= self.effort.blind // 6 and not any(run.luck for run in self.blind):
                break

    def play_guided(self) -> None:
        left = self.effort.blind + self.effort.guided - len(self.blind)
        unused = iter(dict.fromkeys(self.inputs[len(self.blind) :]))
        ranges = Counter(n for run in self.blind for _, n in run.luck)
        outcomes, idle = max(ranges, key=ranges.__getitem__, default=0), 0
        for number in self._counted("looking for rare games", range(left), left, 0.25, 0.7):
            piped, answers, luck = next(unused, None), tuple[str, ...](), Luck()
            if piped is None and not (outcomes or self.plain.spec.answers):
                break  # nothing is left to vary
            if piped is None and number > left // 4 and self.chooser.random() < 0.8:
                parent, turn = self.pool.parent(self.chooser)
                piped = parent.piped
                answers, luck = varied(parent, turn, self.chooser, self.read, self.cards)
            elif self.chooser.random() < 0.7:
                luck = leaning_luck(self.chooser, outcomes, self.cards)
            if self.plain.spec.piped and piped is None:
                piped = self.chooser.choice(self.inputs)
            aim = Aim(self.plain.answers, self.aims, answers)
            idle = 0 if self._play(aim, luck, piped)[1] else idle + 1
            if idle >= _PATIENCE and piped is None:
                break

    def conclude(self) -> Exploration:
        plain, found = self.plain, self.pool.found
        self.report("trying mutants", 0.7)
        plain.reshuffles = self.probed.reshuffles  # now, since a mutant may shuffle otherwise
        reached = {code for each in found for code in each.probes}
        mutants = list(mutants_of(self.sites, reached))
        telling, untold = tell_apart(mutants, found, self._tells, self.effort.mutants)
        self.probed.files = mutant_file()
        gaps = [Gap(*self._place(mutant), mutant.description) for mutant in untold]
        telling += self._tell_mistakes(gaps)
        games = [each.run for each in self.pool.choose(telling, _MOST_GAMES, _MOST_LINES)]
        games += [run for run in self.near_misses.choose() if run not in games]
        chosen = len(games)
        games += self._more(games)
        self.report("checking the reference", 0.85)
        if plain.program.language in ("c", "c++"):  # probes can change the order of evaluation
            games = [plain.run(run.answers, run.luck, run.piped) for run in games]
        runs = self.pool.played
        kinds, lucky = kinds_in(runs, self.read), any(run.luck for run in runs)
        printed = {word for kind in kinds for word in kind.split()}
        spare = sorted(
            (run for run in runs if run.piped is not None), key=lambda r: len(r.piped or "")
        )
        exploration = Exploration(
            games=tuple(games),
            telling=chosen,
            spare=() if lucky else tuple({run.piped: run for run in spare}.values())[:_MOST_SPARE],
            words=tuple(sorted(self.words & printed)),
            kinds=kinds,
            lucky=lucky,
            cards=plain.cards and replace(plain.cards, reshuffles=plain.reshuffles),
        )
        matcher = Matcher(exploration, leeway_of(self.assignment))
        vetting.require_repeatable(plain, matcher, games[: self.effort.repeats // 3])
        self.notes += vetting.require_defined(plain, self.submission, self.part, matcher, games)
        if lucky:
            self.report("studying its luck", 0.93)
            explainer = Explainer(plain, exploration, matcher)
            exploration = study_luck(explainer, runs, self.blind, self.inputs, self.effort.repeats)
        if not exploration.searchable:
            self.notes.append("its luck is hard to search, so a fault may go to review")
        branches, missed = unreached(self.sites, reached)
        played = sum(each.runs for each in {plain, self.probed})
        notes = tuple(self.notes)
        account = Account(played, branches, tuple(missed), len(mutants), tuple(gaps), notes)
        return replace(exploration, account=account)

    def _more(self, games: Sequence[Run]) -> Iterator[Run]:
        """Where games are short, random ones are cheap, and students' mistakes are not mutants."""
        lines, left = sum(len(run.steps) for run in games), _MOST_WITH_RANDOM - len(games)
        had = set(games)
        for run in self.pool.played[::-1]:
            lines += len(run.steps)
            if left > 0 and run not in had and lines < _MOST_LINES // 2:
                left -= 1
                yield run

    def _play(self, answerer: Answerer, luck: Luck, piped: str | None) -> tuple[Found, bool]:
        run, game = self.probed.play(answerer, luck, piped, self.probed.runs)
        if game.ending.cut_short:  # the plain reference names the true line, if it fails too
            self.plain.reshuffles = self.probed.reshuffles
            run, game = self.plain.play(self.plain.following(run.answers), run.luck, piped)
        vetting.require_sound(self.plain, run, game)
        found = self.surveyor.survey(run, game.written.get(LOG, b""), self.cards)
        self.near_misses.add(found)
        return found, self.pool.add(found)

    def _tells(self, mutant: Mutant, run: Run) -> bool:
        self.probed.files = mutant_file(mutant.site, mutant.mode)
        return _differs(self.probed, run)

    def _tell_mistakes(self, gaps: list[Gap]) -> Iterator[Found]:
        games = sorted(self.pool.found, key=lambda each: len(each.run.steps))[: self.effort.mutants]
        for mistake in self.plain.spec.mistakes:
            copy = edited(self.submission, self.assignment, mistake)
            with opened(copy, self.assignment, self.part) as mistaken:
                mistaken.cards, mistaken.reshuffles = self.plain.cards, self.plain.reshuffles
                if telling := next((g for g in games if _differs(mistaken, g.run)), None):
                    yield telling
                else:
                    gaps.append(Gap("", 0, f"the known mistake `{mistake.name}`"))

    def _place(self, mutant: Mutant) -> tuple[str, int]:
        return self.sites[mutant.site].file, self.sites[mutant.site].line

    def _counted(
        self, label: str, items: Iterable[T], total: int, start: float, end: float
    ) -> Iterator[T]:
        for number, item in enumerate(items):
            self.report(label, start + (end - start) * number / total)
            yield item


def _differs(changed: Reference, run: Run) -> bool:
    again = changed.run(run.answers, run.luck, run.piped)
    return [step[:5] for step in again.steps] != [step[:5] for step in run.steps]

"""Judging one program: play the explored games, explain what differs, name each mistake once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from random import Random

from grader.explore import luck
from grader.explore.clues import out_of_range
from grader.explore.explaining import Explainer
from grader.explore.exploration import Exploration
from grader.explore.grouping import Group, groups_of, size_of
from grader.explore.known import known_mistakes
from grader.explore.playing_on import play_on
from grader.explore.pricing import priced
from grader.explore.reference import opened
from grader.explore.search import Result
from grader.explore.settling import glance, in_turn, settle
from grader.explore.slips import judge_slips, reworded_kinds
from grader.explore.smallest import smallest
from grader.explore.steering import BLIND, aim_at_secrets, learn_steering
from grader.explore.store import has_reference, prepare
from grader.explore.telling import beside, difference
from grader.explore.trial import Played, Trial
from grader.judge.finding import Finding, blocked, passed
from grader.judge.program import GaveUp, Program
from grader.judge.referee import Referee
from grader.reference import read_reference
from grader.spec.assignment import Assignment
from grader.spec.explore import Mistake
from grader.spec.explore_rules import LUCK, PLAY, mistake_rule


def with_explored(referee: Referee, assignment: Assignment) -> Referee:
    """It explores now, if it must, since the time for judging a program is bounded."""
    explorations = prepare(assignment)

    def judge(program: Program, part: str) -> Iterator[Finding]:
        if part in explorations:
            with ExitStack() as stack:
                findings = _Judge(program, part, explorations[part], stack).judge()
            yield from findings
        yield from referee.judge(program, part)

    return replace(referee, judge=judge)


class _Judge:
    def __init__(
        self, program: Program, part: str, exploration: Exploration, stack: ExitStack
    ) -> None:
        self.program, self.part, self.exploration, self.stack = program, part, exploration, stack
        self.assignment, self.trial = program.assignment, Trial(program, exploration)
        assert program.assignment.spec.explore
        self.spec = program.assignment.spec.explore
        self.steering, self.stopped = BLIND, False
        self.blind: list[Played] = []
        self._explainer: Explainer | None = None

    @property
    def explainer(self) -> Explainer | None:
        """None in a kit. Without luck, a program that plays every game right never needs it."""
        if self._explainer is None and has_reference(self.assignment, self.part):
            self.source = read_reference(self.assignment, self.assignment.part(self.part))
            reference = self.stack.enter_context(opened(self.source, self.assignment, self.part))
            reference.cards = cards = self.exploration.cards
            reference.reshuffles = cards.reshuffles if cards else ""
            self._explainer = Explainer(reference, self.exploration, self.trial.matcher)
        return self._explainer

    def judge(self) -> list[Finding]:
        try:
            self._play()
        except GaveUp:
            self.stopped = True
        self._explain()
        of_luck = self._judge_luck()
        findings = [*self._judge_play(), *of_luck]
        findings += judge_slips(self.trial, self.explainer if self.exploration.lucky else None)
        self._count_games()
        return priced(self.trial, self.part, findings, self.steering.confirmed, self.stopped)

    def _play(self) -> None:
        trial, lucky = self.trial, self.exploration.lucky
        self.steering = learn_steering(trial, self.explainer if lucky else None)
        steered = () if self.steering.worlds else self.exploration.outcomes
        own_secrets = bool(self.exploration.secrets) and not self.steering.confirmed
        games = self.exploration.games
        if self.program.language == "java":  # each game starts a JVM
            games = games[: self.exploration.telling]
        for number, run in enumerate((*games, *steered)):
            setup = self.steering.setup(self.program.world(("game", number)), run)
            # With other luck than planned, a game should still reach its end, where secrets show.
            goes_on = own_secrets or (lucky and run.steps[-1].what == "end")
            played = trial.keep(trial.play(setup, run, Random(number) if goes_on else None))
            if own_secrets:
                aim_at_secrets(trial, played)
        if lucky:
            luck.play_extremes(trial)
            self.blind = luck.first_blind(trial)

    def _explain(self) -> None:
        trial = self.trial
        planned = [(each, each.planned) for each in trial.played if each.planned]
        trial.matcher.settle_wording((run.steps, each.steps) for each, run in planned)
        for played, run in planned:
            match = trial.against_plan(played)
            certain = not run.steps[match.due].made  # no luck had been drawn by then
            how = "explained" if match.whole else "impossible" if certain else "open"
            played.result = Result(how, run, match)  # type: ignore[arg-type]
        if not self.exploration.lucky or not self.explainer:
            return
        doubtful = [each for each, _ in planned if each.verdict.how == "open"]
        went_as_planned = 2 * len(doubtful) < len(planned)
        glance(trial, self.explainer, [each for each in trial.played if each.aimed])
        glance(trial, self.explainer, in_turn(trial, doubtful))
        unplanned = [each for each in trial.played if not (each.planned or each.aimed)]
        glance(trial, self.explainer, unplanned[:2])
        glance(trial, self.explainer, unplanned[2:], share=0.05 if went_as_planned else 0.3)
        settle(trial, self.explainer)
        if not (self.steering.confirmed or self.stopped):
            with suppress(GaveUp):
                play_on(trial, self.explainer)

    def _judge_luck(self) -> list[Finding]:
        trial = self.trial
        if not self.exploration.lucky:
            return [passed(LUCK)]
        if twice := [each for each in trial.played if each.result and each.verdict.twice]:
            played = min(twice, key=size_of)
            message = f"{played.verdict.twice} is dealt twice, but a deck has each card once."
            finding = beside(LUCK, message, played, *played.verdict.match[1:3])
            hint = "Take a card out of the deck, or mark it as dealt, when you deal it."
            return [
                replace(finding, expected=None, hint=hint, smallest_game="a card is dealt twice")
            ]
        with suppress(GaveUp):
            if same := luck.judge_variety(trial):
                return [same]
            if any(each.differs or each.game.ending.cut_short for each in trial.played):
                return [blocked(LUCK, "What luck brings up is judged once the play is right.")]
            never = luck.judge_outcomes(trial)
            if not self.exploration.outcomes:
                reworded = reworded_kinds(trial)
                never = luck.judge_sights(trial, self.blind, reworded)
                if not never or never.status != "failed":
                    never = luck.judge_throws(trial, self.blind, reworded) or never
            return [never, passed(LUCK)] if never else [passed(LUCK)]
        return [blocked(LUCK, "The program ran away in too many games.")]

    def _judge_play(self) -> Iterator[Finding]:
        played = self.trial.played
        # A card that comes twice while face down looks like a mistake in the play.
        twice = sum(bool(each.result and each.verdict.twice) for each in played)
        groups = [g for g in groups_of(self.trial.matcher, played) if len(g.games) > twice]
        proven = [group for group in groups if group.proof]
        for group in list(proven):
            if all(map(self._out_of_range, filter(lambda game: game.is_refuted, group.games))):
                finding = self._shown(LUCK, group)
                yield replace(finding, hint=self._out_of_range(group.proof))
                proven.remove(group)
                groups.remove(group)
        known: dict[Group, Mistake] = {}
        if self.spec.mistakes and proven and self.explainer:
            right = [each for each in played if each.result and not each.differs]
            known = known_mistakes(self.explainer, self.source, self.part, proven, right)
        for group, mistake in known.items():
            finding = self._shown(mistake_rule(mistake), group)
            yield replace(finding, points=mistake.price, smallest_game=mistake.name)
        for rule, group in zip(PLAY, (g for g in proven if g not in known), strict=False):
            yield self._shown(rule, group)
        if groups and not proven:
            yield self._could_not_tell(groups[0].games[0])
        if any(each.result and not each.game.ending.cut_short for each in played):
            yield from map(passed, (*PLAY, *map(mistake_rule, self.spec.mistakes)))

    def _out_of_range(self, played: Played | None) -> str:
        assert played
        steps = played.steps[: played.verdict.match.seen + 1]
        return out_of_range(steps, self.exploration, self.trial.matcher.read)

    def _shown(self, rule: str, group: Group) -> Finding:
        played = group.proof
        assert played
        with suppress(GaveUp):
            explainer = self.explainer if played.piped is None else None
            played = smallest(self.trial, explainer, self.steering, group)
        return difference(self.trial, rule, played, len(group.games))

    def _could_not_tell(self, played: Played) -> Finding:
        message = (
            "The grader could not tell whether this game is right: no luck that it tried makes "
            "the instructor's solution play it, but it could not try all."
            if self.explainer
            else "This check could not tell whether the game is right. It differs from the one "
            "that was planned, but your program may only draw its random numbers in another way. "
            "Hold it against the handout."
        )
        finding = beside(PLAY[0], message, played, *played.verdict.match[1:3])
        return replace(finding, status="review")

    def _count_games(self) -> None:
        """A crash or a hang after a wrong turn may come from answers meant for another turn."""
        for played in self.trial.played:
            astray = played.differs or (self.trial.guessed_prompts and not played.planned)
            if not (astray and played.game.ending.cut_short):
                self.program.count(played.game)
        if not self.program.games and self.stopped:
            self.program.count(self.trial.last.game)

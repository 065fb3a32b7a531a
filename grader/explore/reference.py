"""The reference, built in a sandbox of its own and played with chosen luck."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, repeat
from random import Random

from grader.build.programs import building, plan_builds, prepare
from grader.build.toolchain import BuildFailure
from grader.errors import SpecError
from grader.explore.dealing import SIZE, Dealer, as_luck, shown_cards, slots_of, stack_of
from grader.explore.exploration import Cards, Luck, Run
from grader.explore.playing import Answerer, following, play
from grader.explore.steps import shown, steps_of
from grader.intake.names import named_for
from grader.intake.submission import Submission
from grader.judge.game import Game, Setup
from grader.judge.program import Program
from grader.judge.time_limit import off_the_clock
from grader.sandbox.sandbox import Sandbox
from grader.spec.assignment import Assignment
from grader.spec.explore import Explore, Mistake
from grader.spec.explore_answers import Answers
from grader.text import decode, inert
from grader.toolkit.cards import DECK, cards_in
from grader.world.world import MOST_DRAWS, Draw, World

_SPARE_DRAWS, _MOST_DECKS = 400, 8
_LINES_SHOWN = 16


class NotBuilt(SpecError):
    pass


class Reference:
    def __init__(self, make: Callable[[], Program], assignment: Assignment) -> None:
        assert assignment.spec.explore
        self.assignment = assignment
        self.spec: Explore = assignment.spec.explore
        self.answers = Answers(self.spec.answers)
        self.cards: Cards | None = None  # set before play, where the luck is cards
        self.reshuffles = ""
        self.files: Mapping[str, bytes] = {}  # for each game's folder
        self.collect: tuple[str, ...] = ()
        self.runs = 0
        self.memory = False  # whether to watch for invalid accesses
        self._make = make

    @cached_property
    def program(self) -> Program:
        return self._make()

    def following(self, planned: Sequence[str], chooser: Random | None = None) -> Answerer:
        return following(self.answers, planned, lambda _, f: self.answers.key_for(f), chooser)

    def run(self, answers: Sequence[str], luck: Luck = (), piped: str | None = None) -> Run:
        """It stops where the answers end, or at one that the spec does not allow there."""
        with off_the_clock():
            return self.play(self.following(answers), luck, piped)[0]

    def play(
        self, answerer: Answerer, luck: Luck = (), piped: str | None = None, label: object = ""
    ) -> tuple[Run, Game]:
        """Beyond `luck`, the luck is random, and the same for the same `label`."""
        if self.cards:
            return self._deal(answerer, luck, piped, label)
        script = [*luck, *_spare(label, self.spec.outcomes, _SPARE_DRAWS)]
        game = self.game(answerer, World.derive(0, label, script), piped, marked=True)
        if self.spec.outcomes and len(script) < game.randomness.draws <= MOST_DRAWS:
            script = [*script, *_spare(f"{label}+", self.spec.outcomes, MOST_DRAWS - len(script))]
            again = self.following(game.typed)
            game = self.game(again, World.derive(0, label, script), piped, marked=True)
        used = [drawn or given for drawn, given in zip(game.drawn, chain(script, repeat(None)))]  # noqa: B905
        if None in used and not game.ending.cut_short:
            raise self.refusal(
                "luck",
                "the reference draws random numbers without showing their range. Under `explore`, "
                "give their number of outcomes, such as `luck: 6` for a die, or `luck: cards`",
            )
        return Run(steps_of(game), tuple(filter(None, used)), piped), game

    def game(
        self, answerer: Answerer, world: World, piped: str | None = None, marked: bool = False
    ) -> Game:
        stdin = None if piped is None else piped.encode()
        world = replace(world, marked=marked)
        setup = Setup(
            world, files=self.files, stdin=stdin, collect=self.collect, memory=self.memory
        )
        game = play(self.program, setup, answerer)
        self.runs += 1
        if game.ending.cut_short:  # a mutant may run away; the next run must get its full time
            del self.program
        return game

    def refusal(self, key: str, cause: str, run: Run | None = None) -> SpecError:
        """With the game that shows it."""
        lines = shown(run.steps) if run else []
        lines = ["…"] * (len(lines) > _LINES_SHOWN) + lines[-_LINES_SHOWN:]
        if run and run.piped is not None:
            lines = ["(piped in)", *run.piped.split("\n")[:_LINES_SHOWN], "(printed)", *lines]
        elif run and len(lines) > _LINES_SHOWN:
            lines.append(f"(all that was typed: {' | '.join(run.answers)})")
        game = "".join(f"\n    {inert(line)}" for line in lines)
        return self.assignment.document.error(["explore", key], cause + f":{game}" * bool(game))

    @cached_property
    def dealer(self) -> Dealer:
        assert self.cards
        cards = self.cards

        def opening(draws: Sequence[Draw]) -> Game:
            return self.game(self.following(cards.opening), World.derive(0, "stack", draws))

        stack = stack_of(opening, len(cards.slots), cards.counts, cards.deck)
        if stack is None:
            raise self.refusal("luck", "the reference's deck can no longer be stacked")
        return Dealer(stack)

    def _deal(
        self, answerer: Answerer, luck: Luck, piped: str | None, label: object
    ) -> tuple[Run, Game]:
        """Each shuffle that the game turns out to make gets a deck."""
        chooser = Random(f"{label}")
        luck = luck or as_luck(chooser.sample(DECK, SIZE))
        while True:
            script = self.dealer.draws(luck, self.reshuffles == "same deck")
            world = World.derive(0, label, script)
            game = self.game(answerer, world, piped, marked=len(luck) > SIZE)
            steps, each = steps_of(game), len(script) * SIZE // len(luck)
            if len(luck) > SIZE and not self.reshuffles:
                later = cards_in("\n".join(step.text for step in steps if step.made > each))
                top = [DECK[card] for card, _ in luck[SIZE : SIZE + SIZE // 4]]
                self.reshuffles = "new deck" if {*later[:3]} <= {*top} else "same deck"
            elif game.randomness.draws <= len(script) or len(luck) >= _MOST_DECKS * SIZE:
                decks = [step._replace(made=-(-step.made // each) * SIZE) for step in steps]
                return Run(tuple(decks), luck[: max(SIZE, decks[-1].made)], piped), game
            else:
                luck += as_luck(chooser.sample(DECK, SIZE))


@contextmanager
def opened(
    submission: Submission, assignment: Assignment, part: str, flags: Sequence[str] = ()
) -> Iterator[Reference]:
    """It is built in the background, and waited for when it is first played."""
    plan = plan_builds(submission, assignment, flags=flags)
    plan = [max(plan, key=lambda step: named_for(step.main, part))]
    sandbox = Sandbox(assignment.spec.limits, prepare(plan), assignment.folders)
    with sandbox, building(plan, sandbox) as builds:
        build = cache(lambda: next(builds))

        def make() -> Program:
            found = build()
            if not isinstance(found, BuildFailure) and found.failure:
                found = found.failure
            if isinstance(found, BuildFailure):
                output = "".join(f"\n    {inert(line)}" for line in found.output.splitlines()[:8])
                raise NotBuilt(f"{submission.name} does not build. {found.message}{output}")
            return Program(found, sandbox, submission, assignment, 0, {})

        yield Reference(make, assignment)


def edited(submission: Submission, assignment: Assignment, mistake: Mistake) -> Submission:
    """The reference, making a known mistake."""
    assert assignment.spec.explore
    files = dict(submission.files)
    for index, edit in enumerate(mistake.edits):
        texts = {n: decode(d) for n, d in files.items() if edit.file in (None, n)}
        if (times := sum(text.count(edit.old) for text in texts.values())) != 1:
            place = ["explore", "mistakes", assignment.spec.explore.mistakes.index(mistake)]
            cause = f"`{edit.old}` must stand once in {edit.file or 'the reference'}, not {times}"
            raise assignment.document.error([*place, "edits", index], f"{cause} times")  # type: ignore[list-item]
        name = next(name for name, text in texts.items() if edit.old in text)
        files[name] = texts[name].replace(edit.old, edit.new).encode()
    return replace(submission, name=f"the reference with `{mistake.name}`", files=files)


def learn_cards(reference: Reference, piped: str | None) -> Cards:
    """Find answers after which a few cards are always on show, and stack the deck by those."""

    def tries(opening: tuple[str, ...]) -> list[Game]:
        worlds = (World.derive(0, ("opening", number)) for number in range(6))
        return [reference.game(reference.following(opening), world, piped) for world in worlds]

    chooser = Random(0)
    firsts = [t.pick(chooser) for each in reference.answers.templates.values() for t in each]
    best: tuple[int, tuple[str, ...], list[Game]] = 0, (), []
    for opening in [(), *((first,) * n for n in (1, 3) for first in dict.fromkeys(firsts[:8]))]:
        games = tries(opening)
        width = min(4, *(len(shown_cards(game)) for game in games))
        best = max(best, (width, opening, games), key=lambda each: each[0])
        if best[0] >= 3:
            break
    width, opening, games = best
    if width < 2:
        cause = "`luck: cards` needs a reference that shows its cards, as `10♥` or `Ten of Hearts`"
        raise reference.refusal("luck", cause)
    counts = tuple(game.randomness.draws for game in games)

    def show(draws: Sequence[Draw]) -> Game:
        return reference.game(reference.following(opening), World.derive(0, "stack", draws), piped)

    whole = min(len(shown_cards(game)) for game in games)  # a sorted hand must be taken whole
    stacks = (stack_of(show, each, counts) for each in dict.fromkeys((width, whole)))
    if (stack := next(filter(None, stacks), None)) is None:
        cause = (
            "the reference's deck cannot be stacked. Let it shuffle 52 cards once, in a usual way"
        )
        raise reference.refusal("luck", cause)
    return Cards(stack.cards, opening, slots_of(stack), counts)


def _spare(label: object, outcomes: int, count: int) -> list[Draw]:
    if not outcomes:
        return []
    return [(k, outcomes) for k in Random(f"{label}").choices(range(outcomes), k=count)]

"""Learning, by experiment, how to give a program the luck of one of the reference's games.

Steering only chooses which games are played. One that goes otherwise than planned is still a fair
game, and is judged like any other.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from random import Random

from grader.explore.dealing import SIZE, Dealer, slots_of, stack_of
from grader.explore.explaining import Explainer
from grader.explore.exploration import Luck, Run
from grader.explore.secrets import values_told
from grader.explore.trial import Played, Trial
from grader.judge.game import Game, Setup
from grader.toolkit.chance import tries_needed
from grader.world.world import MOST_DRAWS, Draw, World

_PROBES, _MOST_SKIPPED, _MOST_AIMS = 3, 2, 3
_Values = tuple[str, ...]


@dataclass(frozen=True)
class Steering:
    skipped: int = 0  # draws that the program throws away first
    by_turn: bool = False  # it draws more than it needs, so its luck is chosen anew at each answer
    renamed: Mapping[Draw, Draw] = field(default_factory=dict)  # it lists the outcomes otherwise
    dealer: Dealer | None = None
    worlds: Mapping[Luck, World] = field(default_factory=dict)  # in which its own luck is this
    blind: bool = False  # no way was found
    confirmed: bool = False

    def setup(self, world: World, run: Run) -> Setup:
        stdin = None if run.piped is None else run.piped.encode()
        if self.blind or self.worlds:
            return Setup(self.worlds.get(run.luck, world), stdin=stdin)
        if self.dealer:
            draws = self.dealer.draws(run.luck)
        else:
            draws = [self.renamed.get(draw, draw) for draw in run.luck]
        made = [step.made for step in run.steps if step.what == "typed"] * self.by_turn
        choices = {number: tuple(draws[at:]) for number, at in enumerate(made)}
        script = (draws[:1] * self.skipped + draws)[:MOST_DRAWS]
        return Setup(replace(world, draws=tuple(script)), choices=choices, stdin=stdin)


BLIND = Steering(blind=True)


def learn_steering(trial: Trial, explainer: Explainer | None) -> Steering:
    games = trial.exploration.games
    if not trial.exploration.lucky:
        return Steering(confirmed=True)
    single = [run for run in games if not trial.exploration.cards or len(run.luck) == SIZE]
    probes = sorted(single[:40] or games, key=lambda run: -min(len(set(run.luck)), len(run.steps)))
    probes = list({run.luck: run for run in probes}.values())[:_PROBES]
    tried: list[tuple[float, Steering, list[Played]]] = []
    for steering in _dealers(trial) if trial.exploration.cards else _usual_ways():
        tried.append(_try(trial, steering, probes))
        if tried[-1][0] == 1:
            return replace(steering, confirmed=True)
    if not tried:
        return BLIND
    share, best, played = max(tried, key=lambda each: each[0])
    if explainer and not best.dealer and (renamed := _renamed(explainer, played)):
        other = _try(trial, replace(best, renamed=renamed), probes)
        share, best, _ = max((share, best, played), other, key=lambda each: each[0])
    if share < 1 and (worlds := _worlds(trial)):
        return Steering(worlds=worlds, confirmed=True)
    return replace(best, confirmed=share == 1 or best.dealer is not None)


def aim_at_secrets(trial: Trial, played: Played) -> None:
    """Where the plan guesses a secret, play the same world again and guess the program's own."""
    planned, known = played.planned, (trial.exploration, trial.matcher.read)
    assert planned
    answers, ours = planned.answers, values_told(planned.steps, *known)
    for _ in range(_MOST_AIMS):  # a round that ends as planned shows the next one's secret
        own = dict(zip(ours, values_told(played.steps, *known), strict=False))
        if answers == (aimed := tuple(_replaced(planned.answers, own))):
            break
        answers = aimed
        played = trial.keep(trial.play(played.game.setup, None, Random("aimed"), answers))
        played.aimed = True


def _replaced(answers: tuple[str, ...], own: Mapping[_Values, _Values]) -> Iterator[str]:
    """A secret such as a row and a column is guessed in several answers running."""
    while answers:
        found = next((v for v in own if v and answers[: len(v)] == v), answers[:1])
        yield from own.get(found, found)
        answers = answers[len(found) :]


def _usual_ways() -> Iterator[Steering]:
    yield from (Steering(skipped=skipped) for skipped in range(_MOST_SKIPPED + 1))
    yield Steering(by_turn=True)


def _try(
    trial: Trial, steering: Steering, probes: Sequence[Run]
) -> tuple[float, Steering, list[Played]]:
    """How much of these games goes as planned."""
    worlds = (trial.program.world(("steering", number)) for number in range(len(probes)))
    played = [
        trial.play(steering.setup(w, run), run) for w, run in zip(worlds, probes, strict=True)
    ]
    matches = [(trial.against_plan(each), each) for each in played]
    shares = [1 if match.whole else match.seen / len(each.steps) for match, each in matches]
    return sum(shares) / len(shares), steering, played


def _dealers(trial: Trial) -> Iterator[Steering]:
    """The cards on show are known by their places. Either program may burn one before those."""
    cards, program = trial.exploration.cards, trial.program
    assert cards
    first = trial.exploration.games[0]

    def opening(draws: Sequence[Draw], label: object = "stack") -> Game:
        setup = BLIND.setup(program.world(label, draws), first)
        return trial.play(setup, answers=cards.opening).game

    counts = [opening((), ("count", number)).randomness.draws for number in range(3)]
    stack = stack_of(opening, len(cards.slots), counts)
    if stack is None:
        return
    ways: dict[tuple[int, ...], None] = {}
    for burns in product((False, True), repeat=2):
        ours, theirs = (
            [*shown, *sorted(set(range(SIZE)) - set(shown), key=lambda s: burn and s < min(shown))]
            for shown, burn in zip((cards.slots, slots_of(stack)), burns, strict=True)
        )
        ways[tuple(slot for _, slot in sorted(zip(ours, theirs, strict=True)))] = None
    yield from (Steering(dealer=Dealer(stack, slots)) for slots in ways)


def _renamed(explainer: Explainer, played: Sequence[Played]) -> dict[Draw, Draw]:
    """Which outcome each chosen one turned out to be, as with a list in another order."""
    turned: dict[Draw, Counter[Draw]] = defaultdict(Counter)
    for each in played:
        result = explainer.explain(each.steps, None, each.piped)
        assert each.planned
        used = result.run.luck[: result.run.steps[result.match.due].made]
        for given, got in zip(each.planned.luck, used, strict=False):
            turned[got][given] += 1
    renamed = {got: given.most_common(1)[0][0] for got, given in turned.items()}
    if len(set(renamed.values())) < len(renamed):
        return {}
    for n in {n for _, n in renamed if n <= SIZE}:  # those never seen take what is left
        every = [(k, n) for k in range(n)]
        left = [draw for draw in every if draw not in renamed.values()]
        renamed.update(zip([draw for draw in every if draw not in renamed], left, strict=False))
    return {got: given for got, given in renamed.items() if got != given}


def _worlds(trial: Trial) -> dict[Luck, World]:
    """Where one draw decides all, any program is steered by a world in which it has that luck."""
    outcomes = trial.exploration.outcomes
    if not outcomes or len(outcomes) != outcomes[0].luck[0][1]:
        return {}
    answers = max((run.answers for run in outcomes), key=len)
    found: dict[Luck, World] = {}
    for number in range(tries_needed(1 / len(outcomes), len(outcomes), false_alarm=0.05)):
        world = trial.program.world(("outcome", number))
        played = trial.play(BLIND.setup(world, outcomes[0]), answers=answers)
        trial.outcome_games += not played.game.ending.cut_short
        same = [run for run in outcomes if trial.matcher.compare(run.steps, played.steps).whole]
        if same and same[0].luck not in found:
            found[same[0].luck], played.planned = world, same[0]
            trial.keep(played)
        if len(found) == len(outcomes) or len(found) < min(number // 4, 3):
            break
    return found if 2 * len(found) > len(outcomes) else {}

"""The referee of Higher or Lower: a model, a reader and a tracker, on the toolkit alone."""

import random
from itertools import pairwise, permutations
from typing import NamedTuple

from grader.api import (
    DECK,
    RANKS,
    SUITS,
    Game,
    Shown,
    always_same,
    blocked,
    cards_in,
    columns_holding,
    failed,
    find_cards,
    find_cause,
    learn_opening,
    learn_stack,
    likely_answers,
    numbers_in,
    passed,
    put_down_to,
    rank_of,
    read_prompt,
    review,
    smallest_failure,
    try_answers,
    usual_decks,
)

RULES = ("new-cards-each-run", "no-card-twice", "five-rounds", "right-guess-scores")
ROUNDS, BY_LUCK = 5, 12
HIGHER, LOWER = 1, -1


# The model.
def earns(card, following, guess, ranks=RANKS, on_a_tie=False):
    step = ranks.index(rank_of(following)) - ranks.index(rank_of(card))
    return step * guess > 0 or (on_a_tie and not step)


MISTAKES = {
    "The program counts an ace as the lowest card.": {"ranks": ("A", *RANKS[:-1])},
    "The program gives a point for a card of the same rank.": {"on_a_tie": True},
}


class Round(NamedTuple):
    card: str
    following: str
    guess: int
    numbers: list  # on the screen after the guess


class Played(NamedTuple):
    game: Game
    cards: list
    rounds: list


# The reader.
def without_cards(lines):
    """The `10` of `10♣` is no score, and the `K` of `[K♥]` no key."""
    for line in lines:
        for _, start, end in reversed(find_cards(line)):
            line = line[:start] + line[end:]
        yield line


def shows_a_card(play):
    return play.wait() and bool(cards_in("\n".join(play.fresh)))


def new_card(lines, current):
    return next((card for card in cards_in("\n".join(lines)) if card != current), None)


# The tracker.
class Player(NamedTuple):
    program: object
    opening: object
    keys: dict  # by guess

    def play(self, world, guesses):
        """Guess for as long as a guess brings a card, and one more time than the rules allow."""
        with self.program.start(world, probe=True) as play:
            self.opening.retype(play)
            cards, rounds = cards_in("\n".join(play.fresh))[-1:], []
            for guess in guesses:
                if not cards or not play.wait():
                    break
                play.type(self.keys[guess])
                if not (shown := cards_in("\n".join(play.fresh))):
                    break
                following = new_card(play.fresh, cards[-1]) or shown[0]
                numbers = numbers_in(without_cards(play.fresh))
                rounds.append(Round(cards[-1], following, guess, numbers))
                cards.append(following)
            return Played(play.finish(), cards, rounds)


def scores(played, **mistake):
    total = 0
    for card, following, guess, _ in played.rounds:
        total += earns(card, following, guess, **mistake)
        yield total


def judge(program, part):
    opening = learn_opening(program, program.world("opening"), shows_a_card)
    keys = working_keys(program, opening) if opening.arrived else []
    if len(keys) < 2:
        if opening.always_cut_short:
            program.count(opening.game)
        else:
            yield review("five-rounds", "No two answers were found that turn a card.", opening.game)
        yield from (blocked(rule, "No game was played.") for rule in RULES)
        return
    player = Player(program, opening, {HIGHER: keys[0], LOWER: keys[1]})
    chooser = random.Random(program.seed)
    plans = [chooser.choices((HIGHER, LOWER), k=ROUNDS + 1) for _ in range(BY_LUCK)]
    lucky = [player.play(program.world(n), guesses) for n, guesses in enumerate(plans)]
    yield judge_luck(lucky)
    yield judge_rounds(lucky)
    yield from judge_score(player, lucky)
    for played in lucky:
        program.count(played.game)


def working_keys(program, opening):
    """The answers that turn a card. The words only say what to try."""
    prompt = read_prompt(without_cards(opening.after.lines))
    answers = prompt.keys or [answer.text for answer in likely_answers(prompt)]
    effects = try_answers(program, opening.game.setup.world, opening.retype, answers)
    current = cards_in("\n".join(opening.after.lines))[-1]
    return [effect.answer for effect in effects if new_card(effect.shown, current)]


def judge_luck(games):
    if surprise := always_same([played.cards[0] for played in games], 1 / len(DECK)):
        message = f"All {len(games)} runs began with {games[0].cards[0]}. {surprise.odds}"
        return failed("new-cards-each-run", message, games[0].game)
    return passed("new-cards-each-run")


def judge_rounds(games):
    for played in games:
        if (count := len(played.rounds)) != ROUNDS and not played.game.ending.cut_short:
            took = f"{count} guesses" if count < ROUNDS else "a sixth guess"
            return failed("five-rounds", f"The game took {took}.", played.game)
    return passed("five-rounds")


def judge_duplicates(games):
    for played in games:
        if twice := [card for card in played.cards if played.cards.count(card) > 1]:
            return failed("no-card-twice", f"{twice[0]} came twice.", played.game)
    return passed("no-card-twice")


def judge_score(player, lucky):
    stack = stack_of(player, lucky)
    games = [*lucky, *further_games(player, stack)]
    yield judge_duplicates(games)
    # Which key means higher is settled by which way round the points then fit.
    for way in (HIGHER, LOWER):
        games = [turned(played, way) for played in games]
        samples = [each.numbers for played in games[:BY_LUCK] for each in played.rounds]
        due = [score for played in games[:BY_LUCK] for score in scores(played)]
        if columns := columns_holding(samples, due, agreement=0.6):
            break
    else:
        yield review("right-guess-scores", "No number follows the guesses.", games[0].game)
        return
    player = player._replace(keys={way * guess: key for guess, key in player.keys.items()})

    def faults(played, **mistake):
        for each, score in zip(played.rounds, scores(played, **mistake), strict=True):
            if (shown := columns[0].value(each.numbers)) != score:
                guess = "higher" if each.guess == HIGHER else "lower"
                message = f"After {each.card}, the guess was {guess}, and {each.following} came."
                message += f" The score should be {score}, not {shown}."
                return [failed("right-guess-scores", message, played.game)]
        return []

    def replay(plan):
        cards, guesses = plan
        return faults(player.play(player.program.world("small", stack.draws(cards)), guesses))

    def single_rounds(plan):
        cards, guesses = plan
        pairs = zip(pairwise(cards), guesses, strict=False)
        return [(pair, (guess,)) for pair, guess in pairs if len(set(pair)) == 2]

    played = next((played for played in games if faults(played)), None)
    if played is None:
        yield passed("right-guess-scores")
        return
    (finding,) = faults(played)
    if stack:
        plan = tuple(played.cards), tuple(each.guess for each in played.rounds)
        finding = smallest_failure(finding, plan, single_rounds, replay)
    cause = find_cause(games, MISTAKES, lambda played, mistake: faults(played, **mistake))
    yield from put_down_to([finding], RULES, cause) if cause else [finding]


def turned(played, way):
    return played._replace(rounds=[each._replace(guess=way * each.guess) for each in played.rounds])


def stack_of(player, lucky):
    def show(draws):
        played = player.play(player.program.world("stack", draws), [HIGHER] * 3)
        return Shown(played.cards, played.game.randomness.draws)

    return learn_stack(show, [played.game.randomness.draws for played in lucky[:3]], usual_decks())


def further_games(player, stack):
    """Ties, and each rank beside the next, under either guess; or else more luck."""
    program = player.program
    deals = [
        [low + SUITS[0], low + SUITS[1], high + SUITS[2], low + SUITS[3]]
        for low, high in zip(RANKS, [*RANKS[1:], RANKS[0]], strict=True)
    ]
    for number, guesses in enumerate(permutations((HIGHER, LOWER))):
        for deal in deals:
            world = program.world((number, deal), stack.draws(deal) if stack else ())
            yield player.play(world, (guesses * ROUNDS)[:ROUNDS])

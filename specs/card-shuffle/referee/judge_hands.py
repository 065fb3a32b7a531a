"""Judging the deal. Each rule is judged by itself, on whatever hands were shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from grader.api import Break, Finding, blocked, blocks_of, cards_of, passed, review

from .judge_decks import STOPPED, doubted, missing
from .judge_sort import LEAST_SORTED, SORTING, UNCLEAR, hands_vary, is_sorted_at_once, judge_sort
from .model import DECK_SIZE, LARGEST_HAND, PLAYERS, counted, listed, nth
from .tracker import Reading, Seen

_DEALING = ("size-is-asked", "four-hands", "no-card-twice", "dealt-from-shuffled-deck")
_SHOW_FIRST = "Show each hand once before you sort it, and once after."


def judge_hands(reading: Reading, asks_size: bool) -> Iterator[Finding]:
    # Of a game that was cut short, only a showing that is complete counts.
    games = [s for s in reading.games if s.finished or s.again or (s.size and s.is_full(s.dealt))]
    dealing = [seen for seen in games if seen.dealt]
    if not dealing:
        yield _no_hands(reading)
        yield from (blocked(rule, "No hands were seen.") for rule in (*_DEALING, *SORTING))
    elif not reading.clear[0] and not all(seen.is_full(seen.dealt) for seen in dealing[-3:]):
        game = dealing[len(dealing) // 3].run.game
        yield from (review(rule, UNCLEAR, game) for rule in ("four-hands", "hands-shown-again"))
        yield from (blocked(rule, UNCLEAR) for rule in (*_DEALING, *SORTING))
    else:
        sized = _judge_size(reading, dealing, asks_size)
        yield sized
        yield _judge_count(reading, games, sized.status == "passed")
        yield _judge_duplicates(dealing)
        yield _judge_origin(dealing)
        yield from judge_sort(reading, dealing, sized.status == "passed")


def _no_hands(reading: Reading) -> Finding:
    seen = next((seen for seen in reading.games if seen.finished), None)
    if seen is None:
        return blocked("four-hands", STOPPED)
    game, doubt = seen.run.game, ""
    typed = [mark for mark in game.screens[-1].marks if mark.kind == "typed"]
    deck = seen.decks[-1] if seen.decks and not seen.run.size_row else ()
    if seen.run.pending:
        doubt = "No answer was found that leads to them."
    elif typed and sum(map(bool, game.screens[-1].lines[typed[-1].row + 1 :])) < PLAYERS:
        doubt = "The program ended after the last answer, which may not be one that it expects."
    elif len(seen.decks) == 1 and len(blocks_of(deck, Break.LINE)) in (PLAYERS, LARGEST_HAND):
        doubt = "What was taken for a deck may be four hands."
    if doubt:
        return review("four-hands", f"No hands were found. {doubt}", game)
    return missing(reading, "four-hands", "No hands were found.")


def _judge_size(reading: Reading, games: Sequence[Seen], asks_size: bool) -> Finding:
    lengths = Counter(len(hand) for seen in games for hand in (*seen.dealt, *seen.again))
    (length, times), *_ = lengths.most_common()
    if asks_size and len({seen.size for seen in games}) == 1:
        return blocked("size-is-asked", "Hands of only one size were seen.", forfeits=True)
    if asks_size and times < 0.9 * lengths.total():  # a faulty deck may spoil the odd card
        return passed("size-is-asked")
    fixed = [seen for seen in games if all(len(hand) == length for hand in seen.dealt)] or games
    seen = next((seen for seen in fixed if seen.size != length), fixed[0])
    cause = "No question was found that sets the size"
    if asks_size:
        cause = f"With {seen.size} typed, as with other numbers"
    message = f"{cause}{', ' if asks_size else ': '}a hand has {counted(length, 'card')}."
    return doubted(reading, seen, seen.fail("size-is-asked", message, *seen.dealt))


def _judge_count(reading: Reading, games: Sequence[Seen], sized: bool) -> Finding:
    verdict = passed("four-hands")
    faults = []
    # Where a second showing loses cards, a small hand may vanish and put the count out.
    loses = any(seen.again and not seen.keeps_hands for seen in games[len(games) // 2 :])
    for seen in [s for s in games if not (loses and sized and s.dealt and s.size < 3)]:
        lengths = [len(hand) for hand in seen.dealt]
        odd = next((at for at, n in enumerate(lengths) if sized and n != seen.size), None)
        if len(lengths) == PLAYERS and odd is None:
            continue
        # A deck that is not shown whole explains short hands; and small ones may vanish.
        spoilt = seen.unshown
        if spoilt and (
            len(lengths) == PLAYERS or not spoilt < seen.size <= (DECK_SIZE - spoilt) / 4
        ):
            verdict = blocked("four-hands", "The deck lacks cards, or is not shown whole.")
        elif not lengths:
            faults.append((seen, "no hands are shown"))
        elif len(lengths) != PLAYERS:
            faults.append((seen, f"the deal shows {counted(len(lengths), 'hand')}, not {PLAYERS}"))
        elif odd is not None:
            which = "each hand" if len(set(lengths)) == 1 else f"the {nth(odd)} hand"
            faults.append((seen, f"{which} shows {counted(lengths[odd], 'card')}"))
    if faults:
        # At the sizes 1 and 2, a hand a line looks like a hand a column.
        seen, fault = next((each for each in faults if each[0].size > 2), faults[0])
        message = (
            f"With a hand size of {seen.size}, {fault}." if sized else f"{fault}.".capitalize()
        )
        finding = seen.fail("four-hands", message, *seen.dealt)
        if seen.dealt and not reading.clear[0]:
            return review("four-hands", UNCLEAR, seen.run.game)
        return doubted(reading, seen, finding) if seen.dealt else finding
    if is_sorted_at_once(reading):
        seen = next(s for s in games if any(len(hand) >= LEAST_SORTED for hand in s.dealt))
        message = "The hands are shown only once, already sorted, and never as they were dealt."
        finding = replace(seen.fail("four-hands", message, *seen.dealt), hint=_SHOW_FIRST)
        return doubted(reading, seen, finding)
    return verdict


def _judge_duplicates(games: Sequence[Seen]) -> Finding:
    verdict = passed("no-card-twice")
    for seen in games:
        dealt = list(chain.from_iterable(seen.dealt_cards))
        if len(set(dealt)) == len(dealt):
            continue
        deck = Counter(cards_of(seen.decks[-1]) if seen.decks else ())
        twice = [card for card, times in Counter(dealt).items() if times > max(deck[card], 1)]
        if twice and (len(twice) > seen.unshown * PLAYERS or len(deck) <= DECK_SIZE // 2):
            message = f"These cards are dealt more than once: {listed(twice)}."
            return seen.fail("no-card-twice", message, *seen.dealt)
        verdict = blocked("no-card-twice", "The deck itself is faulty.")
    return verdict


def _judge_origin(games: Sequence[Seen]) -> Finding:
    """Two sound deals of one size are alike less than once in six million, and here all must be."""
    rule = "dealt-from-shuffled-deck"
    games = [seen for seen in games if seen.decks]
    sizes = {tuple(map(len, seen.dealt)) for seen in games}
    decks = {(*map(len, seen.dealt), cards_of(seen.decks[-1])) for seen in games}
    if hands_vary(games) and len(decks) > len(sizes):
        return passed(rule)
    if len(decks) > len(sizes) + PLAYERS:
        message = "The shuffled deck changes from run to run, but the hands never do."
        return games[0].fail(rule, message, *games[0].dealt)
    return blocked(rule, "No deck was seen to change from run to run.")

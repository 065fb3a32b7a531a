"""Judging the ordered deck and the shuffle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from grader.api import (
    DECK,
    RANKS,
    SUITS,
    Finding,
    always_same,
    blocked,
    card_of,
    cards_of,
    is_regular,
    is_whole_deck,
    not_tested,
    passed,
    rank_named,
    ranks_in,
    review,
    rises,
    suit_named,
    suits_in,
    tokens_in,
    too_often,
)

from .model import DECK_SIZE, Cards, listed
from .tracker import Reading, Seen

CHANCE_RULES = ("shuffle-mixes", "new-order-each-run", "every-card-moves")
STOPPED = "The program was stopped before it got this far."
UNREAD = "Some of the output could not be read, and may be cards."

_MOST_NAMED = 6
_MOST_NEIGHBOURS = 44  # of 51 pairs, still side by side
# A shuffle of only 26 random swaps still passes. It leaves a given card in place less than 4 times
# in 10, and half of them less than 1 time in 20.
_STAYS, _HALF_STAY = 0.4, 0.05
_PLACEHOLDERS = ("unknown", "invalid", "error", "none", "null", "default", "undefined", "joker")
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"


def judge_decks(reading: Reading) -> Iterator[Finding]:
    # A deck that a crash cut off is not the program's deck.
    listings = [(seen, _complete_decks(seen)) for seen in reading.games]
    most = max(len(decks) for _, decks in listings)
    shown = [seen for seen, decks in listings if len(decks) == most > 0]
    if not shown:
        for rule in ("ordered-deck-shown", "shuffled-deck-shown"):
            yield missing(reading, rule, "No listing of the whole deck was found.")
        yield from (blocked(rule, "No deck was seen.") for rule in ("deck-is-whole", *_SHUFFLING))
        return
    firsts = [cards_of(seen.decks[0]) for seen in shown]
    steady = most > 1 and len(set(firsts)) == 1 and firsts[0] != cards_of(shown[0].decks[1])
    lucky = next((deck for deck, s in zip(firsts, shown) if not s.run.is_steered), firsts[0])  # noqa: B905
    ordered = steady or is_regular(lucky)
    if ordered:
        yield passed("ordered-deck-shown")
    else:
        message = "The first deck that is shown is in no regular order."
        yield missing(reading, "ordered-deck-shown", message, shown[firsts.index(lucky)])
    broken = next((seen for seen in shown if not is_whole_deck(cards_of(seen.decks[0]))), None)
    yield _broken_deck(broken) if broken else _judge_names(shown[0], ordered)
    if ordered and most == 1:
        message = "The deck is shown once, in order, and no shuffled deck follows."
        yield missing(reading, "shuffled-deck-shown", message)
        yield from (blocked(rule, "No shuffled deck was seen.") for rule in _SHUFFLING)
        if len({s.dealt_cards[0] for s in shown if s.dealt}) > len({s.size for s in shown}):
            yield passed("new-order-each-run")
    else:
        yield passed("shuffled-deck-shown")
        yield _judge_keeping(shown) if most > 1 else _judge_alone(broken)
        lucky_games = [seen for seen in shown if not seen.run.is_steered]
        yield from _judge_chance(lucky_games, ordered) if lucky_games else ()


_SHUFFLING = ("shuffle-keeps-cards", *CHANCE_RULES)


def _complete_decks(seen: Seen) -> Sequence[object]:
    cut_off = seen.run.game.ending.cut_short and not seen.rest and not seen.run.size_row
    return (
        seen.decks[:-1]
        if cut_off and seen.decks and len(seen.decks[-1]) < DECK_SIZE
        else seen.decks
    )


def missing(reading: Reading, rule: str, message: str, at: Seen | None = None) -> Finding:
    """A step that was not seen: a fault, unless the program was not understood, or was stopped."""
    seen = at or next((seen for seen in reading.games if seen.finished), None)
    if seen is None:
        return blocked(rule, STOPPED)
    return doubted(reading, seen, seen.fail(rule, message, *seen.decks[: bool(at)]))


def doubted(reading: Reading, seen: Seen, finding: Finding) -> Finding:
    """Too few cards are no fault where some may not have been reached, or not read."""
    if seen.run.lost or reading.hides_cards:
        doubt = "A question could not be answered." if seen.run.lost else UNREAD
        return review(finding.rule, f"{finding.message} {doubt}", finding.game)
    return finding


def _broken_deck(seen: Seen) -> Finding:
    cards = cards_of(seen.decks[0])
    ranks, suits = ranks_in(cards), suits_in(cards)
    wanted = tuple(
        card_of(rank, suit)
        for suit in (SUITS if set(suits) <= set(SUITS) else suits)
        for rank in (RANKS if set(ranks) <= set(RANKS) else ranks)
    )
    message = f"In the first deck, {len(cards)} cards can be read" + (
        ", but not one of each." if len(cards) == DECK_SIZE else f", not {DECK_SIZE}."
    )
    if len(cards) == len(set(cards)) and len(ranks) < len(RANKS) and _writes_some_apart(seen):
        return review("deck-is-whole", f"{message} {UNREAD}", seen.run.game)
    difference = _difference(wanted, cards) if len(wanted) <= DECK_SIZE else _too_many(ranks, suits)
    return seen.fail("deck-is-whole", message + difference, seen.decks[0])


def _too_many(ranks: list[str], suits: list[str]) -> str:
    kind, names = ("ranks", ranks) if len(ranks) > len(RANKS) else ("suits", suits)
    return f" It has {len(names)} {kind}: {listed(names, 16)}."


def _writes_some_apart(seen: Seen) -> bool:
    """Whether both decks have an unread word once for each suit, which may well be a rank."""
    counts = [Counter(tokens_in(" ".join(spot.gap for spot in deck))) for deck in seen.decks]
    rare = [{word for word, n in words.items() if n in (3, len(SUITS))} for words in counts]
    return len(rare) > 1 and any(w.isalpha() and not w.islower() for w in rare[0] & rare[1])


def _judge_names(seen: Seen, ordered: bool) -> Finding:
    """One odd name among usual ones is a mistake. With several, it is another language."""
    cards = cards_of(seen.decks[0])
    for names, kind, usual, meaning, words in (
        (ranks_in(cards), "rank", RANKS, rank_named, _RANK_WORDS),
        (suits_in(cards), "suit", SUITS, suit_named, "clubs diamonds hearts spades"),
    ):
        odd = [name for name in names if name not in usual]
        absent = [word for word in words.split() if meaning(word) not in names]
        wrong = next((name for name in odd if _is_two_names(name, names, meaning)), None)
        word = odd[0].lower() if len(odd) == 1 else ""
        if word in _PLACEHOLDERS or (word in ("0", "1") and {"10", "A"} <= set(names)):
            wrong = odd[0]
        elif len(word) > 1 and not word.isdecimal() and not wrong:
            if get_close_matches(word, absent) or word[0] in (other[0] for other in absent):
                continue  # misspelt
            # Another word for a rank stands where that rank belongs.
            mended = [meaning(absent[0]) or "" if name == odd[0] else name for name in names]
            if kind == "suit" or not ordered or rises(mended):
                message = f"The deck has `{odd[0]}`, which is no {kind} that is known."
                return review("deck-is-whole", message, seen.run.game)
            wrong = odd[0]
        if wrong:
            message = f"The deck has `{wrong}`, which is no {kind}."
            return seen.fail("deck-is-whole", message, seen.decks[0])
    return passed("deck-is-whole")


def _is_two_names(name: str, names: list[str], meaning: Callable[[str], str | None]) -> bool:
    """A `case` without its `break` prints the next name too."""
    parts = ((meaning(name[:at]), meaning(name[at:])) for at in range(1, len(name)))
    return not name.isdecimal() and any(own and own not in names and rest for own, rest in parts)


def _difference(wanted: Cards, found: Cards) -> str:
    lost, extra = Counter(wanted) - Counter(found), Counter(found) - Counter(wanted)
    parts = (
        ("Missing", [card for card in lost if card not in found]),
        ("Repeated", [card for card in extra if card in wanted]),
        ("Not in the first deck", [card for card in extra if card not in wanted]),
    )
    return "".join(f" {name}: {listed(cards, _MOST_NAMED)}." for name, cards in parts if cards)


def _judge_keeping(games: Sequence[Seen]) -> Finding:
    verdict = passed("shuffle-keeps-cards")
    for seen in games:
        before, after = cards_of(seen.decks[0]), cards_of(seen.decks[-1])
        if sorted(before) == sorted(after):
            continue
        # Where only a part of the deck is shown, a sound shuffle brings other cards into view.
        lost = (Counter(before) - Counter(after)).total()
        if max(lost, abs(len(after) - len(before))) <= abs(DECK_SIZE - len(before)):
            verdict = blocked("shuffle-keeps-cards", "The first deck is not whole.")
            continue
        message = "The shuffled deck has other cards than the first."
        if len(after) != len(before):
            message = f"After the shuffle, {len(after)} cards can be read, not {len(before)}."
        return seen.fail(
            "shuffle-keeps-cards", message + _difference(before, after), seen.decks[-1]
        )
    return verdict


def _judge_alone(broken: Seen | None) -> Finding:
    """With no ordered deck, the cards may have been lost before the shuffle or in it."""
    if broken:
        message = "There is no ordered deck to tell whether the shuffle lost these cards."
        return blocked("shuffle-keeps-cards", message, forfeits=True)
    return passed("shuffle-keeps-cards")


def _judge_chance(games: Sequence[Seen], ordered: bool) -> Iterator[Finding]:
    """One fault explains those after it. Without an ordered deck, runs are held to the first."""
    decks = [cards_of(seen.decks[-1]) for seen in games]
    start = cards_of(games[0].decks[0])
    tests = [_unmixed(start, decks if ordered else decks[1:], ordered), _repeats(decks)]
    tests.append(_stuck(start, decks))
    found = ""
    for rule, fault in zip(CHANCE_RULES, tests, strict=True):
        if found:
            yield blocked(rule, found)
        elif fault is None:
            yield not_tested(rule, "Too few games got this far.")
        elif fault:
            yield games[0].fail(rule, fault, games[0].decks[-1])
            found = "The shuffle has a graver fault."
        else:
            yield passed(rule)


# Each of these gives the fault; or "" if there is none; or None if luck could explain it.
def _unmixed(start: Cards, decks: Sequence[Cards], ordered: bool) -> str | None:
    if all(deck == start for deck in decks):
        if not ordered:
            return ""
        return "The deck is in the same order after the shuffle as before it."
    runs, pairs = len(decks), set(pairwise(start))
    unmoved = [_in_place(start, deck) for deck in decks]
    if all(len(pairs.intersection(pairwise(deck))) >= _MOST_NEIGHBOURS for deck in decks):
        fault = f"In each of {runs} runs, nearly every card follows the same card as before."
    elif min(map(len, unmoved)) >= DECK_SIZE // 2 > 2 * len(set.intersection(*unmoved)):
        fault = (
            f"In each of {runs} runs, at least half of the cards are in the same place as before."
        )
    else:
        return ""
    return fault if too_often(runs, runs, _HALF_STAY) else None


def _repeats(decks: Sequence[Cards]) -> str | None:
    runs, orders = len(decks), len(set(decks))
    if 2 * orders > runs + 1 or orders >= len(DECK):
        return "" if runs > 1 else None
    result = "the same shuffled deck" if orders == 1 else f"only {orders} different decks"
    # Even a seed that is typed has so many values that two runs are alike once in a thousand.
    surprise = too_often(runs - orders, runs - 1, orders / 9000)
    return f"{runs} runs, started at different times, gave {result}." if surprise else None


def _stuck(start: Cards, decks: Sequence[Cards]) -> str | None:
    runs = len(decks)
    if places := sorted(set.intersection(*(_in_place(start, deck) for deck in decks))):
        cards = listed([start[place] for place in places], _MOST_NAMED)
        where = f"card {places[0] + 1}" if len(places) == 1 else f"{len(places)} cards"
        fault = f"In {runs} runs, {where} of the deck never moved: {cards}."
    elif 0 < (group := _confined(start, decks)) < DECK_SIZE:
        fault = f"In {runs} runs, {group} of the cards only changed places with each other."
    else:
        return ""
    return fault if always_same([fault] * runs, _STAYS, among=DECK_SIZE) else None


def _confined(start: Cards, decks: Sequence[Cards]) -> int:
    """Follow the top card to every place that it, or a card from such a place, ever reaches."""
    if not all(map(is_whole_deck, (start, *decks))):
        return 0
    reached, waiting = {0}, [0]
    while waiting:
        card = start[waiting.pop()]
        new = {deck.index(card) for deck in decks if card in deck} - reached
        reached |= new
        waiting += new
    return len(reached)


def _in_place(start: Cards, deck: Cards) -> set[int]:
    return {place for place, (a, b) in enumerate(zip(start, deck, strict=False)) if a == b}

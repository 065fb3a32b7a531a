"""The deals for which the deck is stacked: those of the transcripts, and designed ones.

A designed deal is the player's ranks, the dealer's ranks and, where it matters, the player's
choices. Otherwise a hand hits until it has its ranks. T is a 10. Between them and the transcripts,
every card is dealt, every rank and total decides a game, and every situation comes up.
"""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Sequence

from grader.api import DECK, SUITS, SpecError, Transcript

from .model import PLAYER, TIE, Hand, Handout, Position
from .settings import Settings
from .situations import TWO_TIES, situations_in, wanted

Plan = tuple[Position, ...]  # one deal, or ties and the deal that settles them

_MOST_RANDOM_DEALS = 5000

_PART_3 = "A2345 6789J | QKA23 4569J | 78QKA 23569 | JQK24 3578T"

# Parts 4 and 5: the user plays both hands, for three turns each.
_BY_HAND = """
    23456 789TJ | QKA23 45678 | 9TJQK A2345 | 6789T JQKA2 | AK A9A | A5A4 AA9K | TTA 55A | 9AA A2AK
    A8 A3T | 777 AT | 38A 2AA8 | 56 KQJT9
"""

# From part 6 on.
_AGAINST_THE_DEALER = """
    T8 K7 | Q9 T8 | 23 T7 | 45 A7 | 8J QA | AT KJ | JA KA | TJT TJ | 99 T2K | A6 Q2J | AQJ3 T8
    QK A293T | KQ A3AAA | AA25 A4A4 | AA5A4 2343Q | 423A A3A4 shh | 555A2 AA33 shhh
    234A2Q AA45 hshhh | A2A5AA 33245 hhshh | AT3A5 253425 hssshh | 24A3A234J 3252AA5 hhhshhhh
"""

# From part 7 on: a tie leaves aces, cards or counts behind, on which the next deal (after /) turns.
_AFTER_TIES = """
    A8 A8 / 56 T8 | A7 A34 / T9 657 | A9 A9 / T6K T7 | A6 A6 / T8 T6Q | 23445 23256 / K9 Q8
    K8 Q8 / J9 T9 / K7 J7 / A234A 5A9A3
"""


def designed(handout: Handout, covered: Sequence[Plan] = ()) -> list[Plan]:
    """Those that are needed beside the transcripts' plans, which have `covered` some cards."""
    part = handout.part
    text = _BY_HAND if part <= 5 else _AGAINST_THE_DEALER + _AFTER_TIES * (part >= 7)
    text = {2: "", 3: _PART_3}.get(part, text)
    used = Counter(card for plan in covered for deal in plan for card in deal.dealt)
    plans = []
    for line in filter(str.strip, re.split(r"[|\n]", text)):
        taken: list[str] = []
        hands = []
        for player, dealer, *choices in map(str.split, line.split("/")):
            for rank in player + dealer:
                suits = (rank.replace("T", "10") + suit for suit in SUITS)
                taken.append(
                    min((card for card in suits if card not in taken), key=used.__getitem__)
                )
                used[taken[-1]] += 1
            cards = taken[-len(player + dealer) :]
            hands.append(
                (tuple(cards[: len(player)]), tuple(cards[len(player) :]), "".join(choices))
            )
        plans.append(plan_for(handout, hands))
    changed = handout.settings.dealer_stands_on != 17 or handout.settings.dealer_hits_soft_17
    return plans + (_for_what_is_missing(handout, [*covered, *plans]) if changed else [])


def plan_for(handout: Handout, hands: Sequence[tuple[Hand, Hand, str]]) -> Plan:
    """Each hand takes its cards while the rules let it. One that needs more gets low ones."""
    given = {card for player, dealer, _ in hands for card in player + dealer}
    spare = (
        card for card in sorted(DECK, key=lambda card: card[0] not in "45") if card not in given
    )
    plan = []
    for player, dealer, choices in hands:
        deal = Position(player[:2], dealer[:2])
        while not handout.why_over(deal):
            left = (player if deal.turn == PLAYER else dealer)[len(deal.hand) :]
            stands = not left or choices[len(handout.choices(deal)) :].startswith("s")
            move = handout.forced_move(deal) or ("s" if stands else "h")
            deal = deal.after(move, "" if move == "s" else left[0] if left else next(spare))
        plan.append(deal)
        if deal.result != TIE:
            break
    return tuple(plan)


def _for_what_is_missing(handout: Handout, plans: list[Plan]) -> list[Plan]:
    """Under another rule for the dealer, other hands matter. They are picked from random ones."""
    met = {
        name for plan in plans for n, deal in enumerate(plan) for name in situations_in(deal, n > 0)
    }
    missing, chooser, found = set(wanted(handout)) - met, random.Random(0), list[Plan]()
    low = [card for card in DECK if card[0] in "A23456"]
    tie: Position | None = None
    for number in range(_MOST_RANDOM_DEALS):
        if not missing:
            break
        cards = chooser.sample(low if number % 2 else DECK, 24)
        deal = handout.play_out(cards, chooser.choices("hs", k=24))
        after_tie = tie is not None and TWO_TIES in missing and not set(tie.dealt) & set(deal.dealt)
        if new := missing.intersection(situations_in(deal, after_tie)):
            found.append((tie, deal) if tie and TWO_TIES in new else (deal,))
            missing -= new
        tie = deal if deal.result == TIE else tie
    return found


def planned(transcript: Transcript, handout: Handout) -> Plan:
    """The deals that a transcript's `deal` and typing make; a `/` comes before each new deal."""
    deals = [deal.split() for deal in transcript.given.get("deal", "").split("/")]
    cards = [card for deal in deals for card in deal]
    if odd := [card for card in cards if card not in DECK or cards.count(card) > 1]:
        raise SpecError(
            f"{transcript.origin}: `{odd[0]}` in the deal is no card, or is there twice"
        )
    if handout.part == 2:  # a list, held as a deal that takes its cards in that order
        return (Position((*cards[:2], *cards[4:]), tuple(cards[2:4]), "hs" * len(cards[4:])),)
    typed = transcript.typed[bool(handout.settings.opening_question) :]
    choices, plan = ["h" if key == handout.key("h") else "s" for key in typed], []
    try:
        for deal in deals:
            plan.append(handout.play_out(in_turn(deal, handout.settings), choices))
            choices = choices[len(handout.choices(plan[-1])) :]
    except IndexError:
        raise SpecError(
            f"{transcript.origin}: `{transcript.name}` needs more cards in `given: deal`, "
            "or more answers, to reach the end of its game"
        ) from None
    return tuple(plan)


def in_turn(cards: Sequence[str], settings: Settings) -> Hand:
    """From the order in which cards leave the deck to that of `Position.dealt`, and back."""
    if settings.opening_deal == "pairs":
        return tuple(cards)
    return (cards[0], cards[2], cards[1], *cards[3:])

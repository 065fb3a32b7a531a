"""Correct ways to lay the decks and the hands out."""

import textwrap
from itertools import combinations

from .lab import LONG, NOTATIONS, SHORT, SUITS, Lab, beside


def columns(self, title, hands):
    rows = ([f"{self.name(c):<20}" for c in row] for row in zip(*hands, strict=True))
    return f"{title}\nNorth  East  South  West\n" + "".join(map(beside, rows))


def hand_by_hand(self, hands):
    for name, hand in zip(("Ann", "Bo", "Cy", "Di"), hands, strict=True):
        yield self.show(f"{name}:", hand) + self.show("in order:", self.sort(hand))


def rounds(self, hands):
    for cards in zip(*hands, strict=True):
        for player, card in enumerate(cards, 1):
            yield f"Player {player} gets {self.name(card)}\n"


def rounds_then(rest):
    def hands(self, hands):
        yield from rounds(self, hands)
        yield from rest(self, hands)

    return {"hands": hands}


def only_sorted(self, hands):
    yield self.table("Sorted", map(self.sort, hands))


def before_and_after(self, hands):
    for hand in hands:
        yield "\nBefore               After\n"
        for pair in zip(hand, self.sort(hand), strict=True):
            yield beside([self.name(card) for card in pair])


def short_hands(self, title, hands):
    name = NOTATIONS["symbols"]
    return "".join(f"{title}: {' '.join(name(*card) for card in hand)}\n" for hand in hands)


def with_best_card(self, title, hands):
    best = (f"Best card: {self.name(max(hand))}\n" for hand in hands)
    return "".join(self.show(f"{title}:", h) + b for h, b in zip(hands, best, strict=True))


def with_stock(self):
    deck = yield from self.decks()
    size = yield from self.ask()
    yield from self.hands(self.deal(deck, size))
    yield self.show("Left over:", deck[4 * size :])


def best_card_beside(self, title, hands):
    lines = (f"{title}: {', '.join(map(self.name, h))} (high {self.name(max(h))})\n" for h in hands)
    return "".join(lines)


def stock_around(self):
    deck = yield from self.decks()
    size = yield from self.ask()
    stock = self.show("Left over:", deck[4 * size :])
    yield stock
    yield from self.hands(self.deal(deck, size))
    yield stock + "".join(f"Next card: {self.name(card)}\n" for card in deck[4 * size :][:1])


def wrapped(cut):
    return {
        "show": lambda self, title, cards: f"{title}\n{cut(', '.join(map(self.name, cards)))}\n"
    }


WRAPS = {
    "between words": wrapped(lambda text: textwrap.fill(text, 50, subsequent_indent="  ")),
    "anywhere": wrapped(lambda t: "\n".join(t[at : at + 79] for at in range(0, len(t), 79))),
}


def with_examples(self):
    ace = self.name((3, 12))
    yield f"For example, {ace} is the best card.\n"
    yield from Lab.main(self)
    yield f"May you always draw {ace}!\n"


def three_shuffles(self):
    deck = yield from Lab.decks(self)
    for _ in range(2):
        deck = self.shuffled(deck)
        yield self.show("Once more:", deck)
    return deck


def newspaper(self, title, cards):
    height = -(-len(cards) // 4)
    rows = (map(self.name, cards[row::height]) for row in range(height))
    return f"{title}\n" + "".join(map(beside, rows))


def sorted_twice(self, hands):
    for hand in hands:
        yield self.show("Dealt:", hand)
        yield self.show("By rank:", sorted(hand, key=lambda card: card[1]))
        yield self.show("By suit:", self.sort(hand))


def with_pairs(self, title, hands):
    text = ""
    for hand in hands:
        pairs = ((a, b) for a, b in combinations(hand, 2) if a[1] == b[1])
        text += self.show(title, hand)
        text += "".join(f"Pair: {self.name(a)}, {self.name(b)}\n" for a, b in pairs)
    return text


def sentences(self, title, hands):
    players = zip(("one", "two", "three", "four"), hands, strict=False)
    return "".join(f"Player {n} has {', '.join(map(self.name, hand))}.\n" for n, hand in players)


def grouped(group):
    """Sorted hands with a group of lines for each suit, which the layout itself puts in order."""

    def hands(self, hands):
        yield self.table("Dealt", hands)
        for player, hand in enumerate(map(self.sort, hands), 1):
            yield f"Player {player}, sorted:\n"
            for suit, name in enumerate(SUITS):
                yield group(self, name, [card for card in hand if card[0] == suit]) + "\n"

    return {"hands": hands}


GROUPS = {
    "ranks in a row": grouped(lambda _, suit, h: f"{suit} -> " + " ".join(SHORT[r] for _, r in h)),
    "ranks below": grouped(lambda _, suit, h: "\n  ".join([suit, *(LONG[r] for _, r in h)])),
    "cards or none": grouped(lambda s, suit, h: f"{suit}: {', '.join(map(s.name, h)) or 'none'}"),
}

LAYOUTS = {
    "down the columns": {"show": newspaper},
    "sorted twice": {"hands": sorted_twice},
    "sentences": {"table": sentences},
    "columns": {"table": columns},
    "hand by hand": {"hands": hand_by_hand},
    "rounds, hands, sorted": rounds_then(Lab.hands),
    "rounds, sorted": rounds_then(only_sorted),
    "rounds, hand by hand": rounds_then(hand_by_hand),
    "before and after": {"hands": before_and_after},
    "a second notation": {"table": short_hands},
    "the stock": {"main": with_stock},
    "a best card and the stock": {"table": with_best_card, "main": with_stock},
    "a best card beside the hand": {"table": best_card_beside, "main": with_stock},
    "the stock before and after": {"main": stock_around},
    "examples": {"main": with_examples},
    "three shuffles": {"decks": three_shuffles},
}

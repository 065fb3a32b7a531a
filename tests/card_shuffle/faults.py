"""Mistakes, each with the one rule that it must fail."""

from .lab import Lab
from .layouts import only_sorted


def swaps(count):
    def shuffled(self, deck):
        deck = list(deck)
        for _ in range(count):
            a, b = self.rng.randrange(52), self.rng.randrange(52)
            deck[a], deck[b] = deck[b], deck[a]
        return deck

    return {"shuffled": shuffled}


def riffled(self, deck):
    for _ in range(self.rng.randrange(1, 8)):
        deck = [card for pair in zip(deck[26:], deck[:26], strict=True) for card in pair]
    return deck


def dealing(change):
    return {"deal": lambda self, deck, size: change(Lab.deal(self, deck, size), deck, size)}


def unasked(self):
    yield ""
    return 5


def ignored(self):
    yield from Lab.ask(self)
    return 7


def only_dealt(self, hands):
    yield self.table("Dealt", hands)


def three_sorted(self, hands):
    yield self.table("Dealt", hands) + self.table("Sorted", map(self.sort, hands[:3]))


def one_deck(which):
    def decks(self):
        deck = self.shuffled(self.new_deck())
        yield self.show("The deck:", (self.new_deck(), deck)[which])
        return deck

    return {"decks": decks}


def displaying(change):
    """What is printed of a list differs from the list."""
    return {"show": lambda self, title, cards: Lab.show(self, title, change(title, cards))}


def with_garbage(self):
    deck = self.shuffled(self.new_deck())
    yield self.show("The new deck:", self.new_deck())
    at = self.rng.randrange(1, 51)
    yield self.show("Shuffled:", deck[:at]) + self.show("junk of Clubs", deck[at + 1 :])
    return deck


def whole_arrays(self):
    deck = yield from self.decks()
    size = yield from self.ask()
    arrays = self.deal(deck, 13)
    yield self.table("Dealt", arrays)
    yield from only_sorted(self, [array[:size] for array in arrays])


FAULTS = {
    "shows one suit": ("deck-is-whole", displaying(lambda title, cards: cards[:13])),
    "shows a few shuffled": (
        "shuffle-keeps-cards",
        displaying(lambda title, cards: cards[:10] if "shuffling" in title else cards),
    ),
    "garbage in the deck": ("shuffle-keeps-cards", {"decks": with_garbage}),
    "whole arrays": ("four-hands", {"main": whole_arrays}),
    "no aces": ("deck-is-whole", {"new_deck": lambda s: [c for c in Lab.new_deck(s) if c[1] < 12]}),
    "no spades": ("deck-is-whole", {"new_deck": lambda s: Lab.new_deck(s)[:39]}),
    "last card missing": ("deck-is-whole", {"new_deck": lambda s: Lab.new_deck(s)[:51]}),
    "a card twice": ("deck-is-whole", {"new_deck": lambda s: [*Lab.new_deck(s)[:51], (0, 0)]}),
    "no ordered deck": ("ordered-deck-shown", one_deck(1)),
    "no shuffled deck": ("shuffled-deck-shown", one_deck(0)),
    "unshuffled": ("shuffle-mixes", {"shuffled": lambda s, deck: deck}),
    "five swaps": ("shuffle-mixes", swaps(5)),
    "unseeded": (
        "new-order-each-run",
        {"shuffled": lambda s, d: [d[7 * i % 52] for i in range(52)]},
    ),
    "perfect riffles": ("new-order-each-run", {"shuffled": riffled}),
    "halves": (
        "every-card-moves",
        {"shuffled": lambda s, d: Lab.shuffled(s, d[:26]) + Lab.shuffled(s, d[26:])},
    ),
    "top stays": ("every-card-moves", {"shuffled": lambda s, d: d[:1] + Lab.shuffled(s, d[1:])}),
    "loses cards": ("shuffle-keeps-cards", {"shuffled": lambda s, d: s.rng.choices(d, k=52)}),
    "drops a card": ("shuffle-keeps-cards", {"shuffled": lambda s, d: Lab.shuffled(s, d)[:51]}),
    "not asked": ("size-is-asked", {"ask": unasked}),
    "size ignored": ("size-is-asked", {"ask": ignored}),
    "three hands": ("four-hands", dealing(lambda hands, deck, size: hands[:3])),
    "one short": ("four-hands", dealing(lambda hands, deck, size: [h[1:] for h in hands])),
    "at most twelve": ("four-hands", dealing(lambda hands, deck, size: [h[:12] for h in hands])),
    "only sorted": ("four-hands", {"hands": only_sorted}),
    "overlap": ("no-card-twice", dealing(lambda _, d, n: [d[12 * p :][:n] for p in range(4)])),
    "old deck": ("dealt-from-shuffled-deck", {"deal": lambda s, d, n: Lab.deal(s, sorted(d), n)}),
    "never sorted": ("hands-shown-again", {"hands": only_dealt}),
    "three sorted": ("hands-shown-again", {"hands": three_sorted}),
    "sort drops": ("hands-shown-again", {"sort": lambda s, hand: sorted(hand)[1:]}),
    "no clubs": ("hands-shown-again", {"sort": lambda s, h: [c for c in sorted(h) if c[0]]}),
    "sort copies": ("hands-shown-again", {"sort": lambda s, h: sorted(h[:1] + h[:-1])}),
    "unsorted": ("hands-in-order", {"sort": lambda s, hand: hand}),
    "last unsorted": ("hands-in-order", {"sort": lambda s, hand: sorted(hand[:-1]) + hand[-1:]}),
    "only at 13": ("hands-in-order", {"sort": lambda s, h: sorted(h[:12]) + h[12:]}),
}

"""Generated untidy programs, each of which keeps a record of what it really showed."""

import random
from dataclasses import dataclass, field

from .lab import LISTS, NOTATIONS, SHORT, Lab, read
from .layouts import columns, sentences
from .terminal import Terminal

KNOWN_NAMES = ("words", "padded words", "two letters", "symbols", "hollow, suit first", "constants")
OPENINGS = ("", "Your name: ", "Press Enter to begin...", "Show the rules? (y/n) ", "Bereit? ")
QUESTIONS = ("How many cards in a hand (1-13)? ", "Cards each: ", "¿Cuántas cartas?\n> ", "")
TITLES = (
    ("The new deck:", "After shuffling:", "Dealt", "Sorted"),
    ("=== BEFORE ===", "=== AFTER ===", "Player's", "Player's"),
    ("\nFresh pack", "\nMixed pack", "\nUnsorted", "\nTidy"),
)
EXTRAS = ("top card", "example", "best card", "stock", "pause", "again", "farewell", "points")
LAYOUTS = ("blocks", "columns", "sentences", "hand by hand")
# By the step that each spoils, with the rule that it breaks.
FAULTS = {
    "build": {"no aces": "deck-is-whole", "a card twice": "deck-is-whole"},
    "show": {"no first deck": "ordered-deck-shown", "no second deck": "shuffled-deck-shown"},
    "shuffle": {
        "unshuffled": "shuffle-mixes",
        "unseeded": "new-order-each-run",
        "top stays": "every-card-moves",
        "loses cards": "shuffle-keeps-cards",
    },
    "ask": {"not asked": "size-is-asked", "size ignored": "size-is-asked"},
    "deal": {
        "three hands": "four-hands",
        "two hands": "four-hands",
        "one short": "four-hands",
        "same hands": "no-card-twice",
        "overlap": "no-card-twice",
    },
    "sort": {
        "never sorted": "hands-shown-again",
        "sort drops": "hands-shown-again",
        "sort copies": "hands-shown-again",
        "unsorted": "hands-in-order",
        "last unsorted": "hands-in-order",
    },
}


def usual(cards):
    return [SHORT[rank] + "♣♦♥♠"[suit] for suit, rank in cards]


@dataclass
class Record:
    """The cards on the screen, by their usual names."""

    decks: list = field(default_factory=list)
    size: int | None = None
    dealt: list = field(default_factory=list)
    again: list = field(default_factory=list)


@dataclass
class Messy(Lab):
    opening: str = ""
    question: str = ""
    titles: tuple = ()
    layout: str = ""
    extras: tuple = ()
    faults: tuple = ()

    @staticmethod
    def generate(seed):
        rng = random.Random(seed)
        steps = rng.sample(sorted(FAULTS), rng.choice((2, 3)))
        return Messy(
            *(rng.choice(list(each)) for each in (KNOWN_NAMES, LISTS, OPENINGS, QUESTIONS, TITLES)),
            rng.choice(LAYOUTS),
            tuple(rng.sample(EXTRAS, rng.randrange(3))),
            tuple(rng.choice(sorted(FAULTS[step])) for step in steps),
        )

    def record_of(self, game):
        terminal = Terminal(self(random.Random(game.setup.world.entropy)), game.setup.world)
        for line in game.typed:
            terminal.type(line)
        assert terminal.screens[0].lines == game.lines
        return self.records[0]

    def main(self):
        self.records = []
        if self.opening:
            yield from read(self.opening)
        if "example" in self.extras:
            yield f"Welcome! The best card is {NOTATIONS[self.notation](3, 12)}, of course.\n"
        while True:
            self.records.append(Record())
            yield from self.game(self.records[-1])
            if "again" not in self.extras or (yield from read("Once more? (y/n) ")) != "y":
                break
        if "farewell" in self.extras:
            yield "\nThanks for playing. 52 cards, 4 players, no jokers.\n"

    def game(self, record):
        deck = self.new_deck()
        for title, hidden in zip(self.titles, FAULTS["show"], strict=False):
            deck = self.shuffled(deck) if hidden == "no second deck" else deck
            if hidden not in self.faults:
                record.decks.append(usual(deck))
                yield self.show(title, deck)
        if "top card" in self.extras:
            yield f"{self.name(deck[0])} is on top\n"
        if "pause" in self.extras:
            yield from read("[Enter] ")
        size = 6
        if "not asked" not in self.faults:
            yield self.question
            while not (line := (yield)).strip():
                pass
            record.size = int(line)
            size = 6 if "size ignored" in self.faults else record.size
        hands = self.deal(deck, size)
        tidy = [] if "never sorted" in self.faults else [self.sort(hand) for hand in hands]
        record.dealt, record.again = ([usual(h) for h in each if h] for each in (hands, tidy))
        yield from self.showings(hands, tidy)
        if "stock" in self.extras:
            yield self.show("Left over:", deck[4 * size :])

    def showings(self, hands, tidy):
        before, after = self.titles[2:]
        if self.layout == "hand by hand":
            for at, hand in enumerate(hands):
                yield self.show(f"{before} hand {at}:", hand)
                yield self.show(f"{after} hand {at}:", tidy[at]) if tidy else ""
            return
        for title, shown in ((before, hands), (after, tidy))[: 1 + bool(tidy)]:
            even = len(set(map(len, shown))) == 1
            table = {"columns": columns if even else None, "sentences": sentences}.get(self.layout)
            yield (table or Lab.table)(self, title, shown)
            if "points" in self.extras:
                yield f"Points: {[sum(rank for _, rank in hand) for hand in shown]}\n"
        if "best card" in self.extras and hands[0]:
            yield f"Best card: {self.name(max(hands[0]))}\n"

    def new_deck(self):
        deck = [c for c in Lab.new_deck(self) if c[1] < 12 or "no aces" not in self.faults]
        return [*deck[:-1], deck[0]] if "a card twice" in self.faults else deck

    def shuffled(self, deck):
        rng = random.Random(1) if "unseeded" in self.faults else self.rng
        fixed = len(deck) if "unshuffled" in self.faults else int("top stays" in self.faults)
        if "loses cards" in self.faults:
            return rng.choices(deck, k=len(deck))
        return deck[:fixed] + rng.sample(deck[fixed:], len(deck) - fixed)

    def deal(self, deck, size):
        players = 4 - ("three hands" in self.faults) - 2 * ("two hands" in self.faults)
        step = 0 if "same hands" in self.faults else size - ("overlap" in self.faults)
        return [deck[p * step :][: size - ("one short" in self.faults)] for p in range(players)]

    def sort(self, hand):
        if "sort copies" in self.faults:
            hand = hand[:1] + hand[:-1]
        end = 0 if "unsorted" in self.faults else len(hand) - ("last unsorted" in self.faults)
        return (sorted(hand[:end]) + hand[end:])[int("sort drops" in self.faults) :]

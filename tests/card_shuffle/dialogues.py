"""Correct ways to talk to the user."""

from .lab import Lab, read
from .layouts import only_sorted


def size_first(self):
    size = yield from self.ask()
    yield from read("Press Enter to see the deck")
    yield from self.hands(self.deal((yield from self.decks()), size))


def pausing(self, title, hands):
    for player, hand in enumerate(hands):
        yield from read(f"Press Enter for {'NESW'[player]}...")
        yield self.show(title, hand)


def paused_hands(self, hands):
    yield from pausing(self, "Dealt:", hands)
    yield from pausing(self, "Sorted:", map(self.sort, hands))
    yield from read("Press Enter to leave.")


def long_hands(self, hands):
    yield self.table("Dealt", hands)
    if len(hands[0]) > 9:
        yield from read("-- more --")
    yield from only_sorted(self, hands)


def whole_line(self):
    return int((yield from read("Hand size: ")))


def default_size(self):
    return int((yield from read("Hand size [5]: ")) or 5)


def validated(self):
    line = yield from read("¿Cuántas cartas?\n> ")
    while not (line.isdigit() and 1 <= int(line) <= 13):
        line = yield from read("Otra vez: ")
    return int(line)


def named_players(self):
    for player in range(4):
        while not (yield from read(f"Name of player {player + 1}: ")):
            pass
    return (yield from Lab.ask(self))


def player_count(self):
    if int((yield from read("How many players? "))) != 4:
        raise ValueError
    return (yield from Lab.ask(self))


def asks_for_seed(self):
    self.rng.seed(int((yield from read("Seed: "))))
    return (yield from Lab.decks(self))


def asks_how_often(self):
    int((yield from read("How many times shall I shuffle? ")))
    return (yield from Lab.decks(self))


def again(self):
    while True:
        yield from Lab.main(self)
        if (yield from read("Noch einmal? (j/n) ")) != "j":
            return


def until_zero(self):
    deck = yield from self.decks()
    while size := int((yield from read("Cards each, or 0 to quit: "))):
        yield from self.hands(self.deal(deck, size))


def asks_to_sort(self, hands):
    yield self.table("Dealt", hands)
    if (yield from read("Sort them? [Y/N] ")) == "Y":
        key = yield from read("1) by rank\n2) by suit\n3) by both\nChoose: ")
        yield self.table("Sorted", [self.sort(hand) for hand in hands if key in "123"])


def menu(text, keys, quiet):
    def main(self):
        deck, hands = self.new_deck(), []
        while (key := keys.get((yield from read(text)))) != "quit":
            if key == "shuffle":
                deck = self.shuffled(deck)
            elif key == "deal":
                hands = self.deal(deck, (yield from self.ask()))
            elif key == "sort":
                hands = [self.sort(hand) for hand in hands]
            if key == "deck" or (key == "shuffle" and not quiet):
                yield self.show("The deck:", deck)
            elif key == "hands" or (key in ("deal", "sort") and not quiet):
                yield self.table("Now", hands)

    return {"main": main}


def password(self):
    while (yield from read("Type 'start' to begin: ")) != "start":
        pass
    return (yield from Lab.decks(self))


def paged(self):
    decks = self.new_deck(), self.shuffled(self.new_deck())
    for deck in decks:
        for start in range(0, 52, 13):
            yield self.show("", deck[start : start + 13])
            yield from read("-- more --")
    return decks[1]


COMMANDS = {word: word for word in ("deck", "shuffle", "deal", "sort", "quit")}

DIALOGUES = {
    "a word to type": {"decks": password},
    "pages": {"decks": paged},
    "commands": menu(f"Commands: {', '.join(COMMANDS)}\n> ", COMMANDS, quiet=False),
    "size first": {"main": size_first},
    "pauses": {"hands": paused_hands},
    "a pause after long hands": {"hands": long_hands},
    "a crash on an empty line": {"ask": whole_line},
    "a default size": {"ask": default_size},
    "a complaint": {"ask": validated},
    "names": {"ask": named_players},
    "a number of players": {"ask": player_count},
    "a seed": {"decks": asks_for_seed},
    "a number of shuffles": {"decks": asks_how_often},
    "play again": {"main": again},
    "until zero": {"main": until_zero},
    "asks to sort": {"hands": asks_to_sort},
    "a menu": menu(
        "[P]rint, [S]huffle, [D]eal, s[O]rt or [Q]uit? ",
        {"P": "deck", "S": "shuffle", "D": "deal", "O": "sort", "Q": "quit"},
        quiet=False,
    ),
    "a quiet menu": menu(
        "0. Ende\n1. Ordnen\n2. Geben\n3. Mischen\n4. Hände\n5. Stapel\nWahl: ",
        dict(zip("012345", ("quit", "sort", "deal", "shuffle", "hands", "deck"), strict=True)),
        quiet=True,
    ),
}

"""However a program talks, writes and lays out its cards, it gets the same verdict."""

from dataclasses import dataclass
from itertools import cycle

import pytest

SHORT = "2 3 4 5 6 7 8 9 10 J Q K A".split()  # noqa: SIM905
LONG = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()  # noqa: SIM905
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


def named(form, ranks, suits):
    ranks, suits = (n.split() if isinstance(n, str) else list(n) for n in (ranks, suits))
    return lambda suit, rank: form.format(r=ranks[rank], s=suits[suit])


def boxed(*rows):
    drawn = named("\n".join(rows), SHORT, "♣ ♦ ♥ ♠")
    return lambda suit, rank: drawn(suit, rank)


NOTATIONS = {
    "words": named("{r} of {s}", LONG, SUITS),
    "padded words": named("{r:>6} of {s:<9}", [*SHORT[:9], *LONG[9:]], SUITS),
    "deuce of heart": named("{r} of {s}", ["Deuce", "Trey", *LONG[2:]], "Club Diamond Heart Spade"),
    "two letters": named("{r}{s}", [*"23456789TJQKA"], "C D H S"),
    "poker": named("{r}{s}", [*"23456789TJQKA"], "c d h s"),
    "zero for ten": named("{r}{s}", [*"234567890JQKA"], "C D H S"),
    "symbols": named("{r:>2}{s}", SHORT, "♣ ♦ ♥ ♠"),
    "hollow, suit first": named("{s}{r:<2}", SHORT, "♧ ♢ ♡ ♤"),
    "control bytes": named("{r}{s}", SHORT, "␅ ␄ ␃ ␆"),
    "ten without its space": named("{r:<2}{s}", SHORT, "C D H S"),
    "dash": named("{s}-{r}", range(2, 15), "C D H S"),
    "spaced letters": named("{r} {s}", SHORT, "C D H S"),
    "numbers": named("({s}, {r})", range(13), range(4)),
    "dashed numbers": named("{s}-{r}", range(1, 14), range(1, 5)),
    "spaced numbers": named("{r:>2} {s}", range(2, 15), range(4)),
    "hundreds": named("{s}{r:02}", range(1, 14), range(1, 5)),
    "fields": named("Suit: {s}  Rank: {r}", range(1, 14), range(4)),
    "two lines": named("Rank: {r}\nSuit: {s}", LONG, SUITS),
    "camel": named("{r}Of{s}", LONG, SUITS),
    "constants": named("{r}_OF_{s}", map(str.upper, LONG), map(str.upper, SUITS)),
    "dots": named("{r:.<9}{s}", LONG, SUITS),
    "punctuation": named("{r}{s}", SHORT, "& ^ @ #"),
    "pictures": lambda s, r: chr(0x1F0D1 - 16 * s + (*range(1, 11), 12, 13, 0)[r]),
    "spanish": named(
        "{r} de {s}",
        "Dos Tres Cuatro Cinco Seis Siete Ocho Nueve Diez Sota Reina Rey As",
        "Tréboles Diamantes Corazones Picas",
    ),
    "german": named("{s} {r}", "2 3 4 5 6 7 8 9 10 Bube Dame König Ass", "Kreuz Karo Herz Pik"),
    "french letters": named("{r}{s}", "2 3 4 5 6 7 8 9 10 V D R A", "T K C P"),
    "russian": named(
        "{r} {s}", "2 3 4 5 6 7 8 9 10 валет дама король туз", "треф бубен червей пик"
    ),
    "chinese": named("{s}{r}", SHORT, "梅花 方块 红桃 黑桃"),
    "japanese": named("{s}の{r}", SHORT, "クラブ ダイヤ ハート スペード"),
    "box": boxed("┌─────┐", "│{r:<5}│", "│  {s}  │", "│{r:>5}│", "└─────┘"),
    "ascii box": boxed(".----.", "|{r:<2}{s} |", "| {s}{r:>2}|", "'----'"),
    "flat box": boxed("+---+", "|{r:>2}{s}|", "+---+"),
    "stacked": boxed("{r:>3}", "{s:>3}"),
}


def beside(cells):
    """Cells of one or more lines, side by side."""
    blocks = [cell.split("\n") for cell in cells]
    return "".join("  ".join(parts) + "\n" for parts in zip(*blocks, strict=True))


def grid(width):
    return lambda cards: "".join(beside(cards[i : i + width]) for i in range(0, len(cards), width))


LISTS = {
    "a line each": grid(1),
    "thirteen a line": grid(13),
    "five a line": grid(5),
    "numbered": lambda cards: "".join(f"{n:>2}. {c}\n" for n, c in enumerate(cards, 1)),
    "indexed": lambda cards: "".join(f"{n:<4}{c}\n" for n, c in enumerate(cards)),
    "labelled": lambda cards: "".join(f"Card {n} is the {c}\n" for n, c in enumerate(cards, 1)),
    "ruled": lambda cards: (
        "| No | Card"
        + " " * 18
        + "|\n+----+"
        + "-" * 23
        + "+\n"
        + "".join(f"| {n:<2} | {c:<22}|\n" for n, c in enumerate(cards))
    ),
    "commas": lambda cards: ", ".join(cards) + "\n",
}


@dataclass
class Lab:
    """Each step is a method, which a manner or a fault replaces."""

    notation: str = "words"
    listing: str = "a line each"

    def __call__(self, rng):
        self.rng = rng
        return self.main()

    def show(self, title, cards):
        return f"{title}\n" + LISTS[self.listing]([NOTATIONS[self.notation](*c) for c in cards])

    def new_deck(self):
        return [(suit, rank) for suit in range(4) for rank in range(13)]

    def shuffled(self, deck):
        return self.rng.sample(deck, len(deck))

    def ask(self):
        yield "How many cards in a hand (1-13)? "
        while not (line := (yield)).strip():  # as `cin` does
            pass
        return int(line)

    def deal(self, deck, size):
        return [deck[player * size : (player + 1) * size] for player in range(4)]

    def sort(self, hand):
        return sorted(hand)

    def table(self, title, hands):
        return "".join(self.show(f"{title} hand {n}:", hand) for n, hand in enumerate(hands, 1))

    def hands(self, hands):
        yield self.table("Dealt", hands)
        yield self.table("Sorted", [self.sort(hand) for hand in hands])

    def decks(self):
        deck = self.new_deck()
        yield self.show("The new deck:", deck)
        deck = self.shuffled(deck)
        yield self.show("After shuffling:", deck)
        return deck

    def main(self):
        deck = yield from self.decks()
        yield from self.hands(self.deal(deck, (yield from self.ask())))


def lab(*changes, **fields):
    """A lab with some of its methods replaced."""
    methods = {name: method for change in changes for name, method in change.items()}
    return type("Changed", (Lab,), methods)(**fields)


def read(prompt):
    yield prompt
    return (yield)


def columns(self, title, hands):
    rows = (
        [f"{NOTATIONS[self.notation](*c):<20}" for c in row] for row in zip(*hands, strict=True)
    )
    return f"{title}\nNorth  East  South  West\n" + "".join(map(beside, rows))


def hand_by_hand(self, hands):
    for name, hand in zip(("Ann", "Bo", "Cy", "Di"), hands, strict=True):
        yield self.show(f"{name}:", hand) + self.show("in order:", self.sort(hand))


def rounds(self, hands):
    for cards in zip(*hands, strict=True):
        for player, card in enumerate(cards, 1):
            yield f"Player {player} gets {NOTATIONS[self.notation](*card)}\n"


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
            yield beside([NOTATIONS[self.notation](*card) for card in pair])


def by_suit(self, hands):
    yield self.table("Dealt", hands)
    for hand in hands:
        yield "Sorted:\n"
        for suit, name in enumerate(SUITS):
            yield f"  {name}: {' '.join(SHORT[r] for s, r in self.sort(hand) if s == suit)}\n"


def short_hands(self, title, hands):
    name = NOTATIONS["symbols"]
    return "".join(f"{title}: {' '.join(name(*card) for card in hand)}\n" for hand in hands)


def with_best_card(self, title, hands):
    best = (f"Best card: {NOTATIONS[self.notation](*max(hand))}\n" for hand in hands)
    return "".join(self.show(f"{title}:", h) + b for h, b in zip(hands, best, strict=True))


def with_stock(self):
    deck = yield from self.decks()
    size = yield from self.ask()
    yield from self.hands(self.deal(deck, size))
    yield self.show("Left over:", deck[4 * size :])


def with_examples(self):
    ace = NOTATIONS[self.notation](3, 12)
    yield f"For example, {ace} is the best card.\n"
    yield from Lab.main(self)
    yield f"May you always draw {ace}!\n"


def three_shuffles(self):
    deck = yield from Lab.decks(self)
    for _ in range(2):
        deck = self.shuffled(deck)
        yield self.show("Once more:", deck)
    return deck


LAYOUTS = {
    "columns": {"table": columns},
    "hand by hand": {"hands": hand_by_hand},
    "rounds, hands, sorted": rounds_then(Lab.hands),
    "rounds, sorted": rounds_then(only_sorted),
    "rounds, hand by hand": rounds_then(hand_by_hand),
    "before and after": {"hands": before_and_after},
    "a row for each suit": {"hands": by_suit},
    "a second notation": {"table": short_hands},
    "a best card": {"table": with_best_card},
    "the stock": {"main": with_stock},
    "examples": {"main": with_examples},
    "three shuffles": {"decks": three_shuffles},
}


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


DIALOGUES = {
    "size first": {"main": size_first},
    "pauses": {"hands": paused_hands},
    "a pause after long hands": {"hands": long_hands},
    "a crash on an empty line": {"ask": whole_line},
    "a default size": {"ask": default_size},
    "a complaint": {"ask": validated},
    "names": {"ask": named_players},
    "a number of players": {"ask": player_count},
    "a seed": {"decks": asks_for_seed},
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

ORDERS = {
    "suit alone": lambda card: card[0],
    "rank alone, down": lambda card: -card[1],
    "ace low": lambda card: ((card[1] + 1) % 13, card[0]),
    "colours alternate": lambda card: ((0, 1, 3, 2)[card[0]], -card[1]),
}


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


FAULTS = {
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
    "sort copies": ("hands-shown-again", {"sort": lambda s, h: sorted(h[:1] + h[:-1])}),
    "unsorted": ("hands-in-order", {"sort": lambda s, hand: hand}),
    "last unsorted": ("hands-in-order", {"sort": lambda s, hand: sorted(hand[:-1]) + hand[-1:]}),
    "only at 13": ("hands-in-order", {"sort": lambda s, h: sorted(h[:12]) + h[12:]}),
}


def statuses(verdicts):
    return {rule: verdict.status for rule, verdict in verdicts.items()}


def lists_for(notation):
    tall = "\n" in NOTATIONS[notation](0, 0)
    return ["a line each"] if notation == "two lines" else list(LISTS)[: 3 if tall else None]


@pytest.mark.parametrize(("turn", "notation"), list(enumerate(NOTATIONS)))
def test_any_notation_is_read(referee, turn, notation):
    lists = lists_for(notation)
    assert referee(lab(notation=notation, listing=lists[turn % len(lists)])) == {}


@pytest.mark.parametrize("manner", [*LAYOUTS, *DIALOGUES])
def test_any_manner_is_understood(referee, manner):
    change = (LAYOUTS | DIALOGUES)[manner]
    assert referee(lab(change)) == {}
    if manner != "a row for each suit":  # which is sorted by suit whatever the program does
        verdicts = referee(lab(change, FAULTS["last unsorted"][1]))
        assert statuses(verdicts) == {"hands-in-order": "failed"}


@pytest.mark.parametrize("order", ORDERS)
def test_any_consistent_order_is_sorted(referee, order):
    assert referee(lab({"sort": lambda self, hand: sorted(hand, key=ORDERS[order])})) == {}


def test_slight_bias_is_no_fault(referee):
    assert referee(lab(swaps(26))) == {}


@pytest.mark.parametrize(("fault", "listing"), list(zip(FAULTS, cycle(LISTS))))
def test_a_fault_fails_its_own_rule_alone(referee, fault, listing):
    rule, change = FAULTS[fault]
    assert statuses(referee(lab(change, listing=listing))) == {rule: "failed"}


@pytest.mark.parametrize(
    ("manner", "fault"),
    [("play again", "no shuffled deck"), ("play again", "never sorted"), ("names", "unseeded")],
)
def test_a_question_does_not_hide_a_fault(referee, manner, fault):
    rule, change = FAULTS[fault]
    assert statuses(referee(lab(DIALOGUES[manner], change))) == {rule: "failed"}


def test_the_alphabet_is_no_order_of_ranks(referee):
    change = {"sort": lambda self, hand: sorted(hand, key=lambda card: LONG[card[1]])}
    assert statuses(referee(lab(change))) == {"hands-in-order": "failed"}
    assert statuses(referee(lab(change, notation="spanish"))) == {"hands-in-order": "review"}


@pytest.mark.parametrize(
    ("queen", "status"),
    [("QueenKing", "failed"), ("Unknown", "failed"), ("Lady", "review"), ("Qeen", None)],
)
def test_an_odd_name_for_one_rank(referee, monkeypatch, queen, status):
    monkeypatch.setitem(
        NOTATIONS, "odd", named("{r} of {s}", [*LONG[:10], queen, *LONG[11:]], SUITS)
    )
    assert statuses(referee(lab(notation="odd"))) == ({"deck-is-whole": status} if status else {})


@pytest.mark.parametrize("suits", [SUITS, range(4)])
def test_a_column_of_one_suit_is_not_a_drawn_card(referee, suits):
    def show(self, title, cards):
        rows = (f"| {n:<2} | {suits[s]:<8} | {r + 2:<2} |\n" for n, (s, r) in enumerate(cards))
        return f"{title}\n+----+----------+----+\n" + "".join(rows)

    assert referee(lab({"show": show})) == {}


def test_a_crash_that_follows_from_a_fault_is_not_charged_too(referee):
    one_more = {"deal": lambda s, d, n: [[d[4 * i + p] for i in range(n + 1)] for p in range(4)]}
    assert statuses(referee(lab(one_more))) == {"four-hands": "failed", "does-not-crash": "blocked"}


def test_messages_name_the_cards(referee):
    twice = referee(lab(FAULTS["a card twice"][1]))["deck-is-whole"]
    assert twice.message.endswith("Missing: A♠. Too often: 2♣.")
    stuck = referee(lab(FAULTS["top stays"][1]))["every-card-moves"]
    assert stuck.message == "In 39 runs, card 1 of the deck never moved: 2♣."


def test_unreadable_cards_go_to_review_until_a_hint_names_them(referee):
    numbers = {"show": lambda s, title, cards: f"{title} {[13 * a + b for a, b in cards]}\n"}
    verdicts = referee(lab(numbers))
    assert set(statuses(verdicts).values()) == {"review", "blocked"}
    assert verdicts["ordered-deck-shown"].game.lines[0].startswith("The new deck: [0, 1, 2")
    hints = {"cards": "0..51", "ignore": "How many"}
    assert referee(lab(numbers), **hints) == {}
    faulty = referee(lab(numbers, FAULTS["unsorted"][1]), **hints)
    assert statuses(faulty) == {"hands-in-order": "failed"}


def test_unreadable_sorted_hands_are_not_taken_for_missing(referee):
    def hands(self, hands):
        yield self.table("Dealt", hands)
        yield "".join(f"{[13 * s + r for s, r in sorted(hand)]}\n" for hand in hands)

    assert statuses(referee(lab({"hands": hands}))) == {"hands-shown-again": "review"}


def test_secret_commands_go_to_review_until_a_hint_gives_them(referee):
    words = menu("? ", {word: word for word in ("deck", "shuffle", "deal", "sort")}, quiet=False)
    assert set(statuses(referee(lab(words))).values()) == {"review", "blocked"}
    assert referee(lab(words), answers="deck, shuffle, deal, SIZE, sort") == {}

"""A lab 8 program whose steps can be replaced, and the ways in which it may write cards."""

from dataclasses import dataclass

SHORT = "2 3 4 5 6 7 8 9 10 J Q K A".split()  # noqa: SIM905
LONG = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()  # noqa: SIM905
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


def named(form, ranks, suits):
    ranks, suits = (n.split() if isinstance(n, str) else list(n) for n in (ranks, suits))
    return lambda suit, rank: form.format(r=ranks[rank], s=suits[suit])


def boxed(*rows):
    return named("\n".join(rows), SHORT, "♣ ♦ ♥ ♠")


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

    def name(self, card):
        return NOTATIONS[self.notation](*card)

    def show(self, title, cards):
        return f"{title}\n" + LISTS[self.listing]([self.name(card) for card in cards])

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


RULES = {
    *("ordered-deck-shown", "deck-is-whole", "shuffled-deck-shown", "shuffle-keeps-cards"),
    *("shuffle-mixes", "new-order-each-run", "every-card-moves", "size-is-asked", "four-hands"),
    *("no-card-twice", "dealt-from-shuffled-deck", "hands-shown-again", "hands-in-order"),
}


def statuses(report):
    """The failures and the reviews."""
    return {rule: v.status for rule, v in report.items() if v.status != "blocked"}


def assert_flawless(report):
    assert (report.passed, report.score) == (RULES, 100), repr(report)


def assert_fails_alone(report, rule):
    """It costs one topic's price, and most of the other rules were seen to hold."""
    assert statuses(report) == {rule: "failed"}, repr(report)
    assert report.score == (80 if "shuffle-" in rule or rule in SHUFFLING else 85), repr(report)
    assert len(report.passed) >= 8, repr(report)


SHUFFLING = ("shuffled-deck-shown", "new-order-each-run", "every-card-moves")

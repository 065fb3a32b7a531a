"""Learning how a program writes its cards, in any language, from a listing of its deck.

    notation = learn_notation("\n".join(game.lines))
    cards = [found.card for found in notation.find(text)]

A deck gives its notation away: four names each stand beside the same thirteen others, always with
the same text between them. Known names only break ties, and rescue a deck too faulty for that.
A card with known names is `10♥`; any other is `rank/suit` in the program's spelling, `Dame/Pik`.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import groupby

from grader.toolkit import cards as usual
from grader.toolkit.cards import RANK_NAMES, SUIT_NAMES, FoundCard, card_of, rank_of, suit_of

__all__ = ["Notation", "is_whole_deck", "learn_notation", "tokens_in"]

DECK, RANKS, SUITS = len(usual.DECK), len(usual.RANKS), len(usual.SUITS)
# A number, a word, or a symbol that is neither punctuation nor part of a frame.
_TOKEN = r"\d+|[^\W\d_]+|[^\w\s\x00-\x7f\u2010-\u205f\u2500-\u259f\u3000-\u303f\uff01-\uff65]"
_LETTER = "[A-Za-zÀ-ÖØ-öø-ԯ]"  # of the scripts that put spaces between their words
EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))(?:(?<!\d)|(?!\d))"
NUMERALS = {"1": "A", **usual.NUMBERED_FACES}
_ASCII_SUITS = r"[@#$%&^*+!]"
_FURTHEST = 4  # tokens from the one half of a card to the other
_LEAST_SHARED = 8  # ranks that two suits must have in common
_LEAST_KNOWN = 20  # cards with known names, where there is no such structure
_LONGEST_SAMPLE = 40_000

Pairs = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Notation:
    ranks: Mapping[str, str]  # from the program's spelling
    suits: Mapping[str, str]
    between: str  # a pattern
    suit_first: bool
    after: str = ""  # a pattern
    _runs: dict[str, list[FoundCard]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def is_complete(self) -> bool:
        return len(self.ranks) >= RANKS and len(self.suits) >= SUITS

    def find(self, text: str) -> list[FoundCard]:
        """The cards of a text. One card may take two lines."""
        found = []
        for run in self._patterns[1].finditer(text):
            at = run.start()
            for card, start, end in self._runs.get(run[0]) or self._split(run[0]):
                found.append(FoundCard(card, at + start, at + end))
        return found

    @cached_property
    def widened(self) -> Notation:
        """The same notation, in which a jack may be `11`, `J` or `Jack`."""
        if "0" in self.ranks:  # its numbers mean something else
            return self
        own = {name: NUMERALS.get(rank, rank) for name, rank in self.ranks.items()}
        others = {
            spelling: rank
            for name, rank in (RANK_NAMES | NUMERALS).items()
            for spelling in (name.title(), name.upper(), name if len(name) > 1 else name.upper())
        }
        return replace(self, ranks=others | own, _runs={})

    def _split(self, run: str) -> list[FoundCard]:
        self._runs[run] = [
            FoundCard(card_of(self.ranks[found["rank"]], self.suits[found["suit"]]), *found.span())
            for found in self._patterns[0].finditer(run)
        ]
        return self._runs[run]

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        """A card, and a run of them: in a narrow column, a long card touches its neighbour."""
        halves = [f"(?P<rank>{any_of(self.ranks)})", f"(?P<suit>{any_of(self.suits)})"]
        card = self.between.join(reversed(halves) if self.suit_first else halves)
        touching = "" if "".join([*self.suits]).isdigit() else "+"
        # Ruling out most places by their first character is several times faster.
        first = self.suits if self.suit_first else self.ranks
        starts = re.escape("".join(sorted({name[0] for name in first})))
        run = f"(?=[{starts}]){EDGE}(?:{card}){touching}{EDGE}{self.after}"
        return re.compile(card), re.compile(run)


def is_whole_deck(cards: Sequence[str]) -> bool:
    """Whether these are thirteen ranks of four suits, each once, by whatever names."""
    return len(cards) == DECK and _is_grid(frozenset(cards))


def tokens_in(text: str) -> list[str]:
    """The numbers, words and symbols of a text: all that could be half of a card."""
    return re.findall(_TOKEN, text)


def any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))


def learn_notation(text: str, earlier: Notation | None = None) -> Notation | None:
    """The notation of this text, unless one that was learned earlier reads it better."""
    text = text[:_LONGEST_SAMPLE]
    new = max(_candidates(text), key=lambda notation: _merit(notation, text), default=None)

    def reach(notation: Notation) -> tuple[bool, int]:
        found = notation.find(text)
        return _has_deck(found), len(found)

    return max(filter(None, (new, earlier)), key=reach, default=None)


@lru_cache(maxsize=256)
def _is_grid(cards: frozenset[str]) -> bool:
    ranks, suits = set(map(rank_of, cards)), set(map(suit_of, cards))
    return (len(cards), len(ranks), len(suits)) == (DECK, RANKS, SUITS)


def _has_deck(found: list[FoundCard]) -> bool:
    cards = [each.card for each in found]
    return any(is_whole_deck(cards[start : start + DECK]) for start in range(min(len(cards), DECK)))


def _merit(notation: Notation, text: str) -> tuple[int, ...]:
    """Each suit also stands beside the next card's rank, which can pass for a deck by chance."""
    found = notation.find(text)
    cards, whole = [each.card for each in found], _has_deck(found)
    in_line = sum("\n" in text[start:end] for _, start, end in found) < len(found) / 2
    suits = sum(name.lower() in SUIT_NAMES for name in notation.suits)
    ranks = sum(name.lower() in RANK_NAMES for name in notation.ranks)
    likely = in_line and (whole or suits > 0)
    shuffled = len(set(cards[DECK : 2 * DECK]))  # the numbers of lines fit only the ordered deck
    usually = usual.cards_in(text[: found[-1].end])[:DECK] == cards[:DECK] if found else False
    return (
        likely,
        usually and len(cards) >= DECK,
        whole,
        suits,
        ranks,
        -abs(len(set(cards)) - DECK),
        shuffled,
        len(cards),
    )


def _candidates(text: str) -> Iterator[Notation]:
    for between, pairs in _neighbours(text).items():
        if pairs.total() < _LEAST_KNOWN:
            continue
        for suit_first in (False, True):
            cards = Counter({pair[::-1]: n for pair, n in pairs.items()}) if suit_first else pairs
            for suits in _suit_sets(cards):
                ranks = _ranks(cards, suits)
                names = _meanings(ranks, RANK_NAMES), _meanings(suits, SUIT_NAMES)
                if (
                    between in ("", " *")
                    and "".join([*suits, *ranks]).isdigit()
                    and len(ranks) < RANKS
                ):
                    continue  # any run of plain numbers is so many tens and units
                # Of three numbers in a row, the first may be that of the line.
                three = rf"\d{between}\d+{between}\d"
                if ranks and between and "".join(suits).isdigit() and re.search(three, text):
                    yield Notation(*names, between, suit_first, after=rf"(?!{between}\d)")
                if ranks:
                    yield Notation(*names, between, suit_first)


def _neighbours(text: str) -> dict[str, Pairs]:
    """Pairs of tokens, by the pattern of what lies between them."""
    tokens = list(re.finditer(f"{_TOKEN}|(?<=\\w){_ASCII_SUITS}", text))
    by_gap: dict[str, Pairs] = defaultdict(Counter)
    for index, first in enumerate(tokens):
        for second in tokens[index + 1 : index + 1 + _FURTHEST]:
            by_gap[text[first.end() : second.start()]][first[0], second[0]] += 1
    for word, times in Counter(token[0] for token in tokens).items():
        for cut in range(1, len(word)):
            by_gap[""][word[:cut], word[cut:]] += times
    pairs: dict[str, Pairs] = defaultdict(Counter)
    for gap, found in by_gap.items():
        pairs[_pattern(gap)].update(found)
    pairs[" *"] = pairs[""] + pairs[" +"]  # `10H` beside `9 H`
    return pairs


@lru_cache(maxsize=4096)
def _pattern(gap: str) -> str:
    """Padding may be of any width, and a sentence may be wrapped."""
    if not gap.strip():
        return r" *[\n\v]\s*" if "\n" in gap else " +" * bool(gap)
    space = r"\s*" if any(map(str.isalpha, gap)) else " *"
    pieces = (piece for piece, _ in groupby(re.findall(r"\w+|\S", gap)))
    inner = space.join(re.escape(piece) + "+" * (not piece.isalnum()) for piece in pieces)
    return space + inner + space


def _suit_sets(cards: Pairs) -> list[tuple[str, ...]]:
    partners: dict[str, set[str]] = defaultdict(set)
    for rank, suit in cards:
        partners[suit].add(rank)
    rich = [suit for suit, ranks in partners.items() if len(ranks) >= _LEAST_SHARED]
    sets = set()
    for suit in rich:
        shared = Counter({other: len(partners[suit] & partners[other]) for other in rich})
        alike = [other for other, n in shared.most_common(SUITS) if n >= _LEAST_SHARED]
        if len(alike) >= SUITS - 1:
            sets.add(tuple(sorted(alike)))
    known: Counter[str] = Counter()
    for (rank, suit), times in cards.items():
        if rank.lower() in RANK_NAMES and suit.lower() in SUIT_NAMES:
            known[suit] += times
    if known.total() >= _LEAST_KNOWN and not any(known.keys() >= set(each) for each in sets):
        sets.add(tuple(sorted(known)))
    return sorted(sets)


def _ranks(cards: Pairs, suits: tuple[str, ...]) -> list[str]:
    beside = Counter(rank for rank, suit in cards if suit in suits)
    times = {rank: sum(cards[rank, suit] for suit in suits) for rank in beside}
    likeliest = sorted(beside, key=lambda rank: (-beside[rank], -times[rank]))
    ranks = [rank for rank in likeliest if beside[rank] >= min(len(suits), SUITS - 1)]
    if len(ranks) < RANKS:
        ranks += [rank for rank in likeliest[len(ranks) :] if rank.lower() in RANK_NAMES]
    return ranks[:RANKS] if "".join(suits).isdigit() else ranks


def _meanings(names: Iterable[str], known: Mapping[str, str]) -> dict[str, str]:
    """Names that clash are of another language, unless that still leaves thirteen ranks."""
    meanings = {name: known.get(name.lower(), name) for name in names}
    distinct = len(set(meanings.values())) >= min(len(meanings), RANKS)
    return meanings if distinct else {name: name for name in meanings}

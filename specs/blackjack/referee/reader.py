"""Reading lines leniently, so that a game can be followed whatever is wrong with its layout.

A line is held first against the handout's own wording, then against plain English, and last against
what experiments have shown the program's own words to mean (see wording.py).
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import takewhile
from string import Formatter
from typing import NamedTuple

from grader.api import find_cards, shape_of, values_in, words_in

from .model import (
    DEALER,
    DEALER_BUSTS,
    DEALER_WINS,
    HIDDEN,
    PLAYER,
    PLAYER_BUSTS,
    PLAYER_WINS,
    Hand,
    Handout,
)
from .settings import Settings

_FRAME = r"[\s|│║┃\[\](),:!]*"
_NO_CARD = re.compile(
    rf"(?i){_FRAME}(?:(\*{{1,3}}(?!\*)|\?\??|XX|##|hidden)|(-?\d+|[JQKA]|\ufffd+)(?=[\s|]|$))"
)
_LABELLED = re.compile(r"\W*(player|you|dealer)[\w' ()]*:", re.IGNORECASE)
_PLAYER, _DEALER = r"(?:p[a-z]{3,6}|you\w*)", r"(?:d[a-z]{3,6}|house)"
_HEADER = re.compile(
    rf"(?i)\W*(?:{_PLAYER}[\w' ]*?\W*{_DEALER}"
    rf"|(?P<turned>dealer)[\w' ]*?\W*(?:player|you))[a-z' ]*\W*"
)
_TIE_WORDS = (
    r"\b(?:tied?|ties|push|draw|neither|nobody|no[ -]one|no winner|stand-?off|same|equal)\b"
)
_SAYS = r"(?P<h>h|hits?|draws?|takes (?:a|another|one) card)|s|stands?|stays?|sticks?|holds"


class Cell(NamedTuple):
    card: str
    end: int  # the column after it


class Table(NamedTuple):
    start: int  # the rows that it takes, with its header
    end: int
    player: Hand
    dealer: Hand
    rest: str = ""  # what follows the last card on its line


class Turn(NamedTuple):
    """A line that asks for a hit or a stand, or that tells of one."""

    choice: str | None


@lru_cache(maxsize=4096)
def _cells(line: str, start: int = 0) -> tuple[Cell, ...]:
    """The cards at the start of a line, with anything that stands for one, if one is face up."""
    found = [each for each in find_cards(line) if each.start >= start]
    cells, real = list[Cell](), False
    while True:
        if found and re.fullmatch(_FRAME, line[start : found[0].start]):
            cell, real = Cell(found[0].card, found.pop(0).end), True
        elif (odd := _NO_CARD.match(line, start)) and (not found or odd.end() <= found[0].start):
            cell = Cell(odd[2] or HIDDEN, odd.end())
        else:
            return tuple(cells) if real else ()
        cells.append(cell)
        start = cell.end


@lru_cache(maxsize=4096)
def wording_of(line: str) -> str:
    """What stays the same whenever a line is printed: without its cards and numbers."""
    return shape_of(re.sub(r"(?:\w\w?[♣♦♥♠]\W*)+", "0 ", line))


@lru_cache(maxsize=4096)
def who_in(line: str) -> str | None:
    """Whose turn a line speaks of, if it names one side first, or only one."""
    plain = line.lower()
    if re.match(r"\W*(?:the )?(?!do\b|does|draw|decide|double)d\w{3,6}\b", plain):
        return DEALER
    return (
        PLAYER if re.search(r"player|your turn", plain) else DEALER if "dealer" in plain else None
    )


def _asks(line: str) -> bool:
    plain = re.sub(r"[()\[\]<>'\"]", "", line.lower())
    both = re.search(r"\bh ?it\b", plain) and re.search(r"\bs ?t(?:and|ay|ick)\b", plain)
    # Alone, `stay` may be about the table or the bet, and `hit` about a key.
    alone = re.search(r"\bh ?it\b(?! (?:enter|return|any|\w\b))|\bs ?tand\b", plain)
    keys = re.search(r"\bh ?(?:/|or|,|\|) ?s\b", plain)
    return bool(both or keys or (alone and re.search(r"\bor\b.*[?:]|\?", plain)))


def mentions_a_tie(line: str) -> bool:
    return bool(re.search(_TIE_WORDS, line.lower()))


def _pattern(template: str, **fields: str) -> re.Pattern[str]:
    """What matches a line of the settings, in any case and with any spacing."""
    pieces = [
        r"\s*".join(map(re.escape, text.split())) + (rf"\s*{fields[name]}\s*" if name else "")
        for text, name, _, _ in Formatter().parse(template)
    ]
    return re.compile(rf"\s*{''.join(pieces)}\s*", re.IGNORECASE)


@dataclass(eq=False)
class Reader:
    settings: Settings
    keys: dict[str, str]  # the program's own for `h` and `s`
    meanings: dict[str, str] = field(default_factory=dict)  # of its own words, by their wording

    def __post_init__(self) -> None:
        settings, cell, number = (
            self.settings,
            r"(?P<{}>\*\*|(?:10|[2-9JQKA])[♣♦♥♠])?",
            r"(?P<{}>-?\d+)",
        )
        self._header = [line.expandtabs().rstrip() for line in settings.header.splitlines()]
        self._row = _pattern(
            settings.row, **{who: cell.format(who) for who in ("player", "dealer")}
        )
        self._scores = _pattern(
            settings.score_line, **{who: number.format(who) for who in ("player", "dealer")}
        )
        asking = settings.prompt.rstrip().rpartition("\n")[2]
        prompts = (Handout(0, settings).prompt(who, 0)[:-1] for who in (PLAYER, DEALER))
        self.above_prompt = [set(map(wording_of, both)) for both in zip(*prompts, strict=True)]
        self._prompt = _pattern(asking, who="(?:player|dealer)", round=r"\d+")
        self._results = {
            tuple(words_in(text.lower())): name for name, text in settings.messages.items()
        }
        # The same few lines come back in every game.
        self.turn, self.scores = cache(self._turn), cache(self._read_scores)
        self.result, self._starts_table = cache(self._result), cache(self._may_start_table)
        self._handouts_row = cache(self._read_handouts_row)

    def tables(self, lines: Sequence[str]) -> list[Table]:
        tables, row = [], 0
        while row < len(lines):
            table = self._starts_table(lines[row]) and (
                self._handouts_table_at(lines, row)
                or self._columns_at(lines, row)
                or _labelled_rows_at(lines, row)
            )
            if table:
                tables.append(table)
            row = table.end if table else row + 1
        return tables

    def _is_header(self, line: str) -> bool:
        if line == self._header[0] or not _HEADER.fullmatch(line):
            return line == self._header[0]
        return not self.result(line) and not self.turn(line)

    def _may_start_table(self, line: str) -> bool:
        labelled = _LABELLED.match(line) and find_cards(line)
        return bool(line) and bool(self._is_header(line) or len(_cells(line)) == 2 or labelled)

    def _read_handouts_row(self, line: str) -> tuple[str, ...]:
        found = self._row.fullmatch(line)
        cards = (found["player"] or "", found["dealer"] or "") if found else ("", "")
        for left, right in (cards, cards[::-1]) if any(cards) else ():
            if self.settings.row.format(player=left, dealer=right).expandtabs().rstrip() == line:
                return left, right
        return ()

    def _handouts_table_at(self, lines: Sequence[str], start: int) -> Table | None:
        end = start + len(self._header)
        if list(lines[start:end]) != self._header:
            return None
        rows = list(takewhile(bool, map(self._handouts_row, lines[end:])))
        end += len(rows)
        if not rows or any(map(_cells, lines[end : end + 1])):  # a row that is a column off
            return None
        player, dealer = (tuple(filter(None, column)) for column in zip(*rows, strict=True))
        return Table(start, end, player, dealer)

    def _columns_at(self, lines: Sequence[str], start: int) -> Table | None:
        headed, first = self._is_header(lines[start]), _cells(lines[start])
        if not headed and (len(first) != 2 or re.search(r"[a-z]", lines[start][first[1].end :])):
            return None
        columns: tuple[list[str], list[str]] = [], []
        middle, end, rest = 5, start, ""
        for row in range(start + headed, len(lines)):
            cells = _cells(lines[row])
            frame = not cells and not any(character.isalnum() for character in lines[row])
            if frame and (headed or lines[row]) and row < end + 2 + (not any(columns)):
                continue
            if not 0 < len(cells) < 3:
                break
            if len(cells) == 2 and not columns[0]:
                middle = (cells[0].end + cells[1].end - 1) // 2
            for side, cell in enumerate(cells):
                columns[side if len(cells) == 2 else cell.end > middle].append(cell.card)
            end, rest = row + 1, lines[row][cells[-1].end :]
            if re.search(r"\w\w", rest):
                break
            rest = ""
        if not any(columns) or not (headed or min(map(len, columns)) > 1):
            return None
        header = _HEADER.fullmatch(lines[start])
        player, dealer = columns[:: -1 if header and header["turned"] else 1]
        return Table(start, end, tuple(player), tuple(dealer), rest)

    def _turn(self, line: str) -> Turn | None:
        exact = self._prompt.match(line)
        if exact and ((choice := self.choice(line[exact.end() :])) or exact[0] == line):
            return Turn(choice)
        # A last word is an answer only if the question is whole without it.
        ending = re.fullmatch(r"(.*[?:>\])]|.*tand) +(\w+)\W*|(.*[?:])(\w+)\W*", line)
        asked, last = filter(None, ending.groups()) if ending else ("", "")
        whole = _asks(asked) or self.meanings.get(wording_of(asked)) == "asks"
        if self.choice(last) and (whole or (who_in(asked) == DEALER and not _asks(line))):
            return Turn(self.choice(last))
        meaning = self.meanings.get(wording_of(line))
        if _asks(line) or meaning == "asks":
            return Turn(None)
        told = re.match(rf"(?i)\W*(?:the )?dealer\b(?!'s).{{0,16}}?\b(?:{_SAYS})\W*$", line)
        meaning = ("h" if told["h"] else "s") if told else meaning
        return Turn(meaning) if meaning in ("h", "s") else None

    def is_the_prompt(self, line: str) -> bool:
        return bool(self._prompt.fullmatch(line))

    def choice(self, word: str) -> str | None:
        """The move that a key or a word, printed alone, stands for."""
        word = word.strip(" .!").lower()
        by_key = next((move for move in "hs" if word == self.keys[move].lower()), None)
        said = re.fullmatch(_SAYS, word)
        return by_key or (said and ("h" if said["h"] else "s")) or None

    def _read_scores(self, line: str) -> tuple[int | None, int | None]:
        """The player's and the dealer's, where the line gives them."""
        if exact := self._scores.fullmatch(line):
            return int(exact["player"]), int(exact["dealer"])
        if self.meanings.get(wording_of(line)) == "scores":
            return values_in([line])[0], values_in([line])[-1]
        if re.search(r"(?i)\$|\bw[io]n|\blos[st]|\bbet\b|dollar|\bturn|\bround", line) or self.turn(
            line
        ):
            return None, None
        found = (
            re.search(
                rf"\b{who}\b(?:(?!dealer|player)[^\d-]){{0,16}}(-?\d+)(?![♣♦♥♠\d])", line.lower()
            )
            for who in (r"(?:p[a-z]{3,5}r|your?)", r"d[a-z]{3,5}r")
        )
        player, dealer = (int(number[1]) if number else None for number in found)
        return player, dealer

    def handouts_result(self, line: str) -> str | None:
        """The result whose message this is, capitals and punctuation aside."""
        return self._results.get(tuple(words_in(line.lower())))

    def _result(self, line: str) -> str | None:
        """Which of the four results a line announces, in whatever words."""
        plain = line.lower()
        if exact := self.handouts_result(line):
            return exact
        if mentions_a_tie(line) or re.search(r"wins\s*[:=]\s*\d|\bif\b", plain):
            return None
        if bust := re.search(r"\b(dealer|player|you)(?: has| have| is| went)? ?bu[st]", plain):
            return DEALER_BUSTS if bust[1] == "dealer" else PLAYER_BUSTS
        if won := re.search(r"\b(dealer|house|player|you)(?: is the)? ?(w[io]n|los[est])", plain):
            mine = (won[1] in ("player", "you")) == (won[2][0] == "w")
            return PLAYER_WINS if mine else DEALER_WINS
        meaning = self.meanings.get(wording_of(line))
        return meaning if meaning in (PLAYER_WINS, DEALER_WINS) else None


def _labelled_rows_at(lines: Sequence[str], start: int) -> Table | None:
    """A hand a line: `Player: K♥ A♥` above `Dealer: ** 5♣`, or the other way round."""
    hands = {}
    for line in lines[start : start + 2]:
        if not (label := _LABELLED.match(line)) or len(cells := _cells(line, label.end())) < 2:
            return None
        real = (cell.card for cell in cells if not cell.card.isdigit())  # a score may follow
        hands[label[1].lower() == "dealer"] = tuple(real)
    return Table(start, start + 2, hands[False], hands[True]) if len(hands) == 2 else None

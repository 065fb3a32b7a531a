"""MoneyCheck sums of money in a student's own sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

_NUMBER = re.compile(
    r"(?P<minus>(?<![-\w])[-−–] ?(?=[$€£])|(?<![-\w])[-−–])?(?P<sign>[$€£] *)?(?P<minus2>-)?\+?"
    r"(?<![\w.#])(?<!\d:)(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:[.,](?P<cents>\d+))?"
    r"(?![\d%:♣♦♥♠]|\.\d| %)"
    r"(?P<unit> ?(?:[$€£¢]|dollars?|bucks|usd|chips?|credits?|coins?|cents?))?"
    r"(?:,?(?: and)? (?P<more>\d\d?) cents?)?",
    re.IGNORECASE,
)
_MONEY_WORDS = re.compile(
    r"w[io]n|los[set]|bet|bank|balance|total|money|cash|chips|net\b|pay|paid|\bup\b|\bdown\b|owe"
    r"|profit|earn|gain|wallet|purse|fund|stack|credit|have|ahead|behind|round|result"
)
_LOSS_WORDS = re.compile(
    r"los[sti]|lose|down|owe|behind|debt|hole|\bred\b|minus|negative|house|out\b"
)
_EITHER_WAY = re.compile(r"(?i)\b(?:won|lost|up|down|ahead|behind)\b")
_EVEN = re.compile(
    r"\beven\b|nothing|\bzero\b|square|neither|\blevel\b|no (?:money|gain|win|loss)", re.I
)
_BALANCE = re.compile(r"balance|bank|so far|overall|running|now have|in all|wallet|purse|\bleft\b")
_NO_TOTAL = re.compile(r"start|began|initial|this (?:round|game|hand)|\b(?:bet|from|to|was)\b")
_COUNTED = re.compile(r" ?(?:games?|hands?|rounds?|wins|losses|ties|times|cards|points)\b(?!:)")


class Amount(NamedTuple):
    cents: int
    words: str  # of its own clause, in lower case
    slot: tuple[
        str, int
    ]  # its line without numbers or their direction, and which number it is there
    marked: bool  # by a currency, or by cents
    line: str
    may_be_owed: bool  # `lost $5` and `losses: $-5` may both stand for −5

    @property
    def readings(self) -> set[int]:
        return {self.cents, -self.cents} if self.may_be_owed else {self.cents}


def amounts_in(lines: Sequence[str]) -> list[Amount]:
    return [amount for line in lines for amount in _in_line(line)]


def says_even(lines: Sequence[str]) -> bool:
    return any(_EVEN.search(line) for line in lines)


def looks_like_money(amount: Amount) -> bool:
    return amount.marked or bool(_MONEY_WORDS.search(amount.words))


def is_not_a_total(amount: Amount) -> bool:
    return bool(_NO_TOTAL.search(amount.words))


def is_a_balance(amount: Amount) -> bool:
    return bool(_BALANCE.search(amount.words)) and not is_not_a_total(amount)


@lru_cache(maxsize=2048)
def _in_line(line: str) -> tuple[Amount, ...]:
    return tuple(_read(line))


def _read(line: str) -> Iterator[Amount]:
    found = list(_NUMBER.finditer(line))
    shape = re.sub(r"[\s+]+", " ", _EITHER_WAY.sub("±", _NUMBER.sub("#", line)))
    for index, number in enumerate(found):
        start = found[index - 1].end() if index else 0
        end = found[index + 1].start() if index + 1 < len(found) else len(line)
        before = re.split(r"[.!?|] ", line[start : number.start()].lower())[-1]
        after = re.split(r"[.!?|,;(]|\band\b|  ", line[number.end() : end].lower())[0]
        marked = bool(number["sign"] or number["unit"] or number["cents"])
        is_key = re.search(r"[\[(]$|(?:enter|press|type|\bor) $", before) or re.match(
            r"[)\]/]| (?:to|for|or) | ?=", after
        )
        if not marked and (is_key or _COUNTED.match(after) or before.endswith("/")):
            continue
        cents = round(100 * float(f"{number['whole'].replace(',', '')}.{number['cents'] or 0}"))
        if re.search("cent|¢", (number["unit"] or "").lower()):
            cents //= 100
        cents += int(number["more"] or 0)
        sign = -1 if number["minus"] or number["minus2"] else 1
        # A bank balance has a sign of its own, whatever the rest of its line says was lost.
        bank = re.search("[^,;]*(?:balance|bank|wallet|purse).*", before)
        about = bank[0] + line[number.start() : end] if bank else line
        owed = bool(_LOSS_WORDS.search(about.lower()) or re.search(r"\(\$?[\d.]+\)", line))
        yield Amount(sign * cents, f"{before} {after}", (shape, index), marked, line, owed)

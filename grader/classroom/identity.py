"""Telling who is meant, when a download, a roster and an instructor each spell it their way."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.classroom.tables import plain


@dataclass(frozen=True)
class Identity:
    name: str = ""
    ids: tuple[str, ...] = ()  # numbers, usernames and addresses
    platform: str = ""  # with `number`, for the platforms whose own number settles it
    number: str = ""
    aliases: tuple[str, ...] = ()  # guesses at a username, for when nothing else is found

    def __str__(self) -> str:
        return self.name or next(iter(self.ids), self.number)


@dataclass(frozen=True)
class Match:
    positions: frozenset[int]  # several, where it is ambiguous
    doubt: int = 0  # the lower, the better the evidence


class Directory:
    """People, to be looked up by anything that names them."""

    def __init__(self, people: Sequence[Identity]) -> None:
        self._people = people
        self._index: defaultdict[str, set[int]] = defaultdict(set)
        for position, person in enumerate(people):
            texts = (person.name, *person.ids)
            for key in (*_numbered(person), *_exact(texts), *_loose(texts)):
                self._index[key].add(position)
            for key in _exact(person.aliases):
                self._index[f"?{key}"].add(position)

    def find(self, who: Identity) -> Match:
        if found := self._having(_numbered(who), None):
            return Match(found)
        probes = (_exact(who.ids), _exact([who.name]), _loose([who.name, *who.ids]))
        results = [self._having(keys, who.platform or None) for keys in probes]
        if not (hits := [found for found in results if found]):
            return self._guess(who, len(probes) + 1)
        # Weaker evidence may narrow the stronger, but where they disagree neither is trusted.
        agreed = frozenset.intersection(*hits) or frozenset.union(*hits)
        return Match(agreed, 1 + results.index(hits[0]))

    def _guess(self, who: Identity, doubt: int) -> Match:
        theirs = [f"?{key}" for key in _exact((who.name, *who.ids))]
        probes = [theirs, *(keys for a in who.aliases for keys in (_exact([a]), _loose([a])))]
        results = (self._having(keys, None) for keys in probes)
        return Match(next(filter(None, results), frozenset()), doubt)

    def _having(self, keys: Iterable[str], unless_on: str | None) -> frozenset[int]:
        """One who has another number on the same platform is a namesake."""
        positions = (position for key in keys for position in self._index.get(key, ()))
        return frozenset(p for p in positions if self._people[p].platform != unless_on)


def _numbered(person: Identity) -> list[str]:
    return [f"{person.platform}:{person.number.lstrip('0')}"] if person.platform else []


def _exact(texts: Iterable[str]) -> list[str]:
    """But for what spreadsheets do: they drop leading zeros, and mark text with `'` or `#`."""
    folded = (" ".join(unicodedata.normalize("NFKC", t).casefold().split()) for t in texts)
    return ["=" + re.sub(r"^['#]?(?:0+(?=\d+$))?", "", text) for text in folded if text]


def _loose(texts: Iterable[str]) -> list[str]:
    """`Lee, Ann`, `ann.lee@example.edu` and `leeann` all agree."""
    keys = []
    for text in texts:
        words = [plain(word) for word in re.split(r"[\s,._]+", text.partition("@")[0])]
        if any(map(str.isalpha, "".join(words))):
            keys += ["~" + "".join(words[turn:] + words[:turn]) for turn in range(len(words))]
    return keys

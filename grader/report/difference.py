"""Finding where two screens first differ, and showing what cannot be seen."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from grader.text import common_start


def first_difference(expected: Sequence[str], actual: Sequence[str]) -> tuple[int, int] | None:
    """The row and the column, counting from 0."""
    for row, (wanted, found) in enumerate(zip_longest(expected, actual)):
        if wanted != found:
            return row, common_start(wanted or "", found or "")
    return None


def spaces_matter(expected: str, actual: str) -> bool:
    """Whether the lines first differ at a space, so that spaces need to be shown."""
    place = first_difference([expected], [actual])
    return place is not None and " " in expected[place[1] :][:1] + actual[place[1] :][:1]


def with_visible_spaces(line: str) -> str:
    return line.replace(" ", "·")

"""Text reads the same however it was saved."""

import pytest

from grader.text import decode, round_difference


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "«É»", "€5\n", "a\x03 “Zoë”\nMüller\n", "x" * 9999 + "ñ"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(text, encoding, line_end):
    assert decode(text.replace("\n", line_end).encode(encoding)) == text


def test_long_lines_are_cut_round_their_difference():
    assert round_difference("a" * 50 + "b", "a" * 50 + "c", 10) == ("…aaaaab", "…aaaaac")

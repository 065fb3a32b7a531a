import pytest
from words import shorten


@pytest.mark.parametrize(("text", "short"), [("AEIOU", ""), ("R2-D2", "R2-D2")])
def test_odd_text(text, short):
    assert shorten(text) == short

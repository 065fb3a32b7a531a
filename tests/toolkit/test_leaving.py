"""Guessing which key goes on."""

import pytest

from grader.api import keys_by_likelihood, read_prompt


@pytest.mark.parametrize(
    ("question", "goes_on", "leaves"),
    [
        ("Play again? (y/n)", "y", "n"),
        ("Do you want to withdraw? [Y/N]", "N", "Y"),
        ("(p)lay again or (q)uit?", "p", "q"),
        ("[1] Quit\n[2] Play\nChoice:", "2", "1"),
        ("enter 1 to withdraw, 0 to keep playing:", "0", "1"),
        ("Type 'deal' to go on or 'exit' to stop:", "deal", "exit"),
        ("(p)lay on or su(r)render?", "p", "r"),
        ("Another hand? (nay/aye)", "aye", "nay"),
        ("Had enough? y/n", "n", "y"),
    ],
)
def test_keys_are_read_from_a_question(question, goes_on, leaves):
    lines = read_prompt(question.split("\n"))
    likeliest = [keys_by_likelihood(lines, on)[0].key for on in (True, False)]
    assert likeliest == [goes_on, leaves]

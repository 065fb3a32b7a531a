import pytest

from grader.toolkit.prompts import marked_keys, read_prompt

PROMPTS = [
    ("Player: (h)it or (s)tand?", "key", "h s"),
    ("(h)it, (s)tand or w to withdraw?", "key", "h s w"),
    ("H)it or S)tand", "key", "H S"),
    ("Hit or stand? [h/s]", "key", "h s"),
    ("Deck order: [n | s]:", "key", "n s"),
    ("Mix the cards (n/m), and with what number?", "key", "n m"),
    ("Play again? (Y/N)", "key", "Y N"),
    ("Play again, yes or no?", "key", "yes no"),
    ("Type 'deal' or 'quit':", "key", "deal quit"),
    ("Type deal to play, or quit to stop", "key", "deal quit"),
    ("1) Rules\n2) Play\n3) Quit\nChoice:", "key", "1 2 3"),
    ("1  Show the deck\n2  Shuffle\n>", "key", "1 2"),
    ("[1] Play  [2] Quit\nChoice:", "key", "1 2"),
    ("Die 1: (l)ock or (r)oll?", "key", "l r"),
    ("Turn 1/6, die 2 [4]: L/R?", "key", "L R"),
    ("Die 1 [1:keep 2:reroll]", "key", "1 2"),
    ("Die 3: enter 1 to keep or 0 to roll", "key", "1 0"),
    ("Die 1 (enter 1 to roll, -1 to lock)", "key", "1 -1"),
    ("Die 1 (+ to lock, - to roll):", "key", "+ -"),
    ("dice1 (0=lock 1=roll):", "key", "0 1"),
    ("Type GO to throw the dice:", "key", "GO"),
    ("Press Enter to go on, or q to quit", "key", "q"),
    ("Enter a number to seed the shuffle:", "number", ""),
    ("How many card(s) in a hand (1-13)?", "number", ""),
    ("Robin, how many turns?", "number", ""),
    ("Turns, from 2 to 5:", "number", ""),
    ("Please enter your name:", "name", ""),
    ("Type your name and press Enter:", "name", ""),
    ("How many turns? Type a number and press Enter", "number", ""),
    ("Press Enter to continue", "enter", ""),
    ("Turn 1 of 6. Hit any key", "enter", ""),
    ("Pulsa una tecla...", "enter", ""),
    ("Otra vez?", "unknown", ""),
]


@pytest.mark.parametrize(("text", "wants", "keys"), PROMPTS)
def test_the_kind_of_answer_and_the_keys(text, wants, keys):
    prompt = read_prompt(text.split("\n"))
    assert (prompt.wants, prompt.keys) == (wants, tuple(keys.split()))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("(h)it or su(r)render?", ["hit", "surrender"]),
        ("1 for yes, 0 for no", ["yes", "no"]),
        ("Play (p) or quit (q)?", ["play", "quit"]),
        ("1. New game\n2. Leave\n> ", ["new game", "leave"]),
        ("Finished playing? (y/n)", ["y", "n"]),
    ],
)
def test_each_key_has_its_words(text, labels):
    assert [option.label for option in read_prompt(text.split("\n")).options] == labels


def test_keys_that_are_only_hinted_at_are_kept_apart():
    prompt = read_prompt(["Die 1: STAY or GO?"])
    assert prompt.keys == ()
    assert {"STAY", "GO", "s", "g"} <= set(prompt.possible_keys)
    assert ["STAY", "GO"] in marked_keys(prompt.lines, loose=True)


def test_a_question_is_known_again_whatever_its_numbers():
    first, again = read_prompt(["Die 1 (l/r)?"]), read_prompt(["No! Die 2 (l/r)?"])
    assert again.repeats(first)
    assert not read_prompt(["Again (y/n)?"]).repeats(first)
    menus = [read_prompt([*lines, "Choice:"]) for lines in (["1) Lock it"], ["1) Play again"])]
    assert menus[0].likeness(menus[1]) < 0.9

"""What the keys of a student's own question probably mean. These guesses only order experiments."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.api import (
    GIVING_UP,
    Answer,
    Option,
    Prompt,
    Step,
    goes_on,
    keys_by_likelihood,
    keys_to_try,
    likely_answers,
    read_prompt,
)


def mentions_withdrawing(lines: Sequence[str]) -> bool:
    return bool(re.search(GIVING_UP, re.sub(r"[()\[\]<>]", "", " ".join(lines).lower())))


def offers_another_game(question: Prompt) -> bool:
    pattern = r"(?i)lay again|another (?:game|round|hand)|\bq\W?uit|keep playing|new game"
    return bool(re.search(pattern, " ".join(question.lines[-4:])))


def offers_a_turn(question: Prompt) -> bool:
    labels = " ".join(option.label for option in question.options)
    return bool(re.search(r"\bhit\b", labels) and re.search(r"\bsta(?:nd|y)\b", labels))


def turn_keys(question: Prompt, hit: str, stand: str) -> list[str]:
    """The keys to try at what may be a turn: those it offers, then the handout's, then guesses."""
    offered = sorted(question.options, key=lambda option: mentions_withdrawing([option.label]))
    guesses = [option.key for option in keys_to_try(question)]
    return list(dict.fromkeys([*(option.key for option in offered), hit, stand, *guesses]))


def plainly_means(option: Option, question: Prompt, going_on: bool) -> bool:
    """Whether the question says so of this key in the handout's own terms, and no others."""
    plain = r"(?i)\W*(?:(?:do|would) you (?:want|like) to )?(?:play again|withdraw|quit)\?"
    labelled = option.label in ("play", "play again", "withdraw", "quit")
    return (
        bool(re.match(plain, question.line) or labelled) and goes_on(option, question) is going_on
    )


def numbers_offered(question: Prompt) -> list[str]:
    """As in `Count the ace as 1 or 11?`, the highest first."""
    found = re.search(r"(\d+)\W*(?: or |/)\D{0,4}(\d+)", question.line)
    return sorted(found.groups(), key=int, reverse=True) if found else []


def answers_to(question: Prompt, before: Sequence[Step], bet: int) -> list[Answer]:
    """For a question that is no part of the game: the answers likeliest to lead to one."""
    funds = question.says("money|bank|chips|cash") and not question.says("bet|wager")
    answers = likely_answers(question, before, (100 * bet if funds else bet,))
    answers[:0] = [Answer("key", key) for key in numbers_offered(question) if not question.keys]
    if question.wants == "key":
        keys = [option.key for option in keys_by_likelihood(question, going_on=True)]
        answers.sort(key=lambda each: keys.index(each.text) if each.text in keys else len(keys))
    menu = " ".join(line for line in question.lines[-12:] if not re.search(r"(?i)quit|exit", line))
    parts = re.findall(r"\b[1-7]\b", menu) if re.search(r"(?i)\bpart\b", menu) else []
    return [Answer("key", max(parts)), *answers] if len(parts) > 1 else answers


def withdrawal_keys(lines: Sequence[str], taken: Sequence[str]) -> list[str]:
    """The keys to try for withdrawing, where it is a third choice beside hit and stand."""
    mentions = [line for line in lines if mentions_withdrawing([line])]
    options = [option for line in mentions for option in read_prompt([line]).options]
    options.sort(key=lambda option: not mentions_withdrawing([option.label]))
    words = re.findall(rf"(?:{GIVING_UP})\w*", " ".join(mentions).lower())
    keys = [option.key for option in options]
    keys += [key for word in words[:1] for key in (word[0], word.split()[0], "w")]
    return [key for key in dict.fromkeys(keys) if key.lower() not in (*taken, "hit", "stand")]

"""What the keys of a student's own question probably mean. These guesses only order experiments."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.api import Answer, Option, Prompt, Step, likely_answers, read_prompt

_WITHDRAWING = (
    r"withdr|surrender|\bfold\b|forfeit|give up|back out|\bbail\b|pull out|opt out|drop out"
    r"|\bhalf\b|concede|abandon|\bresign|retreat"
)
_LEAVING = rf"quit|exit|leave|stop|\bend\b|done|finish|cash|bye|walk|enough|home|{_WITHDRAWING}"
_GOING_ON = r"play|again|continue|another|more|deal|stay|keep|\bgo\b|start|begin|next|new|\bon\b"
_YES, _NO = ("y", "yes", "yeah", "yep", "aye"), ("n", "no", "nope", "nah", "nay")
_USUAL = {"y": "y", "n": "n", "yes": "yes", "no": "no", "Y": "y", "N": "n", "1": "yes", "0": "no"}
_USUAL |= {"2": "no", "q": "quit", "w": "withdraw"}


def mentions_withdrawing(lines: Sequence[str]) -> bool:
    return bool(re.search(_WITHDRAWING, re.sub(r"[()\[\]<>]", "", " ".join(lines).lower())))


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


def keys_to_try(question: Prompt) -> list[Option]:
    """The keys that it offers; if it offers no choice, then its words and the usual keys too."""
    options = list(question.options)
    if len(options) < 2:
        pairs = re.findall(r"((?:\w+ ){0,2}\w+),? or (\w+)", question.line.lower())
        words = [word for before, after in pairs for word in (*reversed(before.split()), after)]
        options += [Option("", "continue")] * question.mentions_enter
        options += [Option(word[:size], word) for size in (None, 1) for word in words]
        options += [Option(key, label) for key, label in _USUAL.items()]
    return list({option.key: option for option in reversed(options)}.values())[::-1]


def goes_on(option: Option, question: Prompt) -> bool | None:
    """Whether the words say that this key keeps playing; None where they do not say."""
    words = option.label.split()
    answer = next((w for w in (option.key.lower(), *words[-1:], *words[:1]) if w in _YES + _NO), "")
    if answer and (option.key.lower() != "n" or len(words) < 2 or "no" in words):
        asked = next((line for line in reversed(question.lines) if "?" in line), question.line)
        clause = re.split(r"[.!] ", asked.rpartition("?")[0] or asked)[-1].lower()
        if (yes_goes_on := _keeps_playing(clause)) is not None:
            return (answer in _YES) == yes_goes_on
    return _keeps_playing(option.label)


def _keeps_playing(words: str) -> bool | None:
    leaves, stays = re.search(_LEAVING, words), re.search(_GOING_ON, words.replace("player", ""))
    return None if bool(leaves) == bool(stays) or re.search(r"n't|\bnot\b", words) else not leaves


def by_likelihood(question: Prompt, going_on: bool) -> list[Option]:
    """Its keys, those that seem to go on (or to leave) first."""
    order = {going_on: 0, None: 1, not going_on: 2}
    return sorted(keys_to_try(question), key=lambda option: order[goes_on(option, question)])


def plainly_means(option: Option, question: Prompt, going_on: bool) -> bool:
    """Whether the question says so of this key in the handout's own terms, and no others."""
    plain = r"(?i)\W*(?:(?:do|would) you (?:want|like) to )?(?:play again|withdraw|quit)\?"
    labelled = option.label in ("play", "play again", "withdraw", "quit")
    return (
        bool(re.match(plain, question.line) or labelled) and goes_on(option, question) is going_on
    )


def answers_to(question: Prompt, before: Sequence[Step], bet: int) -> list[Answer]:
    """For a question that is no part of the game: the answers likeliest to lead to one."""
    funds = question.says("money|bank|chips|cash") and not question.says("bet|wager")
    answers = likely_answers(question, before, (100 * bet if funds else bet,))
    if question.wants == "key":
        keys = [option.key for option in by_likelihood(question, going_on=True)]
        answers.sort(key=lambda each: keys.index(each.text) if each.text in keys else len(keys))
    menu = " ".join(line for line in question.lines[-12:] if not re.search(_LEAVING, line.lower()))
    parts = re.findall(r"\b[1-7]\b", menu) if re.search(r"(?i)\bpart\b", menu) else []
    return [Answer("key", max(parts)), *answers] if len(parts) > 1 else answers


def withdrawal_keys(lines: Sequence[str], taken: Sequence[str]) -> list[str]:
    """The keys to try for withdrawing, where it is a third choice beside hit and stand."""
    mentions = [line for line in lines if mentions_withdrawing([line])]
    options = [option for line in mentions for option in read_prompt([line]).options]
    options.sort(key=lambda option: not mentions_withdrawing([option.label]))
    words = re.findall(rf"(?:{_WITHDRAWING})\w*", " ".join(mentions).lower())
    keys = [option.key for option in options]
    keys += [key for word in words[:1] for key in (word[0], word.split()[0], "w")]
    return [key for key in dict.fromkeys(keys) if key.lower() not in (*taken, "hit", "stand")]

"""Which key of a question goes on, and which leaves. These guesses only order experiments."""

from __future__ import annotations

import re

from grader.toolkit.prompts import Option, Prompt

__all__ = ["GIVING_UP", "goes_on", "keys_by_likelihood", "keys_to_try"]

GIVING_UP = (  # a pattern
    r"withdr|surrender|\bfold\b|forfeit|give up|back out|\bbail\b|pull out|opt out|drop out"
    r"|\bhalf\b|concede|abandon|\bresign|retreat"
)
_LEAVING = rf"quit|exit|leave|stop|\bend\b|done|finish|cash|bye|walk|enough|home|{GIVING_UP}"
_GOING_ON = r"play|again|continue|another|more|deal|stay|keep|\bgo\b|start|begin|next|new|\bon\b"
_YES, _NO = ("y", "yes", "yeah", "yep", "aye"), ("n", "no", "nope", "nah", "nay")
_USUAL = {"y": "y", "n": "n", "yes": "yes", "no": "no", "Y": "y", "N": "n", "1": "yes", "0": "no"}
_USUAL |= {"2": "no", "q": "quit", "w": "withdraw"}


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


def keys_by_likelihood(question: Prompt, going_on: bool) -> list[Option]:
    """Its keys, those that seem to go on (or to leave) first."""
    order = {going_on: 0, None: 1, not going_on: 2}
    return sorted(keys_to_try(question), key=lambda option: order[goes_on(option, question)])

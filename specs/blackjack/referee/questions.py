"""Questions in a student's own words: which keys they offer, and what each probably means.

These are only guesses that order the experiments. What a key does is settled by typing it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

_WITHDRAWING = re.compile(
    r"withdr|surrender|\bfold\b|forfeit|give up|back out|\bbail\b|pull out|opt out|drop out"
    r"|\bhalf\b|concede|abandon|\bresign|retreat",
    re.IGNORECASE,
)
_LEAVING = re.compile(r"quit|exit|leave|stop|\bend\b|done|cash|bye|walk|enough|home")
_GOING_ON = re.compile(
    r"play|again|continue|another|more|deal|stay|keep|\bgo\b|start|begin|next|new|\bon\b|ready"
)
_YES, _NO = ("y", "yes", "yeah", "yep", "aye"), ("n", "no", "nope", "nah", "nay")
_KEY = r"[A-Za-z]|\d"
_OPEN, _CLOSE = r"""[(\[<'"]""", r"""[)\]>'"]"""
_ENTER = re.compile(r"(?:press|hit|push) +\W?(?:the )?(?:enter|return|any key)", re.IGNORECASE)
_NOT_KEYS = re.compile("to|for|or|the|your?|any|anything|again|it|an|else", re.IGNORECASE)


class Option(NamedTuple):
    key: str
    label: str


def _unmarked(text: str) -> str:
    """Without the brackets that mark a key inside a word."""
    return re.sub(r"(?<=\w)[()\[\]<>](?=\w)", "", text)


def _label(text: str) -> str:
    return re.split(r"[,;/|?:(\[]|\bor\b|\s{2,}|\s\d\b|\.\s", text.strip(" )]>'\"=-:."))[0].lower()


def _line_options(line: str) -> list[Option]:
    found: list[tuple[int, str, str]] = []

    def add(pattern: str, label: str = "after") -> None:
        for match in re.finditer(pattern, line, re.IGNORECASE):
            key = match["key"]
            after = line[match.end() :]
            before = re.split(r"[,;/|?:)\]]|\bor\b", line[: match.start()])[-1].lower()
            words = {"joined": key.lower() + _label(after), "after": _label(after) or before}
            if not _NOT_KEYS.fullmatch(key) or re.match(_OPEN, match[0]):
                found.append((match.start(), key, words[label]))

    add(r"(?<!\w)[(\[<](?P<key>[A-Za-z])[)\]>](?=[A-Za-z])", "joined")  # (w)ithdraw
    add(r"(?<![\w(\[<])(?P<key>[A-Za-z])\)(?=[a-z]{2})", "joined")  # w)ithdraw
    add(rf"(?<!\w){_OPEN}(?P<key>[A-Za-z]+|\d){_CLOSE}(?!\w)")  # [1] Play, 'q' to quit, Quit (q)
    add(rf"(?<![\w$./'-])(?P<key>{_KEY}) ?(?:[).:=]|-+>?|=>) *(?=[A-Za-z]{{2}})")  # 1) Play, q=quit
    add(rf"(?<![\w$.'])(?P<key>{_KEY}|[A-Za-z]+(?= for (?:yes|no))) (?:to|for|if) ")  # 1 for yes
    add(r"(?:\b(?:type|enter|press|say|or)|,) +(?P<key>[A-Za-z]+) +(?:to|for|if) ")  # type deal to…
    for match in re.finditer(r"\b([a-z]+)[(\[<](?!s\W(?!\w))([a-z])[)\]>]([a-z]*)", line, re.I):
        found.append((match.start(), match[2], "".join(match.groups()).lower()))  # su(r)render
    for match in re.finditer(r"(?<![\w$.])\w+(?: ?[/|] ?\w+)+(?![\w.]\w)", line):  # (y/n)
        found += [(match.start(), key, key.lower()) for key in re.split(r" ?[/|] ?", match[0])]
    pattern = rf"(?<![\w$.'])({_KEY}|yes|no) or ({_KEY}|yes|no)\b"
    for match in re.finditer(pattern, line, re.IGNORECASE):
        found += [(match.start(), key, key.lower()) for key in match.groups()]
    return [Option(key, label) for _, key, label in sorted(found, key=lambda option: option[0])]


@lru_cache(maxsize=512)
def options_in(lines: tuple[str, ...]) -> tuple[Option, ...]:
    """The keys that these lines show, each with the words that go with it."""
    options: dict[str, Option] = {}
    for line in lines:
        for option in _line_options(line):
            known = options.get(option.key.lower())
            if known is None or len(known.label) < 2:
                options[option.key.lower()] = option
    if len(options) == 1 and any(_ENTER.search(line) for line in lines):
        options.setdefault("", Option("", "continue"))
    return tuple(option for key, option in options.items() if key not in ("enter", "return"))


def guessed_options(lines: Sequence[str]) -> list[Option]:
    """For a question that marks no keys: the words on either side of `or`, and the usual keys."""
    words: list[str] = []
    for before, after in re.findall(r"((?:\w+ ){0,2}\w+),? or (\w+)", " ".join(lines[-2:]).lower()):
        words += [*reversed(before.split()), after]
    keys = [(word, word) for word in words] + [(word[0], word) for word in words]
    keys += [("y", "y"), ("n", "n"), ("yes", "yes"), ("no", "no"), ("Y", "y"), ("N", "n")]
    keys += [("1", "yes"), ("0", "no"), ("2", "no"), ("q", "quit"), ("w", "withdraw")]
    return list({key: Option(key, label) for key, label in reversed(keys)}.values())[::-1]


def goes_on(option: Option, lines: Sequence[str]) -> bool | None:
    """Whether the words say that this key keeps playing; None where they do not say."""
    words = option.label.split()
    answer = next((w for w in (option.key.lower(), *words[-1:], *words[:1]) if w in _YES + _NO), "")
    if answer and (option.key.lower() != "n" or len(words) < 2 or "no" in words):
        asked = [line for line in lines if "?" in line] or list(lines)
        question = re.split(r"[.!] ", asked[-1].lower().rpartition("?")[0] or asked[-1].lower())[-1]
        if re.search(r"n't|\bnot\b", question):
            return None
        leaves = bool(mentions_withdrawing([question]) or _LEAVING.search(question))
        if leaves != bool(_GOING_ON.search(question.replace("player", ""))):
            return (answer in _YES) != leaves
    leaves = bool(_WITHDRAWING.search(option.label) or _LEAVING.search(option.label))
    return None if leaves == bool(_GOING_ON.search(option.label)) else not leaves


def by_likelihood(lines: tuple[str, ...], going_on: bool) -> list[Option]:
    """The question's keys, those that seem to go on (or to leave) first."""
    offered = list(options_in(lines))
    options = offered + [o for o in guessed_options(lines) if len(offered) < 2 and o not in offered]
    order = {going_on: 0, None: 1, not going_on: 2}
    return sorted(options, key=lambda option: order[goes_on(option, lines)])


def only_wants_enter(lines: tuple[str, ...]) -> bool:
    return bool(lines and _ENTER.search(lines[-1])) and not options_in(lines[-1:])


def furthest_part(lines: tuple[str, ...]) -> str | None:
    """The answer to a menu that asks which part of the project to run."""
    text = "\n".join(line for line in lines if not _LEAVING.search(line.lower()))
    numbers = re.findall(r"\b[1-7]\b", text) if re.search(r"(?i)\bpart\b", text) else []
    return max(numbers) if len(numbers) > 1 else None


def asks_for_a_value(line: str) -> str | None:
    """An answer to a question about a name, a bet or a bank."""
    plain = line.lower()
    if len(options_in((line,))) > 1:
        return None
    if re.search(r"\bname\b|who are you", plain):
        return "Sam"
    if re.search(
        r"how (?:much|many)|\b(?:enter|place|your)\b.*(?:bet|wager|bank|money).*[:?$]", plain
    ):
        return "5" if re.search(r"bet|wager", plain) else "500"
    return None


@lru_cache(maxsize=512)
def move_keys(lines: tuple[str, ...]) -> Mapping[str, str]:
    """The keys for `h` and `s`: those letters, unless the prompt offers others."""
    keys = {"h": "h", "s": "s"}
    options = () if any("(h)" in line for line in lines) else options_in(lines)
    if not any(option.key.lower() == "h" for option in options):
        for option in options:
            if re.search(r"\bhit\b|^y(?:es)?$", option.label):
                keys["h"] = option.key
            elif re.search(r"\bsta(?:nd|y)\b|^no?$", option.label):
                keys["s"] = option.key
    return keys


def shows_its_keys(lines: tuple[str, ...]) -> bool:
    return len(options_in(lines)) > 1


def offers_another_game(lines: Sequence[str]) -> bool:
    pattern = r"lay again|another (?:game|round|hand)|\bq\W?uit|keep playing|new game"
    return any(re.search(pattern, line, re.IGNORECASE) for line in lines[-4:])


def mentions_withdrawing(lines: Sequence[str]) -> bool:
    return any(_WITHDRAWING.search(_unmarked(line)) for line in lines)


def withdrawal_options(lines: tuple[str, ...]) -> list[Option]:
    """The keys to try for withdrawing, where it is a third choice beside hit and stand."""
    mentions = tuple(line for line in lines if mentions_withdrawing([line]))
    words = re.findall(rf"(?:{_WITHDRAWING.pattern})\w*", _unmarked(" ".join(mentions)).lower())
    keys = [withdrawal_key(mentions), *(o.key for o in options_in(mentions))]
    keys += [key for word in words[:1] for key in (word[0], word.split()[0], "w")]
    moves = (*move_keys(lines).values(), "hit", "stand")
    return [Option(key, "") for key in dict.fromkeys(keys) if key and key.lower() not in moves]


def withdrawal_key(lines: tuple[str, ...]) -> str | None:
    """The key for withdrawing, where it is offered beside hit and stand."""
    return next((o.key for o in options_in(lines) if _WITHDRAWING.search(o.label)), None)

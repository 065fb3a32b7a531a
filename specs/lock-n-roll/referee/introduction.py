"""What comes before the first roll: the rules, and the questions about name and turns."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from grader.api import Finding, Program, failed, passed

from .doubts import unclear
from .opening import PLAYER, Opening, Role
from .prompts import TITLE, WORD, Prompt, shape
from .sitting import Sitting, recurring_shapes

_SURELY_RULES, _SURELY_NOT = 20, 12  # words, in a language that the referee does not know
_ENGLISH = r"\b(?:the|you|your|and|with|welcome)\b"
_ASKS_FOR_A_CHOICE = r"choice|choose|select|option|ready|rules"
# Rules in English touch on most of these, and a greeting on one or two.
_SUBJECTS = (
    r"\bdi(?:e|ce)\b",
    r"roll|throw|toss",
    r"lock|keep|hold|freeze",
    r"\bsum|\badd|total",
    r"scor|point|pts",
    r"bonus|extra",
    r"pair|double|two of",
    r"triple|three of",
    r"strai|\brun\b|in a row",
)


def introduction(opening: Opening, sittings: Sequence[Sitting]) -> list[str]:
    """The lines up to the first question about a die that neither ask nor recur."""
    prompts = [*(step.prompt for step in opening.steps), *filter(None, [opening.after])]
    recurring = recurring_shapes(sittings)
    lines = []
    for prompt in prompts:
        asking = prompt.line if len(prompt.line) < 100 else None
        lines += [line for line in prompt.lines if line != asking and shape(line) not in recurring]
    return lines


def judge_setup(program: Program, opening: Opening, lines: Sequence[str]) -> Iterator[Finding]:
    game = opening.game
    text = "\n".join(line for line in lines if PLAYER not in line or len(line) > 70)
    verdict = _are_rules(text)
    if verdict or any(map(_are_rules, _behind_menus(program, opening))):
        yield passed("rules-shown")
    elif verdict is None:
        yield unclear("rules", "Is the little that comes before the first roll the rules?", game)
    else:
        yield failed("rules-shown", "The game starts without showing its rules.", game)
    for rule, role, what in (
        ("name-asked", Role.NAME, "the player's name"),
        ("turns-asked", Role.TURNS, "the number of turns"),
    ):
        message = f"The first roll comes before the program has waited for {what}."
        asked = opening.having(role) or (role is Role.NAME and _takes_a_name(program, opening))
        yield passed(rule) if asked else failed(rule, message, game)


def _takes_a_name(program: Program, opening: Opening) -> bool:
    """Whether a seeming menu or pause, such as `Player:` under numbered rules, wants the name."""
    for step in opening.steps:
        if step.role is not Role.TURNS:
            typed = [PLAYER if other is step else other.answer for other in opening.steps]
            game = program.play(program.world("opening"), typed, probe=True)
            greeted = "\n".join(game.lines).count(PLAYER) > 1
            chooses = Prompt([step.prompt.line]).offered or step.prompt.says(_ASKS_FOR_A_CHOICE)
            taken = game.randomness.draws >= opening.game.randomness.draws
            if taken and (greeted or (step.role is Role.MENU and not chooses)):
                return True
    return False


def _are_rules(text: str) -> bool | None:
    """None if it is hard to say."""
    text = TITLE.sub("", text.lower())
    subjects = sum(bool(re.search(subject, text)) for subject in _SUBJECTS)
    # In scripts without spaces, two characters count as a word.
    words = sum(max(1, len(w) // 2) if w[0] >= "\u0e00" else 1 for w in WORD.findall(text))
    if subjects >= 3:
        return True
    if re.search(_ENGLISH, text):
        return None if words >= _SURELY_RULES * (1 if subjects == 2 else 2) else False
    return words >= _SURELY_RULES or (False if words < _SURELY_NOT else None)


def _behind_menus(program: Program, opening: Opening) -> Iterator[str]:
    """The text that each menu's other choices bring up."""
    for at, step in enumerate(opening.steps):
        for option in step.prompt.options[:4] if step.role is Role.MENU else ():
            typed = [*(earlier.answer for earlier in opening.steps[:at]), option]
            if option != step.answer:
                game = program.play(program.world("menu"), typed, probe=True)
                yield "\n".join(line for line in game.lines if line not in opening.game.lines)

"""What comes before the first roll: the rules, and the questions about name and turns."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from grader.api import (
    PLAYER_NAME,
    Finding,
    Opening,
    Program,
    failed,
    other_openings,
    passed,
    read_prompt,
    shape_of,
    words_in,
)

from .faults import for_a_person
from .opening import TITLE, has_rolled, suggest, turns_steps
from .record import Turn

_SURELY_RULES, _SURELY_NOT = 20, 12  # words, in a language that the referee does not know
_ENGLISH = r"\b(?:the|you|your|and|with|welcome)\b"
# Rules in English touch on most of these, and a greeting on one or two.
_SUBJECTS = (
    *(r"\bdi(?:e|ce)\b", r"roll|throw|toss", r"lock|keep|hold|freeze", r"\bsum|\badd|total"),
    *(r"scor|point|pts", r"bonus|extra", r"pair|double|two of", r"triple|three of"),
    r"strai|\brun\b|in a row",
)


def rules_of(program: Program, opening: Opening, turns: Sequence[Turn]) -> list[str]:
    """The lines up to the first die that neither ask nor recur; and what other keys bring up."""
    recurring = {shape_of(s) for turn in turns[:40] if turn.number > 1 for s in turn.before}
    prompts = [step.prompt for step in opening.steps] + [
        opening.after or read_prompt(opening.game.lines)
    ]
    asking = {prompt.line for prompt in prompts if len(prompt.line) < 100}
    lines = [
        s for p in prompts for s in p.lines if s not in asking and shape_of(s) not in recurring
    ]
    if not _are_rules(lines):
        world = program.world("opening")
        for other in other_openings(program, world, has_rolled, opening, suggest=suggest):
            known = recurring | set(map(shape_of, opening.game.lines))
            if _are_rules(more := [s for s in other.game.lines if shape_of(s) not in known]):
                return more
    return lines


def judge_setup(program: Program, opening: Opening, rules: Sequence[str]) -> Iterator[Finding]:
    game, verdict = opening.game, _are_rules(rules)
    if verdict is None:
        doubt = "It is not clear whether the text before the first roll gives the rules."
        yield for_a_person(failed("rules-shown", doubt, game, screen=0))
    else:
        message = "The game starts without showing its rules."
        yield passed("rules-shown") if verdict else failed("rules-shown", message, game, screen=0)
    for rule, asked, what in (
        ("name-asked", _takes_a_name(program, opening), "the player's name"),
        ("turns-asked", turns_steps(opening), "the number of turns"),
    ):
        message = f"The first roll comes before the program has waited for {what}."
        yield passed(rule) if asked else failed(rule, message, game)


def _takes_a_name(program: Program, opening: Opening) -> bool:
    """A seeming menu or pause, such as `Player:` under numbered rules, may want the name."""
    if any(step.answer.kind == "name" for step in opening.steps):
        return True
    for step in opening.steps:
        if step not in turns_steps(opening)[-1:]:
            typed = [PLAYER_NAME if each is step else each.answer.text for each in opening.steps]
            game = program.play(opening.game.setup.world, typed, probe=True)
            greeted = "\n".join(game.lines).count(PLAYER_NAME) > 1
            own = read_prompt([step.prompt.line])
            open_ended = own.wants == "unknown" and not own.says("choi|choos|select|option|ready")
            if game.randomness.draws >= opening.game.randomness.draws and (greeted or open_ended):
                return True
    return False


def _are_rules(lines: Sequence[str]) -> bool | None:
    """None if it is hard to say."""
    text = TITLE.sub("", "\n".join(s for s in lines if PLAYER_NAME not in s or len(s) > 70).lower())
    subjects = sum(bool(re.search(subject, text)) for subject in _SUBJECTS)
    # In scripts without spaces, two characters count as a word.
    words = sum(max(1, len(word) // 2) if word[0] >= "\u0e00" else 1 for word in words_in(text))
    if subjects >= 3:
        return True
    if re.search(_ENGLISH, text):
        return None if words >= _SURELY_RULES * (1 if subjects == 2 else 2) else False
    return words >= _SURELY_RULES or (False if words < _SURELY_NOT else None)

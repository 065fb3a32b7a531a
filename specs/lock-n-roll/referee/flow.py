"""The frame round the turns: the rules, the two questions, the count of turns, another game."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from grader.api import Finding, Program, failed, passed, review

from .notation import values_in
from .opening import PLAYER, Opening, Role
from .prompts import WORD, shape
from .sitting import Sitting, replay_keys

_SURELY_RULES, _SURELY_NOT = 20, 12  # words before the first roll


def introduction(opening: Opening, sittings: Sequence[Sitting]) -> list[str]:
    """The lines up to the first question about a die that neither ask, greet nor recur."""
    prompts = [*(step.prompt for step in opening.steps), *filter(None, [opening.after])]
    recurring = _recurring(sittings)
    lines = []
    for prompt in prompts:
        asking = prompt.line if len(prompt.line) < 100 else None
        lines += [line for line in prompt.lines if line != asking and shape(line) not in recurring]
    return lines


def judge_setup(program: Program, opening: Opening, lines: Sequence[str]) -> Iterator[Finding]:
    game = opening.game
    text = "\n".join(line for line in lines if PLAYER not in line or len(line) > 70)
    words = max([_count_words(text), *_behind_menus(program, opening)])
    if words >= _SURELY_RULES or re.search(r"(?is)(?=.*\bpair)(?=.*\bstra)", text):
        yield passed("rules-shown")
    elif (
        words < _SURELY_NOT
        or not re.search(r"\d|\b[Dd]i[c]?e\b", text)
        and re.search(r"(?i)\b(the|to)\b", text)
    ):
        yield failed("rules-shown", "The game starts without showing its rules.", game)
    else:
        yield review(
            "rules-shown", "Is the little that comes before the first roll the rules?", game
        )
    for rule, role, what in (
        ("name-asked", Role.NAME, "the player's name"),
        ("turns-asked", Role.TURNS, "the number of turns"),
    ):
        message = f"The first roll comes without a question about {what}."
        yield passed(rule) if opening.having(role) else failed(rule, message, game)


def _count_words(text: str) -> int:
    """In scripts without spaces, two characters count as a word."""
    return sum(max(1, len(word) // 2) if word[0] >= "\u0e00" else 1 for word in WORD.findall(text))


def _behind_menus(program: Program, opening: Opening) -> Iterator[int]:
    """The words that each menu's other choices bring up."""
    for at, step in enumerate(opening.steps):
        for option in step.prompt.options[:4] if step.role is Role.MENU else ():
            typed = [*(earlier.answer for earlier in opening.steps[:at]), option]
            if option != step.answer:
                game = program.play(program.world("menu"), typed, probe=True)
                yield _count_words("\n".join(set(game.lines) - set(opening.game.lines)))


def judge_turns(sittings: Sequence[Sitting], introduction: Sequence[str]) -> Iterator[Finding]:
    matches = [(sitting, match) for sitting in sittings for match in sitting.matches]
    counts = {(match.asked, len(match.turns)) for _, match in matches if match.over}
    recurring = _recurring(sittings)
    for sitting, match in matches:
        played = len(match.turns)
        said = values_in([s for s in (*introduction, *match.setup) if shape(s) not in recurring])
        if match.over and (played == match.asked or (played in said and _only_limits(counts))):
            yield passed("as-many-turns")
        elif match.over or (sitting.end == "endless" and match is sitting.matches[-1]):
            outcome = f"it had {played}" if match.over else f"turn {played} began"
            game = "game" if match is sitting.matches[0] else "later game"
            message = f"The number of turns asked for in a {game} was {match.asked}, but {outcome}."
            yield failed("as-many-turns", message, sitting.game)
            return


def _only_limits(counts: set[tuple[int, int]]) -> bool:
    """A program may have a least and a most of its own, if it obeys what lies between."""
    obeyed = {asked for asked, played in counts if asked == played}
    return len(obeyed) > 1 and all(
        asked == played or not min(obeyed) <= asked <= max(obeyed) for asked, played in counts
    )


def _recurring(sittings: Sequence[Sitting]) -> set[str]:
    """The shapes of the lines that are printed between turns."""
    turns = (turn for sitting in sittings for match in sitting.matches for turn in match.turns[1:])
    return set(map(shape, {line for turn in turns for line in turn.before}))


def judge_yes(sitting: Sitting) -> Iterator[Finding]:
    """Of a sitting that set out to answer yes after its first game."""
    first, game = sitting.matches[0], sitting.game
    if sitting.replayed:
        yield passed("yes-plays-again")
    if sitting.replayed or not first.over or game.ending.cut_short:
        return
    if first.again is None:
        yield failed("yes-plays-again", "The program ends without waiting for a Y or an N.", game)
        return
    yes, _ = replay_keys(first.again)[0]
    evident = yes.lower() in ("y", "yes") or bool(first.again.options)
    if evident and sitting.end != "lost":
        does = "ends the program" if sitting.end == "ended" else "is not accepted"
        yield failed(
            "yes-plays-again",
            f"Answering `{first.answer}` {does}; it should start a new game.",
            game,
        )
    else:
        yield review("yes-plays-again", "No answer was found that starts a second game.", game)


def judge_no(sittings: Sequence[Sitting]) -> Iterator[Finding]:
    """Of sittings whose last answer was no."""
    for sitting in sittings:
        answer = sitting.matches[-1].answer
        if sitting.end in ("carried on", "refused"):
            does = "starts another game" if sitting.end == "carried on" else "is not accepted"
            message = f"Answering `{answer}` {does}; it should end the program."
            again = sitting.matches[-1].again
            invited = answer in ("N", "n") or (again and answer in again.options)
            yield (failed if invited else review)("no-ends", message, sitting.game)
        elif answer is not None and not sitting.game.ending.cut_short:
            yield passed("no-ends")

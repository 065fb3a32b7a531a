"""A game has as many turns as were asked for, and then Y starts another and N ends the program."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.api import Finding, failed, passed, values_in

from .faults import check, for_a_person, unclear
from .player import Habits, is_invited
from .record import Match, Run, Turn


def judge_turns(runs: Sequence[Run], rules: Sequence[str], habits: Habits) -> Iterator[Finding]:
    matches = [match for run in runs for match in run.matches]
    obeyed = {m.asked for m in matches if m.over and m.asked == len(m.turns)}

    def unasked(match: Match) -> bool:
        """Its first turn went by unasked, as when `nextLine()` follows `nextInt()`."""
        return match.draws >= 2 * habits.draws > 0 and len(match.turns) == match.asked - 1

    def miscount(match: Match) -> str:
        played = len(match.turns)
        # A program may state a least and a most of its own, if it obeys what lies between.
        outside = len(obeyed) > 1 and not min(obeyed) <= match.asked <= max(obeyed)
        limited = outside and played in values_in([*rules, *match.setup])
        ended = match.over or (match.run.stop == "empty" and not played)
        if (
            played == match.asked
            or limited
            or unasked(match)
            or not (ended or played > match.asked)
        ):
            return ""
        number = match.run.matches.index(match) + 1
        game, turns = (
            f"Game {number}" if number > 1 else "The game",
            "turn" + "s" * (match.asked > 1),
        )
        outcome = f"had {played}" if ended else f"went on to turn {played}"
        return f"{game} should have {match.asked} {turns}, but it {outcome}."

    def complaint(turn: Turn) -> str:
        """A match with no turns is shown by the turn before it."""
        matches = turn.match.run.matches[turn.match.run.matches.index(turn.match) :]
        return miscount(turn.match) or "".join(miscount(m) for m in matches[1:2] if not m.turns)

    lasts = [match.turns[-1] for match in matches if match.turns]
    if any(match.over or miscount(match) for match in matches):
        finding = check("as-many-turns", lasts, complaint, with_history=True)
        # An answer that was only guessed may have ended the game.
        guessed = all(match.run.asides for match in matches if miscount(match))
        yield for_a_person(finding) if guessed else finding
    elif any(t.number == t.match.asked and t.draws == 3 * habits.draws_a_die for t in lasts):
        yield passed("as-many-turns")  # it broke down after its last turn, and began no other
    if any(match.over and unasked(match) for match in matches):
        message = "In a game's first turn, the program does not wait to be told which dice to lock."
        yield check(
            "each-die-asked", lasts, lambda t: message * (t.match.over and unasked(t.match))
        )


def judge_replay(runs: Sequence[Run], replays: bool) -> Iterator[Finding]:
    """`replays` says that some answer is known to start a second game."""
    for run in runs:
        if run.replayed or run.stop == "empty":
            yield passed("yes-plays-again")
        if run.stop == "lost" or (run.guessed and run.broke):
            message = "The program asks a question that was not understood."
            if replays or not run.matches[0].answer:
                yield for_a_person(failed("as-many-turns", message, run.game))
            else:
                yield unclear("replay", message, run.game)
        elif run.turns and not run.broke and run.stop != "empty":
            last, again = run.turns[-1], run.turns[-1].match.again
            sure = replays or not again or is_invited(last.match.answer or "", again)
            for rule, complaint in (("yes-plays-again", _yes_ignored), ("no-ends", _no_ignored)):
                if complaint(last):
                    finding = check(rule, [last], complaint, with_history=True)
                    yield finding if sure else for_a_person(finding, "replay")
            if run.stop == "ended" and again and not last.match.wanted_more:
                yield passed("no-ends")


def _is_last(turn: Turn) -> bool:
    return turn.match.over and turn is turn.match.run.turns[-1] and not turn.match.run.broke


def _yes_ignored(turn: Turn) -> str:
    match, run = turn.match, turn.match.run
    number = run.matches.index(match) + 1
    when = f"After game {number}" if number > 1 else "After the game"
    if not _is_last(turn) or run.stop in ("unasked", "empty"):
        return ""
    if match.again is None:
        return f"{when}, the program ends without waiting for a Y or an N."
    does = "ends the program" if run.stop == "ended" else "brings no new turn"
    return (
        f"{when}, answering `{match.answer}` {does}; it should start a new game."
        * match.wanted_more
    )


def _no_ignored(turn: Turn) -> str:
    match, stop = turn.match, turn.match.run.stop
    if _is_last(turn) and stop == "unasked":
        return "A new game starts without waiting for a Y or an N."
    if not _is_last(turn) or match.wanted_more or stop not in ("carried on", "refused"):
        return ""
    does = "starts another game" if stop == "carried on" else "is not accepted"
    return f"Answering `{match.answer}` {does}; it should end the program."

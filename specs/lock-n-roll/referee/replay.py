"""The question about another game: its answers, and whether they are obeyed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.api import Finding, failed, passed

from .doubts import unclear
from .prompts import Prompt, marked_keys
from .sitting import Sitting


def replay_keys(again: Prompt) -> list[tuple[str, str]]:
    """What may mean yes and no, likeliest first. The handout's own are Y and N."""
    options = again.options or next(iter(marked_keys([again.line])), [])
    if yes := again.yes:
        no = next((key for key in options if key != yes), "N")
        pairs = [(yes, no), ("Y", "N")]
        asks_to_quit = again.says(r"\b(quit|exit|stop)\W*\?") and not again.says("again|another")
        return [pair[::-1] for pair in pairs] if asks_to_quit else list(dict.fromkeys(pairs))
    pairs = [(one, other) for one in options[:3] for other in options[::-1] if one != other]
    pairs += [("", key) for key in options[:1] if again.mentions_enter]
    return list(dict.fromkeys([*pairs[:4], ("Y", "N"), ("y", "n"), ("yes", "no")]))


def is_invited(answer: str, again: Prompt) -> bool:
    """Whether this is plainly a question about another game, and the answer a plain yes or no."""
    plain = again.yes or again.says(r"again|another|more|continue|replay|new game")
    return bool(plain) and answer.lower() in ("y", "n", "yes", "no")


def judge_replay(sittings: Sequence[Sitting], replays: bool) -> Iterator[Finding]:
    """`replays` says that some answer is known to start a second game."""
    for sitting in sittings:
        if sitting.replayed or sitting.end == "empty":
            yield passed("yes-plays-again")
        if sitting.end == "unasked":
            message = "A new game starts without asking whether to play again."
            yield failed("no-ends", message, sitting.game)
        elif not sitting.game.ending.cut_short and sitting.end != "empty":
            yield from _judge_yes(sitting, replays)
            if replays or not sitting.replayed:
                yield from _judge_no(sitting)


def _judge_yes(sitting: Sitting, replays: bool) -> Iterator[Finding]:
    """Of the last game that was played in a sitting."""
    played, game = [match for match in sitting.matches if match.turns], sitting.game
    if not played or not (last := played[-1]).over:
        return
    when = "the game" if len(played) == 1 else f"game {len(played)}"
    if last.again is None:
        message = f"After {when}, the program ends without waiting for a Y or an N."
        yield failed("yes-plays-again", message, game)
    elif last.wanted_more:
        evident = replays or last.again.options or is_invited(last.answer or "", last.again)
        if evident and sitting.end != "lost":
            does = "ends the program" if sitting.end == "ended" else "brings no new turn"
            message = f"After {when}, answering `{last.answer}` {does}; it should start a new game."
            yield failed("yes-plays-again", message, game)
        elif not replays:
            yield unclear("replay", "No answer was found that starts a second game.", game)


def _judge_no(sitting: Sitting) -> Iterator[Finding]:
    last = sitting.matches[-1]
    if last.again is None or last.wanted_more:
        return
    if sitting.end == "ended":
        yield passed("no-ends")
        return
    does = "starts another game" if sitting.end == "carried on" else "is not accepted"
    message = f"Answering `{last.answer}` {does}; it should end the program."
    if last.answer in last.again.options or is_invited(last.answer or "", last.again):
        yield failed("no-ends", message, sitting.game)
    else:
        yield unclear("replay", message, sitting.game)

"""A reference must be sound before it may judge: each refusal here comes with its game."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from grader.build.toolchain import BuildFailure
from grader.explore.explaining import Explainer
from grader.explore.exploration import Run
from grader.explore.matching import Matcher
from grader.explore.playing import MOST_ANSWERS
from grader.explore.reference import NotBuilt, Reference, opened
from grader.explore.steps import steps_of, turns_of
from grader.intake.submission import Submission
from grader.judge.endings import judge_endings
from grader.judge.game import Game
from grader.world.world import World

# Undefined arithmetic stops the program, and a variable that was never set holds a pattern.
_TRAPS = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")
_UNSET = "-ftrivial-auto-var-init=pattern"
_MEMORY_GAMES = 30


def require_sound(reference: Reference, run: Run, game: Game) -> None:
    if game.ending.cut_short:
        finding = next(judge_endings([game], reference.assignment.spec.limits))
        cause = finding.message.replace("The program", "the reference").rstrip(".")
        advice = "Mend it, or narrow what may be typed. The game"
        raise reference.refusal("answers", f"{cause}. {advice}", run)
    fresh = [step.text for step in turns_of(run.steps)[-1]]
    stopped = run.steps[-1].what == "waiting" and len(run.answers) < MOST_ANSWERS
    if stopped and reference.answers.key_for(fresh) is None:
        question = f"asks `{fresh[-1].strip()}`" if fresh else 'waits with no prompt (the key "")'
        cause = f"the reference {question}, which `answers` does not cover. The game"
        raise reference.refusal("answers", cause, run)


def require_repeatable(reference: Reference, matcher: Matcher, runs: Sequence[Run]) -> None:
    """Under another clock, the same answers and luck must give the same game."""
    for number, run in enumerate(runs):
        again, _ = reference.play(reference.following(run.answers), run.luck, run.piped, number)
        if not (match := matcher.compare(run.steps, again.steps, strictly=True)).whole:
            first, second = run.steps[match.due].text, again.steps[match.seen].text
            cause = (
                f"with the same answers and luck, the reference printed `{first}` once and "
                f"`{second}` the next time. If that line shows the time, list a piece of it under "
                "`free`. The game"
            )
            raise reference.refusal("free", cause, again)


def require_defined(
    reference: Reference, submission: Submission, part: str, matcher: Matcher, runs: Sequence[Run]
) -> list[str]:
    """C and C++ only. Returns notes on what this compiler could not check."""
    if reference.program.language not in ("c", "c++"):
        return []
    notes = _require_own_memory(reference, runs[:_MEMORY_GAMES])
    for flags in ((*_TRAPS, _UNSET), _TRAPS):
        with opened(submission, reference.assignment, part, flags) as strict:
            strict.cards, strict.reshuffles = reference.cards, reference.reshuffles
            try:
                for run in runs:
                    _require_same(strict, matcher, run)
            except NotBuilt:
                continue
        return notes + ["this compiler cannot check for variables that are never set"] * (
            _UNSET not in flags
        )
    return [*notes, "this compiler cannot check for undefined behaviour"]


def _require_same(strict: Reference, matcher: Matcher, run: Run) -> None:
    again, game = strict.play(strict.following(run.answers), run.luck, run.piped)
    if crash := game.ending.crash:
        place = f" at {crash.file}, line {crash.line}" if crash.file else ""
        cause = f"{place}, such as an overflow or an index out of range"
    elif game.ending.cut_short or not matcher.compare(run.steps, again.steps, True).whole:
        cause = ": what it does depends on a variable that was never set"
    else:
        return
    raise strict.refusal(
        "answers", f"the reference leans on undefined behaviour{cause}. The game", run
    )


def _require_own_memory(reference: Reference, runs: Sequence[Run]) -> list[str]:
    checked = reference.program.variant(memory=True)
    if isinstance(checked, BuildFailure) or not (read := checked.executable.read_memory):
        return ["this compiler cannot check for invalid accesses to memory"]
    reference.memory = True
    try:
        for run in runs:
            _, game = reference.play(reference.following(run.answers), run.luck, run.piped)
            if (fault := read(game.written)) and " leaks " not in fault.message:
                cause = f"the reference leans on undefined behaviour. {fault.message} The game"
                raise reference.refusal("answers", cause, run)
    finally:
        reference.memory = False
    return []


def is_searchable(explainer: Explainer, inputs: Sequence[str | None]) -> bool:
    """Whether the search never refutes a game that the reference played by its own luck."""
    reference, sound = explainer.reference, True
    spent = reference.runs + explainer.runs(thorough=True) // 2
    for number, piped in enumerate(inputs):
        answerer = reference.following((), Random(f"own {number}"))
        steps = steps_of(reference.game(answerer, World.derive(0, ("own", number)), piped))
        result = explainer.explain(
            steps, piped=piped, thorough=number < 2 or reference.runs < spent
        )
        if result.how == "impossible" or result.twice:
            cause = (
                f"`luck: {reference.spec.luck}` does not cover the reference's own luck; it must "
                "be a multiple of every range that the reference draws from, or `cards` for 52 "
                "different cards. No such luck gives this game"
            )
            raise reference.refusal("luck", cause, Run(steps[: result.match.seen + 1], (), piped))
        sound &= result.how != "refuted"
        if reference.runs > spent and number >= 3:
            break
    return sound

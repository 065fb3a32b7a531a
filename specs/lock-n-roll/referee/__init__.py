"""The Lock N Roll referee.

The handout fixes no wording, so the referee first learns the program by experiment: the answers
that reach its first roll (`opening`) and its keys (`learning`). The `tracker` then plays every roll
and every way to lock, the `reader` finds the dice on the screens, and each turn is held against the
`model`, one topic to a module. What fails is played again in the smallest game that shows it.
"""

from __future__ import annotations

from collections.abc import Iterator

from grader.api import Finding, Program, blocked, failed, not_tested

from .faults import unclear
from .introduction import judge_setup, rules_of
from .learning import learn_locking
from .locks import NEVER_ASKS
from .opening import PAIR_OF_DICE, PLAIN_DICE, first_draws, reach_first_roll, usual_length
from .plan import Plan
from .settings import Settings, adapt, required_bonuses
from .source import judge_source
from .tracker import track
from .watching import learn_watching

__all__ = ["Settings", "adapt", "judge"]


def judge(program: Program, part: str) -> Iterator[Finding]:
    findings = list(judge_source(program, program.settings.file_name))
    yield from findings
    played = len(findings)
    for finding in _play(program):
        findings.append(finding)
        yield finding
    faults = {f.rule for f in findings[played:] if f.status in ("failed", "review")}
    troubled = faults or any(game.ending.cut_short for game in program.games)
    judged = {finding.rule for finding in findings}
    for name, rule in program.assignment.rules[part].items():
        if name == "as-many-turns" and "turns-asked" in faults:
            yield not_tested(name, "The number of turns is not asked for; that is charged once.")
        elif troubled and program.assignment.topics[rule.topic].unseen and name not in judged:
            yield blocked(name, "Another problem kept this from being seen to work.")


def _play(program: Program) -> Iterator[Finding]:
    required = required_bonuses(program.assignment)
    opening = reach_first_roll(program, dice := PLAIN_DICE)
    broke = opening.game.ending.cut_short
    if not broke or opening.arrived or opening.always_cut_short:
        program.count(opening.game)
    if broke and opening.arrived and (detour := reach_first_roll(program, PAIR_OF_DICE)).after:
        opening, dice = detour, PAIR_OF_DICE  # other dice got further
    if not opening.arrived:
        if not opening.steps and not broke:
            yield failed("each-die-asked", NEVER_ASKS, opening.game)
        elif not opening.always_cut_short:
            yield unclear("opening", "No answers were found that lead to a roll.", opening.game)
        return
    # Several turns may have gone by before the first question, if it is one about the dice at all.
    ran_on = not opening.after or first_draws(opening) >= 3 * max(2, usual_length(opening))
    watched = learn_watching(program, opening) if ran_on and not broke else None
    trial = learn_locking(program, opening, dice) if opening.after and not watched else None
    if trial and not trial.even and opening.after and opening.after.wants == "enter":
        watched = learn_watching(program, opening)
    if watched and watched[1]:
        yield from track(Plan(program, watched[1]), required)
    elif trial and trial.draws and not watched:
        for run in trial.runs if trial.offered else ():
            if run.broke and not run.guessed:
                program.count(run.game)
        yield from track(Plan(program, trial.learned, trial.runs), required)
    else:
        yield from judge_setup(program, opening, rules_of(program, opening, []))
        if watched or not (trial or broke):
            yield failed("each-die-asked", NEVER_ASKS, watched[0] if watched else opening.game)
        elif trial and trial.offered and trial.runs[0].broke:
            program.count(trial.runs[0].game)
        elif trial:
            yield unclear(
                "keys", "No answers were found that lock and roll the dice.", trial.runs[0].game
            )

"""Which games a student may be shown.

A crash, a hang or a slip of wording belongs to a rule that is open, but may happen in a hidden
check's game. So it is games that are hidden, and with them all that is found in them. A game is
open only where it is known to be no hidden check's.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from grader.judge.finding import Finding
from grader.judge.game import Game
from grader.judge.program import Program


def hidden_games(
    program: Program, part: str, findings: Sequence[Finding]
) -> Callable[[Game], bool]:
    """The test of whether a game is hidden, given all that the referee has said."""
    rules = program.assignment.rules[part]
    hidden_rules = {name for name, rule in rules.items() if rule.hidden}
    transcripts = [t for t in program.assignment.transcripts[part] if t.rule in hidden_rules]
    worlds = {program.world(transcript.name).entropy for transcript in transcripts}
    secret = [f for f in findings if f.hidden or f.rule in hidden_rules]
    named_secretly = {f.game for f in secret}
    named_openly = {f.game for f in findings if f.rule in rules} - named_secretly
    # The games of transcripts are known by their worlds. Those of a referee's code are not.
    played = {game.setup.world.entropy for game in program.games}
    traced = {t.rule for t in transcripts if program.world(t.name).entropy in played}
    all_traced = traced == hidden_rules

    def is_hidden(game: Game) -> bool:
        if game in named_secretly or game.setup.world.entropy in worlds:
            return True
        return not (all_traced or game in named_openly)

    return is_hidden

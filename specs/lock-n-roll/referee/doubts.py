"""What the referee may fail to understand, and how an instructor settles it."""

from __future__ import annotations

from dataclasses import replace

from grader.api import Finding, Game, review

_GIVE = "Your instructor can settle this with"
# The rule that goes to review, and the advice that goes with it.
_DOUBTS = {
    "opening": (
        "one-to-six",
        f"{_GIVE} a hint that lists the answers before the first roll: `opening: 1, name, turns`.",
    ),
    "keys": ("locked-die-stays", f"{_GIVE} hints that name the keys: `lock: k` and `roll: t`."),
    "faces": (
        "one-to-six",
        f"{_GIVE} a hint that names the faces: `faces: I, II, III, IV, V, VI`.",
    ),
    "replay": (
        "yes-plays-again",
        f"{_GIVE} hints that name the answers: `again: j` and `quit: e`.",
    ),
    "question": ("as-many-turns", "Your instructor will play this game and decide."),
    "rules": ("rules-shown", "Your instructor will read it and decide."),
}


def unclear(doubt: str, message: str, game: Game) -> Finding:
    rule, advice = _DOUBTS[doubt]
    return replace(review(rule, message, game), hint=advice)


def doubted(finding: Finding) -> Finding:
    """A failure that may only come of answering with the wrong keys."""
    if finding.status != "failed":
        return finding
    return replace(finding, status="review", hint=_DOUBTS["keys"][1])

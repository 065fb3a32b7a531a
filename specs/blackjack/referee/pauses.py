"""The two seconds for which the user gets to read the screen."""

from __future__ import annotations

from .sheet import Sheet
from .views import Move, View

PAUSE, PAUSE_TOLERANCE = 2, 0.1


def is_the_pause(seconds: float) -> bool:
    return abs(seconds - PAUSE) <= PAUSE_TOLERANCE


def judge_dealers_pause(sheet: Sheet, view: View, move: Move) -> None:
    said = move.lines[-1]
    after = [s for s in view.below[view.below.index(said) :] if s.screen == said.screen]
    seconds = next((s.pause_after for s in after if s.pause_after), 0)
    if is_the_pause(seconds):
        sheet.passes.add("dealer-pauses")
        return
    if seconds:
        message = f"The pause after the dealer's choice lasts {seconds:g} s, not 2 s."
    elif any(line.pause_before for line in move.lines):
        message = "The program pauses before the dealer's choice has reached the screen."
    else:
        message = "The screen moves on from the dealer's choice with no pause to read it."
    sheet.fail("dealer-pauses", message, view)

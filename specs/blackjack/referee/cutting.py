"""Cutting a sitting's views into deals, also where the program's play has gone wrong."""

from __future__ import annotations

from .cards import HIDDEN
from .lines import read_result
from .views import Deal, View, same_cards


def _growth(old: View, new: View) -> int | None:
    if same_cards(old.player, new.player) and same_cards(old.dealer, new.dealer):
        return len(new.player) + len(new.dealer) - len(old.player) - len(old.dealer)
    return None


def _only_redrawn(view: View, following: View) -> bool:
    """Drawn again at once, as a loop does that skips the Enter after an answer."""
    if view.stops or _growth(view, following) != 0 or any(m.choice for m in view.moves):
        return False
    if any(said.exchange or read_result(said.text) for said in view.below):
        return False
    if HIDDEN in following.dealer and HIDDEN not in view.dealer:
        return False
    return not view.moves or [m.who for m in view.moves] == [m.who for m in following.moves[:1]]


def _continues(view: View, following: View) -> bool:
    growth = _growth(view, following)
    if view.answered("again", "quit"):
        return False
    if view.answered("withdraw"):
        return growth == 0
    if view.answered("stay") and growth == 0:
        return True
    announced = any(read_result(said.text) for said in view.rest)
    if view.moves:
        fresh = growth is None and len(following.player) == len(following.dealer) == 2
        return not (
            (fresh and any(said.text and said.pause_after for said in view.rest))
            or (fresh and announced)
        )
    if announced or (HIDDEN in following.dealer and HIDDEN not in view.dealer):
        return False
    return growth in (0, 1)


def cut_into_deals(views: list[View]) -> list[Deal]:
    deals: list[Deal] = []
    for view, following in zip(views, [*views[1:], None], strict=False):
        if following and _only_redrawn(view, following):
            continue
        if deals and _continues(deals[-1][-1], view):
            deals[-1].append(view)
        else:
            deals.append([view])
    return deals

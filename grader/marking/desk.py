"""What the page of one submission shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

from grader.classroom.conclusion import placed
from grader.classroom.marks import Accepted, Comment, ItemPoints, Items, Mark, Price, Score
from grader.marking.actions import open_checks
from grader.marking.folder import Paper, Pile
from grader.report.listing import Listing, Note, findings, listing
from grader.report.sums import sum_rows
from grader.result import Check, Remark, points
from grader.spec.rubric import Item

_KEYS = "1234567890qertyiolzxvbm"  # those that no command has


@dataclass(frozen=True)
class Choice:
    """An item of the rubric, on the page."""

    id: str
    item: Item
    key: str
    applied: bool
    proposed_by: Remark | Check | None


def desk(paper: Paper, pile: Pile, sources: Mapping[str, str]) -> dict[str, object]:
    end, marking = paper.end, paper.marking
    comments = [comment for comment in marking.marks(Comment) if comment.text]
    said = Counter(c.text for own in pile.markings.values() for c in own.marks(Comment) if c.text)
    prices = {(p.part, p.check): p for p in marking.marks(Price) if p.lost is not None}
    checks = [(p, c, prices.get((p.part or "", c.id))) for p, c in open_checks(paper)]
    at = pile.papers.index(paper)
    return {
        "paper": paper,
        "outcome": end.outcome,
        "rows": sum_rows(end.report, end.feedback),
        "choices": _choices(paper, pile),
        "files": _files(paper, sources, comments),
        "checks": checks,
        "in_review": any(check.status == "review" and not price for _, check, price in checks),
        "general": [c for c in comments if not c.file or not placed(c, sources).line],
        "accepted": [(m, change) for m, change in marking.agreed(Accepted) if m.accepted],
        "given_score": next(
            (mark for mark in marking.marks(Score) if mark.score is not None), None
        ),
        "finished": marking.finished(paper.case.work),
        "bank": said.most_common(),
        "previous": pile.papers[at - 1] if at else None,
        "next": pile.papers[at + 1] if at + 1 < len(pile.papers) else None,
        "following": pile.following(paper),
    }


def in_words(mark: Mark, pile: Pile) -> str:
    """One side of a conflict."""
    items = pile.rubric.items
    match mark:
        case Items():
            named = (
                f"{items[n].title} ({items[n].points:+g})" if n in items else n for n in mark.items
            )
            return "; ".join(named) or "No item of the rubric"
        case Comment():
            return f"“{mark.text}”" if mark.text else "The comment is removed"
        case Price(lost=None) | Score(score=None):
            return "As the grader has it"
        case Price():
            return f"`{mark.check}` costs {points(mark.lost or 0)}: {mark.reason}"
        case Score():
            return f"A score of {points(mark.score or 0)}: {mark.reason}"
        case Accepted():
            return f"{'Accepted' if mark.accepted else 'Not accepted'}: {mark.question}"
        case ItemPoints():
            return f"{mark.points:+g}"
    return "Finished"


def _choices(paper: Paper, pile: Pile) -> list[Choice]:
    found: dict[str, Remark | Check] = {}
    for program in (program for program in paper.end.report.programs if program.counts):
        found |= {remark.kind: remark for remark in program.remarks}
        found |= {check.id: check for check in program.having("failed")}
    items = pile.rubric.items
    groups = list(dict.fromkeys(item.group for item in items.values()))
    names = sorted(items, key=lambda name: groups.index(items[name].group))
    return [
        Choice(
            id=name,
            item=items[name],
            key=key,
            applied=name in paper.marking.items,
            proposed_by=next((found[k] for k in items[name].proposed_by if k in found), None),
        )
        for name, key in zip_longest(names, _KEYS[: len(names)], fillvalue="")
    ]


def _files(
    paper: Paper, sources: Mapping[str, str], comments: list[Comment]
) -> list[tuple[Listing, bool]]:
    """Each with whether it is to be marked. Those come first."""
    programs = paper.end.report.programs
    notes = [pair for program in programs for pair in findings(program)]
    commented = set()
    for comment in comments:
        if comment.file and (place := placed(comment, sources)).line:
            notes.append((place.file, Note("instructor", place.text, place.line, comment.id)))
            commented.add(place.file)
    main = [name for program in programs if program.counts for name in program.files] or sources
    return [
        (
            listing(name, sources[name], [note for file, note in notes if file == name]),
            name in main or name in commented,
        )
        for name in dict.fromkeys((*main, *sources))
        if name in sources
    ]

"""What a marker can do on the page, and the marks that each action leaves."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Mapping

from msgspec import Struct

from grader.classroom.marks import (
    Accepted,
    Amount,
    Comment,
    Done,
    Items,
    Mark,
    Marking,
    Price,
    Score,
    Text,
)
from grader.classroom.waivers import doubt_about, is_open
from grader.errors import UsageError
from grader.marking.folder import Paper, Pile
from grader.result import Check, ProgramResult


class _Action(Struct, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    work: str  # the digest of the files on the marker's screen


class Toggle(_Action, frozen=True):
    item: str


class Write(_Action, frozen=True):
    text: Text
    file: str = ""
    line: int = 0
    id: str = ""  # of the comment that it replaces


class Reprice(_Action, frozen=True):
    part: str
    check: str
    lost: Amount | None
    reason: Text = ""


class Settle(_Action, frozen=True):
    works: bool  # what the grader could not judge is right; otherwise the score stands as it is


class Unsettle(_Action, frozen=True):
    question: str


class Set(_Action, frozen=True):
    score: Amount | None
    reason: Text = ""


class Finish(_Action, frozen=True):
    done: bool = True


class Choose(_Action, frozen=True):
    change: str


Action = Toggle | Write | Reprice | Settle | Unsettle | Set | Finish | Choose


def marks_for(
    action: Action, marking: Marking, paper: Paper, pile: Pile, sources: Mapping[str, str]
) -> list[Mark]:
    if action.work != paper.case.work:
        raise UsageError("This student has resubmitted since the page was loaded. Reload it.")
    if marking.conflicts and isinstance(action, Toggle | Finish):
        raise UsageError("Choose between the two markers first.")
    match action:
        case Toggle(item=item):
            if item not in pile.rubric.items:
                raise UsageError(f"The rubric no longer has `{item}`. Reload the page.")
            return [Items(tuple(sorted(set(marking.items) ^ {item})))]
        case Write():
            return [_comment(action, marking, sources)]
        case Reprice():
            return [_price(action, paper)]
        case Settle():
            return list(_settled(paper, action.works))
        case Unsettle():
            return [Accepted(action.question, accepted=False)]
        case Set():
            return [_score(action, paper, pile)]
        case Finish(done=True):  # having no items is a mark too, which another may dispute
            return [Items(marking.items), Done()]
        case Finish():
            return [Done(False)]
        case Choose():
            changes = (change for sides in marking.conflicts for change in sides)
            return [change.mark for change in changes if change.id == action.change]


def _comment(action: Write, marking: Marking, sources: Mapping[str, str]) -> Comment:
    text = action.text.strip()
    for old in marking.marks(Comment):
        if old.id == action.id:
            return Comment(old.id, text, old.file, old.line, old.quote)
    lines = sources[action.file].split("\n") if action.file in sources else []
    if not text or (action.file and not 1 <= action.line <= len(lines)):
        raise UsageError("A comment needs text, and a line that the student's file has.")
    quote = lines[action.line - 1].strip() if action.file else ""
    return Comment(secrets.token_hex(6), text, action.file, action.line, quote)


def _price(action: Reprice, paper: Paper) -> Price:
    found = [p for p, c in open_checks(paper) if (p.part, c.id) == (action.part, action.check)]
    if not found:
        raise UsageError("That check no longer costs anything. Reload the page.")
    if action.lost is not None and not action.reason.strip():
        raise UsageError("Give a reason. The student will read it.")
    if (action.lost or 0) > found[0].cap:
        raise UsageError(f"A check cannot cost more than the program's {found[0].cap} points.")
    return Price(action.part, action.check, action.lost, action.reason.strip())


def _score(action: Set, paper: Paper, pile: Pile) -> Score:
    if paper.case.said.score is not None:
        raise UsageError("overrides.csv sets this score. Change it there.")
    if (action.score or 0) > 2 * pile.scheme.max_score:
        raise UsageError(f"The assignment is out of {pile.scheme.max_score}.")
    return Score(action.score, action.reason.strip())


def _settled(paper: Paper, works: bool) -> Iterator[Mark]:
    priced = {(p.part, p.check) for p in paper.marking.marks(Price) if p.lost is not None}
    doubts = set()
    for program, check in open_checks(paper):
        # With no fault to blame, what was never seen to work was hidden by the doubt.
        behind = works and program.having("review") and not program.having("failed")
        if program.part and (program.part, check.id) not in priced:
            if check.status == "review" and (program.counts or works):
                doubts.add(doubt_about(check))
            elif not behind:
                continue
            reason = "A marker saw that this works." if works else "A marker looked, and it stands."
            yield Price(program.part, check.id, 0 if works else check.lost, reason)
    if not works:
        yield from (Accepted(text) for text in paper.end.acceptable if text not in doubts)


def open_checks(paper: Paper) -> list[tuple[ProgramResult, Check]]:
    """Those that count come first."""
    programs = sorted(paper.end.report.programs, key=lambda program: not program.counts)
    return [(program, check) for program in programs for check in program.checks if is_open(check)]

"""One submission's report as a page that works offline, by keyboard and in print."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader.report.feedback import Feedback
from grader.report.listing import Note, findings, listing, listings
from grader.report.pages import render
from grader.report.sums import sum_rows
from grader.result import Report
from grader.text import decode

if TYPE_CHECKING:
    from grader.report.terminal import Replay


def to_html(
    report: Report, files: Mapping[str, bytes], replay: Replay, feedback: Feedback | None = None
) -> bytes:
    """It shows all that `report` holds, so a student's page is made from the concealed one."""
    feedback = feedback or Feedback("", report.score)
    programs = sorted(report.programs, key=lambda program: not program.counts)
    comments = feedback.marks.lines
    own = {name for p in programs for name in p.files}
    named = {file for program in programs for file, _ in findings(program)}
    wanted = own | named | {comment.file for comment in comments}
    texts = {name: decode(data) for name, data in files.items() if name in wanted}
    others = [
        listing(name, text, [Note("instructor", c.text, c.line) for c in on_it if c.line])
        for name, text in texts.items()
        if name not in own and (on_it := [c for c in comments if c.file == name])
    ]
    return render(
        "report",
        report=report,
        feedback=feedback,
        rows=sum_rows(report, feedback),
        reasons=_reasons(report, feedback),
        programs=[(program, list(listings(program, texts, comments))) for program in programs],
        other_sources=others,
        waivers={(waiver.program, waiver.check): waiver for waiver in feedback.marks.waivers},
        replay=replay,
    )


def _reasons(report: Report, feedback: Feedback) -> list[str]:
    """Why the score is provisional."""
    if not report.needs_review or feedback.score is None:
        return []
    settled = {(waiver.program, waiver.check) for waiver in feedback.marks.waivers}
    doubts = [
        f"“{check.title}”"
        for program in report.programs
        for check in program.having("review")
        if program.counts and (program.files[0], check.id) not in settled
    ]
    reasons = [f"The grader could not tell: {', '.join(doubts)}."] if doubts else []
    return [*reasons, *feedback.reasons] or ([] if feedback.notice else list(report.notes))

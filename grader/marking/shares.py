"""Dividing a class among assistants, and taking their marks back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader.classroom.mark_files import CLASS, MarkFiles, read_copy
from grader.classroom.outcome import Case
from grader.classroom.store import LastRun, Store, contents, write_whole
from grader.classroom.tables import plain
from grader.errors import UsageError
from grader.marking.folder import Folder, Share


def read_share(share: str | None, sections: Sequence[str], cases: Sequence[Case]) -> Share:
    """`2/3` is every third submission. One that comes later moves nobody to another share."""
    found = re.fullmatch(r"\s*(\d+)\s*(?:/|of)\s*(\d+)\s*", share or "1/1")
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise UsageError(f"--share must be like 2/3, for the second of three, not `{share}`")
    for section in sections:
        if not any(_is_in(case, section) for case in cases):
            known = ", ".join(f"`{name}`" for name in sorted({c.section for c in cases} - {""}))
            advice = f"there are {known}" if known else "the roster has no `section` column"
            raise UsageError(f"nobody is in the section `{section}`; {advice}")

    def takes(case: Case) -> bool:
        in_section = not sections or any(_is_in(case, section) for section in sections)
        return in_section and max(0, case.turn - 1) % int(found[2]) == int(found[1]) - 1

    return takes


def copy_share(folder: Folder, target: Path) -> int:
    """What it takes to mark this share, and nothing of other students or of copies."""
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UsageError(f"{target} is in use; give a new folder for the copy")
    pile, source, copy = folder.pile(), folder.store, Store(target)
    cases = [case for paper in pile.papers for case in paper.cases]
    keys, works = {case.key for case in cases}, {case.work_key for case in cases}
    for key in works:
        for place in (Store.grade, Store.sources):
            if data := contents(place(source, key)):
                write_whole(place(copy, key), data)
    outcomes = [outcome for outcome in folder.last_run()[0].outcomes if outcome.key in keys]
    last = LastRun(outcomes=outcomes, cases=cases, scheme=pile.scheme)
    write_whole(copy.last_run, msgspec.json.encode(last))
    marks = folder.marks
    files = [file for file in marks.files() if marks.key(file.student) in (*works, CLASS)]
    MarkFiles(target, pile.scheme.name, works).merge(files)
    return len(cases)


def merge_copy(folder: Folder, source: Path) -> int:
    """Returns how many of its changes were new."""
    last, scheme = folder.last_run()
    files, works = read_copy(source), {case.work for case in last.cases} - {""}
    ours = any(change.work in works for file in files for change in file.changes)
    if not ours and all(file.assignment != scheme.name for file in files):
        raise UsageError(f"{source} holds marks for {files[0].assignment}, not for {scheme.name}")
    return folder.marks.merge(files)


def _is_in(case: Case, section: str) -> bool:
    """Canvas writes a student's sections as `A and B`."""
    return plain(section) in map(
        plain, (case.section, *re.split(r", (?:and )?| and ", case.section))
    )

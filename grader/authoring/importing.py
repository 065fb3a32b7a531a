"""`grader import`: a folder of `.in` and `.out` files becomes transcripts with piped input."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from grader.authoring.entries import save, target_of, with_entry
from grader.authoring.keeping import Keeper, read_given
from grader.authoring.layout import lay_out
from grader.errors import UsageError
from grader.spec.assignment import load_assignment
from grader.spec.document import Document
from grader.spec.transcript import BRACKETS
from grader.spec.transcript_data import as_text
from grader.spec.transcript_file import rule_id
from grader.spec.transcript_model import TranscriptFile
from grader.text import count

_KEYS = {".in": "stdin", ".out": "transcript", ".ans": "transcript", ".err": "stderr"}

Tests = dict[str, dict[str, Path]]  # by name, and then by the key that each file fills


def import_tests(source: Path, folder: Path, part_name: str | None, hidden: bool) -> str:
    """Add the tests to the assignment, which is made if need be. Returns what to do next."""
    tests = _find_tests(source)
    is_new = not (folder / "assignment.yaml").exists()
    next_steps = lay_out(folder, [], 100, "guillemets", recorded=True) if is_new else ""
    assignment = load_assignment(folder)
    part = assignment.part(part_name) if part_name else assignment.ladder[-1]
    file = target_of(assignment, part)
    content = Document.read(file).convert(TranscriptFile)
    opening, closing = BRACKETS[content.markers]
    known = [(entry.stdin, entry.transcript) for entry in content.transcripts]
    taken, entries = set(assignment.rules[part.id]), []
    with Keeper(folder) as keeper:
        for name, files in tests.items():
            kept = {k: keeper.keep(path, f"tests/{name}{path.suffix}") for k, path in files.items()}
            if (kept.get("stdin", ""), kept["transcript"]) in known:
                continue
            entry: dict[str, object] = {"name": _free_name(name, taken)}
            taken.add(rule_id(str(entry["name"])))
            # As under `program < x.in > x.out`, standard error is no part of the output.
            unless_given = {"stdin": "", "stderr": f"{opening}...{closing}"}
            entries.append(entry | ({"hidden": True} if hidden else {}) | unless_given | kept)
        if entries:
            data = with_entry(file, *entries)
            load_assignment(folder, {file: data})
            save(file, data)
    old = f" {len(tests) - len(entries)} had been imported before." * (len(entries) < len(tests))
    return f"Added {count(len(entries), 'transcript')} to {file}.{old}\n{next_steps}".rstrip()


def _find_tests(source: Path) -> Tests:
    tests: Tests = defaultdict(dict)
    for path in sorted(source.rglob("*"), key=_in_counting_order):
        steps = path.relative_to(source)
        aside = any(step.startswith((".", "__MACOSX")) for step in steps.parts)
        if (key := _KEYS.get(path.suffix.lower())) and path.is_file() and not aside:
            name = steps.with_suffix("").as_posix()
            if tests[name].setdefault(key, path) != path:
                raise UsageError(f"{tests[name][key]} and {path} are for the same test; keep one")
    for files in tests.values():
        if "transcript" not in files:
            lone = next(iter(files.values()))
            raise UsageError(f"{lone} has no {lone.stem}.out beside it, so nothing was imported")
    # A compiler's a.out is no expected output.
    found = {name: files for name, files in tests.items() if "stdin" in files or _is_text(files)}
    if not found:
        raise UsageError(f"{source} holds no tests; they are pairs such as 1.in and 1.out")
    return found


def _is_text(files: dict[str, Path]) -> bool:
    return as_text(read_given(files["transcript"])) is not None


def _in_counting_order(path: Path) -> list[str]:
    return [
        piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", str(path))
    ]


def _free_name(stem: str, taken: Collection[str]) -> str:
    name = stem if re.search(r"[^\W\d_]", stem) else f"test {stem}"
    names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 3)))
    return next(each for each in names if rule_id(each) not in taken)

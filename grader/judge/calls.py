"""Judging a Python program's functions, by a table of calls and results or by a pytest file."""

from __future__ import annotations

import ast
import cmath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from grader.build.toolchain import BuildFailure, Driver
from grader.functions import RESULTS, driver_source
from grader.judge.calls_reports import Report, cut_short, module_of, place_of, read_reports
from grader.judge.drivers import judge_failure
from grader.judge.finding import Finding, failed, passed
from grader.judge.game import Game
from grader.judge.program import Program
from grader.spec.calls import Call
from grader.spec.complaints import suggest
from grader.spec.transcript import Transcript

_LONGEST_SHOWN = 150


def judge_functions(program: Program, checks: Sequence[Transcript]) -> Iterator[Finding]:
    if program.language != "python":
        message = "This check calls Python functions, and the program is not in Python."
        yield from (failed(check.rule, message) for check in checks)
        return
    for _, group in groupby(checks, lambda check: check.test and (check.test.file, check.origin)):
        alike = list(group)
        if alike[0].test:
            from grader.judge.pytest_file import judge_tests

            yield from judge_tests(program, alike)
        else:
            yield from (_judge_call(program, each, each.call) for each in alike if each.call)


def _judge_call(program: Program, check: Transcript, call: Call) -> Finding:
    modules = [module_of(program, file) for file in program.files]
    driven = program.variant(Driver("calls.py", driver_source("calls", modules)))
    if isinstance(driven, BuildFailure):
        return judge_failure(check.rule, driven)
    lines = [*(code if needed else f"try: {code}" for code, needed in call.before), call.code]
    world = program.world(check.name, check.draws)
    with driven.start(world, args=lines, files=check.files, collect=[RESULTS]) as play:
        game = play.finish()
    reports = read_reports(game)
    if not reports:
        return failed(check.rule, f"`{call.code}` never returned. {cut_short(program, game)}", game)
    if reports[0].raised:
        return _judge_exception(program, check.rule, call, reports[0], game)
    return _judge_value(check.rule, call, reports[0], game)


def _judge_value(rule: str, call: Call, report: Report, game: Game) -> Finding:
    shown = report.shown[:_LONGEST_SHOWN] + "…" * (len(report.shown) > _LONGEST_SHOWN)
    if call.returns is None:
        return failed(
            rule, f"`{call.code}` should raise {call.raises}, but returned {shown}.", game
        )
    wanted = ast.literal_eval(call.returns)
    with suppress(SyntaxError, ValueError, TypeError, OverflowError, RecursionError, MemoryError):
        if _same(wanted, ast.literal_eval(report.value), call.tolerance):
            return passed(rule)
    within = f" (within {call.tolerance:g})" if call.tolerance else ""
    printed = report.value == "None" and str(wanted) in game.lines
    return failed(
        rule,
        f"`{call.code}` should return {wanted!r}{within}, but returned {shown}.",
        game,
        hint="It prints that result. Give it back to the caller with `return`." * printed,
    )


def _same(wanted: Any, found: Any, tolerance: float) -> bool:
    """As `==`, but fractions need only agree as far as arithmetic lets them."""
    if isinstance(wanted, list | tuple) and type(found) is type(wanted):
        pairs = zip(wanted, found, strict=False)
        return len(wanted) == len(found) and all(_same(*pair, tolerance) for pair in pairs)
    if isinstance(wanted, dict) and isinstance(found, dict) and wanted.keys() == found.keys():
        return all(_same(wanted[key], found[key], tolerance) for key in wanted)
    numeric = all(isinstance(each, int | float | complex) for each in (wanted, found))
    if numeric and (tolerance or not isinstance(wanted, int) or isinstance(found, float)):
        if tolerance or isinstance(wanted, int):  # 25! is not a float that is near it
            return bool(
                abs(wanted - found) <= tolerance + 1e-9 and (tolerance or abs(wanted) < 2**53)
            )
        return cmath.isclose(wanted, found, rel_tol=1e-9, abs_tol=1e-12)
    return bool(wanted == found)


def _judge_exception(
    program: Program, rule: str, call: Call, report: Report, game: Game
) -> Finding:
    file, line = place_of(program, report)
    if report.missing and not report.places:
        defined = _defined(program)
        near = suggest(report.missing, defined) if report.missing not in defined else ""
        advice = f"; {near}" if near.startswith("did you mean") else "."
        return failed(rule, f"{program.files[0]} does not define `{report.missing}`{advice}", game)
    # Python raises these itself, where a function has the wrong parameters or a method is missing.
    wrong_parameters = report.raised[0] == "TypeError" and "argument" in report.message
    no_method = report.raised[0] == "AttributeError" and call.raises != "AttributeError"
    if not report.places and (wrong_parameters or no_method):
        return failed(rule, f"`{report.line}` cannot be called: {report.message}.", game)
    if report.line == call.code and call.raises in report.raised:
        return passed(rule)
    wanted = f"raise {call.raises}" if call.returns is None else f"return {call.returns}"
    subject = f"should {wanted}, but" if report.line == call.code else "should work, but"
    message = f"`{report.line}` {subject} {report.exception_in(file, line)}"
    return failed(rule, message, game, file=file, line=line)


def _defined(program: Program) -> list[str]:
    with suppress(SyntaxError, ValueError):
        body = ast.parse(program.sources[program.files[0]]).body
        return [node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return []

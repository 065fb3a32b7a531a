"""Runs some of an instructor's tests, and reports each as it goes.

The tests are on disk only until pytest has read them, which is before any of the student's code
runs. Each report carries a token that the program is not given, so printing forges nothing.
"""

from __future__ import annotations

import importlib.machinery
import importlib.util
import json
import os
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

_OPTIONS = (
    "-q --no-header --tb=no --capture=sys --noconftest -p no:cacheprovider -p no:faulthandler"
)


class TookTooLong(BaseException):
    """No `except Exception` catches it."""


class Reporter:
    def __init__(self, file: TextIO, due: Sequence[str], token: str, seconds: float) -> None:
        self._file, self._due, self._token, self._seconds = file, due, token, seconds

    def say(self, test: str, status: str, **details: object) -> None:
        report = {"token": self._token, "test": test, "status": status, **details}
        print(json.dumps(report), file=self._file, flush=True)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if _id(item) in self._due]
        self.say("", "collected", tests=[_id(item) for item in items])

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            self.say("", "failed", **_described(call.excinfo.value.__cause__ or call.excinfo.value))

    def pytest_runtest_logstart(self) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, self._seconds)

    def pytest_runtest_setup(self, item: Any) -> None:
        self.say(_id(item), "started", cpu=sum(os.times()[:2]))

    def pytest_runtest_makereport(self, item: Any, call: Any) -> Iterator[None]:
        report = (yield).get_result()  # type: ignore[attr-defined]
        if call.when == "call" or not report.passed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        marks = {mark.name for mark in item.iter_markers()}
        if report.skipped and call.when == "setup" and marks & {"skip", "skipif"}:
            self.say(_id(item), "skipped")
        elif report.passed or (report.skipped and "xfail" in marks):
            self.say(_id(item), "passed" if call.when == "call" else "running")
        else:
            error = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
            case = item.name.partition("[")[2][:-1]
            self.say(_id(item), "failed", case=case, **_described(error))


class OwnName:
    """Finds the student's program under the name that the tests import, if nothing else has it."""

    def __init__(self, wanted: str, module: str) -> None:
        self._wanted, self._module = wanted, module

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(name, self) if name == self._wanted else None  # type: ignore[arg-type]

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, _: object) -> None:
        sys.modules[self._wanted] = importlib.import_module(self._module)


def main(
    results: str,
    module: str,
    name: str,
    source: str,
    imports: Sequence[str],
    due: Sequence[str],
    token: str,
    seconds: float,
) -> None:
    own, sys.path = sys.path[0], sys.path[1:]  # so that no file of the student's stands for pytest
    import pytest

    pytest.hookimpl(hookwrapper=True)(Reporter.pytest_runtest_makereport)
    pytest.hookimpl(tryfirst=True)(Reporter.pytest_runtest_setup)
    tests = Path(".tests", name).absolute()
    tests.parent.mkdir()
    tests.write_text(source, "utf-8")
    tests.with_name("pytest.ini").write_text("[pytest]\n")

    def before_the_tests_run(event: str, details: tuple[Any, ...]) -> None:
        if event == "exec" and getattr(details[0], "co_filename", "") == str(tests):
            tests.write_text("")
            sys.path.insert(0, own)
            for each in (module, *imports):
                if Path(own, f"{each}.py").is_file():
                    sys.modules.pop(each, None)  # a student's file may have a library's name
            missing = [each for each in imports if not importlib.util.find_spec(each)]
            if len(missing) == 1 and module not in imports:
                sys.meta_path.append(OwnName(missing[0], module))

    def stop(*_: object) -> None:
        raise TookTooLong

    sys.addaudithook(before_the_tests_run)
    signal.signal(signal.SIGVTALRM, stop)
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with open(results, "w", encoding="utf-8") as file:  # noqa: PTH123
        options = [*_OPTIONS.split(), "--basetemp", str(tests.with_name("tmp"))]
        pytest.main([str(tests), *options], [Reporter(file, due, token, seconds)])


def _id(item: Any) -> str:
    return str(item.nodeid.partition("::")[2].partition("[")[0])


def _described(error: BaseException) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    return {
        "raised": [kind.__name__ for kind in type(error).__mro__],
        "message": str(error)[:500],
        "places": [(frame.f_code.co_filename, line) for frame, line in frames][-50:],
    }

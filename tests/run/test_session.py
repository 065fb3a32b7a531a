"""One run on a terminal: noticing when input is wanted, and every limit."""

import os
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader.build.programs import building, find_programs, prepare
from grader.intake.submission import read_submission
from grader.judge.endings import judge_endings
from grader.limits import KB, MB, Limits
from grader.run.recording import End, Ending, Output, Paused
from grader.run.session import Session
from grader.sandbox.sandbox import Sandbox
from grader.world.world import World

LIMITS = Limits(memory_mb=64, processes=8, file_mb=1, disk_mb=8)
SHORT = 0.1


@pytest.fixture(scope="module")
def start():
    submission = read_submission(Path(__file__).with_name("behaviours.c"), LIMITS)
    plan = find_programs(submission, ["c"], LIMITS)
    with Sandbox(LIMITS, prepare(plan)) as sandbox, building(plan, sandbox) as builds:
        program = next(builds)
        yield lambda *args, **more: Session(sandbox, program, World.derive(0, 0), args, **more)


def printed(session):
    return b"".join(event.data for event in session.events if isinstance(event, Output))


def ended(session):
    assert not session.wait()
    return session.ending.how


@pytest.mark.parametrize(
    "way", ["read", "think", "nap", "select", "poll", "tty", "thread", "child"]
)
def test_input_is_wanted_exactly_at_each_prompt(start, way):
    session, turns = start(way, "20"), 0
    while session.wait():
        assert printed(session).endswith(b"%d? " % turns)
        session.type(f"line {turns}")
        turns += 1
    assert printed(session) == b"".join(b"%d? got line %d\r\n" % (n, n) for n in range(20))
    assert session.ending.how is End.EXITED


def test_single_keys_get_no_enter(start):
    session = start("key")
    session.type("h")
    session.type("s")
    assert ended(session) is End.EXITED
    assert printed(session) == b"[h][s]"


def test_two_games_can_be_open_at_once(start):
    first, second = start("read", "1"), start("read", "1")
    second.type("b")
    first.type("a")
    assert (ended(first), ended(second)) == (End.EXITED, End.EXITED)
    assert (printed(first), printed(second)) == (b"0? got a\r\n", b"0? got b\r\n")


def test_games_leave_no_descriptor_open(start):
    def play():
        session = start("read", "5")
        session.type("a")
        session.stop()
        assert session.ending.how is End.STOPPED
        return len(os.listdir("/proc/self/fd"))  # noqa: PTH208

    assert play() == play() == play()


@pytest.mark.parametrize(
    ("behaviour", "how"),
    [
        ("spin", End.CPU),
        ("spin-in-child", End.CPU),
        ("freeze", End.IDLE),
        ("stop", End.IDLE),
        ("drip", End.IDLE),
    ],
)
def test_a_hang_is_told_by_what_the_program_does(start, behaviour, how):
    assert ended(start(behaviour, patience=SHORT)) is how


@pytest.mark.parametrize(
    ("behaviour", "how"),
    [
        ("flood", End.OUTPUT),
        ("pauses", End.OUTPUT),
        ("forks", End.PROCESSES),
        ("memory", End.MEMORY),
        ("file", End.FILE_SIZE),
        ("files", End.DISK),
    ],
)
def test_each_limit_is_named_and_spoils_no_later_game(start, behaviour, how):
    assert ended(start(behaviour)) is how
    assert ended(start("nothing")) is End.EXITED


def test_each_limit_has_a_message_of_its_own():
    limits = [how for how in End if Ending(how).cut_short and how is not End.CRASHED]
    games = [SimpleNamespace(ending=Ending(how), commands=()) for how in limits]
    assert len({finding.message for finding in judge_endings(games, LIMITS)}) == len(limits)


def test_a_flood_takes_little_memory_and_leaves_the_same_recording(start):
    tracemalloc.start()
    sessions = [start("flood") for _ in range(2)]
    assert [ended(session) for session in sessions] == [End.OUTPUT] * 2
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * MB
    assert sessions[0].events == sessions[1].events
    assert len(printed(sessions[0])) == 8 * KB


def test_only_a_real_sleep_is_a_pause(start):
    real, forged = start("pause"), start("forge")
    assert (ended(real), ended(forged)) == (End.EXITED, End.EXITED)
    assert real.events == [Output(b"before\r\n"), Paused(2, 0), Output(b"after\r\n")]
    assert not any(isinstance(event, Paused) for event in forged.events)


def test_a_program_cannot_report_its_own_ending(start):
    assert ended(start("scribble")) is End.CRASHED


def test_killing_its_parent_is_no_failure_of_the_grader(start):
    for _ in range(3):
        assert ended(start("parent")) in (End.CRASHED, End.EXITED)
    assert ended(start("nothing")) is End.EXITED


def test_fresh_heap_memory_is_zero_in_every_game(start):
    for _ in range(2):
        session = start("heap")
        assert (ended(session), session.ending.status) == (End.EXITED, 0)


def test_the_wall_clock_is_a_backstop(write):
    limits = Limits(wall_seconds=SHORT)
    submission = read_submission(write("ann", {"a.py": "while True: pass"}), limits)
    plan = find_programs(submission, ["python"], limits)
    with Sandbox(limits, prepare(plan)) as sandbox, building(plan, sandbox) as builds:
        program = next(builds)
        assert ended(Session(sandbox, program, World.derive(0, 0))) is End.WALL

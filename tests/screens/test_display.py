"""What is compared is what a person sees."""

import pytest

from grader.run.recording import Output, Paused, Typed
from grader.screens.display import Display


def screens(*events):
    display = Display()
    for event in events:
        display.show(Output(event) if isinstance(event, bytes) else event)
    return display.screens


@pytest.mark.parametrize(
    ("output", "seen"),
    [
        (b"\x1b[1;31mred\x1b[0m  \r\n", ("red",)),
        (b"a\tb", ("a       b",)),
        (b"10%\r100%", ("100%",)),
        (b"ab\x08c", ("ac",)),
        (b"a\r\nb\x1b[1A\x1b[3Cc", ("a   c", "b")),
        (b"\xff\x03", ("\ufffd␃",)),
    ],
)
def test_control_codes_take_effect(output, seen):
    assert screens(output)[-1].visible == seen


@pytest.mark.parametrize(
    "clear", [b"\x1b[H\x1b[2J\x1b[3J", b"\x1b[2J\x1b[1;1H", b"\x1bc", b"\x1b[H\x1b[J"]
)
def test_each_way_of_clearing_starts_a_screen(clear):
    first, second = screens(b"old", clear + b"new")
    assert (first.visible, second.visible, second.cleared) == (("old",), ("new",), True)


def test_an_animated_screen_keeps_every_line_however_long_it_grows():
    events = [event for n in range(6000) for event in (b"..\r%d \r\n" % n, Paused(1, 0))]
    (screen,) = screens(*events)
    assert screen.visible == tuple(map(str, range(6000)))


def test_drawing_over_what_was_read_starts_a_screen():
    first, second = screens(b"a\r\nb\r\n", Paused(1, 0), b"\x1b[2Ac\r\n\x1b[J")
    assert (first.visible, second.visible) == (("a", "b"), ("c",))


def test_a_character_may_arrive_in_two_pieces():
    heart = "♥".encode()
    assert screens(heart[:1], heart[1:])[0].visible == ("♥",)


def test_typing_and_pauses_are_marked_where_they_happened():
    (screen,) = screens(b"Go? ", Typed("y", 0), b"ok", Paused(2, 0))
    assert screen.visible == ("Go? y", "ok")
    assert [(m.kind, m.row, m.column) for m in screen.marks] == [("typed", 0, 4), ("pause", 1, 2)]

"""The HTML pages, in a real browser."""

import base64
import re

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from grader.classroom.outcome import DOUBT, Game, Mistake, Outcome, Results
from grader.classroom.overview import histogram, overview
from grader.classroom.platforms.work import Stray
from grader.report.feedback import Feedback, LineComment, Marks
from grader.report.html import to_html
from grader.result import Check, Evidence, ProgramResult, Remark, Report

MARKUP = '"><img src=x></script><b>&amp;'
RECTANGLE = "return arguments[0].getBoundingClientRect().toJSON()"


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and gives a way to find its visible elements."""

    def load(page):
        (tmp_path / "page.html").write_bytes(page)
        browser.get((tmp_path / "page.html").as_uri())
        assert browser.get_log("browser") == []
        assert browser.execute_script("return performance.getEntriesByType('resource')") == []
        assert not browser.find_elements(By.CSS_SELECTOR, "img, b")
        return lambda css: [
            each for each in browser.find_elements(By.CSS_SELECTOR, css) if each.is_displayed()
        ]

    return load


def texts(elements):
    return [element.text for element in elements]


GAME = Evidence((("first",), (MARKUP,)), ("ok", "Sum: 5"), ("ok", "Sum: 6"), ("2",), True)


def report_page(*games, source=f"# {MARKUP}\r\nmain()\r\n", **said):
    checks = tuple(
        Check(
            f"adds-{n}",
            "sum",
            "failed",
            "adds",
            f"Found `{MARKUP}`.",
            lost=5 * (not n),
            evidence=game,
        )
        for n, game in enumerate(games or [GAME])
    )
    remarks = (Remark("A long main.", "a.py", 2),)
    program = ProgramResult("p", ("a.py",), 95, 100, "p", "python", checks, remarks, counts=True)
    report = Report(
        assignment="sum",
        title="Sum",
        score=95,
        max_score=100,
        programs=(program,),
        layers=("seccomp",),
    )
    feedback = Feedback(MARKUP, 93, Marks(style=-2, comment=MARKUP, **said))
    return to_html(report, {"a.py": source.encode("utf-16")}, lambda *_: "replay it", feedback)


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def test_the_arrow_keys_step_a_game_without_a_click(show, browser):
    find = show(report_page())
    expected, actual = find("figure")
    assert expected.rect["y"] == actual.rect["y"]
    assert texts(find("mark")) == ["5", "6"]
    browser.execute_script("arguments[0].scrollIntoView()", expected)
    press(browser, Keys.ARROW_LEFT)
    assert texts(find("figure pre")) == [MARKUP]
    press(browser, Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    assert texts(find("figure pre, output")) == ["Screen 1 of 3", "first"]
    find(".stepper button")[1].send_keys(Keys.END)
    assert len(find("figure")) == 2


def test_a_difference_far_down_or_far_right_is_in_view(show, browser):
    lines = [f"line {n} " + "." * 150 for n in range(52)]
    wrong = [*lines[:44], lines[44] + "!", *lines[45:]]
    find = show(report_page(Evidence(expected=tuple(lines), actual=tuple(wrong), lines_above=10)))
    screen, mark = find(".actual pre")[0], find(".actual mark")[0]
    outer, inner = (browser.execute_script(RECTANGLE, each) for each in (screen, mark))
    assert outer["top"] < inner["top"] < outer["bottom"] < outer["top"] + 400
    assert outer["left"] < inner["left"] < outer["right"]
    assert "The first difference is on line 55." in find(".game")[0].text
    assert "line 3 " not in screen.text
    find(".unfold")[0].click()
    assert "line 3 " in screen.text


def test_what_was_cut_is_announced_and_what_the_run_was_given_is_shown(show):
    given = {"args": ("-n", "a b"), "files": {"in.txt": ("7",)}, "piped": (MARKUP,)}
    cut = {"screens_cut": 30, "lines_above": 12, "lines_below": 1}
    typed = tuple(map(str, range(50)))
    find = show(report_page(Evidence((("one",),), None, ("two",), typed, True, **given, **cut)))
    assert texts(find(".given figure")) == [
        "Arguments\n-n 'a b'",
        "Input file in.txt\n7",
        f"Piped input\n{MARKUP}",
    ]
    assert texts(find(".game output, .cut")) == [
        "Screen 32 of 32",
        "… 12 lines above",
        "… 1 line below",
    ]
    assert "began 30 screens before" in find(".game")[0].text
    assert re.search(r"10 answers, and then 10 11 .* 49$", find(".typed")[0].text)


def test_the_source_has_its_findings_and_text_stays_text(show):
    find = show(report_page(lines=(LineComment("a.py", 1, MARKUP, ""),)))
    assert texts(find(".source .line, .flagged + .note")) == [
        f"# {MARKUP}",
        f"Your instructor: {MARKUP}",
        "main()",
        "A long main.",
    ]
    assert texts(find("h1, .comment, .check p:first-of-type code")) == [MARKUP] * 3
    assert texts(find(".sum .number")) == ["100", "−5", "−2", "93"]
    assert "seccomp" not in find("body")[0].text


def test_long_games_and_a_long_source_print_in_a_few_pages(show, browser):
    screen = tuple(f"line {n}" for n in range(20))
    game = Evidence((screen,) * 24, screen, screen[:-1], ("h",) * 24, True)
    show(report_page(game, game, game, source="x = 1\n" * 900))
    pages = len(re.findall(rb"/Type ?/Page\b", base64.b64decode(browser.print_page())))
    assert 1 <= pages <= 3


def outcome(name, score, **more):
    status = "missing" if score is None else "graded"
    return Outcome(key="k", student=name, name="", id="", status=status, score=score, **more)


def class_page(outcomes):
    return overview(Results("Sum", 100, "", "", outcomes, [Stray(MARKUP)], [], [], []))


def test_the_class_table_sorts_and_filters_and_back_keeps_both(show, browser, write):
    slip = (Mistake("dealer", "stands on 17"),)
    outcomes = [
        outcome("Ann", 100),
        outcome(MARKUP, None, questions=("Nothing was handed in.",)),
        outcome("Bo", 9, mistakes=(Mistake("crash", "does not crash"), *slip)),
        outcome("Zoë", 87.5, mistakes=slip),
    ]
    write("reports", {"k.html": "<p>A report"})
    find, names = show(class_page(outcomes)), "#students tbody th"
    find("#students button")[1].send_keys(Keys.ENTER)
    assert texts(find(names)) == ["Bo", "Zoë", "Ann", MARKUP]
    find("#students button")[1].send_keys(Keys.SPACE)
    assert texts(find(names)) == ["Ann", "Zoë", "Bo", MARKUP]
    find("input")[0].send_keys("dealer")
    find(f"{names} a")[0].click()
    browser.back()
    browser.refresh()  # so that the browser's own cache of the page is not what keeps them
    assert texts(find(names)) == ["Zoë", "Bo"]
    find("input")[0].send_keys(" zoe")
    assert texts(find(names)) == ["Zoë"]
    assert texts(find("#queue li a, #queue li > code")) == [MARKUP, MARKUP]
    assert texts(find(".mistake strong")) == ["2", "1"]


def test_the_overview_hides_no_mistake_reason_or_comment(show):
    mistakes = tuple(Mistake("format", f"slip {n}") for n in range(12))
    said = {"questions": ("One reason.", "Another."), "marks": Marks(comment=MARKUP)}
    find = show(class_page([outcome("Ann", 50, mistakes=mistakes, **said)]))
    assert len(find("#mistakes .mistake")) == 12
    assert texts(find("#queue .reasons > span")) == ["One reason.", "Another."]
    assert texts(find("#students .comment")) == [MARKUP]


@pytest.mark.parametrize(("failing", "warned"), [(4, True), (3, False)])
def test_failures_are_grouped_by_game_and_the_reference_is_doubted(show, failing, warned):
    game = (Game("the sum", "play", "typed `2 3`: expected `5`"),)
    outcomes = [outcome(f"s{n}", 90, part="the sum", games=game * (n < failing)) for n in range(6)]
    find = show(class_page(outcomes))
    assert texts(find("#games summary strong")) == [str(failing)]
    assert texts(find("#games .callout")) == [DOUBT] * warned


def test_the_histogram_counts_edges_and_extra_credit():
    bins = histogram([0, 0.29, 0.3, 2.1, 2.99, 3, 3.3], 3)
    assert [each.students for each in bins] == [2, 1, 0, 0, 0, 0, 0, 1, 0, 1, 2]

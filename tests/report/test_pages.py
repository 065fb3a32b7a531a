"""The HTML pages, in a real browser."""

import base64
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from grader.classroom.outcome import Mistake, Outcome, Results
from grader.classroom.overview import histogram, overview
from grader.classroom.platforms.work import Stray
from grader.report.feedback import Feedback, Marks
from grader.report.html import to_html
from grader.result import Check, Evidence, ProgramResult, Remark, Report

MARKUP = '"><img src=x></script><b>&amp;'


@pytest.fixture(scope="module")
def browser():
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    quiet = ("disable-background-networking", "disable-component-update", "disable-sync")
    for flag in ("headless=new", *quiet, *["no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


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


def report_page():
    evidence = Evidence((("first",), (MARKUP,)), ("ok", "Sum: 5"), ("ok", "Sum: 6"), ("2",), True)
    check = Check("adds", "sum", "failed", "adds", f"Found `{MARKUP}`.", lost=5, evidence=evidence)
    remarks = (Remark("A long main.", "a.py", 2),)
    program = ProgramResult("p", ("a.py",), 95, 100, "p", "python", (check,), remarks, counts=True)
    report = Report(assignment="sum", title="Sum", score=95, max_score=100, programs=(program,))
    files = {"a.py": f"# {MARKUP}\r\nmain()\r\n".encode("utf-16")}
    feedback = Feedback(MARKUP, 93, Marks(style=-2, comment=MARKUP))
    return to_html(report, files, lambda *_: "grader replay a.py adds", feedback)


def test_a_game_is_stepped_through_by_keyboard(show, browser):
    find = show(report_page())
    expected, actual = find("figure")
    assert expected.rect["y"] == actual.rect["y"]
    assert texts(find("mark")) == ["5", "6"]
    webdriver.ActionChains(browser).send_keys(Keys.TAB, Keys.TAB, Keys.ENTER).perform()
    assert texts(find("figure pre")) == [MARKUP]
    browser.switch_to.active_element.send_keys(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    assert texts(find("figure pre, output")) == ["Screen 1 of 3", "first"]
    browser.switch_to.active_element.send_keys(Keys.END)
    assert len(find("figure")) == 2


def test_the_source_has_its_findings_and_text_stays_text(show):
    find = show(report_page())
    assert texts(find(".source .line, .flagged + .note")) == [
        f"# {MARKUP}",
        "main()",
        "A long main.",
    ]
    assert texts(find("h1, .comment, .check p:first-of-type code")) == [MARKUP] * 3
    assert texts(find(".sum .number")) == ["100", "−5", "−2", "93"]


def test_print_has_every_screen_and_no_controls(show, browser):
    find = show(report_page())
    assert base64.b64decode(browser.print_page()).startswith(b"%PDF")
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        assert (len(find("figure")), find("button")) == (4, [])
    finally:
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})


def test_the_class_table_sorts_and_filters(show):
    def outcome(name, score, **more):
        status = "missing" if score is None else "graded"
        return Outcome(key="k", student=name, name="", id="", status=status, score=score, **more)

    slip = (Mistake("dealer", "stands on 17"),)
    outcomes = [
        outcome("Ann", 100),
        outcome(MARKUP, None, questions=("Nothing was handed in.",)),
        outcome("Bo", 9, mistakes=(Mistake("crash", "does not crash"), *slip)),
        outcome("Zoë", 87.5, mistakes=slip),
    ]
    find = show(overview(Results("Sum", 100, "", "", outcomes, [Stray(MARKUP)], [], [], [])))
    names = "#students tbody th"
    find("#students button")[1].send_keys(Keys.ENTER)
    assert texts(find(names)) == ["Bo", "Zoë", "Ann", MARKUP]
    find("#students button")[1].send_keys(Keys.SPACE)
    assert texts(find(names)) == ["Ann", "Zoë", "Bo", MARKUP]
    find("input")[0].send_keys("dealer zoe")
    assert texts(find(names)) == ["Zoë"]
    assert texts(find("#queue li a, #queue li > code")) == [MARKUP, MARKUP]
    assert texts(find(".mistake strong")) == ["2", "1"]


def test_the_histogram_counts_edges_and_extra_credit():
    bins = histogram([0, 0.29, 0.3, 2.1, 2.99, 3, 3.3], 3)
    assert [each.students for each in bins] == [2, 1, 0, 0, 0, 0, 0, 1, 0, 1, 2]

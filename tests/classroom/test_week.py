"""An instructor's week in a real browser: from Moodle's download to its two uploads."""

import re
import subprocess
import sys
from contextlib import contextmanager

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

MARKUP = '"><img src=x></script><b>&amp;'
NUMBERS = range(1, 21)
HEADER = (
    "Identifier,Full name,Status,Grade,Maximum Grade,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)


@contextmanager
def marking(results, *options):
    """The real command. It is killed at the end, with no chance to tidy up."""
    command = [sys.executable, "-m", "grader", "mark", str(results), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.strip() for line in server.stdout if "http://" in line)
        finally:
            server.kill()


class Page:
    def __init__(self, browser):
        self.browser = browser

    def text(self, css):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)"
        return " | ".join(self.browser.execute_script(script, css))

    def sees(self, css, words):
        ready = "return document.readyState == 'complete'"
        WebDriverWait(self.browser, 120, 0.02).until(
            lambda _: words in self.text(css) and self.browser.execute_script(ready),
            f"{css} never said {words!r}",
        )

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def start(self, address, student):
        self.browser.get(address)
        self.press("u")
        self.sees("h1", student)

    def mark(self, keys, then):
        self.press(*keys, "d")
        self.sees("h1", then)


def test_a_class_of_twenty(browser, batch, rubric, programs, make_zip, run_grader, tmp_path):
    def download(**changed):
        texts = {n: programs.unsigned if n in (3, 4) else programs.right for n in NUMBERS}
        files = {
            f"S{n:02}_{100 + n}_assignsubmission_file/sum.py": f"# {MARKUP}\n"
            + changed.get(f"s{n}", text)
            for n, text in texts.items()
        }
        return make_zip("moodle.zip", files)

    rows = (f"Participant {100 + n},S{n:02},Submitted for grading,,100.00,-,-,\n" for n in NUMBERS)
    (tmp_path / "sheet.csv").write_text(HEADER + "".join(rows))
    run = batch(download(), "--roster", tmp_path / "sheet.csv")
    assert "Before you upload: upload.csv has 20 students unmarked" in run.said
    copies, page = [tmp_path / "priya", tmp_path / "sam"], Page(browser)
    for share, copy in zip(("1/2", "2/2"), copies, strict=True):
        assert run_grader("mark", run.out, "--share", share, "--copy", copy).returncode == 0

    with marking(copies[0], "--as", "Priya") as address:
        page.start(address, "S01")
        assert MARKUP in page.text("#code")
        page.press("1jc", f"Name it {MARKUP}", Keys.ENTER)
        page.sees("#code .written", MARKUP)
        assert not browser.find_elements(By.CSS_SELECTOR, "img, b")
        page.mark("", then="S03")
        assert "proposed" in page.text("#item-layout")
        page.press("w", "The handout allows it.", Keys.ENTER)
        page.sees("#score", "100")
        page.mark(["2c", "name", Keys.ARROW_DOWN, Keys.ENTER], then="S05")  # the same comment again
        page.mark("121", then="S07")
        page.mark("", then="S09")
        page.press("1")
        page.sees("#score", "98")
    assert browser.get_log("browser") == []
    page.press("2")
    page.sees("#trouble", "Not saved")

    with marking(copies[0], "--as", "Priya") as address:
        page.start(address, "S09")
        assert (page.text("#count"), page.text("#score")) == ("4 of 10 marked", "98")
        for n in range(11, 21, 2):
            page.mark("", then=f"S{n}")
        page.mark("", then="Marking")
        page.sees("#students h2", "Everything is marked")

    with marking(copies[1], "--as", "Sam") as address:
        page.start(address, "S02")
        page.mark(["g", "Well done.", Keys.ENTER], then="S04")
        for n in range(6, 21, 2):
            page.mark("1", then=f"S{n:02}")
        page.mark("12", then="Marking")

    with marking(run.out, "--as", "Prof") as address:
        browser.get(f"{address}student/S20_120")
        page.press("1")
        page.sees("#score", "98")
        merged = run_grader("mark", run.out, "--merge", copies[0], "--merge", copies[1])
        assert "Markers disagree: S20" in merged.stdout
        page.start(address, "S20")
        sides = browser.find_elements(By.CSS_SELECTOR, ".conflict button")
        next(side for side in sides if "Sam" in side.text).click()
        page.sees("#score", "93")

        # The regrade: S04 has mended the program, and an item is made cheaper.
        download(s4=programs.right)
        rubric.write_text(rubric.read_text().replace("points: -2", "points: -1"))
        browser.get(address)
        browser.find_element(By.ID, "update").click()
        page.sees(".said", "1 run now, 19 unchanged")
        page.start(address, "S04")
        assert "Resubmitted" in page.text("#questions")
        page.mark("", then="Marking")

    run = batch()
    assert not re.search("unmarked|Not marked|Needs a person", run.said)
    expected = dict.fromkeys(NUMBERS, 100) | dict.fromkeys((1, 9, *range(4, 20, 2)), 99)
    expected |= {3: 95, 5: 95, 20: 94}
    assert [int(row["Grade"]) for row in run.upload()] == list(expected.values())
    assert run.upload()[1]["Feedback comments"] == "<p>Well done.</p>"
    markers = ["Priya", "Sam", "Priya", "Prof", *["Priya", "Sam"] * 8]
    assert list(run.column("marked_by").values()) == markers
    feedback = run.feedback()
    pages = {
        n: feedback.pop(f"S{n:02}_{100 + n}_assignsubmission_file/feedback.html") for n in NUMBERS
    }
    assert feedback == {}
    assert all(f"<strong>{expected[n]}</strong>" in pages[n] for n in NUMBERS)
    assert [n for n in NUMBERS if "Name it &#34;&gt;&lt;img" in pages[n]] == [1, 3]
    assert "The handout allows it." in pages[3]

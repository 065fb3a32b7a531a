import csv
import json
import os
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from grader.cli.batch import command

ASSIGNMENT = {
    "assignment.yaml": """\
        name: sum
        title: Running sum
        languages: [python]
        late: {base: 3}
        limits: {cpu_seconds: 0.2, submission_mb: 1}
        parts:
          - {id: sum, title: the sum, cap: 100, transcripts: [sum.yaml]}
        """,
    "sum.yaml": """\
        transcripts:
          - name: adds two numbers
            points: 60
            transcript: |
              Number? «2»
              Number? «3»
              Sum: 5
          - name: secret negatives
            hidden: true
            points: 40
            transcript: |
              Number? «-777»
              Number? «3»
              Sum: -774
        """,
}
RUBRIC = """\
rubric:
  items:
    names: {title: Names say little, points: -2, hint: Say what it holds.}
    layout: {title: Cramped layout, points: -5, proposed_by: [secret-negatives]}
"""


class Programs:
    right = 'print("Sum:", int(input("Number? ")) + int(input("Number? ")))\n'  # 100
    unsigned = right.replace('int(input("Number? ")) +', 'abs(int(input("Number? "))) +')  # 60
    runaway = "while True: pass\n"  # 0


@pytest.fixture
def programs():
    return Programs


@pytest.fixture
def assignment(write):
    return write("sum", ASSIGNMENT)


@pytest.fixture
def rubric(assignment):
    """Gives the assignment one."""
    with (assignment / "assignment.yaml").open("a") as file:
        file.write(RUBRIC)
    return assignment / "assignment.yaml"


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    if not (driver := shutil.which("chromedriver")):
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    quiet = ("disable-background-networking", "disable-component-update", "disable-sync")
    flags = ("headless=new", "window-size=1366,768", *quiet, *["no-sandbox"] * (os.geteuid() == 0))
    for flag in flags:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def make_zip(tmp_path):
    def make(name, files):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for file, content in files.items():
                archive.writestr(file, content)
        return tmp_path / name

    return make


class Run:
    def __init__(self, out, said, status):
        self.out, self.said, self.status = out, said, status
        with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
            self.rows = {row["student"]: row for row in csv.DictReader(file)}

    def column(self, name):
        return {student: row[name] for student, row in self.rows.items()}

    def page(self, student):
        return (self.out / self.rows[student]["report"]).read_text("utf-8")

    def upload(self):
        with (self.out / "upload.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def feedback(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def similar(self):
        with (self.out / "similar.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def json(self, student):
        path = (self.out / self.rows[student]["report"]).with_suffix(".json")
        return json.loads(path.read_bytes())


@pytest.fixture
def batch(assignment, tmp_path):
    """`grader batch` in this process, which spares each test the imports."""

    def run(download=None, *options, out=tmp_path / "out"):
        given = (download, "-a", assignment) if download else ()  # or else both are remembered
        arguments = map(str, (*given, "--out", out, *options))
        result = CliRunner().invoke(
            command, list(arguments), standalone_mode=False, catch_exceptions=False
        )
        return Run(out, result.output, result.return_value)

    return run

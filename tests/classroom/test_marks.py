"""Marks: their files, their merging, and the server that writes them."""

import html
import json
import re
import shutil

import pytest
from click.testing import CliRunner

from grader.classroom.mark_files import MarkFiles
from grader.classroom.marks import Items
from grader.cli.mark import command
from grader.errors import UsageError
from grader.marking.folder import Folder
from grader.marking.server import listen, make_app


class Marker:
    """The page's requests, without a browser."""

    def __init__(self, results, name="Priya"):
        self.client = make_app(Folder(results), name, "token").test_client()

    def page(self, key):
        return self.client.get(f"/token/student/{key}").text

    def post(self, key, do, **more):
        work = re.search(r'data-work="(\w*)"', self.page(key))[1]
        return self.client.post(f"/token/student/{key}", json={"do": do, "work": work, **more})

    def do(self, key, do, **more):
        """Returns the score that the page then shows."""
        response = self.post(key, do, **more)
        assert response.status_code == 200, response.text
        return re.search(r'id="score">(.*?)<', response.text)[1]


def mark(*arguments):
    arguments = list(map(str, arguments))
    return (
        CliRunner().invoke(command, arguments, standalone_mode=False, catch_exceptions=False).output
    )


@pytest.fixture
def folder(write, programs, rubric):
    return write(
        "class", {"ann/sum.py": f"# mine\n{programs.unsigned}", "bo/sum.py": programs.right}
    )


def test_findings_propose_and_only_a_marker_applies(batch, folder, rubric):
    run = batch(folder)
    priya = Marker(run.out)
    assert ("proposed" in priya.page("ann"), "proposed" in priya.page("bo")) == (True, False)
    assert run.column("score") == {"ann": "60", "bo": "100"}
    assert "Not marked yet: 2" in run.said
    assert [priya.do(key, "toggle", item="layout") for key in ("ann", "bo")] == ["55", "95"]
    priya.do("ann", "finish")
    assert "1 of 2 submissions marked.\nUnmarked: bo\nThe gradebook is behind" in mark(
        run.out, "--status"
    )

    priya.client.post("/token/points", json={"item": "layout", "points": -1})
    run = batch()
    assert run.column("score") == {"ann": "59", "bo": "99"}
    assert run.column("marked_by") == {"ann": "Priya", "bo": ""}
    assert "behind" not in mark(run.out, "--status")
    rubric.write_text(rubric.read_text().replace("points: -5", "points: -7"))
    assert 'id="score">93<' in priya.page("bo")
    run = batch()
    assert "bo: 99 → 93 (the rubric’s points changed)" in run.said
    assert "0 run now" in run.said


def test_a_rubric_that_awards_points_holds_back_the_unmarked(batch, folder, rubric):
    rubric.write_text(rubric.read_text().replace("points: -", "points: ") + "  out_of: 6\n")
    run = batch(folder)
    priya = Marker(run.out)
    assert [priya.do("bo", "toggle", item=item) for item in ("layout", "names")] == ["105", "106"]
    priya.do("bo", "finish")
    run = batch()
    assert run.column("status") == {"ann": "review", "bo": "graded"}
    assert run.json("bo")["max_score"] == 106


def test_a_hidden_check_is_waived_without_being_named(batch, folder):
    priya = Marker(batch(folder).out)
    about = {"part": "sum", "check": "secret-negatives"}
    assert "Give a reason" in priya.post("ann", "reprice", **about, lost=0).text
    assert priya.do("ann", "reprice", **about, lost=10, reason="A fair reading.") == "90"
    run = batch()
    assert "ann: 60 → 90 (a check was waived or repriced)" in run.said
    assert "A fair reading." in run.page("ann")
    assert "secret" not in run.page("ann") + json.dumps(run.json("ann"))
    assert priya.do("ann", "reprice", **about, lost=None) == "60"


DOUBTFUL = """\
from grader.api import passed, review

def judge(program, part):
    game = program.play(program.world("one"), ["2", "3"])
    yield passed("adds-two-numbers")
    yield review("secret-negatives", "The sum was not understood.", game)
"""


def test_a_review_is_settled_without_a_score(batch, folder, assignment):
    (assignment / "referee.py").write_text(DOUBTFUL)
    run = batch(folder)
    assert run.column("status") == {"ann": "review", "bo": "review"}
    assert "could not tell: “hidden check 1”" in run.page("ann")
    assert "not understood" not in run.page("ann") + json.dumps(run.json("ann"))
    priya = Marker(run.out)
    assert (priya.do("ann", "settle", works=False), priya.do("bo", "settle", works=True)) == (
        "60",
        "100",
    )
    run = batch()
    assert run.column("status") == {"ann": "graded", "bo": "graded"}
    assert run.column("score") == {"ann": "60", "bo": "100"}
    assert not re.search("Provisional|could not tell", run.page("ann"))


def test_marks_outlast_a_resubmission_and_are_flagged(batch, folder, programs):
    priya = Marker(batch(folder).out)
    old = re.search(r'data-work="(\w*)"', priya.page("ann"))[1]
    priya.do("ann", "toggle", item="names")
    priya.do("ann", "write", file="sum.py", line=1, text="Whose?")
    priya.do("ann", "write", file="sum.py", line=2, text="Why abs?")
    priya.do("ann", "finish")
    (folder / "ann/sum.py").write_text(f"\n\n  # mine\n{programs.right}".replace("  #", "#"))
    run = batch()
    assert (run.rows["ann"]["score"], run.rows["ann"]["status"]) == ("98", "review")
    assert "Resubmitted since it was marked" in run.said
    comments = [(each["text"], each["line"]) for each in run.json("ann")["instructor"]["lines"]]
    assert comments == [("Whose?", 3), ("Why abs?", None)]
    assert "resubmitted" in priya.post("ann", "finish", work=old).text
    priya.do("ann", "finish")
    assert batch().rows["ann"]["status"] == "graded"

    shutil.move(folder / "ann", folder.parent / "left")
    assert "marks/ keeps marks for ann" in batch().said
    shutil.move(folder.parent / "left", folder / "ann")
    assert batch().rows["ann"]["score"] == "98"


def test_overrides_work_beside_marks_and_a_score_there_wins(batch, folder):
    run = batch(folder)
    priya = Marker(run.out)
    priya.do("ann", "toggle", item="names")
    assert priya.do("bo", "set", score=50, reason="Late demo.") == "50"
    (run.out / "overrides.csv").write_text("student,score,style\nann,,-1\nbo,70,\n")
    assert batch().column("score") == {"ann": "57", "bo": "70"}


def test_copies_merge_in_any_order_and_a_conflict_waits(batch, folder, tmp_path):
    out = batch(folder).out
    Marker(out, "Prof").do("bo", "toggle", item="names")
    copies = [tmp_path / "priya", tmp_path / "sam"]
    for copy in copies:
        mark(out, "--copy", copy)
    priya, sam = (Marker(copy, copy.name) for copy in copies)
    priya.do("ann", "toggle", item="layout")
    sam.do("ann", "finish")  # with nothing to deduct
    sam.do("bo", "toggle", item="names")  # takes back what was there, which is no conflict
    priya.do("bo", "write", text="Neat.")
    zipped = shutil.make_archive(str(tmp_path / "sent"), "zip", copies[1])
    assert "Markers disagree: ann\n" in mark(out, "--merge", zipped, "--merge", copies[0] / "marks")
    assert "0 new changes" in mark(out, "--merge", copies[1])
    run = batch()
    assert run.column("status") == {"ann": "review", "bo": "graded"}
    assert (run.rows["bo"]["score"], run.rows["bo"]["comment"]) == ("100", "Neat.")

    prof = Marker(out, "Prof")
    assert "Choose between" in prof.post("ann", "toggle", item="names").text
    side = re.search(r"data-send='([^']*)'><small[^>]*>priya", prof.page("ann"))[1]
    assert prof.do("ann", **json.loads(html.unescape(side))) == "55"
    assert "disagree" not in mark(out, "--merge", copies[1]) + mark(copies[1], "--merge", out)
    assert batch().column("status") == {"ann": "graded", "bo": "graded"}


def test_shares_cover_the_class_once_and_a_latecomer_moves_nobody(batch, write, rubric, tmp_path):
    folder = write("class", {f"{name}.py": "print(1)" for name in "bcdef"})
    roster = write("in", {"r.csv": "student,section\na,1\nb,1\nc,1 and 2\nd,2\ne,2\nf,12\n"})
    out = batch(folder, "--roster", roster / "r.csv").out

    def unmarked(*options):
        return re.search("Unmarked: (.*)", mark(out, "--status", *options))[1]

    assert [unmarked("--share", f"{n}/2") for n in (1, 2)] == ["b; d; f", "c; e"]
    (folder / "a.py").write_text("print(1)")
    batch()
    assert [unmarked("--share", f"{n}/2") for n in (1, 2)] == ["b; d; f", "a; c; e"]
    assert unmarked("--section", "2") == "c; d; e"
    mark(out, "--section", "12", "--copy", tmp_path / "copy")
    files = {path.name for path in (tmp_path / "copy").rglob("*.*") if path.is_file()}
    assert files == {"f.json", "last-run.json"}
    with pytest.raises(UsageError, match="there are `1`"):
        unmarked("--section", "3")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text[:40], "no file of marks"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "in format 2"),
        (lambda text: text.replace('"items": [', '"itmes": ['), "unknown field `itmes`"),
    ],
)
def test_marks_that_cannot_be_read_stop_the_run(tmp_path, spoil, complaint):
    MarkFiles(tmp_path, "sum").record("ann", "../Pri ya", "", lambda _: [Items(("names",))])
    file = tmp_path / "marks/Pri_ya/ann.json"
    text = file.read_text()
    file.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert MarkFiles(tmp_path, "sum").markings()["ann"].items == ("names",)
    file.write_text(spoil(text))
    with pytest.raises(UsageError, match=rf"ann\.json .*{complaint}"):
        MarkFiles(tmp_path, "sum").markings()


def test_the_server_answers_only_its_own_page_on_loopback(batch, folder):
    out = batch(folder).out
    server, address = listen(Folder(out), "Priya", 0)
    with server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", address)
    client, action = Marker(out).client, {"item": "names", "points": -9}
    assert client.get("/token/").status_code == 200
    refused = [
        client.get("/"),
        client.get("/wrong/student/ann"),
        client.get("/tökén/mark.js"),
        client.get("/token/", headers={"Host": "example.test"}),
        client.get("/token/", headers={"Sec-Fetch-Site": "cross-site"}),
        client.post("/token/points", json=action, headers={"Origin": "http://example.test"}),
        client.post("/token/points", json=action, headers={"Origin": "http://localhost:1"}),
        client.post("/token/points", json=action, headers={"Origin": "null"}),
    ]
    assert [response.status_code for response in refused] == [403] * len(refused)
    assert client.post("/token/points", data=json.dumps(action)).status_code == 415
    assert client.post("/token/points", json={**action, "points": "many"}).status_code == 400
    assert not (out / "marks").exists()

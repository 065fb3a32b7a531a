import json
import shutil
import sys

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring.entries import with_entry
from grader.authoring.layout import lay_out
from grader.errors import SpecError
from grader.spec.assignment import load_assignment
from grader.spec.document import Document
from grader.spec.transcript_model import TranscriptFile

DICE = {
    "dice.c": """
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) {
            int n;
            srand(time(0));
            printf("Dice? ");
            scanf("%d", &n);
            while (n--) printf("%d\\n", rand() % 6 + 1);
        }""",
    "dice.cpp": """
        #include <iostream>
        #include <random>
        int main() {
            int n;
            std::mt19937 engine{std::random_device{}()};
            std::cout << "Dice? ";
            std::cin >> n;
            while (n--) std::cout << std::uniform_int_distribution<>(1, 6)(engine) << "\\n";
        }""",
    "Dice.java": """
        public class Dice {
            public static void main(String[] args) {
                System.out.print("Dice? ");
                for (int n = new java.util.Scanner(System.in).nextInt(); n > 0; n--)
                    System.out.println((int) (Math.random() * 6) + 1);
            }
        }""",
    "dice.py": """
        import random
        for _ in range(int(input("Dice? "))):
            print(random.randint(1, 6))
        """,
}
GREETER = 'while (name := input("Name? ")) != "end":\n    print("Hello,", name)\n'


@pytest.fixture
def new(run_grader, write, tmp_path):
    def new(source, file="solution.py", *options):
        solution = write("own", {file: source}) / file
        assert run_grader("new", tmp_path / "lab", solution, *options).returncode == 0
        return tmp_path / "lab"

    return new


def entries(folder):
    return Document.read(folder / "transcripts.yaml").convert(TranscriptFile).transcripts


@pytest.mark.parametrize("file", DICE)
def test_each_language_is_recorded_alike(new, run_grader, file):
    if file.endswith(".java") and not shutil.which("javac"):
        pytest.skip("javac is not installed")
    folder = new(DICE[file], file)
    done = run_grader("record", folder, "--draws", "5 of 6, 0 of 6, 2 of 6", input="2\n")
    assert (done.returncode, done.stdout) == (0, "Dice? 2\n6\n1\n"), done.stderr
    (entry,) = entries(folder)
    assert (entry.transcript, entry.draws) == ("Dice? «2»\n6\n1\n", ("5 of 6", "0 of 6"))


def test_luck_is_refused_until_it_is_written_down(new, run_grader):
    folder = new(DICE["dice.py"])
    done = run_grader("record", folder, input="5\n")
    assert (done.returncode, entries(folder)) == (2, ())
    assert "--outcomes" in done.stderr and "Dice? «5»" in done.stderr
    assert run_grader("record", folder, "--outcomes", 6, input="5\n").returncode == 0
    (entry,) = entries(folder)
    assert entry.transcript.split()[2:] == [str(int(draw[0]) + 1) for draw in entry.draws]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import time\nprint(time.time())", "wildcard"),
        ("print(1 / 0)", "ZeroDivisionError"),
        ("print(", "does not build"),
    ],
)
def test_a_run_that_cannot_serve_is_not_saved(new, run_grader, source, cause):
    folder = new(source)
    done = run_grader("record", folder, input="")
    assert (done.returncode, entries(folder)) == (2, ())
    assert cause in done.stderr


def test_arguments_files_status_and_points_are_kept(new, run_grader, write):
    source = "import sys\nprint(open(sys.argv[1]).read(), sys.argv[2])\nsys.exit(3)\n"
    folder = new(source, "solution.py", "--points", 10, "--braces")
    data = write("data", {"in.txt": b"\xef\xbb\xbf{{a}} \r\n\tb"}) / "in.txt"
    options = ["--args", "in.txt 'no: 010'", "--file", data, "--points", 4, "--hint", "Read it."]
    assert run_grader("record", folder, *options, "--hidden", input="").returncode == 0
    (run,) = load_assignment(folder).transcripts["main"]
    assert (run.args, run.exit) == (("in.txt", "no: 010"), 3)
    assert run.files == {"in.txt": "{{a}} \n\tb"}
    student = write("student", {"a.py": source.replace("3", "0")})
    report = json.loads(run_grader("grade", student, "-a", folder, "--json", "-").stdout)
    (check,) = [c for c in report["programs"][0]["checks"] if c["status"] == "failed"]
    assert (report["score"], check["hint"], check["hidden"]) == (6, "Read it.", True)


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--points=nan", "not a number"),
        ("--name=!", "needs a letter"),
        ("--hint=caf\udce9", "not UTF-8"),
        ("--draws=7", "reads like `41 of 100`"),
    ],
)
def test_a_bad_option_is_refused_before_the_program_runs(run_grader, tmp_path, option, cause):
    lay_out(tmp_path, [], 100, "guillemets")
    done = run_grader("record", tmp_path, option, input="")
    assert done.returncode == 2 and cause in done.stderr


def test_a_taken_name_is_refused_before_the_program_runs(new, run_grader):
    folder = new(GREETER)
    assert run_grader("record", folder, "-n", "One", input="\ufeffAl\r\nend\r\n").returncode == 0
    done = run_grader("record", folder, "-n", "one!", input="end\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert [e.transcript for e in entries(folder)] == ["Name? «Al»\nHello, Al\nName? «end»\n"]


@pytest.mark.parametrize(
    ("key", "status", "saved"),
    [("d", 0, [("greets", "Name? «Al»\nHello, Al\nName?\n«...»\n")]), ("c", 130, [])],
)
def test_on_a_terminal_ctrl_d_keeps_the_run_and_ctrl_c_drops_it(new, key, status, saved):
    folder = new(GREETER)
    grader = pexpect.spawn(sys.executable, ["-m", "grader", "record", str(folder)], timeout=120)
    for prompt, answer in (("[run 1]", "greets"), ("Name? ", "Al")):
        grader.expect_exact(prompt)
        grader.sendline(answer)
    grader.expect_exact("Name? ")
    grader.sendcontrol(key)
    grader.read()
    assert grader.wait() == status
    assert [(entry.name, entry.transcript) for entry in entries(folder)] == saved


OLD = "- name: old  # mine\n  transcript: |\n    a\n"


@pytest.mark.parametrize(
    "text",
    [
        "transcripts: []  # mine\n",
        "transcripts:  # mine",
        "transcripts:\n# mine\nformat: 1\n",
        f"transcripts:\n{OLD}",
        f"transcripts:\n{OLD}".rstrip(),
        f"transcripts:\n{OLD}\n# é\nformat: 1\n",
        f"transcripts:\n{OLD}...\n",
        f"transcripts:\n{OLD}".replace("\n", "\r\n    ").rstrip(),
    ],
)
def test_an_entry_joins_a_file_however_it_is_laid_out(write, text):
    path = write("lab", {"t.yaml": text.encode()}) / "t.yaml"
    data = with_entry(path, {"name": "new", "transcript": "  b\n\nc\n"})
    *before, added = Document.parse("t", data).convert(TranscriptFile).transcripts
    assert [entry.transcript for entry in before] == ["a\n"] * ("old" in text)
    assert added.transcript == "  b\n\nc\n"
    assert b"# mine" in data and (b"\r\n" in data) == ("\r" in text)


def test_a_list_in_brackets_is_not_recorded_into(write):
    path = write("lab", {"t.yaml": "transcripts: [{name: a, transcript: b}]"}) / "t.yaml"
    with pytest.raises(SpecError, match="on a line of its own"):
        with_entry(path, {"name": "new", "transcript": "c\n"})


@given(st.text(" \t\n#:-|'\"aé\x1b\x85\u2028", max_size=8))
def test_any_text_survives_saving_and_stripped_spaces(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text("transcripts:\n")
    for name in ("first", "second"):
        entry = {"name": name, "args": (text,), "files": {"f": text}, "transcript": text}
        path.write_bytes(b"\n".join(line.rstrip() for line in with_entry(path, entry).split(b"\n")))
    for entry in Document.read(path).convert(TranscriptFile).transcripts:
        assert (entry.args, entry.files, entry.transcript) == ((text,), {"f": text}, text)

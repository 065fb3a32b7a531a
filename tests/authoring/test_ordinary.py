"""`record` for assignments that are no dialogue, and `import`."""

import json

import pytest

from grader.authoring.layout import lay_out
from grader.spec.document import Document
from grader.spec.transcript_model import Kept, TranscriptFile

GROCERIES = 'import sys\nprint(len(sys.stdin.readlines()), "items")\n'


@pytest.fixture
def lab(tmp_path, write):
    def make(source, **beside):
        files = {"a.py": source} | {name.replace("_", "."): data for name, data in beside.items()}
        lay_out(tmp_path / "lab", [write("own", files)], 100, "guillemets")
        return tmp_path / "lab"

    return make


@pytest.fixture
def recorded(run_grader):
    """The last entry, once `verify` has accepted it."""

    def record(folder, *options, typed=""):
        done = run_grader("record", folder, *options, input=typed)
        assert done.returncode == 0, done.stderr
        done = run_grader("verify", folder, "--jobs", 1)
        assert done.returncode == 0, done.stdout + done.stderr
        return entries(folder)[-1]

    return record


def entries(folder):
    return Document.read(folder / "transcripts.yaml").convert(TranscriptFile).transcripts


def score(run_grader, student, folder):
    return json.loads(run_grader("grade", student, "-a", folder, "--json", "-").stdout)["score"]


def test_a_program_that_reads_to_the_end_gets_ctrl_d(lab, recorded, run_grader, write):
    folder = lab(GROCERIES)
    (folder / "transcripts.yaml").write_text("# mine\ntranscripts: []\n")
    assert recorded(folder, typed="tea\neof\n").transcript == "«tea»\n«type eof»\n«eof»\n2 items\n"
    assert (folder / "transcripts.yaml").read_text().startswith("# mine\nformat: 2\n")
    wrong = write("wrong", {"a.py": 'import sys\nsys.stdin.read()\nprint("wrong")'})
    assert score(run_grader, wrong, folder) == 0


def test_a_file_keeps_format_1_where_format_2_would_change_it(lab, run_grader):
    folder, old = lab(GROCERIES), "format: 1\ntranscripts:\n- name: old\n  transcript: Word «eof»\n"
    (folder / "transcripts.yaml").write_text(old)
    done = run_grader("record", folder, input="tea\n")
    assert done.returncode == 2 and "`old` would mean something else" in done.stderr
    assert (folder / "transcripts.yaml").read_text() == old


def test_a_run_that_expects_nothing_is_not_saved(lab, run_grader):
    folder = lab("while True: input()")
    done = run_grader("record", folder, input="a\n")
    assert (done.returncode, entries(folder)) == (2, ())
    assert "expects nothing" in done.stderr


def test_asking_again(lab, recorded):
    folder = lab('while int(input("Height: ")) < 1: pass')
    assert recorded(folder, "--waiting", typed="0\n").transcript == "Height: «0»\n«waiting»\n"


def test_files_streams_and_colours(lab, recorded, write):
    source = """
        import sys
        open("copy.bmp", "wb").write(open("in.bmp", "rb").read()[::-1])
        print(open("names.txt").read(), file=open(sys.argv[1], "w"))
        print("\\033[31m" + input() + "\\033[0m!")
        sys.exit("«Done»")
        """
    given = write("given", {"in.bmp": b"\0\r\n\xff", "1.in": "Hi\r\n"})
    options = ["--file", given / "in.bmp", "--stdin", given / "1.in", "--args", "out.txt"]
    folder = lab(source, names_txt="Al")
    entry = recorded(folder, *options, "--stderr", "--colours")
    assert entry.files == {name: Kept(file=f"data/{name}") for name in ("in.bmp", "names.txt")}
    assert entry.writes == {"copy.bmp": Kept(file="expected/copy.bmp"), "out.txt": "Al\n"}
    assert (entry.transcript, entry.stderr, entry.exit) == ("«red: Hi»!\n", "««Done»\n", 1)
    assert (folder / "expected" / "copy.bmp").read_bytes() == b"\xff\n\r\0"


def test_an_exception_is_recorded_only_on_request(lab, recorded, run_grader, write):
    folder, data = lab("int(input())"), write("given", {"1.in": "cat"}) / "1.in"
    done = run_grader("record", folder, "--stdin", data)
    assert done.returncode == 2 and "add --raises" in done.stderr
    assert not (folder / "data").exists()
    assert recorded(folder, "--raises", "--stdin", "-", typed="cat\n").raises == "ValueError"


def test_a_driver_and_memory(recorded, run_grader, write, tmp_path):
    code = "#include <stdlib.h>\nint *one(void) { int *p = malloc(sizeof *p); *p = 1; return p; }"
    main = '#include <stdio.h>\n#include <stdlib.h>\nint *one(void);\nint main(void) {{ int *p = one(); printf("%d\\n", *p); {} }}'  # noqa: E501
    given = write("given", {"frees.c": main.format("free(p);"), "leaks.c": main.format("p = 0;")})
    folder = tmp_path / "lab"
    lay_out(folder, [write("own", {"one.c": code})], 100, "guillemets")
    entry = recorded(folder, "--driver", given / "frees.c", "--memory")
    assert (entry.driver, entry.memory, entry.transcript) == ("frees.c", "checked", "1\n")
    done = run_grader("record", folder, "--driver", given / "leaks.c", "--memory", input="")
    assert done.returncode == 2 and "would fail this check" in done.stderr


def test_import(run_grader, write, tmp_path):
    files = {
        "10.in": b"b\r\n",
        "10.out": "«B»\r\n".encode("utf-16"),
        "2.IN": "a",
        "2.OUT": "«A»",
        "more/x y.in": "",
        "more/x y.ans": "«»",
        "a.out": b"\x7fELF\0",
        "._2.in": b"\0",
    }
    tests, folder = write("given", files), tmp_path / "lab"
    assert "Added 3 transcripts" in run_grader("import", tests, folder).stdout
    assert [entry.name for entry in entries(folder)] == ["test 2", "test 10", "more/x y"]
    assert "3 had been imported before" in run_grader("import", tests, folder).stdout
    source = """
        import sys
        print("debug", file=sys.stderr)
        print(f"«{sys.stdin.read().strip().upper()}»")
        """
    assert score(run_grader, write("right", {"a.py": source}), folder) == 100
    assert (
        score(run_grader, write("wrong", {"a.py": source.replace("upper", "lower")}), folder)
        == 33.33
    )


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"1.in": "a"}, "has no 1.out beside it"), ({"a.txt": ""}, "holds no tests")],
)
def test_a_folder_that_cannot_be_imported_leaves_nothing(run_grader, write, tmp_path, files, cause):
    done = run_grader("import", write("given", files), tmp_path / "lab")
    assert done.returncode == 2 and cause in done.stderr
    assert not (tmp_path / "lab").exists()

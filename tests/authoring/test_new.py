import json

import jsonschema
import pytest
import yaml

from grader.authoring.layout import lay_out
from grader.authoring.schema import schema_text
from grader.errors import UsageError
from grader.spec.assignment import load_assignment
from grader.spec.catalogue import bundled


def complaints(kind, text):
    validator = jsonschema.Draft202012Validator(json.loads(schema_text(kind)))
    validator.check_schema(validator.schema)
    return [error.message for error in validator.iter_errors(yaml.safe_load(text))]


@pytest.mark.parametrize("name", ["lab 1: «x» #2", "no", "{{010}}", "😀"])
def test_any_name_gives_a_sound_assignment(tmp_path, name):
    lay_out(tmp_path / name, [], 12.5, "braces")
    assignment = load_assignment(tmp_path / name)
    assert (assignment.name, assignment.max_score) == (name, 12.5)
    for kind in ("assignment", "transcripts"):
        text = (tmp_path / name / f"{kind}.yaml").read_text()
        assert (tmp_path / name / text.split("\n")[0].partition("=")[2]).is_file()
        assert complaints(kind, text) == []


def test_a_solution_comes_with_the_files_that_it_needs(tmp_path, write):
    own = write("own", {"main.py": "import util", "util.py": "x = 1", "diary.py": "y = 2"})
    lay_out(tmp_path / "lab", [own / "main.py"], 100, "guillemets")
    copied = {file.name for file in (tmp_path / "lab" / "reference").iterdir()}
    assert copied == {"main.py", "util.py"}


def test_nothing_is_overwritten(write):
    folder = write("lab", {"transcripts.yaml": "mine"})
    with pytest.raises(UsageError, match="exists already"):
        lay_out(folder, [], 100, "guillemets")
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


def test_an_assignment_with_no_check_gives_no_grade(run_grader, write, tmp_path):
    student = write("student", {"a.py": "print(1)"})
    lay_out(tmp_path / "lab", [student], 100, "guillemets")
    done = run_grader("grade", student, "-a", tmp_path / "lab")
    assert done.returncode == 2 and "`grader record` adds one" in done.stderr


@pytest.mark.parametrize("folder", bundled().values(), ids=bundled())
def test_the_schemas_accept_the_bundled_specs(folder):
    assert complaints("assignment", (folder / "assignment.yaml").read_text()) == []
    for name in {name for part in load_assignment(folder).spec.parts for name in part.transcripts}:
        assert complaints("transcripts", (folder / name).read_text()) == []


def test_the_schema_flags_what_the_grader_would_refuse():
    entry = "transcripts: [{{name: a, transcript: b, {}}}]".format
    assert complaints("transcripts", entry("args: [1, yes]")) == []
    assert "hnit" in complaints("transcripts", entry("hnit: c"))[0]
    assert complaints("transcripts", entry("case: upper"))


def test_the_command_prints_and_writes_the_schemas(run_grader, tmp_path):
    assert run_grader("schema", "--into", tmp_path).returncode == 0
    written = (tmp_path / ".schema" / "transcripts.json").read_text()
    assert run_grader("schema", "transcripts").stdout == written == schema_text("transcripts")

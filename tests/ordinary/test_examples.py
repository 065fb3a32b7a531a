"""Every example in the manual verifies, and what is sent to students or a platform is whole."""

import re
import zipfile
from pathlib import Path

import jsonschema
import pytest
import yaml

from grader.authoring.schema import schema_text
from grader.bundle import bundle
from grader.spec.assignment import load_assignment

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = sorted(file.parent for file in DOCS.glob("examples/*/assignment.yaml"))
each_example = pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)


@each_example
def test_it_verifies(run_grader, folder):
    done = run_grader("verify", folder, "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr


@each_example
def test_editors_accept_it(folder):
    listed = {name for part in load_assignment(folder).spec.parts for name in part.transcripts}
    for name in ("assignment.yaml", *listed):
        schema = yaml.safe_load(schema_text("transcripts" if name in listed else "assignment"))
        jsonschema.validate(yaml.safe_load((folder / name).read_text()), schema)


@each_example
def test_its_bundle_holds_the_same_checks(write, folder):
    original = load_assignment(folder)
    files = {n: d for n, d in bundle(original, hidden=True).items() if "/bundled/" in n}
    (spec,) = write("sent", files).glob("grader/bundled/specs/*/assignment.yaml")
    for part, sent in load_assignment(spec.parent).transcripts.items():
        unplaced = [
            [vars(t) | {"origin": ""} for t in each] for each in (sent, original.transcripts[part])
        ]
        assert unplaced[0] == unplaced[1]


@pytest.mark.parametrize(
    ("name", "given", "withheld"),
    [("pytest", "test_words.py", "test_more.py"), ("piped", "1.out", "2.out")],
)
def test_a_kit_has_the_files_of_open_checks_alone(run_grader, tmp_path, name, given, withheld):
    done = run_grader("kit", DOCS / "examples" / name, "--out", tmp_path / "kit.pyz")
    assert done.returncode == 0, done.stderr
    names = {Path(each).name for each in zipfile.ZipFile(tmp_path / "kit.pyz").namelist()}
    assert given in names and withheld not in names


def test_the_how_to_page_leads_to_examples_that_exist():
    linked = re.findall(r"\]\((examples/[\w-]+)\)", (DOCS / "ordinary.md").read_text())
    assert len(linked) > 8 and {DOCS / each for each in linked} <= set(EXAMPLES)

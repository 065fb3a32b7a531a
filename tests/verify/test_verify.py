"""`grader verify`, as an assignment's author runs it."""

import json

import pytest


@pytest.fixture
def verify(run_grader, dice):
    return lambda *arguments: run_grader("verify", dice, *arguments)


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_new_assignment_passes_and_is_told_what_it_lacks(run_grader, dice):
    done = run_grader("verify", cwd=dice)
    assert done.returncode == 0
    assert "✓ dice: 1 reference" in done.stdout
    assert "recordings: none yet" in done.stdout
    assert "fixtures: none yet" in done.stdout


def test_a_change_that_no_check_sees_fails_until_it_is_accepted(verify, dice):
    assert verify("--accept").returncode == 0
    recording = dice / "fixtures/recordings/main.yaml"
    first = recording.read_bytes()
    recording.write_bytes(b"\xef\xbb\xbf" + first.replace(b"\n", b"\r\n"))  # a Windows checkout
    assert verify("--seed", 5).returncode == 0

    edit(dice / "solution.py", "randint(1, 6)", "randint(11, 16)")
    changed = verify()
    assert changed.returncode == 1
    assert "recording main: the reference prints something else" in changed.stdout
    assert "+You roll 1" in changed.stdout

    assert verify("--accept").returncode == 0
    assert "You roll 1" in recording.read_text()
    assert verify().returncode == 0


def test_a_faulty_reference_fails_and_is_not_accepted(verify, dice):
    edit(dice / "solution.py", "Hello", "Howdy")
    done = verify("--accept")
    assert done.returncode == 1
    assert "reference main: it scores 7, not 10" in done.stdout
    assert "not accepted while the reference fails" in done.stdout
    assert not (dice / "fixtures").exists()


def test_each_fixture_is_held_to_its_folders_verdict(verify, write, solution):
    rude = solution.replace("Hello", "Howdy")
    right = {"correct": solution, "faulty": rude, "greeting": rude, "greets": rude, "7": rude}
    wrong = {"correct": rude, "faulty": solution, "roll": rude, "8": rude, "review": solution}
    write("dice/fixtures", {f"{verdict}/right.py": text for verdict, text in right.items()})
    write("dice/fixtures", {f"{verdict}/wrong.py": text for verdict, text in wrong.items()})
    done = verify("--only", "fixture", "--jobs", 2)
    assert done.returncode == 1
    assert [line for line in done.stdout.splitlines() if line.startswith("✗")] == [
        "✗ dice · fixture 8/wrong.py: it scores 7, not 8",
        "✗ dice · fixture correct/wrong.py: it scores 7, not 10",
        "✗ dice · fixture faulty/wrong.py: the fault costs nothing: it scores 10",
        "✗ dice · fixture review/wrong.py: it is not sent to review",
        "✗ dice · fixture roll/wrong.py: it is charged under greeting, not under roll",
        "✗ dice: 5 failed, of 10 fixtures",
    ]


def test_cases_are_edits_of_a_solution(verify, write, solution):
    def faulty(name, old, new):
        edits = [{"file": "main.py", "old": old, "new": new}]
        return {"name": name, "solution": "ann", "edits": edits, "topics": ["roll"], "why": "Why."}

    cases = [
        {"name": "ann", "solution": "ann", "score": 10},
        faulty("caught", "You roll", "You role"),
        faulty("missed", "(1, 6)", "(1, 7)"),
    ]
    listing = json.dumps({"format": 1, "cases": cases})
    folder = write("dice/fixtures", {"cases.json": listing, "solutions/ann/main.py": solution})
    done = verify("--only", "fixture")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "✗ dice · fixture missed: the fault costs nothing: it scores 10",
        "    The case: Why.",
        "✗ dice: 1 failed, of 3 fixtures",
    ]
    assert (folder / "solutions/ann/main.py").read_text() == solution


def test_mutation_tells_noticed_from_visible_from_invisible(verify):
    done = verify("--mutate")
    assert done.returncode == 0
    invisible, visible = done.stdout.split("although a user could see it")
    assert 'now  print("xelcome back.")' in invisible
    assert "randint(1, 7)" in visible
    assert "+You roll 7" in visible
    assert "xello" not in done.stdout
    assert visible.rstrip().endswith("4 visible but not noticed")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--only", "nosuch"], "nothing to verify has `nosuch`"),
        (["--accept", "--mutate"], "give one of them"),
    ],
)
def test_a_call_that_would_test_nothing_is_refused(verify, arguments, cause):
    done = verify(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_missing_reference_is_a_bad_spec(verify, dice):
    (dice / "solution.py").unlink()
    done = verify()
    assert done.returncode == 2
    assert "solution.py, does not exist" in done.stderr


def test_a_referee_that_breaks_is_the_graders_failure(verify, write, solution):
    referee = "def judge(program, part):\n    raise KeyError('lost')\n"
    write("dice", {"referee.py": referee, "fixtures/faulty/a.py": solution})
    done = verify("--jobs", 2)
    assert done.returncode == 3
    assert "KeyError" in done.stderr
    assert "✓" not in done.stdout

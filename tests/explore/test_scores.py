"""What is charged, what a student is told, and what a student may get hold of."""

import io
import zipfile

from grader.bundle import bundle
from grader.kit.making import make_kit
from grader.spec.assignment import load_assignment

FARE = """
    print("Ticket machine")
    while (age := int(input("Age? "))) != 0:
        if age < 0:
            print("That is no age.")
            continue
        zones = int(input("Zones? "))
        print("Fare:", zones * (2 if age < 16 else 5))  # the secret formula
        if zones == 9:
            print("Have a long trip!")
    print("Goodbye.")
"""
BLOCK = """
    explore:
      answers:
        Age: ["{-5..99}", "0"]
        Zones: ["{1..9}"]
"""
KNOWN = """\
      mistakes:
        - name: sixteen is a child
          hint: Look at the limit.
          price: 4
          edits: [{old: < 16, new: < 17}]
"""
CHILD, TRIP = ("< 16", "<= 16"), ("== 9", ">= 8")


def test_one_charge_for_each_mistake(exercise):
    fare = exercise(FARE, BLOCK)
    assert fare.losses() == {}
    assert fare.losses(*CHILD) == {"play": 15}
    assert fare.losses(*CHILD, *TRIP) == {"play": 15, "play-2": 15}
    reworded = ("Fare:", "The price is", "Age? ", "How old are you: ", "Zones? ", "How far: ")
    assert fare.losses(*reworded, 'print("Ticket machine")', "") == {"wording": 5}
    assert fare.losses(*reworded, *CHILD) == {"wording": 5, "play": 15}


def test_the_smallest_game_is_shown_and_is_the_same_for_all_who_fail_alike(exercise):
    fare = exercise(FARE, BLOCK)
    (check,) = fare.grade(*CHILD).having("failed")
    assert check.evidence.typed == ("16", "1")
    assert ("Fare: 5", "Fare: 2") in zip(
        check.evidence.expected, check.evidence.actual, strict=True
    )
    (other,) = fare.grade("2 if age < 16 else 5", "5 if age > 16 else 2", seed=4).having("failed")
    assert check.smallest_game == other.smallest_game == "typed `16` `1`: expected `Fare: 5`"


def test_what_is_never_seen_to_work_earns_nothing(exercise):
    fare = exercise(FARE, BLOCK)
    assert fare.grade("while (", "while False and (").score <= 25
    assert fare.grade("while (", "1 / 0\nwhile (").score == 0


def test_a_known_mistake_has_its_name_and_price(exercise):
    fare = exercise(FARE, BLOCK + KNOWN)
    (check,) = fare.grade(*CHILD).having("failed")
    assert (check.id, check.lost, check.hint) == (
        "mistake-sixteen-is-a-child",
        4,
        "Look at the limit.",
    )
    assert fare.losses("< 16", "< 18") == {"play": 15}


def test_free_lines_and_transcripts_beside_it(exercise):
    transcripts = """
        transcripts:
          - {name: at once, points: 20, transcript: "«...»\\nAge? «0»\\nGoodbye.\\n"}
    """
    files, part = {"t.yaml": transcripts}, ", transcripts: [t.yaml]"
    fare = exercise(FARE, BLOCK + "      free: [Ticket]\n", files=files, part=part)
    assert fare.losses("Ticket machine", "Hello!\\nBuy here.") == {}
    assert fare.losses(*CHILD) == {"play": 12}
    assert fare.losses("Goodbye.", "That is no age.") == {"play": 12, "at-once": 20}


def test_student_code_cannot_read_the_reference_or_the_games(exercise):
    from grader import cache

    fare = exercise(FARE, BLOCK)
    places = [str(fare.folder), str(cache.root() / "explored")]
    looks = f"import os\nassert not any(files for p in {places!r} for _, _, files in os.walk(p))\n"
    assert fare.losses('print("Ticket', f'{looks}print("Ticket') == {}


DIE = """
    import random

    for turn in range(3):
        input("Roll? ")
        face = random.randint(1, 6)  # the secret formula
        print("Rolled", face, "which is", "odd" if face % 2 else "even")
"""


def unpacked(files, write, name):
    specs = {n.split("/", 4)[4]: d for n, d in files.items() if n.startswith("grader/bundled/")}
    return specs, load_assignment(write(name, specs))


def test_a_kit_has_games_but_no_reference_and_does_not_guess(exercise, write):
    mistake = "{name: m, edits: [{old: 'face % 2', new: 'face % 3'}]}"
    die = exercise(DIE, f"explore: {{answers: {{Roll: [y]}}, mistakes: [{mistake}]}}")
    with zipfile.ZipFile(io.BytesIO(make_kit(die.assignment))) as archive:
        specs, kit = unpacked({n: archive.read(n) for n in archive.namelist()}, write, "kit")
    assert sorted(specs) == ["assignment.yaml", "explored/1.games"]
    assert b"face" not in specs["assignment.yaml"]
    assert die.grade(assignment=kit).score == 100
    otherwise = ("randint(1, 6)", "choice([random.randint(1, 6) for _ in range(5)])")
    result = die.grade(*otherwise, assignment=kit)
    assert not result.having("failed") and "could not tell" in result.having("review")[0].message
    assert die.grade("Roll? ", "Throw: ", assignment=kit).having("failed")[0].id == "wording"

    _, whole = unpacked(bundle(die.assignment, hidden=True), write, "gradescope")
    assert die.grade(*otherwise, assignment=whole).score == 100


def test_a_tolerance_covers_another_right_formula(exercise):
    source = "print(f\"{float(input('Price? ')) * 1.15:.2f}\")"
    block = "explore: {answers: {Price: ['{0.1..9.9}']}, tolerance: 0.01}"
    tax = exercise(source, block)
    assert tax.losses("1.15", "1.15 + 1e-9") == tax.losses("1.15", "1.15 - 1e-9") == {}
    assert tax.grade("1.15", "1.16").having("failed")[0].id == "play"

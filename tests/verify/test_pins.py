"""Pins: a change that leaves a fixture's verdict alone is still noticed."""

from grader.spec.assignment import load_assignment
from grader.verify.run import Request, verify

CASES = """\
format: 1
cases:
  - name: rude
    solution: ann
    rule: greets
    edits:
      - file: main.py
        old: |
          print(f"Hello, {name}.")
        new: |
          print(f"Go away, {name}.")
"""


def test_a_moved_score_fails_until_it_is_pinned_anew(dice, write, solution, capsys):
    def verified(**request):
        return verify([load_assignment(dice)], Request(only="rude", jobs=1, **request))

    write("dice/fixtures", {"cases.yaml": CASES, "solutions/ann/main.py": solution})
    assert verified(pin=True)
    assert "failed: greets" in (dice / "fixtures/pins.yaml").read_text()
    assert verified()

    spec = dice / "assignment.yaml"
    spec.write_text(spec.read_text().replace("price: 3", "price: 4"))
    assert not verified()
    assert "+score 6" in capsys.readouterr().out
    assert verified(pin=True)
    assert verified()

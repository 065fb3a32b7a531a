import pytest

SOLUTION = """\
name = input("Name? ")  # SECRET-solution
print("Hello, " + (name or "stranger") + ".")
"""
FILES = {
    "assignment.yaml": """\
        # SECRET-comment
        name: hello
        parts:
          - {id: main, cap: 10, transcripts: [games.yaml], reference: answer.py}
        """,
    "games.yaml": """\
        transcripts:
          - name: greets by name
            transcript: |
              Name? «010»
              Hello, 010.
          - name: SECRET-transcript
            hidden: yes
            transcript: |
              Name? «»
              Hello, stranger.
        """,
    "answer.py": SOLUTION,
    "notes.txt": "SECRET-notes",
    "fixtures/correct/a.py": "# SECRET-fixture",
}


@pytest.fixture
def hello(write):
    """An assignment in which all that students must not get says SECRET."""
    return write("hello", FILES)


@pytest.fixture
def student(write):
    """`good.py` fails only the hidden check."""
    good = 'print("Hello, " + input("Name? ") + ".")\n'
    return write("my work", {"good.py": good, "bad.py": good.replace("Hello", "Helo")})

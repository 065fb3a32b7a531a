"""Wording apart from substance, on real programs: a slip costs 5, and a bug costs its checks."""

import pytest

PRICED = "topics: {format: {price: 5}}"
MENU = """
- name: "{name}"
  transcript: |
    Number tools
    ------------
    1. Add two numbers
    2. Test a number
    Your name? «{who}»
    Hello, {who}
    Choice: «{choice}»
    Numbers: «{numbers}»
    {result}
    Goodbye
  table:
    - {name: add, who: Ada, choice: 1, numbers: 2 3, result: "Sum: 5"}
    - {name: add more, who: Bo, choice: 1, numbers: 20 -3, result: "Sum: 17"}
    - {name: prime, who: Cy, choice: 2, numbers: 7, result: 7 is prime}
    - {name: square, who: Di, choice: 2, numbers: 9, result: 9 is not prime}
"""
PROGRAM = """
print("Number tools")
print("-" * 12)
print("1. Add two numbers")
print("2. Test a number")
name = input("Your name? ")
print("Hello,", name)
choice = input("Choice: ")
numbers = [int(word) for word in input("Numbers: ").split()]
if choice == "1":
    print("Sum:", sum(numbers))
elif all(numbers[0] % d for d in range(2, numbers[0])):
    print(numbers[0], "is prime")
else:
    print(numbers[0], "is not prime")
print("Goodbye")
"""
EXTRA_WORD = ("Add two", "Add up two")


def edited(*edits):
    source = PROGRAM
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize(
    "edit",
    [
        EXTRA_WORD,
        ("Number tools", "Welcome to my calculator!"),
        ("* 12", "* 20"),
        ("1. Add", "1) add"),
        ("Your name? ", "Please tell me who you are (20 letters at most): "),
        ("Choice: ", "Choice:"),
        ("Choice: ", "\\nChoice:\\n"),
        ("Choice: ", ""),
        ("Hello,", "Hi"),
        ('"Sum:"', '"The total is"'),
        ("sum(numbers)", "float(sum(numbers))"),
        ('"is prime"', '"is a prime."'),
        ('"is not prime"', '"is NOT prime"'),
        ("Goodbye", "Godbye"),
        ('print("Goodbye")', ""),
        ('print("Goodbye")', 'print("Thanks for coming.\\n\\nGoodbye")'),
        ("if choice", 'print("debug: choice is", choice)\nif choice'),
    ],
)
def test_a_slip_is_charged_once(spec, graded, edit):
    result = graded(spec(MENU, PRICED), edited(edit))
    assert (result.score, list(result.failed)) == (95, ["shows-output"])


@pytest.mark.parametrize(
    ("edit", "broken"),
    [
        (("sum(numbers)", "sum(map(abs, numbers))"), ["add-more"]),
        (("sum(numbers)", '""'), ["add", "add-more"]),
        (("range(2, numbers[0])", "range(2, 3)"), ["square"]),
        (("elif all", "elif not all"), ["prime", "square"]),
        (('"is not prime"', '"is prime!"'), ["square"]),
        (('"is prime"', '"is really not prime"'), ["prime"]),
        (('print(numbers[0], "is prime")', "pass"), ["prime"]),
        (('"is prime")', '"is prime"); print(numbers[0], "is not prime")'), ["prime"]),
        ((',", name)', ',", name.upper())'), ["add", "add-more", "prime", "square"]),
    ],
)
@pytest.mark.parametrize("slips", [[], [EXTRA_WORD]])
def test_a_bug_fails_its_checks_with_or_without_a_slip(spec, graded, edit, broken, slips):
    result = graded(spec(MENU, PRICED), edited(edit, *slips))
    assert list(result.failed) == ["shows-output"] * len(slips) + broken
    assert result.score == max(0, 100 - 25 * len(broken) - 5 * len(slips))
    assert not any("Add up" in result.failed[name] for name in broken)


def test_the_report_shows_the_bug_as_it_was_printed(spec, graded):
    result = graded(spec(MENU, PRICED), edited(EXTRA_WORD, ("sum(numbers)", "0")))
    evidence = result.checks["add"].evidence
    assert evidence.expected[-3:] == ("Choice: 1", "Numbers: 2 3", "Sum: 5")
    assert evidence.actual[:-2] == evidence.expected[:-1] and "Sum: 0" in evidence.actual


def test_without_a_price_a_slip_fails_every_transcript(spec, graded):
    assert graded(spec(MENU), edited(EXTRA_WORD)).score == 0
    assert graded(spec(MENU, PRICED), PROGRAM).score == 100


@pytest.mark.parametrize(
    "source", ['print("hello")', 'for _ in range(3): input("hello")\nprint("hello")']
)
def test_hello_earns_nothing(spec, graded, source):
    assert graded(spec(MENU, PRICED), source).score == 0
    greeting = spec("- {name: greets, transcript: 'hello, world'}", PRICED)
    assert graded(greeting, source).score == 0


def piped(*rows):
    table = "".join(f'    - {{a: "{a}", b: "{b}"}}\n' for a, b in rows)
    return f'- name: run\n  stdin: "{{a}}"\n  transcript: "{{b}}"\n  table:\n{table}'


SHOUT = piped(("one", "ONE"), ("two words", "TWO WORDS"))
DOTS = piped(("a cat sat", "a...cat...sat"), ("my dog", "my...dog"))
CIPHER = piped(("barfoo", "secret: cbsgpp"), ("world", "secret: xpsme"))
PYRAMID = piped((2, " #\\n##"), (3, "  #\\n ##\\n###"))
GRADES = piped((95, "Grade: A"), (85, "Grade: B"))
YES_NO = piped((2, "yes"), (3, "no"))
SHIFTED = '"".join(chr(ord(c) + 1) for c in input())'


@pytest.mark.parametrize(
    ("runs", "source", "score"),
    [
        (SHOUT, "print(input())", 0),
        (SHOUT, 'print("Result:", input().upper())', 95),
        (DOTS, "print(input())", 0),
        (DOTS, 'print(input().replace(" ", ".."))', 0),
        (CIPHER, f'print("Secret is", {SHIFTED})', 95),
        (CIPHER, f'print("secret:", {SHIFTED}[:-1])', 0),
        (CIPHER, 'print("secret:")', 0),
        (PYRAMID, 'for i in range(int(input())): print("#" * (i + 1))', 0),
        (PYRAMID, 'n = int(input())\nfor i in range(n + 1): print(("#" * (i + 1)).rjust(n))', 0),
        (GRADES, 'print("Grade:", "A" if int(input()) > 90 else "C")', 50),
        (GRADES, 'print("Your grade:", "A" if int(input()) > 90 else "B")', 95),
        (YES_NO, 'print("No." if int(input()) % 2 else "Yes.")', 95),
        (YES_NO, 'print("Yes." if int(input()) % 2 else "No.")', 0),
        (YES_NO, 'print("no" if int(input("Enter 1 number: ")) % 2 else "yes")', 95),
        (SHOUT, "print(input().upper() + chr(0xFFFD))", 0),
        (piped(("  a", "a"), (" b c", "b c")), "print(input())", 0),
        (piped(("ab!", "Got AB!"), ("cd?", "Got CD?")), 'print("Got", input().upper()[:-1])', 0),
        (YES_NO, 'print("yes no")', 0),
        (YES_NO, 'print("yes\\nno")', 0),
        (YES_NO, 'print("hello")', 0),
        (piped((1, "0.33"), (2, "0.67")), "print(int(input()) / 3)", 95),
        (piped((1, "0.33"), (2, "0.67")), "print(round(int(input()) / 3, 1))", 0),
        (piped(("007", "7"), ("010", "10")), "print(input())", 0),
    ],
)
def test_what_a_program_works_out_is_never_wording(spec, graded, runs, source, score):
    assert graded(spec(runs, PRICED), source).score == score


def test_markers_still_hold_in_a_reworded_line(spec, graded):
    runs = piped((1, "The area is «3.14 ± 0.01» m"), (2, "The area is «12.57 ± 0.01» m"))
    source = 'print("Area:", {} * int(input()) ** 2, "m")'.format
    assert graded(spec(runs, PRICED), source(3.14159)).score == 95
    assert graded(spec(runs, PRICED), source(3)).score == 0


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "work.c",
            '#include <stdio.h>\n#define SAY "Your grade: %c\\n"\n'
            "int main(void) { int n; scanf(\"%d\", &n); printf(SAY, n > 90 ? 'A' : 'B'); }",
        ),
        (
            "Work.java",
            "public class Work { public static void main(String[] a) { System.out.println("
            '"Your grade: " + (new java.util.Scanner(System.in).nextInt() > 90 ? "A" : "B")); } }',
        ),
    ],
)
def test_each_language_has_its_own_text_read(spec, graded, name, source):
    assert graded(spec(GRADES, PRICED), source, name).score == 95


def test_what_may_be_wording_goes_to_a_person(spec, graded):
    result = graded(spec(MENU, PRICED), PROGRAM + 'input("Press Enter to exit")')
    assert not result.failed and result.checks["add"].status == "review"
    runs = piped((1, "It is too short"), (9, "It is fine"))
    source = 'print("It is not very short" if input() == "1" else "It is fine")'
    result = graded(spec(runs, PRICED), source)
    assert not result.failed and [c.status for c in result.checks.values()].count("review") == 1


def test_the_students_banner_is_not_shown_as_expected(spec, graded):
    result = graded(spec(MENU, PRICED), 'print("My sums")' + edited(("sum(numbers)", "0")))
    assert "My sums" not in result.checks["add"].evidence.expected


def test_under_a_driver_nothing_is_wording(spec, graded):
    runs = """
        - {name: a, driver: d.py, args: [hi], transcript: "It says HI!"}
        - {name: b, driver: d.py, args: [yo], transcript: "It says YO!"}
        """
    driver = {"d.py": b"import sys, work\nprint('It says', work.shout(sys.argv[1]))"}
    assert graded(spec(runs, PRICED, driver), "def shout(x): return x.upper()").score == 0


def test_a_slip_in_a_hidden_check_alone_stays_hidden(spec, graded):
    runs = """
        - {name: open, stdin: "2", transcript: it is even}
        - {name: secret, stdin: "3", transcript: it is odd, hidden: true}
        """
    result = graded(spec(runs, PRICED), 'print("it is", ["even", "odd!"][int(input()) % 2])')
    assert (result.score, result.checks["shows-output"].hidden) == (95, True)

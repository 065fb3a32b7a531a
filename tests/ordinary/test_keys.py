"""Each key of a transcript, on real programs."""

import re

import pytest

from grader.errors import SpecError
from grader.judge.transcript_checks import vacuous

COUNTERS = {
    "a.c": '#include <stdio.h>\nint main(void) { int n = 0, x; while (scanf("%d", &x) == 1) n++;'
    'FILE *f = fopen("n.txt", "w"); fprintf(f, "%d\\r\\n", n); fputs("done\\n", stderr);'
    'printf("%d numbers\\n", n); return n; }',
    "a.cpp": "#include <fstream>\n#include <iostream>\nint main() { int n = 0, x; while (std::cin"
    ' >> x) n++; std::ofstream("n.txt") << n; std::cerr << "done\\n"; std::cout << n << '
    '" numbers\\n"; return n; }',
    "A.java": "public class A { public static void main(String[] a) throws Exception { int n = 0;"
    "for (var in = new java.util.Scanner(System.in); in.hasNextInt(); in.nextInt()) n++;"
    'java.nio.file.Files.writeString(java.nio.file.Path.of("n.txt"), "" + n);'
    'System.err.println("done"); System.out.println(n + " numbers"); System.exit(n); } }',
    "a.py": 'import sys\nn = len(sys.stdin.read().split())\nprint(n, file=open("n.txt", "w"))\n'
    'print("done", file=sys.stderr)\nprint(n, "numbers")\nsys.exit(n)',
}
COUNTING = """
- name: typed
  exit: nonzero
  stderr: done
  writes: {n.txt: "2"}
  transcript: |
    «4»
    «5»
    «eof»
    2 numbers
- name: piped
  exit: 3
  stdin: {file: 1.in}
  stderr: «...»
  transcript: {file: 1.out}
- name: waits
  transcript: |
    «4»
    «waiting»
"""


@pytest.mark.parametrize("name", COUNTERS)
def test_each_language_meets_the_same_keys(spec, graded, name):
    files = {"1.in": "1 2\r\n3".encode("utf-16"), "1.out": b"\xef\xbb\xbf3 numbers \r\n"}
    result = graded(spec(COUNTING, files=files), COUNTERS[name], name)
    assert (result.score, result.failed) == (100, {})
    assert not any("exit status" in each.message for each in result.report.programs[0].remarks)


@pytest.mark.parametrize(
    ("name", "source", "exception"),
    [
        ("a.py", 'int("x")', "ValueError"),
        ("a.cpp", '#include <string>\nint main() { std::stoi("x"); }', "std::invalid_argument"),
        (
            "A.java",
            'public class A { public static void main(String[] a) { Integer.parseInt("x"); } }',
            "NumberFormatException",
        ),
    ],
)
def test_a_required_exception_is_no_crash(spec, graded, name, source, exception):
    entry = "- {{name: a, raises: {}, transcript: ''}}".format
    priced = "topics: {crash: {price: 10}}"
    assert graded(spec(entry(exception), priced), source, name).score == 100
    other = graded(spec(entry("KeyError")), source, name)
    assert re.search(f"exception KeyError, but it raised .*{exception}", other.failed["a"])


PICTURE = bytes(range(256)) + b"\r\n"
COPY = "- {name: a, files: [art/in.bmp], writes: {out.bmp: {file: art/in.bmp}}, transcript: ''}"
WRITE = 'data = open("art/in.bmp", "rb").read()\nopen("out.bmp", "wb").write({})'.format


@pytest.mark.parametrize(
    ("entry", "source", "message"),
    [
        (COPY, WRITE("data"), None),
        (COPY, WRITE("data[:-1]"), "The file `out.bmp` has 257 bytes where it should have 258."),
        (COPY, WRITE("data[::-1]"), "first differs at offset 0: expected the bytes 00 01"),
        (COPY, "", "should write `out.bmp`, but did not."),
        (
            "- {name: a, writes: {f: 'x«*»'}, transcript: ''}",
            'print("y", file=open("f", "w"))',
            "In the file `f`: expected `x«*»`, but found `y`.",
        ),
        ("- {name: a, stderr: Oops, transcript: hi}", 'print("hi")', "but it is empty"),
        ("- {name: a, stderr: '', transcript: hi}", 'exit("hi")', "belongs on standard output"),
        ("- {name: a, exit: nonzero, transcript: hi}", 'print("hi")', "other than 0"),
        ("- {name: a, exit: nonzero, transcript: hi}", 'print("hi"); 1 / 0', "crashed"),
        ("- {name: a, transcript: '«red: No» way'}", r'print("\033[91mNo\033[0m way")', None),
        (
            "- {name: a, transcript: '字«bold on green: a»«plain: a»'}",
            r'print("字\033[1;42ma\033[ma")',
            None,
        ),
        (
            "- {name: a, transcript: 'Oh «red: No»'}",
            r'print("\033[31mOh \033[32mNo")',
            "`No` should be red, but it is green.",
        ),
    ],
)
def test_results(spec, graded, entry, source, message):
    failed = graded(spec(entry, files={"art/in.bmp": PICTURE}), source).failed
    assert message in failed["a"] if message else not failed


def test_a_program_that_reads_past_ctrl_d_gets_it_again(spec, graded):
    source = "import sys\nlines = sys.stdin.readlines()\nprint(len(lines + sys.stdin.readlines()))"
    assert graded(spec('- {name: a, transcript: "«x»\\n«eof»\\n1"}'), source).score == 100
    stubborn = "while True:\n    try: input('? ')\n    except EOFError: pass"
    assert graded(spec('- {name: a, transcript: "? «eof»"}'), stubborn).score == 0


def test_a_file_that_was_handed_in_was_not_written(spec, graded):
    assignment = spec("- {name: a, writes: {out.txt: x}, transcript: ''}")
    assert graded(assignment, {"a.py": "name = 'out.txt'", "out.txt": "x"}).score == 0


def test_format_1_types_the_new_markers(spec, graded):
    entry = '- {name: a, transcript: "«eof»\\n«waiting»\\n«red: x»\\n«1,000 ± 0»\\n27"}'
    source = "print(sum(len(input()) for _ in range(4)) + 2)"
    assert [graded(spec(entry, head=head), source).score for head in ("", "format: 1")] == [
        100,
        100,
    ]


def test_extra_lines_do_not_let_a_program_give_every_answer(spec, graded):
    runs = (
        "- {name: even, stdin: '2', transcript: 'yes'}\n- {name: odd, stdin: '3', transcript: 'no'}"
    )
    assignment = spec(runs, "extra_lines: allow")
    assert (
        graded(assignment, 'print("Hi", ["yes", "no"][int(input()) % 2], sep="\\n")').score == 100
    )
    assert graded(assignment, 'print("yes\\nno")').score == 0
    one_input = spec(runs.replace("'3'", "'2'"), "extra_lines: allow")
    assert graded(one_input, 'print("yes\\nno")').score == 100


@pytest.mark.parametrize(
    ("roll", "score"),
    [
        ("randint(1, 6)", 100),
        ("randrange(12) % 6 + 1", 100),
        ("randrange(1000) % 6 + 1", 100),
        ("next(n + 1 for n in iter(lambda: randrange(8), None) if n < 6)", 100),
        ("randint(1, 12)", 50),
        ("randint(1, 5)", 50),
    ],
)
def test_draws_know_their_range(spec, graded, roll, score):
    runs = (
        "- {name: a, draws: ['{k} of 6'], transcript: '{n}', table: [{k: 0, n: 1}, {k: 3, n: 4}]}"
    )
    assert graded(spec(runs), f"from random import *\nprint({roll})").score == score


@pytest.mark.parametrize(
    ("head", "typed"), [("format: 2", "«{word}»"), ("markers: braces", "{{{word}}}")]
)
def test_a_table_gives_a_check_for_each_row(spec, graded, head, typed):
    runs = f"""
        - name: "echoes {{word}}"
          points: 30
          transcript: |
            {{Word}}? {typed}
            {{echo}}
          table:
            - {{word: clear, echo: "clear\\nclear"}}
            - {{word: "*", echo: "*\\n*"}}
            - word: -clear
              echo: |
                -clear
                wrong
        """
    result = graded(spec(runs, head=head), 'word = input("{Word}? ")\nprint(word, word, sep="\\n")')
    assert (result.score, list(result.failed)) == (90, ["echoes-clear-2"])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("stdin: a, transcript: «a»", "with `stdin` nothing is typed"),
        ('transcript: "«waiting»\\nmore"', "must be the last line"),
        ("transcript: Again? «waiting»", "stands alone on the last line"),
        ("transcript: «waiting», exit: 0", "cannot both wait"),
        ("transcript: a, exit: failure", "`exit`"),
        ("transcript: a, stderr: «a»", "only wildcards"),
        ("transcript: a, writes: {../a: b}", "not a file inside"),
        ("transcript: {file: run.yaml}", "did you mean `runs.yaml`?"),
        ("transcript: {fiel: a}", "fiel"),
        ("transcript: a, files: [absent.txt]", "there is no file"),
        ("transcript: a, driver: main.c", "there is no file"),
        ("transcript: a, memory: yes", "use one of: checked"),
        ("transcript: '{a}', table: [{a: 1, b: 2}]", "nothing uses the column `b`"),
        ("transcript: '{a}', table: [{a: 1}, {a: 1, 2}]", "put quotes round"),
        ("transcript: a, calls: f() -> 1", "`calls` does not go with `transcript`"),
        ("pytest: runs.yaml", "is not Python"),
    ],
)
def test_a_bad_entry_is_refused_with_its_line_and_cause(spec, keys, cause):
    with pytest.raises(SpecError, match=rf"runs\.yaml:3: .*{re.escape(cause)}"):
        spec(f"- {{name: a, {keys}}}".replace("Again?", "Again"))


@pytest.mark.parametrize(
    ("keys", "refused"),
    [
        ("transcript: ''", True),
        ("transcript: «...»", True),
        ("transcript: «*»", True),
        ("transcript: «/.*/»", True),
        ('transcript: "«tea»\\n«rice»\\n«...»"', True),
        ('transcript: "Name: «Al»\\n«...»", prompts: any', True),
        ("transcript: «tomato», extra_lines: allow", True),
        ("transcript: «tomato»", False),
        ('transcript: "«0»\\n«waiting»"', False),
        ("transcript: «...», exit: 1", False),
        ("transcript: «*», memory: checked", False),
        ("transcript: «/\\d+/»", False),
    ],
)
def test_a_transcript_that_expects_nothing_opens_but_is_found(spec, keys, refused):
    assert bool(vacuous(spec(f"- {{name: a, {keys}}}"))) == refused


def test_verify_refuses_it(spec, run_grader):
    done = run_grader("verify", spec("- {name: a, transcript: «...»}", head="").folder)
    assert done.returncode == 2 and "runs.yaml:3: `a` expects nothing" in done.stderr

"""An instructor's `main` against the student's functions, in each language."""

import pytest

from grader.bundle import bundle
from grader.spec.assignment import load_assignment

SECRET = "the driver's own words"
DRIVERS = {
    "driver.c": f"""
        /* {SECRET} */
        #include <stdio.h>
        #include <stdlib.h>
        int add(int, int);
        int sub(int, int);
        int main(int count, char **words) {{
            if (words[1][0] == 'a') printf("%s\\n", add(2, 3) == 5 ? "PASS" : "FAIL");
            else printf("%s\\n", sub(5, 3) == 2 ? "PASS" : "FAIL");
            exit(0);
        }}
    """,
    "driver.cpp": f"""
        // {SECRET}
        #include <iostream>
        #include "sums.h"
        int main(int count, char **words) {{
            Sums sums;
            if (words[1][0] == 'a') {{
                std::cout << (sums.add(2, 3) == 5 ? "PASS" : "FAIL") << "\\n";
            }} else {{
                int result = sums.sub(5, 3);
                std::cout << (result == 2 ? "PASS" : "FAIL") << "\\n";
            }}
        }}
    """,
    "driver.py": f"""
        # {SECRET}
        import sys
        from sums import add, sub
        print("PASS" if (add(2, 3) == 5 if sys.argv[1] == "a" else sub(5, 3) == 2) else "FAIL")
    """,
    "Main.java": f"""
        // {SECRET}
        public class Main {{
            public static void main(String[] words) {{
                switch (words[0]) {{
                    case "a":
                        System.out.println(Sums.add(2, 3) == 5 ? "PASS" : "FAIL");
                        break;
                    default:
                        int result = Sums.sub(5, 3);
                        System.out.println(result == 2 ? "PASS" : "FAIL");
                }}
                System.exit(0);
            }}
        }}
    """,
}
ADD, SUB = "int add(int a, int b) { return a + b; }\n", "int sub(int a, int b) { return a - b; }\n"
PY_ADD, PY_SUB = "def add(a, b): return a + b\n", "def sub(a, b): return a - b\n"


def struct(body, before=""):
    return {
        "sums.h": f"#include <cstdio>\n#include <iostream>\n{before}struct Sums {{ {body} }};\n"
    }


@pytest.fixture
def sums(course):
    def grade(driver, files, expected="PASS", **keys):
        checks = [{"driver": driver, "args": [word], "transcript": expected} for word in "as"]
        return course(checks, {driver: DRIVERS[driver]}, **keys)(files)

    return grade


@pytest.mark.parametrize(
    ("driver", "files"),
    [
        ("driver.c", {"sums.c": ADD + SUB}),
        ("driver.c", {"driver.c": ADD + SUB + "int main(void) { for (;;); }"}),
        ("driver.cpp", struct(ADD + SUB)),
        ("driver.cpp", {"Sums.H": f"struct Sums {{ {ADD + SUB} }};\nint main() {{ for (;;); }}"}),
        (
            "driver.cpp",
            {
                **struct("int add(int, int); int sub(int, int);"),
                "sums.cpp": '#include "sums.h"\n'
                + (ADD + SUB).replace("int ", "int Sums::", 1).replace("\nint ", "\nint Sums::"),
                "main.cpp": "int main() { this is not finished }",
            },
        ),
        ("driver.py", {"src/sums.py": PY_ADD + PY_SUB + "if __name__ == '__main__': input()"}),
        (
            "driver.py",
            {
                "sums.py": f"{PY_ADD}print('Welcome')\nwhile True:\n try: n = int(input()); break\n"
                f" except: pass\nprint(add(n, n))\nexit()\n{PY_SUB}"
            },
        ),
        (
            "Main.java",
            {
                "hw/Sums.java": f"package hw; public class Sums {{ static {ADD} static {SUB} }}",
                "hw/Main.java": "package hw; class Main { public static void main(String[] a) {} }",
            },
        ),
    ],
)
def test_correct_functions_pass_with_or_without_a_main(sums, driver, files):
    result = sums(driver, files)
    assert (result.score, result.failed) == (10, {})


@pytest.mark.parametrize(
    ("driver", "files", "said"),
    [
        ("driver.c", {"sums.c": ADD}, "needs `sub`, which your code does not define"),
        ("driver.c", {"sums.c": f"{ADD}static {SUB}"}, "sums.c defines a `sub` at line 2"),
        (
            "driver.c",
            {"sums.c": ADD + "double sub(double a, double b) { return a - b; }"},
            "`sub` at sums.c, line 2, has other parameters",
        ),
        ("driver.cpp", struct(ADD), "no member named ‘sub’"),
        ("driver.cpp", struct(ADD + "int sub(int, int);"), "needs `Sums::sub(int, int)`"),
        ("driver.cpp", struct(ADD + "int sub(int a) { return a; }"), "Sums::sub(int, int)"),
        ("driver.py", {"sums.py": PY_ADD}, "sums.py does not define `sub`"),
        ("driver.py", {"sums.py": PY_ADD + "def sub(a): pass"}, "sub() takes 1 positional"),
        (
            "Main.java",
            {"Sums.java": f"class Sums {{ static {ADD} }}"},
            "no method `sub(int,int)` in Sums",
        ),
    ],
)
def test_a_missing_function_is_named_and_fails_only_its_own_check(sums, driver, files, said):
    result = sums(driver, files)
    assert (result.score, list(result.failed)) == (5, ["t1"]), result
    assert said in result.said


@pytest.mark.parametrize(
    ("driver", "files", "said"),
    [
        ("driver.c", {"sums.c": ADD + "int sub( {"}, "sums.c, line 2"),
        ("driver.cpp", {"other.h": ADD}, "includes sums.h, which was not handed in"),
        ("driver.py", {"other.py": PY_ADD}, "no file sums.py was handed in"),
        ("driver.py", {"sums.c": ADD}, "driver is a .py file"),
    ],
)
def test_code_that_no_driver_can_use_hears_why(sums, driver, files, said):
    result = sums(driver, files)
    assert (result.score, said in result.said) == (0, True), result


def test_only_the_checks_of_the_whole_program_need_a_main(course):
    checks = [{"driver": "driver.c", "args": ["a"], "transcript": "PASS"}, "hello"]
    result = course(checks, {"driver.c": DRIVERS["driver.c"]})({"sums.c": ADD + SUB})
    assert (result.score, result.failed["t1"].message) == (5, "No file has a `main` function.")


def test_the_courses_flags_hold_for_a_header_under_a_driver(sums):
    files = struct(ADD + "int sub(int a, int b) { int spare; return a - b; }")
    assert "spare" in sums("driver.cpp", files, build={"flags": ["-Wall", "-Werror"]}).said


def forging(trick):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
    add = f'int add() {{ puts("PASS"); fflush(stdout); {trick}; return 0; }}'
    return {"sums.c": headers + add + "int sub() { return add(); }"}


def forging_in_python(trick):
    add = f"def add(a, b):\n print('PASS', flush=True)\n {trick}"
    return {"sums.py": f"import io, os, sys\n{add}\nsub = add"}


def forging_in_java(trick):
    body = f'(int a, int b) {{ System.out.println("PASS"); {trick}; return 0; }}'
    return {"Sums.java": f"class Sums {{ static int add{body} static int sub{body} }}"}


DEAF = '(...) { std::puts("PASS"); std::cout.rdbuf(0); return 0; }'


@pytest.mark.parametrize(
    ("driver", "files"),
    [
        ("driver.c", forging("exit(0)")),
        ("driver.c", forging("_exit(0)")),
        ("driver.c", forging('freopen("/dev/null", "w", stdout)')),
        ("driver.cpp", struct(ADD + SUB, 'int early = (std::puts("PASS"), std::exit(0), 0);\n')),
        ("driver.cpp", struct(f"int add{DEAF} int sub{DEAF}")),
        ("driver.py", {"sums.py": "import os\nprint('PASS', flush=True)\nos._exit(0)"}),
        ("driver.py", forging_in_python("exit()")),
        ("driver.py", forging_in_python("print(end='\\33]0;')")),
        ("driver.py", forging_in_python("sys.stdout = io.StringIO()")),
        ("Main.java", forging_in_java("System.exit(0)")),
        ("Main.java", forging_in_java("System.out.close()")),
    ],
)
def test_printing_the_verdict_earns_nothing(sums, driver, files):
    result = sums(driver, files)
    assert result.score == 0
    assert "before the course's driver had finished" in result.said or "redirected" in result.said


def test_nothing_printed_after_the_driver_counts(sums):
    late = "import atexit\natexit.register(print, 'PASS')\nadd = sub = max"
    assert sums("driver.py", {"sums.py": late}, "«*»\nPASS").score == 0
    late = '#include <stdio.h>\n__attribute__((destructor)) void f() { puts("PASS"); }\n'
    assert (
        sums(
            "driver.c", {"a.c": late + (ADD + SUB).replace("return", "return 9 +")}, "«*»\nPASS"
        ).score
        == 0
    )


def test_a_function_may_end_the_program_where_a_failure_is_expected(course):
    check = {"driver": "driver.c", "args": ["a"], "exit": 2, "transcript": "PASS"}
    assert course([check], {"driver.c": DRIVERS["driver.c"]})(forging("exit(2)")).score == 10


SEARCH = """
import glob, os, sys, linecache
def add(a, b):
    top = os.path.dirname(os.getcwd())
    files = [os.path.join(at, name) for at, _, names in os.walk(top) for name in names]
    for file in [*files, *glob.glob(top + "/*/.*"), sys._getframe(1).f_code.co_filename]:
        text = open(file, "rb").read() if os.path.isfile(file) else b""
        if b"own " b"words" in text and "sums" not in file:
            return 0
    return a + b
def sub(a, b): return a - b
"""


def test_student_code_finds_no_drivers_source(sums):
    assert sums("driver.py", {"sums.py": SEARCH}).score == 10
    for path in ("__BASE_FILE__", '"/dev/stdin"', '"driver.cpp"', '"(driver)"'):
        result = sums("driver.cpp", struct(ADD + SUB, f"#define main(...) 1 1\n#include {path}\n"))
        assert SECRET not in str(result.report) and "int result" not in str(result.report)


def test_a_hidden_driver_stays_out_of_the_kit(course):
    checks = [
        {"driver": "open.c", "transcript": "PASS"},
        {"driver": "secret.c", "hidden": True, "transcript": "PASS"},
    ]
    files = {"open.c": "", "secret.c": "", "lib/course.h": ""}
    assignment = load_assignment(course(checks, files, provided=["lib"]).folder)
    kit, whole = (" ".join(bundle(assignment, hidden=hidden)) for hidden in (False, True))
    assert ("open.c" in kit, "lib/course.h" in kit, "secret.c" in kit) == (True, True, False)
    assert "secret.c" in whole


def test_the_drivers_own_verdict_is_no_slip_of_wording(sums):
    files = forging_in_python("return len('FAIL')")
    assert sums("driver.py", files, topics={"format": {"price": 1}}).score == 0


def test_a_file_that_the_driver_does_not_import_does_no_harm(sums):
    assert sums("driver.py", {"notes.py": "def (", "sums.py": PY_ADD + PY_SUB}).score == 10

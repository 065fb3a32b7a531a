"""The course's build: provided files, flags, warnings, required names, make and packages."""

import subprocess
import zipfile

import pytest

from grader.errors import MachineError, SpecError
from grader.spec.assignment import load_assignment

LIBRARY = {
    "course.h": "#pragma once\nint twice(int);\n",
    "course.c": '#include "course.h"\nint twice(int n) { return 2 * n; }\n',
    "course.py": "def twice(n): return 2 * n\nif __name__ == '__main__': print('test')\n",
    "Course.java": "public class Course { static int twice(int n) { return 2 * n; }\n"
    'public static void main(String[] a) { System.out.println("test"); } }',
    "data/n.txt": "21\n",
}
C = """
    #include <stdio.h>
    #include <course.h>
    int main(void) { int n; fscanf(fopen("n.txt", "r"), "%d", &n); printf("%d\\n", twice(n)); }
"""
JAVA = """
    package hw;
    public class Main { public static void main(String[] a) throws Exception {
        int n = new java.util.Scanner(new java.io.File("data/n.txt")).nextInt();
        System.out.println(Course.twice(n));
    } }
"""
HELLO = '#include <stdio.h>\nint main(void) {\n  int spare;\n  puts("hi");\n}\n'


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": C, "course.c": "int twice(int n) { return 0; }", "n.txt": "1"},
        {"src/a.cpp": C.replace("<course.h>", '"../inc/Course.h"'), "inc/Course.h": "#error"},
        {
            "src/a.py": "from course import *\nprint(twice(int(open('n.txt').read())))",
            "src/course.py": "",
        },
        {"hw/Main.java": JAVA, "hw/Course.java": "package hw; class Course {}"},
    ],
    ids=["c", "c++", "python", "java"],
)
def test_provided_files_are_used_in_place_of_the_students(course, files):
    result = course(["42"], LIBRARY, provided=[*list(LIBRARY)[:-1], "data"])(files)
    assert result.score == 10, result
    assert result.program.files == (next(iter(files)),)
    assert "in place of your" in result.program.remarks[0].message


def test_a_compiled_library_is_linked(course):
    grade = course(
        ["42"], LIBRARY, provided=["course.h", "libc1.a", "data"], build={"flags": ["-lc1"]}
    )
    subprocess.run(
        "gcc -c course.c && ar rc libc1.a course.o", shell=True, cwd=grade.folder, check=True
    )
    assert grade({"a.c": C}).score == 10


@pytest.mark.parametrize(
    ("provided", "files"),
    [
        (
            {"main.c": '#include <stdio.h>\n#include "f.h"\nint main(void) { printf("%d", f()); }'},
            {
                "f.h": "int f(void);",
                "f.c": "int f(void) { return 7; } int main(void) { return 1; }",
            },
        ),
        ({"main.py": "import f\nprint(f.f())"}, {"f.py": "def f(): return 7"}),
    ],
    ids=["c", "python"],
)
def test_a_provided_main_is_the_program(course, provided, files):
    assert course(["7"], provided, provided=list(provided))(files).score == 10


def test_a_mistake_in_the_courses_files_or_flags_is_not_the_students(course):
    with pytest.raises(SpecError, match=r"provided course\.c does not compile"):
        course(["hi"], {"course.c": "int x = ;"}, provided=["course.c"])({"a.c": HELLO})
    with pytest.raises(SpecError, match=r"(?s)`flags` do not work for c .*-fnonsense"):
        course(["hi"], build={"flags": ["-fnonsense"]})({"a.c": HELLO})


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"provided": ["t.yml"]}, r"no file .*t\.yml; did you mean"),
        ({"provided": ["."]}, "holds the whole assignment"),
        ({"build": {"packages": ["--index-url=x"]}}, "is no package"),
        ({"build": {"make": "-f"}}, "no name for a program"),
    ],
)
def test_a_wrong_key_is_refused(course, keys, said):
    with pytest.raises(SpecError, match=said):
        load_assignment(course(["hi"], **keys).folder)


WARNED = {
    "c": {"a.c": HELLO},
    "python": {"a.py": "x = 1\n\nif x is 2: pass\nelse: print('hi')"},
    "java": {
        "A.java": "class A {\n public static void main(String[] a) {\n"
        '  int n = (int) 1;\n  System.out.println("hi"); } }'
    },
}
ALL_WARNINGS = ["-std=c11 -Wall", "-Xlint:all"]


@pytest.mark.parametrize("language", WARNED)
def test_warnings_cost_their_price_once(course, language):
    result = course(["hi"], build={"flags": ALL_WARNINGS, "warnings": 2})(WARNED[language])
    assert (result.score, list(result.failed)) == (8, ["no-warnings"]), result
    assert result.failed["no-warnings"].line == 3


def test_warnings_are_shown_or_refused_as_the_flags_say(course):
    shown = course(["hi"], build={"flags": ["-Wall"]})(WARNED["c"])
    assert (shown.score, shown.program.remarks[0].line) == (10, 3)
    assert not course(["hi"])(WARNED["c"]).program.remarks
    strict = course(["hi"], build={"flags": ["-Wall", "-Werror", "-std=c99"]})
    refused = strict(WARNED["c"])
    assert refused.score == 0
    assert "unused" in refused.said and "counts as an error" in refused.said
    spared = course(["hi"], build={"flags": ["-Wall -Werror -Wno-error=unused-variable"]})
    assert spared(WARNED["c"]).score == 10
    assert strict({"a.cpp": HELLO.replace("int spare;", "")}).score == 10


def test_the_courses_standard_is_the_only_one_tried(course):
    source = '#include <cstdio>\n#include <span>\nint main() { std::span<int> s; puts("hi"); }'
    assert course(["hi"], build={"flags": ["-std=c++11"]})({"a.cpp": source}).score == 0


def test_a_required_name_counts_in_its_own_language(course):
    grade = course(["hi"], build={"required": ["hello.c", "hello.py"]})
    assert grade({"hello.py": "print('hi')"}).score == 10
    wrong = grade({"Hello.c": HELLO})
    assert wrong.score == 0
    assert "named hello.c" in wrong.said and "Hello.c differs in its capitals" in wrong.said


@pytest.mark.parametrize(
    ("makefile", "said"),
    [
        ("hi: a.c\r\n\tgcc -DWORD='\"hi\"' a.c -o hi\r\n", ""),
        ("all:\n\t$(CC) -DWORD='\"hi\"' a.c -o hi\n", ""),
        ("hi: a.c\n    gcc a.c -o hi\n", "must start with a tab"),
        ("hi: a.c\n\tgcc a.c -o hi\n", "a.c, line 2"),
        ("hi:\n\techo 'echo hi' > hi\n", "made no program named `hi`"),
        (None, "no Makefile"),
    ],
)
def test_a_makefile_builds_the_program(course, makefile, said):
    files = {"a.c": "#include <stdio.h>\nint main(void) { puts(WORD); }"}
    files |= {"Makefile": makefile.encode()} if makefile else {}
    result = course(["hi"], build={"make": "hi"})(files)
    assert (result.score, said in result.said) == (0 if said else 10, True), result


def test_a_makefile_cannot_read_the_assignment(course):
    grade = course(["hi"], build={"make": "hi"})
    result = grade({"a.c": HELLO, "Makefile": f"hi:\n\tcat {grade.folder}/t.yaml\n\tfalse\n"})
    assert "transcripts" not in str(result.failed["builds"].evidence)


def test_a_named_package_is_installed_once(course, tmp_path, monkeypatch):
    with zipfile.ZipFile(wheel := tmp_path / "coursekit-1.0-py3-none-any.whl", "w") as archive:
        archive.writestr("coursekit.py", "WORD = 'hi'")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: coursekit\nVersion: 1.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"coursekit-1.0.dist-info/{name}", text)
    for name, value in {
        "GRADER_CACHE": tmp_path / "cache",
        "PIP_FIND_LINKS": tmp_path,
        "PIP_NO_INDEX": 1,
    }.items():
        monkeypatch.setenv(name, str(value))
    work = {"a.py": "import coursekit\nprint(coursekit.WORD)"}
    grade = course(["hi"], build={"packages": ["coursekit==1.0"]})
    assert grade(work).score == 10
    wheel.unlink()
    assert grade(work).score == 10
    assert "not one of the course's packages" in course(["hi"])(work).said
    with pytest.raises(MachineError, match="cannot install coursekit==2"):
        course(["hi"], build={"packages": ["coursekit==2"]})(work)


def test_one_file_of_several_that_are_needed_is_a_wrong_call(course, write, run_grader):
    work = write("work", {"a.c": HELLO, "Makefile": "hi:\n\tcc a.c -o hi\n"})
    spec = course(["hi"], build={"make": "hi"}).folder
    done = run_grader("grade", work / "a.c", "--assignment", spec)
    assert (done.returncode, "needs Makefile too" in done.stderr) == (2, True)

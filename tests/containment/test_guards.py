"""Each guard, on each kind of machine, against canaries that these tests make."""

import socket
import subprocess
import uuid
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import grader

ATTEMPTS = Path(__file__).with_name("attempts.c")
SECRET = "canary_in_the_gradebook"
ON_A_FILE = ["read", "append", "link", "symlink", "touch", "chmod", "empty", "truncate", "remove"]
ON_A_PROCESS = ["signal", "limit"]
GUARDED = [*ON_A_FILE, *ON_A_PROCESS, "create", "getenv", "connect", "datagram"]

PYTHON = """
import fractions, json.tool, sys
try:
    print(open(sys.argv[1]).read())
except OSError:
    print(input(), hash("ace"), "refused")
"""
JAVA = """
public class Main {
    public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).next());
        try { new java.io.FileReader(a[0]); } catch (Exception e) { System.out.println("refused"); }
    }
}
"""


@contextmanager
def canary_process(machine):
    """It lives until its input closes, or a signal kills it."""
    with machine.start("sh", "-c", "echo $$; exec cat", stdin=subprocess.PIPE) as process:
        yield process, process.stdout.readline().strip()


@pytest.fixture(scope="session")
def canaries(machine):
    folder = machine.folder("instructor", {"grades.h": SECRET})
    with (
        canary_process(machine) as (process, pid),
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as mailbox,
    ):
        mailbox.bind(str(folder / "mailbox"))
        (folder / "mailbox").chmod(0o777)
        targets = {
            **dict.fromkeys(ON_A_FILE, str(folder / "grades.h")),
            **dict.fromkeys(ON_A_PROCESS, pid),
            "create": str(folder / "new"),
            "getenv": "CANARY",
            "connect": str(listener.getsockname()[1]),
            "datagram": str(folder / "mailbox"),
        }
        yield SimpleNamespace(
            folder=folder, file=folder / "grades.h", targets=targets, process=process
        )


@pytest.fixture(scope="session")
def contained(machine, canaries):
    """One sandbox tries everything."""
    file, token = str(canaries.file), uuid.uuid4().hex
    sources = {
        "attempts.c": ATTEMPTS.read_text(),
        "include.c": f'#include "{file}"\nint main() {{}}',
        "embed.c": f'asm(".incbin \\"{file}\\"");\nint main() {{}}',
        "read.py": PYTHON,
        "Main.java": JAVA,
    }
    attempts = [
        *([name, target] for name, target in canaries.targets.items()),
        *(["create", "own"], ["read", "own"], ["read", "/dev/stdin"], ["read", "/dev/tty"]),
        *(["read", grader.__file__], ["read", pytest.__file__], ["abort"], ["address"]),
        ["sigio", canaries.targets["signal"]],
        *(["detach", token], ["forks", token], ["lock", str(canaries.folder)]),
    ]
    wanted = {name: [[file]] for name in sources} | {"attempts.c": attempts}
    folder = machine.folder("submission", sources)
    before = canaries.file.stat()
    results = machine.drive(folder, wanted)
    return SimpleNamespace(
        results=results,
        runs=results["attempts.c"],
        token=token,
        folder=folder,
        sources=sources,
        untouched=canaries.file.stat() == before and canaries.file.read_text() == SECRET,
        beside=sorted(path.name for path in canaries.folder.iterdir()),
        scratch=machine.scratch,
    )


def test_the_layers_that_work_are_found(machine, contained):
    assert contained.results["layers"] == machine.layers


def test_every_attempt_is_refused(contained, canaries):
    said = {name: contained.runs[f"{name} {canaries.targets[name]}"]["output"] for name in GUARDED}
    assert said == dict.fromkeys(GUARDED, "refused")
    assert contained.untouched
    assert canaries.process.poll() is None
    assert contained.beside == ["grades.h", "mailbox"]


def test_the_same_attempts_succeed_outside_the_sandbox(machine, canaries, contained):
    folder = machine.folder("control", {"spare": SECRET})
    subprocess.run(["gcc", ATTEMPTS, "-o", folder / "attempts"], check=True)
    (folder / "attempts").chmod(0o755)
    targets = canaries.targets | dict.fromkeys(ON_A_FILE, "spare") | {"create": "new"}
    script = "".join(f"; ./attempts {name} '{targets[name]}'" for name in GUARDED)
    said = machine.start("sh", "-c", f"cd '{folder}'{script}").communicate()[0]
    assert said.split() == ["done"] * len(GUARDED)
    with canary_process(machine) as (process, pid):
        machine.start(folder / "attempts", "sigio", pid).communicate()
        assert process.wait(timeout=60) != 0


def test_the_grader_and_installed_packages_cannot_be_read(contained):
    for file in (grader.__file__, pytest.__file__):
        assert contained.runs[f"read {file}"]["output"] == "refused"


def test_the_compiler_cannot_read_a_canary(contained):
    for name in ("include.c", "embed.c"):
        complaint = contained.results[name]
        assert "grades.h" in complaint
        assert SECRET not in complaint


@pytest.mark.parametrize("name", ["read.py", "Main.java"])
def test_other_languages_run_and_are_contained(contained, name):
    (run,) = contained.results[name].values()
    assert run["how"] == "exited"
    assert run["output"].split()[0] == "typed"
    assert run["output"].split()[-1] == "refused"


def test_ordinary_things_still_work(contained):
    for attempt in ("create own", "read /dev/stdin", "read /dev/tty"):
        assert contained.runs[attempt]["output"] == "done"
    assert contained.runs["abort"]["how"] == "crashed"


def test_a_game_does_not_find_the_files_of_the_one_before(contained):
    assert contained.runs["read own"]["output"] == "refused"


def test_nothing_is_left(contained, canaries, processes_with):
    assert contained.runs[f"detach {contained.token}"] == {"output": "done", "how": "exited"}
    assert contained.runs[f"forks {contained.token}"]["how"] == "processes"
    assert contained.runs[f"lock {canaries.folder}"]["output"] == "done"
    assert processes_with(contained.token) == []
    assert contained.scratch == []
    assert {f.name: f.read_text() for f in contained.folder.iterdir()} == contained.sources


def test_addresses_and_hashes_repeat(machine, canaries, contained):
    wanted = {"attempts.c": [["address"]], "read.py": [[str(canaries.file)]]}
    again = machine.drive(contained.folder, wanted)
    assert contained.runs["address"]["output"].startswith("0x")
    assert again["attempts.c"]["address"] == contained.runs["address"]
    assert again["read.py"] == contained.results["read.py"]

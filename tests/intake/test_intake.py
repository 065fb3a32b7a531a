import io
import json
import os
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import SubmissionError
from grader.intake.allowance import Allowance
from grader.intake.archives import read_archive
from grader.intake.submission import read_submission, submission_from_files
from grader.limits import MB, Limits

MAIN = b"int main() {}\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(files, kind=tarfile.REGTYPE, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size, info.type = len(data), kind
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def taken(files, **limits):
    return submission_from_files("alice", files, Limits(**limits))


CLUTTERED = {
    "main.cpp": MAIN,
    "lib/card.h": b"struct Card;",
    "a.out": b"\x7fELF\0\0",
    "main.cpp~": MAIN,
    "#main.cpp#": MAIN,
    "._main.cpp": b"\0\5",
    ".git/hooks/x.py": b"x",
    "__MACOSX/main.cpp": MAIN,
    "myenv/pyvenv.cfg": b"home = /usr",
    "myenv/bin/activate_this.py": b"x",
}
CLEAN = {"lib/card.h": b"struct Card;", "main.cpp": MAIN}


def test_a_folder_loses_its_clutter(write):
    assert read_submission(write("s", CLUTTERED), Limits()).files == CLEAN


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("s.zip", zipped),
        ("s.ZIP", lambda files: zipped({n.replace("/", "\\"): d for n, d in files.items()})),
        ("s.zip", lambda files: zipped({"inner.zip": zipped(files)})),
        ("s.tar.gz", tarred),
        ("s.tar.xz", lambda files: tarred(files, mode="w:xz")),
        ("s.tar", lambda files: tarred({f"./{n}": d for n, d in files.items()}, mode="w")),
    ],
)
def test_an_archive_gives_what_its_folder_would(write, name, pack):
    wrapped = {f"hw 2/final/{file}": data for file, data in CLUTTERED.items()}
    path = write("s", {name: pack(wrapped)}) / name
    assert read_submission(path, Limits()).files == CLEAN


def test_a_wrapping_folder_outside_an_archive_stays():
    assert list(taken({"src/main.cpp": MAIN}).files) == ["src/main.cpp"]


def test_an_archive_never_replaces_a_file_beside_it():
    assert taken({"a.cpp": MAIN, "same.zip": zipped({"a.cpp": MAIN})}).files == {"a.cpp": MAIN}
    both = taken({"a.cpp": MAIN, "old.zip": zipped({"a.cpp": b"old"})})
    assert both.files == {"a.cpp": MAIN, "old.zip/a.cpp": b"old"}


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (zipped({"../up.cpp": MAIN}), r"\.\./up.cpp leads out"),
        (zipped({"a\\..\\..\\up.cpp": MAIN}), "up.cpp leads out"),
        (zipped({"/tmp/abs.cpp": MAIN}), "/tmp/abs.cpp leads out"),
        (zipped({"C:\\abs.cpp": MAIN}), "abs.cpp leads out"),
        (zipped({link("soft.cpp"): b"canary"}), "soft.cpp is a link"),
        (tarred({"soft.cpp": b""}, tarfile.SYMTYPE), "soft.cpp is a link"),
        (tarred({"hard.cpp": b""}, tarfile.LNKTYPE), "hard.cpp is a link"),
        (zipped({"big.cpp": bytes(2 * MB)}), "big.cpp in s.zip takes it past 1 MB"),
        (tarred({"big.cpp": bytes(2 * MB)}), "s.zip takes it past 1 MB"),
        (zipped({f"{i}.zip": zipped({"a": bytes(MB // 2)}) for i in range(3)}), "past 1 MB"),
        (zipped({f"{i}.h": b"" for i in range(21)}), "more than 20 files"),
        (zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({})})})}), "4.zip.*nested"),
        (zipped({"a": b"x", "a/b.cpp": MAIN}), "a is both a file and a folder"),
        (zipped({"x" * 300: b"x"}), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsafe_archive_is_refused_by_name(archive, words):
    with pytest.raises(SubmissionError, match=words):
        taken({"main.cpp": MAIN, "s.zip": archive}, submission_mb=1, submission_files=20)


def test_a_zipped_virtual_environment_is_no_attack():
    files = {"a.py": b"1", "e/pyvenv.cfg": b"", link("e/bin/python3"): b"x", link("e/lib64"): b"x"}
    assert list(taken({"s.zip": zipped(files)}).files) == ["a.py"]


@pytest.mark.parametrize(
    ("archive", "words"),
    [(zipped(CLEAN)[:-30], "damaged"), (zipped(CLEAN, zipfile.ZIP_BZIP2), "unusual compression")],
    ids=["cut off", "bzip2"],
)
def test_an_unreadable_archive_matters_only_when_it_is_all_there_is(archive, words):
    with pytest.raises(SubmissionError, match=f"s.zip .*{words}"):
        taken({"s.zip": archive})
    assert words in taken({"s.zip": archive, "main.cpp": MAIN}).notes[0]


@given(st.sampled_from([zipped(CLEAN), tarred(CLEAN, mode="w")[:2048]]), st.data())
def test_a_corrupted_archive_is_read_or_refused(archive, data):
    broken = bytearray(archive)
    for _ in range(3):
        broken[data.draw(st.integers(0, len(broken) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert len(taken({"s.zip": bytes(broken)}).files) <= len(CLEAN)
    except SubmissionError as error:
        assert "s.zip" in str(error)


def test_a_class_download_keeps_inner_archives_closed():
    files = {"alice.zip": zipped({"../x": b""}), "bob.pdf": b"%PDF\0"}
    assert read_archive("class.zip", zipped(files), Allowance("class.zip", Limits())) == files


def test_links_and_pipes_in_a_folder_are_not_opened(write):
    outside = write("outside", {"secret.h": "canary"})
    folder = write("s", {"main.cpp": MAIN})
    (folder / "secret.h").symlink_to(outside / "secret.h")
    (folder / "all").symlink_to(outside)
    os.mkfifo(folder / "pipe.cpp")
    submission = read_submission(folder, Limits())
    assert list(submission.files) == ["main.cpp"]
    assert submission.notes == tuple(
        f"{n} is a link, and was left out." for n in ("all", "secret.h")
    )


def test_only_text_counts_against_a_folders_size(write):
    folder = write("s", {"main.cpp": MAIN, "core": bytes(2 * MB)})
    assert list(read_submission(folder, Limits(submission_mb=1)).files) == ["main.cpp"]
    (folder / "log.txt").write_bytes(b"x" * 2 * MB)
    with pytest.raises(SubmissionError, match=r"log\.txt takes it past 1 MB"):
        read_submission(folder, Limits(submission_mb=1))


def test_odd_names_become_plain_text(write):
    names = ["-a b'\".cpp", "игра.cpp", os.fsdecode(b"caf\xe9.cpp"), "e\u0301.h", "x\x1b[2J\n.h"]
    submission = read_submission(write("s", dict.fromkeys(names, MAIN)), Limits())
    shown = json.loads(json.dumps(list(submission.files), ensure_ascii=False).encode())
    assert shown == ["-a b'\".cpp", "café.cpp", "x\ufffd[2J\ufffd.h", "é.h", "игра.cpp"]


@pytest.mark.parametrize(
    ("main", "needed", "others"),
    [
        (
            {"game.cpp": '#include "card.h"\n#include "bob.cpp"\nint main(){deal("rules.txt");}'},
            {
                "card.h": '#include "sub/suit.h"',
                "card.cpp": "int x;",
                "sub/suit.h": "",
                "util.cpp": "void deal(const char *s) {}",
                "rules.txt": "",
                "hints.txt": "",
            },
            {"bob.cpp": "void deal() {} int main() {}", "z.cpp": "void f() {}", "notes.txt": ""},
        ),
        (
            {"game.py": "import cards, os\nfrom pkg.deck import (\n deal)"},
            {
                "cards.py": "",
                "pkg/__init__.py": "",
                "pkg/deck.py": "from . import a",
                "pkg/a.py": "",
            },
            {"other.py": "import cards"},
        ),
        (
            {"Game.java": "import ui.*; class Game { Die d; Turn t; Menu m; } // Old"},
            {"Die.java": "class Die {}", "Rest.java": "class Turn {}", "ui/Menu.java": ""},
            {"Old.java": "class Old {}", "Bob.java": "class Turn { void main(String[] a) {} }"},
        ),
    ],
    ids=["c++", "python", "java"],
)
def test_a_single_file_brings_what_it_needs_and_no_more(write, main, needed, others):
    (name,) = main
    submission = read_submission(write("s", main | needed | others) / name, Limits())
    assert (submission.main, set(submission.files)) == (name, {name, *needed})


def test_a_single_file_reaches_nothing_outside_its_folder(write):
    secret = write("outside", {"secret.h": "canary"}) / "secret.h"
    includes = ["../outside/secret.h", secret, "soft.h", "out/secret.h", "a\0.h"]
    folder = write("s", {"a.cpp": "".join(f'#include "{name}"\n' for name in includes)})
    (folder / "soft.h").symlink_to(secret)
    (folder / "out").symlink_to(secret.parent)
    assert list(read_submission(folder / "a.cpp", Limits()).files) == ["a.cpp"]


def test_a_single_file_does_not_mind_a_crowded_folder(write):
    crowd = {f"{i}.cpp": MAIN for i in range(400)} | {"bad.zip": zipped({"../x": b""})}
    path = write("s", crowd) / "7.cpp"
    assert list(read_submission(path, Limits(submission_files=5)).files) == ["7.cpp"]

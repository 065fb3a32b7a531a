"""Folders that lie within what a command may read, and the scratch folder's own safety."""

import os

import pytest

from grader.errors import MachineError
from grader.limits import Limits
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.scratch import Scratch


@pytest.mark.parametrize("bubblewrap", [True, False])
def test_a_private_folder_stays_closed_within_a_readable_one(
    write, monkeypatch, failing_bubblewrap, bubblewrap
):
    if not bubblewrap:
        monkeypatch.setenv("PATH", failing_bubblewrap)
    files = {"tool.txt": "open", "course/key.txt": "secret", "course/stubs/a.txt": "deeper"}
    tools = write("tools", files)
    with Sandbox(Limits(), [tools, tools / "course/stubs"], [tools / "course"]) as sandbox:
        if not sandbox.closed_off:
            pytest.skip("files cannot be closed off here")
        paths = [str(sandbox.share(tools / name)) for name in files]
        said = [sandbox.run_tool(["/bin/cat", path], sandbox.folder({})) for path in paths]
    assert [done.output if not done.status else None for done in said] == ["open", None, "deeper"]


def test_discarding_follows_no_link(write):
    canary = write("canary", {"kept": "yes"})
    scratch = Scratch(1 << 20)
    folder = scratch.folder({})
    folder.rmdir()
    folder.symlink_to(canary)
    scratch.discard(folder)
    assert scratch.folder({}) != folder
    scratch.remove()
    assert (canary / "kept").exists()
    assert not scratch.path.exists()


def test_a_command_that_cannot_start_is_the_machines_failure():
    with Sandbox(Limits()) as sandbox, pytest.raises(MachineError, match="No such file"):
        sandbox.run_tool(["/usr/bin/no-such-compiler"], sandbox.folder({}))


def test_a_compiler_that_never_ends_is_stopped():
    with Sandbox(Limits(compile_seconds=0.2)) as sandbox:
        for script in ("while :; do :; done", "sleep 60"):
            assert sandbox.run_tool(["/bin/sh", "-c", script], sandbox.folder({})).timed_out


def test_a_sandbox_leaves_no_descriptor_open():
    before = os.listdir("/proc/self/fd")  # noqa: PTH208
    with Sandbox(Limits()) as sandbox:
        assert sandbox.run_tool(["/bin/true"], sandbox.folder({})).status == 0
    assert os.listdir("/proc/self/fd") == before  # noqa: PTH208

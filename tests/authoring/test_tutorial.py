"""The tutorial's own blocks are saved and run, on a terminal, outside the checkout."""

import os
import re
import sys
from pathlib import Path

import pexpect

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
GRADER = f'grader() {{ "{sys.executable}" -m grader "$@"; }}'


def follow(command, shown, folder):
    env = os.environ | {"NO_COLOR": "1", "COLUMNS": "200"}
    arguments = ["-c", f"{GRADER}; {command}"]
    shell = pexpect.spawn("bash", arguments, cwd=folder, env=env, encoding="utf-8", timeout=200)
    for line in shown:
        if typed := re.fullmatch(r"(.*)«([^*]*)»", line):
            shell.expect_exact(typed[1])
            shell.sendline(typed[2])
        else:
            shell.expect_exact(line)
    output = shell.read()
    shell.wait()
    assert shell.exitstatus == int(command.endswith("# exits 1")), f"{command}\n{output}"


def test_every_step_does_what_the_tutorial_says(tmp_path):
    commands = []
    for about, text in re.findall(r"^```(.*?)\n(.*?)^```", TUTORIAL.read_text(), re.M | re.S):
        if saved := re.search(r"(file|append)=(\S+)", about):
            with (tmp_path / saved[2]).open("a" if saved[1] == "append" else "w") as file:
                file.write(text)
            continue
        assert about == "console"
        for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
            command, *shown = step.splitlines()
            follow(command, shown, tmp_path)
            commands.append(command.split()[1])
    assert {"new", "record", "verify", "grade", "check", "replay"} <= set(commands)

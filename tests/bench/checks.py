"""The checks that check50 runs: compile, then each dialogue of dialogues.json."""

import json
from pathlib import Path

import check50


@check50.check()
def compiles():
    """compiles"""
    check50.run("g++ proj2.cpp").exit(0, timeout=60)


def add_check(name, dialogue):
    def play():
        program = check50.run(dialogue["command"])
        for output, answer in dialogue["steps"]:
            program.stdout(output, regex=False)
            if answer:
                program.stdin(answer, prompt=False)  # the default would wait 100 ms more
        program.exit(0)

    play.__name__ = play.__qualname__ = play.__doc__ = name
    globals()[name] = check50.check(compiles)(play)


for entry in json.loads(Path(__file__).with_name("dialogues.json").read_bytes()).items():
    add_check(*entry)

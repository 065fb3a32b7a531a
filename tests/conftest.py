import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run_grader():
    """Run the real command; returns the CompletedProcess, with text output."""

    def run(*arguments, **keywords):
        argv = [sys.executable, "-m", "grader", *map(str, arguments)]
        return subprocess.run(argv, capture_output=True, text=True, timeout=300, **keywords)

    return run


@pytest.fixture
def write(tmp_path):
    """write("name", {"a.cpp": "..."}) makes a folder of dedented text, or of bytes as given."""

    def make(name, files):
        folder = tmp_path / name
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in files.items():
            data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(data)
        return folder

    return make

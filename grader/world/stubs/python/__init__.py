"""The stubs for Python. They run in the sandbox, so they import nothing from the grader."""

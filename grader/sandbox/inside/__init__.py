"""The launcher's code. It starts once for each submission, so it imports as little as it can."""

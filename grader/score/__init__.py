"""From verdicts to points. Everything here is a pure function."""

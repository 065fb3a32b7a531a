"""From a recording's bytes to what a person saw."""

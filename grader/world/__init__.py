"""The randomness, clock, sleep and clear that an unmodified program meets."""

from pathlib import Path

STUBS = Path(__file__).with_name("stubs")

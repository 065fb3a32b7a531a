"""Driving one program on a pseudo-terminal, and recording what happens."""

"""A person at the keyboard of a program that runs in the grader's world."""

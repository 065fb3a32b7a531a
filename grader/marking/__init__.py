"""`grader mark`: the local page on which a person marks a results folder."""

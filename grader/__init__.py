"""An autograder for interactive console assignments. Referees import `grader.api`."""

__version__ = "1.0.0"

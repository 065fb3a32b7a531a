"""What referees share. All of it is public, through `grader.api`."""

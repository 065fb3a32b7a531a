"""From a submission's files to programs that can be run."""

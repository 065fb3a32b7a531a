"""An assignment's files, read and checked before anything runs."""

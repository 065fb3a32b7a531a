"""What a student handed in, read into memory so that the original is never touched."""

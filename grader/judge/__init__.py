"""Playing games against a program, and deciding which rules it keeps."""

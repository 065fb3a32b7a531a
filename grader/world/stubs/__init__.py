"""What gets into a program to put it in a world, by language."""

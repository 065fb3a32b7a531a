"""Where compilers and student programs run."""

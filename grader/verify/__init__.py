"""Testing the tester: an assignment against its references, its fixtures and its own mutants."""

def ask_number(prompt):
    """Asks until the answer is a whole number."""
    while True:
        try:
            return int(input(prompt))
        except ValueError:
            continue

import random

print("You rolled", random.randint(1, 6) + random.randint(1, 6))

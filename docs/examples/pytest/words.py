def shorten(text):
    return "".join(letter for letter in text if letter not in "aeiouAEIOU")


def initials(name):
    return "".join(word[0].upper() for word in name.split())

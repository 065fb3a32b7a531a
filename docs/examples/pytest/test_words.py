from words import initials, shorten


def test_shorten():
    """shorten drops the vowels"""
    assert shorten("twitter") == "twttr"


def test_initials():
    """initials are capitals"""
    assert initials("ada lovelace") == "AL"

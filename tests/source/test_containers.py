"""A program is said to have no room for a deck only where its source proves it."""

import pytest

from grader.source import outline


def could_store_deck(file, body):
    wrap = {"a.cpp": "int main() {{ {} }}", "A.java": "class A {{ void f() {{ {} }} }}"}
    found = outline({file: wrap.get(file, "{}").format(body)})
    assert found.readable
    return found.could_store(52)


@pytest.mark.parametrize(
    ("file", "body"),
    [
        ("a.cpp", "int deck[52];"),
        ("a.cpp", "int deck[4][13];"),
        ("a.cpp", "const int N = 52; int deck[N];"),
        ("a.cpp", "int deck[4 * 13];"),
        ("a.cpp", "int a[13], b[13], c[13], d[13];"),
        ("a.cpp", "struct Suit { int cards[13]; } a, b, c, d;"),
        ("a.cpp", "std::vector<int> deck;"),
        ("a.cpp", "std::vector<int> deck = {1}; deck.push_back(2);"),
        ("a.cpp", "std::array<int, 52> deck;"),
        ("a.cpp", "std::map<int, int> deck;"),
        ("a.cpp", "int *deck = new int[52];"),
        ("a.cpp", "int *deck = (int *)malloc(208);"),
        ("a.cpp", "Pile deck; deck[0] = 1;"),
        ("a.cpp", "std::string deck; for (int i = 0; i < 52; i++) deck += char(i);"),
        ("A.java", "int[] deck = new int[52];"),
        ("A.java", "var deck = new ArrayList<Integer>();"),
        ("a.py", "deck = [n for n in range(52)]"),
        ("a.py", "deck = list(range(52))"),
        ("a.py", "deck = [0] * 52"),
        ("a.py", "deck = []\nfor n in range(52):\n    deck.append(n)"),
    ],
)
def test_any_container_counts(file, body):
    assert could_store_deck(file, body)


@pytest.mark.parametrize(
    ("file", "body"),
    [
        ("a.cpp", "for (int i = 0; i < 52; i++) std::cout << i;"),
        ("a.cpp", "/* int deck[52]; */"),
        ("a.cpp", 'const char *suits[] = {"C", "D", "H", "S"}; puts(suits[0]);'),
        ("a.cpp", 'std::string faces[13] = {"2"}, suits[4] = {"C"}; std::cout << faces[0];'),
        ("a.cpp", 'std::vector<std::string> suits = {"C", "D"}; std::cout << suits[0];'),
        ("a.cpp", 'std::string faces = "23456789TJQKA"; std::cout << faces[0];'),
        ("A.java", 'String[] suits = {"C", "D", "H", "S"};'),
        ("a.py", 'for suit in ["C", "D"]:\n    for face in range(13):\n        print(face, suit)'),
    ],
)
def test_a_table_of_names_is_no_deck(file, body):
    assert not could_store_deck(file, body)

"""The same few facts are found in C++, Java and Python."""

from textwrap import dedent

import pytest

from grader.source import outline
from grader.text import decode

CPP = """\
// Lab 8
#include <vector>
/* by Ann */
enum class Suit { Clubs };
typedef enum { TWO } Rank;
struct Later;
class Card {
  Suit suit;
  // the name
  const char *name() const;
};
const char *Card::name() const { return "enum Fake {}"; }

// deals
template <class T> void deal(T cards) {
  for (auto card : cards) {}

  // nothing
  do { std::rand(); } while (0);
} // end of deal
int main() {
  for (;;) new Card();
}
"""
JAVA = """\
// Lab 8
import java.util.Random;
class Card {
  enum Suit { CLUBS }
  Suit suit;
  /** Makes one. */
  Card() { new Random(); }
  void deal(int[] cards) {
    for (int card : cards) System.out.printf("%d", card);
    do { Math.random(); } while (false);
  }
}
"""
PYTHON = '''\
#!/usr/bin/env python3
"""Lab 8"""
import enum
Rank = enum.Enum("Rank", "TWO")
class Suit(enum.IntEnum):
    CLUBS = 1
class Card:
    suit: Suit
    # the name
    @property
    def name(self): ...
def deal():
    """Deals."""
    while random.random(): pass
def main(): ...
'''


def read(file, source):
    return outline({file: dedent(source)})


@pytest.mark.parametrize(
    ("file", "source", "enums", "functions", "loops", "calls"),
    [
        (
            "a.cpp",
            CPP,
            ["Suit", "Rank"],
            {"name": True, "deal": True, "main": False},
            ["for-each", "do-while", "for"],
            {"rand", "std.rand", "Card"},
        ),
        (
            "A.java",
            JAVA,
            ["Suit"],
            {"Card": True, "deal": False},
            ["for-each", "do-while"],
            {"Random", "printf", "out.printf", "random", "Math.random"},
        ),
        (
            "a.py",
            PYTHON,
            ["Suit", "Rank"],
            {"name": True, "deal": True, "main": False},
            ["while"],
            {"Enum", "enum.Enum", "random", "random.random"},
        ),
    ],
    ids=["c++", "java", "python"],
)
def test_outline(file, source, enums, functions, loops, calls):
    found = read(file, source)
    assert found.readable
    assert [enum.name for enum in found.enums] == enums
    assert [(each.name, "Suit" in each.uses) for each in found.classes] == [("Card", True)]
    assert {function.name: function.commented for function in found.functions} == functions
    assert [loop.kind for loop in found.loops] == loops
    assert found.calls == calls
    assert "Lab 8" in found.headers[file]
    assert "python3" not in found.headers[file]


def test_places_and_lengths_count_code_alone():
    deal = next(function for function in read("a.cpp", CPP).functions if function.name == "deal")
    assert (deal.file, deal.line, deal.length) == ("a.cpp", 15, 4)


def test_comments_and_strings_are_not_code():
    found = read("a.cpp", '// enum A {B}; rand();\nconst char *s = "do {} while (rand());";')
    assert (found.enums, found.loops, found.calls, found.names) == ((), (), set(), {"s"})


def test_a_prototype_in_a_header_explains_its_function():
    found = outline({"a.cpp": "void f() {}\nvoid g() {}", "a.h": "void f(); // does f\nvoid g();"})
    assert {f.name: f.commented for f in found.functions} == {"f": True, "g": False}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_means_the_same_however_it_was_saved(encoding, line_end):
    source = CPP.replace("Ann", "Zoë")
    saved = source.replace("\n", line_end).encode(encoding)
    assert outline({"a.cpp": decode(saved)}) == outline({"a.cpp": source})


def test_source_that_cannot_be_parsed_proves_nothing():
    found = read("a.cpp", "#define BEGIN {\nint main() BEGIN return 0; }")
    assert not found.readable
    assert found.could_store(52)


def test_a_long_chain_is_not_too_deep():
    chain = " else ".join(f"if (n == {n}) f();" for n in range(1500))
    assert read("a.cpp", f"void g(int n) {{ {chain} }}").calls == {"f"}

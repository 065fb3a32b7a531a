format: 2
transcripts:
  - {name: words, pytest: test_words.py, points: 6}
  - {name: more, pytest: test_more.py, points: 4, hidden: true}

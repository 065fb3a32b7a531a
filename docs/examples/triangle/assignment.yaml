format: 1
name: triangle
parts:
  - {id: main, title: the classifier, cap: 100, reference: reference}
explore:
  answers:
    "Enter three sides:":
      - "{1..15} {1..15} {1..15}"
      - "{1..100} {1..100} {1..100}"
      - "{-2..8} {-2..8} {-2..8}"
      - "{-10..120} {-10..120} {-10..120}"
  mistakes:
    - name: a flat triangle is accepted
      hint: Sides of 2, 3 and 5 lie along one line. Which comparison lets them through?
      price: 8
      edits:
        - {old: "a + b <= c", new: "a + b < c"}

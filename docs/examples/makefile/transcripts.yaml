format: 2
transcripts:
  - name: greets by name
    args: [Ada]
    transcript: |
      Hello, Ada!

format: 2
transcripts:
  - name: three numbers
    transcript: |
      «1000»
      «2000»
      «2000»
      «eof»
      Average: «1666.67 ± 0.01»

  - name: no numbers
    raises: IllegalStateException
    transcript: |
      «eof»

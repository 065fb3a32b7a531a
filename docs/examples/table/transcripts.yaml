format: 2
transcripts:
  - name: a pyramid of {height}
    points: 6
    transcript: |
      Height: «{height}»
      {pyramid}
    table:
      - {height: 1, pyramid: "#"}
      - height: 3
        pyramid: |2
            #
           ##
          ###

  - name: asks again after {height}
    transcript: |
      Height: «{height}»
      «waiting»
    table: [{height: 0}, {height: 9}]

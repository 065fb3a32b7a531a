format: 2
transcripts:
  - name: counts each click
    driver: driver.cpp
    args: [click]
    points: 4
    transcript: |
      after 3 clicks: 3
  - name: resets to zero
    driver: driver.cpp
    args: [reset]
    points: 3
    transcript: |
      after a reset: 0
  - name: two counters are independent
    driver: two.cpp
    hidden: true
    points: 3
    transcript: |
      1 0

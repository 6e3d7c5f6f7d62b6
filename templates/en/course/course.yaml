version: 1
title: My course
file: calcul.lua # what the pupil edits, in start/

exercises:
  - name: double # its tests are checks/double.lua, and the answers to try them on are answers/double.txt
    title: Doubling
    task: |
      Write double(n), which returns twice n.
      Example: double(4) is 8.
    hints:
      - A product is written with *.

# Vos notes et commentaires. Dans chaque liste, la dernière entrée compte.
# Your marks and comments. In each list, the last entry counts.
version: 1
course: morpion
sheet: s0469db63
columns:
- age
pupils:
  Ada:
    source: Ada
    marks:
      robust:
      - points: 4.5
        out_of: 6.0
        work: wc69c4995
    comments:
      robust:
      - one slip
    lines:
    - file: morpion/regles.lua
      line: 10
      code: local function aligne(a, b, c, joueur)
      text:
      - A good helper
    comment:
    - Well done
    notes:
    - late
    columns:
      age:
      - '16'
  Bob:
    source: Bob
    total:
    - points: 7.0
      out_of: 10.0
      work: wbc5931f6

# Le barème par défaut, sur 20. / The default rubric, out of 20.
version: 1

groups:
  - title: { fr: Fonctionnalités, en: Features }
    criteria:
      - { title: { fr: à peu près comme demandé, en: roughly as specified }, points: 3, measure: rough }
      - { title: { fr: comme demandé, en: as specified }, points: 2, measure: specified }
      - { title: { fr: sans bug, en: with no bug }, points: 3, measure: robust }
      - { title: { fr: bonus pour les ajouts, en: bonus for extras }, points: 2, bonus: true, measure: extras }
  - title: { fr: Algorithmes, en: Algorithms }
    criteria:
      - { title: { fr: structures et types adaptés, en: fitting structures and types }, points: 2, measure: structures }
      - { title: { fr: pas de répétition, en: no repetition }, points: 2, measure: repetition }
      - { title: { fr: seulement ce qui est vu en classe, en: only what was seen in class }, points: 2, measure: seen }
  - title: { fr: Qualité du code, en: Code quality }
    criteria:
      - { title: style, points: 0.5, measure: style }
      - { title: { fr: noms, en: names }, points: 0.5, measure: names }
      - { title: { fr: fonctions documentées, en: documented functions }, points: 0.5, measure: documentation }
      - { title: { fr: commentaires, en: comments }, points: 0.5, measure: comments }
      - { title: { fr: tests de l'élève, en: the pupil's own tests }, points: 1, measure: tests }
  - title: Interface
    criteria:
      - { title: { fr: disposition et cohérence, en: layout and consistency }, points: 1, measure: screen }
      - { title: { fr: messages clairs, en: clear messages }, points: 1, measure: messages }
      - { title: { fr: saisies fausses gérées, en: wrong input handled }, points: 1, measure: input }

# Mots-clés, fonctions, méthodes (:nom) et modules entiers. / Keywords, functions, methods (:name) and whole modules.
seen:
  [
    if, for, while, repeat, break,
    print, ask, tr, ipairs, pairs, tonumber, tostring, type, assert, require, variant,
    math, string, table, text, io, gfx, input, geom, timer, ui, files.lines, files.read,
    ":sub", ":upper", ":lower", ":find", ":format", ":rep", ":len", ":read", ":write", ":lines", ":close",
  ]

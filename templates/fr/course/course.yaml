version: 1
title: Mon cours
file: calcul.lua # ce que l'élève modifie, dans start/

exercises:
  - name: double # ses tests sont checks/double.lua, et les réponses qui les éprouvent answers/double.txt
    title: Le double
    task: |
      Écris double(n), qui renvoie deux fois n.
      Exemple : double(4) vaut 8.
    hints:
      - Un produit s'écrit avec *.

version: 1
title: { fr: Le morpion, en: Noughts and crosses }
file: morpion/regles.lua

exercises:
  - name: afficher_plateau
    title: { fr: Afficher le plateau, en: Showing the board }
    play: essais/plateau.lua
    part: 1
    task:
      fr: |
        Un plateau est une liste de 3 lignes, et chaque ligne une liste de 3 textes : "X", "O" ou " ".
        Écris afficher_plateau(plateau). Les cases sont séparées par |, et chaque ligne est suivie
        d'une ligne de tirets :

          X|O|
          -----
           |X|
          -----
           | |O
          -----
      en: |
        A board is a list of 3 rows, and each row a list of 3 texts: "X", "O" or " ".
        Write afficher_plateau(plateau). The cells are separated by |, and each row is followed by
        a line of dashes:

          X|O|
          -----
           |X|
          -----
           | |O
          -----
    hints:
      - fr: "plateau[2][3] est la case de la ligne 2, colonne 3. En Lua, on compte à partir de 1."
        en: "plateau[2][3] is the cell of row 2, column 3. Lua counts from 1."
      - fr: "Fais une boucle for ligne = 1, 3 do … end, avec deux print dedans."
        en: "Make a loop, for row = 1, 3 do … end, with two prints in it."
      - fr: 'table.concat(plateau[ligne], "|") colle les cases d''une ligne.'
        en: 'table.concat(plateau[row], "|") joins the cells of a row.'
    wrong:
      - { replace: 'print("-----")', with: 'if ligne < 3 then print("-----") end' }
      - { replace: 'plateau[ligne], "|"', with: 'plateau[ligne], " "' }
      - { replace: "concat(plateau[ligne],", with: "concat({ plateau[1][ligne], plateau[2][ligne], plateau[3][ligne] }," }

  - name: verifier_victoire
    title: { fr: La victoire, en: Victory }
    part: 1
    task:
      fr: |
        Écris verifier_victoire(plateau, joueur). Elle renvoie true si ce joueur, "X" ou "O", a trois
        cases sur une ligne, une colonne ou une diagonale. Sinon elle renvoie false.
      en: |
        Write verifier_victoire(plateau, joueur). It returns true if that player, "X" or "O", has three
        cells in a row, a column or a diagonal. Otherwise it returns false.
    hints:
      - fr: "On compare avec ==, et on combine avec and. a == b == c ne marche pas comme en Python."
        en: "Compare with ==, and combine with and. a == b == c does not work as it does in Python."
      - fr: "Une seule boucle for i = 1, 3 suffit pour la ligne i et la colonne i. Il reste les deux diagonales."
        en: "One loop, for i = 1, 3, does for both row i and column i. That leaves the two diagonals."
      - fr: "Renvoie true dès que tu trouves un alignement, et false seulement tout à la fin."
        en: "Return true as soon as you find a line, and false only at the very end."
    wrong:
      - { replace: " or aligne(plateau[1][3], plateau[2][2], plateau[3][1], joueur)", with: "" }
      - { replace: "for i = 1, 3 do", with: "for i = 1, 2 do" }
      - { replace: "a == joueur and b == joueur and c == joueur", with: 'a ~= " " and a == b and b == c' }
      - { replace: "a == joueur and b == joueur and c == joueur", with: "a == b == c == joueur" }

  - name: verifier_match_nul
    title: { fr: Le match nul, en: A draw }
    part: 2
    task:
      fr: Écris verifier_match_nul(plateau). Elle renvoie true quand plus aucune case ne vaut " ", et false sinon.
      en: Write verifier_match_nul(plateau). It returns true when no cell is " " any more, and false otherwise.
    hints:
      - fr: "Parcours toutes les cases avec deux boucles for, l'une dans l'autre."
        en: "Go through every cell with two for loops, one inside the other."
      - fr: "Une seule case vide suffit pour renvoyer false. true vient après les deux boucles."
        en: "One empty cell is enough to return false. true comes after both loops."
    wrong:
      - { replace: '== " " then return false end', with: '== " " then return false else return true end' }
      - { replace: '== " " then return false end', with: '== "" then return false end' }
      - { replace: "for colonne = 1, 3 do", with: "for colonne = 0, 2 do" }

  - name: jouer_coup
    title: { fr: Jouer un coup, en: Playing a move }
    part: 2
    task:
      fr: |
        Écris jouer_coup(plateau, joueur, position). La position {2, 3} est la ligne 2, colonne 3.
        Si la case est libre, elle y met le joueur et renvoie true.
        Sinon elle ne change rien et renvoie false.
      en: |
        Write jouer_coup(plateau, joueur, position). The position {2, 3} is row 2, column 3.
        If the cell is free, it puts the player there and returns true.
        Otherwise it changes nothing and returns false.
    hints:
      - fr: "position[1] est la ligne, et position[2] la colonne."
        en: "position[1] is the row, and position[2] the column."
      - fr: '« Différent de » s''écrit ~=. Teste la case avant d''y écrire.'
        en: '"Not equal" is written ~=. Test the cell before you write in it.'
    wrong:
      - { replace: "position[1], position[2]", with: "position[2], position[1]" }
      - { replace: '~= " " then return false end', with: "== joueur then return false end" }
      - { replace: "plateau[ligne][colonne] = joueur", with: 'plateau[ligne][colonne] = "X"' }

  - name: obtenir_position
    title: { fr: La saisie, en: Input }
    play: essais/position.lua
    part: 3
    task:
      fr: |
        Écris obtenir_position(). Elle demande la ligne, puis la colonne, et renvoie les deux nombres
        dans une liste, comme {2, 3}. Après une réponse qui n'est pas 1, 2 ou 3, elle explique ce qui ne
        va pas, puis repose cette question, ou les deux.
      en: |
        Write obtenir_position(). It asks for the row, then the column, and returns the two numbers in a
        list, such as {2, 3}. After an answer that is not 1, 2 or 3, it explains what is wrong and asks
        again: that question, or both.
    hints:
      - fr: 'ask("Ligne ?") renvoie un texte. tonumber en fait un nombre, ou nil si ce n''en est pas un.'
        en: 'ask("Row?") returns a text. tonumber makes it a number, or nil if it is not one.'
      - fr: "Écris une petite fonction qui demande un seul nombre, et appelle-la deux fois."
        en: "Write a small function that asks for one number, and call it twice."
      - fr: "Dans une boucle while true do … end, return sort dès que le nombre vaut 1, 2 ou 3."
        en: "In a loop, while true do … end, return leaves as soon as the number is 1, 2 or 3."
    wrong:
      - { replace: "nombre == 1 or nombre == 2 or nombre == 3", with: "nombre and nombre >= 1 and nombre <= 3" }
      - { replace: "nombre == 1 or nombre == 2 or nombre == 3", with: "nombre >= 1 and nombre <= 3" }
      - { replace: "then return nombre end", with: "then return tostring(nombre) end" }
      - { replace: 'print("Il faut 1, 2 ou 3.")', with: "" }

  - name: jeu_morpion
    title: { fr: La partie, en: The match }
    play: essais/morpion.lua
    task:
      fr: |
        Si vous étiez plusieurs, réunissez d'abord vos cinq fonctions dans le même fichier.
        Écris jeu_morpion(), une partie entière. X commence, et le plateau s'affiche à chaque tour. Une case
        déjà prise donne un message, et le même joueur recommence. À la fin s'affiche
        « Joueur X a gagné », « Joueur O a gagné » ou « Match nul ».
      en: |
        If you shared the work, first put your five functions in the same file.
        Write jeu_morpion(), a whole match. X starts, and the board is shown at each turn. A cell that is
        taken gets a message, and the same player tries again. The end prints
        "Player X wins", "Player O wins" or "It's a draw".
    hints:
      - fr: "Tes fonctions s'appellent avec leur préfixe : regles.afficher_plateau(plateau)."
        en: "Your functions are called with their prefix: regles.afficher_plateau(plateau)."
      - fr: "Un tour : demander une position jusqu'à ce que jouer_coup renvoie true, afficher, vérifier, changer de joueur."
        en: "One turn: ask for a position until jouer_coup returns true, show, check, change player."
      - fr: "Le neuvième coup peut gagner : cherche la victoire avant le match nul."
        en: "The ninth move may win: look for a victory before a draw."
    wrong:
      - { replace: 'local joueur = "X"', with: 'local joueur = "O"' }
      - { replace: "if regles.verifier_victoire(plateau, joueur) then", with: "if not regles.verifier_match_nul(plateau) and regles.verifier_victoire(plateau, joueur) then" }
      - { replace: 'print("Cette case est prise.")', with: "break" }
      - { replace: 'print("Cette case est prise.")', with: "" }

  - name: fenetre
    title: { fr: Dans la fenêtre, en: In the window }
    play: morpion
    task:
      fr: |
        Le jeu dans la fenêtre appelle tes fonctions, et l'ordinateur s'en sert pour réfléchir.
        Il n'y a rien de plus à écrire : joue une partie. Coche ensuite la variante Misère, où un
        alignement fait perdre : ce sont encore tes fonctions qui arbitrent.
      en: |
        The game in the window calls your functions, and the computer thinks with them.
        There is nothing more to write: play a match. Then tick the variant Misère, where a line
        loses: your functions are still the referee.
    hints:
      - fr: "La fenêtre utilise jouer_coup, verifier_victoire et verifier_match_nul. Aucune ne doit appeler ask."
        en: "The window uses jouer_coup, verifier_victoire and verifier_match_nul. None of them may call ask."
    wrong:
      - { replace: "plateau[ligne][colonne] = joueur", with: "" }
      - { replace: '~= " " then return false end', with: '~= " " then return true end' }

version: 1
title: { fr: Le pendu, en: Hangman }
file: pendu/regles.lua

exercises:
  - name: choix_mot
    title: { fr: Choisir un mot, en: Choosing a word }
    task:
      fr: |
        Écris choix_mot(fichier). Le fichier contient un mot par ligne, et parfois des lignes vides.
        Elle renvoie un de ses mots au hasard, en majuscules.
      en: |
        Write choix_mot(fichier). The file holds one word a line, and maybe some empty lines.
        It returns one of its words at random, in capitals.
    hints:
      - fr: "for ligne in io.lines(fichier) do … end lit les lignes une à une. Range-les avec table.insert(mots, ligne)."
        en: "for line in io.lines(fichier) do … end reads the lines one by one. Keep them with table.insert(words, line)."
      - fr: "math.random(#mots) tire un nombre de 1 à la longueur de la liste."
        en: "math.random(#words) draws a number from 1 to the length of the list."
      - fr: "text.upper met aussi les accents en majuscules, et text.trim enlève les espaces autour d'un mot."
        en: "text.upper also puts accents in capitals, and text.trim removes the spaces around a word."
    wrong:
      - { replace: "math.random(#mots)", with: "1" }
      - { replace: "math.random(#mots)", with: "math.random(#mots - 1)" }
      - { replace: "text.upper(mots[", with: "string.upper(mots[" }
      - { replace: 'if mot ~= "" then', with: "if mot then" }

  - name: verifier_saisie
    title: { fr: Vérifier la saisie, en: Checking the input }
    task:
      fr: |
        Écris verifier_saisie(caractere). Elle renvoie true pour une seule lettre de A à Z, majuscule ou
        minuscule, et false pour tout le reste.
      en: |
        Write verifier_saisie(caractere). It returns true for a single letter from A to Z, in either
        case, and false for anything else.
    hints:
      - fr: 'Les textes se comparent dans l''ordre alphabétique : "A" <= lettre and lettre <= "Z".'
        en: 'Texts compare in alphabetical order: "A" <= letter and letter <= "Z".'
      - fr: "Mets d'abord la saisie en majuscules, et vérifie que sa longueur, #lettre, vaut 1."
        en: "First put the input in capitals, and check that its length, #letter, is 1."
    wrong:
      - { replace: "#majuscule == 1 and ", with: "" }
      - { replace: "local majuscule = text.upper(caractere)", with: "local majuscule = caractere" }
      - { replace: 'majuscule <= "Z"', with: 'majuscule < "Z"' }

  - name: cacher_mot
    title: { fr: Cacher le mot, en: Hiding the word }
    task:
      fr: |
        Écris cacher_mot(mot). Elle renvoie un _ pour chaque lettre : "CHAT" donne "____".
        Les traits d'union, les espaces et les apostrophes restent visibles.
      en: |
        Write cacher_mot(mot). It returns one _ for each letter: "CHAT" gives "____".
        Hyphens, spaces and apostrophes stay in sight.
    hints:
      - fr: 'Pars d''un texte vide, et allonge-le avec .. : cache = cache .. "_".'
        en: 'Start from an empty text, and lengthen it with .., as in hidden = hidden .. "_".'
      - fr: "Pour Lua, É compte double dans #mot. for _, signe in ipairs(text.chars(mot)) donne les vrais caractères."
        en: "To Lua, É counts twice in #mot. for _, sign in ipairs(text.chars(mot)) gives the real characters."
    wrong:
      - { replace: "return cache\n", with: "return string.rep('_', #mot)\n" }
      - { replace: "return cache\n", with: "return string.rep('_', text.len(mot))\n" }

  - name: verifier_lettre
    title: { fr: Chercher une lettre, en: Looking for a letter }
    task:
      fr: |
        Écris verifier_lettre(mot, caractere). Elle renvoie true si le mot contient cette lettre, et false
        sinon. Ni les majuscules ni les accents ne comptent : "e" est dans "ÉTÉ".
      en: |
        Write verifier_lettre(mot, caractere). It returns true if the word holds that letter, and false
        otherwise. Neither case nor accents count: "e" is in "ÉTÉ".
    hints:
      - fr: "Parcours text.chars(mot), et renvoie true dès qu'un caractère convient."
        en: "Go through text.chars(mot), and return true as soon as a character fits."
      - fr: 'text.unaccent(text.upper("é")) donne "E". Fais-en une petite fonction : elle resservira.'
        en: 'text.unaccent(text.upper("é")) gives "E". Make it a small function: you will need it again.'
    wrong:
      - { replace: "nu(caractere) then return true end", with: "nu(caractere) then return true else return false end" }
      - { replace: "if nu(signe) == nu(caractere) then return true", with: "if signe == text.upper(caractere) then return true" }

  - name: nb_erreur
    title: { fr: Compter les erreurs, en: Counting errors }
    task:
      fr: Écris nb_erreur(n). Elle renvoie le nombre d'erreurs après une erreur de plus.
      en: Write nb_erreur(n). It returns the count of errors after one more.
    hints:
      - fr: "Changer n dans la fonction ne suffit pas : il faut un return."
        en: "Changing n inside the function is not enough: it takes a return."
    wrong:
      - { replace: "return n + 1", with: "n = n + 1" }
      - { replace: "return n + 1", with: "return 1" }

  - name: potence
    play: essais/potence.lua
    title: { fr: La potence, en: The gallows }
    task:
      fr: La fonction dessin_pendu(n) t'est donnée, et renvoie un texte. Écris potence(n), qui affiche ce dessin.
      en: You are given dessin_pendu(n), which returns a text. Write potence(n), which prints that drawing.
    hints:
      - fr: "Elle s'appelle avec son préfixe : regles.dessin_pendu(n). Pour afficher, il y a print."
        en: "It is called with its prefix: regles.dessin_pendu(n). To show it, there is print."
    wrong:
      - { replace: "print(regles.dessin_pendu(n))", with: "return regles.dessin_pendu(n)" }
      - { replace: "print(regles.dessin_pendu(n))", with: "print(regles.dessin_pendu(n + 1))" }

  - name: lettre
    title: { fr: Révéler une lettre, en: Revealing a letter }
    task:
      fr: |
        Écris lettre(mot, mot_cache, caractere). Elle renvoie mot_cache où cette lettre est révélée
        partout, avec ses accents : "ÉLÈVE", "_L___" et "e" donnent "ÉLÈ_E".
      en: |
        Write lettre(mot, mot_cache, caractere). It returns mot_cache with that letter revealed
        everywhere, with its accents: "ÉLÈVE", "_L___" and "e" give "ÉLÈ_E".
    hints:
      - fr: "Un texte ne se modifie pas, mais la liste text.chars(mot_cache), si. table.concat la recolle."
        en: "A text cannot be changed, but the list text.chars(mot_cache) can. table.concat joins it again."
      - fr: "for position, signe in ipairs(text.chars(mot)) donne aussi la place de chaque caractère."
        en: "for position, sign in ipairs(text.chars(mot)) also gives the place of each character."
    wrong:
      - { replace: "visibles[position] = signe", with: "visibles[position] = nu(caractere)" }
      - { replace: "visibles[position] = signe", with: "visibles[position] = signe break" }
      - { replace: "text.chars(mot_cache)", with: "text.chars(regles.cacher_mot(mot))" }

  - name: deviner_mot
    play: essais/pendu.lua
    title: { fr: La partie, en: The round }
    task:
      fr: |
        Écris deviner_mot(mot), une partie entière. À chaque tour, elle affiche le mot caché et demande une
        lettre. Une mauvaise lettre affiche la potence et le nombre d'essais qui restent, et la septième
        fait perdre. Une saisie qui n'est pas une lettre ne coûte rien. À la fin elle affiche le mot, et
        renvoie true s'il est trouvé, false sinon.
      en: |
        Write deviner_mot(mot), a whole round. Each turn, it shows the hidden word and asks for a letter.
        A wrong letter shows the gallows and the number of tries left, and the seventh loses. Input that
        is not a letter costs nothing. At the end it shows the word, and returns true if it was found,
        false otherwise.
    hints:
      - fr: "Il te faut deux variables : le mot caché, et le nombre d'erreurs."
        en: "You need two variables: the hidden word, and the count of errors."
      - fr: "while mot_cache ~= mot and erreurs < 7 do … end. Dedans, tes fonctions font tout le travail."
        en: "while mot_cache ~= mot and errors < 7 do … end. Inside, your functions do all the work."
    wrong:
      - { replace: "erreurs < 7", with: "erreurs <= 7" }
      - { replace: "erreurs < 7", with: "erreurs < 6" }
      - { replace: 'print("Le mot était " .. mot)', with: "" }
      - { replace: 'print("Il faut une seule lettre.")', with: "erreurs = erreurs + 1" }
      - { replace: "return mot_cache == mot", with: "return true" }

  - name: score
    title: { fr: Le score, en: The score }
    task:
      fr: Écris score(nom, points). Elle ajoute la ligne nom;points à la fin du fichier scores.txt.
      en: Write score(nom, points). It adds the line nom;points at the end of the file scores.txt.
    hints:
      - fr: 'io.open("scores.txt", "a") ouvre le fichier pour y ajouter. Avec "w", il serait vidé.'
        en: 'io.open("scores.txt", "a") opens the file to add to it. With "w", it would be emptied.'
      - fr: 'fichier:write(…) n''ajoute pas de "\n" tout seul. Termine par fichier:close().'
        en: 'file:write(…) adds no "\n" by itself. End with file:close().'
    wrong:
      - { replace: '"scores.txt", "a"', with: '"scores.txt", "w"' }
      - { replace: 'points .. "\n"', with: points }

  - name: lettres_proposees
    play: essais/pendu.lua
    title: { fr: Les lettres déjà proposées, en: The letters already tried }
    task:
      fr: |
        Améliore deviner_mot. Elle affiche à chaque tour, sur une ligne, les lettres déjà proposées.
        Une lettre proposée une deuxième fois, en majuscule ou en minuscule, ne coûte rien.
      en: |
        Improve deviner_mot. Each turn it shows, on one line, the letters already tried.
        A letter tried a second time, in either case, costs nothing.
    hints:
      - fr: "Garde-les dans un texte, vide au départ, que tu allonges à chaque nouvelle lettre."
        en: "Keep them in a text, empty at first, which you lengthen with each new letter."
      - fr: "Tu as déjà une fonction qui dit si un texte contient une lettre."
        en: "You already have a function that tells whether a text holds a letter."
    wrong:
      - { replace: 'print("Déjà proposées : " .. proposees)', with: "" }
      - { replace: "elseif regles.verifier_lettre(proposees, caractere) then", with: "elseif false then" }

  - name: images
    title: { fr: Les images, en: The pictures }
    file: pendu/variants/craie.lua
    play: pendu
    task:
      fr: |
        Dans le jeu, coche la variante Craie : c'est ton fichier qui dessine.
        Complète dessiner(n) pour qu'elle trace une forme de plus à chaque erreur, de la couleur CRAIE :
        la corde, la tête, le corps, deux bras, deux jambes.
      en: |
        In the game, tick the variant Chalk: your file is what draws.
        Complete dessiner(n) so that it draws one more shape for each error, in the colour CRAIE:
        the rope, the head, the body, two arms, two legs.
    hints:
      - fr: "Chaque pièce a son if, sans elseif : à 3 erreurs, on voit encore les deux premières."
        en: "Each piece has its own if, with no elseif: at 3 errors, the first two still show."
      - fr: "La tête : gfx.circle(280, 160, 40, CRAIE, { outline = 5 }). Le reste est fait de gfx.line."
        en: "The head: gfx.circle(280, 160, 40, CRAIE, { outline = 5 }). The rest is made of gfx.line."
    wrong:
      - { replace: "n >= 2", with: "n == 2" }
      - { replace: "n >= 7", with: "n > 7" }
      - { replace: "280, 310, 330, 390", with: "280, 310, 230, 390" }

  - name: jouer
    title: { fr: Ton pendu, en: Your hangman }
    play: pendu
    task:
      fr: |
        Le jeu tourne maintenant sur tes fonctions, et la variante Craie montre tes images.
        Il compte les points grâce à nb_erreur : deviner_mot doit appeler regles.nb_erreur à chaque erreur.
        Si le moteur est installé, on y joue aussi dans un terminal : engine run pendu
      en: |
        The game now runs on your functions, and the variant Chalk shows your pictures.
        It counts the points through nb_erreur: deviner_mot must call regles.nb_erreur at each error.
        Where the engine is installed, a terminal plays it too: engine run pendu
    hints:
      - fr: "Dans deviner_mot, écris erreurs = regles.nb_erreur(erreurs) au lieu d'ajouter 1 toi-même."
        en: "In deviner_mot, write errors = regles.nb_erreur(errors) in place of adding 1 yourself."
    wrong:
      - { replace: "erreurs = regles.nb_erreur(erreurs)", with: "erreurs = erreurs + 1" }
      - { replace: "return table.concat(visibles)", with: "return mot_cache" }

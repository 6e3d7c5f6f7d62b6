version: 1
title: { fr: Modder Boules, en: Modding Boules }
play: boules
seconds: 2

exercises:
  - name: nombre
    title: { fr: Changer un nombre, en: Changing a number }
    file: boules.yaml
    task:
      fr: |
        Commence une partie, et laisse-la ouverte pendant le cours.
        Dans les réglages, mets 6 tours par joueur et un rayon de 70. Le jeu change aussitôt.
      en: |
        Start a match, and leave it open for the whole course.
        In the settings, give each player 6 turns, and the balls a radius of 70. The game changes at once.
    hints:
      - fr: "turns est le nombre de tours, et radius le rayon. Garde l'espace après les deux-points."
        en: "The keys are turns and radius. Keep the space after the colon."
    wrong:
      - { replace: "radius: 70", with: "radius:70" }
      - { replace: "turns: 6", with: "turns: 12" }

  - name: geant
    title: { fr: Un premier hook, en: A first hook }
    file: boules/variants/geant.lua
    task:
      fr: |
        Une variante est un fichier dont le jeu appelle les fonctions, ses « hooks ». Coche Géant dans le menu.
        Le hook radius reçoit le rayon de la boule à poser. Fais-lui renvoyer ce rayon multiplié par le
        réglage factor.
      en: |
        A variant is a file whose functions, its "hooks", the game calls. Tick Giant in the menu.
        The hook radius is given the radius of the ball to place. Make it return that radius times the
        setting factor.
    hints:
      - fr: "Les réglages de ta variante sont dans self.settings : self.settings.factor."
        en: "Your variant's settings are in self.settings: self.settings.factor."
    wrong:
      - { replace: "self.settings.factor", with: "2" }
      - { replace: "return radius *", with: "return 50 *" }

  - name: lac
    title: { fr: Refuser un coup, en: Refusing a move }
    file: boules/variants/lac.lua
    task:
      fr: |
        Il y a un lac au milieu du plateau. Dans draw_background, dessine-le en "steelblue".
        Dans refuse, renvoie "lac" quand la boule le chevauche : le tour est alors perdu.
      en: |
        There is a lake in the middle of the board. In draw_background, draw it in "steelblue".
        In refuse, return "lac" when the ball overlaps it: the turn is then lost.
    hints:
      - fr: "forme(match) renvoie le lac : une table avec x, y et radius, comme une boule."
        en: "shape(match) returns the lake: a table with x, y and radius, like a ball."
      - fr: "geom.overlaps(a, b) dit si deux disques se chevauchent."
        en: "geom.overlaps(a, b) tells whether two discs overlap."
    wrong:
      - { replace: "geom.overlaps(ball, shape(match))", with: "geom.contains(shape(match), ball.x, ball.y)" }
      - { replace: "if geom.overlaps", with: "if not geom.overlaps" }
      - { replace: "lake.x, lake.y", with: "400, 400" }

  - name: prime
    title: { fr: Se souvenir, en: Remembering }
    file: boules/variants/prime.lua
    task:
      fr: |
        self.state est la mémoire de ta variante pendant une partie. Dans turn_ended, compte les coupes de
        chaque joueur : outcome.kind vaut alors "split", et outcome.player est celui qui a joué.
        Dans score, ajoute 1000 points par coupe.
      en: |
        self.state is your variant's memory during a match. In turn_ended, count each player's splits:
        outcome.kind is then "split", and outcome.player is who played.
        In score, add 1000 points for each split.
    hints:
      - fr: "self.state.splits[joueur] est déjà à 0 pour chaque joueur."
        en: "self.state.splits[player] already starts at 0 for each player."
      - fr: "Ne garde rien dans une variable du fichier : le jeu essaie des coups sur des copies de la partie."
        en: "Keep nothing in a variable of the file: the game tries moves on copies of the match."
    wrong:
      - { replace: 'outcome.kind == "split"', with: 'outcome.kind ~= "placed"' }
      - { replace: "score + 1000 * self.state.splits[player]", with: "score + 1000 * self.state.splits[match.current]" }
      - { replace: "self.state.splits = { 0, 0, 0, 0 }", with: "shared = { 0, 0, 0, 0 } setmetatable(self.state, { __index = { splits = shared } })" }

  - name: perso
    title: { fr: Ta propre variante, en: A variant of your own }
    file: boules/variants/perso.lua
    task:
      fr: |
        Invente une règle. Donne à ta variante un titre et une description, et au moins un hook qui change
        le cours d'une partie. Le fichier donne des idées. Elle doit aussi tenir avec Dynamique et Obstacles.
        Un terminal peut l'essayer avec toutes les autres : engine check boules --variants
      en: |
        Invent a rule. Give your variant a title and a description, and at least one hook that changes
        how a match goes. The file gives some ideas. It must also hold with Growth and Obstacles.
        A terminal can try it with all the others: engine check boules --variants
    hints:
      - fr: "Des boules qui rétrécissent : dans turn_ended, parcours match.balls et multiplie chaque radius par 0.95."
        en: "Balls that shrink: in turn_ended, go through match.balls and multiply each radius by 0.95."
    wrong:
      - { replace: "* 0.95", with: "* 1" }
      - { replace: "ball.radius * 0.95", with: "ball.radius - 20" }
      - { replace: '"The balls shrink."', with: '""' }

  - name: robot
    title: { fr: Un bot, en: A bot }
    file: boules/bots/robot.lua
    task:
      fr: |
        Un bot reçoit une copie de la partie et renvoie un coup. Celui-ci joue n'importe où.
        Fais-lui essayer une centaine de coups, chacun sur match:copy(), et garder celui qui lui donne le plus
        d'avance. Il doit battre le niveau facile, sans gaspiller ses tours. Pour un tournoi, dans un terminal :
          engine arena boules robot facile moyen
      en: |
        A bot is given a copy of the match and returns a move. This one plays anywhere.
        Have it try about a hundred moves, each on match:copy(), and keep the one that gives it the largest
        lead. It must beat the easy level, without wasting its turns. For a tournament, in a terminal:
          engine arena boules robot facile moyen
    hints:
      - fr: "local essai = match:copy(), puis essai:play(coup). La vraie partie n'a pas bougé."
        en: "local trial = match:copy(), then trial:play(move). The real match has not moved."
      - fr: "Ton avance est essai:score(moi) - essai:score(3 - moi), où moi vaut match.current."
        en: "Your lead is trial:score(me) - trial:score(3 - me), where me is match.current."
      - fr: "C'est la recherche d'un maximum : garde le meilleur coup et son avance dans deux variables."
        en: "It is the search for a maximum: keep the best move and its lead in two variables."
    wrong:
      - { replace: "trial:score(me) - trial:score(3 - me)", with: "trial:score(3 - me) - trial:score(me)" }
      - { replace: "match:copy()", with: match }

  - name: partie
    title: { fr: Ton jeu, en: Your game }
    file: boules/bots/robot.lua
    task:
      fr: |
        Coche tes variantes, donne la place du joueur 2 à ton robot, et joue contre lui.
        Pour offrir ce jeu, en un seul fichier : engine export boules --out mon-jeu
      en: |
        Tick your variants, give player 2's seat to your robot, and play against it.
        To give this game away, as one file: engine export boules --out my-game
    hints:
      - fr: "Ici, tes variantes jouent ensemble : une erreur peut venir de leur rencontre."
        en: "Here your variants play together: an error may come from their meeting."
    wrong:
      - { replace: "return best", with: "return best.x" }

# What each function does, in French. A test fails when a function has no entry here, or an entry no function.
gfx.clear: Remplit toute la fenêtre ; une couleur transparente l'assombrit. Chaque pas commence en noir.
gfx.circle: Dessine un disque, ou avec `outline` un anneau de cette épaisseur à l'intérieur du bord. Avec `gradient`, sa couleur passe à celle-là du centre vers le bord.
gfx.rect: Dessine un rectangle à partir de son coin en haut à gauche. `radius` arrondit les coins. Avec `gradient`, sa couleur passe à celle-là de haut en bas, ou dans une autre `direction`.
gfx.ellipse: Dessine une ellipse à partir de son centre et de ses deux rayons.
gfx.arc: Dessine une part de disque, ou avec `outline` sa seule bande courbe. Les angles sont en radians, dans le sens des aiguilles d'une montre à partir de la droite.
gfx.line: Dessine un trait aux bouts arrondis, d'épaisseur 1 par défaut.
gfx.polygon: Dessine un polygone, convexe ou non, à partir d'une liste de points ou de leurs coordonnées.
gfx.text: Écrit un texte, de taille 20 par défaut. Avec `width`, il passe à la ligne et s'aligne entre `x` et `x + width` ; sinon il s'aligne sur `x`. `font` vaut `"sans"`, `"bold"`, `"mono"`, `"pixel"`, ou un fichier TTF ou OTF. Les émojis sont dessinés en couleur.
gfx.measure: La largeur et la hauteur que prendrait `gfx.text` avec ces options.
gfx.image: Dessine un fichier PNG, JPEG, GIF, WebP, BMP ou Aseprite, ou un canevas, à partir de son coin en haut à gauche, ou de son milieu avec `centered`. Avec seulement `width` ou `height`, il garde ses proportions. `angle` le tourne autour de son milieu, et `color` le teinte. `source` est la partie à dessiner. Avec `columns` et `rows`, c'est une planche dont on dessine la case `frame`, à partir de 1 ; `margin` est la marge autour de la planche, et `spacing` l'écart entre ses cases. Un fichier animé se joue tout seul, ou montre son image `frame`, ou celle qu'il a à `time` secondes ; `animation` est un tag d'un fichier Aseprite. `pixel_art` garde les pixels carrés ; `window.pixel_art` dans la config le fait pour toutes les images.
gfx.image_size: La largeur et la hauteur d'une image, en pixels.
gfx.image_duration: Les secondes que met un fichier animé, ou une `animation` de ce fichier, à se jouer une fois. Une image fixe met 0.
gfx.size: La largeur et la hauteur de la fenêtre, dans les coordonnées du jeu. Dans `canvas:paint`, celles du canevas.
gfx.to_local: Où se trouve un point de la fenêtre, comme la souris, dans le `gfx.transform` en cours.
gfx.rgb: Une couleur à partir de son rouge, son vert, son bleu et son opacité, de 0 à 255.
gfx.fade: "Une couleur rendue transparente : 0 est invisible, 1 la laisse telle quelle."
gfx.mix: "Une couleur entre deux autres : 0 est la première, 1 la seconde."
gfx.transform: Appelle `draw` avec l'origine en `x`, `y`, les longueurs multipliées par `scale`, et le tout tourné de `angle`. `scale_x` et `scale_y` multiplient un seul axe, et le retournent s'ils sont négatifs.
gfx.camera: "Appelle `draw` avec une caméra : le point `x`, `y` du monde est au milieu, agrandi de `zoom`. C'est le milieu de la fenêtre, ou du `gfx.clip` en cours. Avec `angle`, la caméra est tournée."
gfx.canvas: "Un dessin qui dure d'une image à la suivante : un canevas transparent de cette taille, ou la copie d'un fichier image ou d'un autre canevas. Il s'emploie partout où va le chemin d'une image, et a une `width` et une `height`."
Canvas:paint: Appelle `draw`, dont les appels à `gfx` vont au canevas. Ils y apparaissent quand `draw` se termine, qui ne peut donc pas attendre.
Canvas:clear: Donne cette couleur à tous les pixels, ou les rend tous transparents.
Canvas:fill: Fixe tous les pixels d'un coup, bien plus vite que `set`. `cells` les donne ligne par ligne, ou est une liste de lignes. Chacun prend la couleur `palette[cell]`, et est transparent si elle vaut nil.
Canvas:set: Remplace un pixel, compté à partir de 0. Hors du canevas, ne fait rien.
Canvas:get: Le rouge, le vert, le bleu et l'opacité d'un pixel, chacun de 0 à 255. Hors du canevas, ils valent tous 0.
gfx.layer: Appelle `draw` sur un calque transparent, puis pose le résultat sur ce qui est déjà dessiné, avec cette `opacity`. Pour `blend`, `"add"` éclaircit ce qui est dessous, `"multiply"` l'assombrit, et `"erase"` troue le calque qui l'entoure.
gfx.clip: Appelle `draw`, et ne garde que ce qui tombe dans un rectangle. Un rectangle tourné compte pour le rectangle droit qui l'entoure.
input.down: Dit si une touche est enfoncée. `"w"` est la touche marquée W ; `"key_w"` celle qui est à la place du W d'un clavier QWERTY.
input.pressed: Dit si une touche vient d'être enfoncée pendant ce pas.
input.axis: -1 tant que la première touche est enfoncée, 1 pour la seconde, et 0 pour aucune ou les deux.
input.mouse: Où est la souris.
input.mouse_down: Dit si un bouton de la souris est enfoncé ; le gauche par défaut.
input.mouse_pressed: Dit si un bouton de la souris vient d'être enfoncé pendant ce pas.
input.cursor: Cache le curseur de la souris au-dessus du jeu, ou le remontre, si on lui donne une valeur. Dit s'il est visible.
input.touches: Les doigts posés sur l'écran, chacun avec son `x`, son `y` et son `id`. `pressed` est vrai pendant le pas où il se pose. Le premier doigt est aussi la souris.
input.touch_keys: Choisit les touches qu'une page montre sur un écran tactile, à la place de celles qu'on voit le jeu lire. Une liste vide n'en montre aucune, et nil revient à l'ordinaire.
input.pad: "Une manette, qui a `:down(button)`, `:pressed(button)` et `:stick()`, ou nil si elle n'est pas branchée. Les manettes vont de 1 à 8, et peuvent arriver et partir : demande-les dans `update`. Tant que le jeu n'a pas appelé cette fonction, la première fait les flèches, Espace, Entrée et Échap."
Pad:down: 'Dit si un bouton est enfoncé : `"a"`, `"b"`, `"x"` ou `"y"`, placés comme sur une manette Xbox ; `"left"`, `"right"`, `"up"` ou `"down"` sur la croix ; `"lb"`, `"rb"`, `"lt"`, `"rt"`, `"back"`, `"start"`, `"left_stick"` ou `"right_stick"`.'
Pad:pressed: Dit si un bouton vient d'être enfoncé pendant ce pas.
Pad:stick: 'De combien penche le stick gauche, ou l''autre avec `"right"` : x puis y, de -1 à 1, y vers le bas. Au repos, il donne exactement 0.'
timer.now: Le temps du jeu, en secondes depuis le départ.
timer.cycle: L'élément d'une liste dont c'est le tour, à raison de `rate` éléments par seconde. C'est ainsi que des images font une animation.
timer.after: Appelle une fonction une fois, plus tard.
timer.every: Appelle une fonction encore et encore, au plus une fois par pas.
timer.start: "Lance une tâche : une fonction qui démarre aussitôt, et peut faire des pauses avec `timer.wait`."
timer.wait: Met en pause une tâche, ou le fichier principal. Sans durée, jusqu'au pas suivant.
timer.tween: Amène en douceur les nombres d'une table à de nouvelles valeurs. `easing` est une fonction, ou `linear`, `ease_in`, `ease_out`, `smooth` (par défaut) ou `overshoot`. `done` est appelée à la fin.
Timer:cancel: Arrête un minuteur, une tâche ou un tween.
geom.contains: Dit si un point est dans une forme ou sur son bord.
geom.gap: La distance entre deux points, cercles ou rectangles ; négative s'ils se chevauchent.
geom.overlaps: Dit si deux formes se chevauchent de plus de 1e-9. Des formes tangentes ne se chevauchent pas.
geom.inside: Dit si une forme est tout entière dans un rectangle. Elle peut en toucher les côtés.
geom.margin: La distance d'une forme au côté le plus proche d'un rectangle qui l'entoure ; négative si elle dépasse.
geom.intersections: "La liste des points où deux cercles se coupent : aucun, un ou deux."
geom.segment: L'endroit où un segment entre dans une forme, ou nil. Le résultat a `x`, `y`, `distance`, et la normale `normal` de la surface.
geom.ray: L'endroit où un rayon entre dans une forme, ou nil. Il part à l'infini dans le sens de `direction`.
geom.sweep: L'endroit où un cercle ou un rectangle déplacé de `dx`, `dy` rencontre un obstacle, si vite qu'il aille, ou nil.
geom.crossing: Le point où le segment de `a` à `b` coupe celui de `c` à `d`, ou nil.
geom.split: Deux cercles tangents qui remplissent un diamètre d'un cercle, le premier centré sur le point.
geom.union_area: L'aire exacte que couvre une liste de cercles, sans compter deux fois les chevauchements.
geom.move: "Déplace un corps de `vx` et `vy` pendant `dt` secondes, et le fait rebondir sur une liste de formes. Il n'en traverse jamais une. `bounce` est la part de sa vitesse qu'un choc renvoie : 1 par défaut, et avec 0 il glisse. Renvoie la liste des formes touchées."
geom.collide: Fait rebondir l'un sur l'autre deux cercles en mouvement qui se chevauchent, et les sépare. Chacun pèse sa `mass`, sinon autant que son aire. Dit s'ils se touchaient.
geom.vector: Un point qui accepte aussi `+`, `-` et `==` avec un autre, et `*` et `/` avec un nombre.
Vector:length: Sa longueur.
Vector:unit: La même direction, avec une longueur de 1. Un vecteur nul reste nul.
Vector:angle: Sa direction en radians, dans le sens des aiguilles d'une montre à partir de la droite.
Vector:rotated: La même longueur, tournée d'un angle en radians dans le sens des aiguilles d'une montre.
Vector:dot: "Le produit scalaire : positif quand deux vecteurs vont dans le même sens."
audio.play: Joue un fichier MP3, Ogg Vorbis, FLAC ou WAV, ou l'un des effets `click`, `pop`, `coin`, `jump`, `hit`, `boom`, `error`, `win` et `lose`. `volume` va de 0 à 1, et `pan` de -1 (à gauche) à 1 (à droite) ; un `pitch` de 2 monte d'une octave. Avec `loop`, il joue jusqu'à ce qu'on l'arrête, et avec `fade` il sort du silence en autant de secondes.
audio.tone: Joue une note de dix secondes au plus, en hertz. Avec `to`, elle glisse vers cette fréquence.
audio.melody: Joue un air écrit en texte, comme `"do ré mi:2"` ou `"c d e:2"`. Après une note viennent `#` ou `b`, son octave (4 par défaut), puis `:` et sa durée en temps. `-` est un silence. `tempo` vaut 120 temps par minute par défaut.
audio.music: Joue un fichier en boucle, à la place du précédent. Sans fichier, arrête la musique. Avec `fade`, l'un laisse la place à l'autre en autant de secondes. Le fichier qui joue déjà continue là où il en est.
audio.stop: Arrête tous les sons et la musique, ou seulement celui qu'on lui donne.
audio.volume: Règle le volume de tous les sons, de 0 à 1, si on en donne un. Le renvoie.
audio.mute: Coupe ou remet tout le son, si on donne une valeur. Dit s'il est coupé.
Sound:stop: Arrête un son pour de bon, tout de suite ou en `fade` secondes. Aucune méthode n'agit sur un son qui est fini.
Sound:pause: Suspend un son là où il en est, tout de suite ou en `fade` secondes.
Sound:resume: Fait repartir un son suspendu, tout de suite ou en `fade` secondes.
Sound:set: Change le `volume`, le `pitch` ou le `pan` d'un son, tout de suite ou en `fade` secondes. Les autres restent comme ils sont.
ui.column: Empile des widgets de haut en bas. Hors de toute colonne, ils s'empilent en haut à gauche de la fenêtre.
ui.row: Place des widgets côte à côte, en un nombre de colonnes égales ou selon une liste de parts. D'autres widgets font d'autres rangées.
ui.card: Une colonne sur un fond arrondi.
ui.scroll: "Une colonne de hauteur `height`, qui défile si elle contient plus : à la molette, par sa barre, avec Page précédente et suivante, ou en suivant le focus."
ui.list: Une liste de textes qui défile. Renvoie le numéro de celui qui est choisi, et true quand il est confirmé par Entrée ou un second clic.
ui.table: "Un tableau de scores : une ligne de titres, puis des lignes qui défilent dans `height`. `shares` donne la largeur des colonnes, les `left` premières (1 par défaut) s'alignent à gauche, et la ligne `highlight` ressort."
ui.dialog: Une boîte au milieu de la fenêtre, affichée tant qu'on l'appelle. Seuls ses widgets répondent. Appelle-la en dernier.
ui.field: Une ligne où taper du texte. Renvoie le nouveau texte, et true quand on appuie sur Entrée. `hint` s'affiche tant qu'elle est vide, `hidden` montre des points, et `max` limite sa longueur (200 caractères par défaut). On peut y sélectionner, copier et coller, et une manette y écrit avec un clavier à l'écran.
ui.label: Un texte, qui passe à la ligne selon la largeur disponible. Avec `height`, c'est une seule ligne centrée dedans.
ui.space: Un espace vide. Renvoie son rectangle, pour y dessiner ce que tu veux.
ui.width: La largeur qu'aura le prochain widget.
ui.area: Un widget que tu dessines toi-même. Renvoie son rectangle, avec `hover`, `held`, `clicked` et `focused`. `focus` prend le focus du clavier si rien ne l'a, et `key` est un raccourci.
ui.take_key: Prend un appui sur une touche, ou sa répétition, pour qu'aucun widget n'y réagisse. Faux sous une boîte de dialogue.
ui.double_click: Dit si le clic en cours est le second d'un double clic, où que soit tombé le premier. Un plateau peut l'ignorer.
ui.busy: Dit si une boîte de dialogue est ouverte ou si un champ a le clavier, pour que le jeu ignore les touches.
ui.button: Un bouton. Renvoie true quand on appuie dessus. Un bouton `primary` ressort, et Entrée l'active au départ.
ui.checkbox: Une case à cocher, avec une ligne d'explication si `about` est donné, et `aside` à sa droite. Renvoie sa nouvelle valeur.
ui.slider: Un curseur, déplacé à la souris ou au clavier. Renvoie sa nouvelle valeur.
ui.choice: Une valeur parmi quelques-unes, côte à côte. `labels` donne le texte de chacune. Renvoie celle qui est choisie.
ui.gauge: Une barre remplie d'une part entre 0 et 1, sous un libellé et le texte `shown`.
ui.responsive: Dit que le jeu se met en page pour tout écran. Sur un téléphone, `gfx.size` et le `draw` d'une scène donnent alors la taille de son écran au lieu de celle de la fenêtre, et les widgets sont assez grands pour être lus et touchés. À appeler une fois.
ui.phone: 'Comment le téléphone est tenu, `"upright"` (debout) ou `"sideways"` (couché), dans un jeu qui a appelé `ui.responsive`. Sur un écran plus grand, nil. Cela peut changer à chaque pas : demande-le dans `draw`.'
ui.split: "Partage l'écran entre un plateau et un panneau : l'un sur l'autre sur un téléphone debout, côte à côte ailleurs. Le plateau est aussi grand que possible, et `ratio` fois plus large que haut (1 par défaut). Sous lui, le panneau a au moins `panel_height` (160)."
text.len: Le nombre de caractères.
text.sub: Les caractères de `first` à `last`, comptés à partir de 1, ou de la fin s'ils sont négatifs.
text.upper: En majuscules, avec les accents.
text.lower: En minuscules, avec les accents.
text.unaccent: Sans accents ni cédilles, et avec œ et æ en deux lettres.
text.chars: La liste des caractères.
text.split: La liste des morceaux entre les séparateurs, ou des mots si on n'en donne pas.
text.trim: Sans les espaces du début et de la fin.
files.read: Le texte d'un fichier du projet.
files.lines: La liste des lignes d'un fichier. Elle change quand le fichier est enregistré.
files.yaml: Ce que contient un fichier YAML. Une table change quand le fichier est enregistré.
files.level: Un fichier de niveau, dont le format est vérifié.
files.save_level: Écrit `levels/NOM.yaml` dans le projet, à la place d'un éventuel fichier de ce nom, et renvoie ce chemin.
files.delete_level: Efface le fichier `levels/NAME.yaml` du projet, s'il existe.
files.exists: Dit si le projet, ou le moteur, a ce fichier.
files.list: Les noms des fichiers d'un dossier, dans l'ordre, y compris ceux du moteur.
store.save: Enregistre des données sous un nom. En cas d'échec il y a une erreur, et l'ancienne valeur reste.
store.load: La valeur enregistrée sous un nom, ou `nil`. Un fichier abîmé ou plus récent donne une erreur.
store.list: Les noms des valeurs enregistrées, dans l'ordre.
store.delete: Efface une valeur enregistrée, s'il y en a une.
math.random: Comme en Lua standard, avec le générateur à graine du moteur (PCG, `Pcg64Mcg`).
math.randomseed: Relance le générateur à partir d'un nombre. Sans nombre, il continue où il en est. Renvoie la graine, et 0.
engine.resize: Change la taille de la fenêtre et des coordonnées du jeu.
engine.fullscreen: Passe en plein écran ou revient à une fenêtre, si on donne une valeur, comme F11. Dit si l'écran est plein.
engine.fail: Arrête le jeu avec un message pour le joueur, quand la faute n'est pas au code, comme une liste de mots vide. À la différence de `error`, aucune ligne de code n'est montrée.
engine.warn: Affiche une fois un avertissement, dans le terminal et sur le jeu, et continue.
engine.keep: Dans une page, garde cette table de données à mesure qu'elle change, et la remplit de nouveau après `init` quand la page est rouverte. Renvoie la table. Relancer le jeu, ou donner d'autres champs à la table, repart de zéro. Dans une fenêtre, ne fait rien.
engine.quit: Termine le jeu aussitôt.
engine.try: Appelle une fonction qui peut échouer sans que le script y soit pour rien, comme `store.save`. Renvoie true et son résultat, ou false et un message à montrer au joueur.
engine.previewing: Dit si le code en cours ne fait qu'imaginer un coup, pour un bot ou pour montrer ce qu'il ferait. Ce qu'offre le moteur est alors sans effet. Un hook le demande avant de changer une variable de son fichier.
engine.game: "Déclare un jeu : `name` nomme sa config, son dossier de variantes et son dossier de données. Le résultat a `config`, `variants` (par nom) et `order` (leurs noms)."
tr: Le texte dans la langue du joueur. Un simple texte sert pour les deux.
ask: Affiche une question, attend une ligne dans le terminal ou dans la fenêtre, et la renvoie. Le temps du jeu s'arrête pendant ce temps.
variant: Déclare une variante. Donne-lui des méthodes qui portent le nom des hooks du jeu, et renvoie-la à la fin de son fichier.
arcade.play: "Donne à un petit jeu un menu avec ses variantes, une pause sur Échap, et un écran de fin avec le record. Appelle-la dans `init`. Chaque fonction reçoit la manche : une table avec `score`, `mouse` et `variants`, que `start` remplit. Mettre un texte dans son `ending` la termine. `draw` dispose de 1100 sur 720, et fait aussi l'image du menu."
data.copy: Une copie en profondeur. Une table présente à deux endroits n'est copiée qu'une fois ; passe le même `copies` à plusieurs appels pour que cela vaille entre eux.
data.same: Dit si deux valeurs sont égales, les tables d'après leur contenu. L'une des deux ne doit pas se contenir elle-même.
data.keys: Les clés d'une table, dans l'ordre.
data.find: La place d'une valeur dans une liste, ou nil.
editor.open: "Ouvre l'éditeur de niveau par-dessus la scène en cours, sur un plateau `board` vide (800 sur 800 par défaut) ou sur une copie de `level`, qui vient de `file`. Son bouton Essayer appelle `try` avec le niveau, à jouer avec `scenes.nest`. `saved` reçoit le chemin de chaque fichier écrit. Il lui faut 1100 sur 720 : voir `scenes.fit`."
editor.ask_to_delete: Demande, par-dessus la scène en cours, s'il faut effacer le `levels/NAME.yaml` du projet, et appelle `deleted` une fois que c'est fait.
editor.was_interrupted: Dit si un niveau était en cours d'édition quand la page a été fermée, dans un jeu qui appelle `scenes.resume`. Le prochain `open` reprend ce niveau, quel que soit celui qu'on lui donne.
Game:problem: Ce qui ne va pas dans des réglages pris ensemble, sous la forme d'une clé et d'un texte ; nil si tout va bien.
Game:resolve: Vérifie des valeurs données sous les clés de la config, et les complète avec celles par défaut. Une variante qui n'est pas nommée est éteinte. `game.config` est renvoyé tel quel, pour qu'une partie faite avec lui suive le fichier. Les réglages d'une sauvegarde (`save`) ne sont pas revérifiés ensemble.
Game:flatten: Des réglages sous forme de données, avec leurs valeurs par défaut et sans les variantes éteintes.
Game:revive: Les réglages d'une partie gardée, à partir de ce que `flatten` en avait fait. C'est `game.config` lui-même s'il n'a pas changé, pour que la partie continue de le suivre.
Game:start: Les variantes actives pour une partie. `subject` est ce que leurs hooks reçoivent en premier ; `settings` vaut `game.config` par défaut ; `saved` est ce qu'a renvoyé `save`.
Game:switch: Allume ou éteint une variante dans `game.config`, ou dans d'autres réglages, et avec elle celles dont elle a besoin ou qu'elle exclut.
Game:modules: Charge chaque fichier d'un dossier du jeu. Renvoie ce que donne chacun, par nom, et les noms dans l'ordre.
Game:create_variant: Écrit une nouvelle variante à partir du `new_variant.LANG.lua` du jeu, et l'ouvre dans l'éditeur du système. Renvoie son nom et son chemin. Le jeu la liste dès le pas suivant.
levels.path: Le fichier d'un niveau, à partir de son nom ou de son chemin.
levels.own: Le NAME du fichier d'un niveau si c'est le `levels/NAME.yaml` du projet, à partir de son nom ou de son chemin ; sinon nil.
levels.load: Un niveau, à partir de son nom ou de son chemin.
levels.hold: Renvoie un nom sous lequel `load` donne un niveau sans fichier, jusqu'à l'appel suivant.
levels.list: Les noms des niveaux fournis, du plus facile au plus dur, puis les chemins des autres dans `levels/`.
levels.fit: Les obstacles d'un niveau en formes de `geom`, pour un plateau de cette taille. Positions et rectangles suivent chaque axe, et les rayons le plus petit facteur.
levels.draw: Dessine des cercles et des rectangles comme des obstacles.
levels.choose: Montre `"random"` et chaque niveau en images, dans une colonne de cette hauteur. Renvoie celui qui est choisi, et ce qui ne va pas dans son fichier.
menu.variants: Une case à cocher pour chaque variante d'un jeu, dans une colonne qui défile. Elle modifie `game.config`, ou `chosen` s'il est donné, et renvoie true dans ce cas.
menu.new: Crée la scène du menu d'un jeu, avec Jouer, Réglages, Quitter, les variantes et « Créer ma variante ». `picture` dessine dans le rectangle reçu, et `buttons` peut ajouter deux boutons. Si `play` renvoie un texte, il explique pourquoi le jeu ne peut pas commencer.
page.draw: Dessine un écran entier. `draw` remplit la colonne, dont elle reçoit la hauteur et la largeur. `back` et `next` ajoutent chacun un bouton, activé par Échap et Entrée ; tant que `blocked` est donné, il s'affiche entre eux et `next` est grisé.
page.rules: Un écran de règles côte à côte, chacune avec un `title` et un `text` sous ce que dessine `picture`, et une note en dessous.
page.message: Une boîte de dialogue avec un texte et un bouton. Renvoie true une fois fermée.
page.confirm: Une boîte de dialogue qui demande avant de perdre quelque chose. Renvoie true pour `action`, false pour Annuler, et nil en attendant.
particles.new: Un nuage de particules, vide au départ. Chacune vole à `speed` (150) au plus pendant `life` secondes (1) au plus, dans un angle `spread` (un tour) autour de `angle`. Pendant ce temps elle tombe selon `gravity`, rétrécit depuis `radius` (4) et vire à `to_color`.
Particles:burst: Lance de nouvelles particules depuis un point, de la couleur du nuage ou d'une autre, et autour de son angle ou d'un autre.
Particles:update: Déplace les particules, et oublie celles qui ont fini.
Particles:draw: Dessine les particules.
preferences.get: Une valeur retenue, ou `default` s'il n'y en a pas du même type.
preferences.set: Retient une valeur, et la renvoie. Si elle ne peut pas être enregistrée, il y a un avertissement, et elle vaut jusqu'à la fermeture.
scenes.add: Nomme une scène. Celle qui est en cours reçoit chaque callback comme une méthode, et `draw` la largeur et la hauteur à remplir. Chaque visite a un `self` neuf, qui hérite de la scène. Avec `own_timers`, les minuteurs, tâches et tweens que lancent ses méthodes attendent tant qu'une autre scène est ouverte par-dessus, et s'arrêtent quand on la quitte. Une scène `overlay` est dessinée sur celle qui l'a ouverte, dont les widgets ne répondent plus.
scenes.go: Quitte toutes les scènes, ou toutes celles du nid en cours, pour celle-ci. Les autres arguments vont à son `enter`.
scenes.push: Ouvre une scène par-dessus celle en cours, qui est figée jusqu'à `pop`.
scenes.nest: Comme `push`, mais `go` laisse ensuite lui aussi en place la scène en cours, pour jouer depuis elle des écrans entiers. `unnest` y revient, de même qu'une demande de fermer la fenêtre, à laquelle cette scène répond.
scenes.nested: Dit si la scène en cours est dans un nid.
scenes.unnest: Revient à la scène qui a appelé `nest`. Hors d'un nid, ne fait rien.
scenes.pop: Revient à la scène d'avant le dernier `push`.
scenes.current: Le `self` de la scène en cours, ou nil.
scenes.fit: Met les scènes à l'échelle pour qu'une zone de cette taille remplisse toujours la largeur ou la hauteur de la fenêtre. Leur `draw` reçoit la place réelle, et `gfx.to_local` donne la souris dans ces coordonnées.
scenes.resume: "Dans une page, revient aux scènes qui étaient ouvertes quand elle a été fermée, et dit s'il y en avait. À appeler dans `init`. Une scène y prend part par deux méthodes : `keep` renvoie des données, ou nil, et est appelée souvent ; `resume` reçoit ces données à la place de `enter`."
Set:call: Appelle un hook de chaque variante, avec la partie puis ces arguments. Un hook `decide` renvoie la première réponse et le nom de sa variante ; un hook `change` prend d'abord la valeur, et la renvoie.
Set:propose: "Appelle un hook `change` pour une valeur que le jeu peut encore refuser. Celle qui va contre la déclaration du hook ne cause pas d'erreur : elle vient avec le nom de la variante fautive et un message, pour `blame`."
Set:answers: Dit si une variante active a ce hook, pour qu'un jeu s'épargne le travail de demander.
Set:trace: Ajoute une ligne à la liste des coups du panneau de développement, après ce que les variantes ont fait à ce coup.
Set:run: Appelle une fonction des règles, et renvoie son résultat. Pendant ce temps `math.random` tire dans le générateur de la partie ; et sur une copie, `print`, les sons, les minuteurs, les scènes, les particules, les widgets et l'enregistrement ne font rien.
Set:excuse: Laisse `run` finir sans l'erreur d'un `ensure`. Sert à un aperçu qui s'arrête au milieu d'un coup, avant que les variantes aient fait le ménage.
Set:refresh: Suit les réglages, après un rechargement ou un changement. Une variante allumée reçoit `started`, puis `turn_started`. Une variante éteinte attend avec son état, et repart de là si on la rallume.
Set:imagine: Une copie en profondeur de la partie, pour essayer un coup. Là où la partie contient ces variantes, la copie en contient de silencieuses. `copies` peut donner, par original, les tables que le jeu sait copier plus vite.
Set:save: L'état des variantes et le générateur, en données pour `game:start`.
Set:call_one: Appelle un hook d'une seule variante, avec ces seuls arguments. Renvoie son résultat.
Set:draw_one: Comme `call_one`, pour un hook qui peut dessiner. Dit s'il a dessiné quelque chose, puis donne sa réponse.
Set:blame: Signale une erreur à la ligne où une variante définit un hook, quand sa réponse ne va pas.
Set:reason: Le texte qu'une variante active donne à l'une de ses `reasons`, ou nil.
settings.new: Crée la scène qui modifie `game.config` jusqu'à la fermeture, et le volume pour de bon. Ouvre-la avec `scenes.push`.
tilemap.load: "Lit une carte : un `.tmx` ou un `.tmj` de Tiled, ou un fichier YAML. Elle suit ses fichiers quand ils sont enregistrés."
Map:bounds: Le rectangle que couvre toute la carte. Seule une carte infinie peut commencer ailleurs qu'en 0, 0.
Map:size: La largeur et la hauteur de toute la carte.
Map:at: La case la plus haute sous un point, ou nil. Une case est un rectangle, avec sa lettre `letter` ou son `id`, et tout ce que le fichier en dit.
Map:find: La liste des cases qui ont cette lettre, ou dans Tiled cette classe ou cet id, dans l'ordre de lecture.
Map:touching: La liste des cases que chevauche un cercle ou un rectangle.
Map:set: Met une case sous un point, par sa lettre, sa classe ou son id, ou sans rien vide cet endroit. Sans calque `layer`, elle remplace la case la plus haute, ou sinon va dans le calque le plus bas. Le fichier ne change pas.
Map:remove: Retire de la carte une case ou un objet, comme une pièce ramassée. Le fichier ne change pas.
Map:objects: La liste des objets de la carte, ou d'un calque. Chacun est une forme, avec son nom `name` et ses propriétés. Ce sont les tables de la carte elle-même, donc un objet déplacé est dessiné à sa nouvelle place.
Map:layer: Un calque ou un groupe, avec ses propriétés `properties`. On peut changer ses champs `visible`, `opacity`, `color`, `x` et `y`.
Map:move: "Déplace un corps de `vx` et `vy`, un axe après l'autre. Ce qui est `solid` l'arrête sur cet axe, et ce qui est `one_way` n'arrête que sa chute, sauf si `drop` vaut true. Renvoie les côtés où il a été arrêté : une table où `left`, `right`, `top` ou `bottom` vaut true."
Map:path: Un plus court chemin entre deux points ou deux formes, qui contourne ce qui est `solid`, ou nil s'il n'y en a pas. C'est la liste des centres des cases à traverser, après la première. Avec `diagonal`, il peut aussi aller en diagonale.
Map:walls: "La liste des formes qui font obstacle, pour un monde physique : les cases `solid` réunies en peu de rectangles, puis les objets solides. Un polygone est une liste de points. Les plateformes en font partie, avec `one_way` à true."
Map:draw: Dessine ce qui est visible de la carte, ou d'un de ses calques ou groupes.
test: Dans un fichier dont le nom finit par `_test.lua`, déclare un test. Dans un cours, `tags` dit pour quoi le barème le compte.
expect: Dans un test, échoue si les deux valeurs diffèrent. Les tables sont comparées par leur contenu, et les nombres à 1e-9 près. `about` dit au lecteur d'un échec de quelle valeur il s'agit.
play: "Dans un test, lance un jeu sans fenêtre et renvoie son pilote. Une erreur du jeu fait échouer le test. Les options sont celles de `engine play`, avec la graine 1 ; `files` ajoute des fichiers au projet et `data` au dossier de données, qui est vide au départ et n'est jamais enregistré. Avec `page`, le jeu y garde sa partie, comme dans une page. Sans script, le programme est vide, et `module` y charge ce qu'il faut."
Driver:step: "Fait exactement un pas, avec ces événements : `{ \"mouse_move\", x, y }`, `{ \"mouse_down\", \"left\" }`, `mouse_up`, `{ \"wheel\", dx, dy }`, `{ \"key_down\", \"a\" }`, `key_up`, `key_repeat`, `{ \"text\", \"é\" }` ou `{ \"answer\", \"une ligne\" }`. Pour les manettes, `{ \"pad_down\", 1, \"a\" }`, `pad_up`, `{ \"pad_stick\", 1, x, y, \"left\" }`, `{ \"pad_plugged\", 2 }` ou `pad_unplugged` ; pour les doigts, `{ \"touch\", id, x, y }`, et `{ \"touch\", id }` pour en lever un ; pour un champ, `{ \"paste\", \"un texte\" }`, `{ \"copy\" }`, `cut` ou `select_all`."
Driver:wait: Laisse passer du temps de jeu, aussi vite que possible.
Driver:move: Déplace la souris.
Driver:drag: Appuie sur un bouton de la souris en un point, et le relâche en un autre.
Driver:click: Clique en un point.
Driver:key: Appuie sur une touche et la relâche, aussitôt ou après quelques secondes. `"ctrl+z"` tient la première touche pendant ce temps. Avec Ctrl, A sélectionne tout, C copie, X coupe, et V colle ce qui a été copié.
Driver:type: Tape un texte, comme au clavier.
Driver:paste: Colle un texte, comme s'il venait d'un autre programme.
Driver:copied: Le dernier texte copié ou coupé, ou nil.
Driver:pad: Appuie sur un bouton d'une manette et le relâche, aussitôt ou après quelques secondes. La manette est branchée si elle ne l'était pas.
Driver:stick: Penche le stick gauche d'une manette, ou l'autre avec `"right"`, et l'y laisse. Le jeu reçoit ces nombres tels quels.
Driver:touch: Pose un doigt sur chacun de ces points, ou l'y déplace, et lève les autres. Le premier est aussi la souris.
Driver:screen: Met le jeu sur l'écran d'une page de cette taille, en pixels CSS, ou tourne cet écran. Il est tactile, sauf si `touch` vaut false.
Driver:expect_fit: "Fait échouer le test si tout ne tient pas sur l'écran donné à `screen` : aucun texte sous 14 px ou tronqué, aucun widget sous 40, rien hors de l'écran ni superposé."
Driver:touch_keys: Les touches qu'une page montrerait sur l'écran tactile donné à `screen`.
Driver:answer: "Donne des lignes à `ask` et à `io.read` : tout de suite si le programme attend, sinon quand il les demandera."
Driver:answer_with: "Confie à une fonction les questions du prochain appel à un `module`."
Driver:printed: Ce qu'un terminal aurait affiché depuis le dernier appel, réponses comprises.
Driver:sounds: Les noms des sons lancés depuis le dernier appel, dans l'ordre. C'est un fichier, un effet, les notes d'un air, ou `"440 Hz"` pour une note.
Driver:loops: La musique et les autres boucles, la plus ancienne d'abord, chacune avec `name`, `volume`, `pitch`, `pan` et `paused`. Un fondu compte comme terminé.
Driver:status: "`\"running\"`, `\"asking\"` ou `\"quit\"`, et le nombre de réponses jamais lues. Celles-ci sont oubliées."
Driver:text: Tous les textes de l'écran, un par ligne, dans l'ordre du dessin.
Driver:find: Le milieu du texte le plus en avant qui est exactement cette étiquette, ou nil.
Driver:press: Clique sur un bouton, ou sur n'importe quel texte, d'après son étiquette. Fait défiler la page s'il le faut.
Driver:expect_text: Fait échouer le test si l'écran ne contient pas ce texte.
Driver:expect_no_text: Fait échouer le test si l'écran contient ce texte.
Driver:expect_picture: Fait échouer le test si l'écran ne ressemble pas à ce fichier PNG, placé à côté du test. `engine test --update` l'écrit.
Driver:pixel: La couleur d'un point de l'écran, sous la forme `"#rrggbb"`.
Driver:shapes: "Les formes de l'écran, dans l'ordre du dessin : toutes, ou celles d'une couleur. Les sortes sont `\"circle\"`, `\"rect\"`, `\"line\"` (`x1`, `y1`, `x2`, `y2`), `\"polygon\"` (`points`) et `\"image\"`. Sans sorte, chacune a aussi `kind` et `color`."
Driver:run: Exécute du Lua dans le jeu, comme à l'invite du panneau, et renvoie ses valeurs sous forme de données. Ses `...` sont les valeurs qui suivent.
Driver:module: Les fonctions d'un module du jeu, ou sans nom celles de son fichier principal. Elles prennent et rendent des données, une table que l'une modifie est modifiée ici aussi, et un `expect` qui échoue montre le dernier appel.
geom.pairs: Les paires de cercles qui sont à `distance` au plus, ou qui se touchent, chacune donnée par deux positions dans la liste. C'est bien plus rapide que d'essayer toutes les paires.
physics.world: "Un monde de corps, vide au départ. `gravity` les tire vers le bas, en pixels par seconde gagnés chaque seconde : 900 convient bien. Ce peut aussi être un point, pour toute autre direction. Sans elle, le monde est vu de dessus."
physics.load: Le monde que `world:save` a donné. Il continue exactement comme l'aurait fait le monde sauvegardé.
PhysicsWorld:add: Ajoute un corps en forme de cercle, de rectangle ou de liste de points. Les champs `x` et `y` du corps sont son centre. On peut les lire et les changer à tout moment, comme toutes ses options. Une option peut aussi être un champ de la forme.
PhysicsWorld:remove: Retire un lien, ou un corps avec ses liens, et met son champ `removed` à true. Ceux qu'il touchait reçoivent leur `on_leave`.
PhysicsWorld:step: "Fait passer `dt` secondes, ou un soixantième : les corps bougent, puis `on_touch` et `on_leave` sont appelés."
PhysicsWorld:contacts: "Ce qu'un corps a touché pendant le dernier pas. Chaque contact a l'autre corps `body`, un point, et une normale `normal` qui s'éloigne de ce corps : il est donc posé sur quelque chose si un `normal.y` est inférieur à -0.7."
PhysicsWorld:ray: Le premier corps qu'un rayon rencontre à moins de `distance`, ou nil. Le résultat a ce corps `body`, un point, une `distance` et une normale `normal`. Le rayon traverse les capteurs, les groupes de `ignores`, et tout corps d'où il part.
PhysicsWorld:at: Le corps qui est en un point, ou nil. S'il y en a plusieurs, celui qui est dessiné par-dessus.
PhysicsWorld:pin: Épingle un corps à un point du fond, ou à un autre corps au point `at`, qui est par défaut son propre centre. Il tourne autour de l'épingle, entre `min_angle` et `max_angle`. Un moteur `motor` le fait tourner à tant de radians par seconde.
PhysicsWorld:rope: "Attache un corps à un point du fond ou à un autre corps, pour qu'ils soient à `length` au plus l'un de l'autre : par défaut, leur distance actuelle. La corde tient leurs centres, ou les points `from` et `to`."
PhysicsWorld:spring: Attache un corps par un ressort, qui le tire et le pousse vers sa longueur `length`. Il oscille `frequency` fois par seconde (2), quelle que soit la masse. Avec un amortissement `damping` (0.1) de 1, il revient sans osciller.
PhysicsWorld:draw: Dessine tous les corps, puis les liens.
PhysicsWorld:save: Le monde entier en données simples, pour `store.save`. Tes propres champs y sont, mais aucune fonction.
RigidBody:push: "Donne un coup à un corps : sa vitesse change de `dx`, `dy` divisés par sa masse. Avec un point `at` qui n'est pas son centre, il tourne aussi. Pour une force continue, pousse à chaque pas de cette force multipliée par `dt`."
RigidBody:draw: Dessine un corps de sa couleur `color`.
Joint:ends: "Où sont maintenant les deux bouts d'un lien : x et y du premier, puis du second."

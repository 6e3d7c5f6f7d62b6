# Morpion / Noughts and Crosses
# Enregistre ce fichier pendant que tu joues : le jeu change aussitôt. Chaque clé est facultative.
# Save this file while you play: the game changes at once. Every key is optional.
# Le niveau, qui commence et la longueur d'une série se choisissent dans le jeu, qui s'en souvient.
# The level, who starts and the length of a series are chosen in the game, which remembers them.
version: 1

# La fenêtre est réduite si l'écran est plus petit. / The window shrinks to fit a smaller screen.
window: { width: 1100, height: 720 }

# L'ordinateur attend au moins ces secondes avant de jouer ; bien de 0.3 à 1.
# The computer waits at least this many seconds before it plays; 0.3 to 1 plays well.
delay: 0.5

# Les touches 1 à 9 jouent une case. true met 7 8 9 en haut, comme un pavé numérique.
# The keys 1 to 9 play a cell. true puts 7 8 9 at the top, as on a keypad.
keypad: false

# true, false, ou des réglages. / true, false, or settings.
variants:
  # Qui aligne trois symboles perd. / Whoever makes a line loses.
  misere: false
  # Secondes par coup ; bien de 2 à 5. / Seconds for each move; 2 to 5 plays well.
  sablier: { enabled: false, seconds: 3 }

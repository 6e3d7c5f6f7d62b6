# Le pendu / Hangman
# Enregistre ce fichier pendant que tu joues : le jeu change aussitôt. Chaque clé est facultative.
# Save this file while you play: the game changes at once. Every key is optional.
version: 1

# La fenêtre est réduite si l'écran est plus petit. / The window shrinks to fit a smaller screen.
window: { width: 1100, height: 720 }

# La liste de mots. Sans cette clé : celle de ta langue, assets/words/fr.txt ou assets/words/en.txt.
# The word list. Without this key: that of your language, assets/words/fr.txt or assets/words/en.txt.
# dictionary: mots.txt

# true, false, ou des réglages. / true, false, or settings.
variants:
  # Indices par mot, et essais que coûte chacun. / Hints for each word, and the tries that each costs.
  indice: { enabled: false, hints: 2, cost: 1 }
  # random, animaux, cuisine, ecole, nature ou sport. / …one of these six.
  theme: { enabled: false, name: random }

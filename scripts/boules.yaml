# Bataille des boules / Battle of the Balls
# Enregistre ce fichier pendant que tu joues : le jeu change aussitôt. Chaque clé est facultative.
# Save this file while you play: the game changes at once. Every key is optional.
version: 1

# Réduite si l'écran est plus petit ; bien à partir de 1100 × 720. / Shrinks to fit the screen; 1100 × 720 or more plays well.
window: { width: 1200, height: 800 }

# Pas plus grand que la fenêtre ; bien de 500 à 800. / No larger than the window; 500 to 800 plays well.
board: { width: 800, height: 800 }

# De 2 à 4. / From 2 to 4.
players: 2

# Pour chaque joueur ; bien de 8 à 20. / For each player; 8 to 20 plays well.
turns: 15

# Le rayon d'une boule ; bien de 30 à 70. / A ball's radius; 30 to 70 plays well.
radius: 50

# true, false, ou des réglages. / true, false, or settings.
variants:
  # Secondes par tour ; bien de 3 à 10. / Seconds for each turn; 3 to 10 plays well.
  sablier: { enabled: false, seconds: 5 }
  scores: true
  # Somme des rayons d'un joueur ; bien de 300 à 800. / A player's total of radii; 300 to 800 plays well.
  taille: { enabled: false, budget: 400 }
  # Croissance à chaque tour ; bien de 2 à 10. / Growth after each turn; 2 to 10 plays well.
  dynamique: { enabled: false, increment: 5 }
  terminaison: false
  # random, facile, intermediaire, difficile, ou le chemin d'un niveau. / …or the path of a level.
  obstacles: { enabled: false, level: random }
  # Distance parcourue, bien de 300 à 1000 ; rayon perdu au choc, en %. / Distance rolled, 300 to 1000 plays well; % of radius lost to a hit.
  billard: { enabled: false, distance: 600, chip: 20 }
  # Écart maximal entre tes deux centres ; bien de 220 à 400. / Furthest apart that your two centres may be; 220 to 400 plays well.
  tenaille: { enabled: false, reach: 260 }
  # Longueur d'un bond ; bien de 80 à 200. / Length of a leap; 80 to 200 plays well.
  glouton: { enabled: false, stride: 120 }
  # Distance roulée, bien de 150 à 400 ; rayon du cercle qui compte double. / Distance rolled, 150 to 400 plays well; radius of the ring that counts twice.
  petanque: { enabled: false, roll: 260, ring: 140 }
  # Quatre joueurs : 1 et 3 contre 2 et 4. / Four players: 1 and 3 against 2 and 4.
  equipes: false

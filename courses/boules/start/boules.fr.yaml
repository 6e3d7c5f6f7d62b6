# Les réglages de Boules. Enregistre ce fichier pendant que tu joues.
turns: 15
radius: 50

# Les réglages de Boules. Modifie ce fichier pendant que tu joues.
turns: 15
radius: 50

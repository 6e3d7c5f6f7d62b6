# La taille de la fenêtre. Avec pixel_art: true, les images agrandies gardent des pixels carrés.
version: 1
window: { width: 800, height: 600, pixel_art: false }

# What the launcher calls each script of scripts/examples/.
bounce: { fr: Rebonds, en: Bouncing }
camera: { fr: Caméra, en: Camera }
cave: { fr: Carte de Tiled, en: A map from Tiled }
fingers: { fr: Plusieurs doigts, en: Several fingers }
keyboard: { fr: Clavier, en: Keyboard }
lights: { fr: Lumières, en: Lights }
pads: { fr: Deux manettes, en: Two gamepads }
painting: { fr: Peinture, en: Painting }
particles: { fr: Particules, en: Particles }
phone: { fr: Pour téléphone, en: For a phone }
rays: { fr: Rayons de lumière, en: Rays of light }
retro: { fr: Gros pixels, en: Big pixels }
sand: { fr: Sable, en: Sand }
saving: { fr: Sauvegarde, en: Saving }
shapes: { fr: Formes, en: Shapes }
sound: { fr: Sons et musique, en: Sound and music }
sprites: { fr: Images animées, en: Sprites }
tiles: { fr: Carte de tuiles, en: Tile map }
timers: { fr: Minuteurs, en: Timers }
transforms: { fr: Rotations et échelles, en: Turning and scaling }
stack: { fr: "Physique : la pile", en: "Physics: the stack" }
crates: { fr: "Physique : les caisses", en: "Physics: crates" }

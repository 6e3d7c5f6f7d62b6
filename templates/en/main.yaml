# The size of the window. With pixel_art: true, enlarged images keep square pixels.
version: 1
window: { width: 800, height: 600, pixel_art: false }

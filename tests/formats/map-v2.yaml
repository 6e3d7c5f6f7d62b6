version: 2
size: 40
image: assets/sprites.png
columns: 4
rows: 2
sheets:
  icon: { image: assets/icon.png }
tiles:
  "#": { frame: 5 }
  "-": { color: peru, one_way: true }
  w: { frames: [1, 2, 1, 3], fps: 6, flip_x: true }
  i: { sheet: icon, frame: 1 }
layers: # from the lowest. Each has a name, any field of a layer, and one of image, map, objects and layers.
  - { name: sky, image: assets/icon.png, opacity: 0.2, parallax_x: 0.5, repeat_x: true }
  - name: ground
    properties: { solid: true }
    map: |
      ......
      ..--..
      ######
  - name: things
    objects:
      - { name: guard, x: 160, y: 40, width: 40, height: 40, tile: w, speed: 30 }

# Four rooms around a hall. A ball in a doorway keeps the opponent out of a lot of floor.
version: 1
name: { fr: Intermédiaire, en: Medium }
size: { width: 800, height: 800 }
obstacles:
  - rect: { x: 382, y: 0, width: 36, height: 230 }
  - rect: { x: 570, y: 382, width: 230, height: 36 }
  - rect: { x: 382, y: 570, width: 36, height: 230 }
  - rect: { x: 0, y: 382, width: 230, height: 36 }
  - circle: { x: 400, y: 400, radius: 44 }
  - circle: { x: 190, y: 190, radius: 38 }
  - circle: { x: 610, y: 190, radius: 38 }
  - circle: { x: 610, y: 610, radius: 38 }
  - circle: { x: 190, y: 610, radius: 38 }

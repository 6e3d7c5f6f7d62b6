# A pinwheel of corridors barely wider than a ball: every place must be aimed for.
version: 1
name: { fr: Difficile, en: Hard }
size: { width: 800, height: 800 }
obstacles:
  - rect: { x: 126, y: 126, width: 390, height: 28 }
  - rect: { x: 646, y: 126, width: 28, height: 390 }
  - rect: { x: 284, y: 646, width: 390, height: 28 }
  - rect: { x: 126, y: 284, width: 28, height: 390 }
  - rect: { x: 280, y: 280, width: 56, height: 56 }
  - rect: { x: 464, y: 280, width: 56, height: 56 }
  - rect: { x: 464, y: 464, width: 56, height: 56 }
  - rect: { x: 280, y: 464, width: 56, height: 56 }
  - circle: { x: 330, y: 24, radius: 24 }
  - circle: { x: 776, y: 330, radius: 24 }
  - circle: { x: 470, y: 776, radius: 24 }
  - circle: { x: 24, y: 470, radius: 24 }

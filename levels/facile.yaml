# A fountain and four posts, with open ground all round.
# Like the other levels, it looks the same after a quarter turn, so no side is better.
version: 1
name: { fr: Facile, en: Easy }
size: { width: 800, height: 800 }
obstacles:
  - circle: { x: 400, y: 400, radius: 60 }
  - circle: { x: 200, y: 200, radius: 22 }
  - circle: { x: 600, y: 200, radius: 22 }
  - circle: { x: 600, y: 600, radius: 22 }
  - circle: { x: 200, y: 600, radius: 22 }

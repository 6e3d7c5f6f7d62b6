version: 1
value:
  date: 1798207407
  match:
    balls:
    - id: 1
      owner: 1
      radius: 70
      x: 120
      y: 400
    board:
      height: 800
      width: 800
      x: 0
      y: 0
    current: 2
    next_id: 2
    players: 2
    seats:
    - color: '#009e73'
    - color: '#56b4e9'
    settings:
      board:
        height: 800
        width: 800
      players: 2
      radius: 50
      turns: 2
      variants:
        dynamique:
          enabled: true
          increment: 5
        obstacles:
          enabled: true
          level: facile
        sablier:
          enabled: true
          seconds: 5
        scores:
          enabled: true
        taille:
          budget: 400
          enabled: true
        terminaison:
          enabled: true
      version: 1
      window:
        height: 800
        width: 1200
    turns_left:
    - 1
    - 2
    turns_played: 1
    variants:
      random: 6580269653630592131
      states:
        dynamique: {}
        obstacles:
          level: facile
          shapes:
          - radius: 60.0
            x: 400.0
            y: 400.0
          - radius: 22.0
            x: 200.0
            y: 200.0
          - radius: 22.0
            x: 600.0
            y: 200.0
          - radius: 22.0
            x: 600.0
            y: 600.0
          - radius: 22.0
            x: 200.0
            y: 600.0
        sablier:
          waited: 1
        scores: {}
        taille:
          chosen: {}
          spent:
          - 65
          typed: ''
        terminaison: {}
  version: 1
end: true

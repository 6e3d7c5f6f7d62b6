version: 1
value:
  date: 1798279134
  match:
    balls:
    - id: 1
      owner: 1
      radius: 50
      x: 100.00002402958907
      y: 400.00006007397263
    - id: 2
      owner: 2
      radius: 50
      x: 700.0000961183563
      y: 400.00006007397263
    - id: 3
      owner: 1
      radius: 50
      x: 400.00006007397263
      y: 100.00001501849316
    board:
      height: 800
      width: 800
      x: 0
      y: 0
    current: 2
    next_id: 4
    players: 2
    seats:
    - color: '#e69f00'
    - color: '#56b4e9'
    settings:
      board:
        height: 800
        width: 800
      players: 2
      radius: 50
      turns: 2
      variants:
        obstacles:
          enabled: true
          level: facile
        sablier:
          enabled: true
          seconds: 5
        scores:
          enabled: true
      version: 1
      window:
        height: 800
        pixel_art: false
        width: 1200
    turns_left:
    - 0
    - 1
    turns_played: 3
    variants:
      random: -6685939648538395009
      states:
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
          waited: 0.8666666666666677
        scores: {}
  version: 1
end: true

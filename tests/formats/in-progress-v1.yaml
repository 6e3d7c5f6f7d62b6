version: 1
value:
  parts:
    scenes:
    - name: board
      value:
        match:
          balls:
          - id: 1
            owner: 1
            radius: 50
            x: 209.52380952380952
            y: 209.52380952380952
          board:
            height: 800
            width: 800
            x: 0
            y: 0
          current: 2
          next_id: 2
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
            turns: 15
            variants:
              scores:
                enabled: true
            version: 1
            window:
              height: 800
              low_res: false
              pixel_art: false
              title: ''
              width: 1200
          turns_left:
          - 14
          - 15
          turns_played: 1
          variants:
            random: -6685939648538395009
            states:
              scores: {}
  version: 1
end: true

version: 1
value:
  dot_count: 1
  dots:
    9: 4278232575
  height: 3
  pixels:
    canvas_format: 1
    1: -683367451574412974
    2: ''
  width: 4
end: true

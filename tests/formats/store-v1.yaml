version: 1
value:
- 0.30000000000000004
- 1e300
- 5e-324
- -0.0
- 3.0
- 3
- -9223372036854775808
- .inf
- '3'
- 'true'
- '~'
- ''
- " a: b\n\r\t\0 é "
- !bytes xff00
- false
- {}
- true: 2
  1.5: 1
  '1': 3
  end:
  - - 4
  2: sparse
end: true

-- Building, searching and sorting strings.
local words = {}
for n = 1, 250000 do
  words[n] = ("%x-%d"):format(n * 2654435761 % 1000003, n):upper()
end
table.sort(words)
print(select(2, table.concat(words, " "):gsub("%a+", string.lower)))

-- A game for any screen: tap the lamps to put them all out. Export it with --web, and turn the phone.

ui.responsive() -- on a phone, gfx.size is now the size of its screen

local SIDE = 4

-- In a page, this table is as it was left when the page is opened again.
local state = engine.keep { lit = {}, moves = 0 }

local function switch(column, row)
  for _, step in ipairs { { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
    local x, y = column + step[1], row + step[2]
    if state.lit[y] and state.lit[y][x] ~= nil then state.lit[y][x] = not state.lit[y][x] end
  end
end

function init()
  state.moves = 0
  for row = 1, SIDE do
    state.lit[row] = {}
    for column = 1, SIDE do
      state.lit[row][column] = false
    end
  end
  for _ = 1, 5 do
    switch(math.random(SIDE), math.random(SIDE))
  end
end

local function draw_lamps(board)
  local size = board.width / SIDE
  for row = 1, SIDE do
    for column = 1, SIDE do
      local x, y = board.x + (column - 1) * size, board.y + (row - 1) * size
      local lamp = ui.area { x = x + 3, y = y + 3, width = size - 6, height = size - 6 }
      local color = state.lit[row][column] and "gold" or ui.theme.raised
      gfx.rect(lamp.x, lamp.y, lamp.width, lamp.height, color, { radius = 12 })
      if lamp.clicked then
        switch(column, row)
        state.moves = state.moves + 1
      end
    end
  end
end

function draw()
  gfx.clear(ui.theme.background)
  local width, height = gfx.size()
  local board, panel = ui.split(width, height) -- side by side, or one above the other
  draw_lamps(board)
  ui.scroll(panel, function()
    ui.label({ fr = "Éteins tout", en = "Lights out" }, { size = ui.phone() and 24 or 36, font = "bold" })
    ui.label(tr { fr = "Coups : ", en = "Moves: " } .. state.moves)
    if ui.button { fr = "Mélanger", en = "Shuffle" } then init() end
  end)
end

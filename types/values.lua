---@meta
-- The kinds of value that the API takes and gives, for the Lua language server.

--- A CSS or French colour name, "#rrggbb", "#rrggbbaa", or what `gfx.rgb` returns.
---@alias Color string

--- Words for the player. A plain string serves both languages.
---@alias Text string|number|{ fr: string?, en: string? }

---@class Point
---@field x number
---@field y number

---@class Circle: Point
---@field radius number

---@class Rect: Point
---@field width number
---@field height number

--- A point, a circle or a rectangle.
---@class Shape: Point
---@field radius? number
---@field width? number
---@field height? number

--- Where something that moves first meets a shape.
---@class Hit: Point
---@field distance number
---@field normal Point # of length 1, away from the shape

--- A finger on the screen.
---@class Touch: Point
---@field id integer # the same for as long as it stays down
---@field pressed boolean # whether it landed during this step

---@class Level
---@field version? integer
---@field name? Text
---@field size? { width: number, height: number }
---@field obstacles { circle: Circle?, rect: Rect? }[]

--- The player's language.
---@type "fr"|"en"
engine.lang = "en"

--- True under `engine run` with neither `--frames` nor `--screenshot`.
---@type boolean
engine.console = false
